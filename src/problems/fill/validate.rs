//! Fill's request to validate, which also takes the mark of a blank.

use super::options::{BLANK, BlankMark};
use super::{Fill, parse};
use crate::contest::cost::Workload;
use crate::contest::judge::TestCache;
use crate::diagnostic::Diagnostic;
use crate::fields::{Declaration, Fields};
use crate::operations::solve::{INPUT, cases};
use crate::operations::validate::VERSION;
use crate::operations::{Context, Estimate, Operation, Step, Validate, Validation};

pub struct ValidateSnippet {
    plain: Validate<Fill>,
    blank: BlankMark,
}

impl Operation for ValidateSnippet {
    type Problem = Fill;
    type Result = Validation;

    const NAME: &str = Validate::<Fill>::NAME;
    const FIELDS: &[Declaration] =
        &[VERSION.declaration, INPUT, cases::<Fill>().declaration, BLANK.declaration];
    const WORKLOAD: Workload = Validate::<Fill>::WORKLOAD;
    const TAKES_TEXT: bool = true;

    fn take(fields: &mut Fields, fill: &Fill) -> Result<Self, Diagnostic> {
        let blank = fields.get(&BLANK)?.unwrap_or_default();
        Ok(Self { plain: Validate::take(fields, fill)?, blank })
    }

    fn estimate(&self, cache: &TestCache) -> Estimate {
        self.plain.estimate(cache)
    }

    fn run(self, context: &mut Context) -> Result<Step<Validation>, Diagnostic> {
        let mark = self.blank.get();
        self.plain.run_with(|source, notes, _| parse::parse(source, mark, notes), context)
    }
}
