//! Seeded tests. A recipe gives the same bytes on every platform and in every release.

use std::hash::{BuildHasher, RandomState};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Failure, Problem};
use crate::diagnostic::{Code, Diagnostic, quote};
use crate::random::{Random, mix};
use crate::strict_fields;

/// The largest integer that every JSON reader keeps exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// All that decides a generated test.
#[derive(Clone)]
pub struct Recipe {
    pub seed: u64,
    pub size: Size,
    /// A test of the suite, which then decides the size.
    pub test: Option<SuiteTest>,
    pub version: u32,
    pub text: Option<String>,
}

/// What to generate. The same recipe always gives the same test.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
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
    /// In place of `size`, the name of a test of the suite. It needs version 3 or later.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<String>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// `small` is a few cases that a person can read, `max` is near the statement's bounds, and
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
pub struct Generator {
    pub sizes: Sizes,
    /// The tests that a contest should use, the smallest first. Early versions have none.
    pub suite: &'static [Series],
}

/// Makes a test of each size.
pub enum Sizes {
    FromNothing(fn(Size, &mut Random) -> Result<Test, Failure>),
    /// From the recipe's text, if it has one.
    FromText(fn(Option<&str>, Size, &mut Random) -> Result<Test, Failure>),
}

/// Tests of a suite that look for the same mistakes.
pub struct Series {
    pub label: &'static str,
    pub description: &'static str,
    /// A bound on what each costs to make.
    pub size: Size,
    pub count: usize,
    /// Takes the test's index in the series.
    pub make: fn(usize, &mut Random) -> Result<Test, Failure>,
}

#[derive(Clone, Copy)]
pub struct SuiteTest {
    /// In the suite, from 1.
    number: u64,
    series: &'static Series,
    index: usize,
}

impl SuiteTest {
    /// Its number is padded, because judges sort tests by name.
    pub fn name(self) -> String {
        format!("{:02}-{}", self.number, self.series.label)
    }

    pub fn description(self) -> &'static str {
        self.series.description
    }

    pub fn recipe(self, seed: u64, version: u32) -> Recipe {
        Recipe { seed, size: self.series.size, test: Some(self), version, text: None }
    }
}

impl PartialRecipe {
    /// The recipe of a test that exists already, which only a seed can name.
    pub fn stored<P: Problem>(self) -> Result<Recipe, Diagnostic> {
        match self.seed {
            Some(_) => self.or_fresh::<P>(),
            None => Err(Diagnostic::new(Code::InvalidSeed, "the recipe has no `seed`")),
        }
    }

    /// With no seed, a fresh test from the newest generator.
    pub fn or_fresh<P: Problem>(self) -> Result<Recipe, Diagnostic> {
        let Self { seed, size, test, version, text } = self;
        let version = version.unwrap_or(if seed.is_some() { 1 } else { newest::<P>() });
        let seed = seed.unwrap_or_else(fresh_seed);
        let Some(name) = test else {
            return Ok(Recipe { seed, size: size.unwrap_or_default(), test: None, version, text });
        };
        if size.is_some() || text.is_some() {
            let detail = "`test` names a whole test, so it takes no `size` and no `text`";
            return Err(Diagnostic::new(Code::InvalidTest, detail));
        }
        let test =
            suite::<P>(seed, version)?.find(|test| test.name() == name).ok_or_else(|| {
                let detail = format!("the {} suite has no test {}", P::NAME, quote(&name));
                Diagnostic::new(Code::InvalidTest, detail)
                    .hint("a test's name starts with its number")
            })?;
        Ok(test.recipe(seed, version))
    }

    /// A seed alone has to mean version 1 for ever, and whoever sends one may not know that.
    pub fn warning<P: Problem>(&self) -> Option<Diagnostic> {
        (self.seed.is_some() && self.version.is_none()).then(|| {
            let newest = newest::<P>();
            let detail =
                format!("a seed with no version means generator 1; the newest is {newest}");
            Diagnostic::new(Code::OldGenerator, detail)
                .hint("name the version; for a verdict to trust, use a whole suite")
        })
    }
}

impl From<Recipe> for PartialRecipe {
    fn from(Recipe { seed, size, test, version, text }: Recipe) -> Self {
        let (size, test) = (test.is_none().then_some(size), test.map(SuiteTest::name));
        Self { seed: Some(seed), size, test, version: Some(version), text }
    }
}

pub fn newest<P: Problem>() -> u32 {
    P::GENERATORS.len() as u32
}

pub fn fresh_seed() -> u64 {
    // Each `RandomState` has a key of its own, from the system's randomness.
    RandomState::new().hash_one(()) & MAX_SEED
}

pub fn takes_text<P: Problem>() -> bool {
    matches!(P::GENERATORS, [.., Generator { sizes: Sizes::FromText(_), .. }])
}

/// In the order in which to run them. The seed changes what they hold, and not their names.
pub fn suite<P: Problem>(
    seed: u64,
    version: u32,
) -> Result<impl Iterator<Item = SuiteTest>, Diagnostic> {
    let suite = generator::<P>(seed, version)?.suite;
    if suite.is_empty() {
        let detail = format!("generator {version} has no suite: name version {}", newest::<P>());
        return Err(Diagnostic::new(Code::UnknownVersion, detail));
    }
    let tests = suite.iter().flat_map(|series| (0..series.count).map(move |index| (series, index)));
    Ok((1..).zip(tests).map(|(number, (series, index))| SuiteTest { number, series, index }))
}

pub fn generate<P: Problem>(recipe: &Recipe) -> Result<Test, Failure> {
    let generator = generator::<P>(recipe.seed, recipe.version)?;
    if let Some(SuiteTest { number, series, index }) = recipe.test {
        return (series.make)(index, &mut Random::new(mix(mix(recipe.seed) ^ number)));
    }
    let random = &mut Random::new(mix(recipe.seed));
    match (&generator.sizes, recipe.text.as_deref()) {
        (Sizes::FromText(generate), text) => generate(text, recipe.size, random),
        (Sizes::FromNothing(generate), None) => generate(recipe.size, random),
        (Sizes::FromNothing(_), Some(_)) => {
            Err(Diagnostic::new(Code::InvalidText, format!("{} takes no text", P::NAME)).into())
        }
    }
}

fn generator<P: Problem>(seed: u64, version: u32) -> Result<&'static Generator, Diagnostic> {
    if seed > MAX_SEED {
        let detail = format!("the seed must be from 0 to {MAX_SEED}");
        return Err(Diagnostic::new(Code::InvalidSeed, detail));
    }
    P::GENERATORS.get((version as usize).wrapping_sub(1)).ok_or_else(|| {
        let newest = newest::<P>();
        let detail = format!("there is no generator version {version}; the newest is {newest}");
        Diagnostic::new(Code::UnknownVersion, detail)
    })
}
