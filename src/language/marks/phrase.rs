//! Scores a run of words and symbols in its context, by a beam search from the left.

use super::MARKUP;
use super::roles::{self, Rates, Role, Sides};
use super::surroundings::Surroundings;
use super::words::{Filling, Vocabulary};
use crate::language::decode::context::follows;
use crate::language::tables::lexicon::{Entry, UNCOMMON};
use crate::language::text::{Case, straight};

const BEAM_WIDTH: usize = 24;
/// A reading that is so many nats behind the best is dropped.
const BEAM_DEPTH: f32 = 10.0;
/// Below this log frequency a word has lost most of its n-grams, so it is scored as an uncommon one.
const PRUNED_FREQUENCY: f32 = -14.0;
/// The log-probabilities of what the n-grams cannot see: a sentence that starts in lower case, a
/// capital inside a word, and a letter that touches the punctuation before it, or a digit.
const LOWER_CASE_START: f32 = -3.5;
const INNER_CAPITAL: f32 = -5.0;
const JOINED_TO_PUNCTUATION: f32 = -4.0;
const JOINED_TO_DIGIT: f32 = -2.0;
/// The same for an identifier in capitals.
const UPPER_IDENTIFIER: f32 = -2.5;
/// In nats: an uncommon word is likelier as an identifier's part than in prose, and one that is made
/// by filling an underscore, as `numerows` is, is usually a mistake.
const UNCOMMON_PART: f32 = 2.0;
const UNCOMMON_FILLING: f32 = -4.0;
/// A lost first letter is a capital if the log-probability of that is over this.
const USUALLY_CAPITAL: f32 = -0.7;

#[derive(Clone)]
pub struct Hypothesis {
    /// One for each mark.
    pub roles: Vec<Role>,
    /// The log-probability of its tokens in their context.
    pub score: f32,
    /// The n-gram symbols so far.
    history: Vec<u32>,
    /// Whether the next word starts a sentence, if that is known.
    starts_sentence: Option<bool>,
}

impl Hypothesis {
    pub fn total(&self, rates: &Rates) -> f32 {
        self.score + rates.total(&self.roles)
    }
}

pub struct Piece<'a> {
    pub written: &'a str,
    pub fillings: &'a [Filling],
}

pub struct Phrase<'a> {
    pub vocabulary: &'a Vocabulary<'a>,
    pub rates: &'a Rates,
    pub around: Surroundings,
}

impl Phrase<'_> {
    /// The best readings of these pieces, with a symbol between each two.
    pub fn read(&self, pieces: &[Piece], symbols: &[Sides]) -> Vec<Hypothesis> {
        let (history, starts_sentence) = (self.around.before.clone(), self.around.starts_sentence);
        let mut beam = vec![Hypothesis { roles: Vec::new(), score: 0.0, history, starts_sentence }];
        let mut words = pieces.iter().filter(|piece| !piece.written.is_empty());
        let is_identifier = match self.vocabulary.mark {
            '_' => words.nth(1).is_some(),
            mark => mark == '#' && matches!(symbols, [[b'C' | b'F', _]]),
        };
        if is_identifier {
            // To its sentence it is one unknown word, whatever its parts would be there.
            let is_upper = symbols.iter().any(|sides| sides[0] == b'U');
            self.add_token(&mut beam[0], &Entry::uncommon(&[], 0.0, Case::Hidden));
            beam[0].score += if is_upper { UPPER_IDENTIFIER } else { 0.0 };
        }
        for (at, piece) in pieces.iter().enumerate() {
            if !piece.written.is_empty() {
                let spacing = self.spacing(piece.written, at == 0, at == symbols.len());
                self.extend(&mut beam, piece.fillings, |hypothesis, filling| {
                    hypothesis.score += spacing;
                    self.add_filling(hypothesis, filling, piece.written, is_identifier);
                });
            }
            if let Some(&sides) = symbols.get(at) {
                let roles: Vec<Role> = roles::symbols(self.vocabulary.mark, sides).collect();
                self.extend(&mut beam, &roles, |hypothesis, &role| {
                    self.add_symbol(hypothesis, role)
                });
            }
        }
        for hypothesis in &mut beam {
            for (entry, case) in &self.around.after {
                self.add_word(hypothesis, entry, *case);
            }
        }
        beam
    }

    pub fn prune(&self, beam: &mut Vec<Hypothesis>, width: usize) {
        let mut ranked: Vec<_> = beam.drain(..).map(|it| (it.total(self.rates), it)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let floor = ranked.first().map_or(0.0, |best| best.0 - BEAM_DEPTH);
        beam.extend(ranked.into_iter().take(width).filter(|it| it.0 >= floor).map(|it| it.1));
    }

    fn extend<T>(&self, beam: &mut Vec<Hypothesis>, by: &[T], add: impl Fn(&mut Hypothesis, &T)) {
        for hypothesis in std::mem::take(beam) {
            by.iter().for_each(|option| add(beam.push_mut(hypothesis.clone()), option));
        }
        self.prune(beam, BEAM_WIDTH);
    }

    fn add_filling(&self, to: &mut Hypothesis, word: &Filling, written: &str, is_part: bool) {
        let is_cased = self.vocabulary.is_cased;
        let case = if is_cased { Case::of(written) } else { Case::Hidden };
        let is_capitalised = written.starts_with('#')
            && is_cased
            && (to.starts_sentence == Some(true) || word.entry.habit.capital > USUALLY_CAPITAL);
        for (at, &role) in word.roles.iter().enumerate() {
            let is_capital = case == Case::Upper || (at == 0 && is_capitalised);
            to.roles.push(if is_capital { role.capital() } else { role });
        }
        to.score += word.score();
        if self.vocabulary.mark == '_' && !word.entry.is_common() {
            let whole = if is_part { UNCOMMON_PART } else { 0.0 };
            to.score += if word.roles.is_empty() { whole } else { UNCOMMON_FILLING };
        }
        if is_part {
            to.starts_sentence = Some(false);
        } else {
            self.add_word(to, &word.entry, case);
        }
    }

    fn add_word(&self, to: &mut Hypothesis, entry: &Entry, case: Case) {
        self.add_token(to, entry);
        to.score += match (to.starts_sentence.replace(false), case) {
            (Some(true), Case::Lower) => LOWER_CASE_START,
            (starts_sentence, _) => entry.case_score(case, starts_sentence.unwrap_or(true)),
        };
    }

    fn add_symbol(&self, to: &mut Hypothesis, role: Role) {
        to.roles.push(role);
        let Role::Symbol(symbol, [left, right]) = role else { return };
        if !MARKUP.contains(symbol) {
            let token = straight(symbol).to_string();
            let entry = self.vocabulary.tables.lexicon.common(token.as_bytes());
            self.add_token(to, &entry.unwrap_or_else(|| Entry::uncommon(&[], 0.0, Case::Hidden)));
            to.starts_sentence = ".!?".contains(symbol).then_some(true);
        } else if symbol == '#' {
            // As in `a # character`, where it is a word of the sentence.
            if b" (".contains(&left) && b" _(.".contains(&right) {
                self.add_token(to, &Entry::uncommon(&[], 0.0, Case::Hidden));
            }
            to.starts_sentence = None;
        } else if to.starts_sentence == Some(false) && right.is_ascii_alphanumeric() {
            to.starts_sentence = None;
        }
    }

    /// Adds the log of how much likelier the token is after the history than anywhere.
    fn add_token(&self, to: &mut Hypothesis, entry: &Entry) {
        let tables = self.vocabulary.tables;
        let symbol = if entry.frequency < PRUNED_FREQUENCY { UNCOMMON } else { entry.symbol };
        if !to.history.is_empty() {
            to.score += follows(&tables.trigrams, &to.history, symbol)
                + tables.diversity(&Entry { symbol, ..*entry });
        }
        to.history.push(symbol);
    }

    /// How a word suits the characters that touch it, and its own capitals.
    fn spacing(&self, word: &str, is_first: bool, is_last: bool) -> f32 {
        let [left, right] = self.around.sides;
        let (opens, closes) = (is_first && word.starts_with('#'), is_last && word.ends_with('#'));
        let has_inner_capital = word.contains(char::is_lowercase)
            && word.split('#').skip(1).any(|part| part.starts_with(char::is_uppercase));
        let penalties = [
            (has_inner_capital, INNER_CAPITAL),
            (opens && left == b'.', JOINED_TO_PUNCTUATION),
            (opens && left == b'0', JOINED_TO_DIGIT),
            (closes && right == b'0', JOINED_TO_DIGIT),
        ];
        penalties.iter().filter(|penalty| penalty.0).map(|penalty| penalty.1).sum()
    }
}
