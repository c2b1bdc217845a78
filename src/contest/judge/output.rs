//! A contestant's output as lines, in bounded memory whatever its size.
//!
//! A UTF-8 byte order mark, trailing whitespace and blank lines at the end are dropped.

use std::io::{self, BufRead, Chain, Cursor, Read};

pub struct OutputLines<R> {
    reader: Chain<Cursor<Vec<u8>>, R>,
    /// A line is cut after this many bytes, by when it is wrong for certain.
    longest: usize,
    number: usize,
    /// The next line that is not blank, with its number. Blank lines before it are real.
    ahead: Option<usize>,
    line: Vec<u8>,
}

impl<R: BufRead> OutputLines<R> {
    pub fn new(mut reader: R, longest: usize) -> io::Result<Self> {
        let mut start = Vec::new();
        reader.by_ref().take(3).read_to_end(&mut start)?;
        if start == "\u{feff}".as_bytes() {
            start.clear();
        }
        let reader = Cursor::new(start).chain(reader);
        Ok(Self { reader, longest, number: 0, ahead: None, line: Vec::new() })
    }

    /// The next line's number, and the line unless the output has ended.
    pub fn next(&mut self) -> io::Result<(usize, Option<&[u8]>)> {
        let ahead = self.look_ahead()?;
        self.number += 1;
        // Not `&[]`, whose dangling pointer makes the C library's `memcmp` slow.
        let line =
            ahead.map(|ahead| &self.line[..if ahead == self.number { self.line.len() } else { 0 }]);
        Ok((self.number, line))
    }

    /// The next line that is not blank.
    pub fn next_filled(&mut self) -> io::Result<Option<(usize, &[u8])>> {
        Ok(self.look_ahead()?.map(|number| (number, &self.line[..])))
    }

    fn look_ahead(&mut self) -> io::Result<Option<usize>> {
        let mut number = self.number;
        self.ahead = self.ahead.filter(|&ahead| ahead > number);
        while self.ahead.is_none() && self.read_line()? {
            number += 1;
            self.ahead = (!self.line.is_empty()).then_some(number);
        }
        Ok(self.ahead)
    }

    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        let (mut has_bytes, mut is_cut) = (false, false);
        loop {
            let buffer = self.reader.fill_buf()?;
            let end = memchr::memchr(b'\n', buffer);
            let part = &buffer[..end.unwrap_or(buffer.len())];
            let (kept, lost) = part.split_at(part.len().min(self.longest - self.line.len()));
            self.line.extend(kept);
            is_cut = is_cut || !lost.iter().all(is_whitespace);
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            has_bytes |= used > 0;
            if end.is_some() || used == 0 {
                break;
            }
        }
        while !is_cut && self.line.pop_if(|byte| is_whitespace(byte)).is_some() {}
        Ok(has_bytes)
    }
}

/// As C's `isspace`.
fn is_whitespace(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0x0b
}
