//! Solving a puzzle, and the two fields that can hold one.

use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use super::{Context, Estimate, Operation, Reply, Step};
use crate::contest::Problem;
use crate::contest::cases::Cases;
use crate::contest::cost::{self, Workload};
use crate::contest::input::{CASES, CaseShape, Input, LINES};
use crate::contest::judge::TestCache;
use crate::contest::notes::Notes;
use crate::contest::solve::{self, Solution};
use crate::diagnostic::{Code, Diagnostic};
use crate::fields::{Declaration, Fields, Json, Key};

pub const INPUT: Declaration = Declaration::file("input", "The problem text.");
pub const FORMAT: Key<Format> = Key::scalar(
    "format",
    "`text` gives `output` alone, as does an `Accept` that prefers `text/plain`.",
);

pub struct Solve<P> {
    input: Input<'static>,
    format: Format,
    problem: PhantomData<P>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum Format {
    #[default]
    Json,
    Text,
}

impl<P: Problem> Operation for Solve<P> {
    type Problem = P;
    type Result = Solution<P::Answer>;

    const NAME: &str = "solve";
    const FIELDS: &[Declaration] = &[INPUT, cases::<P>().declaration, FORMAT.declaration];
    const WORKLOAD: Workload = Workload::Solve;
    const TAKES_TEXT: bool = true;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let format = fields.get(&FORMAT)?.unwrap_or_default();
        let input = take_input::<P>(fields)?;
        Ok(Self { input, format, problem: PhantomData })
    }

    fn estimate(&self, _: &TestCache) -> Estimate {
        Estimate { workload: Self::WORKLOAD, cost: cost::of_solving::<P>(&self.input) }
    }

    fn run(self, context: &mut Context) -> Result<Step<Self::Result>, Diagnostic> {
        let mut notes = Notes::lenient();
        let cases = self.input.parse::<P>(&mut notes, context.cancel)?;
        context.stopwatch.parsed();
        let solution = solve::solve::<P>(cases, context.cancel)?;
        let mut reply = Reply::new::<P>(solution, notes.into_list(), context);
        if self.format == Format::Text {
            reply.plain_text = Some(std::mem::take(&mut reply.result.output));
        }
        Ok(Step::Done(reply))
    }
}

pub const fn cases<P: Problem>() -> Key<Cases> {
    let description = "In place of `input`, bare cases with no count, size or terminator.";
    Key::nested("cases", description, &[], cases_schema::<P>, |field| field.nested(read_cases::<P>))
}

/// From [`INPUT`] or from [`cases`].
pub fn take_input<P: Problem>(fields: &mut Fields) -> Result<Input<'static>, Diagnostic> {
    if let Some(cases) = fields.get(&cases::<P>())? {
        if fields.is_given(&INPUT) {
            return Err(Diagnostic::invalid_request("send `input` or `cases`, and not both"));
        }
        return Ok(Input::Cases(cases));
    }
    let Some(file) = fields.take_file(&INPUT) else {
        return Err(Diagnostic::invalid_request("the request needs `input` or `cases`"));
    };
    match file.into_text() {
        Ok(text) => Ok(Input::Text(text)),
        Err(fault) if fault.code == Code::InvalidRequest => {
            Err(fault
                .hint("`input` is the whole text as one string; arrays of lines go in `cases`"))
        }
        Err(fault) => Err(fault),
    }
}

/// It stops just past the limits, which the parser then reports.
fn read_cases<P: Problem>(json: Json) -> Result<Cases, Diagnostic> {
    let mut cases = Cases::default();
    for case in json.array()?.take(CASES.most + 1) {
        match P::CASE_SHAPE {
            CaseShape::Lines => {
                let lines_left = LINES.most + 1 - cases.line_count();
                for line in case.array()?.take(lines_left) {
                    cases.push_line(&line.string::<String>()?);
                }
            }
            CaseShape::String => cases.push_line(&case.string::<String>()?),
        }
        cases.end_case();
    }
    cases.shrink_to_fit();
    Ok(cases)
}

fn cases_schema<P: Problem>(generator: &mut SchemaGenerator) -> Schema {
    match P::CASE_SHAPE {
        CaseShape::Lines => generator.subschema_for::<Vec<Vec<String>>>(),
        CaseShape::String => generator.subschema_for::<Vec<String>>(),
    }
}
