//! Checking an input against the rules of its statement.

use schemars::JsonSchema;
use serde::Serialize;

use super::solve::{INPUT, cases, take_input};
use super::{Context, Estimate, Operation, Reply, Step};
use crate::cancel::Cancel;
use crate::contest::cost::{self, Workload};
use crate::contest::input::{Input, Source};
use crate::contest::judge::TestCache;
use crate::contest::notes::{Listed, Notes};
use crate::contest::{Problem, generate};
use crate::diagnostic::{Code, Diagnostic};
use crate::fields::{Declaration, Fields, Flag, Key};

pub const VERSION: Key<u32> =
    Key::scalar("version", "The generator whose bounds to hold it to: by default the newest.")
        .with_flag(Flag::Value { long: "version", value_name: "VERSION" });

pub struct Validate<P: Problem> {
    /// A text that cannot be decoded is a violation, and no error.
    input: Result<Input<'static>, Diagnostic>,
    bounds: &'static P::Bounds,
}

#[derive(Serialize, JsonSchema)]
pub struct Validation {
    pub valid: bool,
    /// At most 100.
    pub violations: Vec<Diagnostic>,
    /// How many more there were, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violations_omitted: Option<usize>,
}

impl<P: Problem> Operation for Validate<P> {
    type Problem = P;
    type Result = Validation;

    const NAME: &str = "validate";
    const FIELDS: &[Declaration] = &[VERSION.declaration, INPUT, cases::<P>().declaration];
    const WORKLOAD: Workload = Workload::Solve;
    const TAKES_TEXT: bool = true;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let version = fields.get(&VERSION)?.unwrap_or(generate::newest::<P>());
        let bounds = generate::bounds::<P>(version)?;
        match take_input::<P>(fields) {
            Err(fault) if fault.code != Code::InvalidEncoding => Err(fault),
            input => Ok(Self { input, bounds }),
        }
    }

    fn estimate(&self, _: &TestCache) -> Estimate {
        let cost = self.input.as_ref().map(cost::of_validating::<P>).unwrap_or_default();
        Estimate { workload: Self::WORKLOAD, cost }
    }

    fn run(self, context: &mut Context) -> Result<Step<Validation>, Diagnostic> {
        self.run_with(P::parse, context)
    }
}

impl<P: Problem> Validate<P> {
    /// For a problem whose parser has options.
    pub fn run_with(
        self,
        parser: impl for<'a> FnOnce(
            &Source<'a>,
            &mut Notes,
            &Cancel,
        ) -> Result<Vec<P::Case<'a>>, Diagnostic>,
        context: &mut Context,
    ) -> Result<Step<Validation>, Diagnostic> {
        let mut notes = Notes::strict();
        let checked = self.input.and_then(|input| {
            let cases = input.parse_with(P::CASE_SHAPE, parser, &mut notes, context.cancel)?;
            P::check_bounds(self.bounds, &input, &cases, &mut notes);
            Ok(())
        });
        if let Err(fault) = checked {
            // These say nothing of whether the input is legal.
            if fault.code.is_limit() || fault.code == Code::DeadlineExceeded {
                return Err(fault);
            }
            notes.warn(fault.code, |_| fault);
        }
        context.stopwatch.parsed();
        let violations = notes.into_list();
        let validation = Validation {
            valid: violations.notes.is_empty(),
            violations_omitted: violations.omitted_if_any(),
            violations: violations.notes,
        };
        Ok(Step::Done(Reply::new::<P>(validation, Listed::default(), context)))
    }
}
