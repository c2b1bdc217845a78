//! `judge`: a checker for testlib's contract and DMOJ's, and an output validator for the ICPC's.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::console::tell;
use crate::cli::declared_flags::{Declared, DeclaredFlags};
use crate::cli::files;
use crate::cli::judge_systems::{
    KATTIS_ACCEPTED, KATTIS_REJECTED, Protocol, TestGroup, is_stray_flag,
};
use crate::cli::testlib::{Outcome, Report};
use crate::contest::Problem;
use crate::contest::judge::{Judgement, Scoring, Verdict};
use crate::fields::{Declaration, Field};
use crate::operations::judge::{EXPECTED, OUTPUT, PASS_AT};
use crate::operations::solve::INPUT;
use crate::operations::{self, JudgeOutput, Operation, Requests, run_alone};
use crate::problems::Puzzle;

/// Judge a contestant's output, as a judge system's checker
#[derive(clap::Args)]
#[command(args_override_self = true)]
#[command(
    override_usage = "puzzle-judge judge <PROBLEM> <INPUT> <OUTPUT> [ANSWER [REPORT [-appes]]]
       puzzle-judge judge <PROBLEM> --protocol kattis <INPUT> <ANSWER> <FEEDBACK_DIR> [ARGS] < OUTPUT"
)]
#[command(after_help = "Exit codes:
  testlib, dmoj  0 accepted, 1 wrong, 2 no output file, 7 partial points, 3 jury fault
  kattis         42 accepted or partial points, 43 wrong, 3 jury fault

Example:
  puzzle-judge judge wipe 1.in contestant.out")]
pub struct Args {
    pub problem: Puzzle,
    /// The contract to follow
    #[arg(long, value_enum, default_value_t)]
    protocol: Protocol,
    /// What a full score on fill is worth
    #[arg(long, default_value_t = 1.0)]
    points: f64,
    #[command(flatten)]
    flags: DeclaredFlags<Self>,
    #[command(flatten)]
    _group: TestGroup,
    /// The files, in the protocol's order. Fill needs ANSWER. REPORT gets the message, as XML with
    /// `-appes`
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Declared for Args {
    fn fields<P: Requests>() -> Vec<Declaration> {
        JudgeOutput::<P>::FIELDS.to_vec()
    }
}

pub fn run<P: Problem>(args: Args) -> Result<u8> {
    let &Args { protocol, points, ref files, .. } = &args;
    if protocol == Protocol::Dmoj {
        // DMOJ's samples are cases worth nothing.
        let most = u32::MAX;
        ensure!((0.0..=most.into()).contains(&points), "--points must be from 0 to {most}");
    } else {
        ensure!(points.is_finite() && points > 0.0, "--points must be above 0");
    }
    if protocol == Protocol::Kattis {
        // A package may pass flags of its own after these.
        let [input, answer, feedback, ..] = &files[..] else {
            bail!("expected INPUT ANSWER FEEDBACK_DIR")
        };
        check_names(&files[..3], 0)?;
        return kattis::<P>(input, answer, feedback, &args);
    }

    let is_xml = matches!(&files[..], [_, _, _, _, form] if form == "-appes" || form == "-APPES");
    let files = &files[..files.len() - usize::from(is_xml)];
    check_names(files, 1)?;
    ensure!(matches!(files.len(), 2..=4), "expected INPUT OUTPUT [ANSWER [REPORT [-appes]]]");
    let mut report = testlib::<P>(&files[0], &files[1], files.get(2), &args)
        .unwrap_or_else(|error| Report::fail(&error));
    if let Some(path) = files.get(3) {
        let written = write_line(path, if is_xml { report.to_xml() } else { report.to_text() });
        report = written.map_or_else(|error| Report::fail(&error), |()| report);
    }
    tell(&report);
    Ok(report.outcome.exit_code())
}

fn check_names(files: &[PathBuf], most_from_stdin: usize) -> Result<()> {
    if let Some(flag) = files.iter().find(|path| is_stray_flag(path)) {
        bail!("unexpected argument '{}' (see --help)", flag.display());
    }
    let from_stdin = files.iter().filter(|path| *path == "-").count();
    ensure!(from_stdin <= most_from_stdin, "standard input can stand for only one file");
    Ok(())
}

fn testlib<P: Problem>(
    input: &Path,
    output: &Path,
    answer: Option<&PathBuf>,
    args: &Args,
) -> Result<Report> {
    let &Args { protocol, points, .. } = args;
    let judgement = match File::open(output) {
        _ if output == "-" => check::<P>(input, answer, args, BufReader::new(io::stdin()))?,
        Ok(file) => check::<P>(input, answer, args, BufReader::new(file))?,
        // As in testlib, a program that wrote no file is at fault, once the jury's data is sound.
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            check::<P>(input, answer, args, io::empty())?;
            let message = format!("there is no file {}", output.display());
            return Ok(Report { outcome: Outcome::Malformed, message });
        }
        Err(error) => {
            return Err(error).with_context(|| format!("cannot read {}", output.display()));
        }
    };
    let outcome = match judgement.verdict {
        Verdict::Accepted => Outcome::Accepted,
        Verdict::PartiallyAccepted if protocol == Protocol::Testlib => {
            Outcome::Points(judgement.score * points)
        }
        // Rounded down, so never full marks. Dividing last keeps 29 of 100 from being 28.99.
        Verdict::PartiallyAccepted if points > 0.0 => Outcome::WholePoints(
            (judgement.correct as f64 * points / judgement.total as f64) as u32,
        ),
        _ => Outcome::WrongAnswer,
    };
    Ok(Report { outcome, message: judgement.to_string() })
}

fn kattis<P: Problem>(input: &Path, answer: &PathBuf, feedback: &Path, args: &Args) -> Result<u8> {
    let judged = check::<P>(input, Some(answer), args, BufReader::new(io::stdin()));
    write_line(
        &feedback.join("judgemessage.txt"),
        judged.as_ref().map_or_else(|error| format!("{error:#}"), Judgement::to_string),
    )?;
    let judgement = judged?;
    if judgement.verdict == Verdict::WrongAnswer {
        return Ok(KATTIS_REJECTED);
    }
    // A score with a rejection, or on a pass-fail problem, is a judge error.
    if P::SCORING == Scoring::ByLine && args.flags.value(&PASS_AT.declaration).is_none() {
        write_line(&feedback.join("score.txt"), (judgement.score * args.points).to_string())?;
    }
    Ok(KATTIS_ACCEPTED)
}

/// In place, because a judge may name a file that it has made and holds open.
fn write_line(path: &Path, line: String) -> Result<()> {
    fs::write(path, line + "\n").with_context(|| format!("cannot write {}", path.display()))
}

fn check<P: Problem>(
    input: &Path,
    answer: Option<&PathBuf>,
    args: &Args,
    output: impl BufRead + Send + 'static,
) -> Result<Judgement> {
    let mut sent = args.flags.sent()?;
    sent.push(Field::of_text(INPUT.name, Ok(files::read_text(input)?)));
    if let Some(answer) = answer {
        sent.push(Field::of_text(EXPECTED.name, Ok(files::read_text(answer)?)));
    }
    sent.push(Field::of_stream(OUTPUT.name, output));
    let request: JudgeOutput<P> = operations::read(sent, &P::default())?;
    Ok(run_alone(request)?.result.judgement)
}
