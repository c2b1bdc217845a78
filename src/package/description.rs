//! What a contestant is told of a problem: its statement, its limits and its samples.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rubric::Rubric;
use super::statement::{Block, Statement};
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
    /// The most to keep of a run on a test of your own. Each test of a suite states a lower limit.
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
    let handout = Handout::of::<P>(version, Rubric::of::<P>(None))?;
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
        let yaml = read(&P::FILES, "limits.yaml").expect(IS_WHOLE);
        yaml_serde::from_str(yaml).expect(IS_WHOLE)
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.milliseconds) / 1000.0
    }
}

impl Handout {
    pub fn of<P: Problem>(version: u32, rubric: Rubric) -> Result<Self, Diagnostic> {
        let bounds = bounds::<P>(version)?;
        let mut statement = read(&P::FILES, "statement.txt").expect(IS_WHOLE).to_owned();
        for (name, &bound) in &bounds {
            statement = statement.replace(&format!("{{{name}}}"), &with_commas(bound));
        }
        let mut task = Statement::parse(&statement);
        if let Some(paragraph) = rubric.paragraph() {
            task.add(Block::Paragraph(paragraph));
        }
        Ok(Self {
            task,
            bounds,
            limits: Limits::of::<P>(),
            samples: (1..).map_while(Sample::of::<P>).collect(),
        })
    }

    /// For a judge that shows a statement as it is.
    pub fn whole(&self) -> Statement {
        let seconds = self.limits.seconds();
        let mebibytes = self.limits.mebibytes;
        let mut whole = Statement::new(&self.task.title);
        whole.add(Block::Paragraph(format!(
            "Time limit: {seconds} s. Memory limit: {mebibytes} MiB. \
             Output limit: {OUTPUT_MEBIBYTES} MiB."
        )));
        whole.append(&self.task);
        for (number, Sample { test, explanation }) in (1..).zip(&self.samples) {
            whole.add(Block::Heading(format!("Sample input {number}")));
            whole.add(Block::Figure(test.input.trim_end().to_owned()));
            whole.add(Block::Heading(format!("Sample output {number}")));
            whole.add(Block::Figure(test.expected.trim_end().to_owned()));
            whole.add_text(explanation);
        }
        whole
    }

    /// For a judge that adds the limits and the samples itself.
    pub fn bare(&self) -> Statement {
        let mut bare = self.task.clone();
        bare.add(Block::Heading("Notes on the samples".to_owned()));
        for sample in &self.samples {
            bare.add_text(sample.explanation);
        }
        bare
    }
}

impl Sample {
    fn of<P: Problem>(number: usize) -> Option<Self> {
        let file = |extension| read(&P::FILES, &format!("samples/{number}.{extension}"));
        let test = Test { input: file("in")?.to_owned(), expected: file("ans")?.to_owned() };
        Some(Self { test, explanation: file("txt")? })
    }
}

/// By their names.
pub fn bounds<P: Problem>(version: u32) -> Result<BTreeMap<String, usize>, Diagnostic> {
    let bounds = serde_json::json!(generate::bounds::<P>(version)?);
    Ok(serde_json::from_value(bounds).expect("bounds are numbers"))
}

fn with_commas(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}
