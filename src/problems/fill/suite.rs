//! Fill's tests are only as secret as their text, so an organiser says where that comes from.

use super::{Fill, prose};
use crate::contest::cost::Cost;
use crate::contest::generate::Size;
use crate::contest::grade::TESTS;
use crate::contest::suite::Suite;
use crate::diagnostic::{Code, Diagnostic};
use crate::fields::{Field, Fields};
use crate::text::{self, Text};

const DEFAULT_TESTS: usize = 50;
const DESCRIPTION: &str = "A paragraph of the organiser's, with one letter in twenty hidden.";

#[derive(Default)]
pub enum Material {
    /// The public practice paragraphs.
    #[default]
    Practice,
    /// Running text, to draw so many tests from.
    Prose(Vec<Text<'static>>, usize),
    /// A test on each line.
    Texts(Text<'static>),
}

impl Material {
    pub fn take(fields: &mut Fields) -> Result<Self, Diagnostic> {
        let mut prose =
            fields.files("prose", "Running text that contestants cannot find, plain or Markdown.");
        let tests = fields.scalar::<u16>("tests", "How many to draw from `prose`: by default 50.");
        let texts = fields.file("texts", "In place of `prose`, the text of a test on each line.");
        let practice =
            fields.scalar("practice", "In place of either, the public practice paragraphs.");
        prose.retain(|file| !file.is_blank_part());
        match (&prose[..], tests, texts.filter(|file| !file.is_blank_part()), practice == Some(true)) {
            (_, Some(0), ..) => Err(Diagnostic::invalid_request("`tests` must be 1 or more")),
            ([_, ..], _, None, false) => {
                let tests = tests.map_or(DEFAULT_TESTS, usize::from);
                TESTS.check(tests)?;
                Ok(Self::Prose(prose.iter().map(Field::text).collect::<Result<_, _>>()?, tests))
            }
            ([], None, Some(texts), false) => Ok(Self::Texts(texts.text()?)),
            ([], None, None, true) => Ok(Self::Practice),
            _ => Err(Diagnostic::invalid_request(
                "fill's tests need one source: `prose` (with any number of `tests`), `texts` or `practice`",
            )
            .hint("for a contest, give `prose` or --prose; `practice` or --practice gives the public \
                   paragraphs, whose letters a program can look up")),
        }
    }

    pub fn cost(&self) -> Cost {
        let (files, tests) = match self {
            Self::Practice => (&[][..], 0),
            Self::Prose(files, tests) => (&files[..], *tests),
            Self::Texts(texts) => {
                (std::slice::from_ref(texts), TESTS.most.min(texts.as_str().len()))
            }
        };
        let bytes = files.iter().map(|file| file.as_str().len()).sum();
        Cost::new(80, 64).times(bytes) + Cost::new(20_000, 16 << 10).times(tests)
    }

    pub fn suite(&self, seed: u64, version: u32) -> Result<Suite, Diagnostic> {
        match self {
            Self::Practice => Suite::of_generator::<Fill>(seed, version),
            Self::Texts(texts) => {
                of_lines(texts.as_str(), seed, version).map_err(|it| it.about("texts"))
            }
            Self::Prose(files, tests) => {
                let prose::Split { secret, training } = prose::split(files, *tests, seed)?;
                Ok(Suite { training_text: Some(training), ..of_lines(&secret, seed, version)? })
            }
        }
    }
}

fn of_lines(texts: &str, seed: u64, version: u32) -> Result<Suite, Diagnostic> {
    let (lines, public) = (text::lines(texts).filter(|line| !line.is_blank()), prose::public());
    TESTS.check(lines.clone().count())?;
    if let Some(line) = lines.clone().find(|line| public.covers_most_of(line.text)) {
        return Err(line.fault(0, Code::InvalidText, "this is a public practice paragraph"));
    }
    let recipes = lines.map(|line| (line.number, Size::Small, Some(line.text.to_owned())));
    let suite = Suite::numbered::<Fill>(seed, version, DESCRIPTION, recipes)?;
    match suite.tests.is_empty() {
        true => Err(Diagnostic::new(Code::InvalidText, "it has no snippets")),
        false => Ok(suite),
    }
}
