//! `judge`: a checker for testlib's contract and DMOJ's, and an output validator for the ICPC's.

use std::fs;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::console::tell;
use crate::cli::declared_flags::{Declared, DeclaredFlags};
use crate::cli::files::{self, Stream};
use crate::cli::judge_systems::{
    KATTIS_ACCEPTED, KATTIS_REJECTED, Protocol, TestGroup, is_stray_flag, unexpected_argument,
};
use crate::cli::testlib::{Outcome, Report, readable};
use crate::contest::Problem;
use crate::contest::judge::{Judgement, Scoring, Verdict};
use crate::fields::{Declaration, Field};
use crate::operations::judge::{EXPECTED, OUTPUT, PASS_AT};
use crate::operations::solve::INPUT;
use crate::operations::{self, JudgeOutput, Operation, Requests, run_alone};
use crate::problems::Puzzle;

const TESTLIB_USAGE: &str = "expected INPUT OUTPUT [ANSWER [REPORT [-appes]]]";

/// Judge a contestant's output, as a judge system's checker
#[derive(clap::Args)]
#[command(args_override_self = true)]
#[command(
    override_usage = "puzzle-judge judge <PROBLEM> <INPUT> <OUTPUT> [ANSWER [REPORT [-appes]]]
       puzzle-judge judge <PROBLEM> --protocol kattis <INPUT> <ANSWER> <FEEDBACK_DIR> [ARGS] < OUTPUT"
)]
#[command(after_help = "Exit codes:
  testlib, dmoj  0 accepted, 1 wrong, 2 no output file, 7 partial points, 3 jury fault
  kattis         42 accepted, 43 wrong, 3 jury fault. Partial points are 42 only with `scored` in ARGS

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

/// The files that a judge system names. `-` is standard input.
struct JuryFiles<'a> {
    input: &'a Path,
    answer: Option<&'a Path>,
}

pub fn run<P: Problem>(args: Args) -> Result<u8> {
    check_points(args.points, args.protocol)?;
    match args.protocol {
        Protocol::Testlib | Protocol::Dmoj => testlib_checker::<P>(&args),
        Protocol::Kattis => kattis_validator::<P>(&args),
    }
}

fn check_points(points: f64, protocol: Protocol) -> Result<()> {
    if protocol == Protocol::Dmoj {
        // DMOJ's samples are cases worth nothing.
        let most = f64::from(u32::MAX);
        ensure!((0.0..=most).contains(&points), "--points must be from 0 to {most}");
    } else {
        ensure!(points.is_finite() && points > 0.0, "--points must be above 0");
    }
    Ok(())
}

fn check_names(files: &[PathBuf], most_from_stdin: usize) -> Result<()> {
    if let Some(flag) = files.iter().find(|path| is_stray_flag(path)) {
        return Err(unexpected_argument(flag));
    }
    let from_stdin = files.iter().filter(|path| *path == "-").count();
    ensure!(from_stdin <= most_from_stdin, "standard input can stand for only one file");
    Ok(())
}

fn testlib_checker<P: Problem>(args: &Args) -> Result<u8> {
    let mut files = args.files.as_slice();
    let is_xml = matches!(files, [_, _, _, _, flag] if flag == "-appes" || flag == "-APPES");
    if is_xml {
        files = &files[..files.len() - 1];
    }
    check_names(files, 1)?;
    let [input, output, optional @ ..] = files else { bail!(TESTLIB_USAGE) };
    ensure!(optional.len() <= 2, TESTLIB_USAGE);
    let jury = JuryFiles { input, answer: optional.first().map(PathBuf::as_path) };
    let report_file = optional.get(1);

    let mut report =
        testlib_report::<P>(&jury, output, args).unwrap_or_else(|error| Report::fail(&error));
    if let Some(path) = report_file {
        let content = if is_xml { report.to_xml() } else { report.to_text() };
        if let Err(error) = write_line(path, content) {
            report = Report::fail(&error);
        }
    }
    tell(&report);
    Ok(report.outcome.exit_code())
}

fn testlib_report<P: Problem>(jury: &JuryFiles, output: &Path, args: &Args) -> Result<Report> {
    let stream = if output == "-" { Some(stdin()) } else { files::open_if_present(output)? };
    let Some(stream) = stream else {
        // As in testlib, a program that wrote no file is at fault, once the jury's data is sound.
        judge::<P>(jury, Box::new(io::empty()), args)?;
        let message = format!("there is no file {}", output.display());
        return Ok(Report { outcome: Outcome::Malformed, message });
    };
    let judgement = judge::<P>(jury, stream, args)?;
    let points = readable(judgement.score * args.points);
    let outcome = match (judgement.verdict, args.protocol) {
        (Verdict::Accepted, _) => Outcome::Accepted,
        (Verdict::PartiallyAccepted, Protocol::Testlib) => Outcome::Points(points),
        // Rounded down, so never full marks.
        (Verdict::PartiallyAccepted, _) if args.points > 0.0 => Outcome::WholePoints(points as u32),
        _ => Outcome::WrongAnswer,
    };
    Ok(Report { outcome, message: judgement.to_string() })
}

fn kattis_validator<P: Problem>(args: &Args) -> Result<u8> {
    let [input, answer, feedback, package_flags @ ..] = args.files.as_slice() else {
        bail!("expected INPUT ANSWER FEEDBACK_DIR")
    };
    check_names(&args.files[..args.files.len() - package_flags.len()], 0)?;
    let has_flag = |flag: &str| package_flags.iter().any(|given| given == flag);

    let judged = judge::<P>(&JuryFiles { input, answer: Some(answer) }, stdin(), args);
    let message = match &judged {
        Ok(judgement) => judgement.to_string(),
        Err(error) => format!("{error:#}"),
    };
    write_line(&feedback.join("judgemessage.txt"), message)?;
    let Judgement { verdict, score, .. } = judged?;

    // A judge that does not say `scored` may read no score, and take 42 for solved.
    let passes = match verdict {
        Verdict::Accepted => true,
        Verdict::PartiallyAccepted => has_flag("scored"),
        _ => false,
    };
    if !passes {
        return Ok(KATTIS_REJECTED);
    }
    // A score for a test that is pass-fail, or has no points, is a judge error.
    let has_pass_mark = args.flags.value(&PASS_AT.declaration).is_some();
    if P::SCORING == Scoring::ByLine && !has_pass_mark && !has_flag("no_points") {
        write_line(&feedback.join("score.txt"), readable(score * args.points).to_string())?;
    }
    Ok(KATTIS_ACCEPTED)
}

fn judge<P: Problem>(jury: &JuryFiles, output: Stream, args: &Args) -> Result<Judgement> {
    let mut sent = args.flags.sent()?;
    sent.push(Field::of_text(INPUT.name, Ok(files::read_text(jury.input)?)));
    if let Some(answer) = jury.answer {
        sent.push(Field::of_text(EXPECTED.name, Ok(files::read_text(answer)?)));
    }
    sent.push(Field::of_stream(OUTPUT.name, output));
    let request: JudgeOutput<P> = operations::read(sent, &P::default())?;
    Ok(run_alone(request)?.result.judgement)
}

fn stdin() -> Stream {
    Box::new(BufReader::new(io::stdin()))
}

/// In place, because a judge may name a file that it has made and holds open.
fn write_line(path: &Path, line: String) -> Result<()> {
    fs::write(path, line + "\n").with_context(|| format!("cannot write {}", path.display()))
}
