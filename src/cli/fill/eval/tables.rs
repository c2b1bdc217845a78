//! The tables that `model eval` prints.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::problems::fill::Answer;

/// Each band of confidence by its lower edge, highest first.
const BANDS: [(f32, &str); 3] = [(0.99, "0.99 or more"), (0.9, "0.9 to 0.99"), (0.0, "below 0.9")];
/// Characters shown on each side of a miss.
const MISS_CONTEXT: usize = 35;

#[derive(Default)]
pub struct Report {
    pub sets: Vec<Set>,
    kinds: BTreeMap<&'static str, Tally>,
    bands: [Tally; BANDS.len()],
    misses: Vec<(f32, String)>,
}

pub struct Set {
    name: String,
    blanks: usize,
    scores: Vec<f64>,
    times: Vec<Duration>,
}

#[derive(Default)]
struct Tally {
    blanks: usize,
    right: usize,
    confidence: f64,
}

impl Set {
    pub fn new(name: String) -> Self {
        Self { name, blanks: 0, scores: Vec::new(), times: Vec::new() }
    }

    pub fn add(&mut self, time: Duration, answer: &Answer, expected: &str) {
        let right = answer.guess.chars().zip(expected.chars()).filter(|(a, b)| a == b).count();
        self.scores.push(if expected.is_empty() {
            1.0
        } else {
            right as f64 / expected.len() as f64
        });
        self.times.push(time);
        self.blanks += expected.len();
    }

    /// As the statement scores: the mean over the snippets.
    fn score(&self) -> f64 {
        100.0 * self.scores.iter().sum::<f64>() / self.scores.len() as f64
    }

    fn row(&self) -> String {
        let mut times: Vec<f64> =
            self.times.iter().map(|time| time.as_secs_f64() * 1000.0).collect();
        times.sort_by(f64::total_cmp);
        let (count, mean) = (times.len(), times.iter().sum::<f64>() / times.len() as f64);
        let (median, p99) = (times[count / 2], times[count * 99 / 100]);
        let (name, blanks, score) = (&self.name, self.blanks, self.score());
        format!(
            "{name:<20}{blanks:>8}{score:>8.2}%{count:>10}{mean:>10.3}{median:>10.3}{p99:>10.3}"
        )
    }
}

impl Report {
    pub fn add_blanks(&mut self, input: &str, answer: &Answer, expected: &str) {
        let (input, restored): (Vec<char>, Vec<char>) =
            (input.chars().collect(), answer.text.chars().collect());
        for (blank, truth) in answer.blanks.iter().zip(expected.chars()) {
            let (at, guess) = (blank.position - 1, blank.best.letter);
            // A mark that was kept has the confidence of that, and not of its letter.
            let confidence =
                if blank.kept { 1.0 - blank.best.confidence } else { blank.best.confidence };
            let band =
                BANDS.iter().position(|band| confidence >= band.0).unwrap_or(BANDS.len() - 1);
            for tally in [self.kinds.entry(kind(&restored, at)).or_default(), &mut self.bands[band]]
            {
                tally.blanks += 1;
                tally.right += usize::from(guess == truth);
                tally.confidence += f64::from(confidence);
            }
            if guess != truth {
                let before = String::from_iter(&input[at.saturating_sub(MISS_CONTEXT)..at]);
                let after: String = input[at + 1..].iter().take(MISS_CONTEXT).collect();
                let context = format!("{before}[{truth}]{after}").replace(char::is_control, " ");
                self.misses.push((confidence, format!("{confidence:.3} {guess}  {context}")));
            }
        }
    }

    pub fn mean(&self) -> f64 {
        self.sets.iter().map(Set::score).sum::<f64>() / self.sets.len() as f64
    }

    pub fn render(&mut self, misses: usize) -> String {
        let mut lines =
            vec![format!("{:<20}  blanks    score  snippets   mean ms    p50 ms    p99 ms", "set")];
        lines.extend(self.sets.iter().map(Set::row));
        lines.push(format!("{:<28}{:>8.2}%", "mean", self.mean()));
        lines.push(format!("\n{:<20}  blanks    right  confidence", "kind of word"));
        lines.extend(self.kinds.iter().map(|(name, tally)| tally.row(name)));
        lines.push(format!("\n{:<20}  blanks    right  confidence", "confidence"));
        let bands = BANDS.iter().zip(&self.bands).filter(|(_, tally)| tally.blanks > 0);
        lines.extend(bands.map(|((_, name), tally)| tally.row(name)));
        if misses > 0 {
            self.misses.sort_by(|a, b| b.0.total_cmp(&a.0));
            lines.push("\nworst misses: confidence, guess, [truth]".to_owned());
            lines.extend(self.misses.iter().take(misses).map(|miss| miss.1.clone()));
        }
        lines.join("\n") + "\n"
    }
}

impl Tally {
    fn row(&self, name: &str) -> String {
        let (right, confidence) =
            (100.0 * self.right as f64 / self.blanks as f64, self.confidence / self.blanks as f64);
        format!("{name:<20}{:>8}{right:>8.2}%{confidence:>12.3}", self.blanks)
    }
}

/// The kind of the restored word around `at`.
fn kind(text: &[char], at: usize) -> &'static str {
    let start = at - text[..at].iter().rev().take_while(|c| c.is_alphabetic()).count();
    match text[start..].iter().take_while(|c| c.is_alphabetic()).count() {
        _ if text[start].is_uppercase() => "capitalised",
        ..=3 => "lower, 1-3 letters",
        _ => "lower, longer",
    }
}
