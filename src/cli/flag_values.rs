//! The core's types as values of flags. The core itself knows nothing of clap.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::contest::Problem;
use crate::problems::{Puzzle, with_problem};

impl ValueEnum for Puzzle {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        with_problem!(self, P => Some(PossibleValue::new(P::NAME).help(P::SUMMARY)))
    }
}
