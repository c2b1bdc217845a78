//! Fill's request to solve: it takes a mark and an engine, and can reply with the restored text.

use std::mem;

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
use crate::cores;
use crate::diagnostic::{Code, Diagnostic, wire_name};
use crate::fields::{Declaration, Fields, Flag, Key};
use crate::language::opinion::{Consultation, EngineName, Outcome, TextSize};
use crate::operations::solve::{INPUT, cases, take_input};
use crate::operations::{Context, Estimate, Label, Operation, Pause, Reply, Step};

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
const FALLBACK_LABEL: Label = Label {
    name: "fallback",
    description: "`full` or `partial`, if the embedded engine had to answer for another.",
};
const MARKS_LABEL: Label = Label {
    name: "marks",
    description: "How many marks were filled, kept and unsure, as in `filled=3, kept=1, unsure=0`.",
};

pub struct Restore {
    input: Input<'static>,
    options: Options,
    /// None if the embedded engine answers alone.
    consultation: Option<Consultation>,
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
    const LABELS: &[Label] = &[ENGINE_LABEL, FALLBACK_LABEL, MARKS_LABEL];
    const WORKLOAD: Workload = Workload::Solve;
    const TAKES_TEXT: bool = true;

    fn take(fields: &mut Fields, fill: &Fill) -> Result<Self, Diagnostic> {
        let format = fields.get(&FORMAT)?.unwrap_or_default();
        let options = Options::take(fields, fill)?;
        let consultation = fill.consultation(fields.get(&ENGINE)?)?;
        let input = take_input::<Fill>(fields)?;
        Ok(Self { input, options, consultation, format })
    }

    fn estimate(&self, _: &TestCache) -> Estimate {
        let cost = of_reading(&self.input) + cost::of(&self.input, &self.options);
        Estimate { workload: Self::WORKLOAD, cost }
    }

    fn run(mut self, context: &mut Context) -> Result<Step<Restored>, Diagnostic> {
        let mark = self.options.blank.get();
        let mut notes = Notes::lenient();
        let snippets = self.input.parse_with(
            Fill::CASE_SHAPE,
            |source, notes, _| parse::parse(source, mark, notes),
            &mut notes,
            context.cancel,
        )?;
        context.stopwatch.parsed();
        if let Some(consultation) = self.consultation.take() {
            return self.consult(consultation, notes, context).map(Step::Paused);
        }
        let cancel = context.cancel;
        let answers =
            cores::map(snippets, cancel, |snippet| solve::solve(snippet, &self.options, cancel))?;
        Ok(Step::Done(self.reply(answers, Outcome::default(), notes, context)))
    }
}

impl Restore {
    /// Drafts the answers, and gives the worker back until the second opinion has come.
    fn consult(
        self,
        consultation: Consultation,
        notes: Notes,
        context: &Context,
    ) -> Result<Pause<Restored>, Diagnostic> {
        let mark = self.options.blank.get();
        consultation.admit(TextSize::of(self.snippets(), mark), context.deadline)?;
        let cancel = context.cancel;
        let draft = |snippet| self.options.engine.draft(snippet, mark, cancel);
        let mut restorations = cores::map(self.snippets(), cancel, draft)?;
        let drafts: Vec<_> = restorations.iter().map(|restoration| &restoration.draft).collect();
        let until = Box::pin(consultation.gather(&drafts, context.deadline));

        let bytes = cost::of_pausing(&self.input, &self.options).bytes as usize;
        let resume = Box::new(move |context: &mut Context| {
            let mut drafts: Vec<_> =
                restorations.iter_mut().map(|restoration| &mut restoration.draft).collect();
            let outcome = consultation.conclude(&mut drafts)?;
            let cancel = context.cancel;
            let answer =
                |(snippet, restoration)| solve::answer(snippet, restoration, &self.options, cancel);
            let answers =
                cores::map(self.snippets().into_iter().zip(restorations), cancel, answer)?;
            Ok(self.reply(answers, outcome, notes, context))
        });
        Ok(Pause { until, bytes, resume })
    }

    /// As the parser gave them.
    fn snippets(&self) -> Vec<&str> {
        self.input.pieces().map(parse::without_final_lines).collect()
    }

    fn reply(
        &self,
        answers: Vec<Answer>,
        Outcome { engine, shortfall }: Outcome,
        mut notes: Notes,
        context: &mut Context,
    ) -> Reply<Restored> {
        let mut labels = vec![(ENGINE_LABEL, wire_name(engine))];
        if let Some(shortfall) = shortfall {
            let extent = if engine == EngineName::Embedded { "full" } else { "partial" };
            labels.push((FALLBACK_LABEL, extent.into()));
            notes.case = None;
            notes.advise(shortfall.code, |_| shortfall);
        }
        if self.format == Format::Restored {
            // A document has paragraphs, and it has no `output` for a real mark to spoil.
            notes.withdraw(Code::SeveralSnippets);
        } else {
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
        labels.push((MARKS_LABEL, counts.as_label()));
        let mut reply =
            Reply::new::<Fill>(Restored { engine, solution }, notes.into_list(), context);
        reply.plain_text = plain_text;
        reply.labels = labels;
        reply.remark = Some(counts.as_remark());
        reply
    }
}
