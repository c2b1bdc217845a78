//! Tells one crash from another by the program's standard error.
//!
//! Python, Java and Node exit with 1 for any exception, and C++ aborts for any.

/// The error that a run-time system has reported.
pub struct ReportedError<'a> {
    /// Such as `IndexError` or `std::out_of_range`. It is the same whatever the input was.
    pub name: &'a str,
    /// The line that names it, counted from 0.
    pub line: usize,
}

/// What comes just before the name, in the words of libstdc++, libc++ and the sanitizers.
const INTRODUCTIONS: [&str; 3] = ["an instance of '", "exception of type ", "Sanitizer: "];
/// How the names end in Python, Java, JavaScript and C#.
const SUFFIXES: [&str; 2] = ["Error", "Exception"];

/// The last one, since the program's own messages come before it.
pub fn reported_error(stderr: &str) -> Option<ReportedError<'_>> {
    let mut last = None;
    for (line, text) in stderr.lines().enumerate() {
        if let Some(name) = error_name(text) {
            last = Some(ReportedError { name, line });
        }
    }
    last
}

fn error_name(line: &str) -> Option<&str> {
    // The frames of a stack trace are indented, and may name any class.
    if line.starts_with(char::is_whitespace) {
        return None;
    }
    if let Some((_, rest)) = INTRODUCTIONS.iter().find_map(|words| line.split_once(words)) {
        return rest.split([' ', '\'']).next();
    }
    let mut words = line.rsplit(|character: char| !character.is_alphanumeric());
    words.find(|word| SUFFIXES.iter().any(|suffix| word.ends_with(suffix)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_s_error_is_named() {
        for (stderr, name) in [
            ("Traceback:\n  File \"a.py\"\n    raise KeyError\nIndexError: 7\n", "IndexError"),
            (
                "Exception in thread \"main\" java.lang.StackOverflowError\n\tat A.throwException\n",
                "StackOverflowError",
            ),
            ("TypeError: x is null\n    at main (a.js:1:1)\n\nNode.js v20.0.0\n", "TypeError"),
            ("terminate called after throwing an instance of 'std::bad_alloc'\n", "std::bad_alloc"),
            ("SUMMARY: AddressSanitizer: stack-overflow a.cpp:3 in f\n", "stack-overflow"),
        ] {
            assert_eq!(reported_error(stderr).unwrap().name, name);
        }
        assert!(reported_error("read 12 lines\n").is_none());
    }
}
