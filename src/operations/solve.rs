//! Solving and validating a puzzle.

use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;

use super::{Context, Estimate, Operation, Reply};
use crate::contest::cost::{self, Workload};
use crate::contest::input::{CASES, CaseShape, Input, LINES};
use crate::contest::judge::TestCache;
use crate::contest::notes::Listed;
use crate::contest::solve::{self, Parsed, Solution};
use crate::contest::{Problem, generate};
use crate::diagnostic::{Code, Diagnostic, quote};
use crate::fields::{Declaration, Field, Fields, Json, Origin};

pub struct Solve<P: Problem> {
    pub input: Arc<Input<'static>>,
    pub options: P::Options,
    pub format: Format,
}

#[derive(Clone, Copy)]
pub enum Format {
    Json,
    Text,
    /// An index into the problem's own formats.
    Own(usize),
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{A}")]
pub struct Solved<A, O> {
    #[serde(flatten)]
    pub options: O,
    /// Exactly what a contestant's program should print.
    pub output: String,
    /// One for each case.
    pub answers: Vec<A>,
}

pub struct Validate<P: Problem> {
    /// A text that cannot be decoded is a violation.
    pub input: Result<Input<'static>, Diagnostic>,
    pub options: P::Options,
    pub bounds: &'static P::Bounds,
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

impl<P: Problem> Operation for Solve<P> {
    type Problem = P;
    type Result = Solved<P::Answer, P::Options>;

    const NAME: &str = "solve";
    const WORKLOAD: Workload = Workload::Solve;
    const TAKES_TEXT: bool = true;

    fn take(fields: &mut Fields, problem: &P) -> Result<Self, Diagnostic> {
        let (input, format) = (take_input::<P>(fields), Format::take::<P>(fields));
        Ok(Self { options: problem.solver_options(fields)?, input: input?.into(), format })
    }

    fn estimate(&self, _: &TestCache) -> Estimate {
        let cost = cost::of_solving::<P>(&self.input, &self.options);
        Estimate { workload: P::workload(&self.options), cost, held_bytes: self.input.held_bytes() }
    }

    fn fallback(&self) -> Option<Self> {
        let options = P::fallback(&self.options)?;
        Some(Self { input: self.input.clone(), options, format: self.format })
    }

    fn run(self, context: &mut Context) -> Result<Reply<Self::Result>, Diagnostic> {
        let Self { input, options, format } = self;
        let Parsed { cases, mut notes } = solve::parse::<P>(&input, &options, context.cancel)?;
        context.stopwatch.parsed();
        let Solution { mut output, answers } = solve::solve::<P>(cases, &options, context.cancel)?;
        if !matches!(format, Format::Own(_)) {
            for (case, answer) in (1..).zip(&answers) {
                notes.case = Some(case);
                P::review(answer, &options, &mut notes);
            }
        }
        let plain_text = match format {
            Format::Json => None,
            Format::Text => Some(std::mem::take(&mut output)),
            Format::Own(at) => Some(P::FORMATS[at].1(&input, &answers)),
        };
        let (label, solved) = (P::label(&options), Solved { options, output, answers });
        let mut reply = Reply::new::<P>(solved, notes.into_list(), context);
        (reply.plain_text, reply.label) = (plain_text, label);
        Ok(reply)
    }
}

impl Format {
    pub fn take<P: Problem>(fields: &mut Fields) -> Self {
        let format = Declaration {
            name: "format",
            description: "`text` gives `output` alone, as does an `Accept` that prefers `text/plain`. \
                          Any other but `json` is a plain text of the problem's own.",
            schema: |_| json_schema!({"type": "string", "enum": Self::names::<P>()}),
            is_scalar: true,
        };
        fields.take(format, Self::read::<P>).unwrap_or(Self::Json)
    }

    fn read<P: Problem>(field: &Field) -> Result<Self, Diagnostic> {
        match &*field.scalar::<String>()? {
            "json" => Ok(Self::Json),
            "text" => Ok(Self::Text),
            name if let Some(at) = P::FORMATS.iter().position(|own| own.0 == name) => {
                Ok(Self::Own(at))
            }
            name => {
                let (name, known) = (quote(name), Self::names::<P>().join("`, `"));
                Err(field.fault(&format!("{} has no format {name}, only `{known}`", P::NAME)))
            }
        }
    }

    fn names<P: Problem>() -> Vec<&'static str> {
        ["json", "text"].into_iter().chain(P::FORMATS.iter().map(|own| own.0)).collect()
    }
}

impl<P: Problem> Operation for Validate<P> {
    type Problem = P;
    type Result = Validation;

    const NAME: &str = "validate";
    const WORKLOAD: Workload = Workload::Solve;
    const TAKES_TEXT: bool = true;

    fn take(fields: &mut Fields, _: &P) -> Result<Self, Diagnostic> {
        let version = fields
            .scalar("version", "Whose bounds to hold it to: by default the newest generator's.");
        let bounds = generate::bounds::<P>(version.unwrap_or(generate::newest::<P>()));
        match (take_input::<P>(fields), P::parser_options(fields)) {
            (Err(fault), _) if fault.code != Code::InvalidEncoding => Err(fault),
            (input, options) => Ok(Self { input, options, bounds: bounds? }),
        }
    }

    fn estimate(&self, _: &TestCache) -> Estimate {
        let cost = self.input.as_ref().map(cost::of_validating::<P>).unwrap_or_default();
        let held_bytes = self.input.as_ref().map_or(0, Input::held_bytes);
        Estimate { workload: Self::WORKLOAD, cost, held_bytes }
    }

    fn run(self, context: &mut Context) -> Result<Reply<Validation>, Diagnostic> {
        let violations =
            solve::validate::<P>(self.input, &self.options, self.bounds, context.cancel)?;
        let Listed { notes, omitted } = violations.with_remedies(context.remedy);
        context.stopwatch.parsed();
        let (valid, violations_omitted) = (notes.is_empty(), (omitted > 0).then_some(omitted));
        let validation = Validation { valid, violations: notes, violations_omitted };
        Ok(Reply::new::<P>(validation, Listed::default(), context))
    }
}

fn take_input<P: Problem>(fields: &mut Fields) -> Result<Input<'static>, Diagnostic> {
    let text = fields.file("input", "The problem text.");
    let description = "In place of `input`, bare cases with no count, size or terminator.";
    match (text, fields.nested("cases", description, cases_schema::<P>, read_cases::<P>)) {
        (Some(text), Some(_)) if text.origin != Origin::Default && !text.is_blank_part() => {
            Err(Diagnostic::invalid_request("send `input` or `cases`, and not both"))
        }
        (_, Some(cases)) => Ok(Input::Cases(cases)),
        (Some(text), None) => text.text().map(Input::Text).map_err(|fault| match fault.code {
            Code::InvalidRequest => {
                fault.hint("`input` is the whole text as one string; arrays of lines go in `cases`")
            }
            _ => fault,
        }),
        (None, None) => Err(Diagnostic::invalid_request("the request needs `input` or `cases`")),
    }
}

/// It stops past the limits, which the parser then reports. Millions of empty strings would take
/// many times the body's size.
fn read_cases<P: Problem>(json: Json) -> Result<Vec<Vec<String>>, Diagnostic> {
    let mut room = LINES.most + 1;
    let read_case = |case: Json| {
        let lines: Vec<String> = match P::CASE_SHAPE {
            CaseShape::Lines => {
                case.array()?.take(room).map(Json::string).collect::<Result<_, _>>()?
            }
            CaseShape::String => vec![case.string()?],
        };
        room -= lines.len();
        Ok(lines)
    };
    json.array()?.take(CASES.most + 1).map(read_case).collect()
}

fn cases_schema<P: Problem>(generator: &mut SchemaGenerator) -> Schema {
    match P::CASE_SHAPE {
        CaseShape::Lines => generator.subschema_for::<Vec<Vec<String>>>(),
        CaseShape::String => generator.subschema_for::<Vec<String>>(),
    }
}
