//! Runs an operation as the routes do, with flags for its fields.

use super::console::tell;
use crate::diagnostic::Diagnostic;
use crate::fields::{Field, Fields, Origin};
use crate::likely_cause::LikelyCause;
use crate::operations::{Operation, Reply, run_alone};

/// Of the flags that were given. One that the problem does not take is then refused, as over HTTP.
pub fn fields(flags: impl IntoIterator<Item = (&'static str, Option<String>)>) -> Fields<'static> {
    let field = |(name, value): (_, Option<String>)| {
        Some(Field::new(name, Origin::Flag, value?.into_bytes(), None))
    };
    Fields::new(flags.into_iter().filter_map(field).collect())
}

pub fn run<O: Operation>(operation: O) -> Result<Reply<O::Result>, Diagnostic> {
    run_alone(no_remedy, |context| operation.run(context))
}

pub fn no_remedy(_: LikelyCause) -> &'static str {
    ""
}

/// A line for each, on standard error.
pub fn list(prefix: &str, notes: &[Diagnostic], omitted: Option<usize>) {
    notes.iter().for_each(|note| tell(format_args!("{prefix}{note}")));
    omitted.inspect(|count| tell(format_args!("{prefix}{count} more were left out")));
}
