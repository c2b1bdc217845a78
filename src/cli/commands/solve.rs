//! `solve`: behaves like a contest solution.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use encoding_rs::Encoding;

use crate::cli::console::{print, progress, tell};
use crate::cli::model_flags::EngineArgs;
use crate::cli::{files, request};
use crate::contest::Problem;
use crate::contest::input::Input;
use crate::diagnostic::Code;
use crate::likely_cause::LikelyCause;
use crate::operations::{Format, Solve};
use crate::problems::{Problems, Puzzle};
use crate::text::{self, Text};

/// Solve a puzzle, and print what a contestant's program should
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  puzzle-judge solve wipe examples/wipe.txt\n  puzzle-judge solve fill --blank _ --restored book.txt"
)]
pub struct Args {
    pub problem: Puzzle,
    /// The puzzle; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the whole reply, as the HTTP route gives it
    #[arg(long)]
    json: bool,
    /// For fill, print the text itself, with its blanks filled
    #[arg(long, conflicts_with = "json")]
    restored: bool,
    /// For fill, the character that marks a blank. `#` is then ordinary text
    #[arg(long, value_name = "CHARACTER")]
    blank: Option<String>,
    /// For fill, keep the mark of a blank that is less sure than this, from 0 to 1
    #[arg(long, value_name = "CHANCE")]
    min_confidence: Option<String>,
    /// The file's charset, such as windows-1252, if it is not UTF-8. The output is UTF-8
    #[arg(long, value_name = "NAME", value_parser = text::charset)]
    charset: Option<&'static Encoding>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run<P: Problem>(args: Args) -> Result<()>
where
    Problems: AsRef<P>,
{
    let format = if args.restored {
        "restored"
    } else if args.json {
        "json"
    } else {
        "text"
    };
    let flags = [
        ("format", Some(format.into())),
        ("blank", args.blank),
        ("min_confidence", args.min_confidence),
        args.engine.option(),
    ];
    let mut problems =
        if args.problem == Puzzle::Fill { args.engine.load()? } else { Problems::default() };
    problems.fill.report_progress(progress("restoring"));
    let taken = request::fields(flags).read(|fields| {
        let format = Format::take::<P>(fields);
        Ok((format, P::solver_options(problems.as_ref(), fields)?))
    });
    let (format, options) = taken.map_err(|fault| match fault.code {
        Code::InvalidRequest => clap::Error::raw(ErrorKind::ValueValidation, fault).into(),
        _ => anyhow::Error::new(fault),
    })?;

    // The process ends with the solve, so the text need not be copied to last as long.
    let text = Text::decode(files::read(&args.file)?.leak(), args.charset);
    let text =
        text.map_err(|fault| fault.with_remedy(remedy)).with_context(|| files::name(&args.file))?;
    let mut reply = request::run(Solve::<P> { input: Input::Text(text).into(), options, format })?;
    if let Some(text) = reply.plain_text.take() {
        request::list("warning: ", &reply.warnings, reply.warnings_omitted);
        print(&text)?;
    } else {
        print(&(serde_json::to_string(&reply)? + "\n"))?;
    }
    P::summary(&reply.result.answers, &reply.result.options).into_iter().for_each(tell);
    Ok(())
}

fn remedy(cause: LikelyCause) -> &'static str {
    match cause {
        LikelyCause::Charset => ", or name its charset, as in `--charset windows-1252`",
        _ => "",
    }
}
