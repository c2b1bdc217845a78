//! Inputs and outputs, cut to what a terminal can show.

use crate::contest::judge::Area;
use crate::diagnostic::{counted, shorten};

const MOST_LINES: usize = 50;
const MOST_COLUMNS: usize = 120;
/// Of a text that does not fit, and of a marked place.
const FEW_LINES: usize = 10;
/// How much of a long line is shown before a marked place.
const LEAD_COLUMNS: usize = 30;

/// Whether it can be printed whole.
pub fn fits(text: &str) -> bool {
    text.lines().count() <= MOST_LINES
        && text.lines().all(|line| line.chars().count() <= MOST_COLUMNS)
}

/// The whole text, or else its first few lines.
pub fn start(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let shown = if lines.len() <= MOST_LINES { lines.len() } else { FEW_LINES };
    let mut excerpt = printable_lines(&lines[..shown]);
    if shown < lines.len() {
        excerpt += &format!("… and {}\n", counted(lines.len() - shown, "more line"));
    }
    excerpt
}

/// The last few lines. Before them comes `key_line`, counted from 0, if it is not among them.
pub fn end(text: &str, key_line: Option<usize>) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let first_shown = lines.len().saturating_sub(FEW_LINES);
    let end = printable_lines(&lines[first_shown..]);
    match key_line {
        Some(key) if key < first_shown => format!("{}\n…\n{end}", printable(lines[key])),
        _ => end,
    }
}

/// The numbered lines of a place, with carets under it.
pub fn marked(text: &str, place: Area) -> String {
    let is_far_right = place.column + place.columns > MOST_COLUMNS;
    let skipped = if is_far_right { place.column.saturating_sub(LEAD_COLUMNS) } else { 0 };
    let ellipsis = if skipped > 0 { "…" } else { "" };
    let height = place.lines.min(FEW_LINES);
    let gutter = (place.line + height).to_string().len();

    let mut excerpt = String::new();
    for (number, line) in (1..).zip(text.lines()).skip(place.line - 1).take(height) {
        let rest: String = line.chars().skip(skipped).collect();
        excerpt += &format!("  {number:gutter$} | {ellipsis}{}\n", printable(&rest));
    }
    let indent = place.column - 1 - skipped + ellipsis.chars().count();
    let carets = "^".repeat(place.columns.min(MOST_COLUMNS - indent));
    excerpt + &format!("  {:gutter$} | {:indent$}{carets}\n", "", "")
}

fn printable_lines(lines: &[&str]) -> String {
    lines.iter().map(|line| printable(line) + "\n").collect()
}

/// A program's control characters would act on the terminal.
fn printable(line: &str) -> String {
    let mut shown = String::new();
    for character in shorten(line, MOST_COLUMNS).chars() {
        if character.is_control() && character != '\t' {
            shown.extend(character.escape_debug());
        } else {
            shown.push(character);
        }
    }
    shown
}
