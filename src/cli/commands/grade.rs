//! `grade`: one submission's outputs against a folder of tests.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::console::print;
use crate::cli::declared_flags::{Declared, DeclaredFlags};
use crate::cli::test_folder::TestFolder;
use crate::cli::testlib::{Outcome, readable};
use crate::cli::{files, request};
use crate::contest::Problem;
use crate::contest::grade::{Attempt, Grade, GradedTest};
use crate::contest::judge::{Run, Scoring};
use crate::contest::recipe::RECIPE;
use crate::fields::{Declaration, Field, Fields, Origin};
use crate::operations::grade::{AS_EXTENSIONS, WEIGHT};
use crate::operations::judge::{FAILURE, take_pass_mark};
use crate::operations::{GradeSubmission, Operation, Requests, with_own_context};
use crate::problems::Puzzle;

/// Judge a submission's outputs on a whole folder of tests
#[derive(clap::Args)]
#[command(after_help = "Exit codes:
  0 accepted, 1 wrong, 7 partial points, 3 jury fault

Example:
  puzzle-judge grade wipe tests/ outputs/")]
pub struct Args {
    pub problem: Puzzle,
    /// A folder with NAME.in and NAME.ans (which only fill needs) or NAME.recipe for each test, and any
    /// NAME.weight. Subfolders count
    tests_dir: PathBuf,
    /// A folder with NAME.out or NAME.failure for each test, in the same subfolders. With neither, it
    /// is a wrong answer
    outputs_dir: PathBuf,
    #[command(flatten)]
    flags: DeclaredFlags<Self>,
    /// Print the whole reply, as the HTTP route gives it
    #[arg(long)]
    json: bool,
}

impl Declared for Args {
    fn fields<P: Requests>() -> Vec<Declaration> {
        GradeSubmission::<P>::FIELDS.to_vec()
    }
}

pub fn run<P: Problem>(args: Args) -> Result<u8> {
    let fields = Fields::new(args.flags.sent()?, GradeSubmission::<P>::FIELDS)?;
    let pass_at = take_pass_mark::<P>(&fields)?;
    let TestFolder { names, warnings } = TestFolder::read(&args.tests_dir, &args.outputs_dir)?;
    // A mistyped folder is the jury's fault, and must not fail every test.
    ensure!(args.outputs_dir.is_dir(), "there is no folder {}", args.outputs_dir.display());
    let attempts = names.iter().map(|name| {
        read_attempt::<P>(name, &args).with_context(|| format!("test {}", name.display()))
    });
    let reply = with_own_context(|context| {
        GradeSubmission::<P>::run_each(attempts, pass_at, warnings, context)
    })?;
    request::list("warning: ", &reply.warnings, reply.warnings_omitted);
    let grade = &reply.result;
    if args.json {
        print(&(serde_json::to_string(&reply)? + "\n"))?;
    } else {
        print(&report(grade))?;
    }
    Ok(Outcome::of(grade).exit_code())
}

/// The test's files are sent as the parts of a form would be.
fn read_attempt<P: Problem>(name: &Path, args: &Args) -> Result<Attempt> {
    let test = args.tests_dir.join(name);
    let run = args.outputs_dir.join(name);
    let mut sent = read_test::<P>(&test)?;
    sent.extend(read_option(&test, &WEIGHT.declaration)?);
    sent.extend(read_option(&run, &FAILURE.declaration)?);

    let output_path = file_of(&run, &AS_EXTENSIONS.output);
    let output = files::open_if_present(&output_path)?;
    let has_output = output.is_some();
    let stream = output.unwrap_or_else(|| Box::new(io::empty()));
    sent.push(Field::of_stream(AS_EXTENSIONS.output.name, stream));

    let mut attempt = GradeSubmission::<P>::read_group(&name.display().to_string(), sent)?;
    if !has_output && !matches!(attempt.run, Run::Failed(_)) {
        attempt.run = Run::Unanswered(format!("There is no file {}.", output_path.display()));
    }
    Ok(attempt)
}

/// Its recipe, or its input and any answer.
fn read_test<P: Problem>(test: &Path) -> Result<Vec<Field<'static>>> {
    let mut sent = Vec::from_iter(read_option(test, &RECIPE.declaration)?);
    let needs_input = sent.is_empty();
    let needs_answer = needs_input && P::SCORING == Scoring::ByLine;

    let input = file_of(test, &AS_EXTENSIONS.input);
    if needs_input || input.exists() {
        sent.push(Field::of_text(AS_EXTENSIONS.input.name, Ok(files::read_text(&input)?)));
    }
    let answer = file_of(test, &AS_EXTENSIONS.expected);
    if answer.exists() {
        sent.push(Field::of_text(AS_EXTENSIONS.expected.name, Ok(files::read_text(&answer)?)));
    } else if needs_answer {
        bail!("there is no {}, and a scored problem needs it", answer.display());
    }
    Ok(sent)
}

fn read_option(stem: &Path, option: &Declaration) -> Result<Option<Field<'static>>> {
    let path = file_of(stem, option);
    if !path.exists() {
        return Ok(None);
    }
    Ok(Some(Field::new(option.name, Origin::Part, files::read(&path)?, None)))
}

fn file_of(stem: &Path, field: &Declaration) -> PathBuf {
    stem.with_added_extension(field.name)
}

fn report(grade: &Grade) -> String {
    let Grade { verdict, score, passed, total, tests, .. } = grade;
    let mut report = String::new();
    for GradedTest { name, judgement, .. } in tests {
        report += &format!("{}: {} {judgement}\n", name.escape_debug(), judgement.verdict.name());
    }
    let verdict = verdict.name();
    let score = readable(*score);
    report + &format!("{verdict}: {passed} of {total} tests passed, score {score}\n")
}
