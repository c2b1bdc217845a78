//! Says what becomes of the place where an output goes wrong.

use super::solve::{Fall, Wall, lines, spans, word_at};
use super::{Paragraph, TERMINATOR};
use crate::cancel::Cancel;
use crate::contest::judge::{Area, Explanation, Mismatch};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::{counted, quote};
use crate::text::position_after;

pub fn explain(
    paragraph: &Paragraph,
    mismatch: &Mismatch,
    cancel: &Cancel,
) -> Result<Explanation, Diagnostic> {
    let (text, row) = (&paragraph.text[..], mismatch.line);
    let height = || counted(lines(text).count(), "line");
    let Some(line) = lines(text).nth(row) else {
        return Ok(
            format!("The paragraph has {}, so its closing `#` belongs here.", height()).into()
        );
    };
    if mismatch.found.as_deref().is_none_or(|found| found == TERMINATOR) {
        let height = height();
        let printed = if row == 0 { "none of them".to_owned() } else { format!("only {row}") };
        return Ok(format!(
            "The paragraph has {height}, and each is printed even if it is left blank, but the output has {printed}."
        ).into());
    }

    let column = mismatch.column;
    let stays = mismatch.expected.as_bytes().get(column).is_some_and(|&byte| byte != b' ');
    let line_start: usize = lines(text).take(row).map(<[u8]>::len).sum();
    let here = format!("line {}, column {} of the paragraph", row + 1, column + 1);
    let cell = Area::in_line((row + 1, column + 1), 1);
    Ok(match spans(line).find(|span| span.contains(&column)) {
        Some(span) if mismatch.printed != b' ' && stays => {
            let area = Area::in_line((row + 1, span.start + 1), span.len());
            let word = quote(&String::from_utf8_lossy(&line[span]));
            area.because(format!(
                "The word {word} stays at {here}, and must be printed exactly, in its own case."
            ))
        }
        Some(span) => fate(paragraph, line_start + span.start, cancel)?,
        None if line.get(column) == Some(&b'*') => {
            cell.because(format!("An asterisk never falls, so the one at {here} stays."))
        }
        None => cell.because(format!("There is nothing at {here}, and words never move.")),
    })
}

/// What becomes of the word that starts at `start`.
fn fate(paragraph: &Paragraph, start: usize, cancel: &Cancel) -> Result<Explanation, Diagnostic> {
    let text = &paragraph.text[..];
    let word = word_at(text, start);
    let (mut wall, mut own_fall) = (Wall::build(paragraph, cancel)?, None);
    wall.collapse(cancel, |fall| {
        if word_at(text, fall.start) == word {
            own_fall = Some(fall);
        }
    })?;

    let (line, column) = position_after(&String::from_utf8_lossy(
        &text[..own_fall.as_ref().map_or(start, |fall| fall.start)],
    ));
    let place = format!("line {line}, column {column} of the paragraph");
    let word_in_quotes = quote(&String::from_utf8_lossy(word));
    let reason = match own_fall {
        Some(Fall { start: cause, round }) => {
            let which = if cause == start { "it" } else { "another copy of it" };
            let why = if round == 1 { "has nothing under it" } else { "loses its last support" };
            format!(
                "The word {word_in_quotes} falls in round {round}, when {which} {why} at {place}."
            )
        }
        None => {
            let below = lines(&wall.left).nth(line).unwrap_or_default();
            let has_asterisk =
                below.iter().skip(column - 1).take(word.len()).any(|&byte| byte == b'*');
            let support = if has_asterisk { "an asterisk" } else { "a word that stays" };
            format!(
                "The word {word_in_quotes} never falls: no copy of it loses its support, and at {place} it rests on {support}."
            )
        }
    };
    Ok(Area::in_line((line, column), word.len()).because(reason))
}
