//! A word with blanks, and the candidates to fill it.

use super::context::{Context, NGramTerms, TRIGRAM_NEIGHBOURS};
use super::match_model::{MOST_INITIALS, Match, Matches};
use super::spelling::{self, Spelling};
use crate::language::formats::Format;
use crate::language::maths::log_sum;
use crate::language::tables::Tables;
use crate::language::tables::lexicon::{Entry, MAX_PROBED_BLANKS};
use crate::language::text::{Case, Snippet, Word, blanks};

/// The log of the share of words that training never saw: 1.5%.
pub const UNSEEN_SHARE: f32 = -4.2;
/// One repeat elsewhere in the snippet counts as this log frequency: one word in 400.
const REPEAT: f32 = -6.0;
/// A common word with at least this prior, one in 9 million, leaves uncommon ones no real chance.
/// Lowering it trades accuracy for speed.
const SKIP_SPELLING_PRIOR: f32 = -16.0;
/// The bonus, in nats, for a shared stem, or for each letter of matching initials.
const MATCH_BONUS: f32 = 2.5;
/// The candidates that are scored in context. Fewer would be faster and less accurate.
const SHORTLIST: Beam = Beam { count: 22, margin: 11.5 };
/// The candidates that reach the ranker.
const FINALISTS: Beam = Beam { count: 18, margin: 8.0 };

/// Keeps at most `count` candidates, and none that is more than `margin` nats behind the best.
#[derive(Clone, Copy)]
struct Beam {
    count: usize,
    margin: f32,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub word: Word,
    pub entry: Entry,
    /// Whether training saw the word, however rarely.
    pub is_seen: bool,
    /// The spelling model's log-probability, if it proposed the word.
    pub spelling: Option<f32>,
    /// The log-probability before context: frequency, case and repeats.
    pub prior: f32,
    pub terms: NGramTerms,
    /// The log-probability in context, up to a constant.
    pub score: f32,
}

impl Candidate {
    fn new(word: Word, entry: Entry, prior: f32) -> Self {
        let terms = NGramTerms::default();
        Self { word, entry, is_seen: true, spelling: None, prior, terms, score: prior }
    }
}

pub struct BlankedWord {
    /// Which token it is.
    pub index: usize,
    /// Best first, and never empty.
    pub candidates: Vec<Candidate>,
    /// One for each blank.
    pub matches: Vec<Matches>,
    /// Whether the spelling model was asked.
    pub ran_spelling_search: bool,
    /// The symbols of the neighbours that the candidates were last scored between.
    scored_for: Option<[u32; 4]>,
}

impl BlankedWord {
    /// Lists the candidates for token `index` as `format` does, without looking at its neighbours.
    pub fn new(tables: &Tables, format: Format, snippet: &Snippet, index: usize) -> Self {
        let pattern = snippet.word(index);
        let blank_count = blanks(pattern).count();
        let shortlists = blank_count.clamp(1, format.max_shortlists);
        let shortlist = Beam { count: SHORTLIST.count * shortlists, ..SHORTLIST };
        // Collecting would reserve room for four, and most words have one blank.
        let mut matches = Vec::with_capacity(blank_count);
        matches.extend(blanks(pattern).map(|offset| Matches::find(snippet, index, offset)));
        let mut word = Self {
            index,
            candidates: Vec::new(),
            matches,
            ran_spelling_search: false,
            scored_for: None,
        };

        word.add_common(tables, snippet, shortlist);
        if word.could_be_uncommon() {
            word.add_spelled(tables, snippet);
            if format.searches_rare_words && blank_count <= MAX_PROBED_BLANKS {
                word.add_rare(tables, snippet);
            }
            word.keep(shortlist);
        }
        // Every blanked word of a text is held at once, and the list may have grown to over a hundred.
        word.candidates.shrink_to_fit();
        word
    }

    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// Whether a common word stands alone.
    pub fn is_unambiguous(&self) -> bool {
        self.candidates.len() == 1 && self.best().entry.is_common()
    }

    /// Scores the candidates by the trigrams around them, unless they already are.
    pub fn score_in_context(&mut self, tables: &Tables, context: Context) {
        let neighbours = TRIGRAM_NEIGHBOURS.map(|distance| context.at(distance).symbol);
        if self.scored_for == Some(neighbours) {
            return;
        }
        self.scored_for = Some(neighbours);
        // Uncommon words share a symbol, so a run of them needs one lookup.
        let mut last_symbol = None;
        let mut terms = NGramTerms::default();
        for candidate in &mut self.candidates {
            let entry = &candidate.entry;
            if last_symbol != Some(entry.symbol) {
                last_symbol = Some(entry.symbol);
                terms = context.terms(&tables.trigrams, entry.symbol);
            }
            candidate.terms = terms;
            candidate.score = candidate.prior + terms.sum() + tables.diversity(entry);
        }
        self.sort();
    }

    pub fn keep_finalists(&mut self) {
        self.keep(FINALISTS);
    }

    fn add_common(&mut self, tables: &Tables, snippet: &Snippet, shortlist: Beam) {
        // A word of nothing but blanks matches thousands. So the list is cut whenever it has doubled,
        // and a later word must beat the last one on it.
        let mut prior_to_beat = f32::MIN;
        tables.lexicon.matches(snippet.word(self.index), |word, entry| {
            let prior = self.prior(snippet, word, &entry);
            if prior > prior_to_beat {
                self.candidates.push(Candidate::new(Word::new(word), entry, prior));
            }
            if self.candidates.len() >= 2 * shortlist.count {
                self.keep(shortlist);
                if let Some(last) = self.candidates.get(shortlist.count - 1) {
                    prior_to_beat = last.prior;
                }
            }
        });
        self.keep(shortlist);
    }

    fn add_spelled(&mut self, tables: &Tables, snippet: &Snippet) {
        let has_strong_match = |offset, letter| self.has_strong_match(offset, letter);
        let pattern = snippet.word(self.index);
        for found in spelling::search(&tables.spelling, pattern, has_strong_match) {
            match self.candidates.iter_mut().find(|listed| listed.word == found.word) {
                Some(listed) => listed.spelling = Some(found.score),
                None => self.add_uncommon(tables, snippet, found),
            }
        }
        self.ran_spelling_search = true;
    }

    /// Looks up every way to fill the blanks, so a known name is found however odd its spelling.
    fn add_rare(&mut self, tables: &Tables, snippet: &Snippet) {
        let mut rare = tables.lexicon.rare_matches(snippet.word(self.index));
        rare.retain(|rare| self.candidates.iter().all(|listed| listed.word != *rare));
        for found in spelling::score(&tables.spelling, &rare) {
            self.add_uncommon(tables, snippet, found);
        }
    }

    fn add_uncommon(&mut self, tables: &Tables, snippet: &Snippet, found: Spelling) {
        let word = found.word;
        let rare = tables.lexicon.rare(&word);
        let mut entry = rare.unwrap_or_else(|| Entry::uncommon(&word, f32::MIN, Case::Hidden));
        // The word may come from the table of rare words, or be an unseen one that is spelled so.
        entry.frequency = log_sum(entry.frequency, UNSEEN_SHARE + found.score);
        let mut candidate = Candidate::new(word, entry, self.prior(snippet, &word, &entry));
        candidate.is_seen = rare.is_some();
        candidate.spelling = Some(found.score);
        self.candidates.push(candidate);
    }

    fn prior(&self, snippet: &Snippet, word: &[u8], entry: &Entry) -> f32 {
        let token = &snippet.tokens[self.index];
        let case_score = entry.case_score(token.case, token.starts_sentence);
        let prior = entry.frequency + case_score;
        // The match of this word's letter, at each blank.
        let matches = || self.matches.iter().map(|matches| matches.of(word[matches.offset]));
        let repeats = matches().map(|found| found.repeats).min().unwrap_or(0);
        if repeats > 0 {
            log_sum(prior, REPEAT + f32::from(repeats).ln() + case_score)
        } else {
            prior + MATCH_BONUS * matches().map(bonuses).sum::<f32>()
        }
    }

    /// Spelling is the slow step, so skip it where a common word would win by far.
    fn could_be_uncommon(&self) -> bool {
        let Some(best) = self.candidates.first() else { return true };
        best.prior < SKIP_SPELLING_PRIOR
            || self.matches.iter().any(|matches| self.has_unexplained_match(matches))
    }

    /// Whether the snippet suggests a letter for that blank which no candidate has.
    fn has_unexplained_match(&self, matches: &Matches) -> bool {
        (b'a'..=b'z').any(|letter| {
            let found = matches.of(letter);
            let is_suggested = found.repeats > 0 || found.initials > 0;
            is_suggested
                && self.candidates.iter().all(|listed| listed.word[matches.offset] != letter)
        })
    }

    fn has_strong_match(&self, offset: usize, letter: u8) -> bool {
        self.matches
            .iter()
            .any(|matches| matches.offset == offset && matches.of(letter).is_strong())
    }

    fn keep(&mut self, beam: Beam) {
        self.sort();
        let Some(best) = self.candidates.first() else { return };
        let lowest_score = best.score - beam.margin;
        let near = self.candidates.partition_point(|candidate| candidate.score >= lowest_score);
        self.candidates.truncate(near.clamp(1, beam.count));
    }

    fn sort(&mut self) {
        self.candidates.sort_by(|left, right| right.score.total_cmp(&left.score));
    }
}

/// How many times a letter earns [`MATCH_BONUS`].
fn bonuses(found: &Match) -> f32 {
    let for_initials = found.initials.min(MOST_INITIALS);
    let for_stem = u8::from(found.is_strong());
    f32::from(for_initials.max(for_stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The released model of `tests/released` is too small to have a word this unlikely.
    #[test]
    fn spelling_is_asked_below_a_prior_of_minus_16() {
        assert!(word_with_prior(-16.01).could_be_uncommon());
        assert!(!word_with_prior(-16.0).could_be_uncommon());
    }

    fn word_with_prior(prior: f32) -> BlankedWord {
        let entry = Entry::uncommon(b"cat", prior, Case::Lower);
        BlankedWord {
            index: 0,
            candidates: vec![Candidate::new(Word::new(b"cat"), entry, prior)],
            matches: Vec::new(),
            ran_spelling_search: false,
            scored_for: None,
        }
    }
}
