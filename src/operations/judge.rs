//! Judging one output, and grading a submission's outputs on many tests.

use std::marker::PhantomData;

use hashbrown::HashSet;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;

use super::{Context, Estimate, Operation, Reply};
use crate::contest::Problem;
use crate::contest::cost::{self, Workload};
use crate::contest::generate::PartialRecipe;
use crate::contest::grade::{self, Attempt, Grade, TESTS};
use crate::contest::judge::{
    Judge, Judgement, JuryData, Run, Scoring, TestCache, Verdict, check_pass_mark,
};
use crate::contest::notes::Listed;
use crate::diagnostic::Diagnostic;
use crate::fields::{self, Field, Fields, Json};

/// So that no sum of weights overflows.
const MAX_WEIGHT: f64 = 1e300;

/// The names of a test's input, its answer and the contestant's output.
type Names = [&'static str; 3];
const IN_JSON: Names = ["input", "expected", "output"];
/// In a form, the parts NAME.EXTENSION make the test NAME.
const AS_EXTENSIONS: Names = ["in", "ans", "out"];

pub struct JudgeOutput<P> {
    pub jury: JuryData,
    pub run: Run,
    pub pass_at: Option<f64>,
    pub problem: PhantomData<P>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Judgement")]
pub struct Judged {
    #[serde(flatten)]
    pub judgement: Judgement,
    /// The verdict and how far the output got: all of this reply that is safe to show a contestant.
    feedback: String,
}

pub struct GradeSubmission<P> {
    attempts: Vec<Attempt>,
    pass_at: Option<f64>,
    problem: PhantomData<P>,
}

impl<P: Problem> Operation for JudgeOutput<P> {
    type Problem = P;
    type Result = Judged;

    const NAME: &str = "judge";
    const WORKLOAD: Workload = Workload::Judging;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let (jury, output) = (take_jury::<P>(fields, IN_JSON), take_output(fields, IN_JSON));
        let pass_at = take_pass_mark::<P>(fields)?;
        Ok(Self { jury: jury?, run: printed(output)?, pass_at, problem: PhantomData })
    }

    fn estimate(&self, cache: &TestCache) -> Estimate {
        estimate::<P>([(&self.jury, self.run.bytes())].into_iter(), cache)
    }

    fn run(self, context: &mut Context) -> Result<Reply<Judged>, Diagnostic> {
        let judge = Judge { cache: context.cache, cancel: context.cancel, pass_at: self.pass_at };
        let judgement = judge.judge::<P>(&self.jury, self.run, true)?;
        let Judgement { verdict, score, correct, total, .. } = judgement;
        let has_surplus = verdict == Verdict::WrongAnswer && correct == total;
        let surplus = if has_surplus { ", but the output goes on" } else { "" };
        let feedback = verdict.feedback(score, &format!(": {correct} of {total} right{surplus}"));
        let mut reply = Reply::new::<P>(Judged { judgement, feedback }, Listed::default(), context);
        (reply.verdict, reply.test_verdicts) = (Some(verdict), vec![verdict]);
        Ok(reply)
    }
}

impl<P: Problem> Operation for GradeSubmission<P> {
    type Problem = P;
    type Result = Grade;

    const NAME: &str = "grade";
    const WORKLOAD: Workload = Workload::Judging;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let description =
            "Each is as for `judge`. A test of a suite needs only its `output` or `failure`.";
        let listed = fields.nested("tests", description, tests_schema::<P>, read_tests::<P>);
        let (mut attempts, groups) = (listed.unwrap_or_default(), fields.groups());
        let pass_at = take_pass_mark::<P>(fields)?;
        TESTS.check(attempts.len() + groups.len())?;
        for (name, parts) in groups {
            let attempt = parts.read(|parts| take_attempt::<P>(parts, AS_EXTENSIONS, name.clone()));
            attempts.push(attempt.map_err(|fault| fault.in_test(&name))?);
        }
        let mut names = HashSet::new();
        if let Some(again) = attempts.iter().find(|attempt| !names.insert(&attempt.name)) {
            return Err(
                Diagnostic::invalid_request("two tests have this name").in_test(&again.name)
            );
        }
        drop(names);
        if attempts.is_empty() {
            let hint = "send `tests` in JSON, or multipart parts named NAME.in or NAME.recipe, and NAME.out";
            return Err(Diagnostic::invalid_request("there are no tests").hint(hint));
        }
        if attempts.iter().all(|attempt| attempt.weight == Some(0.0)) {
            return Err(Diagnostic::invalid_request("every `weight` is 0, so there is no mean"));
        }
        Ok(Self { attempts, pass_at, problem: PhantomData })
    }

    fn estimate(&self, cache: &TestCache) -> Estimate {
        estimate::<P>(self.attempts.iter().map(|test| (&test.jury, test.run.bytes())), cache)
    }

    fn run(self, context: &mut Context) -> Result<Reply<Grade>, Diagnostic> {
        Self::run_each(self.attempts.into_iter().map(Ok), self.pass_at, Listed::default(), context)
    }
}

impl<P: Problem> GradeSubmission<P> {
    /// For tests that are read one at a time, with any warnings about where they came from.
    pub fn run_each<E: From<Diagnostic>>(
        attempts: impl Iterator<Item = Result<Attempt, E>>,
        pass_at: Option<f64>,
        warnings: Listed,
        context: &mut Context,
    ) -> Result<Reply<Grade>, E> {
        let judge = Judge { cache: context.cache, cancel: context.cancel, pass_at };
        let mut reply = Reply::new::<P>(grade::grade::<P, E>(&judge, attempts)?, warnings, context);
        reply.test_verdicts =
            reply.result.tests.iter().map(|test| test.judgement.verdict).collect();
        reply.verdict = Some(reply.result.verdict);
        Ok(reply)
    }
}

fn estimate<'a, P: Problem>(
    tests: impl Iterator<Item = (&'a JuryData, usize)> + Clone,
    cache: &TestCache,
) -> Estimate {
    let held_bytes = tests.clone().map(|(jury, output_bytes)| jury.bytes() + output_bytes).sum();
    Estimate { workload: Workload::Judging, cost: cost::of_judging::<P>(tests, cache), held_bytes }
}

fn read_tests<P: Problem>(json: Json) -> Result<Vec<Attempt>, Diagnostic> {
    let read = |(number, test): (usize, Json)| {
        let mut name = number.to_string();
        test.object(|fields| take_listed::<P>(fields, &mut name)).map_err(|it| it.in_test(&name))
    };
    (1..).zip(json.array()?.take(TESTS.most + 1)).map(read).collect()
}

/// `name` is the default, and becomes the test's own even if the rest is at fault.
fn take_listed<P: Problem>(fields: &mut Fields, name: &mut String) -> Result<Attempt, Diagnostic> {
    if let Some(given) = fields.string("name", "The default is the test's number, from 1.") {
        *name = given;
    }
    fields.string("description", "As a suite gives it. It has no effect.");
    take_attempt::<P>(fields, IN_JSON, name.clone())
}

fn tests_schema<P: Problem>(generator: &mut SchemaGenerator) -> Schema {
    let declared = Fields::declared_by(|fields| take_listed::<P>(fields, &mut String::new()));
    let test = fields::object_schema(&declared, generator);
    generator.definitions_mut().insert("GradeTest".into(), test.into());
    let test = json_schema!({"$ref": "#/components/schemas/GradeTest"});
    json_schema!({"type": "array", "items": test, "minItems": 1, "maxItems": TESTS.most})
}

fn take_attempt<P: Problem>(
    fields: &mut Fields,
    names: Names,
    name: String,
) -> Result<Attempt, Diagnostic> {
    let (jury, output) = (take_jury::<P>(fields, names), take_output(fields, names));
    let failure =
        fields.scalar("failure", "In place of an output: the verdict, with a score of 0.");
    let weight = fields.scalar("weight", "1 by default. With any, the score is the weighted mean.");
    if weight.is_some_and(|weight| !(0.0..=MAX_WEIGHT).contains(&weight)) {
        let detail = format!("a `weight` must be from 0 to {MAX_WEIGHT:e}");
        return Err(Diagnostic::invalid_request(detail));
    }
    let run = match (failure, output) {
        (None, output) => printed(output),
        (Some(_), Some(output)) if !output.is_blank_part() => {
            Err(Diagnostic::invalid_request("a test has an `output` or a `failure`, and not both"))
        }
        (Some(failure), _) => Ok(Run::Failed(failure)),
    };
    Ok(Attempt { name, weight, jury: jury?, run: run? })
}

fn take_jury<P: Problem>(
    fields: &mut Fields,
    [input, expected, _]: Names,
) -> Result<JuryData, Diagnostic> {
    let input = fields.file(input, "The problem text.");
    let expected = fields.file(expected, "The jury's answer. A scored problem needs it.");
    let recipe = PartialRecipe::nested(fields, "recipe");
    // Where only the jury knows the answer, an empty one is an answer too.
    let needs_expected = recipe.is_none() && P::SCORING == Scoring::ByLine;
    let input = input.filter(|file| !file.is_blank_part() || recipe.is_none());
    let expected = expected.filter(|file| !file.is_blank_part() || needs_expected);
    match (input, expected, recipe) {
        (Some(input), expected, None) => Ok(JuryData::Files {
            input: input.text()?,
            expected: expected.as_ref().map(Field::text).transpose()?,
        }),
        (None, None, Some(recipe)) => recipe.stored::<P>().map(JuryData::Recipe),
        (None, _, None) => {
            Err(Diagnostic::invalid_request("a test needs its `input`, or else a `recipe`"))
        }
        (_, _, Some(_)) => Err(Diagnostic::invalid_request(
            "a `recipe` stands for both `input` and `expected`, so send neither with it",
        )),
    }
}

fn take_output<'a>(fields: &mut Fields<'a>, [.., output]: Names) -> Option<Field<'a>> {
    fields.file(output, "What the contestant's program printed, if only nothing.")
}

fn printed(output: Option<Field>) -> Result<Run, Diagnostic> {
    let detail = "the contestant's `output` is missing: send an empty one if nothing was printed";
    output.ok_or_else(|| Diagnostic::invalid_request(detail))?.bytes().map(Run::Printed)
}

fn take_pass_mark<P: Problem>(fields: &mut Fields) -> Result<Option<f64>, Diagnostic> {
    let description =
        "Makes a scored problem pass-fail: a test passes with this share of its score.";
    check_pass_mark::<P>(fields.scalar("pass_at", description))
}
