//! What the calls have cost, and how they have failed.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;

use super::completion::Completion;
use super::failure::Failure;

type Labelled = Family<[(&'static str, &'static str); 1], Counter>;

/// Clones share their counts.
#[derive(Clone, Default)]
pub struct Metrics {
    calls: Counter,
    failures: Labelled,
    tokens: Labelled,
}

impl Metrics {
    pub fn register(&self, registry: &mut Registry) {
        let Self { calls, failures, tokens } = self.clone();
        registry.register("llm_calls", "Calls to the large language model", calls);
        registry.register("llm_failures", "Calls that gave no completion", failures);
        registry.register("llm_tokens", "Tokens, as the model's server counts them", tokens);
    }

    pub fn count_call(&self) {
        self.calls.inc();
    }

    pub fn count_result(&self, result: &Result<Completion, Failure>) {
        match result {
            Ok(Completion { prompt_tokens, completion_tokens, .. }) => {
                self.tokens.get_or_create(&[("kind", "prompt")]).inc_by(*prompt_tokens);
                self.tokens.get_or_create(&[("kind", "completion")]).inc_by(*completion_tokens);
            }
            Err(failure) => {
                self.failures.get_or_create(&[("cause", failure.cause())]).inc();
            }
        }
    }
}
