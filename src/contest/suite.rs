//! The tests that a contest should use.

use hashbrown::HashSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::Problem;
use super::generate::{self, MAX_SEED, Recipe, Size, SuiteTest, Test};
use super::recipe::PartialRecipe;
use crate::diagnostic::Diagnostic;
use crate::text::count_byte;

/// What a suite's outputs may have in all, beyond the longest right ones. Its tests share this equally.
const SPARE_OUTPUT_BYTES: usize = 1 << 20;

pub struct Suite {
    pub seed: u64,
    pub version: u32,
    /// The smallest first.
    pub tests: Vec<ListedTest>,
    pub attachments: Vec<Attachment>,
}

/// A file that contestants get with the statement.
pub struct Attachment {
    pub name: &'static str,
    pub content: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct ListedTest {
    pub name: String,
    /// What the test is for.
    pub description: &'static str,
    pub recipe: PartialRecipe,
}

/// A test that has no name and no seed yet.
pub struct Draft {
    /// Decides its seed. A fault in its text is reported at this line.
    pub number: usize,
    pub size: Size,
    pub text: Option<String>,
}

impl Suite {
    pub fn of_generator<P: Problem>(seed: u64, version: u32) -> Result<Self, Diagnostic> {
        let listed = |test: SuiteTest| ListedTest {
            name: test.name(),
            description: test.description(),
            recipe: test.recipe(seed, version).into(),
        };
        let tests = generate::suite::<P>(seed, version)?.map(listed).collect();
        Ok(Self { seed, version, tests, attachments: Vec::new() })
    }

    /// Names the tests by counting them. One that repeats an earlier input is left out.
    pub fn numbered<P: Problem>(
        seed: u64,
        version: u32,
        description: &'static str,
        drafts: impl Iterator<Item = Draft>,
    ) -> Result<Self, Diagnostic> {
        generate::generator::<P>(seed, version)?;
        let mut inputs = HashSet::new();
        let mut recipes = Vec::new();
        for Draft { number, size, text } in drafts {
            let recipe =
                Recipe { seed: seed_of_test(seed, number), size, test: None, version, text };
            let test = generate::generate::<P>(&recipe).map_err(|mut fault| {
                fault.place.line = Some(number);
                fault
            })?;
            if inputs.insert(test.input) {
                recipes.push(recipe);
            }
        }
        // Judges sort tests by name.
        let digits = recipes.len().to_string().len();
        let mut tests = Vec::new();
        for (number, recipe) in (1..).zip(recipes) {
            let name = format!("{number:0digits$}");
            tests.push(ListedTest { name, description, recipe: recipe.into() });
        }
        Ok(Self { seed, version, tests, attachments: Vec::new() })
    }

    /// The most bytes that a run may print on one of these tests.
    ///
    /// A right output may end its lines with CR LF, and keep blanks wherever the input had characters.
    pub fn output_limit(&self, input: &str, expected: &str) -> usize {
        let with_cr_lf = |text: &str| text.len() + count_byte(b'\n', text.as_bytes());
        with_cr_lf(input).max(with_cr_lf(expected)) + SPARE_OUTPUT_BYTES / self.tests.len()
    }

    /// A file for the jury to keep beside the tests.
    pub fn seed_record(&self) -> String {
        let Self { seed, version, tests, attachments } = self;
        let tests: Vec<&str> = tests.iter().map(|test| test.name.as_str()).collect();
        let attachments: Vec<&str> = attachments.iter().map(|attachment| attachment.name).collect();
        format!(
            "# Keep this from contestants: it makes the tests again.\n\
             seed: {seed}\n\
             version: {version}\n\
             tests: {tests:?}\n\
             attachments: {attachments:?}\n"
        )
    }
}

/// The suite's seed is rotated, so that neighbouring seeds differ in other bits than the numbers do.
fn seed_of_test(suite_seed: u64, number: usize) -> u64 {
    const SEED_BITS: u32 = MAX_SEED.count_ones();
    const NUMBER_BITS: u32 = 20;
    let high = (suite_seed << NUMBER_BITS) & MAX_SEED;
    let low = suite_seed >> (SEED_BITS - NUMBER_BITS);
    (high | low) ^ number as u64
}

impl ListedTest {
    pub fn generate<P: Problem>(&self) -> Result<Test, Diagnostic> {
        generate::generate::<P>(&self.recipe.clone().stored::<P>()?)
    }
}
