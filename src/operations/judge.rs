//! Judging one output, and how a request gives a test and a run.

use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::Serialize;

use super::solve::INPUT;
use super::{Context, Estimate, Operation, Reply, Step};
use crate::contest::Problem;
use crate::contest::cost::{self, Workload};
use crate::contest::judge::{
    Judge, Judgement, JuryData, Run, RunFailure, Scoring, TestCache, check_pass_mark,
};
use crate::contest::notes::Listed;
use crate::contest::recipe::RECIPE;
use crate::diagnostic::Diagnostic;
use crate::fields::{Declaration, Field, Fields, Flag, Key, Unread};

pub const EXPECTED: Declaration =
    Declaration::file("expected", "The jury's answer. A scored problem needs it.");
pub const OUTPUT: Declaration =
    Declaration::file("output", "What the contestant's program printed: empty or null if nothing.");
pub const FAILURE: Key<RunFailure> =
    Key::scalar("failure", "The verdict, with a score of 0, whatever the `output`.");
pub const PASS_AT: Key<f64> = Key::scalar(
    "pass_at",
    "Makes a scored problem pass-fail: a test passes with this share of its score.",
)
.with_flag(Flag::Value { long: "pass-at", value_name: "SHARE" });

/// What a test's three files are called.
pub struct FileNames {
    pub input: Declaration,
    pub expected: Declaration,
    pub output: Declaration,
}

pub(super) const AS_FIELDS: FileNames =
    FileNames { input: INPUT, expected: EXPECTED, output: OUTPUT };

pub struct JudgeOutput<P> {
    jury: JuryData,
    run: Run,
    pass_at: Option<f64>,
    problem: PhantomData<P>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Judgement")]
pub struct Judged {
    #[serde(flatten)]
    pub judgement: Judgement,
    /// The verdict and how far the output got: all of this reply that is safe to show a contestant.
    feedback: String,
}

impl<P: Problem> Operation for JudgeOutput<P> {
    type Problem = P;
    type Result = Judged;

    const NAME: &str = "judge";
    const FIELDS: &[Declaration] =
        &[INPUT, EXPECTED, RECIPE.declaration, OUTPUT, FAILURE.declaration, PASS_AT.declaration];
    const WORKLOAD: Workload = Workload::Judging;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let pass_at = take_pass_mark::<P>(fields)?;
        let jury = take_jury::<P>(fields, &AS_FIELDS)?;
        let run = take_run(fields, &AS_FIELDS)?;
        Ok(Self { jury, run, pass_at, problem: PhantomData })
    }

    fn estimate(&self, cache: &TestCache) -> Estimate {
        let tests = [(&self.jury, self.run.bytes())];
        Estimate { workload: Self::WORKLOAD, cost: cost::of_judging::<P>(tests.into_iter(), cache) }
    }

    fn run(self, context: &mut Context) -> Result<Step<Judged>, Diagnostic> {
        let judge = Judge { cache: context.cache, cancel: context.cancel, pass_at: self.pass_at };
        let judgement = judge.judge::<P>(&self.jury, self.run, true)?;
        let verdict = judgement.verdict;
        let feedback = judgement.feedback();
        let mut reply = Reply::new::<P>(Judged { judgement, feedback }, Listed::default(), context);
        reply.verdict = Some(verdict);
        reply.test_verdicts = vec![verdict];
        Ok(Step::Done(reply))
    }
}

pub fn take_pass_mark<P: Problem>(fields: &Fields) -> Result<Option<f64>, Diagnostic> {
    check_pass_mark::<P>(fields.get(&PASS_AT)?)
}

pub(super) fn take_jury<P: Problem>(
    fields: &mut Fields,
    files: &FileNames,
) -> Result<JuryData, Diagnostic> {
    if let Some(recipe) = fields.get(&RECIPE)? {
        if fields.is_given(&files.input) || fields.is_given(&files.expected) {
            return Err(Diagnostic::invalid_request(
                "a `recipe` stands for both `input` and `expected`, so send neither with it",
            ));
        }
        return recipe.stored::<P>().map(JuryData::Recipe);
    }
    let Some(input) = fields.take_file(&files.input) else {
        return Err(Diagnostic::invalid_request("a test needs its `input`, or else a `recipe`"));
    };
    // Where only the jury knows the answer, an empty one is an answer too.
    let expected = fields
        .take_file(&files.expected)
        .filter(|file| !file.is_blank_part() || P::SCORING == Scoring::ByLine);
    Ok(JuryData::Files {
        input: input.into_text()?,
        expected: expected.map(Field::into_text).transpose()?,
    })
}

/// A sandbox gives a null for no output. One that is not sent at all is a mistake of the frontend's.
pub(super) fn take_run(fields: &mut Fields, files: &FileNames) -> Result<Run, Diagnostic> {
    if let Some(failure) = fields.get(&FAILURE)? {
        return Ok(Run::Failed(failure));
    }
    match fields.take_file(&files.output) {
        Some(output) => Ok(match output.into_unread()? {
            Unread::Bytes(bytes) => Run::Printed(bytes),
            Unread::Stream(stream) => Run::Streamed(stream),
        }),
        None if fields.is_null(&files.output) => Ok(Run::Printed(Vec::new())),
        None => Err(Diagnostic::invalid_request(
            "the contestant's `output` is missing: send an empty one if nothing was printed, or a `failure`",
        )),
    }
}
