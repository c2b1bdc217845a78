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

impl LikelyCause {
    pub fn hint(self) -> &'static str {
        match self {
            FileName => {
                "this looks like a file's name, and not what the file holds: \
                 after `--data-binary`, put `@` before the name"
            }
            LostQuotes => {
                "this looks like JSON that lost its quotes to the shell, as it does in cmd.exe: \
                 put it in a file, and send that with `--data-binary @FILE`"
            }
            BrokenJson => {
                "this looks like JSON, but it is broken or is not the object that is wanted here"
            }
            Form => {
                "this looks like a form, but forms are never decoded: \
                 send a puzzle as it is, with `--data-binary @FILE`, and any other request as JSON"
            }
            LostLineBreaks => {
                "the input has no line breaks, so they may have been dropped on its way: \
                 send the file's exact bytes, as `--data-binary` does and `-d` does not"
            }
            Gzip => "this is a gzip file: unzip it, or send it with `Content-Encoding: gzip`",
            Charset => {
                "save the text as UTF-8, or name its charset, as in `solve --charset windows-1252` \
                 or `Content-Type: text/plain; charset=windows-1252`"
            }
            Utf16 => "if the text is UTF-16, give it a byte order mark, or save it as UTF-8",
        }
    }
}

pub fn of_undecodable(bytes: &[u8]) -> LikelyCause {
    if bytes.starts_with(b"\x1f\x8b") { Gzip } else { Charset }
}

pub fn of_unparsed(text: &str, needs_lines: bool) -> Option<LikelyCause> {
    if text.contains('\0') {
        return Some(Utf16);
    }
    let is_one_line = needs_lines && !text.trim_end().contains(['\n', '\r']);
    of_unintended(text).or(is_one_line.then_some(LostLineBreaks))
}

/// If the text is not the one that the sender had in mind.
pub fn of_unintended(text: &str) -> Option<LikelyCause> {
    if is_file_name(text) { Some(FileName) } else { of_wrapped(text) }
}

/// One word with a folder or an extension, such as `examples/fill.txt` or `01.in`.
pub fn is_file_name(text: &str) -> bool {
    /// Windows' limit on a path.
    const LONGEST_PATH: usize = 260;
    if text.len() >= LONGEST_PATH
        || text.contains(|c: char| c.is_whitespace() || "#=*{".contains(c))
    {
        return false;
    }
    let (stem, extension) = text.rsplit_once('.').unwrap_or_default();
    let has_extension = !stem.is_empty()
        && (1..=5).contains(&extension.len())
        && extension.bytes().all(|byte| byte.is_ascii_alphabetic());
    has_extension || text.contains(['/', '\\'])
}

/// If the text is still wrapped in a form or in JSON.
pub fn of_wrapped(text: &str) -> Option<LikelyCause> {
    let text = text.trim();
    let unquoted = text.strip_prefix(['\'', '"']).unwrap_or(text);
    if let Some(members) = unquoted.strip_prefix('{').map(str::trim_start) {
        if starts_with_key(members, ':') {
            return Some(LostQuotes);
        }
        if members.starts_with(['"', '\'', '\\']) {
            return Some(BrokenJson);
        }
    }
    if unquoted.strip_prefix('[').is_some_and(|items| items.trim_start().starts_with(['"', '{'])) {
        return Some(BrokenJson);
    }
    let is_escaped =
        !text.contains(char::is_whitespace) && (starts_with_key(text, '=') || text.contains("%23"));
    let is_field = text.starts_with("input=") || text.starts_with("text=");
    (is_escaped || is_field).then_some(Form)
}

/// Whether the text starts with a bare name, and then `separator`.
fn starts_with_key(text: &str, separator: char) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
    rest.len() < text.len() && rest.starts_with(separator)
}
