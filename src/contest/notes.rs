//! Lets one parser solve leniently and validate strictly.
//!
//! | The parser calls | Solving      | Validating                       |
//! |------------------|--------------|----------------------------------|
//! | `error`          | stops        | a violation; the parser reads on |
//! | `warn`           | a warning    | a violation                      |
//! | `advise`         | a warning    | says nothing                     |
//! | `violation`      | says nothing | a violation                      |
//!
//! Each takes a code and a closure, so that a million faults cost little more than the hundred that
//! are kept.

use crate::diagnostic::{Code, Diagnostic};
use crate::text::{Line, Lines};

const MAX_NOTES: usize = 100;

pub struct Notes {
    is_strict: bool,
    /// The case that is being read, counted from 1.
    pub case: Option<usize>,
    list: Vec<Diagnostic>,
    kinds: Vec<Kind>,
    /// With those that the list has no room for.
    total: usize,
}

/// How many notes with one code are in the list.
struct Kind {
    code: Code,
    count: usize,
}

/// As many notes as one reply may list.
#[derive(Default)]
pub struct Listed {
    pub notes: Vec<Diagnostic>,
    pub omitted: usize,
}

impl Listed {
    pub fn omitted_if_any(&self) -> Option<usize> {
        (self.omitted > 0).then_some(self.omitted)
    }
}

impl Notes {
    pub fn lenient() -> Self {
        Self { is_strict: false, case: None, list: Vec::new(), kinds: Vec::new(), total: 0 }
    }

    pub fn strict() -> Self {
        Self { is_strict: true, ..Self::lenient() }
    }

    pub fn is_strict(&self) -> bool {
        self.is_strict
    }

    pub fn error(
        &mut self,
        code: Code,
        fault: impl FnOnce(Code) -> Diagnostic,
    ) -> Result<(), Diagnostic> {
        if !self.is_strict {
            return Err(self.locate(fault(code)));
        }
        self.warn(code, fault);
        Ok(())
    }

    pub fn warn(&mut self, code: Code, fault: impl FnOnce(Code) -> Diagnostic) {
        self.total += 1;
        if self.make_room(code) {
            self.list.push(self.locate(fault(code)));
        }
    }

    /// For what is legal, but probably not what the sender meant.
    pub fn advise(&mut self, code: Code, fault: impl FnOnce(Code) -> Diagnostic) {
        if !self.is_strict {
            self.warn(code, fault);
        }
    }

    pub fn violation(&mut self, code: Code, fault: impl FnOnce(Code) -> Diagnostic) {
        if self.is_strict {
            self.warn(code, fault);
        }
    }

    pub fn check_bound(&mut self, count: usize, most: usize, of: &str) {
        if count > most {
            let detail = format!("{count} {of}, where the statement allows {most}");
            self.warn(Code::OutOfBounds, |code| Diagnostic::new(code, detail));
        }
    }

    /// Moves past blank lines, where the statement allows none.
    pub fn skip_blank_lines(&mut self, lines: &mut Lines) {
        if let Some(first) = lines.next_if(|line| line.is_blank()) {
            self.blank_line(&first);
            while lines.next_if(|line| line.is_blank()).is_some() {}
        }
    }

    pub fn blank_line(&mut self, line: &Line) {
        self.violation(Code::BlankLine, |code| {
            line.fault(0, code, "a blank line does not belong here")
        });
    }

    /// Notes a violation where a line departs from `canonical`, the only way that the statement writes it.
    pub fn expect_exactly(&mut self, line: &Line, canonical: &str) {
        if line.text == canonical {
            return;
        }
        let pairs = line.text.bytes().zip(canonical.bytes());
        let offset = pairs.take_while(|(written, wanted)| written == wanted).count();
        if line.text.as_bytes().get(offset) == Some(&b'0') {
            let detail = "the line has a leading zero";
            self.violation(Code::LeadingZero, |code| line.fault(offset, code, detail));
        } else {
            let detail = "the line has stray whitespace";
            self.violation(Code::StrayWhitespace, |code| line.fault(offset, code, detail));
        }
    }

    /// Takes back the listed notes with this code.
    pub fn withdraw(&mut self, code: Code) {
        let index = self.index_of_kind(code);
        self.total -= std::mem::take(&mut self.kinds[index].count);
        self.list.retain(|note| note.code != code);
    }

    pub fn into_list(self) -> Listed {
        Listed { omitted: self.total - self.list.len(), notes: self.list }
    }

    /// Counts a note with this code as listed, unless there is no room for it.
    fn make_room(&mut self, code: Code) -> bool {
        let index = self.index_of_kind(code);
        let count = self.kinds[index].count + 1;
        if self.list.len() == MAX_NOTES && !self.drop_from_kind_larger_than(count) {
            return false;
        }
        self.kinds[index].count = count;
        true
    }

    fn index_of_kind(&mut self, code: Code) -> usize {
        if let Some(index) = self.kinds.iter().position(|kind| kind.code == code) {
            return index;
        }
        self.kinds.push(Kind { code, count: 0 });
        self.kinds.len() - 1
    }

    /// The commonest kind gives up its last place, so that it crowds out no other.
    fn drop_from_kind_larger_than(&mut self, count: usize) -> bool {
        let commonest = self.kinds.iter_mut().max_by_key(|kind| kind.count);
        let Some(commonest) = commonest.filter(|kind| kind.count > count) else { return false };
        let last = self.list.iter().rposition(|note| note.code == commonest.code);
        self.list.remove(last.expect("it was counted"));
        commonest.count -= 1;
        true
    }

    fn locate(&self, mut fault: Diagnostic) -> Diagnostic {
        fault.place.case = fault.place.case.or(self.case);
        fault
    }
}
