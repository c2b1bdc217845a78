//! `grade`: one submission's outputs against a folder of tests.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::console::print;
use crate::cli::declared_flags::{Declared, DeclaredFlags};
use crate::cli::test_folder::TestFolder;
use crate::cli::testlib::Outcome;
use crate::cli::{files, request};
use crate::contest::Problem;
use crate::contest::grade::{Attempt, Grade};
use crate::contest::judge::{Run, Scoring, Verdict};
use crate::fields::{Declaration, Field, Fields};
use crate::operations::judge::{AS_EXTENSIONS, take_pass_mark};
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
    /// A folder with NAME.in for each test, and NAME.ans, which fill needs. Subfolders count
    tests_dir: PathBuf,
    /// A folder with NAME.out for each test, in the same subfolders. A missing one is a wrong answer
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
    let outcome = match grade.verdict {
        Verdict::Accepted => Outcome::Accepted,
        Verdict::PartiallyAccepted => Outcome::Points(grade.score),
        _ => Outcome::WrongAnswer,
    };
    print(&match args.json {
        true => serde_json::to_string(&reply)? + "\n",
        false => report(grade),
    })?;
    Ok(outcome.exit_code())
}

fn read_attempt<P: Problem>(name: &Path, args: &Args) -> Result<Attempt> {
    let in_tests = |file: &Declaration| args.tests_dir.join(name).with_added_extension(file.name);
    let input = in_tests(&AS_EXTENSIONS.input);
    let answer = in_tests(&AS_EXTENSIONS.expected);
    let needs_answer = P::SCORING == Scoring::ByLine;
    ensure!(
        answer.exists() || !needs_answer,
        "there is no {}, with the hidden letters",
        answer.display()
    );
    let mut sent = Vec::new();
    if answer.exists() {
        sent.push(Field::of_text(AS_EXTENSIONS.expected.name, Ok(files::read_text(&answer)?)));
    }
    sent.push(Field::of_text(AS_EXTENSIONS.input.name, Ok(files::read_text(&input)?)));

    let extension = AS_EXTENSIONS.output.name;
    let output = args.outputs_dir.join(name).with_added_extension(extension);
    let name = name.display().to_string();
    match File::open(&output) {
        Ok(file) => {
            sent.push(Field::of_stream(extension, BufReader::new(file)));
            Ok(GradeSubmission::<P>::read_group(&name, sent)?)
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            sent.push(Field::of_stream(extension, io::empty()));
            let run = Run::Unanswered(format!("There is no file {}.", output.display()));
            Ok(Attempt { run, ..GradeSubmission::<P>::read_group(&name, sent)? })
        }
        Err(error) => Err(error).with_context(|| format!("cannot read {}", output.display())),
    }
}

fn report(Grade { verdict, score, passed, total, tests, .. }: &Grade) -> String {
    let lines = tests.iter().map(|test| {
        format!(
            "{}: {} {}\n",
            test.name.escape_debug(),
            test.judgement.verdict.name(),
            test.judgement
        )
    });
    let summary = format!("{}: {passed} of {total} tests passed, score {score}\n", verdict.name());
    lines.chain([summary]).collect()
}
