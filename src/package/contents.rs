//! Each problem's statement and jury submissions.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::problems::Problem;
use crate::problems::fill::Fill;
use crate::problems::hangul::Hangul;
use crate::problems::wipe::Wipe;
use crate::text::Text;

pub trait Packaged: Problem {
    /// In the plain form that [`super::statement`] reads.
    const STATEMENT: &str;
    /// A wrong submission's file name and source.
    const WRONG: (&str, &str);

    /// The source of an accepted submission.
    fn accepted(texts: Option<&Text>) -> String;
}

impl Packaged for Wipe {
    const STATEMENT: &str = include_str!("files/wipe.txt");
    const WRONG: (&str, &str) =
        ("last_line_only.cpp", include_str!("files/wipe_last_line_only.cpp"));

    fn accepted(_: Option<&Text>) -> String {
        include_str!("files/wipe.cpp").to_owned()
    }
}

impl Packaged for Hangul {
    const STATEMENT: &str = include_str!("files/hangul.txt");
    const WRONG: (&str, &str) = ("all_bars.cpp", include_str!("files/hangul_all_bars.cpp"));

    fn accepted(_: Option<&Text>) -> String {
        include_str!("files/hangul.cpp").to_owned()
    }
}

impl Packaged for Fill {
    const STATEMENT: &str = include_str!("files/fill.txt");
    const WRONG: (&str, &str) = ("echo.cpp", include_str!("files/fill_echo.cpp"));

    /// A model is too large for a submission, so this one is given the words of the tests.
    fn accepted(texts: Option<&Text>) -> String {
        let text = texts.map_or("", Text::as_str).to_ascii_lowercase();
        let mut counts = BTreeMap::<&str, usize>::new();
        for word in text.split(|c: char| !c.is_ascii_lowercase()).filter(|word| !word.is_empty()) {
            *counts.entry(word).or_default() += 1;
        }
        let mut words: Vec<&str> = counts.keys().copied().collect();
        words.sort_by_key(|word| Reverse(counts[word]));
        // Judges cap a source file at 128 KiB or so.
        words.truncate(8000);
        let lines: Vec<String> = words.chunks(12).map(|line| line.join(" ")).collect();
        include_str!("files/fill.cpp").replace("WORDS_OF_THE_TESTS", &lines.join("\n"))
    }
}
