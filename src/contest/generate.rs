//! Seeded tests. A recipe gives the same bytes on every platform and in every release.

use std::hash::{BuildHasher, RandomState};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Problem;
use crate::diagnostic::{Code, Diagnostic, wire_name};
use crate::random::{Random, mix};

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

#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Test {
    pub input: String,
    pub expected: String,
}

/// One version of a problem's generator.
pub struct Generator<Bounds> {
    pub sizes: Sizes,
    /// The tests that a contest should use, the smallest first. Early versions have none.
    pub suite: &'static [Series],
    /// What the statement allows, and every test keeps to.
    pub bounds: Bounds,
}

/// Makes a test of each size.
pub enum Sizes {
    FromNothing(fn(Size, &mut Random) -> Result<Test, Diagnostic>),
    /// From the recipe's text, if it has one.
    FromText(fn(Option<&str>, Size, &mut Random) -> Result<Test, Diagnostic>),
}

/// Tests of a suite that look for the same mistakes.
pub struct Series {
    pub label: &'static str,
    pub description: &'static str,
    /// A bound on what each costs to make.
    pub size: Size,
    pub count: usize,
    /// Takes the test's index in the series.
    pub make: fn(usize, &mut Random) -> Result<Test, Diagnostic>,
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

impl Recipe {
    /// A test from the caller's own text needs that text too, which this leaves for them to add.
    pub fn to_query(&self) -> String {
        let which = match self.test {
            Some(test) => format!("test={}", test.name()),
            None => format!("size={}", wire_name(self.size)),
        };
        let text = if self.text.is_some() { "&text=" } else { "" };
        format!("seed={}&{which}&version={}{text}", self.seed, self.version)
    }
}

pub fn newest<P: Problem>() -> u32 {
    P::GENERATORS.len() as u32
}

pub fn fresh_seed() -> u64 {
    // Each `RandomState` has a key of its own, from the system's randomness.
    RandomState::new().hash_one(()) & MAX_SEED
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

pub fn generate<P: Problem>(recipe: &Recipe) -> Result<Test, Diagnostic> {
    let generator = generator::<P>(recipe.seed, recipe.version)?;
    if let Some(SuiteTest { number, series, index }) = recipe.test {
        let own_seed = mix(recipe.seed) ^ number;
        return (series.make)(index, &mut Random::new(mix(own_seed)));
    }
    let random = &mut Random::new(mix(recipe.seed));
    match (&generator.sizes, recipe.text.as_deref()) {
        (Sizes::FromText(generate), text) => generate(text, recipe.size, random),
        (Sizes::FromNothing(generate), None) => generate(recipe.size, random),
        (Sizes::FromNothing(_), Some(_)) => {
            Err(Diagnostic::new(Code::InvalidText, format!("{} takes no text", P::NAME)))
        }
    }
}

pub fn bounds<P: Problem>(version: u32) -> Result<&'static P::Bounds, Diagnostic> {
    Ok(&generator::<P>(0, version)?.bounds)
}

pub fn generator<P: Problem>(
    seed: u64,
    version: u32,
) -> Result<&'static Generator<P::Bounds>, Diagnostic> {
    if seed > MAX_SEED {
        let detail = format!("the seed must be from 0 to {MAX_SEED}");
        return Err(Diagnostic::new(Code::InvalidSeed, detail));
    }
    let index = (version as usize).checked_sub(1);
    index.and_then(|index| P::GENERATORS.get(index)).ok_or_else(|| {
        let newest = newest::<P>();
        let detail = format!("there is no generator version {version}; the newest is {newest}");
        Diagnostic::new(Code::UnknownVersion, detail)
    })
}
