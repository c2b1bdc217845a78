//! The words that a run of letters and marks can be, if all its marks are in the word.

use super::cause::Role;
use super::repertoire::{ACCENTS, Filling, LIGATURES, RIVAL_ACCENTS};
use super::vocabulary::Vocabulary;
use crate::language::decode::candidates::UNSEEN_SHARE;
use crate::language::decode::spelling;
use crate::language::maths::log_sum;
use crate::language::tables::Tables;
use crate::language::tables::lexicon::{Entry, MAX_PROBED_BLANKS};
use crate::language::text::{BLANK, Case, MAX_WORD_BYTES, Word, blanks};

/// How many words are kept for a pattern. What the rest weigh goes to one that stands for them all.
const MOST_WORDS: usize = 8;
/// How many spellings are carried into a further lost letter.
const BEAM_WIDTH: usize = 4;
/// With more blanks, a word that is mostly hidden is not looked up.
const MOST_BLANKS: usize = 3;
/// In a word that is not looked up: the log-probability of a letter, of its end, and of a lost letter.
const ANY_LETTER: f32 = -2.7;
const WORD_END: f32 = -2.0;
const ANY_LOST_LETTER: f32 = -6.0;
/// The log share of lost letters that are in no list here.
const UNLISTED_LETTER: f32 = -4.0;
/// The spelling model overrates the words that it was trained on, by about so many nats.
const UNSEEN_DISCOUNT: f32 = -1.0;
/// The rare words' table has false hits, so a hit counts for at most this many nats. It is tuned.
const MOST_RARE_EVIDENCE: f32 = 11.0;
/// As a part of a name, a common word has the probability `frequency^PART_FLATNESS / e^PART_TOTAL`,
/// which is flatter than in prose.
const PART_FLATNESS: f32 = 0.75;
const PART_TOTAL: f32 = 3.0;
/// In nats: how much likelier an uncommon word is as a part than in prose.
const UNCOMMON_PART: f32 = 3.0;
/// The log share of parts that are any letters at all, as in `x_i`, and each letter's probability.
const RANDOM_PART: f32 = -2.5;
const RANDOM_LETTER: f32 = -4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Looks up the common words, and guesses at the weight of all others.
    Quick,
    /// Spells uncommon words too, which takes ten times as long.
    Thorough,
}

/// Letters in lower case, with one [`BLANK`] for each of `roles`.
#[derive(Clone, Default, PartialEq)]
pub struct Pattern {
    pub letters: Vec<u8>,
    /// All are blanks, or all are lost letters, since no cause leaves both.
    pub roles: Vec<Role>,
}

#[derive(Clone)]
pub struct Candidate {
    /// With the frequency that the model gives it.
    pub entry: Entry,
    /// Its log-probability in this text's prose, and as a part of a name.
    pub in_prose: f32,
    pub in_name: f32,
    /// One for each lost letter, or none where that cannot be put back. Blanks have no entries.
    pub fillings: Vec<Option<Filling>>,
    /// Whether it stands for words that a thorough search would tell apart.
    pub is_provisional: bool,
}

/// A way to fill the lost letters so far.
#[derive(Clone, Default)]
struct Repair {
    letters: Vec<LostLetter>,
    /// The log-probability that the text would lose them.
    loss: f32,
}

#[derive(Clone, Copy)]
struct LostLetter {
    filling: Filling,
    is_rival: bool,
}

pub struct Words<'a> {
    pub tables: &'a Tables<'a>,
    pub vocabulary: &'a Vocabulary,
}

impl Words<'_> {
    /// Best first, and never empty.
    pub fn find(&self, pattern: &Pattern, effort: Effort) -> Vec<Candidate> {
        let letters = &pattern.letters[..];
        let is_too_hidden = pattern.roles.len() > MOST_BLANKS.max(letters.len() / 2);
        if letters.len() > MAX_WORD_BYTES || is_too_hidden {
            // A thorough search would do no better.
            return vec![Candidate { is_provisional: false, ..guess(pattern) }];
        }
        let mut found = match pattern.roles.first() {
            None => self.whole(letters, effort),
            Some(Role::Blank) => self.with_blanks(letters, effort),
            Some(_) => self.with_lost_letters(pattern, effort),
        };
        if found.is_empty() || (effort == Effort::Quick && !pattern.roles.is_empty()) {
            found.push(guess(pattern));
        }
        best(found)
    }

    fn whole(&self, word: &[u8], effort: Effort) -> Vec<Candidate> {
        match (self.tables.lexicon.common(word), effort) {
            (Some(entry), _) => vec![self.candidate(word, entry)],
            (None, Effort::Quick) => Vec::new(),
            (None, Effort::Thorough) => self.scored(&[Word::new(word)]),
        }
    }

    fn with_blanks(&self, pattern: &[u8], effort: Effort) -> Vec<Candidate> {
        let lexicon = &self.tables.lexicon;
        let mut found = Vec::new();
        lexicon.matches(pattern, |word, entry| found.push(self.candidate(word, entry)));
        if effort == Effort::Quick {
            return found;
        }
        let spellings = spelling::search(&self.tables.spelling, pattern, |_, _| false);
        let mut uncommon: Vec<Word> = spellings.iter().map(|spelling| spelling.word).collect();
        if blanks(pattern).count() <= MAX_PROBED_BLANKS {
            uncommon.extend(lexicon.rare_matches(pattern));
            uncommon.extend(self.vocabulary.matches(pattern));
        }
        uncommon.sort_unstable_by(|first, second| first[..].cmp(second));
        uncommon.dedup();
        uncommon.retain(|word| lexicon.common(word).is_none());
        found.extend(self.scored(&uncommon));
        found
    }

    /// A beam search over the lost letters, from the left.
    fn with_lost_letters(&self, pattern: &Pattern, effort: Effort) -> Vec<Candidate> {
        if effort == Effort::Quick && pattern.roles.len() > 1 {
            return Vec::new();
        }
        let mut beam = vec![Repair::default()];
        let mut found = Vec::new();
        for &role in &pattern.roles {
            found.clear();
            let branches = beam.iter().flat_map(|repair| self.branches(repair, role));
            let mut branches: Vec<(Word, Repair)> =
                branches.filter_map(|it| Some((spell(pattern, &it.letters)?, it))).collect();
            if effort == Effort::Quick {
                branches.retain(|(word, _)| self.tables.lexicon.common(word).is_some());
            }
            branches.sort_by_key(|(word, _)| word.len());
            let words: Vec<Word> = branches.iter().map(|(word, _)| *word).collect();
            for (candidate, (_, repair)) in self.scored(&words).into_iter().zip(branches) {
                found.push((candidate.having_lost(&repair), repair));
            }
            found.sort_by(|first, second| second.0.in_prose.total_cmp(&first.0.in_prose));
            beam = found.iter().take(BEAM_WIDTH).map(|(_, repair)| repair.clone()).collect();
        }
        let mut found: Vec<Candidate> = found.into_iter().map(|(candidate, _)| candidate).collect();
        if effort == Effort::Thorough {
            found.push(unlisted_letter_candidate(pattern, &found));
        }
        found
    }

    fn branches(&self, repair: &Repair, role: Role) -> Vec<Repair> {
        let branch = |filling, is_rival, loss: f32| Repair {
            letters: [&repair.letters[..], &[LostLetter { filling, is_rival }]].concat(),
            loss: repair.loss + loss,
        };
        let mut branches = Vec::new();
        if role == Role::Ligature {
            for (index, ligature) in LIGATURES.iter().enumerate() {
                let loss = self.vocabulary.loses_ligature(index);
                branches.push(branch(Filling::Letters(ligature.letters), false, loss));
            }
            return branches;
        }
        for (accents, is_rival) in [(ACCENTS, false), (RIVAL_ACCENTS, true)] {
            for accent in accents.chars() {
                let loss = self.vocabulary.loses(accent);
                branches.push(branch(Filling::Character(accent), is_rival, loss));
            }
        }
        branches
    }

    /// The words are sorted by length.
    fn scored(&self, words: &[Word]) -> Vec<Candidate> {
        let lexicon = &self.tables.lexicon;
        let of_one_length = words.chunk_by(|first, second| first.len() == second.len());
        let spellings =
            of_one_length.flat_map(|words| spelling::score(&self.tables.spelling, words));
        let uncommon = |word: &[u8], spelling: f32| {
            let unseen = UNSEEN_SHARE + UNSEEN_DISCOUNT + spelling;
            let Some(rare) = lexicon.rare(word) else {
                return Entry::uncommon(word, unseen, Case::Hidden);
            };
            let seen = rare.frequency.min(unseen + MOST_RARE_EVIDENCE);
            Entry { frequency: log_sum(seen, unseen), ..rare }
        };
        let candidate = |spelling: spelling::Spelling| {
            let word = &spelling.word;
            self.candidate(
                word,
                lexicon.common(word).unwrap_or_else(|| uncommon(word, spelling.score)),
            )
        };
        spellings.map(candidate).collect()
    }

    fn candidate(&self, word: &[u8], entry: Entry) -> Candidate {
        let in_prose = self.vocabulary.frequency(word, entry.frequency);
        let as_word = if entry.is_common() {
            PART_FLATNESS * in_prose - PART_TOTAL
        } else {
            in_prose.max(entry.frequency + UNCOMMON_PART)
        };
        let in_name = log_sum(as_word, random_part(word.len()));
        Candidate { entry, in_prose, in_name, fillings: Vec::new(), is_provisional: false }
    }
}

impl Candidate {
    fn having_lost(self, repair: &Repair) -> Self {
        let filling = |letter: &LostLetter| (!letter.is_rival).then_some(letter.filling);
        Self {
            in_prose: self.in_prose + repair.loss,
            in_name: self.in_name + repair.loss,
            fillings: repair.letters.iter().map(filling).collect(),
            ..self
        }
    }

    /// Stands for words of this total log-probability, with no letter that can be put back.
    fn unknown(pattern: &Pattern, in_prose: f32) -> Self {
        let lost = pattern.roles.iter().filter(|&&role| role != Role::Blank);
        Self {
            entry: Entry::uncommon(&[], in_prose, Case::Hidden),
            in_prose,
            in_name: in_prose + UNCOMMON_PART,
            fillings: lost.map(|_| None).collect(),
            is_provisional: false,
        }
    }
}

/// Stands for all the words that fit, by their length alone.
fn guess(pattern: &Pattern) -> Candidate {
    let known_letters = pattern.letters.len() - pattern.roles.len();
    let lost_letters = pattern.roles.iter().filter(|&&role| role != Role::Blank).count();
    let loss = ANY_LOST_LETTER * lost_letters as f32;
    let in_prose = UNSEEN_SHARE + WORD_END + ANY_LETTER * known_letters as f32 + loss;
    let unknown = Candidate::unknown(pattern, in_prose);
    let in_name = log_sum(unknown.in_name, random_part(known_letters) + loss);
    Candidate { in_name, is_provisional: true, ..unknown }
}

/// Stands for the words whose lost letter is in no list: a fixed share of the uncommon words found.
fn unlisted_letter_candidate(pattern: &Pattern, found: &[Candidate]) -> Candidate {
    let uncommon = found.iter().filter(|candidate| !candidate.entry.is_common());
    let total = uncommon.map(|candidate| candidate.entry.frequency).fold(f32::MIN, log_sum);
    Candidate::unknown(pattern, total.max(guess(pattern).in_prose) + UNLISTED_LETTER)
}

fn random_part(letters: usize) -> f32 {
    RANDOM_PART + RANDOM_LETTER * letters as f32
}

/// A lost letter whose turn has not come is taken for the commonest of its kind.
fn spell(pattern: &Pattern, lost: &[LostLetter]) -> Option<Word> {
    let mut word = Vec::with_capacity(2 * MAX_WORD_BYTES);
    for (index, part) in pattern.letters.split(|&byte| byte == BLANK).enumerate() {
        word.extend(part);
        let Some(&role) = pattern.roles.get(index) else { break };
        let commonest = if role == Role::Ligature { "fi" } else { "é" };
        match lost.get(index).map_or(Filling::Letters(commonest), |letter| letter.filling) {
            Filling::Character(accent) => word.extend(accent.encode_utf8(&mut [0; 4]).bytes()),
            // A ligature with a capital starts a word.
            Filling::Letters(letters) if letters.starts_with('T') && !word.is_empty() => {
                return None;
            }
            Filling::Letters(letters) => word.extend(letters.bytes()),
        }
    }
    word.make_ascii_lowercase();
    (word.len() <= MAX_WORD_BYTES).then(|| Word::new(&word))
}

fn best(mut found: Vec<Candidate>) -> Vec<Candidate> {
    found.sort_by(|first, second| second.in_prose.total_cmp(&first.in_prose));
    if found.len() > MOST_WORDS {
        let rest = found.split_off(MOST_WORDS - 1);
        let total = |score: fn(&Candidate) -> f32| rest.iter().map(score).fold(f32::MIN, log_sum);
        let in_prose = total(|candidate| candidate.in_prose);
        found.push(Candidate {
            entry: Entry::uncommon(&[], in_prose, Case::Hidden),
            in_prose,
            in_name: total(|candidate| candidate.in_name),
            fillings: vec![None; rest[0].fillings.len()],
            is_provisional: rest.iter().any(|candidate| candidate.is_provisional),
        });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::engine::EMBEDDED;

    fn likeliest(letters: &str, roles: &[Role], effort: Effort) -> Candidate {
        let words = Words { tables: &EMBEDDED.tables, vocabulary: &Vocabulary::of("") };
        let pattern = Pattern { letters: letters.into(), roles: roles.into() };
        words.find(&pattern, effort).remove(0)
    }

    #[test]
    fn a_lost_letter_is_the_one_that_makes_a_word() {
        let cafe = likeliest("caf#", &[Role::Accent], Effort::Quick);
        assert_eq!(cafe.fillings, [Some(Filling::Character('é'))]);
        let found = likeliest("cer#fica#on", &[Role::Ligature; 2], Effort::Thorough);
        assert_eq!(found.fillings, [Some(Filling::Letters("ti")); 2]);
    }

    #[test]
    fn a_rival_letter_is_not_named() {
        assert_eq!(likeliest("wroc#aw", &[Role::Accent], Effort::Thorough).fillings, [None]);
    }

    #[test]
    fn only_a_thorough_search_knows_an_uncommon_word() {
        assert!(likeliest("zorb#ling", &[Role::Blank], Effort::Quick).is_provisional);
        assert!(!likeliest("zorb#ling", &[Role::Blank], Effort::Thorough).is_provisional);
    }

    #[test]
    fn a_stop_word_belongs_in_prose_and_an_odd_one_in_a_name() {
        let the = likeliest("the", &[], Effort::Thorough);
        let odd = likeliest("ctx", &[], Effort::Thorough);
        assert!(the.in_prose > the.in_name && odd.in_name > odd.in_prose);
    }
}
