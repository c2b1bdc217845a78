//! Fill's request to solve: it takes a mark and an engine, and can reply with the restored text.

use std::mem;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::advice::{self, MarkCounts};
use super::options::{BLANK, ENGINE, MIN_CONFIDENCE};
use super::{Answer, Fill, Options, cost, parse, solve};
use crate::contest::Problem;
use crate::contest::cost::{Workload, of_reading};
use crate::contest::input::Input;
use crate::contest::judge::TestCache;
use crate::contest::notes::Notes;
use crate::contest::solve::Solution;
use crate::diagnostic::{Diagnostic, wire_name};
use crate::fields::{Declaration, Fields, Flag, Key};
use crate::language::EngineName;
use crate::operations::solve::{INPUT, cases, take_input};
use crate::operations::{Context, Estimate, Label, Operation, Reply, Step};

const FORMAT: Key<Format> = Key::scalar(
    "format",
    "`text` gives `output` alone, as does an `Accept` that prefers `text/plain`. \
     `restored` gives the text itself, with its blanks filled.",
)
.with_flag(Flag::Switch {
    long: "restored",
    value: "restored",
    help: "Print the text itself, with its blanks filled.",
});
const ENGINE_LABEL: Label = Label { name: "engine", description: "The engine that answered." };
const MARKS_LABEL: Label = Label {
    name: "marks",
    description: "How many marks were filled, kept and unsure, as in `filled=3, kept=1, unsure=0`.",
};

pub struct Restore {
    input: Arc<Input<'static>>,
    options: Options,
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Format {
    #[default]
    Json,
    Text,
    Restored,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FillAnswer")]
pub struct Restored {
    /// The engine that answered.
    engine: EngineName,
    #[serde(flatten)]
    pub solution: Solution<Answer>,
}

impl Operation for Restore {
    type Problem = Fill;
    type Result = Restored;

    const NAME: &str = "solve";
    const FIELDS: &[Declaration] = &[
        INPUT,
        cases::<Fill>().declaration,
        FORMAT.declaration,
        BLANK.declaration,
        MIN_CONFIDENCE.declaration,
        ENGINE.declaration,
    ];
    const LABELS: &[Label] = &[ENGINE_LABEL, MARKS_LABEL];
    const WORKLOAD: Workload = Workload::Solve;
    const TAKES_TEXT: bool = true;

    fn take(fields: &mut Fields, fill: &Fill) -> Result<Self, Diagnostic> {
        let format = fields.get(&FORMAT)?.unwrap_or_default();
        let options = Options::take(fields, fill)?;
        let input = take_input::<Fill>(fields)?;
        Ok(Self { input: input.into(), options, format })
    }

    fn estimate(&self, _: &TestCache) -> Estimate {
        let workload = match self.options.engine.name() {
            EngineName::Embedded => Workload::Solve,
            EngineName::Neural => Workload::Parallel,
        };
        Estimate { workload, cost: of_reading(&self.input) + cost::of(&self.input, &self.options) }
    }

    fn fallback(&self) -> Option<Self> {
        let engine = self.options.fallback.clone()?;
        let options = Options { engine, fallback: None, ..self.options };
        Some(Self { input: self.input.clone(), options, format: self.format })
    }

    fn run(self, context: &mut Context) -> Result<Step<Restored>, Diagnostic> {
        let mark = self.options.blank.get();
        let mut notes = Notes::lenient();
        let snippets = self.input.parse_with(
            Fill::CASE_SHAPE,
            |source, notes, _| parse::parse(source, mark, notes),
            &mut notes,
            context.cancel,
        )?;
        context.stopwatch.parsed();
        let cancel = context.cancel;
        let restore = |snippet: &str| solve::solve(snippet, &self.options, cancel);
        let answers = self.options.engine.map_texts(snippets, cancel, restore)?;
        Ok(Step::Done(self.reply(answers, notes, context)))
    }
}

impl Restore {
    fn reply(
        &self,
        answers: Vec<Answer>,
        mut notes: Notes,
        context: &mut Context,
    ) -> Reply<Restored> {
        // These warnings are about `output`, which the restored text does not have.
        if self.format != Format::Restored {
            for (case, answer) in (1..).zip(&answers) {
                notes.case = Some(case);
                advice::on_answer(answer, self.options.blank.get(), &mut notes);
            }
        }
        let counts = MarkCounts::of(&answers, self.options.min_confidence);
        let mut solution = Solution::printed::<Fill>(answers);
        let plain_text = match self.format {
            Format::Json => None,
            Format::Text => Some(mem::take(&mut solution.output)),
            Format::Restored => Some(solve::restored(&self.input, &solution.answers)),
        };
        let engine = self.options.engine.name();
        let mut reply =
            Reply::new::<Fill>(Restored { engine, solution }, notes.into_list(), context);
        reply.plain_text = plain_text;
        reply.labels = vec![(ENGINE_LABEL, wire_name(engine)), (MARKS_LABEL, counts.as_label())];
        reply.remark = Some(counts.as_remark());
        reply
    }
}
