//! The words that a run of letters and marks can be, if all its marks are letters.

use hashbrown::HashMap;

use super::roles::{BLANK_RATE, LOST, LOST_LETTERS, Role};
use crate::language::decode::candidates::UNSEEN_SHARE;
use crate::language::decode::spelling;
use crate::language::maths::log_sum;
use crate::language::maths::table::key_of;
use crate::language::tables::Tables;
use crate::language::tables::lexicon::{Entry, MAX_PROBED_BLANKS, spellings};
use crate::language::text::{
    BLANK, Case, MAX_WORD_BYTES, Word, blanks, is_letter, plain_characters,
};

/// How many words are kept: with plain letters for each mark, and with lost ones.
const PLAIN_WORDS: usize = 12;
const LOST_WORDS: usize = 4;
/// With more marks, a word that is mostly hidden is not looked up. Each letter then scores this.
const MAX_MARKS: usize = 3;
const RANDOM_LETTER: f32 = -3.5;
/// Longer than any word, it is nearly always several that the marks join.
const OVERLONG: f32 = -30.0;
/// The spelling model overrates the words that it was trained on, by about so many nats.
const UNSEEN_DISCOUNT: f32 = -1.0;
/// One hit in 2,048 of the rare words' table is false, which bounds its evidence, in nats.
const MAX_RARE_LIFT: f32 = 11.0;
/// The log frequency of a word that only the text has.
const UNSEEN: f32 = -25.0;
/// The weight of the text's word counts, beside the model's.
const CACHE_WEIGHT: f32 = 0.2;
/// Bounds the memory of those counts.
const MAX_WORDS: usize = 1 << 17;
const MIN_PART: usize = 3;
/// Smooths the count of a word's repeats, whose evidence is at most so many nats.
const PSEUDOCOUNT: f32 = 0.1;
const MAX_REPEAT_EVIDENCE: f32 = 5.0;

#[derive(Clone)]
pub struct Filling {
    pub entry: Entry,
    /// What the text's own use of the word adds to its log frequency.
    pub cache_lift: f32,
    /// One for each mark.
    pub roles: Vec<Role>,
}

impl Filling {
    pub fn score(&self) -> f32 {
        self.entry.frequency + self.cache_lift
    }
}

/// The model's words, and those of one text.
pub struct Vocabulary<'a> {
    pub tables: &'a Tables<'a>,
    pub mark: char,
    /// Whether the text has both cases.
    pub is_cased: bool,
    /// By key, with or without marks.
    counts: HashMap<u64, f32>,
    pub words: usize,
    pub letters: usize,
}

impl<'a> Vocabulary<'a> {
    pub fn new(tables: &'a Tables, text: &str, mark: char) -> Self {
        let is_cased = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
        let mut all = Self { tables, mark, is_cased, counts: HashMap::new(), words: 0, letters: 0 };
        for word in text.to_ascii_lowercase().split(|c| !is_letter(c)).filter(|w| !w.is_empty()) {
            all.words += 1;
            all.letters += word.len();
            // The parts of `posix_spawn` are words of this text, if they come again.
            let parts = word.split('#').filter(|part| part.len() >= MIN_PART);
            let is_compound = mark == '_' && parts.clone().count() > 1;
            for word in parts
                .take_while(|_| is_compound)
                .chain([word])
                .take(MAX_WORDS.saturating_sub(all.counts.len()))
            {
                *all.counts.entry(key_of(word.as_bytes())).or_default() += 1.0;
            }
        }
        all
    }

    /// How much more often the text repeats a pattern than chance would hide the same letters, in nats.
    pub fn repeats(&self, pattern: &[u8]) -> f32 {
        let repeats = self.count(pattern) - 1.0;
        if repeats < 1.0 || blanks(pattern).count() > MAX_PROBED_BLANKS {
            return repeats.clamp(0.0, 1.0) * MAX_REPEAT_EVIDENCE;
        }
        let whole: f32 = self.in_text(pattern).iter().map(|word| self.count(word)).sum();
        let lift = (repeats + PSEUDOCOUNT) / (BLANK_RATE * whole + PSEUDOCOUNT);
        lift.ln().clamp(0.0, MAX_REPEAT_EVIDENCE)
    }

    /// Only a thorough search spells unseen words, and tries lost letters in every combination.
    pub fn fillings(&self, pattern: &[u8], is_thorough: bool) -> Vec<Filling> {
        let marks = blanks(pattern).count();
        let plain =
            |(entry, cache_lift)| Filling { entry, cache_lift, roles: vec![Role::Blank; marks] };
        if marks > MAX_MARKS.max(pattern.len() / 2) || pattern.len() > MAX_WORD_BYTES {
            let frequency = UNSEEN_SHARE
                + RANDOM_LETTER * (pattern.len() - marks) as f32
                + if pattern.len() > MAX_WORD_BYTES { OVERLONG } else { 0.0 };
            return vec![plain((Entry::uncommon(pattern, frequency, Case::Hidden), 0.0))];
        }
        let mut fillings = Vec::new();
        let lexicon = &self.tables.lexicon;
        let count = PLAIN_WORDS * marks.max(1);
        lexicon.matches(pattern, |word, entry| {
            fillings.push(plain(self.with_lift(word, entry)));
            // A word of nothing but marks matches thousands.
            if fillings.len() == 4 * count {
                fillings = best(std::mem::take(&mut fillings), count);
            }
        });
        if fillings.is_empty() && marks == 1 && !is_thorough {
            // Mostly names, which a book repeats.
            let named =
                |word: &Word| self.with_lift(word, Entry::uncommon(word, UNSEEN, Case::Hidden));
            fillings.extend(self.in_text(pattern).iter().map(named).map(plain));
        }
        if is_thorough && marks == 0 && fillings.is_empty() {
            let entry = self.entries(&[Word::new(pattern)], true).into_iter().flatten();
            fillings.extend(entry.map(plain));
        } else if is_thorough && marks > 0 {
            let spelled = spelling::search(&self.tables.spelling, pattern, |_, _| false);
            let mut words: Vec<Word> = spelled.iter().map(|found| found.word).collect();
            if marks <= MAX_PROBED_BLANKS {
                words
                    .extend(lexicon.rare_matches(pattern).into_iter().chain(self.in_text(pattern)));
            }
            words.sort_unstable_by(|a, b| a[..].cmp(b));
            words.dedup();
            let entries = self.entries(&words, true).into_iter().flatten();
            fillings.extend(entries.filter(|found| !found.0.is_common()).map(plain));
        }
        let mut fillings = best(fillings, count);
        if self.mark == LOST && marks > 0 && (is_thorough || marks == 1) {
            fillings.extend(self.with_lost_letters(pattern, marks, is_thorough));
        }
        fillings
    }

    /// A beam search over the marks. Until its turn, a mark is taken for the commonest lost letter.
    fn with_lost_letters(&self, pattern: &[u8], marks: usize, is_thorough: bool) -> Vec<Filling> {
        let spell = |roles: &[Role]| {
            let mut word = Vec::with_capacity(2 * MAX_WORD_BYTES);
            for (index, part) in pattern.split(|&byte| byte == BLANK).enumerate() {
                word.extend(part);
                if let Some(Role::Letter(letter)) = roles.get(index) {
                    word.extend(plain_characters(letter.encode_utf8(&mut [0; 4])).bytes());
                }
            }
            (word.len() <= MAX_WORD_BYTES).then(|| Word::new(&word))
        };
        let entry = Entry::uncommon(pattern, f32::MIN, Case::Hidden);
        let mut beam =
            vec![Filling { entry, cache_lift: 0.0, roles: vec![Role::Letter('é'); marks] }];
        for index in 0..marks {
            let mut branches = Vec::new();
            for (filling, letter) in
                beam.iter().flat_map(|f| LOST_LETTERS.chars().map(move |c| (f, c)))
            {
                let mut roles = filling.roles.clone();
                roles[index] = Role::Letter(letter);
                branches.extend(spell(&roles).map(|word| (word, roles)));
            }
            branches.sort_by_key(|branch| branch.0.len());
            let (words, roles): (Vec<_>, Vec<_>) = branches.into_iter().unzip();
            let found = self.entries(&words, is_thorough).into_iter().zip(roles);
            let filling = |(found, roles): (Option<_>, _)| {
                found.map(|(entry, cache_lift)| Filling { entry, cache_lift, roles })
            };
            beam = best(found.filter_map(filling).collect(), LOST_WORDS);
        }
        beam
    }

    /// What is known of each word. They are sorted by length.
    fn entries(&self, words: &[Word], is_thorough: bool) -> Vec<Option<(Entry, f32)>> {
        let lexicon = &self.tables.lexicon;
        let mut spelled = words
            .chunk_by(|a, b| a.len() == b.len())
            .flat_map(|words| spelling::score(&self.tables.spelling, words));
        let entry = |word: &Word| {
            let unseen = is_thorough.then(|| spelled.next()).flatten();
            let entry = lexicon.common(word).or_else(|| {
                let unseen = UNSEEN_SHARE + UNSEEN_DISCOUNT + unseen?.score;
                let rare = lexicon.rare(word);
                let entry = rare.unwrap_or_else(|| Entry::uncommon(word, f32::MIN, Case::Hidden));
                let seen = entry.frequency.min(unseen + MAX_RARE_LIFT);
                Some(Entry { frequency: log_sum(seen, unseen), ..entry })
            })?;
            Some(self.with_lift(word, entry))
        };
        words.iter().map(entry).collect()
    }

    fn with_lift(&self, word: &[u8], entry: Entry) -> (Entry, f32) {
        // One use may be the very one that is in doubt.
        let share = CACHE_WEIGHT * (self.count(word) - 1.0) / self.words as f32;
        (entry, if share > 0.0 { log_sum(0.0, share.ln() - entry.frequency) } else { 0.0 })
    }

    fn in_text(&self, pattern: &[u8]) -> Vec<Word> {
        let is_known = |key| self.counts.contains_key(&key);
        if pattern.len() > MAX_WORD_BYTES { Vec::new() } else { spellings(pattern, is_known) }
    }

    fn count(&self, word: &[u8]) -> f32 {
        self.counts.get(&key_of(word)).copied().unwrap_or(0.0)
    }
}

fn best(mut fillings: Vec<Filling>, count: usize) -> Vec<Filling> {
    fillings.sort_by(|a, b| b.score().total_cmp(&a.score()));
    fillings.truncate(count);
    fillings
}
