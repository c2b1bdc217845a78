//! A submission as a multipart form. A form sends an empty part for each field that was left alone.

use std::str::FromStr;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::Error;

use super::{Fields, Submission};
use crate::contest::Problem;
use crate::contest::grade::{TESTS, looks_like_a_test};
use crate::contest::judge::{RunFailure, Scoring};
use crate::diagnostic::{Code, Diagnostic, MAX_QUOTE, quote, shorten};
use crate::http::request::content::Content;
use crate::http::request::json;
use crate::http::request::multipart::{self, Label};
use crate::http::response::error::ApiError;
use crate::text::Text;

pub const JUDGE_PARTS: [&str; 5] = ["input", "expected", "recipe", "output", PASS_AT];
/// In a grade, the parts NAME.EXTENSION make the test NAME.
pub const EXTENSIONS: [&str; 6] = ["in", "ans", "recipe", "out", "failure", "weight"];
const PASS_AT: &str = "pass_at";
const MAX_UNUSED_PARTS: usize = 10;

type Parts = [Option<Content>; EXTENSIONS.len()];

/// The test, and the pass mark.
pub(super) fn one<P: Problem>(
    content: &Content,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Fields, Option<f64>), ApiError> {
    let [input, expected, recipe, output, pass_at] =
        multipart::named(content, JUDGE_PARTS, |label| warn_of(label, warnings))?;
    let fields = fields::<P>([input, expected, recipe, output, None, None])?;
    Ok((fields, value(pass_at, PASS_AT, f64::from_str)?))
}

pub fn all<P: Problem>(content: &Content) -> Result<Submission, ApiError> {
    let (mut tests, mut pass_at, mut warnings) = (Vec::<(String, Parts)>::new(), None, Vec::new());
    multipart::each_part(content, |label, part| {
        if label.name == PASS_AT {
            return multipart::put_once(&mut pass_at, PASS_AT, part);
        }
        let Some((name, extension)) = label.name.rsplit_once('.') else {
            return check_stray(&label).map(|()| warn_of(&label, &mut warnings));
        };
        let index = EXTENSIONS.iter().position(|&known| known == extension);
        let index = index.ok_or_else(|| misnamed(&label).in_test(name))?;
        let place = tests.iter().rposition(|test| test.0 == name).unwrap_or(tests.len());
        if place == tests.len() {
            TESTS.check(place + 1)?;
            tests.push((name.to_owned(), Parts::default()));
        }
        let slot = &mut tests[place].1[index];
        multipart::put_once(slot, &label.name, part).map_err(|error| error.in_test(name))
    })?;

    let pass_at = value(pass_at, PASS_AT, f64::from_str)?;
    let mut submission = Submission { tests: Vec::new(), pass_at, warnings };
    for (name, parts) in tests {
        let added = fields::<P>(parts).and_then(|fields| submission.add::<P>(&name, fields));
        added.map_err(|error| error.in_test(&name))?;
    }
    Ok(submission)
}

/// A part with no extension may be a form's button. If it may be a test instead, that is an error.
fn check_stray(label: &Label) -> Result<(), ApiError> {
    if label.name.is_empty() {
        return Err(ApiError::invalid("a part's name is missing, or is not UTF-8"));
    }
    let may_be_a_test = |name: &String| {
        let mut words = name.split(|c: char| !c.is_alphabetic());
        let is_numbered = name.contains(|c: char| c.is_ascii_digit());
        looks_like_a_test(name)
            || (is_numbered && words.any(|word| EXTENSIONS.contains(&&*word.to_lowercase())))
    };
    match [&label.name, &label.file_name].into_iter().any(may_be_a_test) {
        true => Err(misnamed(label)),
        false => Ok(()),
    }
}

fn warn_of(label: &Label, warnings: &mut Vec<Diagnostic>) {
    if warnings.len() < MAX_UNUSED_PARTS {
        let detail =
            format!("the part {} is no field of a test, and was ignored", quote(&label.name));
        warnings.push(Diagnostic::new(Code::Unused, detail));
    }
}

fn misnamed(label: &Label) -> ApiError {
    let name = quote(&label.name);
    ApiError::invalid(format!("the part {name} must end in .{}", EXTENSIONS.join(" or .")))
}

fn fields<P: Problem>(parts: Parts) -> Result<Fields, ApiError> {
    let [input, expected, recipe, output, failure, weight] = parts;
    let is_filled = |part: &Content| !part.bytes.is_empty();
    let recipe = recipe.filter(is_filled).map(|part| json::object(&part));
    let recipe = recipe.transpose().map_err(|error| error.about("recipe"))?;
    let failure = value(failure, "failure", |name| -> Result<_, Error> {
        RunFailure::deserialize(name.into_deserializer())
    })?;
    // Where only the jury knows the answer, an empty one is an answer too.
    let needs_expected = recipe.is_none() && P::SCORING == Scoring::ByLine;
    let output = output.filter(|part| is_filled(part) || failure.is_none());
    Ok(Fields {
        input: text(input.filter(|part| is_filled(part) || recipe.is_none()), "input")?,
        expected: text(expected.filter(|part| is_filled(part) || needs_expected), "expected")?,
        recipe,
        output: output.map(|part| part.bytes.to_vec()),
        failure,
        weight: value(weight, "weight", f64::from_str)?,
    })
}

fn text(part: Option<Content>, name: &str) -> Result<Option<Text<'static>>, ApiError> {
    let text = part.map(|part| part.text().map(Text::into_owned));
    text.transpose().map_err(|error| error.about(name))
}

/// A part that holds one word or number.
fn value<T, E: ToString>(
    part: Option<Content>,
    name: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, ApiError> {
    let text = text(part.filter(|part| !part.is_blank()), name)?;
    let value = text.map(|text| parse(&shorten(text.as_str().trim(), MAX_QUOTE / 4)));
    value.transpose().map_err(|error| ApiError::invalid(error.to_string()).about(name))
}
