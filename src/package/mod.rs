//! Writes an ICPC problem package, from a problem's generator and its [`Problem::PACKAGE`] folder:
//!
//! | File                     | Holds                                                            |
//! |--------------------------|------------------------------------------------------------------|
//! | `statement.txt`          | the statement, in the plain form that [`statement`] reads        |
//! | `limits.yaml`            | `milliseconds`, `mebibytes` and the advised `python_seconds`     |
//! | `samples/N.*`            | from 1 up: an `in`, its `ans`, and a `txt` that explains them    |
//! | `validate.cpp`           | the input validator, over `cpp/input.h`                          |
//! | `solve.h`                | a solver, against which the output validator checks the answers  |
//! | `key.h`                  | in its place, how to read the answers where no solver knows them |
//! | `submissions/VERDICT/`   | the jury's submissions                                           |
//! | `baseline.cpp`           | fill's honest submission, which [`prose`] teaches its words      |
//! | `bapctools.yaml`         | optional: turns off BAPCtools' checks that do not suit it        |

mod data;
mod description;
mod metadata;
mod prose;
mod sources;
mod statement;
mod trial;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use include_dir::Dir;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::contest::generate::{Test, takes_text};
use crate::contest::judge::Scoring;
use crate::contest::{Failure, Problem, solve};
use crate::text::Text;
use data::Secret;
use description::Handout;
use prose::baseline::Baseline;
use sources::Contract;

pub use description::{Description, Limits, describe};
pub use prose::Prose;
pub use trial::Trial;

/// What the secret tests of a scored problem are worth together.
const FULL_SCORE: u32 = 100;

/// For the statement of a package that has a training text.
const TRAINING: &str = "Training\n\n\
    The attached file `training.txt` has other paragraphs of the prose that the tests come from, one a\n\
    line. Your program cannot read it when it is judged, so write what you learn from it into your source.";

pub struct Options<'a> {
    pub format: Format,
    pub seed: u64,
    /// Which generator makes the secret tests.
    pub version: u32,
    /// A text for each secret test, one a line.
    pub texts: Option<Text<'a>>,
    /// In their place, running text for the secret tests and for contestants to learn from.
    pub prose: Option<Prose<'a>>,
    /// Makes a scored problem pass-fail, with this as the least score that passes a test.
    pub pass_at: Option<f64>,
    /// In place of the problem's own.
    pub time_limit_ms: Option<u32>,
}

/// A package, and what its organiser should know of it.
pub struct Built {
    /// The same options give the same bytes.
    pub zip: Vec<u8>,
    pub limits: Limits,
    pub secret_tests: usize,
    /// How many of them anyone can look up.
    pub public_tests: usize,
    /// The built-in solver on the secret tests, if they are scored.
    pub solver: Option<Trial>,
    pub baseline: Option<Learned>,
}

/// How the baseline does, and the bytes of the text that it learned from.
pub struct Learned {
    pub secret: Trial,
    pub samples: Trial,
    pub bytes: usize,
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
    secret: Vec<Secret>,
}

pub fn build<P: Problem>(options: &Options) -> Result<Built, PackageError> {
    let mut handout = Handout::read(&P::PACKAGE)?;
    handout.limits.milliseconds = options.time_limit_ms.unwrap_or(handout.limits.milliseconds);
    let split = options.prose.as_ref().map(|prose| prose::split(prose, options.seed));
    let split = split.transpose().map_err(Failure::from)?;
    let texts = split.as_ref().map(|split| &*split.secret);
    let texts = texts.or(options.texts.as_ref().map(Text::as_str));
    let secret = data::secret_tests::<P>(options, texts, &handout.samples)?;
    let marking = match (P::SCORING, options.pass_at) {
        (Scoring::Exact { .. }, _) => Marking::PassAt(1.0),
        (Scoring::ByLine, Some(least)) => Marking::PassAt(least),
        (Scoring::ByLine, None) => Marking::Points(points_each(secret.len())),
    };
    let is_scored = P::SCORING == Scoring::ByLine;
    if is_scored {
        handout.task.add_text(&marking.explain());
    }
    if split.is_some() {
        handout.task.add_text(TRAINING);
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
    let baseline =
        split.map(|split| package.add_training(split.training, &mut files)).transpose()?;
    let solver = is_scored.then(|| Trial::run(package.secret_tests(), solve::output::<P>));
    Ok(Built {
        zip: zip(&files)?,
        limits: package.handout.limits,
        secret_tests: package.secret.len(),
        public_tests: if takes_text::<P>() {
            prose::count_public(package.secret_tests())
        } else {
            0
        },
        solver: solver.transpose()?,
        baseline,
    })
}

impl Package {
    fn secret_tests(&self) -> impl Iterator<Item = &Test> {
        self.secret.iter().map(|secret| &secret.test)
    }

    fn samples(&self) -> impl Iterator<Item = &Test> {
        self.handout.samples.iter().map(|sample| &sample.test)
    }

    fn tests(&self) -> impl Iterator<Item = &Test> {
        self.samples().chain(self.secret_tests())
    }

    /// Adds the text, and the baseline under the verdict that it will get.
    fn add_training(&self, text: String, files: &mut Files) -> Result<Learned, PackageError> {
        let (baseline, bytes) = (Baseline::learn(&text), text.len());
        let program = |input: &str| Ok::<_, PackageError>(baseline.output(input));
        let secret = Trial::run(self.secret_tests(), program)?;
        let samples = Trial::run(self.samples(), program)?;
        let verdict = match self.marking {
            Marking::PassAt(least) if secret.lowest().min(samples.lowest()) >= least => "accepted",
            Marking::Points(_) if secret.lowest() == 1.0 => "accepted",
            Marking::Points(_) if secret.mean() > 0.0 => "partially_accepted",
            _ => "wrong_answer",
        };
        let source = baseline.source(read(&self.folder, "baseline.cpp")?);
        files.insert(format!("submissions/{verdict}/baseline.cpp"), source);
        files.insert("attachments/training.txt".to_owned(), text);
        Ok(Learned { secret, samples, bytes })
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
            // The other judges import no package, but they compile these.
            ("testlib/checker.cpp", "checker.cpp", Contract::Testlib),
            ("testlib/validator.cpp", "validate.cpp", Contract::Testlib),
            // Hydro tells the language by the name, and knows C++ as `cc`.
            ("hydro/checker.cc", "hydro.cpp", Contract::Testlib),
            ("cms/checker.cpp", "cms.cpp", Contract::Testlib),
            ("hustoj/checker.cpp", "hustoj.cpp", Contract::Testlib),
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
                format!(
                    "To solve the problem, score at least {percent}% on every test, the sample included."
                )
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
