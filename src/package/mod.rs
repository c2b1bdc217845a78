//! Writes an ICPC problem package, from a problem's generator and its [`Problem::FILES`]:
//!
//! | File                     | Holds                                                            |
//! |--------------------------|------------------------------------------------------------------|
//! | `statement.txt`          | the statement, in the plain form that [`statement`] reads        |
//! | `limits.yaml`            | `milliseconds` and `mebibytes`                                   |
//! | `samples/N.*`            | from 1 up: an `in`, its `ans`, and a `txt` that explains them    |
//! | `validate.cpp`           | the input validator, over `cpp/input.h`                          |
//! | `solve.h`                | a solver, against which the output validator checks the answers  |
//! | `key.h`                  | in its place, how to read the answers where no solver knows them |
//! | `submissions/VERDICT/`   | the jury's submissions                                           |
//! | `bapctools.yaml`         | optional: turns off BAPCtools' checks that do not suit it        |

mod data;
mod description;
mod files;
mod icpc;
mod other_judges;
mod rubric;
mod sources;
mod statement;

use include_dir::Dir;

use crate::contest::Problem;
use crate::contest::generate::newest;
use crate::contest::marking::{Contest, Marking};
use crate::contest::suite::Suite;
use crate::diagnostic::{Diagnostic, counted};
pub use data::Extra;
use data::SecretTest;
use description::Handout;
pub use description::{Description, Limits, describe};
use files::Files;
use rubric::Rubric;

const IS_WHOLE: &str = "the tests read every embedded file of every problem";
/// What DOMjudge sets aside for a JVM. If that leaves no heap, it turns the language off.
const JVM_MEBIBYTES: u32 = 128;
/// Unless the organiser asks for less.
const LEAST_MEBIBYTES: u32 = 2 * JVM_MEBIBYTES;

pub struct Options {
    pub format: Format,
    pub seed: u64,
    /// Which generator makes the secret tests.
    pub version: u32,
    /// Makes a scored problem pass-fail, with this as the least score that passes a test.
    pub pass_at: Option<f64>,
    /// In place of the problem's own.
    pub time_limit_ms: Option<u32>,
    pub memory_limit_mib: Option<u32>,
    /// More secret tests.
    pub extras: Vec<Extra>,
}

/// The version of the ICPC's package format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Legacy,
    V2025_09,
}

/// A package, and what its organiser should know of it.
pub struct Built {
    /// The same options give the same bytes.
    pub zip: Vec<u8>,
    /// Whole lines.
    pub report: String,
    pub warnings: Vec<String>,
}

struct Package {
    format: Format,
    folder: Dir<'static>,
    rubric: Rubric,
    handout: Handout,
    secret: Vec<SecretTest>,
    /// Whether the tests keep to the bounds that the submissions in slower languages are made for.
    suits_every_language: bool,
}

/// `own_suite` has the secret tests, unless they are the generator's.
pub fn build<P: Problem>(own_suite: Option<Suite>, options: &Options) -> Result<Built, Diagnostic> {
    let suite = match own_suite {
        Some(suite) => suite,
        None => data::generated_suite::<P>(options.seed, options.version)?,
    };
    let mut package = Package::new::<P>(&suite, options)?;
    let mut warnings = package.add_extras(&options.extras);
    warnings.extend(warning_about(package.handout.limits));
    let jury = P::Marking::jury(&Contest {
        samples: package.handout.samples.iter().map(|sample| &sample.test).collect(),
        secret: package.secret.iter().map(|secret| &secret.test).collect(),
        attachments: &suite.attachments,
        pass_mark: package.rubric.pass_mark,
        has_points: package.rubric.has_points,
    });
    warnings.extend(jury.warnings);

    let mut files = package.files();
    files.add("jury/seed.yaml", suite.seed_record());
    for submission in jury.submissions {
        files.add(format!("submissions/{}", submission.path), submission.source);
    }
    for attachment in suite.attachments {
        files.add(format!("attachments/{}", attachment.name), attachment.content);
    }
    Ok(Built { zip: files.to_zip(), report: package.summary() + &jury.report, warnings })
}

impl Package {
    fn new<P: Problem>(suite: &Suite, options: &Options) -> Result<Self, Diagnostic> {
        let rubric = Rubric::of::<P>(options.pass_at);
        let mut handout = Handout::of::<P>(options.version, rubric)?;
        let stated = handout.limits;
        handout.limits = Limits {
            milliseconds: options.time_limit_ms.unwrap_or(stated.milliseconds),
            mebibytes: options.memory_limit_mib.unwrap_or(stated.mebibytes.max(LEAST_MEBIBYTES)),
        };
        Ok(Self {
            format: options.format,
            folder: P::FILES,
            rubric,
            suits_every_language: handout.bounds == description::bounds::<P>(newest::<P>())?,
            handout,
            secret: data::secret_tests::<P>(suite)?,
        })
    }

    fn files(&self) -> Files {
        let mut files = Files::default();
        self.add_icpc_settings(&mut files);
        self.add_settings_of_other_judges(&mut files);
        self.add_statements(&mut files);
        self.add_validators(&mut files);
        self.add_submissions(&mut files);
        self.add_tests(&mut files);
        files
    }

    fn add_statements(&self, files: &mut Files) {
        let folder = match self.format {
            Format::Legacy => "problem_statement",
            Format::V2025_09 => "statement",
        };
        let whole = self.handout.whole();
        files.add(format!("{folder}/problem.en.tex"), self.handout.bare().to_latex());
        files.add(format!("{folder}/problem.html"), whole.to_html_page());
        // DOMjudge does not look in that folder.
        files.add("problem.html", whole.to_html_page());
        files.add("problem.txt", whole.to_text());
    }

    fn summary(&self) -> String {
        let tests = counted(self.secret.len(), "secret test");
        let seconds = self.handout.limits.seconds();
        let mebibytes = self.handout.limits.mebibytes;
        format!(
            "The package has {tests}, with a time limit of {seconds} s and a memory limit of \
             {mebibytes} MiB.\n"
        )
    }
}

fn warning_about(limits: Limits) -> Option<String> {
    (limits.mebibytes <= JVM_MEBIBYTES).then(|| {
        format!(
            "DOMjudge cannot start Java or Kotlin in {JVM_MEBIBYTES} MiB or less, and then turns \
             the language off for every problem"
        )
    })
}

fn read<'a>(folder: &Dir<'a>, name: &str) -> Option<&'a str> {
    folder.get_file(name)?.contents_utf8()
}
