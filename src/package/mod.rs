//! Writes an ICPC problem package, from a problem's generator and its [`Problem::PACKAGE`] folder:
//!
//! | File                     | Holds                                                            |
//! |--------------------------|------------------------------------------------------------------|
//! | `statement.txt`          | the statement, in the plain form that [`statement`] reads        |
//! | `limits.yaml`            | a submission's `milliseconds` and `mebibytes`                    |
//! | `samples/N.*`            | from 1 up: an `in`, its `ans`, and a `txt` that explains them    |
//! | `validate.cpp`           | the input validator, over `cpp/input.h`                          |
//! | `solve.h`                | a solver, against which the output validator checks the answers  |
//! | `key.h`                  | in its place, how to read the answers where no solver knows them |
//! | `submissions/VERDICT/`   | the jury's submissions                                           |
//! | `bapctools.yaml`         | optional: turns off BAPCtools' checks that do not suit it        |

mod data;
mod description;
mod metadata;
mod sources;
mod statement;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use include_dir::Dir;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::contest::generate::Test;
use crate::contest::judge::Scoring;
use crate::contest::{Failure, Problem};
use crate::text::Text;
use description::Handout;
use sources::Contract;

pub use description::{Description, describe};

/// What the secret tests of a scored problem are worth together.
const FULL_SCORE: u32 = 100;

pub struct Options<'a> {
    pub format: Format,
    pub seed: u32,
    /// Which generator makes the secret tests.
    pub version: u32,
    /// A text for each secret test, one a line.
    pub texts: Option<Text<'a>>,
    /// Makes a scored problem pass-fail, with this as the least score that passes a test.
    pub pass_at: Option<f64>,
    /// In place of the problem's own.
    pub time_limit_ms: Option<u32>,
}

/// The version of the ICPC's package format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Legacy,
    V2025_09,
}

#[derive(Debug, thiserror::Error)]
pub enum PackageError {
    #[error(transparent)]
    Test(#[from] Failure),
    #[error("the problem's package folder has no text file {0}")]
    MissingFile(String),
    #[error("cannot read the problem's limits.yaml")]
    Limits(#[from] yaml_serde::Error),
    #[error("cannot build the zip")]
    Zip(#[from] ZipError),
}

/// What a test's score, from 0 to 1, earns.
#[derive(Clone, Copy)]
enum Marking {
    /// A pass, if it is at least this.
    PassAt(f64),
    /// That share of these points.
    Points(f64),
}

/// Contents by path.
type Files = BTreeMap<String, String>;

struct Package {
    format: Format,
    folder: Dir<'static>,
    scoring: Scoring,
    marking: Marking,
    handout: Handout,
    secret: Vec<Test>,
}

/// The zip. The same options give the same bytes.
pub fn build<P: Problem>(options: &Options) -> Result<Vec<u8>, PackageError> {
    let mut handout = Handout::read(&P::PACKAGE)?;
    handout.limits.milliseconds = options.time_limit_ms.unwrap_or(handout.limits.milliseconds);
    let secret = data::secret_tests::<P>(options, &handout.samples)?;
    let marking = match (P::SCORING, options.pass_at) {
        (Scoring::Exact { .. }, _) => Marking::PassAt(1.0),
        (Scoring::ByLine, Some(least)) => Marking::PassAt(least),
        (Scoring::ByLine, None) => Marking::Points(points_each(secret.len())),
    };
    if P::SCORING == Scoring::ByLine {
        handout.task.add_text(&marking.explain());
    }
    let package = Package {
        format: options.format,
        folder: P::PACKAGE,
        scoring: P::SCORING,
        marking,
        handout,
        secret,
    };

    let mut files = package.metadata();
    files.extend(package.statements());
    files.extend(package.validators()?);
    let tests: Vec<&Test> = package.tests().collect();
    let verdicts = package.folder.get_dir("submissions").into_iter().flat_map(Dir::dirs);
    for file in verdicts.flat_map(Dir::files) {
        let path = file.path().to_string_lossy().into_owned();
        let source = P::jury_submission(&package.source(&path, Contract::Icpc)?, &tests);
        files.insert(path, source);
    }
    files.extend(data::files(&package.handout.samples, &package.secret));
    Ok(zip(&files)?)
}

impl Package {
    /// The samples, then the secret tests.
    fn tests(&self) -> impl Iterator<Item = &Test> {
        self.handout.samples.iter().map(|sample| &sample.test).chain(&self.secret)
    }

    fn statements(&self) -> [(String, String); 4] {
        let folder = match self.format {
            Format::Legacy => "problem_statement",
            Format::V2025_09 => "statement",
        };
        let whole = self.handout.whole();
        [
            (format!("{folder}/problem.en.tex"), self.handout.bare().to_latex()),
            (format!("{folder}/problem.html"), whole.to_html_page()),
            // DOMjudge does not look in `statement`.
            ("problem.html".to_owned(), whole.to_html_page()),
            ("problem.txt".to_owned(), whole.to_text()),
        ]
    }

    fn validators(&self) -> Result<Files, PackageError> {
        let judge = match self.format {
            Format::Legacy => "output_validators/judge/judge.cpp",
            Format::V2025_09 => "output_validator/judge.cpp",
        };
        [
            (judge, "judge.cpp", Contract::Icpc),
            ("input_validators/validate/validate.cpp", "validate.cpp", Contract::Icpc),
            // Polygon and DMOJ import no package, but they compile these.
            ("testlib/checker.cpp", "checker.cpp", Contract::Testlib),
            ("testlib/validator.cpp", "validate.cpp", Contract::Testlib),
        ]
        .into_iter()
        .map(|(path, name, contract)| Ok((path.to_owned(), self.source(name, contract)?)))
        .collect()
    }
}

impl Marking {
    /// For the statement.
    fn explain(self) -> String {
        match self {
            Self::PassAt(least) => {
                let percent = (least * 1e8).round() / 1e6;
                format!("To solve the problem, score at least {percent}% on every test.")
            }
            Self::Points(_) => {
                format!("The problem is worth {FULL_SCORE} points, times your mean score.")
            }
        }
    }
}

/// Rounded down to a binary fraction, so that no sum of them passes the full score.
fn points_each(tests: usize) -> f64 {
    let unit = f64::from(1 << 30);
    (f64::from(FULL_SCORE) / tests as f64 * unit).floor() / unit
}

fn read<'a>(folder: &Dir<'a>, name: &str) -> Result<&'a str, PackageError> {
    let text = folder.get_file(name).and_then(include_dir::File::contents_utf8);
    text.ok_or_else(|| PackageError::MissingFile(name.to_owned()))
}

fn zip(files: &Files) -> Result<Vec<u8>, ZipError> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default()
        .unix_permissions(0o644)
        .last_modified_time(DateTime::default());
    for (path, content) in files {
        zip.start_file(path, options)?;
        zip.write_all(content.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
