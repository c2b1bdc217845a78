//! Gathers a second opinion for as long as anyone waits, and merges what has come.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use futures_util::StreamExt;

use super::{Draft, EngineName, Review, Reviews, SecondOpinion, TextSize};
use crate::diagnostic::{Code, Diagnostic, counted, wire_name};

/// One part may fail for its own text, as a hosted service's filter makes it. So many in a row mean
/// that the rest would fail too.
const MOST_FAILURES_IN_A_ROW: usize = 4;

/// One request's use of a second opinion.
pub struct Consultation {
    opinion: Arc<dyn SecondOpinion>,
    /// Whether the request named the engine, so that a failure is an error.
    is_required: bool,
    /// Shared with the wait, which may be dropped at any moment.
    findings: Arc<Mutex<Findings>>,
}

#[derive(Default)]
struct Findings {
    reviews: Vec<Review>,
    first_failure: Option<Diagnostic>,
    /// False if the wait was cut short.
    has_ended: bool,
}

#[derive(Default)]
pub struct Outcome {
    /// The embedded engine, if a second opinion fell short and revised nothing.
    pub engine: EngineName,
    /// Why it fell short, if it did.
    pub shortfall: Option<Diagnostic>,
}

impl Consultation {
    pub fn optional(opinion: &Arc<dyn SecondOpinion>) -> Self {
        Self { opinion: Arc::clone(opinion), is_required: false, findings: Arc::default() }
    }

    pub fn required(opinion: &Arc<dyn SecondOpinion>) -> Self {
        Self { is_required: true, ..Self::optional(opinion) }
    }

    /// Spares the drafting of a text for which a refusal would be the answer.
    pub fn admit(&self, size: TextSize, deadline: Option<Instant>) -> Result<(), Diagnostic> {
        if self.is_required { self.opinion.admit(size, deadline) } else { Ok(()) }
    }

    /// The wait for the second opinion. To drop it stops the work.
    pub fn gather(
        &self,
        drafts: &[&Draft],
        deadline: Option<Instant>,
    ) -> impl Future<Output = ()> + Send + use<> {
        let admitted = self.opinion.admit(TextSize::of_drafts(drafts), deadline);
        let reviews = admitted.map(|()| self.opinion.revise(drafts, deadline));
        let most_failures = if self.is_required { 1 } else { MOST_FAILURES_IN_A_ROW };
        let findings = Arc::clone(&self.findings);
        async move {
            match reviews {
                Ok(reviews) => collect(reviews, &findings, most_failures).await,
                Err(refusal) => lock(&findings).first_failure = Some(refusal),
            }
            lock(&findings).has_ended = true;
        }
    }

    /// Puts the revisions that have come into the drafts.
    pub fn conclude(self, drafts: &mut [&mut Draft]) -> Result<Outcome, Diagnostic> {
        let engine = self.opinion.name();
        let Findings { reviews, mut first_failure, has_ended } =
            std::mem::take(&mut *lock(&self.findings));
        if !has_ended {
            let detail = format!("the {} engine did not finish in time", wire_name(engine));
            first_failure.get_or_insert(Diagnostic::new(Code::DeadlineExceeded, detail));
        }

        let mut revised = 0;
        let mut unanswered = 0;
        for review in reviews {
            revised += review.revisions.len();
            unanswered += review.unanswered;
            for revision in review.revisions {
                drafts[revision.draft].guesses[revision.index] = revision.guess;
            }
        }

        let cause = match first_failure {
            Some(failure) if self.is_required => return Err(failure),
            Some(failure) => failure.detail,
            None if unanswered > 0 => {
                format!("the model gave no letter for {}", counted(unanswered, "doubtful blank"))
            }
            None => return Ok(Outcome { engine, shortfall: None }),
        };
        let engine = if revised > 0 { engine } else { EngineName::Embedded };
        let in_part = if revised > 0 { " in part" } else { "" };
        let detail = format!("the embedded engine answered{in_part}, because {cause}");
        Ok(Outcome { engine, shortfall: Some(Diagnostic::new(Code::NoSecondOpinion, detail)) })
    }
}

async fn collect(mut reviews: Reviews, findings: &Mutex<Findings>, most_failures: usize) {
    let mut failures_in_a_row = 0;
    while failures_in_a_row < most_failures {
        match reviews.next().await {
            Some(Ok(review)) => {
                failures_in_a_row = 0;
                lock(findings).reviews.push(review);
            }
            Some(Err(failure)) => {
                failures_in_a_row += 1;
                lock(findings).first_failure.get_or_insert(failure);
            }
            None => return,
        }
    }
}

fn lock(findings: &Mutex<Findings>) -> MutexGuard<'_, Findings> {
    findings.lock().unwrap_or_else(PoisonError::into_inner)
}
