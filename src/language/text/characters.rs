//! Characters that typesetting and keyboards put in place of the plain ones that a model knows.

use std::borrow::Cow;

/// Spells ligatures out, and makes old letters, hyphens and apostrophes plain. Blanks stay as they are.
pub fn plain_characters(text: &str) -> Cow<'_, str> {
    let is_plain = text.is_ascii() && !text.contains('`');
    if is_plain || text.chars().all(|character| plain(character).is_none()) {
        return text.into();
    }
    let mut replaced = String::with_capacity(text.len());
    for character in text.chars() {
        match plain(character) {
            Some(letters) => replaced.push_str(letters),
            None => replaced.push(character),
        }
    }
    replaced.into()
}

fn plain(character: char) -> Option<&'static str> {
    Some(match character {
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        'ﬅ' | 'ﬆ' => "st",
        'ĳ' => "ij",
        'Ĳ' => "IJ",
        'ſ' => "s",
        // What OCR and old print have for the hyphen at a line's end.
        '¬' | '⸗' => "-",
        // The accents, the modifier letters, the reversed quote, the prime, and the full-width form.
        '`' | '\u{b4}' | '\u{2b9}' | '\u{2bc}' | '\u{201b}' | '\u{2032}' | '\u{ff07}' => "'",
        _ => return None,
    })
}
