//! Generating a test, and listing a suite.

use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Context, Estimate, Operation, Reply};
use crate::contest::Problem;
use crate::contest::cost::{self, Workload};
use crate::contest::generate::{self, PartialRecipe, Recipe, Size, Test};
use crate::contest::judge::{JuryData, TestCache};
use crate::contest::notes::Listed;
use crate::contest::suite::Suite;
use crate::diagnostic::Diagnostic;
use crate::fields::Fields;

pub struct Generate<P> {
    recipe: Recipe,
    only: Option<Only>,
    problem: PhantomData<P>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Only {
    Input,
    Expected,
}

#[derive(Serialize, JsonSchema)]
pub struct Generation {
    pub seed: u64,
    /// Absent for a test of the suite.
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Size>,
    /// Its name, for a test of the suite.
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<String>,
    pub version: u32,
    /// All that makes this test again. Send it as it is to `generate`, `judge` or `grade`.
    recipe: PartialRecipe,
    #[serde(flatten)]
    pub files: Test,
}

pub struct ListSuite<P: Problem> {
    pub seed: u64,
    pub version: u32,
    pub material: P::Material,
}

impl<P: Problem> Operation for Generate<P> {
    type Problem = P;
    type Result = Generation;

    const NAME: &str = "generate";
    const WORKLOAD: Workload = Workload::Judging;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let only = fields.scalar("only", "Gives that file alone, as plain text.");
        let recipe = PartialRecipe::nested(fields, "recipe");
        let recipe = recipe.unwrap_or_else(|| PartialRecipe::take(fields)).or_fresh::<P>()?;
        Ok(Self { recipe, only, problem: PhantomData })
    }

    fn estimate(&self, cache: &TestCache) -> Estimate {
        let (workload, cost) = match self.recipe.test {
            Some(_) => {
                let jury = JuryData::Recipe(self.recipe.clone());
                (Workload::Judging, cost::of_judging::<P>([(&jury, 0)].into_iter(), cache))
            }
            None => (Workload::Solve, P::generating_cost(&self.recipe)),
        };
        Estimate { workload, cost, held_bytes: 0 }
    }

    fn run(self, context: &mut Context) -> Result<Reply<Generation>, Diagnostic> {
        let Self { recipe, only, .. } = self;
        // Every submission asks for the same tests of a suite. One for practice is seldom seen again.
        let mut files = match recipe.test {
            Some(_) => {
                let jury = JuryData::Recipe(recipe.clone());
                let test = context.cache.get_or_make::<P>(&jury, context.cancel)?;
                Test { input: test.input.clone(), expected: test.key.text.clone() }
            }
            None => generate::generate::<P>(&recipe)?,
        };
        let plain_text = only.map(|only| match only {
            Only::Input => std::mem::take(&mut files.input),
            Only::Expected => std::mem::take(&mut files.expected),
        });
        let label = only.map(|_| ("recipe", recipe.to_query()));
        let (seed, version, recipe) = (recipe.seed, recipe.version, PartialRecipe::from(recipe));
        let (size, test) = (recipe.size, recipe.test.clone());
        let generation = Generation { seed, size, test, version, recipe, files };
        let mut reply = Reply::new::<P>(generation, Listed::default(), context);
        (reply.plain_text, reply.label) = (plain_text, label);
        Ok(reply)
    }
}

impl<P: Problem> Operation for ListSuite<P> {
    type Problem = P;
    type Result = Suite;

    const NAME: &str = "suite";
    const WORKLOAD: Workload = Workload::Judging;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let seed = fields.scalar("seed", "Drawn if absent. Whoever knows it can make the tests.");
        let version = fields.scalar("version", "The generator: by default the newest.");
        Ok(Self {
            seed: seed.unwrap_or_else(generate::fresh_seed),
            version: version.unwrap_or(generate::newest::<P>()),
            material: P::material(fields)?,
        })
    }

    fn estimate(&self, _: &TestCache) -> Estimate {
        let cost = cost::OF_LISTING + P::material_cost(&self.material);
        Estimate { workload: Self::WORKLOAD, cost, held_bytes: 0 }
    }

    fn run(self, context: &mut Context) -> Result<Reply<Suite>, Diagnostic> {
        let suite = P::suite(&self.material, self.seed, self.version)?;
        Ok(Reply::new::<P>(suite, Listed::default(), context))
    }
}
