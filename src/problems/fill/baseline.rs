//! The twin of `baseline.cpp`, so that its score is known without a compiler. CI holds the
//! two to the same letters.

use std::cmp::Reverse;
use std::collections::HashMap;

/// Keeps the program under 64,000 bytes, since some judges take no more.
const LIST_BYTES: usize = 56_000;
const LONGEST_WORD: usize = 30;
const WORDS_ON_A_LINE: usize = 12;

pub struct Baseline {
    /// In lower case, commonest first.
    words: Vec<String>,
    /// How often three characters follow one another in those words, with `^` and `$` at the ends.
    triples: HashMap<[u8; 3], u64>,
}

impl Baseline {
    pub fn learn(training: &str) -> Self {
        let training = training.to_ascii_lowercase();
        let mut counts = HashMap::<&str, usize>::new();
        let words = training.split(|c: char| !c.is_ascii_alphabetic());
        for word in words.filter(|word| (1..=LONGEST_WORD).contains(&word.len())) {
            *counts.entry(word).or_default() += 1;
        }
        let mut ranked: Vec<_> = counts.into_iter().collect();
        ranked.sort_unstable_by_key(|&(word, count)| (Reverse(count), word.len(), word));

        let mut baseline = Self { words: Vec::new(), triples: HashMap::new() };
        let mut bytes = 0;
        for (word, _) in ranked {
            bytes += word.len() + 1;
            if bytes > LIST_BYTES {
                break;
            }
            for triple in format!("^^{word}$$").as_bytes().array_windows() {
                *baseline.triples.entry(*triple).or_default() += 1;
            }
            baseline.words.push(word.to_owned());
        }
        baseline
    }

    /// The program, with what it has learned.
    pub fn source(&self) -> String {
        let lines = self.words.chunks(WORDS_ON_A_LINE).map(|line| line.join(" ") + "\n");
        let words: String = lines.collect();
        include_str!("package/baseline.cpp").replace("WORDS_OF_THE_TRAINING_TEXT\n", &words)
    }

    pub fn output(&self, input: &str) -> String {
        let input = input.to_ascii_lowercase();
        let words = input.split(|c: char| !c.is_ascii_alphabetic() && c != '#');
        let mut output = String::new();
        for word in words.filter(|word| word.contains('#')) {
            for (seen, letter) in word.chars().zip(self.guess(word)) {
                if seen == '#' {
                    output.push(char::from(letter));
                    output.push('\n');
                }
            }
        }
        output
    }

    fn guess(&self, word: &str) -> Vec<u8> {
        let fits = |known: &&String| {
            known.len() == word.len()
                && word.bytes().zip(known.bytes()).all(|(seen, its)| seen == b'#' || seen == its)
        };
        self.words.iter().find(fits).map_or_else(|| self.spell(word), |known| known.clone().into())
    }

    /// Gives each blank, from the left, the letter that makes the commonest triples.
    fn spell(&self, word: &str) -> Vec<u8> {
        let mut padded = format!("^^{word}$$").into_bytes();
        for at in word.match_indices('#').map(|(at, _)| at + "^^".len()) {
            let likelihood = |&letter: &u8| {
                let around =
                    [padded[at - 2], padded[at - 1], letter, padded[at + 1], padded[at + 2]];
                let counts = around.array_windows().map(|triple| self.triples.get(triple));
                (counts.map(|count| count.unwrap_or(&0) + 1).product::<u64>(), Reverse(letter))
            };
            padded[at] = (b'a'..=b'z').max_by_key(likelihood).unwrap_or_default();
        }
        padded.split_off("^^".len())
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::process::Command;

    use super::*;
    use crate::problems::fill::{PRACTICE, hide};
    use crate::random::Random;

    #[test]
    fn it_takes_the_commonest_word_that_fits_or_else_spells() {
        let baseline = Baseline::learn("The cat, the COT and the cot: singing, ringing.");
        assert_eq!(baseline.output("C#t é#at bri#gi#g\n"), "o\nc\nn\nn\n");
    }

    #[test]
    #[ignore = "needs g++, so `.ci/run outside` runs it"]
    fn the_program_gives_the_same_letters() {
        let folder = tempfile::tempdir().unwrap();
        let source = folder.path().join("baseline.cpp");
        let program = folder.path().join("baseline");
        let input = folder.path().join("input");
        let baseline = Baseline::learn(include_str!("../../../tests/data/prose.txt"));
        fs::write(&source, baseline.source()).unwrap();
        let compiler = Command::new("g++").arg(source).arg("-o").arg(&program).status().unwrap();
        assert!(compiler.success());
        for percent in [5, 30, 100] {
            let (snippet, _) = hide(PRACTICE, percent, &mut Random::new(1)).unwrap();
            fs::write(&input, &snippet).unwrap();
            let run = Command::new(&program).stdin(File::open(&input).unwrap()).output().unwrap();
            assert!(run.stdout == baseline.output(&snippet).as_bytes(), "{percent}% hidden");
        }
    }
}
