//! Listing the tests that a contest should use.

use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Context, Estimate, Operation, Reply, Step};
use crate::cancel::Cancel;
use crate::contest::cost::{self, Workload};
use crate::contest::judge::{JuryData, TestCache};
use crate::contest::notes::Listed;
use crate::contest::suite::{ListedTest, Suite};
use crate::contest::{Problem, generate};
use crate::diagnostic::Diagnostic;
use crate::fields::{Declaration, Fields, Flag, Key};

pub const SEED: Key<u64> =
    Key::scalar("seed", "Up to 2^53-1, and drawn if absent. Whoever knows it can make the tests.")
        .with_flag(Flag::Value { long: "seed", value_name: "SEED" });
pub const VERSION: Key<u32> = Key::scalar(
    "version",
    "The generator: by default the newest. With it, a seed gives the same bytes in every release.",
)
.with_flag(Flag::Value { long: "version", value_name: "VERSION" });

/// A request for a suite, which the command line also writes out as files or as a package.
pub trait SuiteRequest: Operation {
    fn seed(&self) -> u64;

    fn version(&self) -> u32;

    /// Tests from material that came with the request, in place of the generator's own.
    fn own_suite(&self, _: &Cancel) -> Result<Option<Suite>, Diagnostic> {
        Ok(None)
    }

    /// Why a secret seed would not make these tests secret, if it would not.
    fn leak(&self) -> Option<&'static str> {
        None
    }

    fn suite(&self, cancel: &Cancel) -> Result<Suite, Diagnostic> {
        match self.own_suite(cancel)? {
            Some(suite) => Ok(suite),
            None => Suite::of_generator::<Self::Problem>(self.seed(), self.version()),
        }
    }
}

pub struct ListSuite<P> {
    seed: u64,
    version: u32,
    problem: PhantomData<P>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Suite")]
pub struct Listing {
    seed: u64,
    version: u32,
    /// The smallest first. With an `output` added to each, they are the `tests` of a grade.
    tests: Vec<LimitedTest>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SuiteTest")]
struct LimitedTest {
    #[serde(flatten)]
    listed: ListedTest,
    /// A run that prints more is `output_limit_exceeded`. Outputs within these limits fit in one grade.
    output_limit_bytes: usize,
}

impl Listing {
    /// Each test is made, to learn its size, and is then in the cache when its input is asked for.
    pub fn of<P: Problem>(suite: &Suite, context: &Context) -> Result<Self, Diagnostic> {
        let mut tests = Vec::new();
        for listed in &suite.tests {
            context.cancel.check()?;
            let jury = JuryData::Recipe(listed.recipe.clone().stored::<P>()?);
            let solved = context.cache.get_or_make::<P>(&jury, context.cancel)?;
            let output_limit_bytes = suite.output_limit(&solved.input, &solved.key.text);
            tests.push(LimitedTest { listed: listed.clone(), output_limit_bytes });
        }
        Ok(Self { seed: suite.seed, version: suite.version, tests })
    }
}

impl<P: Problem> Operation for ListSuite<P> {
    type Problem = P;
    type Result = Listing;

    const NAME: &str = "suite";
    const FIELDS: &[Declaration] = &[SEED.declaration, VERSION.declaration];
    const WORKLOAD: Workload = Workload::Judging;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let seed = fields.get(&SEED)?.unwrap_or_else(generate::fresh_seed);
        let version = fields.get(&VERSION)?.unwrap_or(generate::newest::<P>());
        Ok(Self { seed, version, problem: PhantomData })
    }

    fn estimate(&self, cache: &TestCache) -> Estimate {
        // A version that has no suite costs nothing, and is refused when the request is run.
        let tests = generate::suite::<P>(self.seed, self.version).into_iter().flatten();
        let recipes: Vec<JuryData> =
            tests.map(|test| JuryData::Recipe(test.recipe(self.seed, self.version))).collect();
        let making = cost::of_judging::<P>(recipes.iter().map(|recipe| (recipe, 0)), cache);
        Estimate { workload: Self::WORKLOAD, cost: cost::OF_LISTING + making }
    }

    fn run(self, context: &mut Context) -> Result<Step<Listing>, Diagnostic> {
        let suite = self.suite(context.cancel)?;
        let listing = Listing::of::<P>(&suite, context)?;
        Ok(Step::Done(Reply::new::<P>(listing, Listed::default(), context)))
    }
}

impl<P: Problem> SuiteRequest for ListSuite<P> {
    fn seed(&self) -> u64 {
        self.seed
    }

    fn version(&self) -> u32 {
        self.version
    }
}
