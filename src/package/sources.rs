//! Makes each of a package's programs one C++11 file, which any judge can compile.
//!
//! An `#include "NAME"` is replaced by the problem's own file of that name, or else by the one in
//! `cpp/`. `bounds.h`, `scoring.h` and `contract.h` are written here.

use include_dir::{Dir, include_dir};

use super::{Format, IS_WHOLE, Package, read};
use crate::contest::judge::Scoring;

const SHARED: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/package/cpp");

/// Whose exit codes a program uses.
#[derive(Clone, Copy)]
pub enum Contract {
    Icpc,
    Testlib,
}

impl Package {
    pub(super) fn source(&self, name: &str, contract: Contract) -> String {
        let text = match name {
            "bounds.h" => return self.bounds_header(),
            "scoring.h" => return self.scoring_header(),
            "contract.h" => return self.contract_header(contract),
            _ => read(&self.folder, name).or_else(|| read(&SHARED, name)).expect(IS_WHOLE),
        };
        let expand = |line: &str| match line.strip_prefix("#include \"") {
            Some(quoted) => self.source(quoted.trim_end_matches('"'), contract),
            None => format!("{line}\n"),
        };
        text.lines().map(expand).collect()
    }

    fn bounds_header(&self) -> String {
        let constant = |(name, bound): (&String, _)| {
            format!("const unsigned long {} = {bound};\n", name.to_uppercase())
        };
        self.handout.bounds.iter().map(constant).collect()
    }

    fn scoring_header(&self) -> String {
        let (by_line, terminator) = match self.scoring {
            Scoring::Exact { terminator } => (false, terminator.unwrap_or_default()),
            Scoring::ByLine => (true, ""),
        };
        let (pass_at, points) = (self.pass_mark, self.points.unwrap_or(0.0));
        format!(
            "// Whether the score is the share of right lines, in either case. If not, it is 1 or 0.\n\
             const bool BY_LINE = {by_line};\n\
             // The line that ends a case. If there is none, each line is a case.\n\
             const char* const TERMINATOR = {terminator:?};\n\
             // The least score that passes a test, where the judge asks for no points.\n\
             const double PASS_AT = {pass_at};\n\
             // What a score of 1 earns, or 0 for a pass-fail problem.\n\
             const double POINTS = {points};\n"
        )
    }

    fn contract_header(&self, contract: Contract) -> String {
        let (valid, invalid) = match contract {
            Contract::Icpc => (42, 43),
            Contract::Testlib => (0, 3),
        };
        let needs_final_newline = self.format == Format::V2025_09;
        format!(
            "// The exit codes.\n\
             const int VALID = {valid}, INVALID = {invalid};\n\
             // No statement asks for one, but version 2025-09 of the package format does.\n\
             const bool NEEDS_FINAL_NEWLINE = {needs_final_newline};\n"
        )
    }
}
