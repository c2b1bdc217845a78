//! The tests and outputs that `judge` and `grade` take. JSON and multipart both become [`Fields`],
//! which are checked in one place.

mod from_json;
mod from_parts;

use std::io::Cursor;

use super::content::Content;
use crate::contest::Problem;
use crate::contest::cost::{self, Cost};
use crate::contest::generate::PartialRecipe;
use crate::contest::grade::Run;
use crate::contest::judge::{JuryData, RunFailure, check_pass_mark};
use crate::diagnostic::Diagnostic;
use crate::http::response::error::ApiError;
use crate::text::Text;
pub use from_json::{GradeRequest, JudgeRequest};
pub use from_parts::{EXTENSIONS, JUDGE_PARTS};

/// So that no sum of weights overflows.
const MAX_WEIGHT: f64 = 1e300;

#[derive(Default)]
pub struct Submission {
    pub tests: Vec<Attempt>,
    pub pass_at: Option<f64>,
    pub warnings: Vec<Diagnostic>,
}

/// One test, and what the contestant's program did on it.
pub struct Attempt {
    pub name: String,
    pub weight: Option<f64>,
    pub jury: JuryData<'static>,
    pub run: Run<Cursor<Vec<u8>>>,
}

/// One test as it was sent.
#[derive(Default)]
struct Fields {
    input: Option<Text<'static>>,
    expected: Option<Text<'static>>,
    recipe: Option<PartialRecipe>,
    output: Option<Vec<u8>>,
    failure: Option<RunFailure>,
    weight: Option<f64>,
}

impl Submission {
    /// It has one test, with an output.
    pub fn to_judge<P: Problem>(content: &Content) -> Result<Self, ApiError> {
        let mut warnings = Vec::new();
        let (fields, pass_at) = match content.is_multipart() {
            true => from_parts::one::<P>(content, &mut warnings)?,
            false => from_json::one(content)?,
        };
        check_pass_mark::<P>(pass_at).map_err(ApiError::invalid)?;
        let mut submission = Self { tests: Vec::new(), pass_at, warnings };
        submission.add::<P>("", fields).map(|()| submission)
    }

    pub fn to_grade<P: Problem>(content: &Content) -> Result<Self, ApiError> {
        let submission = match content.is_multipart() {
            true => from_parts::all::<P>(content)?,
            false => from_json::all::<P>(content)?,
        };
        check_pass_mark::<P>(submission.pass_at).map_err(ApiError::invalid)?;
        if submission.tests.is_empty() {
            let hint = "send `tests` in JSON, or multipart parts named NAME.in or NAME.recipe, and NAME.out";
            return Err(ApiError::invalid("there are no tests").hint(hint));
        }
        if submission.tests.iter().all(|test| test.weight == Some(0.0)) {
            return Err(ApiError::invalid("every `weight` is 0, so there is no mean"));
        }
        Ok(submission)
    }

    /// The memory that it takes as it waits to be judged.
    pub fn held_bytes(&self) -> usize {
        let bytes = |test: &Attempt| test.name.len() + test.jury.bytes() + test.output().len();
        self.tests.iter().map(|test| size_of::<Attempt>() + bytes(test)).sum()
    }

    pub fn cost<P: Problem>(&self) -> Cost {
        cost::of_judging::<P>(self.tests.iter().map(|test| (&test.jury, test.output())))
    }

    fn add<P: Problem>(&mut self, name: &str, fields: Fields) -> Result<(), ApiError> {
        let Fields { input, expected, recipe, output, failure, weight } = fields;
        let warning = recipe.as_ref().and_then(PartialRecipe::warning::<P>);
        self.warnings
            .extend(warning.filter(|new| self.warnings.iter().all(|old| old.code != new.code)));
        let jury = match (input, expected, recipe) {
            (Some(input), expected, None) => Ok(JuryData::Files { input, expected }),
            (None, None, Some(recipe)) => Ok(JuryData::Recipe(recipe.stored::<P>()?)),
            (None, _, None) => Err("a test needs its `input`, or else a `recipe`"),
            (_, _, Some(_)) => {
                Err("a `recipe` stands for both `input` and `expected`, so send neither with it")
            }
        };
        let run = match (output, failure) {
            (Some(output), None) => Ok(Run::Printed(Cursor::new(output))),
            (None, Some(failure)) => Ok(Run::Failed(failure)),
            (None, None) => Err(
                "the contestant's `output` is missing: send an empty one if nothing was printed",
            ),
            (Some(_), Some(_)) => Err("a test has an `output` or a `failure`, and not both"),
        };
        if weight.is_some_and(|weight| !(0.0..=MAX_WEIGHT).contains(&weight)) {
            return Err(ApiError::invalid(format!("a `weight` must be from 0 to {MAX_WEIGHT:e}")));
        }
        let (jury, run) = (jury.map_err(ApiError::invalid)?, run.map_err(ApiError::invalid)?);
        self.tests.push(Attempt { name: name.to_owned(), weight, jury, run });
        Ok(())
    }
}

impl Attempt {
    /// Empty for a run that failed.
    pub fn output(&self) -> &[u8] {
        if let Run::Printed(output) = &self.run { output.get_ref() } else { &[] }
    }
}
