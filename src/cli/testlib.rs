//! What a testlib checker says: an exit code, a line on standard error, and a report file.

use std::fmt;

use crate::contest::grade::Grade;
use crate::contest::judge::Verdict;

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

/// To 12 significant digits, so that the arithmetic's 28.999999999999996 is 29 again.
pub fn readable(points: f64) -> f64 {
    format!("{points:.11e}").parse().unwrap_or(points)
}

impl Outcome {
    pub fn of(grade: &Grade) -> Self {
        match grade.verdict {
            Verdict::Accepted => Self::Accepted,
            Verdict::PartiallyAccepted => Self::Points(grade.score),
            _ => Self::WrongAnswer,
        }
    }

    pub fn exit_code(self) -> u8 {
        match self {
            Self::Accepted => 0,
            Self::WrongAnswer => 1,
            Self::Malformed => 2,
            Self::Fail => FAIL,
            Self::Points(_) | Self::WholePoints(_) => 7,
        }
    }

    /// What the line on standard error starts with.
    fn prefix(self) -> &'static str {
        match self {
            Self::Accepted => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::Malformed => "wrong output format",
            Self::Fail => "FAIL",
            Self::Points(_) | Self::WholePoints(_) => "points",
        }
    }

    fn xml_attributes(self) -> String {
        match self {
            Self::Accepted => r#"outcome = "accepted""#.to_owned(),
            Self::WrongAnswer => r#"outcome = "wrong-answer""#.to_owned(),
            Self::Malformed => r#"outcome = "presentation-error""#.to_owned(),
            Self::Fail => r#"outcome = "fail""#.to_owned(),
            Self::Points(points) => format!(r#"outcome = "points" points = "{points}""#),
            Self::WholePoints(points) => format!(r#"outcome = "points" points = "{points}""#),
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
        let attributes = self.outcome.xml_attributes();
        let mut xml = format!(r#"<?xml version="1.0" encoding="UTF-8"?><result {attributes}>"#);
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
        write!(f, "{} {}", self.outcome.prefix(), self.to_text())
    }
}
