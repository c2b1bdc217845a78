//! Finds the best readings of a stretch under some causes.

use std::ops::Range;

use super::cause::{Cause, Role};
use super::context::Context;
use super::layout::layouts;
use super::mark::Mark;
use super::phrase::{Found, Phrase};
use super::pieces::{Piece, Place};
use super::reading::Reading;
use super::words::{Effort, Words};
use crate::language::maths::highest;

/// How many readings are kept for each cause, and how many nats behind its best they may be.
const MOST_READINGS: usize = 8;
const READING_DEPTH: f32 = 14.0;
/// Words are spelled only for a layout that is so near to the best, in nats.
const SPELLING_DEPTH: f32 = 9.0;
/// About the log of a role's rate, which serves until the text's own is known.
const USUAL_RATE: f32 = -3.5;

pub struct Search<'a> {
    pub text: &'a str,
    pub mark: &'a Mark,
    pub words: Words<'a>,
}

impl Search<'_> {
    /// A quick search reads no context. One reading always has only real marks.
    pub fn readings(
        &self,
        stretch: Range<usize>,
        causes: &[Cause],
        effort: Effort,
    ) -> Vec<Reading> {
        let place = Place::new(self.text, stretch.clone());
        let context = match effort {
            Effort::Quick => Context::default(),
            Effort::Thorough => Context::around(self.words.tables, self.text, stretch),
        };
        let phrase =
            Phrase { words: &self.words, mark: self.mark, place: &place, context: &context };
        let layouts = layouts(place.written, causes);
        let cut: Vec<Vec<Piece>> = layouts.iter().map(|it| place.pieces(it, self.mark)).collect();
        let mut found: Vec<Found> = cut.iter().map(|it| phrase.read(it, Effort::Quick)).collect();

        if effort == Effort::Thorough {
            let best = highest(found.iter().flat_map(|found| &found.readings).map(rank));
            for ((found, pieces), layout) in found.iter_mut().zip(&cut).zip(&layouts) {
                let guess = found.best_guess + USUAL_RATE * layout.slots.len() as f32;
                if guess > best - SPELLING_DEPTH {
                    *found = phrase.read(pieces, Effort::Thorough);
                }
            }
        }

        let mut readings: Vec<Reading> = found.into_iter().flat_map(|it| it.readings).collect();
        let recurrence =
            self.words.vocabulary.recurrence(&place.written.to_ascii_lowercase().into_bytes());
        for reading in &mut readings {
            if reading.parts.iter().any(|part| part.slot.role == Role::Blank) {
                reading.score -= recurrence;
            }
        }
        best_of(readings, causes)
    }
}

fn rank(reading: &Reading) -> f32 {
    reading.score + USUAL_RATE * reading.parts.len() as f32
}

fn best_of(mut readings: Vec<Reading>, causes: &[Cause]) -> Vec<Reading> {
    readings.sort_by(|first, second| rank(second).total_cmp(&rank(first)));
    let mut is_kept: Vec<bool> = readings.iter().map(|it| it.is_all(Role::Real)).collect();
    for &cause in causes {
        let allowed = (0..readings.len()).filter(|&index| readings[index].is_allowed_by(cause));
        let mut best = f32::MIN;
        for index in allowed.take(MOST_READINGS) {
            best = best.max(rank(&readings[index]));
            is_kept[index] |= rank(&readings[index]) > best - READING_DEPTH;
        }
    }
    let mut is_kept = is_kept.into_iter();
    readings.retain(|_| is_kept.next().unwrap_or_default());
    // A text's readings are all held at once.
    readings.shrink_to_fit();
    readings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::engine::EMBEDDED;
    use crate::language::marks::repertoire::Filling;
    use crate::language::marks::stretch::stretches;
    use crate::language::marks::vocabulary::Vocabulary;

    fn readings(text: &str, mark: char, cause: Cause) -> Vec<Reading> {
        let words = Words { tables: &EMBEDDED.tables, vocabulary: &Vocabulary::of(text) };
        let search = Search { text, mark: &Mark::of(mark), words };
        search.readings(stretches(text).next().unwrap(), &[cause], Effort::Thorough)
    }

    #[test]
    fn the_best_reading_is_first_and_a_real_one_is_kept_however_poor() {
        let found = readings("It is a beaut#ful day.", '#', Cause::HiddenLetters);
        assert!(found[0].is_all(Role::Blank) && found[1].is_all(Role::Real));
        assert!(found[0].score > found[1].score + 10.0);
        assert!(readings("Set max#len first.", '_', Cause::HiddenLetters)[0].is_all(Role::Real));
    }

    #[test]
    fn a_stretch_may_have_a_lost_letter_and_a_lost_sign() {
        let found = readings("It is the caf##s own.", '?', Cause::LostCharacters);
        let fillings: Vec<_> = found[0].parts.iter().map(|part| part.filling).collect();
        assert_eq!(fillings, ['é', '’'].map(|lost| Some(Filling::Character(lost))));
    }

    #[test]
    fn a_repeat_counts_against_a_blank() {
        let lead = |text| {
            let found = readings(text, '#', Cause::HiddenLetters);
            let score = |role| found.iter().find(|it| it.is_all(role)).unwrap().score;
            score(Role::Blank) - score(Role::Real)
        };
        assert!(
            lead("We love #rust a lot, and #rust") < lead("We love #rust a lot, and #java") - 2.0
        );
    }
}
