//! The command line that runs the same suite again.

/// What names the suite is replaced, and what would not work twice is left out. Each takes a value.
const DROPPED_FLAGS: [&str; 4] = ["--seed", "--version", "--fuzz", "--out"];

/// This process's own, quoted for a POSIX shell.
pub fn command_line(seed: u64, version: u32) -> String {
    let mut given = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let mut words = Vec::new();
    while let Some(word) = given.next().filter(|word| word != "--") {
        let flag = word.split('=').next().unwrap_or_default();
        if DROPPED_FLAGS.contains(&word.as_str()) {
            given.next();
        } else if !DROPPED_FLAGS.contains(&flag) && word != "--force" {
            words.push(word);
        }
    }
    words.extend(["--seed".to_owned(), seed.to_string()]);
    words.extend(["--version".to_owned(), version.to_string()]);
    words.push("--".to_owned());
    words.extend(given);
    shell_words::join(words)
}
