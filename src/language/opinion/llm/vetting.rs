//! Keeps a model out of use until it has passed the [`Trial`].
//!
//! What only a change of settings can mend stops the start. An outage does not, since judging must go
//! on: the trial is then repeated in the background.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::client::Client;
use super::failure::Failure;
use super::trial::{TooWeak, Trial};
use crate::cancel::Cancel;
use crate::diagnostic::{Code, Diagnostic};

/// The pause between trials doubles from the first of these to the second.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// Clones share their state.
#[derive(Clone, Default)]
pub struct Vetting {
    /// Why the model may not be used, until it may.
    objection: Arc<Mutex<Option<String>>>,
}

#[derive(Debug, thiserror::Error)]
enum Objection {
    #[error(transparent)]
    Call(#[from] Failure),
    #[error(transparent)]
    TooWeak(#[from] TooWeak),
}

impl Vetting {
    pub fn start(trial: Trial, client: Client, patience: Duration) -> Result<Self> {
        let vetting = Self::default();
        match attempt(&trial, &client, Some(Instant::now() + patience)) {
            Ok(()) => vetting.admit(),
            Err(Objection::Call(failure)) if failure.is_outage() => {
                vetting.postpone(&failure);
                let shared = vetting.clone();
                let thread = std::thread::Builder::new().name("llm-trial".into());
                thread.spawn(move || shared.keep_trying(&trial, &client))?;
            }
            Err(objection) => return Err(objection.into()),
        }
        Ok(vetting)
    }

    pub fn require_pass(&self) -> Result<(), Diagnostic> {
        match &*self.objection() {
            Some(objection) => Err(Diagnostic::new(Code::EngineFailed, objection.clone())),
            None => Ok(()),
        }
    }

    /// Nobody waits for these trials, so the server has a call's whole time to load its model.
    fn keep_trying(&self, trial: &Trial, client: &Client) {
        let mut pause = FIRST_PAUSE;
        loop {
            std::thread::sleep(pause);
            match attempt(trial, client, None) {
                Ok(()) => return self.admit(),
                // Given enough trials, it would pass one by luck.
                Err(Objection::TooWeak(weakness)) => return self.reject(&weakness),
                Err(Objection::Call(failure)) => self.postpone(&failure),
            }
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }

    fn admit(&self) {
        *self.objection() = None;
        tracing::info!("the LLM has passed its trial");
    }

    fn postpone(&self, failure: &Failure) {
        *self.objection() = Some(failure.to_string());
        tracing::warn!(cause = %failure, "the embedded engine answers until the LLM does");
    }

    fn reject(&self, weakness: &TooWeak) {
        *self.objection() = Some(weakness.to_string());
        tracing::error!(cause = %weakness, "the LLM will not be used");
    }

    fn objection(&self) -> MutexGuard<'_, Option<String>> {
        self.objection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn attempt(trial: &Trial, client: &Client, deadline: Option<Instant>) -> Result<(), Objection> {
    let reply = client.ask(&trial.message, deadline, &Cancel::default())?;
    Ok(trial.mark(&reply)?)
}
