//! Any text is a legal snippet, so these warnings say when one is probably not what was meant.

use crate::contest::notes::Notes;
use crate::diagnostic::{Code, Diagnostic};
use crate::likely_cause;
use crate::text::Line;

pub fn on_snippet(text: &str, notes: &mut Notes) {
    if let Some(cause) = likely_cause::of_wrapped(text) {
        let detail = "the text does not look like prose";
        notes.advise(|| Diagnostic::new(Code::LooksEncoded, detail).at(1, 1).hint(cause));
    }
    if !text.contains('#') {
        let fault =
            Diagnostic::new(Code::NoBlanks, "the text has no `#`, so there is nothing to restore");
        let is_file_name = likely_cause::is_file_name(text.trim());
        notes.advise(|| if is_file_name { fault.hint(likely_cause::FILE_NAME) } else { fault });
    }
}

pub fn on_blanks(line: &Line, notes: &mut Notes) {
    for (offset, _) in line.text.match_indices('#') {
        let (before, after) = (&line.text[..offset], &line.text[offset + 1..]);
        let starts_number = after.starts_with(|c: char| c.is_ascii_digit());
        let is_hexadecimal = |digits: &str| {
            let rest = digits.trim_start_matches(|c: char| c.is_ascii_hexdigit());
            rest.len() < digits.len() && rest.starts_with(';')
        };
        let part_of = if before.ends_with('&')
            && is_hexadecimal(after.strip_prefix(['x', 'X']).unwrap_or(after))
        {
            "an HTML character code"
        } else if starts_number && !before.ends_with(|c: char| c.is_alphanumeric() || c == '#') {
            "a number, as in `#1`"
        } else {
            continue;
        };
        notes.advise(|| {
            let detail =
                format!("this `#` may be part of {part_of}, but it is read as a hidden letter");
            line.fault(offset, Code::SuspectBlank, detail)
        });
    }
}

/// `line` is the empty one.
pub fn several_snippets(line: &Line) -> Diagnostic {
    let detail = "the text goes on after an empty line, and all of it is read as one snippet; \
                  to have several solved apart, send them as `cases` in JSON";
    line.fault(0, Code::SeveralSnippets, detail)
}
