//! Solves, judges, validates and generates three contest puzzles, over HTTP or offline.
//!
//! The product is the `puzzle-judge` binary, and `docs/architecture.md` maps its code. As a library
//! the crate offers the solvers:
//!
//! ```
//! use puzzle_judge::Puzzle;
//!
//! assert_eq!(Puzzle::Wipe.solve("1\ngo home now\n*   *\n#\n")?, "go home\n*   *\n#\n");
//! assert_eq!(Puzzle::Fill.solve("The cap#tal of Fra#ce")?, "i\nn\n");
//! # Ok::<(), puzzle_judge::Error>(())
//! ```

#![warn(missing_docs)]

mod cancel;
mod cli;
mod contest;
mod cores;
mod diagnostic;
mod fields;
mod http;
mod language;
mod likely_cause;
mod operations;
mod package;
mod pool;
mod problems;
mod random;
#[cfg(test)]
mod testing;
mod text;

pub use cli::run;
pub use problems::Puzzle;

use contest::solve;
use diagnostic::Diagnostic;
use problems::with_problem;

/// Why a puzzle could not be solved. Its message names the cause and the place.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Diagnostic);

impl Puzzle {
    /// What a contestant's program should print for this input.
    ///
    /// # Errors
    ///
    /// If the input is not a puzzle of this kind, or is over a limit.
    pub fn solve(self, input: &str) -> Result<String, Error> {
        with_problem!(self, P => solve::output::<P>(input)).map_err(Error)
    }
}
