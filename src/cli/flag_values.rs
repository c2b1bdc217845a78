//! The core's enums as values of flags. The core itself knows nothing of clap.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use serde::de::DeserializeOwned;

use crate::contest::Problem;
use crate::contest::generate::Size;
use crate::diagnostic::Diagnostic;
use crate::fields::{Field, Origin};
use crate::language::EngineName;
use crate::problems::{Puzzle, with_problem};

impl ValueEnum for Puzzle {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        with_problem!(self, P => value(P::NAME, P::SUMMARY))
    }
}

impl ValueEnum for Size {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Small, Self::Max, Self::Edge]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Small => value("small", "A few cases that a person can read"),
            Self::Max => value("max", "As large as the statement allows"),
            Self::Edge => value("edge", "The corners that wrong programs miss"),
        }
    }
}

impl ValueEnum for EngineName {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Embedded, Self::Neural]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Embedded => value("embedded", "The n-gram model and its small networks"),
            Self::Neural => {
                value("neural", "The same, with unsure words rescored by a pretrained transformer")
            }
        }
    }
}

/// `7.0` is 7 here too.
pub fn whole_number<T: DeserializeOwned>(text: &str) -> Result<T, Diagnostic> {
    Field::new("the value", Origin::Flag, text.as_bytes(), None).scalar()
}

fn value(name: &'static str, help: &'static str) -> Option<PossibleValue> {
    Some(PossibleValue::new(name).help(help))
}
