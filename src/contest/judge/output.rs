//! A contestant's output as lines, in bounded memory and time whatever its size.
//!
//! A UTF-8 byte order mark, trailing whitespace and blank lines at the end are dropped.

use std::io::{self, BufRead, Chain, Cursor, Read, Take};

use crate::diagnostic::MAX_QUOTE;
use crate::text::count_byte;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// Enough bytes for a quotation, whatever its characters.
const QUOTE_BYTES: usize = 4 * MAX_QUOTE;
/// An output of this many bytes is taken to have no end.
const ENDLESS: u64 = 4 << 30;
/// The rest of a wrong output can only add to its count of right cases. So only this much more of it
/// is read than the answer has.
const ENDLESS_ONCE_WRONG: u64 = 64 << 20;

pub struct OutputLines<R> {
    reader: Take<Chain<Cursor<Vec<u8>>, R>>,
    answer_bytes: u64,
    /// Of the line that was given last.
    number: usize,
    /// The number of the next line that is not blank, which is in `line`. Blank lines before it are real.
    ahead: Option<usize>,
    line: KeptLine,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// Nothing if the output has ended.
    pub text: Option<&'a [u8]>,
}

/// Enough of a line to tell that it is wrong, and to quote it around the place.
struct KeptLine {
    bytes: Vec<u8>,
    /// The length of the answer's longest line. Only whitespace can be right after that.
    longest_right: usize,
    /// How much of a long run of whitespace was left out, at `gap_start`.
    gap: usize,
    /// Whether more than whitespace was left out at the end.
    is_cut: bool,
}

impl<R: BufRead> OutputLines<R> {
    pub fn new(mut reader: R, answer_bytes: usize, longest_right: usize) -> io::Result<Self> {
        let mut start = Vec::new();
        reader.by_ref().take(BYTE_ORDER_MARK.len() as u64).read_to_end(&mut start)?;
        if start == BYTE_ORDER_MARK {
            start.clear();
        }
        Ok(Self {
            reader: Cursor::new(start).chain(reader).take(ENDLESS),
            answer_bytes: answer_bytes as u64,
            number: 0,
            ahead: None,
            line: KeptLine { bytes: Vec::new(), longest_right, gap: 0, is_cut: false },
        })
    }

    pub fn next(&mut self) -> io::Result<Line<'_>> {
        let ahead = self.look_ahead()?;
        self.number += 1;
        let length = if ahead == Some(self.number) { self.line.bytes.len() } else { 0 };
        // Not `&[]`, whose dangling pointer makes the C library's `memcmp` slow.
        let text = ahead.map(|_| &self.line.bytes[..length]);
        Ok(Line { number: self.number, text })
    }

    /// The next line that is not blank.
    pub fn next_filled(&mut self) -> io::Result<Line<'_>> {
        Ok(match self.look_ahead()? {
            Some(number) => Line { number, text: Some(&self.line.bytes) },
            None => Line { number: self.number + 1, text: None },
        })
    }

    /// The column, from 0, of the byte at `index` in the line that was given last.
    pub fn column_of(&self, index: usize) -> usize {
        if index < self.line.gap_start() { index } else { index + self.line.gap }
    }

    pub fn mark_wrong(&mut self) {
        let worth_reading = self.answer_bytes + ENDLESS_ONCE_WRONG;
        self.reader.set_limit(self.reader.limit().min(worth_reading));
    }

    /// Whether reading was given up.
    pub fn is_endless(&self) -> bool {
        self.reader.limit() == 0
    }

    fn look_ahead(&mut self) -> io::Result<Option<usize>> {
        if self.ahead.is_some_and(|ahead| ahead > self.number) {
            return Ok(self.ahead);
        }
        self.ahead = None;
        let mut number = self.number;
        while self.read_line()? {
            number += 1;
            if !self.line.bytes.is_empty() {
                self.ahead = Some(number);
                break;
            }
            number += self.skip_blank_lines()?;
        }
        Ok(self.ahead)
    }

    /// Counts those that are in the buffer, far sooner than they could be read one by one.
    fn skip_blank_lines(&mut self) -> io::Result<usize> {
        let buffer = self.reader.fill_buf()?;
        let blanks = &buffer[..leading_whitespace(buffer)];
        let count = count_byte(b'\n', blanks);
        let length = memchr::memrchr(b'\n', blanks).map_or(0, |last| last + 1);
        self.reader.consume(length);
        Ok(count)
    }

    /// Whether there was one.
    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        let mut has_bytes = false;
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                break;
            }
            has_bytes = true;
            let line_end = memchr::memchr(b'\n', buffer);
            let length = line_end.unwrap_or(buffer.len());
            self.line.push(&buffer[..length]);
            self.reader.consume(line_end.map_or(length, |end| end + 1));
            if self.line.is_cut {
                self.mark_wrong();
            }
            if line_end.is_some() {
                break;
            }
        }
        if !self.line.is_cut {
            self.line.bytes.truncate(trim_end(&self.line.bytes).len());
        }
        Ok(has_bytes)
    }
}

impl KeptLine {
    fn clear(&mut self) {
        self.bytes.clear();
        self.gap = 0;
        self.is_cut = false;
    }

    fn gap_start(&self) -> usize {
        self.longest_right + QUOTE_BYTES
    }

    fn push(&mut self, part: &[u8]) {
        let mut rest = self.fill_to(self.gap_start(), part);
        if rest.is_empty() {
            return;
        }
        let is_in_gap = self.bytes[self.longest_right..].iter().all(is_whitespace)
            && self.bytes.len() == self.gap_start();
        if is_in_gap {
            let blanks = leading_whitespace(rest);
            self.gap += blanks;
            rest = &rest[blanks..];
        }
        let lost = self.fill_to(self.gap_start() + QUOTE_BYTES, rest);
        self.is_cut = self.is_cut || !lost.iter().all(is_whitespace);
    }

    /// Gives back what does not fit.
    fn fill_to<'a>(&mut self, length: usize, part: &'a [u8]) -> &'a [u8] {
        let room = length.saturating_sub(self.bytes.len());
        let (kept, rest) = part.split_at(room.min(part.len()));
        self.bytes.extend_from_slice(kept);
        rest
    }
}

/// The lines of an output that is all in memory, uncut.
pub fn whole_lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let output = output.strip_prefix(BYTE_ORDER_MARK).unwrap_or(output);
    trim_end(output).split_inclusive(|&byte| byte == b'\n').map(trim_end)
}

pub fn leading_whitespace(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| is_whitespace(byte)).count()
}

fn trim_end(bytes: &[u8]) -> &[u8] {
    let last = bytes.iter().rposition(|byte| !is_whitespace(byte));
    &bytes[..last.map_or(0, |last| last + 1)]
}

/// As C's `isspace`.
fn is_whitespace(byte: &u8) -> bool {
    const VERTICAL_TAB: u8 = 0x0b;
    byte.is_ascii_whitespace() || *byte == VERTICAL_TAB
}
