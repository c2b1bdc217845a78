//! Grading a submission's runs on many tests.

use std::marker::PhantomData;
use std::time::Duration;

use hashbrown::HashSet;
use schemars::{Schema, SchemaGenerator, json_schema};

use super::judge::{
    AS_FIELDS, EXPECTED, FAILURE, FileNames, OUTPUT, PASS_AT, take_jury, take_pass_mark, take_run,
};
use super::solve::INPUT;
use super::{Context, Estimate, Operation, Reply, Step};
use crate::contest::Problem;
use crate::contest::cost::{self, Workload};
use crate::contest::grade::{self, Attempt, Grade, TESTS};
use crate::contest::judge::{Judge, Run, RunFailure, TestCache};
use crate::contest::notes::Listed;
use crate::contest::recipe::RECIPE;
use crate::diagnostic::Diagnostic;
use crate::fields::{self, Declaration, Field, Fields, Json, Key};

/// So that no sum of weights overflows.
const MAX_WEIGHT: f64 = 1e300;

const NAME: Key<String> = Key::string("name", "The default is the test's number, from 1.");
const DESCRIPTION: Key<String> =
    Key::string("description", "As a suite gives it. It has no effect.");
const OUTPUT_LIMIT: Key<usize> = Key::scalar(
    "output_limit_bytes",
    "As a suite gives it. A longer `output` is `output_limit_exceeded`.",
);
pub const WEIGHT: Key<f64> =
    Key::scalar("weight", "1 by default. With any, the score is the weighted mean.");

/// In a form and in a folder, the files NAME.EXTENSION make the test NAME.
pub const AS_EXTENSIONS: FileNames = FileNames {
    input: Declaration { name: "in", ..INPUT },
    expected: Declaration { name: "ans", ..EXPECTED },
    output: Declaration { name: "out", ..OUTPUT },
};

/// The members of each of `tests`.
const TEST_FIELDS: &[Declaration] = &[
    NAME.declaration,
    DESCRIPTION.declaration,
    INPUT,
    EXPECTED,
    RECIPE.declaration,
    OUTPUT,
    OUTPUT_LIMIT.declaration,
    FAILURE.declaration,
    WEIGHT.declaration,
];

pub struct GradeSubmission<P> {
    attempts: Vec<Attempt>,
    pass_at: Option<f64>,
    problem: PhantomData<P>,
}

impl<P: Problem> Operation for GradeSubmission<P> {
    type Problem = P;
    type Result = Grade;

    const NAME: &str = "grade";
    const FIELDS: &[Declaration] = &[Self::TESTS.declaration, PASS_AT.declaration];
    const GROUP_FIELDS: &[Declaration] = &[
        AS_EXTENSIONS.input,
        AS_EXTENSIONS.expected,
        RECIPE.declaration,
        AS_EXTENSIONS.output,
        FAILURE.declaration,
        WEIGHT.declaration,
    ];
    const WORKLOAD: Workload = Workload::Judging;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let pass_at = take_pass_mark::<P>(fields)?;
        let mut attempts = fields.get(&Self::TESTS)?.unwrap_or_default();
        let groups = fields.take_groups();
        TESTS.check(attempts.len() + groups.len())?;
        for group in groups {
            attempts.push(Self::read_group(&group.name, group.sent)?);
        }
        check_attempts(&attempts)?;
        Ok(Self { attempts, pass_at, problem: PhantomData })
    }

    fn estimate(&self, cache: &TestCache) -> Estimate {
        let tests = self.attempts.iter().map(|test| (&test.jury, test.run.bytes()));
        Estimate { workload: Self::WORKLOAD, cost: cost::of_judging::<P>(tests, cache) }
    }

    fn known_work(&self, cache: &TestCache) -> Duration {
        cost::of_making::<P>(self.attempts.iter().map(|test| &test.jury), cache)
    }

    fn run(self, context: &mut Context) -> Result<Step<Grade>, Diagnostic> {
        let attempts = self.attempts.into_iter().map(Ok);
        Self::run_each(attempts, self.pass_at, Listed::default(), context).map(Step::Done)
    }
}

impl<P: Problem> GradeSubmission<P> {
    const TESTS: Key<Vec<Attempt>> = Key::nested(
        "tests",
        "Each is as for `judge`. A test of a suite needs only its `output` or `failure`.",
        TEST_FIELDS,
        tests_schema,
        |field| field.nested(read_tests::<P>),
    );

    /// One test, from fields that are named by their extensions.
    pub fn read_group(name: &str, sent: Vec<Field>) -> Result<Attempt, Diagnostic> {
        Fields::new(sent, Self::GROUP_FIELDS)
            .and_then(|mut fields| take_attempt::<P>(&mut fields, &AS_EXTENSIONS, name))
            .map_err(|fault| fault.in_test(name))
    }

    /// For tests that are read one at a time, with any warnings about where they came from.
    pub fn run_each<E: From<Diagnostic>>(
        attempts: impl Iterator<Item = Result<Attempt, E>>,
        pass_at: Option<f64>,
        warnings: Listed,
        context: &mut Context,
    ) -> Result<Reply<Grade>, E> {
        let judge = Judge { cache: context.cache, cancel: context.cancel, pass_at };
        let grade = grade::grade::<P, E>(&judge, attempts)?;
        let verdict = grade.verdict;
        let test_verdicts = grade.tests.iter().map(|test| test.judgement.verdict).collect();
        let mut reply = Reply::new::<P>(grade, warnings, context);
        reply.verdict = Some(verdict);
        reply.test_verdicts = test_verdicts;
        Ok(reply)
    }
}

fn check_attempts(attempts: &[Attempt]) -> Result<(), Diagnostic> {
    if attempts.is_empty() {
        let hint =
            "send `tests` in JSON, or multipart parts named NAME.in or NAME.recipe, and NAME.out";
        return Err(Diagnostic::invalid_request("there are no tests").hint(hint));
    }
    let mut names = HashSet::new();
    for Attempt { name, .. } in attempts {
        if !names.insert(name) {
            return Err(Diagnostic::invalid_request("two tests have this name").in_test(name));
        }
    }
    Ok(())
}

fn read_tests<P: Problem>(json: Json) -> Result<Vec<Attempt>, Diagnostic> {
    let mut attempts = Vec::new();
    for test in json.array()?.take(TESTS.most + 1) {
        let number = (attempts.len() + 1).to_string();
        let mut fields = test.object(TEST_FIELDS).map_err(|fault| fault.in_test(&number))?;
        let name = fields.get(&NAME).map_err(|fault| fault.in_test(&number))?.unwrap_or(number);
        let attempt = take_attempt::<P>(&mut fields, &AS_FIELDS, &name);
        attempts.push(attempt.map_err(|fault| fault.in_test(&name))?);
    }
    Ok(attempts)
}

fn tests_schema(generator: &mut SchemaGenerator) -> Schema {
    let test = fields::object_schema(TEST_FIELDS, generator);
    generator.definitions_mut().insert("GradeTest".into(), test.into());
    let test = json_schema!({"$ref": "#/components/schemas/GradeTest"});
    json_schema!({"type": "array", "items": test, "minItems": 1, "maxItems": TESTS.most})
}

fn take_attempt<P: Problem>(
    fields: &mut Fields,
    files: &FileNames,
    name: &str,
) -> Result<Attempt, Diagnostic> {
    let weight = fields.get(&WEIGHT)?;
    if weight.is_some_and(|weight| !(0.0..=MAX_WEIGHT).contains(&weight)) {
        let detail = format!("a `weight` must be from 0 to {MAX_WEIGHT:e}");
        return Err(Diagnostic::invalid_request(detail));
    }
    let jury = take_jury::<P>(fields, files)?;
    let mut run = take_run(fields, files)?;
    if fields.get(&OUTPUT_LIMIT)?.is_some_and(|limit| run.bytes() > limit) {
        run = Run::Failed(RunFailure::OutputLimitExceeded);
    }
    Ok(Attempt { name: name.to_owned(), weight, jury, run })
}
