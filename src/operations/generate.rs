//! Generating one test.

use std::marker::PhantomData;
use std::mem;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Context, Estimate, Label, Operation, Reply, Step};
use crate::contest::Problem;
use crate::contest::cost::{self, Workload};
use crate::contest::generate::{self, Recipe, Size, Test};
use crate::contest::judge::{JuryData, TestCache};
use crate::contest::notes::Listed;
use crate::contest::recipe::{self, PartialRecipe, RECIPE};
use crate::diagnostic::Diagnostic;
use crate::fields::{Declaration, Fields, Key};

const ONLY: Key<Only> = Key::scalar("only", "Gives that file alone, as plain text.");
const RECIPE_LABEL: Label =
    Label { name: "recipe", description: "With `only`: the recipe, as it is written in a query." };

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

impl<P: Problem> Operation for Generate<P> {
    type Problem = P;
    type Result = Generation;

    const NAME: &str = "generate";
    const FIELDS: &[Declaration] = &[
        ONLY.declaration,
        RECIPE.declaration,
        recipe::SEED.declaration,
        recipe::SIZE.declaration,
        recipe::TEST.declaration,
        recipe::VERSION.declaration,
        recipe::TEXT.declaration,
    ];
    const LABELS: &[Label] = &[RECIPE_LABEL];
    const WORKLOAD: Workload = Workload::Judging;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let only = fields.get(&ONLY)?;
        let recipe = take_recipe(fields)?.or_fresh::<P>()?;
        Ok(Self { recipe, only, problem: PhantomData })
    }

    fn estimate(&self, cache: &TestCache) -> Estimate {
        if self.recipe.test.is_none() {
            return Estimate { workload: Workload::Solve, cost: P::generating_cost(&self.recipe) };
        }
        let jury = JuryData::Recipe(self.recipe.clone());
        let cost = cost::of_judging::<P>([(&jury, 0)].into_iter(), cache);
        Estimate { workload: Workload::SuiteTest, cost }
    }

    fn run(self, context: &mut Context) -> Result<Step<Generation>, Diagnostic> {
        let files = self.files(context)?;
        let stated = PartialRecipe::from(self.recipe.clone());
        let generation = Generation {
            seed: self.recipe.seed,
            size: stated.size,
            test: stated.test.clone(),
            version: self.recipe.version,
            recipe: stated,
            files,
        };
        let mut reply = Reply::new::<P>(generation, Listed::default(), context);
        if let Some(only) = self.only {
            let file = match only {
                Only::Input => &mut reply.result.files.input,
                Only::Expected => &mut reply.result.files.expected,
            };
            reply.plain_text = Some(mem::take(file));
            reply.labels.push((RECIPE_LABEL, self.recipe.to_query()));
        }
        Ok(Step::Done(reply))
    }
}

impl<P: Problem> Generate<P> {
    /// Every submission asks for the same tests of a suite. One for practice is seldom seen again.
    fn files(&self, context: &Context) -> Result<Test, Diagnostic> {
        if self.recipe.test.is_none() {
            return generate::generate::<P>(&self.recipe);
        }
        let jury = JuryData::Recipe(self.recipe.clone());
        let test = context.cache.get_or_make::<P>(&jury, context.cancel)?;
        Ok(Test { input: test.input.clone(), expected: test.key.text.clone() })
    }
}

/// Either whole, or as fields of the request.
fn take_recipe(fields: &Fields) -> Result<PartialRecipe, Diagnostic> {
    let Some(whole) = fields.get(&RECIPE)? else { return PartialRecipe::take(fields) };
    if let Some(beside) = recipe::FIELDS.iter().find(|member| fields.is_given(member)) {
        let detail =
            format!("`recipe` decides the whole test, so send no `{}` beside it", beside.name);
        return Err(Diagnostic::invalid_request(detail));
    }
    Ok(whole)
}
