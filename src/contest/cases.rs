//! Bare cases, each of which is a list of lines.
//!
//! They are kept in one string, so that a million short lines take little more than their JSON did.

use std::ops::Range;

#[derive(Default)]
pub struct Cases {
    /// All the lines, with nothing between them.
    text: String,
    /// Where in `text` each line ends. A body is far shorter than 4 GiB.
    line_ends: Vec<u32>,
    /// How many lines there are up to each case's end.
    case_ends: Vec<u32>,
}

impl Cases {
    /// To the case that is not yet ended.
    pub fn push_line(&mut self, line: &str) {
        self.text.push_str(line);
        self.line_ends.push(self.text.len() as u32);
    }

    pub fn end_case(&mut self) {
        self.case_ends.push(self.line_ends.len() as u32);
    }

    pub fn shrink_to_fit(&mut self) {
        self.text.shrink_to_fit();
        self.line_ends.shrink_to_fit();
        self.case_ends.shrink_to_fit();
    }

    pub fn count(&self) -> usize {
        self.case_ends.len()
    }

    pub fn line_count(&self) -> usize {
        self.line_ends.len()
    }

    /// All the lines, with nothing between them.
    pub fn joined(&self) -> &str {
        &self.text
    }

    pub fn line(&self, index: usize) -> &str {
        &self.text[span(&self.line_ends, index)]
    }

    pub fn lines_of(&self, case: usize) -> impl ExactSizeIterator<Item = &str> {
        span(&self.case_ends, case).map(|index| self.line(index))
    }
}

/// Each item starts where the one before it ends.
fn span(ends: &[u32], index: usize) -> Range<usize> {
    let start = if index == 0 { 0 } else { ends[index - 1] };
    start as usize..ends[index] as usize
}
