//! What a contestant is told of a problem: its statement, its limits and its samples.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::statement::{Kind, Statement};
use super::{IS_WHOLE, read};
use crate::contest::Problem;
use crate::contest::generate::{self, Test};
use crate::contest::judge::Scoring;
use crate::diagnostic::Diagnostic;

/// No right output of any version is longer, even with CR LF and with its trailing blanks.
pub const OUTPUT_MEBIBYTES: u32 = 4;

#[derive(Serialize, JsonSchema)]
pub struct Description {
    /// As in the problem's routes.
    name: &'static str,
    title: String,
    /// Whether a test can earn a part of its score.
    scored: bool,
    /// For a submission, on one test.
    time_limit_ms: u32,
    memory_limit_mib: u32,
    /// The most that a frontend should keep of one run's output.
    output_limit_bytes: u32,
    /// Plain text, whole: the title, the limits, the task and the explained samples.
    statement: String,
    /// The same below the title, as `h2`, `p`, `pre` and `code` elements to put in a page.
    statement_html: String,
    samples: Vec<Test>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Limits {
    pub milliseconds: u32,
    pub mebibytes: u32,
}

pub struct Sample {
    pub test: Test,
    explanation: &'static str,
}

/// The files of a package folder that contestants may see.
pub struct Handout {
    pub task: Statement,
    pub bounds: BTreeMap<String, usize>,
    pub limits: Limits,
    pub samples: Vec<Sample>,
}

pub fn describe<P: Problem>(version: u32) -> Result<Description, Diagnostic> {
    let handout = Handout::of::<P>(version)?;
    let whole = handout.whole();
    Ok(Description {
        name: P::NAME,
        title: whole.title.clone(),
        scored: P::SCORING == Scoring::ByLine,
        time_limit_ms: handout.limits.milliseconds,
        memory_limit_mib: handout.limits.mebibytes,
        output_limit_bytes: OUTPUT_MEBIBYTES << 20,
        statement: whole.to_text(),
        statement_html: whole.to_html_body(),
        samples: handout.samples.into_iter().map(|sample| sample.test).collect(),
    })
}

impl Limits {
    /// The statement's.
    pub fn of<P: Problem>() -> Self {
        yaml_serde::from_str(read(&P::FILES, "limits.yaml").expect(IS_WHOLE)).expect(IS_WHOLE)
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.milliseconds) / 1000.0
    }
}

impl Handout {
    pub fn of<P: Problem>(version: u32) -> Result<Self, Diagnostic> {
        let sample = |number: usize| {
            let file = |extension| read(&P::FILES, &format!("samples/{number}.{extension}"));
            let test = Test { input: file("in")?.to_owned(), expected: file("ans")?.to_owned() };
            Some(Sample { test, explanation: file("txt")? })
        };
        let file = |name| read(&P::FILES, name).expect(IS_WHOLE);
        let bounds = serde_json::json!(generate::bounds::<P>(version)?);
        let bounds: BTreeMap<String, usize> = serde_json::from_value(bounds).expect(IS_WHOLE);
        let fill_in = |text: String, (name, bound): (&String, &usize)| {
            text.replace(&format!("{{{name}}}"), &with_commas(*bound))
        };
        Ok(Self {
            task: Statement::parse(&bounds.iter().fold(file("statement.txt").to_owned(), fill_in)),
            bounds,
            limits: Limits::of::<P>(),
            samples: (1..).map_while(sample).collect(),
        })
    }

    /// For a judge that shows a statement as it is.
    pub fn whole(&self) -> Statement {
        let (seconds, mebibytes) = (self.limits.seconds(), self.limits.mebibytes);
        let mut whole = Statement::parse(&self.task.title);
        whole.add_text(&format!("Time limit: {seconds} s. Memory limit: {mebibytes} MiB. Output limit: {OUTPUT_MEBIBYTES} MiB."));
        whole.append(&self.task);
        for (number, Sample { test, explanation }) in (1..).zip(&self.samples) {
            for (name, file) in [("input", &test.input), ("output", &test.expected)] {
                whole.add(Kind::Heading, &format!("Sample {name} {number}"));
                whole.add(Kind::Figure, file.trim_end());
            }
            whole.add_text(explanation);
        }
        whole
    }

    /// For a judge that adds the limits and the samples itself.
    pub fn bare(&self) -> Statement {
        let mut bare = self.task.clone();
        bare.add(Kind::Heading, "Notes on the samples");
        self.samples.iter().for_each(|sample| bare.add_text(sample.explanation));
        bare
    }
}

fn with_commas(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}
