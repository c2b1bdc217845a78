//! Stands in for the neural engine in a build without it.

// It needs no pretrained model, so plain `cargo test` runs its tests.
#[cfg(test)]
mod blend;

use super::decode::reading::Reading;
use super::text::Snippet;
use crate::cancel::{Cancel, Cancelled};

/// Has no values, so it is never called.
pub enum Rescorer {}

#[derive(Debug, thiserror::Error)]
#[error("this build has no neural engine: build with `--features neural`")]
pub struct LoadError;

impl Rescorer {
    pub fn load(_: &str) -> Result<Self, LoadError> {
        Err(LoadError)
    }

    pub(super) fn rescore(
        &self,
        _: &Snippet,
        _: &mut [Reading],
        _: &Cancel,
    ) -> Result<(), Cancelled> {
        match *self {}
    }
}
