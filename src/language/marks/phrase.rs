//! Scores the ways to fill one layout: as prose and, if it has a real mark, as a name.

use super::cause::Role;
use super::context::{Context, unknown_token};
use super::mark::Mark;
use super::pieces::{Piece, Place, SymbolPiece, WordPiece};
use super::reading::{Part, Reading};
use super::repertoire::Filling;
use super::sides::{Neighbour, Side, Sides};
use super::symbols::{Symbol, symbols};
use super::words::{Candidate, Effort, Words};
use crate::language::maths::log_sum;
use crate::language::tables::lexicon::Entry;
use crate::language::text::Case;

const BEAM_WIDTH: usize = 20;
/// The log-probabilities of what the n-grams cannot see: a sentence that starts in lower case, a
/// capital inside a word, and a ligature among capitals.
const LOWER_CASE_START: f32 = -2.5;
const INNER_CAPITAL: f32 = -5.0;
const LIGATURE_IN_CAPITALS: f32 = -8.0;
/// The same for a word with no space between it and punctuation, or a digit, or any other sign.
const JOINED_TO_PUNCTUATION: f32 = -4.0;
const JOINED_TO_DIGIT: f32 = -2.5;
const JOINED_TO_CODE: f32 = -1.5;
/// The same for one letter between quotes, where a text is likelier to speak of the mark itself.
const QUOTED_LETTER: f32 = -2.5;
/// The log-probability of the case of a name's part, whichever that is.
const PART_CASE: f32 = -0.7;
/// In nats: how much likelier a famous name is than its letters say.
const FAME: f32 = 4.0;
/// A lost first letter is a capital if the log-probability of that is over this.
const USUALLY_CAPITAL: f32 = -0.7;

pub struct Phrase<'a> {
    pub words: &'a Words<'a>,
    pub mark: &'a Mark,
    pub place: &'a Place<'a>,
    pub context: &'a Context,
}

/// A layout, filled as far as some piece.
#[derive(Clone)]
pub struct Filled {
    parts: Vec<Part>,
    tokens: Vec<Entry>,
    in_prose: f32,
    in_name: f32,
    /// Whether the next word starts a sentence, if that is known.
    starts_sentence: Option<bool>,
    has_guess: bool,
}

/// The readings of one layout.
pub struct Found {
    pub readings: Vec<Reading>,
    /// The best score that rests on a word which was not looked up.
    pub best_guess: f32,
}

impl Phrase<'_> {
    pub fn read(&self, pieces: &[Piece], effort: Effort) -> Found {
        let mut beam = vec![Filled {
            parts: Vec::new(),
            tokens: Vec::new(),
            in_prose: self.joins(pieces),
            in_name: 0.0,
            starts_sentence: self.context.starts_sentence,
            has_guess: false,
        }];
        for piece in pieces {
            beam = match piece {
                Piece::Word(word) => {
                    let candidates = self.words.find(&word.pattern(), effort);
                    extend(&beam, &candidates, |filled, found| self.add_word(filled, word, found))
                }
                &Piece::Symbol(piece @ SymbolPiece { slot, sides, .. }) => {
                    let symbols = symbols(self.words, self.mark, piece);
                    extend(&beam, &symbols, |filled, symbol| {
                        filled.add_symbol(Part { slot, filling: symbol.filling, sides }, symbol);
                    })
                }
            };
        }
        self.merge(beam)
    }

    /// Words that differ only in their blanks make one reading.
    fn merge(&self, beam: Vec<Filled>) -> Found {
        let mut found = Found { readings: Vec::new(), best_guess: f32::MIN };
        for filled in beam {
            let score = self.score(&filled);
            if filled.has_guess {
                found.best_guess = found.best_guess.max(score);
            }
            match found.readings.iter_mut().find(|listed| listed.parts == filled.parts) {
                Some(listed) => listed.score = log_sum(listed.score, score),
                None => found.readings.push(Reading { parts: filled.parts, score }),
            }
        }
        found
    }

    fn score(&self, filled: &Filled) -> f32 {
        let tables = self.words.tables;
        let in_prose = filled.in_prose + self.context.lift(tables, &filled.tokens);
        if filled.parts.iter().all(|part| part.slot.role != Role::Real) {
            return in_prose;
        }
        // To its sentence a name is one unknown word, whatever its parts would be there.
        let mut in_name = filled.in_name + self.context.lift(tables, &[unknown_token()]);
        let is_written = |name: &&str| name.eq_ignore_ascii_case(self.place.written);
        if self.mark.famous_names.iter().any(is_written) {
            in_name += FAME;
        }
        let name_share = self.mark.share_in_names;
        log_sum(in_prose + (1.0 - name_share).ln(), in_name + name_share.ln())
    }

    fn add_word(&self, filled: &mut Filled, word: &WordPiece, found: &Candidate) {
        let is_cased = self.words.vocabulary.is_cased;
        let written_case = word.case();
        let case = match found.fillings.first() {
            _ if !is_cased => Case::Hidden,
            // A lost ligature at the start brings its own case, as `Th` and `fi` do.
            Some(Some(Filling::Letters(letters))) if word.starts_with_mark() => Case::of(letters),
            _ => written_case,
        };
        let starts_sentence = filled.starts_sentence;
        filled.starts_sentence = Some(false);
        let mut oddities = if word.has_capital_after_mark() { INNER_CAPITAL } else { 0.0 };
        let is_capitalised = is_cased
            && word.starts_with_mark()
            && (starts_sentence == Some(true) || found.entry.habit.capital > USUALLY_CAPITAL);
        for (index, &slot) in word.slots.iter().enumerate() {
            let mut filling = found.fillings.get(index).copied().flatten();
            if written_case == Case::Upper || (index == 0 && is_capitalised) {
                filling = filling.map(capital);
            }
            if written_case == Case::Upper && slot.role == Role::Ligature {
                oddities += LIGATURE_IN_CAPITALS;
            }
            filled.parts.push(Part { slot, filling, sides: Sides::default() });
        }

        filled.in_prose += found.in_prose + oddities + case_score(found, case, starts_sentence);
        filled.in_name += found.in_name + oddities + if is_cased { PART_CASE } else { 0.0 };
        filled.tokens.push(found.entry);
        filled.has_guess |= found.is_provisional;
    }

    /// A mark that is read as a letter joins its word to whatever the mark touches.
    fn joins(&self, pieces: &[Piece]) -> f32 {
        use Neighbour::{Closing, Comma, Opening, Quote, Stop};
        let Sides { left, right } = self.place.outside;
        if matches!(pieces, [Piece::Word(word)] if word.written == "#") {
            let is_between = |neighbour| [left, right] == [Side::touching(neighbour); 2];
            if is_between(Quote) {
                return QUOTED_LETTER;
            }
            // An initial, as in `U.S.`
            if is_between(Stop) {
                return 0.0;
            }
        }
        let mut score = 0.0;
        if matches!(pieces.first(), Some(Piece::Word(word)) if word.starts_with_mark()) {
            score += joined(left, &[Stop, Comma, Closing]);
        }
        if matches!(pieces.last(), Some(Piece::Word(word)) if word.ends_with_mark()) {
            score += joined(right, &[Opening]);
        }
        score
    }
}

impl Filled {
    fn add_symbol(&mut self, part: Part, symbol: &Symbol) {
        self.parts.push(part);
        self.tokens.extend(symbol.token);
        self.in_prose += symbol.score;
        self.in_name += symbol.score;
        // The conventions have said what case follows it.
        self.starts_sentence = None;
    }

    fn rank(&self) -> f32 {
        self.in_prose.max(self.in_name)
    }
}

fn extend<T>(beam: &[Filled], options: &[T], add: impl Fn(&mut Filled, &T)) -> Vec<Filled> {
    let mut longer = Vec::with_capacity(beam.len() * options.len());
    for filled in beam {
        for option in options {
            add(longer.push_mut(filled.clone()), option);
        }
    }
    if longer.len() > BEAM_WIDTH {
        longer.sort_by(|first, second| second.rank().total_cmp(&first.rank()));
        longer.truncate(BEAM_WIDTH);
    }
    longer
}

fn case_score(found: &Candidate, case: Case, starts_sentence: Option<bool>) -> f32 {
    // Where the position is unknown, it is taken to be the one that suits the case.
    let is_at_start = starts_sentence.unwrap_or(case != Case::Lower);
    if is_at_start && case == Case::Lower {
        return LOWER_CASE_START;
    }
    found.entry.case_score(case, is_at_start)
}

/// `spaced_from` is the punctuation that has a space on this side of it.
fn joined(side: Side, spaced_from: &[Neighbour]) -> f32 {
    match side.neighbour {
        _ if side.is_spaced => 0.0,
        Neighbour::Number | Neighbour::Year => JOINED_TO_DIGIT,
        Neighbour::Code => JOINED_TO_CODE,
        neighbour if spaced_from.contains(&neighbour) => JOINED_TO_PUNCTUATION,
        _ => 0.0,
    }
}

/// A ligature and `ß` have none.
fn capital(filling: Filling) -> Filling {
    let Filling::Character(letter) = filling else { return filling };
    let mut capitals = letter.to_uppercase();
    match (capitals.next(), capitals.next()) {
        (Some(capital), None) => Filling::Character(capital),
        _ => filling,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_does_not_follow_a_stop_but_may_come_before_one() {
        let stop = Side::touching(Neighbour::Stop);
        assert!(joined(stop, &[Neighbour::Stop]) < 0.0);
        assert_eq!(joined(stop, &[Neighbour::Opening]), 0.0);
        assert_eq!(joined(Side { is_spaced: true, ..stop }, &[Neighbour::Stop]), 0.0);
    }

    #[test]
    fn a_capital_is_one_character_or_the_letter_stays() {
        assert_eq!(capital(Filling::Character('é')), Filling::Character('É'));
        assert_eq!(capital(Filling::Character('ß')), Filling::Character('ß'));
        assert_eq!(capital(Filling::Letters("fi")), Filling::Letters("fi"));
    }
}
