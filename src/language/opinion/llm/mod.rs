//! Asks a large language model, on an OpenAI-compatible server, about the blanks that the embedded
//! engine doubts. What that engine lacks is knowledge, mostly of names.
//!
//! | File | Job |
//! |---|---|
//! | [`prompt`] | numbers the doubtful blanks in their paragraphs |
//! | [`endpoint`], [`client`], [`completion`] | make a call |
//! | [`failure`], [`metrics`] | say how it failed, and count it |
//! | [`letters`] | finds a letter for each number in the reply |
//! | [`calibration`] | puts that letter into its guess, with a confidence |
//! | [`trial`], [`vetting`] | keep a weak model, or a server that is down, out of use |

mod calibration;
mod client;
mod completion;
mod endpoint;
mod failure;
mod letters;
mod metrics;
mod prompt;
mod trial;
mod vetting;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::{StreamExt, stream};
use prometheus_client::registry::Registry;

use super::workers::{Priority, STACK_BYTES, Workers};
use super::{Draft, EngineName, Review, Reviews, SecondOpinion, TextSize};
use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;
use crate::language::decode::guess::Guess;
use crate::language::engine::Engine;
use client::{Client, LONGEST_REPLY};
use endpoint::Endpoint;
use prompt::Prompt;
use trial::Trial;
use vetting::Vetting;

/// One request may take one in so many of the calls, so that a book holds up no snippet.
const REQUESTS_AT_ONCE: usize = 4;

pub struct LlmSettings<'a> {
    pub base_url: &'a str,
    pub model: &'a str,
    pub key: Option<String>,
    /// A blank is doubtful if the embedded engine's confidence in its letter is under this.
    pub threshold: f32,
    /// The most calls at once, for all requests together.
    pub calls: usize,
    /// The longest that a call may take, with its further tries.
    pub timeout: Duration,
}

pub struct Llm {
    endpoint: Arc<Endpoint>,
    vetting: Vetting,
    workers: Workers,
    threshold: f32,
    calls_per_request: usize,
    /// Only for its reports of progress.
    embedded: Engine,
}

impl LlmSettings<'_> {
    /// The most memory that the calls take together: each has a thread, a reply and its text.
    pub fn bytes(&self) -> usize {
        self.calls * (STACK_BYTES + 2 * LONGEST_REPLY)
    }
}

impl Llm {
    /// Fails if the server refuses the settings, or if its model does worse than `embedded`. A server
    /// that has not answered within `patience` is taken to be down for now.
    pub fn start(settings: &LlmSettings, embedded: &Engine, patience: Duration) -> Result<Self> {
        let endpoint = Arc::new(Endpoint::new(settings)?);
        let vetting = Vetting::start(Trial::new(embedded)?, Client::new(&endpoint), patience)?;
        Ok(Self {
            endpoint,
            vetting,
            workers: Workers::start("llm", settings.calls, Priority::Usual)?,
            threshold: settings.threshold,
            calls_per_request: settings.calls.div_ceil(REQUESTS_AT_ONCE),
            embedded: embedded.clone(),
        })
    }
}

impl SecondOpinion for Llm {
    fn name(&self) -> EngineName {
        EngineName::Llm
    }

    fn admit(&self, _: TextSize, _: Option<Instant>) -> Result<(), Diagnostic> {
        self.vetting.require_pass()
    }

    fn revise(&self, drafts: &[&Draft], deadline: Option<Instant>) -> Reviews {
        let is_doubtful = |guess: &Guess| guess.letters[0].probability < self.threshold;
        let prompts = Prompt::all(drafts, is_doubtful);
        let count = prompts.len();

        let endpoint = Arc::clone(&self.endpoint);
        let workers = self.workers.clone();
        let call = move |prompt| ask(Client::new(&endpoint), workers.clone(), prompt, deadline);
        let reviews = stream::iter(prompts).map(call).buffer_unordered(self.calls_per_request);

        let embedded = self.embedded.clone();
        let mut done = 0;
        let advance = move |_: &_| {
            done += 1;
            embedded.report_progress(done as f32 / count as f32);
        };
        reviews.inspect(advance).boxed()
    }

    fn register_metrics(&self, registry: &mut Registry) {
        self.endpoint.metrics.register(registry);
    }
}

async fn ask(
    client: Client,
    workers: Workers,
    prompt: Prompt,
    deadline: Option<Instant>,
) -> Result<Review, Diagnostic> {
    let _hang_up = client.hang_up_on_drop();
    let job = move |cancel: &Cancel| {
        let reply = client.ask(&prompt.message(), deadline, cancel)?;
        Ok(review(prompt, &reply))
    };
    let warn = |failure: &Diagnostic| tracing::warn!(cause = failure.detail, "an LLM call failed");
    workers.run(job).await.inspect_err(warn)
}

fn review(prompt: Prompt, reply: &str) -> Review {
    let letters = letters::read(reply, prompt.asked.len());
    // A model that writes every letter in one case says nothing of capitals.
    let minds_case = letters.iter().flatten().any(char::is_ascii_uppercase)
        && letters.iter().flatten().any(char::is_ascii_lowercase);

    let mut review = Review::default();
    for (mut asked, letter) in prompt.asked.into_iter().zip(letters) {
        let Some(letter) = letter else {
            review.unanswered += 1;
            continue;
        };
        // The drafted case was that of another word.
        if minds_case && !letter.eq_ignore_ascii_case(&asked.guess.written()) {
            asked.guess.is_capital = letter.is_ascii_uppercase();
        }
        calibration::revise(&mut asked.guess, letter.to_ascii_lowercase());
        review.revisions.push(asked);
    }
    review
}
