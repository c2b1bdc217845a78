//! The flags that decide a suite's tests.

use std::path::PathBuf;

use anyhow::Result;

use super::flag_values::whole_number;
use super::{files, request};
use crate::contest::Problem;
use crate::operations::{ListSuite, Operation};

/// One machine can try all the seeds of so many bits within a contest.
const GUESSABLE_BITS: u32 = 40;

#[derive(clap::Args)]
pub struct SuiteArgs {
    /// From 0 to 2^53-1. Whoever knows it can make the tests [default: drawn, and shown]
    #[arg(long, value_parser = whole_number::<u64>)]
    pub seed: Option<u64>,
    /// The generator. With it, a seed gives the same bytes in every release [default: the newest]
    #[arg(long, value_parser = whole_number::<u32>)]
    pub version: Option<u32>,
    /// For fill, running text to make the secret tests and a training text from
    #[arg(long, value_name = "FILE", num_args = 1.., group = "material")]
    prose: Vec<PathBuf>,
    /// How many secret tests to make from --prose [default: 50]
    #[arg(long, value_name = "N", requires = "prose", value_parser = clap::value_parser!(u16).range(1..=1000))]
    tests: Option<u16>,
    /// For fill, the secret tests themselves: a snippet on each line
    #[arg(long, value_name = "FILE", group = "material")]
    texts: Option<PathBuf>,
    /// For fill, use the public practice paragraphs, which are no secret
    #[arg(long, group = "material")]
    practice: bool,
}

impl SuiteArgs {
    pub fn request<P: Problem>(&self) -> Result<ListSuite<P>> {
        Ok(request::fields(self.flags()?).read(|fields| ListSuite::take(fields, &P::default()))?)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.prose.iter().chain(&self.texts)
    }

    /// A line for the organiser.
    pub fn how_to_repeat(&self, seed: u64, version: u32) -> String {
        let advice = match (self.practice, seed >> GUESSABLE_BITS) {
            (true, _) => {
                "The practice paragraphs are public, so a program can look their letters up"
            }
            (_, 0) => "So short a seed can be found by trying: for a contest, leave --seed out",
            _ => "Keep the seed secret",
        };
        format!("To make the tests again, use --seed {seed} --version {version}. {advice}.")
    }

    pub fn flags(&self) -> Result<Vec<(&'static str, Option<String>)>> {
        let mut flags = vec![
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("version", self.version.map(|version| version.to_string())),
            ("tests", self.tests.map(|tests| tests.to_string())),
            ("practice", self.practice.then(|| true.to_string())),
        ];
        let prose = self.prose.iter().map(|path| ("prose", path));
        for (name, path) in prose.chain(self.texts.iter().map(|path| ("texts", path))) {
            flags.push((name, Some(files::read_text(path)?.as_str().to_owned())));
        }
        Ok(flags)
    }
}
