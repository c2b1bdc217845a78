//! How the command line and the routes hand a problem the engine that it solves with.

use crate::contest::Problem;
use crate::contest::cost::Cost;
use crate::contest::input::Input;
use crate::language::{Engine, EngineName};

/// A problem whose engine a caller can supply.
pub trait Offered: Problem<Engine: Selectable> {}

impl<P: Problem<Engine: Selectable>> Offered for P {}

pub trait Selectable: Sized {
    /// `language` loads the engine that the caller asked for. It runs only if there is a use for it.
    fn select<E>(language: impl FnOnce() -> Result<Engine, E>) -> Result<Self, E>;

    /// Nothing if there was no choice.
    fn name(&self) -> Option<EngineName>;

    /// What it adds to the problem's own cost.
    fn cost(&self, _: &Input) -> Cost {
        Cost::default()
    }
}

impl Selectable for () {
    fn select<E>(_: impl FnOnce() -> Result<Engine, E>) -> Result<Self, E> {
        Ok(())
    }

    fn name(&self) -> Option<EngineName> {
        None
    }
}

impl Selectable for Engine {
    fn select<E>(language: impl FnOnce() -> Result<Engine, E>) -> Result<Self, E> {
        language()
    }

    fn name(&self) -> Option<EngineName> {
        Some(self.name())
    }

    fn cost(&self, input: &Input) -> Cost {
        let blanks = input.pieces().flat_map(|text| text.matches(input.blank.get())).count();
        let (nanos, bytes) = self.rescoring_cost(input.bytes(), blanks);
        Cost::new(nanos, bytes)
    }
}
