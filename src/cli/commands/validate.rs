//! `validate`: an input validator for testlib's contract and the ICPC's.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cli::declared_flags::{Declared, DeclaredFlags};
use crate::cli::judge_systems::{
    KATTIS_ACCEPTED, KATTIS_REJECTED, Protocol, TestGroup, is_stray_flag, unexpected_argument,
};
use crate::cli::{files, request, testlib};
use crate::fields::{Declaration, Field};
use crate::operations::solve::INPUT;
use crate::operations::{self, Operation, Requests, Validation, run_alone};
use crate::problems::Puzzle;
use crate::text::Text;

/// Check an input against the rules of its statement
#[derive(clap::Args)]
#[command(args_override_self = true)]
#[command(after_help = "Exit codes:
  testlib, dmoj  0 valid, 3 not
  kattis         42 valid, 43 not

Example:
  puzzle-judge validate hangul examples/hangul.txt")]
pub struct Args {
    pub problem: Puzzle,
    /// The contract to follow
    #[arg(long, value_enum, default_value_t)]
    protocol: Protocol,
    #[command(flatten)]
    flags: DeclaredFlags<Self>,
    #[command(flatten)]
    _group: TestGroup,
    /// Where testlib lists the bounds that a test reaches. It is left empty
    #[arg(long = "testOverviewLogFileName", value_name = "FILE")]
    overview: Option<PathBuf>,
    /// Where testlib writes the input with its cases marked. It is left empty
    #[arg(long = "testMarkupFileName", value_name = "FILE")]
    markup: Option<PathBuf>,
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// With kattis, a package's own arguments, which are ignored
    arguments: Vec<PathBuf>,
}

impl Declared for Args {
    fn fields<P: Requests>() -> Vec<Declaration> {
        P::Validate::FIELDS.to_vec()
    }
}

pub fn run<P: Requests>(args: Args) -> Result<u8> {
    // The input is needed until the process ends, so it is lent for good instead of being copied.
    let input = Text::decode(read_input(&args)?.leak(), None);
    let mut sent = args.flags.sent()?;
    sent.push(Field::of_text(INPUT.name, input));
    let validate: P::Validate = operations::read(sent, &P::default())?;
    let validation = match run_alone(validate) {
        Ok(reply) => reply.result,
        Err(over_limit) => {
            Validation { valid: false, violations: vec![over_limit], violations_omitted: None }
        }
    };
    request::list("", &validation.violations, validation.violations_omitted);
    for log in [&args.overview, &args.markup].into_iter().flatten() {
        write_empty_log(log)?;
    }
    Ok(match args.protocol {
        Protocol::Kattis if validation.valid => KATTIS_ACCEPTED,
        Protocol::Kattis => KATTIS_REJECTED,
        Protocol::Testlib | Protocol::Dmoj if validation.valid => 0,
        Protocol::Testlib | Protocol::Dmoj => testlib::FAIL,
    })
}

fn read_input(args: &Args) -> Result<Vec<u8>> {
    if args.protocol == Protocol::Kattis {
        return read_past_arguments(&args.file);
    }
    if is_stray_flag(&args.file) {
        return Err(unexpected_argument(&args.file));
    }
    if let Some(word) = args.arguments.first() {
        return Err(unexpected_argument(word));
    }
    files::read(&args.file)
}

fn write_empty_log(path: &Path) -> Result<()> {
    // To testlib these two names mean the streams.
    if path == "stdout" || path == "stderr" {
        return Ok(());
    }
    std::fs::write(path, "").with_context(|| format!("cannot write {}", path.display()))
}

/// An ICPC judge gives the input on standard input, so `first` may be an argument and no file. It
/// is taken for one if it names no file or folder, and it is a flag or standard input has something.
fn read_past_arguments(first: &Path) -> Result<Vec<u8>> {
    let is_in_folder = !is_stray_flag(first) && first.components().count() > 1;
    let may_be_an_argument = first != "-" && !is_in_folder && !first.exists();
    if may_be_an_argument && !io::stdin().is_terminal() {
        let piped = files::read(Path::new("-"))?;
        if !piped.is_empty() || is_stray_flag(first) {
            return Ok(piped);
        }
    }
    files::read(first)
}
