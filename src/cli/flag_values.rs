//! The core's types as values of flags. The core itself knows nothing of clap.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use serde::de::DeserializeOwned;

use crate::contest::Problem;
use crate::diagnostic::Diagnostic;
use crate::fields::{Field, Origin};
use crate::problems::{Puzzle, with_problem};

impl ValueEnum for Puzzle {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        with_problem!(self, P => Some(PossibleValue::new(P::NAME).help(P::SUMMARY)))
    }
}

/// `7.0` is 7 here too.
pub fn whole_number<T: DeserializeOwned>(text: &str) -> Result<T, Diagnostic> {
    Field::new("the value", Origin::Flag, text.as_bytes(), None).scalar()
}
