//! The operations, each written once for every problem.

use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::response::Response;
use schemars::JsonSchema;
use serde::Serialize;

use super::app::App;
use super::headers::{RECIPE, WARNINGS};
use super::job::{Estimated, Job};
use super::request::content::Content;
use super::request::query::{
    self, GenerateParameters, NoParameters, Only, ReplyForm, SolveParameters, SuiteParameters,
};
use super::request::submission::{Attempt, Submission};
use super::request::{json, puzzle};
use super::response::advice::add_remedies;
use super::response::encode::{self, Encoded};
use super::response::error::{ApiError, HttpCode};
use crate::contest::cost::Cost;
use crate::contest::generate::{self, Recipe, Size, SuiteTest, Test};
use crate::contest::grade::Grader;
use crate::contest::judge::{self, Verdict};
use crate::contest::suite::Suite;
use crate::contest::{Problem, cost, notes, solve};
use crate::diagnostic::{Diagnostic, wire_name};
use crate::engines::{Offered, Selectable};
use crate::language::EngineName;
use crate::pool::Kind;
use crate::reply::{self, Reply};

type Shared = State<&'static App>;
type Outcome = Result<Response, ApiError>;

#[derive(Serialize, JsonSchema)]
pub struct Validation {
    valid: bool,
    /// At most 100.
    violations: Vec<Diagnostic>,
}

#[derive(Serialize, JsonSchema)]
pub struct Generation {
    seed: u64,
    /// For a test of the suite, the size that bounds its cost.
    size: Size,
    /// Its name, for a test of the suite.
    #[serde(rename = "test", skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    version: u32,
    #[serde(flatten)]
    test: Test,
}

pub async fn solve<P: Offered>(State(app): Shared, request: Request) -> Outcome {
    let (mut job, head, content) = Job::receive(app, Kind::Solve, request).await?;
    let (SolveParameters::<P> { reply, engine, blank }, warnings) = SolveParameters::read(&head)?;
    // The headers point into the connection's buffer, which it could otherwise not use again.
    drop(head);
    let engine = P::Engine::select(|| match engine {
        EngineName::Embedded => Ok(app.engines.embedded.clone()),
        EngineName::Neural => app.engines.neural.clone().ok_or_else(no_neural_engine),
    })?;
    let reading = job.read(content, move |content| {
        let input = puzzle::read::<P>(content, blank)?;
        let cost = cost::of_solving::<P>(&input) + engine.cost(&input);
        Ok(Estimated { held_bytes: puzzle::held_bytes(&input), request: (input, engine), cost })
    });
    let ((input, engine), cost) = reading.await?;
    if engine.name() == Some(EngineName::Neural) {
        job.kind = Kind::Neural;
    }
    let running = job.run::<P>(cost, move |cancel, watch| {
        let mut solved = reply::solved::<P>(&input, &engine, cancel, watch)?;
        solved.warnings = notes::capped(warnings.into_iter().chain(solved.warnings));
        add_remedies(&mut solved.warnings);
        match reply {
            ReplyForm::Json => encode::json(&solved),
            ReplyForm::Output => Ok(plain_text(solved.output, &solved.warnings)),
            ReplyForm::Restored(restore) => {
                Ok(plain_text(restore(&input, &solved.answers), &solved.warnings))
            }
        }
    });
    running.await
}

pub async fn judge<P: Problem>(State(app): Shared, request: Request) -> Outcome {
    let (job, submission, cost) = receive::<P>(app, request, Submission::to_judge::<P>).await?;
    let running = job.run::<P>(cost, move |cancel, watch| {
        let Submission { tests, pass_at, warnings } = submission;
        let judgement = judge::judge::<P>(&tests[0].jury, tests[0].output(), &app.keys, cancel)?;
        let judgement = judgement.marked(pass_at);
        let verdict = judgement.verdict;
        app.metrics.count_verdict(P::NAME, verdict);
        with_verdict(&Reply::new::<P>(judgement, warnings, watch.solved()), verdict)
    });
    running.await
}

pub async fn grade<P: Problem>(State(app): Shared, request: Request) -> Outcome {
    let (job, submission, cost) = receive::<P>(app, request, Submission::to_grade::<P>).await?;
    let running = job.run::<P>(cost, move |cancel, watch| {
        let Submission { tests, pass_at, warnings } = submission;
        let mut grader = Grader::new(&app.keys, cancel, pass_at);
        for Attempt { name, weight, jury, run } in tests {
            let added = grader.add::<P>(&name, weight, &jury, run);
            added.map_err(|failure| ApiError::from(failure).in_test(&name))?;
        }
        let grade = grader.finish::<P>();
        let verdict = grade.verdict;
        for test in &grade.tests {
            app.metrics.count_verdict(P::NAME, test.judgement.verdict);
        }
        with_verdict(&Reply::new::<P>(grade, warnings, watch.solved()), verdict)
    });
    running.await
}

async fn receive<P: Problem>(
    app: &'static App,
    request: Request,
    read: fn(&Content) -> Result<Submission, ApiError>,
) -> Result<(Job, Submission, Cost), ApiError> {
    let (mut job, head, content) = Job::receive(app, Kind::Verdict, request).await?;
    let (NoParameters {}, warnings) = query::read(&head.uri)?;
    let reading = job.read(content, move |content| {
        let request = read(content)?;
        Ok(Estimated { held_bytes: request.held_bytes(), cost: request.cost::<P>(), request })
    });
    let (mut submission, cost) = reading.await?;
    submission.warnings.extend(warnings);
    Ok((job, submission, cost))
}

pub async fn validate<P: Problem>(State(app): Shared, request: Request) -> Outcome {
    let (mut job, head, content) = Job::receive(app, Kind::Solve, request).await?;
    let (NoParameters {}, warnings) = query::read(&head.uri)?;
    let reading = job.read(content, |content| {
        let request = match puzzle::read::<P>(content, None) {
            Ok(input) => Ok(input),
            Err(error) => Err(error.into_fault()?),
        };
        let held_bytes = request.as_ref().map_or(0, puzzle::held_bytes);
        let cost = request.as_ref().map(cost::of_checking::<P>).unwrap_or_default();
        Ok(Estimated { request, held_bytes, cost })
    });
    let (input, cost) = reading.await?;
    let running = job.run::<P>(cost, move |cancel, watch| {
        let mut violations = solve::validate::<P>(input, cancel)?;
        add_remedies(&mut violations);
        watch.parsed();
        encode::json(&Reply::new::<P>(Validation::new(violations), warnings, watch.solved()))
    });
    running.await
}

pub async fn generate<P: Problem>(State(app): Shared, request: Request) -> Outcome {
    let (mut job, head, content) = Job::receive(app, Kind::Solve, request).await?;
    let (parameters, mut warnings) = query::read::<GenerateParameters>(&head.uri)?;
    let only = parameters.only;
    let reading = job.read(content, move |content| {
        let recipe = parameters.complete(json::object_or_default(content)?)?;
        let (warning, recipe) = (recipe.warning::<P>(), recipe.or_fresh::<P>()?);
        let held_bytes = recipe.text.as_ref().map_or(0, String::len);
        Ok(Estimated { cost: cost::of_generating(&recipe), held_bytes, request: (recipe, warning) })
    });
    let ((recipe, warning), cost) = reading.await?;
    warnings.extend(warning);
    let running = job.run::<P>(cost, move |_, watch| {
        let test = generate::generate::<P>(&recipe)?;
        let timing = watch.solved();
        let file = match only {
            None => {
                let generation = Generation::new(&recipe, test);
                return encode::json(&Reply::new::<P>(generation, warnings, timing));
            }
            Some(Only::Input) => test.input,
            Some(Only::Expected) => test.expected,
        };
        let (mut reply, query) = (plain_text(file, &warnings), as_query(&recipe));
        reply.headers_mut().extend(HeaderValue::try_from(query).map(|query| (RECIPE, query)));
        Ok(reply)
    });
    running.await
}

pub async fn suite<P: Problem>(State(app): Shared, request: Request) -> Outcome {
    let (mut job, head, content) = Job::receive(app, Kind::Verdict, request).await?;
    let (parameters, mut warnings) = query::read::<SuiteParameters>(&head.uri)?;
    let reading = job.read(content, move |content| {
        let request = parameters.complete(json::object_or_default(content)?);
        Ok(Estimated { request, held_bytes: 0, cost: cost::OF_LISTING })
    });
    let (request, cost) = reading.await?;
    warnings.extend(Suite::warning::<P>());
    let running = job.run::<P>(cost, move |_, watch| {
        encode::json(&Reply::new::<P>(Suite::list::<P>(request)?, warnings, watch.solved()))
    });
    running.await
}

impl Validation {
    pub fn new(violations: Vec<Diagnostic>) -> Self {
        Self { valid: violations.is_empty(), violations }
    }
}

impl Generation {
    pub fn new(recipe: &Recipe, test: Test) -> Self {
        let &Recipe { seed, size, version, .. } = recipe;
        Self { seed, size, name: recipe.test.map(SuiteTest::name), version, test }
    }
}

fn as_query(Recipe { seed, size, test, version, text }: &Recipe) -> String {
    let which =
        test.map_or(format!("size={}", wire_name(size)), |test| format!("test={}", test.name()));
    // A test from the caller's own text needs that text too, which a header should not repeat.
    format!("seed={seed}&{which}&version={version}{}", if text.is_some() { "&text=" } else { "" })
}

fn plain_text(text: String, warnings: &[Diagnostic]) -> Encoded {
    let mut codes: Vec<String> = Vec::new();
    for code in warnings.iter().map(|warning| wire_name(warning.code)) {
        codes.extend((!codes.contains(&code)).then_some(code));
    }
    let mut reply = encode::text(text);
    if !codes.is_empty() {
        reply
            .headers_mut()
            .extend(HeaderValue::try_from(codes.join(", ")).map(|codes| (WARNINGS, codes)));
    }
    reply
}

/// The verdict goes with the reply, for the log.
fn with_verdict(reply: &impl Serialize, verdict: Verdict) -> Result<Encoded, ApiError> {
    let mut reply = encode::json(reply)?;
    reply.extensions_mut().insert(verdict);
    Ok(reply)
}

fn no_neural_engine() -> ApiError {
    let detail = "the neural engine is not loaded: \
                  serve with `--neural-model answerdotai/ModernBERT-base`";
    ApiError::new(HttpCode::EngineUnavailable, detail)
}
