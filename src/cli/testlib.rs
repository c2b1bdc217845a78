//! What a testlib checker says: an exit code, a line on standard error, and a report file.

use std::fmt;

/// The code for a fault of the jury or the checker, and for an invalid input.
pub const FAIL: u8 = 3;

#[derive(Clone, Copy)]
pub enum Outcome {
    Accepted,
    WrongAnswer,
    Malformed,
    /// The jury or the checker is at fault.
    Fail,
    Points(f64),
    /// As DMOJ reads them: alone on their line.
    WholePoints(u32),
}

pub struct Report {
    pub outcome: Outcome,
    pub message: String,
}

impl Outcome {
    pub fn exit_code(self) -> u8 {
        self.spellings().0
    }

    /// The exit code, the words on standard error, and the name in XML.
    fn spellings(self) -> (u8, &'static str, &'static str) {
        match self {
            Self::Accepted => (0, "ok", "accepted"),
            Self::WrongAnswer => (1, "wrong answer", "wrong-answer"),
            Self::Malformed => (2, "wrong output format", "presentation-error"),
            Self::Fail => (FAIL, "FAIL", "fail"),
            Self::Points(_) | Self::WholePoints(_) => (7, "points", "points"),
        }
    }
}

impl Report {
    pub fn fail(error: &anyhow::Error) -> Self {
        Self { outcome: Outcome::Fail, message: format!("{error:#}") }
    }

    /// The message, after any points.
    pub fn to_text(&self) -> String {
        match self.outcome {
            Outcome::Points(points) => format!("{points} {}", self.message),
            Outcome::WholePoints(points) => format!("{points}\n{}", self.message),
            _ => self.message.clone(),
        }
    }

    /// All in ASCII, because some readers assume testlib's own Windows-1251.
    pub fn to_xml(&self) -> String {
        let points = match self.outcome {
            Outcome::Points(points) => format!(r#" points = "{points}""#),
            Outcome::WholePoints(points) => format!(r#" points = "{points}""#),
            _ => String::new(),
        };
        let outcome = self.outcome.spellings().2;
        let mut xml = format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><result outcome = "{outcome}"{points}>"#
        );
        for character in self.to_text().chars() {
            match character {
                '&' => xml.push_str("&amp;"),
                '<' => xml.push_str("&lt;"),
                '>' => xml.push_str("&gt;"),
                '"' => xml.push_str("&quot;"),
                ' '..='~' | '\n' => xml.push(character),
                // XML cannot hold these in any form.
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push('.'),
                _ => xml.push_str(&format!("&#{};", u32::from(character))),
            }
        }
        xml + "</result>"
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.outcome.spellings().1, self.to_text())
    }
}
