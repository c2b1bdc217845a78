//! A submission in JSON.

use hashbrown::HashSet;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Fields, Submission};
use crate::contest::Problem;
use crate::contest::generate::PartialRecipe;
use crate::contest::grade::TESTS;
use crate::contest::judge::RunFailure;
use crate::http::request::content::Content;
use crate::http::request::json::{self, AnyString, Capped};
use crate::http::response::error::ApiError;
use crate::strict_fields::{Object, Real, Variant};
use crate::text::Text;

/// One test, as `input` or as `recipe`, and the contestant's output.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct JudgeRequest {
    /// The problem text.
    input: Option<String>,
    /// The jury's answer to `input`. Fill needs it; otherwise it is checked against the solver's.
    expected: Option<String>,
    /// In place of `input` and `expected`: what `generate` made them from.
    #[schemars(with = "Option<PartialRecipe>")]
    recipe: Option<Object<PartialRecipe>>,
    /// What the contestant printed.
    #[schemars(with = "String")]
    output: AnyString,
    /// Makes fill pass-fail: the output is accepted with this share of its letters.
    #[schemars(with = "Option<f64>", range(max = 1), extend("exclusiveMinimum" = 0))]
    pass_at: Option<Real>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GradeRequest {
    #[schemars(with = "Vec<GradeTest>", length(min = 1, max = TESTS.most))]
    tests: Capped<Object<GradeTest>, { TESTS.most }>,
    /// Makes fill pass-fail: a test passes with this share of its letters, and then scores 1.
    #[schemars(with = "Option<f64>", range(max = 1), extend("exclusiveMinimum" = 0))]
    pass_at: Option<Real>,
}

/// As for `judge`, with a name. A test of a suite is one, once it has an `output` or a `failure`.
// The fields are repeated because serde cannot deny unknown fields in a flattened struct.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GradeTest {
    /// The default is the test's number, from 1.
    name: Option<String>,
    /// Ignored.
    #[serde(rename = "description")]
    #[schemars(with = "Option<String>")]
    _description: Option<IgnoredAny>,
    input: Option<String>,
    expected: Option<String>,
    #[schemars(with = "Option<PartialRecipe>")]
    recipe: Option<Object<PartialRecipe>>,
    /// An empty string if the program printed nothing.
    #[schemars(with = "Option<String>")]
    output: Option<AnyString>,
    /// In place of `output`. It is the test's verdict, with a score of 0.
    #[schemars(with = "Option<RunFailure>")]
    failure: Option<Variant<RunFailure>>,
    /// 1 by default. If any test has one, the score is the weighted mean of the tests' scores.
    #[schemars(with = "Option<f64>", range(min = 0))]
    weight: Option<Real>,
}

/// The test, and the pass mark.
pub(super) fn one(content: &Content) -> Result<(Fields, Option<f64>), ApiError> {
    let JudgeRequest { input, expected, recipe, output, pass_at } = json::object(content)?;
    Ok((fields(input, expected, recipe, Some(output)), pass_at.map(|share| share.0)))
}

pub fn all<P: Problem>(content: &Content) -> Result<Submission, ApiError> {
    let GradeRequest { tests, pass_at } =
        json::object(content).map_err(|error| name_the_test(error, content))?;
    TESTS.check(tests.0.len())?;
    let pass_at = pass_at.map(|share| share.0);
    let (mut submission, mut names) =
        (Submission { pass_at, ..Default::default() }, HashSet::new());
    for (number, Object(test)) in (1..).zip(tests.0) {
        let GradeTest { name, input, expected, recipe, output, failure, weight, .. } = test;
        let name = name.unwrap_or_else(|| format!("{number}"));
        let (failure, weight) = (failure.map(|name| name.0), weight.map(|weight| weight.0));
        let fields = Fields { failure, weight, ..fields(input, expected, recipe, output) };
        let added = match names.insert(name.clone()) {
            true => submission.add::<P>(&name, fields),
            false => Err(ApiError::invalid("two tests have this name")),
        };
        added.map_err(|error| error.in_test(&name))?;
    }
    Ok(submission)
}

fn fields(
    input: Option<String>,
    expected: Option<String>,
    recipe: Option<Object<PartialRecipe>>,
    output: Option<AnyString>,
) -> Fields {
    Fields {
        input: input.map(Text::from),
        expected: expected.map(Text::from),
        recipe: recipe.map(|recipe| recipe.0),
        output: output.map(|output| output.0),
        ..Fields::default()
    }
}

/// JSON of the wrong shape stops the reader inside a test, perhaps before its name.
fn name_the_test(error: ApiError, content: &Content) -> ApiError {
    #[derive(Deserialize)]
    struct Names {
        tests: Capped<Object<Name>, { TESTS.most }>,
    }
    #[derive(Deserialize)]
    struct Name {
        name: Option<String>,
    }
    let Some(index) = error.json_index.map(usize::from) else { return error };
    let names = json::object::<Names>(content).map_or(Vec::new(), |names| names.tests.0);
    let name = names.into_iter().nth(index).and_then(|test| test.0.name);
    error.in_test(&name.unwrap_or_else(|| (index + 1).to_string()))
}
