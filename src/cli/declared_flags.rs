//! Flags that are made from the operations' declared fields, so that the command line takes what the
//! routes take.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::files;
use crate::contest::Problem;
use crate::diagnostic::Diagnostic;
use crate::fields::{Declaration, Field, Flag, Kind, Origin};
use crate::operations::Requests;
use crate::problems::{Puzzle, with_problem};

/// The fields that a subcommand takes for one problem. Those with a [`Flag`] become its flags.
pub trait Declared {
    fn fields<P: Requests>() -> Vec<Declaration>;
}

/// The flags that were given. One that the chosen problem does not take is refused later, as over HTTP.
pub struct DeclaredFlags<D> {
    values: Vec<Given<String>>,
    files: Vec<Given<PathBuf>>,
    subcommand: PhantomData<D>,
}

struct Given<T> {
    field: &'static str,
    value: T,
}

/// A flag, and the problems that take it.
struct Offered {
    declaration: Declaration,
    flag: Flag,
    problems: Vec<&'static str>,
}

impl<D> DeclaredFlags<D> {
    /// Reads any files that the flags name.
    pub fn sent(&self) -> Result<Vec<Field<'static>>> {
        let mut sent = Vec::new();
        for Given { field, value } in &self.values {
            sent.push(flag_field(field, value));
        }
        for Given { field, value } in &self.files {
            sent.push(Field::of_text(field, Ok(files::read_text(value)?)));
        }
        Ok(sent)
    }

    pub fn value(&self, declaration: &Declaration) -> Option<&str> {
        let given = self.values.iter().find(|given| given.field == declaration.name)?;
        Some(&given.value)
    }

    /// The files that the command reads, and so must not replace.
    pub fn inputs(&self) -> Vec<&Path> {
        self.files.iter().map(|given| given.value.as_path()).collect()
    }
}

impl<D: Declared> Args for DeclaredFlags<D> {
    fn augment_args(command: Command) -> Command {
        command.args(offered::<D>().iter().map(Offered::to_arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<D: Declared> FromArgMatches for DeclaredFlags<D> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut values = Vec::new();
        let mut files = Vec::new();
        for Offered { declaration, .. } in offered::<D>() {
            let field = declaration.name;
            if matches!(declaration.kind, Kind::File | Kind::Files) {
                let paths = matches.get_many::<PathBuf>(field).unwrap_or_default();
                files.extend(paths.map(|path| Given { field, value: path.clone() }));
            } else if let Some(value) = matches.get_one::<String>(field) {
                values.push(Given { field, value: value.clone() });
            }
        }
        Ok(Self { values, files, subcommand: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Offered {
    fn to_arg(&self) -> Arg {
        let Declaration { name, description, kind, .. } = self.declaration;
        let arg = Arg::new(name).action(ArgAction::Set);
        let arg = match self.flag {
            Flag::Value { long, value_name } => arg.long(long).value_name(value_name),
            Flag::Switch { long, value, help } => {
                return arg
                    .long(long)
                    .num_args(0)
                    .default_missing_value(value)
                    .help(self.help(help));
            }
        };
        let arg = arg.help(self.help(description));
        match kind {
            // A bad value is then a mistake of usage, which is reported before any input is read.
            Kind::Scalar { check } => arg.value_parser(move |value: &str| {
                check(&flag_field(name, value))?;
                Ok::<_, Diagnostic>(value.to_owned())
            }),
            Kind::String | Kind::Nested { .. } => arg.allow_hyphen_values(true),
            Kind::File => arg.value_parser(value_parser!(PathBuf)),
            Kind::Files => {
                arg.value_parser(value_parser!(PathBuf)).action(ArgAction::Append).num_args(1..)
            }
        }
    }

    fn help(&self, description: &str) -> String {
        let description = description.trim_end_matches('.');
        if self.problems.len() == Puzzle::ALL.len() {
            return description.to_owned();
        }
        format!("{description} [{} only]", self.problems.join(", "))
    }
}

/// Of all the problems together, since clap needs its flags before it has read which problem is meant.
fn offered<D: Declared>() -> Vec<Offered> {
    let mut offered = Vec::<Offered>::new();
    for puzzle in Puzzle::ALL {
        let problem = with_problem!(puzzle, P => P::NAME);
        for declaration in with_problem!(puzzle, P => D::fields::<P>()) {
            let Some(flag) = declaration.flag else { continue };
            match offered.iter_mut().find(|known| known.declaration.name == declaration.name) {
                Some(known) if known.problems.contains(&problem) => {}
                Some(known) => known.problems.push(problem),
                None => offered.push(Offered { declaration, flag, problems: vec![problem] }),
            }
        }
    }
    offered
}

pub fn flag_field(name: &'static str, value: &str) -> Field<'static> {
    Field::new(name, Origin::Flag, value.as_bytes().to_vec(), None)
}
