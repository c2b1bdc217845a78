//! Reads an operation's fields as the routes do, and lists what it warns of.

use anyhow::Result;
use clap::error::ErrorKind;

use super::console::tell;
use crate::diagnostic::{Code, Diagnostic};
use crate::fields::Field;
use crate::operations::{self, Operation};

/// A field that is unknown or has a bad value came from a flag, so that is a mistake of usage.
pub fn read<O: Operation>(sent: Vec<Field>, problem: &O::Problem) -> Result<O> {
    operations::read(sent, problem).map_err(|fault| match fault.code {
        Code::InvalidRequest => clap::Error::raw(ErrorKind::ValueValidation, fault).into(),
        _ => fault.into(),
    })
}

/// A line for each, on standard error.
pub fn list(prefix: &str, notes: &[Diagnostic], omitted: Option<usize>) {
    for note in notes {
        tell(format_args!("{prefix}{note}"));
    }
    if let Some(count) = omitted {
        tell(format_args!("{prefix}{count} more were left out"));
    }
}
