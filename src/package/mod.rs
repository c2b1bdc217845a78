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
mod metadata;
mod sources;
mod statement;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use include_dir::Dir;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::contest::Problem;
use crate::contest::generate::{self, Test};
use crate::contest::judge::Scoring;
use crate::contest::marking::Marking;
use crate::contest::suite::{Contest, Jury, ListedTest, Suite};
use crate::diagnostic::Diagnostic;
use description::Handout;
pub use description::{Description, Limits, describe};
use sources::Contract;

const IS_WHOLE: &str = "the tests read every embedded file of every problem";
/// What the secret tests of a scored problem are worth together.
const FULL_SCORE: u32 = 100;

pub struct Options {
    pub format: Format,
    pub seed: u64,
    /// Which generator makes the secret tests.
    pub version: u32,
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
    pub jury: Jury,
}

/// The version of the ICPC's package format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Legacy,
    V2025_09,
}

/// Contents by path.
type Files = BTreeMap<String, String>;

struct Package {
    format: Format,
    folder: Dir<'static>,
    scoring: Scoring,
    /// The least score that passes a test, where the judge asks for no points.
    pass_mark: f64,
    /// What a test's full score earns, unless the problem is pass-fail.
    points: Option<f64>,
    handout: Handout,
    secret: Vec<(ListedTest, Test)>,
}

/// `own_suite` has the secret tests, unless they are the generator's.
pub fn build<P: Problem>(own_suite: Option<Suite>, options: &Options) -> Result<Built, Diagnostic> {
    let &Options { format, seed, version, pass_at, time_limit_ms } = options;
    let mut handout = Handout::of::<P>(version)?;
    handout.limits.milliseconds = time_limit_ms.unwrap_or(handout.limits.milliseconds);
    let suite = match own_suite {
        Some(suite) => suite,
        None => data::generated_suite::<P>(seed, version)?,
    };
    let seed_record = suite.seed_record();
    let Suite { tests, attachments, .. } = suite;
    let made = tests.into_iter().map(|listed| listed.generate::<P>().map(|test| (listed, test)));
    let secret: Vec<_> = made.collect::<Result<_, _>>()?;
    let jury = P::Marking::jury(&Contest {
        samples: handout.samples.iter().map(|sample| &sample.test).collect(),
        secret: secret.iter().map(|(_, test)| test).collect(),
        attachments: &attachments,
        pass_at,
    });
    let (scoring, pass_mark) = (P::SCORING, jury.pass_mark);
    let points =
        (scoring == Scoring::ByLine && pass_at.is_none()).then(|| points_each(secret.len()));
    if scoring == Scoring::ByLine {
        handout.task.add_text(&marking(pass_mark, points.is_some()));
    }
    for attachment in &attachments {
        handout.task.add_text(attachment.notice);
    }
    let package = Package { format, folder: P::FILES, scoring, pass_mark, points, handout, secret };

    let mut files = package.metadata();
    files.extend(package.statements());
    files.extend(package.programs());
    let stated = |version| generate::bounds::<P>(version).map(|bounds| serde_json::json!(bounds));
    if stated(version)? != stated(generate::newest::<P>())? {
        // The tests of older generators are too large for an ordinary program in Python or Java.
        files.retain(|path, _| !path.ends_with(".py") && !path.ends_with(".java"));
    }
    files.extend(
        jury.submissions.iter().map(|(path, it)| (format!("submissions/{path}"), it.clone())),
    );
    files.extend(data::files(&package.handout.samples, &package.secret));
    for attachment in attachments {
        files.insert(format!("attachments/{}", attachment.name), attachment.content);
    }
    files.insert("jury/seed.yaml".into(), seed_record);
    let zip = zip(&files).expect("memory takes any bytes");
    Ok(Built { zip, limits: package.handout.limits, secret_tests: package.secret.len(), jury })
}

impl Package {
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

    /// The validators, and the submissions that suit any tests.
    fn programs(&self) -> Files {
        let judge = match self.format {
            Format::Legacy => "output_validators/judge/judge.cpp",
            Format::V2025_09 => "output_validator/judge.cpp",
        };
        let validators = [
            (judge, "judge.cpp", Contract::Icpc),
            ("input_validators/validate/validate.cpp", "validate.cpp", Contract::Icpc),
            // The other judges import no package, but they compile these.
            ("testlib/checker.cpp", "checker.cpp", Contract::Testlib),
            ("testlib/validator.cpp", "validate.cpp", Contract::Testlib),
            // Hydro tells the language by the name, and knows C++ as `cc`.
            ("hydro/checker.cc", "hydro.cpp", Contract::Testlib),
            ("cms/checker.cpp", "cms.cpp", Contract::Testlib),
            ("hustoj/checker.cpp", "hustoj.cpp", Contract::Testlib),
        ];
        let verdicts = self.folder.get_dir("submissions").into_iter().flat_map(Dir::dirs);
        let submissions = verdicts.flat_map(Dir::files).filter_map(|file| file.path().to_str());
        let all = submissions.map(|path| (path, path, Contract::Icpc)).chain(validators);
        all.map(|(path, name, contract)| (path.to_owned(), self.source(name, contract))).collect()
    }
}

/// For the statement.
fn marking(pass_mark: f64, has_points: bool) -> String {
    let percent = (pass_mark * 1e8).round() / 1e6;
    let rule = format!("score at least {percent}% on every test, the sample included.");
    match has_points {
        false => format!("To solve the problem, {rule}"),
        true => format!(
            "The problem is worth {FULL_SCORE} points, times your mean score. In a contest that has \
             no points,\n{rule}"
        ),
    }
}

/// Rounded down to a binary fraction, so that no sum of them passes the full score.
fn points_each(tests: usize) -> f64 {
    let unit = f64::from(1 << 30);
    (f64::from(FULL_SCORE) / tests as f64 * unit).floor() / unit
}

fn read<'a>(folder: &Dir<'a>, name: &str) -> Option<&'a str> {
    folder.get_file(name)?.contents_utf8()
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
