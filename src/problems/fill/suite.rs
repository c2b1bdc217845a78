//! Fill's request for a suite. Its tests are only as secret as their text, so an organiser says where
//! that comes from.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Fill, prose};
use crate::cancel::Cancel;
use crate::contest::cost::{self, Cost, Workload};
use crate::contest::generate::Size;
use crate::contest::grade::TESTS;
use crate::contest::judge::TestCache;
use crate::contest::notes::Listed;
use crate::contest::suite::{Attachment, Draft, Suite};
use crate::diagnostic::{Code, Diagnostic};
use crate::fields::{Declaration, Field, Fields, Flag, Key};
use crate::operations::suite::{Listing, SEED, VERSION};
use crate::operations::{Context, Estimate, ListSuite, Operation, Reply, Step, SuiteRequest};
use crate::text::{self, Text};

const DEFAULT_TESTS: usize = 50;
const DESCRIPTION: &str = "A paragraph of the organiser's, with one letter in twenty hidden.";

const PROSE_BYTE: Cost = Cost::new(80, 0);
/// A line's words and shingles take eight bytes each.
const TEXTS_BYTE: Cost = Cost::new(80, 16);
const PUBLIC_SHINGLES: Cost = Cost::new(500_000, 256 << 10);
/// Its shingles, the copies of its text, and its JSON.
const TEST: Cost = Cost::new(20_000, 64 << 10);

const PROSE: Declaration = Declaration::files(
    "prose",
    "Running text that contestants cannot find, plain or Markdown, for the tests and a training text.",
)
.with_flag(Flag::Value { long: "prose", value_name: "FILE" });
const TEST_COUNT: Key<u16> =
    Key::scalar("tests", "How many tests to draw from `prose`: by default 50.")
        .with_flag(Flag::Value { long: "tests", value_name: "N" });
const TEXTS: Declaration =
    Declaration::file("texts", "In place of `prose`, the text of a test on each line.")
        .with_flag(Flag::Value { long: "texts", value_name: "FILE" });
const PRACTICE: Key<bool> =
    Key::scalar("practice", "In place of either, the public practice paragraphs.").with_flag(
        Flag::Switch {
            long: "practice",
            value: "true",
            help: "Use the public practice paragraphs, which are no secret.",
        },
    );

pub struct DrawSuite {
    plain: ListSuite<Fill>,
    material: Material,
}

enum Material {
    /// The public practice paragraphs.
    Practice,
    /// Running text, to draw so many tests from.
    Prose { files: Vec<Text<'static>>, tests: usize },
    /// A test on each line.
    Texts(Text<'static>),
}

#[derive(Serialize, JsonSchema)]
pub struct FillSuite {
    #[serde(flatten)]
    suite: Listing,
    /// With `prose`: a text for contestants to learn from, which holds none of the tests.
    #[serde(skip_serializing_if = "Option::is_none")]
    training_text: Option<String>,
}

impl Operation for DrawSuite {
    type Problem = Fill;
    type Result = FillSuite;

    const NAME: &str = ListSuite::<Fill>::NAME;
    const FIELDS: &[Declaration] = &[
        SEED.declaration,
        VERSION.declaration,
        PROSE,
        TEST_COUNT.declaration,
        TEXTS,
        PRACTICE.declaration,
    ];
    /// Reading an organiser's prose may take long, and no contestant waits for it.
    const WORKLOAD: Workload = Workload::Solve;

    fn take(fields: &mut Fields, fill: &Fill) -> Result<Self, Diagnostic> {
        let plain = ListSuite::take(fields, fill)?;
        Ok(Self { plain, material: Material::take(fields)? })
    }

    fn estimate(&self, cache: &TestCache) -> Estimate {
        let drawing = match &self.material {
            Material::Practice => return self.plain.estimate(cache),
            Material::Prose { files, tests } => {
                let bytes = files.iter().map(|file| file.as_str().len()).sum();
                let memory = Cost::new(0, prose::memory_for_split(bytes) as u64);
                memory + PROSE_BYTE.times(bytes) + TEST.times(*tests)
            }
            Material::Texts(texts) => {
                let bytes = texts.as_str().len();
                TEXTS_BYTE.times(bytes) + TEST.times(bytes.min(TESTS.most))
            }
        };
        let cost = cost::OF_LISTING + PUBLIC_SHINGLES + drawing;
        Estimate { workload: Self::WORKLOAD, cost }
    }

    fn run(self, context: &mut Context) -> Result<Step<FillSuite>, Diagnostic> {
        let mut suite = self.suite(context.cancel)?;
        let training_text = suite.attachments.pop().map(|attachment| attachment.content);
        let listed = FillSuite { suite: Listing::of::<Fill>(&suite, context)?, training_text };
        Ok(Step::Done(Reply::new::<Fill>(listed, Listed::default(), context)))
    }
}

impl SuiteRequest for DrawSuite {
    fn seed(&self) -> u64 {
        self.plain.seed()
    }

    fn version(&self) -> u32 {
        self.plain.version()
    }

    fn own_suite(&self, cancel: &Cancel) -> Result<Option<Suite>, Diagnostic> {
        match &self.material {
            Material::Practice => Ok(None),
            Material::Texts(texts) => {
                let suite = self.of_lines(texts.as_str()).map_err(|fault| fault.about("texts"))?;
                Ok(Some(suite))
            }
            Material::Prose { files, tests } => {
                let prose::Split { secret, training } =
                    prose::split(files, *tests, self.seed(), cancel)?;
                let mut suite = self.of_lines(&secret)?;
                suite.attachments.push(Attachment { name: "training.txt", content: training });
                Ok(Some(suite))
            }
        }
    }

    fn leak(&self) -> Option<&'static str> {
        let is_public = matches!(self.material, Material::Practice);
        is_public
            .then_some("The practice paragraphs are public, so a program can look their letters up")
    }
}

impl DrawSuite {
    fn of_lines(&self, texts: &str) -> Result<Suite, Diagnostic> {
        let lines = text::lines(texts).filter(|line| !line.is_blank());
        TESTS.check(lines.clone().count())?;
        let public = prose::Shingles::public();
        if let Some(line) = lines.clone().find(|line| public.covers_most_of(line.text)) {
            return Err(line.fault(0, Code::InvalidText, "this is a public practice paragraph"));
        }
        let drafts = lines.map(|line| Draft {
            number: line.number,
            size: Size::Small,
            text: Some(line.text.to_owned()),
        });
        let suite = Suite::numbered::<Fill>(self.seed(), self.version(), DESCRIPTION, drafts)?;
        if suite.tests.is_empty() {
            return Err(Diagnostic::new(Code::InvalidText, "it has no snippets"));
        }
        Ok(suite)
    }
}

impl Material {
    fn take(fields: &mut Fields) -> Result<Self, Diagnostic> {
        let tests = fields.get(&TEST_COUNT)?.map(usize::from);
        let is_practice = fields.get(&PRACTICE)? == Some(true);
        let texts = fields.take_file(&TEXTS).filter(|file| !file.is_blank_part());
        let mut prose = fields.take_files(&PROSE);
        prose.retain(|file| !file.is_blank_part());

        let has_prose = !prose.is_empty();
        let sources =
            usize::from(has_prose) + usize::from(texts.is_some()) + usize::from(is_practice);
        if sources != 1 || (tests.is_some() && !has_prose) {
            let detail = "fill's tests need one source: \
                          `prose` (with any number of `tests`), `texts` or `practice`";
            let hint = "for a contest, give `prose` or --prose; `practice` or --practice gives the \
                        public paragraphs, whose letters a program can look up";
            return Err(Diagnostic::invalid_request(detail).hint(hint));
        }
        if is_practice {
            return Ok(Self::Practice);
        }
        if let Some(texts) = texts {
            return Ok(Self::Texts(texts.into_text()?));
        }
        let tests = tests.unwrap_or(DEFAULT_TESTS);
        if tests == 0 {
            return Err(Diagnostic::invalid_request("`tests` must be 1 or more"));
        }
        TESTS.check(tests)?;
        let files = prose.into_iter().map(Field::into_text).collect::<Result<_, _>>()?;
        Ok(Self::Prose { files, tests })
    }
}
