//! `solve`: behaves like a contest solution.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use encoding_rs::Encoding;

use crate::cli::console::{print, tell};
use crate::cli::declared_flags::{Declared, DeclaredFlags, flag_field};
use crate::cli::fill::ModelArgs;
use crate::cli::{files, request};
use crate::diagnostic::{Code, Diagnostic};
use crate::fields::{Declaration, Field, Origin};
use crate::operations::solve::{FORMAT, INPUT};
use crate::operations::{self, Operation, Requests, run_alone};
use crate::problems::{Problems, Puzzle};
use crate::text::{self, Text};

/// Solve a puzzle, and print what a contestant's program should
#[derive(clap::Args)]
#[command(after_help = "Example:
  puzzle-judge solve wipe examples/wipe.txt
  puzzle-judge solve fill --blank _ --restored book.txt")]
pub struct Args {
    pub problem: Puzzle,
    /// The puzzle; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the whole reply, as the HTTP route gives it
    #[arg(long)]
    json: bool,
    /// The file's charset, such as windows-1252, if it is not UTF-8. The output is UTF-8
    #[arg(long, value_name = "NAME", value_parser = text::charset)]
    charset: Option<&'static Encoding>,
    #[command(flatten)]
    flags: DeclaredFlags<Self>,
    #[command(flatten)]
    models: ModelArgs,
}

impl Declared for Args {
    fn fields<P: Requests>() -> Vec<Declaration> {
        P::Solve::FIELDS.to_vec()
    }
}

pub fn run<P: Requests>(args: Args) -> Result<()>
where
    Problems: AsRef<P>,
{
    let problems = args.models.load_to_solve(args.problem, &args.flags)?;
    let mut sent = args.flags.sent()?;
    let format = FORMAT.declaration.name;
    if args.json {
        sent.push(flag_field(format, "json"));
    }
    sent.push(Field::new(format, Origin::Default, &b"text"[..], None));
    let bytes = files::read(&args.file)?;
    let text = Text::decode_owned(bytes, args.charset).with_context(|| files::name(&args.file))?;
    sent.push(Field::of_text(INPUT.name, Ok(text)));

    let solve = operations::read::<P::Solve>(sent, problems.as_ref()).map_err(blame_flags)?;
    let reply = run_alone(solve)?;
    if let Some(text) = &reply.plain_text {
        request::list("warning: ", &reply.warnings, reply.warnings_omitted);
        print(text)?;
    } else {
        print(&(serde_json::to_string(&reply)? + "\n"))?;
    }
    if let Some(remark) = &reply.remark {
        tell(remark);
    }
    Ok(())
}

/// A field that is unknown or has a bad value came from a flag, so that is a mistake of usage.
fn blame_flags(fault: Diagnostic) -> anyhow::Error {
    match fault.code {
        Code::InvalidRequest => clap::Error::raw(ErrorKind::ValueValidation, fault).into(),
        _ => fault.into(),
    }
}
