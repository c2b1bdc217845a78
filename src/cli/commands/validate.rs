//! `validate`: an input validator for testlib's contract and the ICPC's.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cli::declared_flags::{Declared, DeclaredFlags};
use crate::cli::judge_systems::{
    KATTIS_ACCEPTED, KATTIS_REJECTED, Protocol, TestGroup, is_stray_flag,
};
use crate::cli::{files, request, testlib};
use crate::fields::{Declaration, Field};
use crate::operations::solve::INPUT;
use crate::operations::{Operation, Requests, run_alone};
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
    arguments: Vec<OsString>,
}

impl Declared for Args {
    fn fields<P: Requests>() -> Vec<Declaration> {
        P::Validate::FIELDS.to_vec()
    }
}

pub fn run<P: Requests>(args: Args) -> Result<u8> {
    let bytes = match (args.protocol, args.arguments.first()) {
        (Protocol::Kattis, _) => read_past_arguments(&args.file)?,
        _ if is_stray_flag(&args.file) => {
            bail!("unexpected argument '{}' (see --help)", args.file.display())
        }
        (_, Some(word)) => bail!("unexpected argument '{}' (see --help)", word.display()),
        (_, None) => files::read(&args.file)?,
    };
    let mut sent = args.flags.sent()?;
    sent.push(Field::of_text(INPUT.name, Text::decode(bytes.leak(), None)));
    let (violations, omitted) = match run_alone(request::read::<P::Validate>(sent, &P::default())?)
    {
        Ok(reply) => (reply.result.violations, reply.result.violations_omitted),
        Err(over_limit) => (vec![over_limit], None),
    };
    request::list("", &violations, omitted);
    let is_valid = violations.is_empty();
    // To testlib these two names mean the streams.
    let logs = [args.overview, args.markup].into_iter().flatten();
    for path in logs.filter(|path| path != "stdout" && path != "stderr") {
        std::fs::write(&path, "").with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(match (args.protocol == Protocol::Kattis, is_valid) {
        (false, true) => 0,
        (false, false) => testlib::FAIL,
        (true, true) => KATTIS_ACCEPTED,
        (true, false) => KATTIS_REJECTED,
    })
}

/// An ICPC judge gives the input on standard input, so `first` may be an argument and no file. It
/// is taken for one if it names no file or folder, and it is a flag or standard input has something.
fn read_past_arguments(first: &Path) -> Result<Vec<u8>> {
    let is_in_folder = !is_stray_flag(first) && first.components().count() > 1;
    if first != "-" && !is_in_folder && !first.exists() && !io::stdin().is_terminal() {
        let piped = files::read(Path::new("-"))?;
        if !piped.is_empty() || is_stray_flag(first) {
            return Ok(piped);
        }
    }
    files::read(first)
}
