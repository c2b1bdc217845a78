//! Tries programs on a contest's tests, to choose a pass mark and to file each under its verdict.

use super::Fill;
use super::baseline::Baseline;
use super::trial::Trial;
use crate::contest::generate::Test;
use crate::contest::solve;
use crate::contest::suite::{Contest, Jury};
use crate::diagnostic::counted;

/// A pass mark that is chosen here is a whole number of twentieths, within these.
const MARK_STEPS: f64 = 20.0;
const HIGHEST_MARK: f64 = 0.9;
/// For tests so short that the solver's worst is no better than a trivial program's.
const DEFAULT_MARK: f64 = 0.5;
/// A few thousand words.
const LITTLE_TRAINING_BYTES: usize = 20_000;

pub fn calibrate(contest: &Contest) -> Jury {
    let all = [&contest.samples[..], &contest.secret].concat();
    let solver = |input: &str| solve::output::<Fill>(input).expect("a generated test is legal");
    let (reached, trivial) = (Trial::run(&all, solver).lowest(), best_trivial_score(&all));
    let pass_mark = contest.pass_at.unwrap_or_else(|| mark_between(trivial, reached));
    let is_unfair = contest.pass_at.is_none() && (reached < pass_mark || trivial >= pass_mark);
    let mut jury = Jury { pass_mark, is_unfair, ..Jury::default() };
    jury.submissions.push(("accepted/lookup.cpp".into(), lookup(&all)));
    if let [training] = contest.attachments {
        add_baseline(&mut jury, &training.content, contest, &all);
    }
    let tests = counted(contest.secret.len(), "secret test");
    jury.report += &format!(
        "The built-in solver {}.\nA margin is the noise of {tests}, as two standard errors.\n",
        Trial::run(&contest.secret, solver)
    );
    if contest.pass_at.is_none() {
        jury.report += &format!("On a judge that ignores scores, the pass mark is {pass_mark}.\n");
    }
    if reached < pass_mark {
        jury.warnings.push(format!("the built-in solver would miss the pass mark of {pass_mark}"));
    }
    if trivial >= pass_mark {
        jury.warnings.push(format!(
            "one letter, printed for every blank, reaches the pass mark of {pass_mark}"
        ));
    }
    jury
}

/// Of a program that prints one letter for every blank, on its worst test.
fn best_trivial_score(tests: &[&Test]) -> f64 {
    let score =
        |letter| Trial::run(tests, |input| format!("{letter}\n").repeat(input.len())).lowest();
    ('a'..='z').map(score).fold(0.0, f64::max)
}

fn mark_between(trivial: f64, reached: f64) -> f64 {
    let mark = ((reached * MARK_STEPS).floor() / MARK_STEPS).min(HIGHEST_MARK);
    if mark > trivial { mark } else { DEFAULT_MARK }
}

fn add_baseline(jury: &mut Jury, training_text: &str, contest: &Contest, all: &[&Test]) {
    let baseline = Baseline::learn(training_text);
    let [secret, all] =
        [&contest.secret[..], all].map(|tests| Trial::run(tests, |it| baseline.output(it)));
    let verdict = match contest.pass_at {
        Some(mark) if all.lowest() >= mark => "accepted",
        None if secret.lowest() == 1.0 => "accepted",
        None if secret.mean() > 0.0 => "partially_accepted",
        _ => "wrong_answer",
    };
    let source = baseline.source(include_str!("package/baseline.cpp"));
    jury.submissions.push((format!("{verdict}/baseline.cpp"), source));
    let bytes = counted(training_text.len(), "byte");
    jury.report += &format!("The training text has {bytes}.\nThe baseline {secret}.\n");
    if training_text.len() < LITTLE_TRAINING_BYTES {
        jury.warnings.push(
            "the training text is too short to learn much from: give more prose, and cut any phrase \
             that its paragraphs repeat, as one that shares eight words with a test is left out"
                .into(),
        );
    }
}

/// It finds each test's letters by a checksum of its input.
fn lookup(tests: &[&Test]) -> String {
    let row = |test: &&Test| {
        format!("{} {}\n", crc32fast::hash(test.input.as_bytes()), test.expected.replace('\n', ""))
    };
    let rows: String = tests.iter().map(row).collect();
    include_str!("package/lookup.cpp").replace("ANSWERS_OF_THE_TESTS\n", &rows)
}
