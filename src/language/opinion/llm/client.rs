//! Calls `POST /chat/completions` of an OpenAI-compatible server. Servers share `model` and
//! `messages` and little else, so nothing more is sent.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::json;
use ureq::Agent;

use super::completion::Completion;
use super::endpoint::Endpoint;
use super::failure::Failure;
use crate::cancel::{Cancel, Cancelled};
use crate::language::network;

/// In bytes. It leaves room for a model's reasoning.
pub const LONGEST_REPLY: usize = 1 << 20;
/// The waits before each further try, unless the server asks for another.
const BACKOFF: [Duration; 2] = [Duration::from_millis(200), Duration::from_millis(800)];
/// How often a wait looks whether it is still wanted.
const WAIT_STEP: Duration = Duration::from_millis(20);

/// Each has connections of its own, so that one can hang up while the others go on.
pub struct Client {
    endpoint: Arc<Endpoint>,
    agent: Agent,
}

/// Closes a client's connections when dropped, which has the server stop its work too.
pub struct HangUp(Agent);

impl Client {
    pub fn new(endpoint: &Arc<Endpoint>) -> Self {
        Self { endpoint: Arc::clone(endpoint), agent: endpoint.config.new_agent() }
    }

    pub fn hang_up_on_drop(&self) -> HangUp {
        HangUp(self.agent.clone())
    }

    /// Tries again after a failure that may pass, if the wait for that ends in time.
    pub fn ask(
        &self,
        message: &str,
        deadline: Option<Instant>,
        cancel: &Cancel,
    ) -> Result<String, Failure> {
        let latest = Instant::now() + self.endpoint.timeout;
        let deadline = deadline.unwrap_or(latest).min(latest);
        for backoff in BACKOFF {
            let failure = match self.ask_once(message, deadline, cancel) {
                Ok(text) => return Ok(text),
                Err(failure) => failure,
            };
            let wait = match failure {
                Failure::Busy { retry_after, .. } => retry_after.unwrap_or(backoff),
                Failure::Unreachable(_) => backoff,
                _ => return Err(failure),
            };
            if wait >= time_until(deadline) {
                return Err(failure);
            }
            sleep(wait, cancel).map_err(|Cancelled| Failure::Unanswered)?;
        }
        self.ask_once(message, deadline, cancel)
    }

    fn ask_once(
        &self,
        message: &str,
        deadline: Instant,
        cancel: &Cancel,
    ) -> Result<String, Failure> {
        self.endpoint.metrics.count_call();
        let mut result = self.call(message, time_until(deadline));
        // Our own hanging up looks like a broken connection.
        if result.is_err() && cancel.check().is_err() {
            result = Err(Failure::Unanswered);
        }
        self.endpoint.metrics.count_result(&result);
        result.map(|completion| completion.text)
    }

    fn call(&self, message: &str, timeout: Duration) -> Result<Completion, Failure> {
        let Endpoint { address, model, authorization, .. } = &*self.endpoint;
        let body = json!({"model": model, "messages": [{"role": "user", "content": message}]});
        let request = self.agent.post(address).config().timeout_global(Some(timeout)).build();
        let mut request = request.content_type("application/json");
        if let Some(authorization) = authorization {
            request = request.header("authorization", authorization);
        }
        let mut reply = request.send(body.to_string())?;

        let status = reply.status();
        if network::is_busy(status) {
            return Err(Failure::Busy { status, retry_after: network::retry_after(&reply) });
        }
        if !status.is_success() {
            return Err(Failure::Refused(status));
        }
        let body = reply.body_mut().with_config().limit(LONGEST_REPLY as u64).read_to_vec()?;
        Completion::read(&body).ok_or(Failure::Malformed)
    }
}

fn time_until(deadline: Instant) -> Duration {
    deadline.saturating_duration_since(Instant::now())
}

fn sleep(wait: Duration, cancel: &Cancel) -> Result<(), Cancelled> {
    let end = Instant::now() + wait;
    while Instant::now() < end {
        std::thread::sleep(WAIT_STEP);
        cancel.check()?;
    }
    Ok(())
}

impl Drop for HangUp {
    fn drop(&mut self) {
        self.0.clone().shutdown();
    }
}
