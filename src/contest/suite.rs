//! The tests that a contest should use, and what its jury makes of them.

use schemars::JsonSchema;
use serde::Serialize;

use super::Problem;
use super::generate::{self, MAX_SEED, Recipe, Size, SuiteTest, Test};
use super::recipe::PartialRecipe;
use crate::diagnostic::Diagnostic;

#[derive(Serialize, JsonSchema)]
pub struct Suite {
    pub seed: u64,
    pub version: u32,
    /// The smallest first. With an `output` added to each, they are the `tests` of a grade.
    pub tests: Vec<ListedTest>,
    #[serde(skip)]
    pub attachments: Vec<Attachment>,
}

/// A file that contestants get with the statement.
pub struct Attachment {
    pub name: &'static str,
    pub content: String,
    /// A section of the statement that tells them of it.
    pub notice: &'static str,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SuiteTest")]
pub struct ListedTest {
    pub name: String,
    /// What the test is for.
    pub description: &'static str,
    pub recipe: PartialRecipe,
}

/// A suite's tests once they are made, and how they are to be marked.
pub struct Contest<'a> {
    pub samples: Vec<&'a Test>,
    pub secret: Vec<&'a Test>,
    pub attachments: &'a [Attachment],
    /// The organiser's own pass mark, which leaves no partial scores.
    pub pass_at: Option<f64>,
}

#[derive(Default)]
pub struct Jury {
    /// The least score that passes a test where there are no partial scores.
    pub pass_mark: f64,
    /// Whether no pass mark could be found that a good program reaches and a trivial one does not.
    pub is_unfair: bool,
    /// Programs that were made for these tests, each after its verdict and file name.
    pub submissions: Vec<(String, String)>,
    /// Whole lines for the organiser.
    pub report: String,
    pub warnings: Vec<String>,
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

    /// A file for the jury to keep beside the tests.
    pub fn seed_record(&self) -> String {
        let Self { seed, version, tests, .. } = self;
        let names: Vec<_> = tests.iter().map(|test| &test.name).collect();
        format!(
            "# Keep this from contestants: it makes the tests again.\nseed: {seed}\nversion: {version}\ntests: {names:?}\n"
        )
    }

    /// Tests that have no names of their own. Repeats are left out.
    pub fn numbered<P: Problem>(
        seed: u64,
        version: u32,
        description: &'static str,
        recipes: impl Iterator<Item = (usize, Size, Option<String>)>,
    ) -> Result<Self, Diagnostic> {
        let (mut inputs, mut distinct) = (hashbrown::HashSet::new(), Vec::new());
        generate::generator::<P>(seed, version)?;
        for (number, size, text) in recipes {
            // The seed is rotated within its 53 bits, to leave the low ones to the number.
            let seed = (seed << 20 & MAX_SEED | seed >> 33) ^ number as u64;
            let recipe = Recipe { seed, size, test: None, version, text };
            let test = generate::generate::<P>(&recipe).map_err(|mut fault| {
                fault.place.line = Some(number);
                fault
            })?;
            distinct.extend(inputs.insert(test.input).then_some(recipe));
        }
        // Judges sort tests by name.
        let digits = distinct.len().to_string().len();
        let listed = |(number, recipe): (usize, Recipe)| ListedTest {
            name: format!("{number:0digits$}"),
            description,
            recipe: recipe.into(),
        };
        Ok(Self {
            seed,
            version,
            tests: (1..).zip(distinct).map(listed).collect(),
            attachments: Vec::new(),
        })
    }
}

impl ListedTest {
    pub fn generate<P: Problem>(&self) -> Result<Test, Diagnostic> {
        generate::generate::<P>(&self.recipe.clone().stored::<P>()?)
    }
}
