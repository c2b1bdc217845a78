//! The tables that `model eval` prints.

use std::collections::BTreeMap;

use super::set::Set;
use crate::language::Filling;
use crate::problems::fill::Answer;

/// Characters shown on each side of a miss.
const MISS_CONTEXT: usize = 35;
const LONGEST_SHORT_WORD: usize = 3;

#[derive(Default)]
pub struct Report {
    sets: Vec<Set>,
    kinds: BTreeMap<WordKind, Tally>,
    bands: BTreeMap<ConfidenceBand, Tally>,
    misses: Vec<Miss>,
}

/// In the order of the table's rows.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum WordKind {
    Capitalised,
    Short,
    Long,
}

/// In the order of the table's rows.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum ConfidenceBand {
    Sure,
    Likely,
    Unsure,
}

#[derive(Default)]
struct Tally {
    blanks: usize,
    right: usize,
    total_confidence: f64,
}

struct Miss {
    confidence: f32,
    guess: Filling,
    /// The text around the blank, with the right letter in brackets.
    context: String,
}

impl Report {
    pub fn add_set(&mut self, set: Set) {
        self.sets.push(set);
    }

    pub fn add_blanks(&mut self, input: &str, answer: &Answer, expected: &str) {
        let input: Vec<char> = input.chars().collect();
        let restored: Vec<char> = answer.text.chars().collect();
        for (blank, truth) in answer.blanks.iter().zip(expected.chars()) {
            let index = blank.position - 1;
            let guess = blank.best.letter;
            let is_right = guess == Filling::Character(truth);
            // A mark that was kept has the confidence of that, and not of its letter.
            let confidence =
                if blank.kept { 1.0 - blank.best.confidence } else { blank.best.confidence };
            let kind = WordKind::at(&restored, index);
            self.kinds.entry(kind).or_default().add(is_right, confidence);
            let band = ConfidenceBand::of(confidence);
            self.bands.entry(band).or_default().add(is_right, confidence);
            if !is_right {
                let context = context_of_miss(&input, index, truth);
                self.misses.push(Miss { confidence, guess, context });
            }
        }
    }

    /// Over the sets, in percent.
    pub fn mean_score(&self) -> f64 {
        self.sets.iter().map(Set::score).sum::<f64>() / self.sets.len() as f64
    }

    pub fn render(&self, listed_misses: usize) -> String {
        let mut lines = vec![Set::HEADING.to_owned()];
        lines.extend(self.sets.iter().map(Set::row));
        lines.push(format!("{:<28}{:>8.2}%", "mean", self.mean_score()));

        lines.push(Tally::heading("kind of word"));
        lines.extend(self.kinds.iter().map(|(kind, tally)| tally.row(kind.name())));
        lines.push(Tally::heading("confidence"));
        lines.extend(self.bands.iter().map(|(band, tally)| tally.row(band.name())));

        if listed_misses > 0 {
            let mut misses: Vec<&Miss> = self.misses.iter().collect();
            misses.sort_by(|left, right| right.confidence.total_cmp(&left.confidence));
            lines.push("\nworst misses: confidence, guess, [truth]".to_owned());
            for Miss { confidence, guess, context } in misses.into_iter().take(listed_misses) {
                lines.push(format!("{confidence:.3} {guess}  {context}"));
            }
        }
        lines.join("\n") + "\n"
    }
}

impl WordKind {
    /// The kind of the word that `index` is in.
    fn at(text: &[char], index: usize) -> Self {
        let is_letter = |character: &&char| character.is_alphabetic();
        let letters_before = text[..index].iter().rev().take_while(is_letter).count();
        let start = index - letters_before;
        let length = text[start..].iter().take_while(is_letter).count();
        if text[start].is_uppercase() {
            Self::Capitalised
        } else if length <= LONGEST_SHORT_WORD {
            Self::Short
        } else {
            Self::Long
        }
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Capitalised => "capitalised",
            Self::Short => "lower, 1-3 letters",
            Self::Long => "lower, longer",
        }
    }
}

impl ConfidenceBand {
    fn of(confidence: f32) -> Self {
        match confidence {
            0.99.. => Self::Sure,
            0.9.. => Self::Likely,
            _ => Self::Unsure,
        }
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Sure => "0.99 or more",
            Self::Likely => "0.9 to 0.99",
            Self::Unsure => "below 0.9",
        }
    }
}

impl Tally {
    fn add(&mut self, is_right: bool, confidence: f32) {
        self.blanks += 1;
        self.right += usize::from(is_right);
        self.total_confidence += f64::from(confidence);
    }

    fn heading(title: &str) -> String {
        format!("\n{title:<20}  blanks    right  confidence")
    }

    fn row(&self, name: &str) -> String {
        let blanks = self.blanks;
        let percent_right = 100.0 * self.right as f64 / blanks as f64;
        let mean_confidence = self.total_confidence / blanks as f64;
        format!("{name:<20}{blanks:>8}{percent_right:>8.2}%{mean_confidence:>12.3}")
    }
}

fn context_of_miss(input: &[char], index: usize, truth: char) -> String {
    let before: String = input[index.saturating_sub(MISS_CONTEXT)..index].iter().collect();
    let after: String = input[index + 1..].iter().take(MISS_CONTEXT).collect();
    format!("{before}[{truth}]{after}").replace(char::is_control, " ")
}
