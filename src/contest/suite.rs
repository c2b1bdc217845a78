//! A suite as a frontend gets it: the tests' names, descriptions and recipes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Problem;
use super::generate::{self, MAX_SEED, PartialRecipe, SuiteTest};
use crate::diagnostic::{Code, Diagnostic};
use crate::strict_fields;

/// Which suite to list.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SuiteRequest {
    /// The service draws one if there is none. Whoever knows it can make the tests.
    #[serde(default, deserialize_with = "strict_fields::number")]
    #[schemars(with = "u64", range(max = MAX_SEED), skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Which generator to use. The default is the newest.
    #[serde(default, deserialize_with = "strict_fields::number")]
    #[schemars(with = "u32", range(min = 3), skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
}

/// The tests that a contest should use.
#[derive(Serialize, JsonSchema)]
pub struct Suite {
    pub seed: u64,
    pub version: u32,
    /// The smallest first. With an `output` added to each, they are the `tests` of a grade.
    pub tests: Vec<ListedTest>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SuiteTest")]
pub struct ListedTest {
    pub name: String,
    /// What the test is for.
    pub description: &'static str,
    pub recipe: PartialRecipe,
}

impl Suite {
    pub fn list<P: Problem>(request: SuiteRequest) -> Result<Self, Diagnostic> {
        let seed = request.seed.unwrap_or_else(generate::fresh_seed);
        let version = request.version.unwrap_or_else(generate::newest::<P>);
        let listed = |test: SuiteTest| ListedTest {
            name: test.name(),
            description: test.description(),
            recipe: test.recipe(seed, version).into(),
        };
        let tests = generate::suite::<P>(seed, version)?.map(listed).collect();
        Ok(Self { seed, version, tests })
    }

    /// A generator that needs text has only the practice paragraphs to make a suite from.
    pub fn warning<P: Problem>() -> Option<Diagnostic> {
        generate::takes_text::<P>().then(|| {
            let detail = "these tests are made from the public practice paragraphs, \
                          so a program that looks those up gets every letter";
            Diagnostic::new(Code::PublicTests, detail)
                .hint("for a contest, make secret tests with `package --prose`")
        })
    }
}
