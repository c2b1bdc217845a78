//! Seeded tests. A recipe gives the same bytes on every platform and in every release.

use std::hash::{BuildHasher, RandomState};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Failure, Problem};
use crate::diagnostic::{Code, Diagnostic};
use crate::random::{Random, mix};
use crate::strict_fields;

/// The largest integer that every JSON reader keeps exactly.
const MAX_SEED: u64 = (1 << 53) - 1;

/// All that decides a generated test.
pub struct Recipe {
    pub seed: u64,
    pub size: Size,
    pub version: u32,
    pub text: Option<String>,
}

/// What to generate. The same recipe always gives the same test.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Recipe")]
pub struct PartialRecipe {
    /// Needed to judge. To generate, the service draws one if there is none.
    #[serde(
        default,
        deserialize_with = "strict_fields::number",
        skip_serializing_if = "Option::is_none"
    )]
    #[schemars(with = "u64", range(max = MAX_SEED))]
    pub seed: Option<u64>,
    /// The default is `small`.
    #[serde(
        default,
        deserialize_with = "strict_fields::name",
        skip_serializing_if = "Option::is_none"
    )]
    #[schemars(with = "Size")]
    pub size: Option<Size>,
    /// Which generator to use. The default is 1 with a seed, and the newest without one.
    #[serde(
        default,
        deserialize_with = "strict_fields::number",
        skip_serializing_if = "Option::is_none"
    )]
    #[schemars(with = "u32", range(min = 1))]
    pub version: Option<u32>,
    /// For fill, the line to hide letters in: up to 2000 characters, with a letter and no `#`.
    /// The default is a built-in practice paragraph.
    pub text: Option<String>,
}

/// `small` is a few cases that a person can read, `max` is as large as the statement allows, and
/// `edge` has the corners that wrong programs miss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Size {
    #[default]
    Small,
    Max,
    Edge,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Test {
    pub input: String,
    pub expected: String,
}

/// One version of a problem's generator.
pub enum Generator {
    /// Makes a test from nothing.
    BySize(fn(Size, &mut Random) -> Result<Test, Failure>),
    /// Makes a test from the recipe's text, if it has one.
    FromText(fn(Option<&str>, Size, &mut Random) -> Result<Test, Failure>),
}

impl PartialRecipe {
    /// The recipe of a test that exists already, which only a seed can name.
    pub fn stored(self) -> Result<Recipe, Diagnostic> {
        let Self { seed, size, version, text } = self;
        let seed =
            seed.ok_or_else(|| Diagnostic::new(Code::InvalidSeed, "the recipe has no `seed`"))?;
        Ok(Recipe { seed, size: size.unwrap_or_default(), version: version.unwrap_or(1), text })
    }

    /// With no seed, a fresh test from the newest generator.
    pub fn or_fresh<P: Problem>(self) -> Recipe {
        let Self { seed, size, version, text } = self;
        Recipe {
            version: version.unwrap_or(if seed.is_some() { 1 } else { P::GENERATORS.len() as u32 }),
            // Each `RandomState` has a key of its own, from the system's randomness.
            seed: seed.unwrap_or_else(|| RandomState::new().hash_one(()) & MAX_SEED),
            size: size.unwrap_or_default(),
            text,
        }
    }
}

pub fn takes_text<P: Problem>() -> bool {
    matches!(P::GENERATORS, [.., Generator::FromText(_)])
}

pub fn generate<P: Problem>(recipe: &Recipe) -> Result<Test, Failure> {
    if recipe.seed > MAX_SEED {
        let detail = format!("the seed must be from 0 to {MAX_SEED}");
        return Err(Diagnostic::new(Code::InvalidSeed, detail).into());
    }
    let Some(generator) = P::GENERATORS.get((recipe.version as usize).wrapping_sub(1)) else {
        let (version, newest) = (recipe.version, P::GENERATORS.len());
        let detail = format!("there is no generator version {version}; the newest is {newest}");
        return Err(Diagnostic::new(Code::UnknownVersion, detail).into());
    };
    let random = &mut Random::new(mix(recipe.seed));
    match (generator, recipe.text.as_deref()) {
        (Generator::FromText(generate), text) => generate(text, recipe.size, random),
        (Generator::BySize(generate), None) => generate(recipe.size, random),
        (Generator::BySize(_), Some(_)) => {
            Err(Diagnostic::new(Code::InvalidText, format!("{} takes no text", P::NAME)).into())
        }
    }
}
