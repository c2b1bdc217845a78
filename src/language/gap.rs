//! A word with blanks, and the candidates to fill it.

use super::Model;
use super::context::{Context, Terms};
use super::echo::{Echo, Echoes};
use super::lexicon::Entry;
use super::spelling;
use super::tokens::{Case, Snippet, Word, blanks};

/// The log of the share of words that training never saw.
const NOVEL: f32 = -4.2;
/// The log of the weight of one repeat elsewhere in the snippet, as a frequency.
const REPEAT: f32 = -6.0;
/// A common word with at least this prior leaves uncommon ones no real chance.
const LIKELY_ENOUGH: f32 = -16.0;
/// The head start, in nats, for a shared stem, and for each letter of matching initials.
const ECHO_BONUS: f32 = 2.5;
/// Candidates that are scored in context, and how many nats behind the best they may start.
const SHORTLIST: (usize, f32) = (22, 11.5);
/// The same, for those that reach the ranker.
const FINALISTS: (usize, f32) = (18, 8.0);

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
    pub terms: Terms,
    /// The log-probability in context, up to a constant.
    pub score: f32,
}

pub struct Gap {
    /// Which token it is.
    pub index: usize,
    /// Best first, and never empty.
    pub candidates: Vec<Candidate>,
    /// One for each blank.
    pub echoes: Vec<Echoes>,
    /// Whether the spelling model was asked.
    pub is_spelled: bool,
    /// The neighbours that the scores are for.
    weighed_among: Option<[u32; 4]>,
}

impl Gap {
    pub fn new(model: &Model, snippet: &Snippet, index: usize) -> Self {
        let (token, pattern) = (&snippet.tokens[index], snippet.word(index));
        let echoes = blanks(pattern).map(|offset| Echoes::find(snippet, index, offset)).collect();
        let mut gap = Self {
            index,
            candidates: Vec::with_capacity(32),
            echoes,
            is_spelled: false,
            weighed_among: None,
        };
        let case_score = |entry: &Entry| entry.case_score(token.case, token.starts_sentence);

        model.lexicon.matches(pattern, |word, entry| {
            gap.add(Word::new(word), entry, true, case_score(&entry));
            // A word of nothing but blanks matches thousands.
            if gap.candidates.len() >= 4 * SHORTLIST.0 {
                gap.keep(SHORTLIST);
            }
        });
        gap.keep(SHORTLIST);

        gap.is_spelled = gap.could_be_uncommon();
        if gap.is_spelled {
            for found in
                spelling::search(&model.spelling, pattern, |at, letter| gap.is_echoed(at, letter))
            {
                let word = found.word;
                if let Some(listed) = gap.candidates.iter_mut().find(|listed| listed.word == word) {
                    listed.spelling = Some(found.score);
                    continue;
                }
                let rare = model.lexicon.rare(&word);
                let mut entry =
                    rare.unwrap_or_else(|| Entry::uncommon(&word, f32::MIN, Case::Hidden));
                entry.frequency = log_sum(entry.frequency, NOVEL + found.score);
                gap.add(word, entry, rare.is_some(), case_score(&entry)).spelling =
                    Some(found.score);
            }
            gap.keep(SHORTLIST);
        }
        gap
    }

    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// Whether a common word stands alone.
    pub fn is_settled(&self) -> bool {
        self.candidates.len() == 1 && self.best().entry.is_common()
    }

    /// Scores the candidates by the trigrams around them, unless they already are.
    pub fn weigh(&mut self, model: &Model, context: Context) {
        let neighbours = Some([-2, -1, 1, 2].map(|distance| context.at(distance).symbol));
        if std::mem::replace(&mut self.weighed_among, neighbours) == neighbours {
            return;
        }
        let mut last = None;
        for candidate in &mut self.candidates {
            let entry = &candidate.entry;
            // Uncommon words share a symbol, and so their terms.
            candidate.terms = match last {
                Some((symbol, terms)) if symbol == entry.symbol => terms,
                _ => context.terms(&model.words, entry.symbol),
            };
            last = Some((entry.symbol, candidate.terms));
            candidate.score = candidate.prior + candidate.terms.sum();
            if entry.is_common() {
                candidate.score += model.words.unigram(entry.symbol.into()) - entry.frequency;
            }
        }
        self.sort();
    }

    pub fn keep_finalists(&mut self) {
        self.keep(FINALISTS);
    }

    fn add(&mut self, word: Word, entry: Entry, is_seen: bool, case_score: f32) -> &mut Candidate {
        let echoes = self.echoes.iter().map(|echoes| echoes.of(word[echoes.offset]));
        let repeats = echoes.clone().map(|echo| echo.repeats).min().unwrap_or(0);
        let mut prior = entry.frequency + case_score;
        if repeats > 0 {
            prior = log_sum(prior, REPEAT + f32::from(repeats).ln() + case_score);
        } else {
            let strength = |echo: &Echo| echo.initials.min(3).max(echo.is_strong().into());
            prior += ECHO_BONUS * echoes.map(strength).map(f32::from).sum::<f32>();
        }
        let terms = Terms::default();
        self.candidates.push_mut(Candidate {
            word,
            entry,
            is_seen,
            spelling: None,
            prior,
            terms,
            score: prior,
        })
    }

    /// Spelling is the slow step, so skip it where a common word would win by far.
    fn could_be_uncommon(&self) -> bool {
        let Some(best) = self.candidates.first() else { return true };
        let unexplained_echo = |echoes: &Echoes| {
            (b'a'..=b'z').any(|letter| {
                let echo = echoes.of(letter);
                (echo.repeats > 0 || echo.initials > 0)
                    && self.candidates.iter().all(|listed| listed.word[echoes.offset] != letter)
            })
        };
        best.prior < LIKELY_ENOUGH || self.echoes.iter().any(unexplained_echo)
    }

    fn is_echoed(&self, offset: usize, letter: u8) -> bool {
        self.echoes.iter().any(|echoes| echoes.offset == offset && echoes.of(letter).is_strong())
    }

    fn keep(&mut self, (count, depth): (usize, f32)) {
        self.sort();
        let near = self
            .candidates
            .partition_point(|candidate| candidate.score >= self.best().score - depth);
        self.candidates.truncate(near.clamp(1, count));
    }

    fn sort(&mut self) {
        self.candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
}

fn log_sum(a: f32, b: f32) -> f32 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}
