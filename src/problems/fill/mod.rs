//! Fill: restore the letters hidden by `#` in English prose. The guessing is in [`crate::language`].

mod advice;
mod answer;
mod baseline;
mod cost;
mod explain;
mod generate;
mod judge;
mod jury;
mod limits;
mod options;
mod parse;
mod prose;
mod solve;
mod suite;
#[cfg(test)]
mod tests;
mod trial;

use include_dir::{Dir, include_dir};
use serde::Serialize;

use crate::cancel::Cancel;
use crate::contest::cost::{Cost, Workload};
use crate::contest::generate::{Generator, Recipe, Sizes::FromText};
use crate::contest::input::{CaseShape, Input, Source};
use crate::contest::judge::{Explanation, Mismatch, Scoring};
use crate::contest::notes::Notes;
use crate::contest::suite::{Contest, Jury, Suite};
use crate::contest::{Format, Problem};
use crate::diagnostic::{Diagnostic, wire_name};
use crate::fields::Fields;
use crate::language::{Engine, EngineName};
use crate::text::{self, Text};

pub use answer::Answer;
use generate::{PRACTICE, SUITE, version_1, version_2};
pub use generate::{hide, unhide};
pub use options::Options;
use suite::Material;

/// The statement's bound.
const MAX_CHARACTERS: usize = 2000;
const BOUNDS: Bounds = Bounds { max_characters: MAX_CHARACTERS };

#[derive(Serialize)]
pub struct Bounds {
    max_characters: usize,
}

#[derive(Default)]
pub struct Fill {
    pub embedded: Engine,
    pub neural: Option<Engine>,
}

impl Problem for Fill {
    const NAME: &str = "fill";
    const SUMMARY: &str = "Restore the letters hidden by `#` in English prose";
    const SAMPLE: &str = include_str!("package/samples/1.in");
    const FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/problems/fill/package");
    const VIEW: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/problems/fill/view");
    const CASE_SHAPE: CaseShape = CaseShape::String;
    const SCORING: Scoring = Scoring::ByLine;
    const GENERATORS: &[Generator<Bounds>] = &[
        Generator { sizes: FromText(version_1), suite: &[], bounds: BOUNDS },
        Generator { sizes: FromText(version_2), suite: &[], bounds: BOUNDS },
        Generator { sizes: FromText(version_2), suite: SUITE, bounds: BOUNDS },
        // The same again, so that one version number serves a contest of all the problems.
        Generator { sizes: FromText(version_2), suite: SUITE, bounds: BOUNDS },
    ];
    const FORMATS: &[Format<Self>] = &[("restored", solve::restored)];

    type Case<'a> = &'a str;
    type Answer = Answer;
    type Bounds = Bounds;
    type Options = Options;
    type Material = Material;

    fn parser_options(fields: &mut Fields) -> Options {
        Options::for_parser(fields)
    }

    fn solver_options(&self, fields: &mut Fields) -> Result<Options, Diagnostic> {
        Options::for_solver(fields, self)
    }

    fn fallback(options: &Options) -> Option<Options> {
        Some(Options { engine: options.fallback.clone()?, fallback: None, ..*options })
    }

    fn label(options: &Options) -> Option<(&'static str, String)> {
        Some(("engine", wire_name(options.engine.name())))
    }

    fn parse<'a>(
        source: &Source<'a>,
        options: &Options,
        notes: &mut Notes,
        _: &Cancel,
    ) -> Result<Vec<&'a str>, Diagnostic> {
        parse::parse(source, options.blank.get(), notes)
    }

    fn solve(snippet: &str, options: &Options, cancel: &Cancel) -> Result<Answer, Diagnostic> {
        Ok(solve::solve(snippet, options, cancel)?)
    }

    fn solving_cost(input: &Input, options: &Options) -> Cost {
        cost::of(input, options)
    }

    fn workload(options: &Options) -> Workload {
        match options.engine.name() {
            EngineName::Embedded => Workload::Solve,
            EngineName::Neural => Workload::Parallel,
        }
    }

    fn generating_cost(_: &Recipe) -> Cost {
        Cost::new(40_000, 128 << 10)
    }

    fn print(answer: &Answer, output: &mut String) {
        output.extend(answer.blanks.iter().map(|blank| answer::spelled(blank.best.letter) + "\n"));
    }

    fn review(answer: &Answer, options: &Options, notes: &mut Notes) {
        advice::on_answer(answer, options.blank.get(), notes);
    }

    fn summary(answers: &[Answer], options: &Options) -> Option<String> {
        Some(advice::summary(answers, options.min_confidence))
    }

    /// The service's guess is not the truth, so only the jury's letters will do.
    fn answer_key(
        snippets: Vec<&str>,
        expected: Option<&Text>,
        _: &Cancel,
    ) -> Result<String, Diagnostic> {
        let blanks = snippets.iter().map(|snippet| snippet.matches('#').count()).sum();
        judge::answer_key(expected, blanks).map_err(|fault| fault.about("expected"))
    }

    fn explain(snippet: &&str, mismatch: &Mismatch, _: &Cancel) -> Result<Explanation, Diagnostic> {
        Ok(explain::explain(snippet, mismatch.line, &mismatch.expected))
    }

    fn case_input(snippet: &&str) -> String {
        let lines = text::lines(snippet).filter(|line| !line.is_blank());
        lines.map(|line| line.text).collect::<Vec<_>>().join(" ") + "\n"
    }

    fn material(fields: &mut Fields) -> Result<Material, Diagnostic> {
        Material::take(fields)
    }

    fn material_cost(material: &Material) -> Cost {
        material.cost()
    }

    fn suite(material: &Material, seed: u64, version: u32) -> Result<Suite, Diagnostic> {
        material.suite(seed, version)
    }

    fn jury(contest: &Contest) -> Jury {
        jury::calibrate(contest)
    }
}

impl Fill {
    pub fn report_progress(&mut self, report: impl Fn(f32) + Send + Sync + 'static) {
        let engine = self.neural.as_mut().unwrap_or(&mut self.embedded);
        *engine = engine.clone().with_progress(report);
    }

    /// The default first.
    pub fn engines(&self) -> Vec<EngineName> {
        self.neural.iter().chain([&self.embedded]).map(Engine::name).collect()
    }
}
