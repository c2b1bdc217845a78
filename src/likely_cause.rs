//! What may have spoiled a whole text on its way here. The first fault in the text does not show which.

#[derive(Clone, Copy, Debug)]
pub enum LikelyCause {
    FileName,
    LostQuotes,
    BrokenJson,
    Form,
    LostLineBreaks,
    Gzip,
    Charset,
    Utf16,
}

use LikelyCause::*;

/// Goes on from a cause's hint with what the user of one interface can do about it.
pub type Remedy = fn(LikelyCause) -> &'static str;

impl LikelyCause {
    pub fn hint(self) -> &'static str {
        match self {
            FileName => "this looks like a file's name, and not what the file holds",
            LostQuotes => {
                "this looks like JSON that lost its quotes to the shell, as it does in cmd.exe"
            }
            BrokenJson => {
                "this looks like JSON, but it is broken or is not the object that is wanted here"
            }
            Form => "this looks like a form, but forms are never decoded",
            LostLineBreaks => {
                "the input has no line breaks, so they may have been dropped on its way"
            }
            Gzip => "this is a gzip file, so unzip it",
            Charset => "save the text as UTF-8",
            Utf16 => "if the text is UTF-16, give it a byte order mark, or save it as UTF-8",
        }
    }
}

pub fn of_undecodable(bytes: &[u8]) -> LikelyCause {
    if bytes.starts_with(b"\x1f\x8b") { Gzip } else { Charset }
}

pub fn of_unparsed(text: &str, needs_lines: bool) -> Option<LikelyCause> {
    if text.contains('\0') {
        Some(Utf16)
    } else {
        let is_one_line = needs_lines && !text.trim_end().contains(['\n', '\r']);
        of_unintended(text).or(is_one_line.then_some(LostLineBreaks))
    }
}

/// If the text is not the one that the sender had in mind.
pub fn of_unintended(text: &str) -> Option<LikelyCause> {
    if is_file_name(text) { Some(FileName) } else { of_wrapped(text) }
}

/// One word with a folder or an extension, such as `examples/fill.txt` or `01.in`.
pub fn is_file_name(text: &str) -> bool {
    let is_extension = |(stem, end): (&str, &str)| {
        !stem.is_empty()
            && (1..=5).contains(&end.len())
            && end.bytes().all(|b| b.is_ascii_alphabetic())
    };
    text.len() < 260
        && !text.contains(|c: char| c.is_whitespace() || "#=*{".contains(c))
        && (text.contains(['/', '\\']) || text.rsplit_once('.').is_some_and(is_extension))
}

/// If the text is still wrapped in a form or in JSON.
pub fn of_wrapped(text: &str) -> Option<LikelyCause> {
    let text = text.trim();
    let is_key =
        |key: &str| !key.is_empty() && key.bytes().all(|b| b.is_ascii_alphabetic() || b == b'_');
    let has_key = |text: &str, mark| text.split_once(mark).is_some_and(|(key, _)| is_key(key));
    let unquoted = text.strip_prefix(['\'', '"']).unwrap_or(text);
    match (unquoted.strip_prefix('{').map(str::trim_start), unquoted.strip_prefix('[')) {
        (Some(rest), _) if has_key(rest, ':') => Some(LostQuotes),
        (Some(rest), _) if rest.starts_with(['"', '\'', '\\']) => Some(BrokenJson),
        (_, Some(rest)) if rest.trim_start().starts_with(['"', '{']) => Some(BrokenJson),
        _ => {
            let is_escaped =
                !text.contains(char::is_whitespace) && (has_key(text, '=') || text.contains("%23"));
            let is_field = ["input=", "text="].iter().any(|key| text.starts_with(key));
            (is_escaped || is_field).then_some(Form)
        }
    }
}
