//! Reads an operation's fields as the routes do, and lists what it warns of.

use super::console::tell;
use crate::diagnostic::Diagnostic;
pub use crate::operations::read;

/// A line for each, on standard error.
pub fn list(prefix: &str, notes: &[Diagnostic], omitted: Option<usize>) {
    for note in notes {
        tell(format_args!("{prefix}{note}"));
    }
    if let Some(count) = omitted {
        tell(format_args!("{prefix}{count} more were left out"));
    }
}
