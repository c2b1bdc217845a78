//! Bytes to text, and text to numbered lines, for every parser.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Code, Diagnostic, quote};
use crate::likely_cause;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A text, less its byte order mark. It borrows its bytes if it can.
pub struct Text<'a> {
    content: Cow<'a, str>,
    pub had_bom: bool,
    pub encoding: &'static Encoding,
}

/// A line without its line end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// A place in a text. Both count from 1, and a column is a character.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl<'a> Text<'a> {
    /// A byte order mark names the encoding; failing that `charset` does; failing that it is UTF-8.
    pub fn decode(bytes: &'a [u8], charset: Option<&'static Encoding>) -> Result<Self, Diagnostic> {
        let unmarked = charset.unwrap_or(UTF_8);
        let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or((unmarked, 0));
        let bytes = &bytes[bom_length..];
        match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
            Some(content) => Ok(Self { content, had_bom: bom_length > 0, encoding }),
            None => Err(undecodable(bytes, encoding)),
        }
    }

    /// As [`Self::decode`], but bytes that are UTF-8 already are not copied.
    pub fn decode_owned(
        bytes: Vec<u8>,
        charset: Option<&'static Encoding>,
    ) -> Result<Self, Diagnostic> {
        if charset.is_some_and(|charset| charset != UTF_8) {
            return Text::decode(&bytes, charset).map(Text::into_owned);
        }
        match String::from_utf8(bytes) {
            Ok(text) => Ok(text.into()),
            Err(other) => Text::decode(other.as_bytes(), charset).map(Text::into_owned),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    pub fn borrowed(&self) -> Text<'_> {
        Text { content: self.as_str().into(), ..*self }
    }

    pub fn into_owned(self) -> Text<'static> {
        Text { content: self.content.into_owned().into(), ..self }
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Self {
        let content = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        Self { content: content.into(), had_bom: content.len() < text.len(), encoding: UTF_8 }
    }
}

impl From<String> for Text<'_> {
    fn from(mut content: String) -> Self {
        let had_bom = content.starts_with(BYTE_ORDER_MARK);
        if had_bom {
            content.remove(0);
        }
        Self { content: content.into(), had_bom, encoding: UTF_8 }
    }
}

pub fn charset(label: &str) -> Result<&'static Encoding, Diagnostic> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        let detail = format!("the charset {} is not known", quote(label));
        Diagnostic::new(Code::UnsupportedCharset, detail)
    })
}

/// The lines of a text that are still to be read. They end with LF, CRLF or CR, and the last needs
/// no end.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    /// The number of the next line.
    pub number: usize,
}

pub fn lines(text: &str) -> Lines<'_> {
    Lines { rest: text, number: 1 }
}

impl<'a> Lines<'a> {
    pub fn as_str(&self) -> &'a str {
        self.rest
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(&Line) -> bool) -> Option<Line<'a>> {
        let mut after = self.clone();
        let line = after.next().filter(is_wanted)?;
        *self = after;
        Some(line)
    }

    /// Takes the lines before `offset`, which is the start of a line.
    pub fn split_to(&mut self, offset: usize) -> Self {
        let (before, after) = self.rest.split_at(offset);
        let taken = Self { rest: before, number: self.number };
        self.rest = after;
        self.number += taken.clone().count();
        taken
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (text, after) = self.rest.split_at(end);
        self.rest = match after.as_bytes() {
            // Windows' text mode makes this of a CRLF.
            [b'\r', b'\r', b'\n', ..] => &after[3..],
            [b'\r', b'\n', ..] => &after[2..],
            _ => after.get(1..).unwrap_or(""),
        };
        let line = Line { number: self.number, text };
        self.number += 1;
        Some(line)
    }

    /// Counts the line ends many at a time.
    fn count(self) -> usize {
        let bytes = self.rest.as_bytes();
        let has_open_line = bytes.last().is_some_and(|last| !matches!(last, b'\n' | b'\r'));
        let ends_line = |at: &usize| !matches!(bytes[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]);
        let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(ends_line).count();
        count_byte(b'\n', bytes) + lone_returns + usize::from(has_open_line)
    }
}

/// The lines of a text that this program wrote, in which each ends with LF.
pub fn ended_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let mut ends = memchr::memchr_iter(b'\n', text.as_bytes());
    std::iter::from_fn(move || {
        let end = ends.next()?;
        let line = &text[start..end];
        start = end + 1;
        Some(line)
    })
}

/// A count that fits a byte vectorises. memchr's is far slower on a short text.
pub fn count_byte(wanted: u8, bytes: &[u8]) -> usize {
    let count = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == wanted)).sum::<u8>();
    bytes.chunks(128).map(|chunk| usize::from(count(chunk))).sum()
}

/// It has no early exit, so it vectorises.
#[inline]
pub fn all_bytes(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(true, |all, &byte| all & is_wanted(byte))
}

/// Where whatever follows `before` is.
pub fn position_after(before: &str) -> Position {
    let line_start = memchr::memrchr2(b'\n', b'\r', before.as_bytes()).map_or(0, |end| end + 1);
    let (whole_lines, open_line) = before.split_at(line_start);
    Position { line: lines(whole_lines).count() + 1, column: open_line.chars().count() + 1 }
}

impl<'a> Line<'a> {
    /// The line without trailing blanks and tabs.
    pub fn trimmed(&self) -> &'a str {
        self.text.trim_end_matches([' ', '\t'])
    }

    pub fn is_blank(&self) -> bool {
        self.text.chars().all(char::is_whitespace)
    }

    pub fn column(&self, byte_offset: usize) -> usize {
        self.text[..byte_offset].chars().count() + 1
    }

    /// A diagnostic at a byte offset of this line.
    pub fn fault(&self, byte_offset: usize, code: Code, detail: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, detail).at(self.number, self.column(byte_offset))
    }

    /// Names the character at `byte_offset`, which `rule` forbids.
    pub fn invalid_character(&self, byte_offset: usize, rule: &str) -> Diagnostic {
        let character = self.text[byte_offset..].chars().next().unwrap_or_default();
        let name = match character {
            '\t' => "tab".to_owned(),
            _ => format!("character {character:?}"),
        };
        let detail = format!("unexpected {name} (U+{:04X}): {rule}", u32::from(character));
        self.fault(byte_offset, Code::InvalidCharacter, detail)
    }
}

/// Decodes as far as it goes, to find the place.
fn undecodable(bytes: &[u8], encoding: &'static Encoding) -> Diagnostic {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or(0));
    let _ = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let Position { line, column } = position_after(&text);
    let detail = format!("the bytes here are not valid {}", encoding.name());
    Diagnostic::new(Code::InvalidEncoding, detail)
        .at(line, column)
        .likely(likely_cause::of_undecodable(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn counting_lines_agrees_with_reading_them() {
        for_all("[a\r\n]{0,12}", |text| {
            let last_number = lines(&text).last().map_or(0, |line| line.number);
            assert_eq!(lines(&text).count(), last_number);
        });
    }

    #[test]
    fn a_position_counts_characters_after_any_line_end() {
        for (before, expected) in
            [("", [1, 1]), ("é", [1, 2]), ("a\n", [2, 1]), ("a\r\r\nb\ré!", [3, 3])]
        {
            let Position { line, column } = position_after(before);
            assert_eq!([line, column], expected, "{before:?}");
        }
    }
}
