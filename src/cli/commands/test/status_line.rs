//! One line of progress, which only a terminal is shown.

use std::io::{self, IsTerminal, Write};

/// Dropping it wipes the line.
pub struct StatusLine {
    is_watched: bool,
    /// Of what is on the screen.
    width: usize,
}

impl StatusLine {
    pub fn new() -> Self {
        Self { is_watched: io::stderr().is_terminal(), width: 0 }
    }

    pub fn show(&mut self, text: &str) {
        if self.is_watched {
            let _ = write!(io::stderr(), "\r{text:width$}\r", width = self.width);
            self.width = text.len();
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        /// The terminal may have echoed `^C` at the start of the line.
        const ECHO: &str = "  ";
        self.show(ECHO);
    }
}
