//! What a text shows of itself: its words, and the characters that survived in it.

use hashbrown::{HashMap, HashSet};

use super::repertoire::{LIGATURES, Ligature, straight_form};
use crate::language::maths::log_sum;
use crate::language::maths::table::key_of;
use crate::language::tables::lexicon::{MAX_PROBED_BLANKS, spellings};
use crate::language::text::{BLANK, MAX_WORD_BYTES, Word, blanks, is_letter};

/// Bounds the memory of the counts.
const MOST_WORDS: usize = 1 << 17;
/// The weight of the text's counts of words, beside the model's.
const CACHE_WEIGHT: f32 = 0.2;
/// The chance that a second use of a word has the same letter hidden.
const SAME_BLANK: f32 = 0.05;
/// Smooths the count of a stretch's repeats, whose evidence is at most so many nats.
const REPEAT_SMOOTHING: f32 = 0.1;
const MOST_REPEAT_EVIDENCE: f32 = 5.0;
/// The log-probability that a character was lost in one place, and not in another.
const LOST_BUT_SURVIVES: f32 = -4.0;
/// The same for a curly quote, in a text that has the straight one.
const CURLY_BESIDE_STRAIGHT: f32 = -1.0;

pub struct Vocabulary {
    /// Whether the text has both cases.
    pub is_cased: bool,
    pub size: Size,
    /// By the key of a word in lower case, with or without marks.
    counts: HashMap<u64, u32>,
    /// Those outside ASCII, and the straight quotes.
    characters: HashSet<char>,
    /// How often the letters of each of [`LIGATURES`] are written out.
    unjoined: [usize; LIGATURES.len()],
}

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub words: f32,
    pub letters: f32,
}

impl Vocabulary {
    pub fn of(text: &str) -> Self {
        let mut size = Size::default();
        let mut counts = HashMap::new();
        let lower_case = text.to_ascii_lowercase();
        let mut settings = HashSet::new();
        let mut previous = "";
        let mut words =
            lower_case.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            size.words += 1.0;
            size.letters += word.len().min(MAX_WORD_BYTES) as f32;
            // A copy of a sentence has its damage too, so it says nothing new of a mark.
            let setting = [previous, word, words.peek().copied().unwrap_or_default()];
            let is_copy = word.contains(char::from(BLANK)) && !settings.insert(setting);
            if !is_copy && counts.len() < MOST_WORDS {
                *counts.entry(key_of(word.as_bytes())).or_default() += 1;
            }
            previous = word;
        }
        let unjoined = |ligature: Ligature| {
            memchr::memmem::find_iter(text.as_bytes(), ligature.letters).count()
        };
        let is_telling = |character: &char| !character.is_ascii() || "'\"".contains(*character);
        Self {
            is_cased: text.contains(char::is_lowercase) && text.contains(char::is_uppercase),
            size,
            counts,
            characters: text.chars().filter(is_telling).collect(),
            unjoined: LIGATURES.map(unjoined),
        }
    }

    /// A word's log frequency, given the model's and the text's own use of it.
    pub fn frequency(&self, word: &[u8], in_model: f32) -> f32 {
        // A short text says little about how often a word comes.
        let share = CACHE_WEIGHT * self.count(word) / (self.size.words + 100.0);
        if share > 0.0 { log_sum(in_model, share.ln()) } else { in_model }
    }

    /// The text's whole words that fit the pattern.
    pub fn matches(&self, pattern: &[u8]) -> Vec<Word> {
        if pattern.len() > MAX_WORD_BYTES || blanks(pattern).count() > MAX_PROBED_BLANKS {
            return Vec::new();
        }
        spellings(pattern, |key| self.counts.contains_key(&key))
    }

    /// How much more often the text repeats a stretch than chance would hide the same letters, in nats.
    pub fn recurrence(&self, stretch: &[u8]) -> f32 {
        let repeats = self.count(stretch) - 1.0;
        if repeats < 1.0 {
            return 0.0;
        }
        let whole: f32 = self.matches(stretch).iter().map(|word| self.count(word)).sum();
        let excess = (repeats + REPEAT_SMOOTHING) / (SAME_BLANK * whole + REPEAT_SMOOTHING);
        excess.ln().clamp(0.0, MOST_REPEAT_EVIDENCE)
    }

    /// The log-probability that a text loses this character, given whether it has it elsewhere.
    pub fn loses(&self, character: char) -> f32 {
        if self.characters.contains(&character) {
            LOST_BUT_SURVIVES
        } else if straight_form(character).is_some_and(|form| self.characters.contains(&form)) {
            CURLY_BESIDE_STRAIGHT
        } else {
            0.0
        }
    }

    /// The same for one of [`LIGATURES`], by its index.
    pub fn loses_ligature(&self, index: usize) -> f32 {
        LIGATURES[index].share.ln() - (self.unjoined[index] as f32).ln_1p()
    }

    fn count(&self, word: &[u8]) -> f32 {
        self.counts.get(&key_of(word)).map_or(0.0, |&count| count as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_recurs_only_if_chance_does_not_explain_it() {
        let text = "#rust, #Rust and #ead. ".to_string() + &"the ".repeat(40) + "#he #he";
        let vocabulary = Vocabulary::of(&text);
        assert!(vocabulary.recurrence(b"#rust") > 2.0);
        assert_eq!(vocabulary.recurrence(b"#ead"), 0.0);
        assert_eq!(vocabulary.recurrence(b"#he"), 0.0);
        assert_eq!(Vocabulary::of(&"A big sm#le came. ".repeat(9)).recurrence(b"sm#le"), 0.0);
    }

    #[test]
    fn what_survives_was_seldom_lost() {
        let vocabulary = Vocabulary::of("The first café is fine.");
        assert!(vocabulary.loses('é') < vocabulary.loses('è'));
        let [fi, fl] = [0, 1];
        assert!(vocabulary.loses_ligature(fi) < vocabulary.loses_ligature(fl));
    }

    #[test]
    fn a_word_of_the_text_is_likelier_than_the_model_says() {
        let vocabulary = Vocabulary::of("Reardon wrote.");
        assert!(vocabulary.frequency(b"reardon", -20.0) > -8.0);
        assert_eq!(vocabulary.frequency(b"milvain", -20.0), -20.0);
    }
}
