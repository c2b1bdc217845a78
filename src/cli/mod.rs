//! The command line: a file for each of the [`commands`], and beside those what they share.

mod commands;
mod console;
mod declared_flags;
mod destination;
mod files;
mod fill;
mod flag_values;
mod judge_systems;
mod logging;
mod memory_budget;
mod request;
mod runner;
mod seed_record;
mod settings;
mod suite_flags;
mod suite_folder;
mod system_limits;
mod test_folder;
mod testlib;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::problems::with_problem;
use commands::{generate, grade, health, judge, package, serve, solve, test, validate};
use console::tell;
use runner::supervisor;

/// Solves, judges, validates and generates three contest puzzles. With no command, it serves them.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Example:\n  puzzle-judge &\n  curl --data-binary @puzzle.txt localhost:8080/wipe"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: settings::Settings,
}

#[derive(Subcommand)]
enum Command {
    Serve(settings::Settings),
    Solve(solve::Args),
    Test(test::Args),
    Judge(judge::Args),
    Grade(grade::Args),
    Validate(validate::Args),
    Generate(generate::Args),
    Package(package::Args),
    #[command(subcommand)]
    Model(fill::ModelCommand),
    Health(health::Args),
    #[command(name = supervisor::SUBCOMMAND, hide = true)]
    Supervise(supervisor::Args),
}

/// Runs the `puzzle-judge` command with this process's arguments.
pub fn run() -> ExitCode {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    // To a judge system 1 and 2 blame the contestant, and to Docker 2 is reserved.
    let (usage_code, error_code) = match words.get(1).and_then(|name| name.to_str()) {
        Some("judge" | "validate") => {
            judge_systems::separate_foreign_arguments(&Cli::command(), &mut words);
            (testlib::FAIL, testlib::FAIL)
        }
        Some("grade" | "test") => (testlib::FAIL, testlib::FAIL),
        Some("health") => (1, 1),
        _ => (2, 1),
    };
    let matches = settings::without_empty_variables(Cli::command()).try_get_matches_from(words);
    let cli = matches.and_then(|matches| Cli::from_arg_matches(&matches)).map_err(Into::into);
    let result = cli.and_then(|cli| dispatch(cli.command.unwrap_or(Command::Serve(cli.serve))));
    let code = result.unwrap_or_else(|error| match error.downcast_ref() {
        Some(usage) => explain_usage(usage).map_or(usage_code, |()| 0),
        None => {
            tell(format_args!("error: {error:#}"));
            error_code
        }
    });
    code.into()
}

fn dispatch(command: Command) -> anyhow::Result<u8> {
    let done = match command {
        Command::Judge(args) => return with_problem!(args.problem, P => judge::run::<P>(args)),
        Command::Grade(args) => return with_problem!(args.problem, P => grade::run::<P>(args)),
        Command::Test(args) => return with_problem!(args.problem, P => test::run::<P>(args)),
        Command::Validate(args) => {
            return with_problem!(args.problem, P => validate::run::<P>(args));
        }
        Command::Serve(args) => serve::run(args),
        Command::Solve(args) => with_problem!(args.problem, P => solve::run::<P>(args)),
        Command::Generate(args) => with_problem!(args.problem, P => generate::run::<P>(args)),
        Command::Package(args) => with_problem!(args.problem, P => package::run::<P>(args)),
        Command::Model(command) => command.run(),
        Command::Health(args) => health::run(args),
        Command::Supervise(args) => supervisor::run(&args),
    };
    done.map(|()| 0)
}

/// Prints help that was asked for, which is success, or else a mistake as one line.
fn explain_usage(error: &clap::Error) -> Option<()> {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        let _ = error.print();
    } else {
        let message = error.to_string();
        let lines = message
            .lines()
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let words: Vec<&str> = lines.flat_map(str::split_whitespace).collect();
        tell(format_args!("{} (see --help)", words.join(" ")));
    }
    (!error.use_stderr()).then_some(())
}
