//! Says what becomes of the place where an output goes wrong.

use std::ops::Range;

use super::collapse::{Collapse, FIRST_ROUND, Round};
use super::wall::{Footing, Occurrence, Wall};
use super::{Paragraph, TERMINATOR, scan};
use crate::cancel::{Cancel, Cancelled};
use crate::contest::judge::{Area, Explanation, Mismatch};
use crate::diagnostic::{counted, quote};
use crate::text::count_byte;

pub fn explain(
    paragraph: &Paragraph,
    mismatch: &Mismatch,
    cancel: &Cancel,
) -> Result<Explanation, Cancelled> {
    let text = &paragraph.text[..];
    let row = mismatch.line;
    let height = counted(count_byte(b'\n', text), "line");
    let Some(line) = scan::lines(text).nth(row) else {
        return Ok(format!("The paragraph has {height}, so its closing `#` belongs here.").into());
    };
    match mismatch.found.as_deref() {
        // The judge cannot tell how many blank lines an output ends with.
        None => {
            let rule = format!("The paragraph has {height} and then its closing `#`");
            return Ok(format!("{rule}, but the output ends without that.").into());
        }
        Some(TERMINATOR) => {
            let rule =
                format!("The paragraph has {height}, and each is printed even if it is left blank");
            let printed = if row == 0 { "none of them".to_owned() } else { format!("only {row}") };
            return Ok(format!("{rule}, but the output has {printed}.").into());
        }
        Some(_) => {}
    }

    let column = mismatch.column;
    let cell = Area { line: row + 1, column: column + 1, lines: 1, columns: 1 };
    let here = describe(cell);
    match line.get(column) {
        None | Some(b' ') => {
            Ok(cell.because(format!("There is nothing at {here}, and words never move.")))
        }
        Some(b'*') => {
            Ok(cell.because(format!("An asterisk never falls, so the one at {here} stays.")))
        }
        Some(_) => {
            let line_start: usize = scan::lines(text).take(row).map(|line| line.len() + 1).sum();
            let is_left_blank = mismatch.printed == b' ';
            explain_letter(paragraph, line_start + column, is_left_blank, cancel)
        }
    }
}

/// `offset` is the letter's place in the text, and `is_left_blank` what the output has made of it.
fn explain_letter(
    paragraph: &Paragraph,
    offset: usize,
    is_left_blank: bool,
    cancel: &Cancel,
) -> Result<Explanation, Cancelled> {
    let wall = Wall::build(paragraph, cancel)?;
    let collapse = Collapse::of(&wall, cancel)?;
    let before = wall.occurrences.partition_point(|other| other.span.range().end <= offset);
    let occurrence = wall.occurrences[before];
    let word = quote(&String::from_utf8_lossy(wall.spelling(occurrence.word)));

    if let Some(round) = collapse.round_of(occurrence.word) {
        let cause = loose_copy(&wall, &collapse, occurrence, round);
        let area = area_of(wall.text, cause.span.range());
        let place = describe(area);
        let which = if cause.span.range().contains(&offset) { "it" } else { "another copy of it" };
        let why =
            if round == FIRST_ROUND { "has nothing under it" } else { "loses its last support" };
        let reason =
            format!("The word {word} falls in round {round}, when {which} {why} at {place}.");
        return Ok(area.because(reason));
    }

    let area = area_of(wall.text, occurrence.span.range());
    let place = describe(area);
    if !is_left_blank {
        let rule = "must be printed exactly, in its own case";
        return Ok(area.because(format!("The word {word} stays at {place}, and {rule}.")));
    }
    let support = match wall.footings().under(occurrence) {
        Footing::Asterisk => "an asterisk",
        Footing::Occurrences(_) => "a word that stays",
    };
    let why = format!("no copy of it loses its support, and at {place} it rests on {support}");
    Ok(area.because(format!("The word {word} never falls: {why}.")))
}

/// A copy whose supports had all fallen before the word's own `round`: the occurrence itself if it is
/// one, and otherwise the first.
fn loose_copy(
    wall: &Wall,
    collapse: &Collapse,
    occurrence: Occurrence,
    round: Round,
) -> Occurrence {
    let has_fallen =
        |support: &Occurrence| collapse.round_of(support.word).is_some_and(|own| own < round);
    let is_loose = |footing| match footing {
        Footing::Asterisk => false,
        Footing::Occurrences(under) => wall.occurrences[under].iter().all(has_fallen),
    };
    if is_loose(wall.footings().under(occurrence)) {
        return occurrence;
    }
    let mut footings = wall.footings();
    for &copy in wall.occurrences.iter().filter(|other| other.word == occurrence.word) {
        if is_loose(footings.under(copy)) {
            return copy;
        }
    }
    unreachable!("a word falls only when a copy comes loose")
}

fn area_of(text: &[u8], letters: Range<usize>) -> Area {
    let before = &text[..letters.start];
    let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
    let line = count_byte(b'\n', before) + 1;
    Area { line, column: letters.start - line_start + 1, lines: 1, columns: letters.len() }
}

fn describe(area: Area) -> String {
    format!("line {}, column {} of the paragraph", area.line, area.column)
}
