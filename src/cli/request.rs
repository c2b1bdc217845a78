//! Lists what an operation warns of.

use super::console::tell;
use crate::diagnostic::Diagnostic;

/// A line for each, on standard error.
pub fn list(prefix: &str, notes: &[Diagnostic], omitted: Option<usize>) {
    for note in notes {
        tell(format_args!("{prefix}{note}"));
    }
    if let Some(count) = omitted {
        tell(format_args!("{prefix}{count} more were left out"));
    }
}
