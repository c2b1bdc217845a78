//! One short set of hard blanks whose letters are known. A model must do as well on it as the
//! embedded engine does, or its answers would lower the accuracy.
//!
//! The embedded engine gets about four in five of these right, as it does of the blanks that it doubts.

use super::letters;
use super::prompt::Prompt;
use crate::cancel::{Cancel, Cancelled};
use crate::language::engine::Engine;
use crate::language::opinion::Draft;

/// Each hidden letter is in braces. They all fit one prompt.
const SENTENCES: &str = include_str!("trial.txt");

pub struct Trial {
    pub message: String,
    truths: Vec<char>,
    embedded_score: usize,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the model is too weak: of {blanks} known blanks it got {score} right, and the embedded engine \
     gets {embedded_score}"
)]
pub struct TooWeak {
    blanks: usize,
    score: usize,
    embedded_score: usize,
}

impl Trial {
    pub fn new(embedded: &Engine) -> Result<Self, Cancelled> {
        let mut truths = Vec::new();
        let mut drafts = Vec::new();
        for sentence in SENTENCES.lines() {
            let mut text = String::new();
            for (index, piece) in sentence.split(['{', '}']).enumerate() {
                if index % 2 == 0 {
                    text.push_str(piece);
                } else {
                    text.push('#');
                    truths.extend(piece.chars());
                }
            }
            let guesses = embedded.fill(&text, &Cancel::default())?;
            drafts.push(Draft { text, guesses });
        }
        let drafts: Vec<&Draft> = drafts.iter().collect();
        let prompt = Prompt::all(&drafts, |_| true).swap_remove(0);
        let drafted = prompt.asked.iter().map(|asked| Some(asked.guess.letters[0].character));
        let embedded_score = score(drafted, &truths);
        Ok(Self { message: prompt.message(), truths, embedded_score })
    }

    /// A blank with no answer counts as wrong.
    pub fn mark(&self, reply: &str) -> Result<(), TooWeak> {
        let blanks = self.truths.len();
        let score = score(letters::read(reply, blanks), &self.truths);
        if score < self.embedded_score {
            return Err(TooWeak { blanks, score, embedded_score: self.embedded_score });
        }
        Ok(())
    }
}

fn score(letters: impl IntoIterator<Item = Option<char>>, truths: &[char]) -> usize {
    let is_right = |(letter, truth): &(Option<char>, &char)| {
        letter.is_some_and(|letter| letter.eq_ignore_ascii_case(truth))
    };
    letters.into_iter().zip(truths).filter(is_right).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_prompt_asks_for_every_letter_and_the_embedded_engine_misses_about_a_fifth() {
        let trial = Trial::new(&Engine::embedded()).unwrap();
        assert_eq!(trial.truths.len(), 40);
        assert!(trial.message.contains("[40]"));
        assert!((30..=34).contains(&trial.embedded_score), "{}", trial.embedded_score);
    }
}
