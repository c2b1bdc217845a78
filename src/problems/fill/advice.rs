//! Any text is a legal snippet, so these warnings say when one is probably not what was meant.

use crate::contest::notes::Notes;
use crate::diagnostic::{Code, Diagnostic};
use crate::likely_cause::{self, LikelyCause};
use crate::text::Line;

pub fn on_snippet(text: &str, blank: char, notes: &mut Notes) {
    if let Some(cause) = likely_cause::of_wrapped(text) {
        let detail = "the text does not look like prose";
        notes.advise(Code::LooksEncoded, |code| {
            Diagnostic::new(code, detail).at(1, 1).likely(cause)
        });
    }
    if !text.contains(blank) {
        let hint = "if another character marks its blanks, name that in `blank` or `--blank`";
        let cause = likely_cause::is_file_name(text.trim()).then_some(LikelyCause::FileName);
        let detail = format!("the text has no `{}`, so there is nothing to restore", shown(blank));
        notes.advise(Code::NoBlanks, |code| Diagnostic::new(code, detail).hint(hint).likely(cause));
    }
}

/// `line` is the first empty one that has text on both sides.
pub fn on_gap(line: &Line, notes: &mut Notes) {
    let detail = "the text goes on after an empty line, and all of it is read as one; \
                  if its paragraphs are unrelated, send them as `cases` in JSON";
    notes.advise(Code::SeveralSnippets, |code| line.fault(0, code, detail));
}

/// A mark may be a control character, which a terminal would obey.
pub fn shown(blank: char) -> String {
    if blank.is_control() { blank.escape_unicode().to_string() } else { blank.into() }
}
