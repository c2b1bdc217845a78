//! Any text is a legal snippet, so these warnings say when one is probably not what was meant.

use super::Answer;
use crate::contest::notes::Notes;
use crate::diagnostic::{Code, Diagnostic};
use crate::language::LOST;
use crate::likely_cause::{self, LikelyCause};
use crate::text::Line;

/// With no `min_confidence`, the summary calls a mark unsure under this.
const SURE: f32 = 0.9;

pub fn on_snippet(text: &str, blank: char, notes: &mut Notes) {
    if let Some(cause) = likely_cause::of_wrapped(text) {
        let detail = "the text does not look like prose";
        notes.advise(Code::LooksEncoded, |code| {
            Diagnostic::new(code, detail).at(1, 1).likely(cause)
        });
    }
    if !text.contains(blank) {
        let hint = if text.contains(LOST) {
            "it has U+FFFD: to restore what a wrong decoding lost, set `blank` or `--blank` to `\u{fffd}`"
        } else {
            "if another character marks its blanks, name that in `blank` or `--blank`"
        };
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

/// Warns once for each run of marks that are no blanks.
pub fn on_answer(answer: &Answer, blank: char, notes: &mut Notes) {
    let runs =
        answer.blanks.chunk_by(|a, b| a.is_real == b.is_real && a.position + 1 == b.position);
    for first in runs.map(|run| &run[0]).filter(|first| first.is_real) {
        notes.advise(Code::SuspectBlank, |code| {
            let detail =
                format!("this `{}` is probably no blank, but it is given a letter", shown(blank));
            let hint = "the restored text keeps it: ask for `format=restored` or `--restored`";
            Diagnostic::new(code, detail).at(first.line, first.column).hint(hint)
        });
    }
}

/// What became of a request's marks.
pub struct MarkCounts {
    filled: usize,
    kept: usize,
    unsure: usize,
    /// A mark is unsure under this confidence.
    sure: f32,
}

impl MarkCounts {
    pub fn of(answers: &[Answer], min_confidence: f32) -> Self {
        let sure = if min_confidence > 0.0 { min_confidence } else { SURE };
        let mut counts = Self { filled: 0, kept: 0, unsure: 0, sure };
        for blank in answers.iter().flat_map(|answer| &answer.blanks) {
            if blank.kept {
                counts.kept += 1;
            } else {
                counts.filled += 1;
            }
            if blank.best.confidence < sure {
                counts.unsure += 1;
            }
        }
        counts
    }

    pub fn as_label(&self) -> String {
        let Self { filled, kept, unsure, .. } = self;
        format!("filled={filled}, kept={kept}, unsure={unsure}")
    }

    pub fn as_remark(&self) -> String {
        let Self { filled, kept, unsure, sure } = self;
        format!("marks: {filled} filled, {kept} kept, {unsure} unsure (confidence under {sure})")
    }
}

/// A mark may be a control character, which a terminal would obey.
fn shown(blank: char) -> String {
    if blank.is_control() { blank.escape_unicode().to_string() } else { blank.into() }
}
