//! Bytes to text, and text to numbered lines, for every parser.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Code, Diagnostic, quote};
use crate::likely_cause;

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

impl<'a> Text<'a> {
    /// A byte order mark names the encoding; failing that `charset` does; failing that it is UTF-8.
    pub fn decode(bytes: &'a [u8], charset: Option<&'static Encoding>) -> Result<Self, Diagnostic> {
        let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or((charset.unwrap_or(UTF_8), 0));
        let content = encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom..]);
        let content = content.ok_or_else(|| undecodable(&bytes[bom..], encoding))?;
        Ok(Self { content, had_bom: bom > 0, encoding })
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
        let content = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self { content: content.into(), had_bom: content.len() < text.len(), encoding: UTF_8 }
    }
}

impl From<String> for Text<'_> {
    fn from(mut content: String) -> Self {
        let had_bom = content.starts_with('\u{feff}');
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
        let before = Self { rest: self.rest.split_at(offset).0, number: self.number };
        *self = Self { rest: &self.rest[offset..], number: self.number + before.clone().count() };
        before
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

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
        self.number += 1;
        Some(Line { number: self.number - 1, text })
    }

    /// With LF alone, the line ends can be counted many at a time.
    fn count(self) -> usize {
        let bytes = self.rest.as_bytes();
        match memchr::memchr(b'\r', bytes) {
            Some(_) => self.fold(0, |count, _| count + 1),
            None => {
                count_byte(b'\n', bytes)
                    + usize::from(bytes.last().is_some_and(|&end| end != b'\n'))
            }
        }
    }
}

/// The lines of a text that this program wrote, in which each ends with LF.
pub fn ended_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes())
        .map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

pub fn count_byte(byte: u8, bytes: &[u8]) -> usize {
    memchr::memchr_iter(byte, bytes).count()
}

/// The line and column of whatever follows `before`.
pub fn position_after(before: &str) -> (usize, usize) {
    match lines(before).last() {
        Some(line) if before.ends_with(['\n', '\r']) => (line.number + 1, 1),
        Some(line) => (line.number, line.column(line.text.len())),
        None => (1, 1),
    }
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
    let (line, column) = position_after(&text);
    let detail = format!("the bytes here are not valid {}", encoding.name());
    Diagnostic::new(Code::InvalidEncoding, detail)
        .at(line, column)
        .likely(likely_cause::of_undecodable(bytes))
}
