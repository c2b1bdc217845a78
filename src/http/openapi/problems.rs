//! The operations of any problem, each with an example that the core has really run.

use serde_json::{Map, Value, json};

use super::{ERRORS, EXAMPLE_WORKS, Schemas, error_reference, optional_token};
use crate::cancel::Cancel;
use crate::contest::generate::{self, PartialRecipe, Recipe, Size};
use crate::contest::grade::{Grader, Run};
use crate::contest::input::{CaseShape, Input};
use crate::contest::judge::{self, JuryData, KeyCache};
use crate::contest::suite::{Suite, SuiteRequest};
use crate::contest::{Problem, solve};
use crate::engines::{Offered, Selectable};
use crate::http::handlers::{Generation, Validation};
use crate::http::request::query::{Format, Only};
use crate::http::request::submission::{EXTENSIONS, GradeRequest, JUDGE_PARTS, JudgeRequest};
use crate::language::EngineName;
use crate::reply::{self, Reply, Stopwatch, Timing};

const BLANK: &str = "Marks a blank in place of `#`, which is then ordinary text. It may be no letter, digit or whitespace. The body's wins over the query's.";
const TIMING: Timing = Timing { queue_us: 9, parse_us: 2, solve_us: 4, total_us: 15 };
const AS_IN_BODY: &str = "As in the body, which wins if it has one too.";

pub fn solve<P: Offered>(schemas: &mut Schemas) -> Value {
    let (input, engine) = (Input::text(P::SAMPLE.into()), P::Engine::default());
    let solved = reply::solved::<P>(&input, &engine, &Cancel::default(), &mut Stopwatch::start())
        .expect(EXAMPLE_WORKS);
    let mut replies = schemas.reply(&solved);
    replies["application/json"]["example"]["timing"] = json!(TIMING);
    let mut item = operation::<P>("solve", P::SUMMARY, puzzle_bodies::<P>(schemas), replies);
    add_plain_reply(&mut item, &solved.output);
    let format = schemas.parameter::<Format>(
        "format",
        "`text` gives `output` alone, as does an `Accept` that prefers `text/plain`. \
         For fill, `restored` gives the text as it was sent, with its blanks filled.",
    );
    let engine = engine
        .name()
        .map(|_| schemas.parameter::<EngineName>("engine", "`neural` needs `--neural-model`."));
    let blank = P::RESTORE.map(|_| schemas.parameter::<char>("blank", BLANK));
    add_parameters(&mut item, [format].into_iter().chain(engine).chain(blank));
    item
}

pub fn judge<P: Problem>(schemas: &mut Schemas) -> Value {
    let expected = solve::output::<P>(P::SAMPLE).expect(EXAMPLE_WORKS);
    let output = spoiled(&expected);
    let jury = JuryData::Files { input: P::SAMPLE.into(), expected: Some((*expected).into()) };
    let judgement =
        judge::judge::<P>(&jury, output.as_bytes(), &KeyCache::default(), &Cancel::default());
    let example = json!({"input": P::SAMPLE, "output": output, "expected": expected});
    let mut bodies = schemas.request::<JudgeRequest>(example.clone());
    let parts = json!({"required": ["output"], "properties": with_pass_mark(files(&JUDGE_PARTS))});
    bodies["multipart/form-data"] = form(schemas, "JudgeForm", parts, example);
    let replies = schemas.reply(&reply::<P, _>(judgement.expect(EXAMPLE_WORKS)));
    operation::<P>("judge", "Judge a contestant's output", bodies, replies)
}

pub fn grade<P: Problem>(schemas: &mut Schemas) -> Value {
    let (keys, cancel) = (KeyCache::default(), Cancel::default());
    let (mut grader, mut tests) = (Grader::new(&keys, &cancel, None), Vec::new());
    for seed in [1, 2] {
        let recipe = small_recipe::<P>(seed);
        let expected = generate::generate::<P>(&recipe).expect(EXAMPLE_WORKS).expected;
        let (name, output) =
            (format!("0{seed}"), if seed == 1 { expected } else { spoiled(&expected) });
        let (jury, run) = (JuryData::Recipe(recipe), Run::Printed(output.as_bytes()));
        grader.add::<P>(&name, None, &jury, run).expect(EXAMPLE_WORKS);
        tests.push(json!({"name": name, "recipe": PartialRecipe::from(small_recipe::<P>(seed)), "output": output}));
    }
    let mut bodies = schemas.request::<GradeRequest>(json!({"tests": tests}));
    let parts = json!({
        "description": format!("The parts NAME.{} make the test NAME, and `pass_at` is the pass mark.", EXTENSIONS.join(", NAME.")),
        "properties": with_pass_mark(files(&["01.in", "01.ans", "01.recipe", "01.out"])),
        "additionalProperties": file(),
    });
    let expected = solve::output::<P>(P::SAMPLE).expect(EXAMPLE_WORKS);
    let example = json!({"01.in": P::SAMPLE, "01.ans": expected, "01.out": expected});
    bodies["multipart/form-data"] = form(schemas, "GradeForm", parts, example);
    let replies = schemas.reply(&reply::<P, _>(grader.finish::<P>()));
    operation::<P>("grade", "Judge one submission's outputs on many tests", bodies, replies)
}

pub fn validate<P: Problem>(schemas: &mut Schemas) -> Value {
    let violations = solve::validate::<P>(Ok(Input::text(P::SAMPLE.into())), &Cancel::default());
    let replies = schemas.reply(&reply::<P, _>(Validation::new(violations.expect(EXAMPLE_WORKS))));
    let summary = "Check an input against the rules of the statement";
    let mut item = operation::<P>("validate", summary, puzzle_bodies::<P>(schemas), replies);
    // An empty body is a violation like any other.
    item["post"]["requestBody"]["required"] = false.into();
    item
}

pub fn generate<P: Problem>(schemas: &mut Schemas) -> Value {
    let recipe = small_recipe::<P>(1);
    let test = generate::generate::<P>(&recipe).expect(EXAMPLE_WORKS);
    let (bodies, input) = (
        schemas.request::<PartialRecipe>(json!(PartialRecipe::from(recipe.clone()))),
        test.input.clone(),
    );
    let replies = schemas.reply(&reply::<P, _>(Generation::new(&recipe, test)));
    let mut item =
        operation::<P>("generate", "Generate a test, fresh or from a seed", bodies, replies);
    add_plain_reply(&mut item, &input);
    item["post"]["responses"]["200"]["headers"]["Puzzle-Judge-Recipe"] =
        header("With `only`: the recipe, as a query.");
    item["post"]["requestBody"]["required"] = false.into();
    add_parameters(
        &mut item,
        [
            schemas.parameter::<Only>("only", "Gives that file alone, as plain text."),
            schemas.parameter::<u64>("seed", AS_IN_BODY),
            schemas.parameter::<Size>("size", AS_IN_BODY),
            schemas.parameter::<String>("test", AS_IN_BODY),
            schemas.parameter::<u32>("version", AS_IN_BODY),
            schemas.parameter::<String>("text", AS_IN_BODY),
        ],
    );
    item
}

pub fn suite<P: Problem>(schemas: &mut Schemas) -> Value {
    let mut suite =
        Suite::list::<P>(SuiteRequest { seed: Some(7), version: None }).expect(EXAMPLE_WORKS);
    suite.tests.truncate(2);
    let bodies =
        schemas.request::<SuiteRequest>(json!({"seed": suite.seed, "version": suite.version}));
    let replies =
        schemas.reply(&Reply::new::<P>(suite, Vec::from_iter(Suite::warning::<P>()), TIMING));
    let mut item =
        operation::<P>("suite", "List the tests that a contest should use", bodies, replies);
    item["post"]["requestBody"]["required"] = false.into();
    let seed = schemas.parameter::<u64>("seed", AS_IN_BODY);
    add_parameters(&mut item, [seed, schemas.parameter::<u32>("version", AS_IN_BODY)]);
    item
}

fn small_recipe<P: Problem>(seed: u64) -> Recipe {
    Recipe { seed, size: Size::Small, test: None, version: generate::newest::<P>(), text: None }
}

fn reply<P: Problem, T>(result: T) -> Reply<T> {
    Reply::new::<P>(result, Vec::new(), TIMING)
}

/// A wrong output.
fn spoiled(expected: &str) -> String {
    ['x'].into_iter().chain(expected.chars().skip(1)).collect()
}

fn operation<P: Problem>(verb: &str, summary: &str, bodies: Value, replies: Value) -> Value {
    let mut responses = json!({"200": {
        "description": "Done.",
        "headers": {"Server-Timing": header("`timing`, in milliseconds."), "X-Request-Id": header("The request's id in the log.")},
        "content": replies,
    }});
    for (status, name, _) in ERRORS {
        responses[status.to_string()] = error_reference(name);
    }
    json!({"post": {
        "tags": [P::NAME],
        "operationId": format!("{verb}_{}", P::NAME),
        "summary": summary,
        "security": optional_token(),
        // Without an optional parameter, openapi-python-client writes code that does not import.
        "parameters": [{"name": "X-Request-Id", "in": "header", "description": "Your id for the request, in the log.", "schema": {"type": "string"}}],
        "requestBody": {"required": true, "content": bodies},
        "responses": responses,
    }})
}

fn add_parameters(item: &mut Value, parameters: impl IntoIterator<Item = Value>) {
    if let Some(list) = item["post"]["parameters"].as_array_mut() {
        list.splice(..0, parameters);
    }
}

fn add_plain_reply(item: &mut Value, example: &str) {
    let done = &mut item["post"]["responses"]["200"];
    done["content"]["text/plain"] = json!({"schema": {"type": "string"}, "example": example});
    done["headers"]["Puzzle-Judge-Warnings"] =
        header("With plain text: the codes of any warnings.");
}

fn header(description: &str) -> Value {
    json!({"description": description, "schema": {"type": "string"}})
}

fn puzzle_bodies<P: Problem>(schemas: &mut Schemas) -> Value {
    let string = json!({"type": "string"});
    let case = match P::CASE_SHAPE {
        CaseShape::Lines => {
            json!({"description": "A case's lines, with no count, size or terminator.", "type": "array", "items": string})
        }
        CaseShape::String => string.clone(),
    };
    let mut request = json!({
        "description": "Either the problem text as `input`, or bare `cases`.",
        "type": "object",
        "properties": {"input": string, "cases": {"type": "array", "items": case}},
        "minProperties": 1,
        "maxProperties": 1,
        "additionalProperties": false,
    });
    if P::RESTORE.is_some() {
        request["properties"]["blank"] =
            json!({"description": BLANK, "type": "string", "minLength": 1, "maxLength": 1});
        request["maxProperties"] = 2.into();
    }
    let name = format!("{}{}Request", P::NAME[..1].to_uppercase(), &P::NAME[1..]);
    let example = json!({"input": P::SAMPLE});
    let parts = json!({"required": ["input"], "properties": files(&["input"])});
    json!({
        "text/plain": {"schema": string, "example": P::SAMPLE},
        "application/json": {"schema": schemas.named(name, request), "example": example},
        "multipart/form-data": form(schemas, "PuzzleForm", parts, example),
    })
}

fn form(schemas: &mut Schemas, name: &str, mut parts: Value, example: Value) -> Value {
    parts["type"] = "object".into();
    // Other parts are ignored, but a header cannot hold a control character.
    parts["propertyNames"] = json!({"pattern": r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$"});
    json!({"schema": schemas.named(name.to_owned(), parts), "example": example})
}

fn with_pass_mark(mut parts: Map<String, Value>) -> Map<String, Value> {
    // With no example, Swagger UI would fill in the word "string".
    let pass_at = json!({"description": "Fill's pass mark.", "type": "string", "examples": [""]});
    parts.insert("pass_at".into(), pass_at);
    parts
}

fn files(names: &[&str]) -> Map<String, Value> {
    names.iter().map(|&name| (name.to_owned(), file())).collect()
}

fn file() -> Value {
    json!({"type": "string", "format": "binary"})
}
