//! What may have spoiled a whole text on its way here. The first fault in the text does not show which.

pub const FILE_NAME: &str = "this looks like a file's name, and not what the file holds";
pub const LOST_QUOTES: &str =
    "this looks like JSON that lost its quotes to the shell, as it does in cmd.exe";
pub const BROKEN_JSON: &str =
    "this looks like JSON, but it is broken or is not the object that is wanted here";
pub const FORM: &str = "this looks like a form, but forms are never decoded";
pub const ONE_LINE: &str = "the input has no line breaks, so they may have been dropped on its way";
pub const GZIP: &str = "this is a gzip file, so unzip it";
pub const CHARSET: &str = "save the text as UTF-8";
const UTF_16: &str = "if the text is UTF-16, give it a byte order mark, or save it as UTF-8";

pub fn of_undecodable(bytes: &[u8]) -> &'static str {
    if bytes.starts_with(b"\x1f\x8b") { GZIP } else { CHARSET }
}

pub fn of_unparsed(text: &str, needs_lines: bool) -> Option<&'static str> {
    if text.contains('\0') {
        Some(UTF_16)
    } else {
        let is_one_line = needs_lines && !text.trim_end().contains(['\n', '\r']);
        of_unintended(text).or(is_one_line.then_some(ONE_LINE))
    }
}

/// If the text is not the one that the sender had in mind.
pub fn of_unintended(text: &str) -> Option<&'static str> {
    if is_file_name(text) { Some(FILE_NAME) } else { of_wrapped(text) }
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
pub fn of_wrapped(text: &str) -> Option<&'static str> {
    let text = text.trim();
    let is_key =
        |key: &str| !key.is_empty() && key.bytes().all(|b| b.is_ascii_alphabetic() || b == b'_');
    let has_key = |text: &str, mark| text.split_once(mark).is_some_and(|(key, _)| is_key(key));
    let unquoted = text.strip_prefix(['\'', '"']).unwrap_or(text);
    match (unquoted.strip_prefix('{').map(str::trim_start), unquoted.strip_prefix('[')) {
        (Some(rest), _) if has_key(rest, ':') => Some(LOST_QUOTES),
        (Some(rest), _) if rest.starts_with(['"', '\'', '\\']) => Some(BROKEN_JSON),
        (_, Some(rest)) if rest.trim_start().starts_with(['"', '{']) => Some(BROKEN_JSON),
        _ => {
            let is_escaped =
                !text.contains(char::is_whitespace) && (has_key(text, '=') || text.contains("%23"));
            let is_field = ["input=", "text="].iter().any(|key| text.starts_with(key));
            (is_escaped || is_field).then_some(FORM)
        }
    }
}
