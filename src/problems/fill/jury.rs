//! Tries programs on a contest's tests, to report their scores and to file each under its verdict.

use super::Fill;
use super::baseline::Baseline;
use super::trial::Trial;
use crate::contest::generate::Test;
use crate::contest::marking::{Contest, Jury, JurySubmission};
use crate::contest::solve;
use crate::diagnostic::counted;

/// Every test must reach the mark, so a program's worst test decides, and that varies widely by
/// luck. This is far below the worst test of any program that uses a list of words, and far above
/// what one letter gets on the sample.
pub const PASS_MARK: f64 = 0.5;
/// A few thousand words.
const LITTLE_TRAINING_BYTES: usize = 20_000;

pub fn try_programs(contest: &Contest) -> Jury {
    let mut jury = Jury::default();
    jury.submissions.push(lookup(&all_tests(contest)));
    if let [training] = contest.attachments {
        try_baseline(&mut jury, contest, &training.content);
    }
    try_solver(&mut jury, contest);
    try_single_letters(&mut jury, contest);

    let tests = counted(contest.secret.len(), "secret test");
    jury.report += &format!("A margin is the noise of {tests}, as two standard errors.\n");
    if contest.has_points {
        let mark = contest.pass_mark;
        jury.report += &format!("On a judge that ignores scores, the pass mark is {mark}.\n");
    }
    jury
}

fn try_baseline(jury: &mut Jury, contest: &Contest, training_text: &str) {
    let baseline = Baseline::learn(training_text);
    let program = |input: &str| baseline.output(input);
    let secret = Trial::run(&contest.secret, program);
    let verdict = match contest.has_points {
        true if secret.lowest() == 1.0 => "accepted",
        true if secret.mean() > 0.0 => "partially_accepted",
        false if passes(contest, program) => "accepted",
        _ => "wrong_answer",
    };
    let path = format!("{verdict}/baseline.cpp");
    jury.submissions.push(JurySubmission { path, source: baseline.source() });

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

fn try_solver(jury: &mut Jury, contest: &Contest) {
    let solver = |input: &str| solve::output::<Fill>(input).expect("a generated test is legal");
    jury.report += &format!("The built-in solver {}.\n", Trial::run(&contest.secret, solver));
    if !passes(contest, solver) {
        let mark = contest.pass_mark;
        jury.warnings.push(format!("the built-in solver would miss the pass mark of {mark}"));
    }
}

fn try_single_letters(jury: &mut Jury, contest: &Contest) {
    let letter_passes =
        |letter: char| passes(contest, |input| format!("{letter}\n").repeat(input.len()));
    if ('a'..='z').any(letter_passes) {
        let mark = contest.pass_mark;
        jury.warnings
            .push(format!("one letter, printed for every blank, reaches the pass mark of {mark}"));
    }
}

fn passes(contest: &Contest, program: impl Fn(&str) -> String) -> bool {
    Trial::run(&all_tests(contest), program).lowest() >= contest.pass_mark
}

fn all_tests<'a>(contest: &Contest<'a>) -> Vec<&'a Test> {
    contest.samples.iter().chain(&contest.secret).copied().collect()
}

/// It finds each test's letters by a checksum of its input.
fn lookup(tests: &[&Test]) -> JurySubmission {
    let mut rows = String::new();
    for test in tests {
        let checksum = crc32fast::hash(test.input.as_bytes());
        let letters = test.expected.replace('\n', "");
        rows += &format!("{checksum} {letters}\n");
    }
    let source = include_str!("package/lookup.cpp").replace("ANSWERS_OF_THE_TESTS\n", &rows);
    JurySubmission { path: "accepted/lookup.cpp".into(), source }
}
