//! What the reference says of each operation, beyond its fields and its reply.

use std::marker::PhantomData;

use schemars::{Schema, SchemaGenerator};
use serde_json::{Value, json};

use super::{EXAMPLE_WORKS, capitalised};
use crate::contest::generate;
use crate::contest::recipe::PartialRecipe;
use crate::contest::{Problem, solve};
use crate::operations::{Generate, GradeSubmission, JudgeOutput, Operation, Requests};

/// A problem's routes whose operation is its own choice.
pub struct SolveRoute<P>(PhantomData<P>);
pub struct ValidateRoute<P>(PhantomData<P>);
pub struct SuiteRoute<P>(PhantomData<P>);

/// The option that asks a route for plain text.
pub struct PlainText {
    pub field: &'static str,
    pub value: &'static str,
}

pub trait Documented {
    type Operation: Operation;

    const SUMMARY: &str;
    const PLAIN_TEXT: Option<PlainText> = None;

    /// Any field that the problem does not take is left out.
    fn example() -> Value;

    /// A generated client names its classes after it.
    fn schema_name() -> String {
        let problem = <Self::Operation as Operation>::Problem::NAME;
        capitalised(problem) + &capitalised(Self::Operation::NAME)
    }

    /// In place of an object with all of its fields.
    fn json_schema(_: &mut SchemaGenerator) -> Option<Schema> {
        None
    }

    fn extend_form(_: &mut Value) {}
}

impl<P: Requests> Documented for SolveRoute<P> {
    type Operation = P::Solve;

    const SUMMARY: &str = P::SUMMARY;
    const PLAIN_TEXT: Option<PlainText> = Some(PlainText { field: "format", value: "text" });

    fn example() -> Value {
        json!({"input": P::SAMPLE})
    }

    fn schema_name() -> String {
        capitalised(P::NAME)
    }
}

impl<P: Requests> Documented for ValidateRoute<P> {
    type Operation = P::Validate;

    const SUMMARY: &str = "Check an input against the rules of the statement";

    fn example() -> Value {
        json!({"input": P::SAMPLE})
    }
}

impl<P: Problem> Documented for JudgeOutput<P> {
    type Operation = Self;

    const SUMMARY: &str = "Judge a contestant's output";

    fn example() -> Value {
        let expected = solve::output::<P>(P::SAMPLE).expect(EXAMPLE_WORKS);
        let wrong = format!("x{}", &expected[1..]);
        json!({"input": P::SAMPLE, "output": wrong, "expected": expected})
    }

    fn schema_name() -> String {
        "Judge".into()
    }
}

impl<P: Problem> Documented for GradeSubmission<P> {
    type Operation = Self;

    const SUMMARY: &str = "Judge one submission's outputs on many tests";

    fn example() -> Value {
        let stopped = json!({"recipe": Generate::<P>::example(), "failure": "time_limit_exceeded"});
        json!({"tests": [JudgeOutput::<P>::example(), stopped]})
    }

    fn schema_name() -> String {
        "Grade".into()
    }

    fn extend_form(form: &mut Value) {
        let file = json!({"type": "string", "format": "binary"});
        form["description"] =
            "The parts NAME.in, .ans, .recipe, .out, .failure and .weight make the test NAME."
                .into();
        for name in ["01.in", "01.ans", "01.recipe", "01.out"] {
            form["properties"][name] = file.clone();
        }
        form["additionalProperties"] = file;
        // A header cannot hold a control character.
        form["propertyNames"] = json!({"pattern": r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$"});
    }
}

impl<P: Problem> Documented for Generate<P> {
    type Operation = Self;

    const SUMMARY: &str = "Generate a test, fresh or from a seed";
    const PLAIN_TEXT: Option<PlainText> = Some(PlainText { field: "only", value: "input" });

    fn example() -> Value {
        json!({"seed": 1, "size": "small", "version": generate::newest::<P>()})
    }

    fn schema_name() -> String {
        "Generate".into()
    }

    /// So that a generated client can send a suite's recipe as it is.
    fn json_schema(generator: &mut SchemaGenerator) -> Option<Schema> {
        Some(generator.subschema_for::<PartialRecipe>())
    }
}

impl<P: Requests> Documented for SuiteRoute<P> {
    type Operation = P::ListSuite;

    const SUMMARY: &str = "List the tests that a contest should use";

    fn example() -> Value {
        json!({"practice": true})
    }
}
