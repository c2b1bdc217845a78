//! The tests and outputs that `judge` and `grade` take, from JSON or from multipart.

use hashbrown::HashSet;
use schemars::JsonSchema;
use serde::Deserialize;

use super::content::Content;
use super::json::{self, AnyString, Capped};
use super::multipart;
use crate::contest::Problem;
use crate::contest::generate::PartialRecipe;
use crate::contest::grade::TESTS;
use crate::contest::judge::{JuryData, Scoring};
use crate::diagnostic::quote;
use crate::http::response::error::ApiError;
use crate::strict_fields::Object;
use crate::text::Text;

/// The parts of one test: by name for `judge`, and by extension for `grade`.
pub const PARTS: [&str; 4] = ["input", "expected", "recipe", "output"];
pub const EXTENSIONS: [&str; 4] = ["in", "ans", "recipe", "out"];

/// One test, and what the contestant printed for it.
pub struct Attempt {
    pub jury: JuryData<'static>,
    pub output: Vec<u8>,
}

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
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GradeRequest {
    #[schemars(with = "Vec<GradeTest>", length(min = 1, max = TESTS.most))]
    tests: Capped<Object<GradeTest>, { TESTS.most }>,
}

/// As for `judge`, with a name.
// The fields are repeated because serde cannot deny unknown fields in a flattened struct.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GradeTest {
    /// The default is the test's number, from 1.
    name: Option<String>,
    input: Option<String>,
    expected: Option<String>,
    #[schemars(with = "Option<PartialRecipe>")]
    recipe: Option<Object<PartialRecipe>>,
    /// An empty string if the program printed nothing.
    #[schemars(with = "String")]
    output: AnyString,
}

impl Attempt {
    /// The memory that it takes as it waits to be judged.
    pub fn held_bytes(&self) -> usize {
        size_of::<Self>() + self.jury.bytes() + self.output.len()
    }

    pub fn read<P: Problem>(content: &Content) -> Result<Self, ApiError> {
        match content.is_multipart() {
            true => Self::from_parts::<P>(multipart::named(content, PARTS)?),
            false => Self::from_json(json::object(content)?),
        }
    }

    /// Each with its name, in order.
    pub fn read_all<P: Problem>(content: &Content) -> Result<Vec<(String, Self)>, ApiError> {
        let tests = match content.is_multipart() {
            true => Self::all_from_parts::<P>(content)?,
            false => Self::all_from_json(content)?,
        };
        if tests.is_empty() {
            let hint = "send `tests` in JSON, or multipart parts named NAME.in or NAME.recipe, and NAME.out";
            return Err(ApiError::invalid("there are no tests").hint(hint));
        }
        Ok(tests)
    }

    fn all_from_json(content: &Content) -> Result<Vec<(String, Self)>, ApiError> {
        let request = json::object::<GradeRequest>(content);
        let tests = request.map_err(|error| name_the_test(error, content))?.tests.0;
        TESTS.check(tests.len())?;
        let mut names = HashSet::new();
        let read =
            |(index, Object(GradeTest { name, input, expected, recipe, output })): (usize, _)| {
                let name = name.unwrap_or_else(|| (index + 1).to_string());
                let attempt = match names.insert(name.clone()) {
                    true => Self::from_json(JudgeRequest { input, expected, recipe, output }),
                    false => Err(ApiError::invalid("two tests have this name")),
                };
                attempt.map_err(|error| error.in_test(&name)).map(|attempt| (name, attempt))
            };
        tests.into_iter().enumerate().map(read).collect()
    }

    fn all_from_parts<P: Problem>(content: &Content) -> Result<Vec<(String, Self)>, ApiError> {
        let mut tests = Vec::<(String, [Option<Content>; 4])>::new();
        multipart::each_part(content, |part_name, part| {
            // A part with no extension is no file: a form's button, perhaps.
            let Some((name, extension)) = part_name.rsplit_once('.') else { return Ok(()) };
            let index =
                EXTENSIONS.iter().position(|&known| known == extension).ok_or_else(|| {
                    let detail = format!(
                        "the part {} must end in .{}",
                        quote(part_name),
                        EXTENSIONS.join(" or .")
                    );
                    ApiError::invalid(detail).in_test(name)
                })?;
            let place = tests.iter().rposition(|test| test.0 == name).unwrap_or(tests.len());
            if place == tests.len() {
                TESTS.check(place + 1)?;
                tests.push((name.to_owned(), Default::default()));
            }
            multipart::put_once(&mut tests[place].1[index], part_name, part)
                .map_err(|error| error.in_test(name))
        })?;
        let read = |(name, parts): (String, _)| {
            Self::from_parts::<P>(parts)
                .map_err(|error| error.in_test(&name))
                .map(|attempt| (name, attempt))
        };
        tests.into_iter().map(read).collect()
    }

    fn from_json(
        JudgeRequest { input, expected, recipe, output }: JudgeRequest,
    ) -> Result<Self, ApiError> {
        let jury = jury_data(
            input.map(Text::from),
            expected.map(Text::from),
            recipe.map(|recipe| recipe.0),
        )?;
        Ok(Self { jury, output: output.0 })
    }

    /// A form sends an empty part for each field that was left alone.
    fn from_parts<P: Problem>(
        [input, expected, recipe, output]: [Option<Content>; 4],
    ) -> Result<Self, ApiError> {
        let is_filled = |part: &Content| !part.bytes.is_empty();
        let recipe = recipe.filter(is_filled);
        // Where only the jury knows the answer, an empty one is an answer too.
        let needs_expected = recipe.is_none() && P::SCORING == Scoring::ByLine;
        let expected = expected.filter(|part| is_filled(part) || needs_expected);
        let input = input.filter(|part| is_filled(part) || recipe.is_none());
        let text = |part: Option<Content>, name| {
            let text = part.map(|part| part.text().map(Text::into_owned));
            text.transpose().map_err(|error| error.about(name))
        };
        let recipe = recipe
            .map(|part| json::object(&part))
            .transpose()
            .map_err(|error| error.about("recipe"))?;
        let jury = jury_data(text(input, "input")?, text(expected, "expected")?, recipe)?;
        let output = output
            .ok_or_else(|| ApiError::invalid("there is no part for the contestant's `output`"))?;
        Ok(Self { jury, output: output.bytes.to_vec() })
    }
}

fn jury_data(
    input: Option<Text<'static>>,
    expected: Option<Text<'static>>,
    recipe: Option<PartialRecipe>,
) -> Result<JuryData<'static>, ApiError> {
    match (input, expected, recipe) {
        (Some(input), expected, None) => Ok(JuryData::Files { input, expected }),
        (None, None, Some(recipe)) => Ok(JuryData::Recipe(recipe.stored()?)),
        (None, _, None) => Err(ApiError::invalid("a test needs its `input`, or else a `recipe`")),
        (_, _, Some(_)) => Err(ApiError::invalid(
            "a `recipe` stands for both `input` and `expected`, so send neither with it",
        )),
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
