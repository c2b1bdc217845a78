//! Faults in how an output is laid out or saved, which spoil even a right answer to any problem.

use super::Mismatch;

/// `after` is the answer's lines after the wrong one, and `next` the output's next line that is not blank.
pub fn fault<'a>(
    Mismatch { expected, found, .. }: &Mismatch,
    mut after: impl Iterator<Item = &'a str>,
    next: Option<&[u8]>,
    is_by_line: bool,
) -> Option<&'static str> {
    let found = found.as_deref()?;
    let is_same = |a: &str, b: &str| a == b || (is_by_line && a.eq_ignore_ascii_case(b));
    let following = after.find(|line| !line.is_empty()).unwrap_or_default();
    let awaited = if expected.is_empty() { following } else { expected };
    let is_next = next.is_some_and(|next| is_same(awaited, &String::from_utf8_lossy(next)));
    let rest = found.strip_prefix(expected).map(|rest| rest.trim_start_matches([' ', ',']));
    let is_long = is_by_line && found.chars().count() > 1;
    let label =
        found.strip_suffix(expected).filter(|label| label.contains(|c: char| c.is_ascii_digit()));
    Some(if found.is_empty() && is_next {
        "The output has an empty line here that the answer does not have."
    } else if is_next && found.contains(|c: char| c.is_ascii_digit() || c == ':') {
        "The output has an extra line here, such as a count or a heading."
    } else if expected.is_empty() {
        return (found == following)
            .then_some("The answer has an empty line here, which the output leaves out.");
    } else if is_same(found.trim_start(), expected.trim_start()) {
        "The line starts with the wrong number of blanks, and those count."
    } else if label.is_some() {
        "The line has a label before its answer, and must hold the answer alone."
    } else if !following.is_empty()
        && ((is_long && next.is_none()) || rest.is_some_and(|rest| rest.starts_with(following)))
    {
        "The output puts several lines of the answer on one line, and each needs a line of its own."
    } else if is_long {
        "The line has more than one character, and must hold its letter alone."
    } else if *found == expected.to_uppercase() {
        "The line is in capitals, and case counts."
    } else {
        return None;
    })
}

/// What in a line shows that even a right answer would be wrong as it was saved.
pub fn encoding_fault(line: &[u8]) -> Option<&'static str> {
    match line {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            Some("The output is in UTF-16, as PowerShell's `>` saves it, and must be in UTF-8.")
        }
        _ if line.contains(&0) => {
            Some("The line has a NUL byte, as text in UTF-16 does, and no answer has one.")
        }
        _ if line.contains(&b'\r') => {
            Some("The output has a CR with no LF after it, and its line ends must be LF or CR LF.")
        }
        _ => None,
    }
}
