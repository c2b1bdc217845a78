//! Makes each of a package's programs one file, which any judge can compile.
//!
//! An `#include "NAME"` is replaced by the problem's own file of that name, or else by the one in
//! `cpp/`. `bounds.h`, `scoring.h` and `contract.h` are written here.

use include_dir::{Dir, include_dir};

use super::{Files, Format, IS_WHOLE, Package, read};
use crate::contest::judge::Scoring;

const SHARED: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/package/cpp");

/// Whose exit codes an input validator uses.
#[derive(Clone, Copy)]
enum Contract {
    Icpc,
    Testlib,
}

impl Package {
    pub(super) fn add_validators(&self, files: &mut Files) {
        let output_validator = match self.format {
            Format::Legacy => "output_validators/judge/judge.cpp",
            Format::V2025_09 => "output_validator/judge.cpp",
        };
        let icpc = |name| self.source(name, Contract::Icpc);
        files.add(output_validator, icpc("judge.cpp"));
        files.add("input_validators/validate/validate.cpp", icpc("validate.cpp"));

        // The other judges import no package, but they compile these.
        let testlib = |name| self.source(name, Contract::Testlib);
        files.add("testlib/checker.cpp", testlib("checker.cpp"));
        files.add("testlib/validator.cpp", testlib("validate.cpp"));
        // Hydro tells the language by the name, and knows C++ as `cc`.
        files.add("hydro/checker.cc", testlib("hydro.cpp"));
        files.add("cms/checker.cpp", testlib("cms.cpp"));
        files.add("hustoj/checker.cpp", testlib("hustoj.cpp"));
    }

    /// Those that were not made for these very tests.
    pub(super) fn add_submissions(&self, files: &mut Files) {
        let verdicts = self.folder.get_dir("submissions").into_iter().flat_map(Dir::dirs);
        for file in verdicts.flat_map(Dir::files) {
            let path = file.path().to_str().expect(IS_WHOLE);
            if self.suits_every_language || path.ends_with(".cpp") {
                files.add(path, self.source(path, Contract::Icpc));
            }
        }
    }

    fn source(&self, name: &str, contract: Contract) -> String {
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
        let mut header = String::new();
        for (name, bound) in &self.handout.bounds {
            header += &format!("const unsigned long {} = {bound};\n", name.to_uppercase());
        }
        header
    }

    fn scoring_header(&self) -> String {
        let by_line = self.rubric.scoring == Scoring::ByLine;
        let terminator = match self.rubric.scoring {
            Scoring::Exact { terminator: Some(terminator) } => terminator,
            _ => "",
        };
        let pass_mark = self.rubric.pass_mark;
        let points = self.rubric.points_each(self.secret.len());
        format!(
            "// Whether the score is the share of right lines, in either case. If not, it is 1 or 0.\n\
             const bool BY_LINE = {by_line};\n\
             // The line that ends a case. If there is none, each line is a case.\n\
             const char* const TERMINATOR = {terminator:?};\n\
             // The least score that passes a test, where the judge asks for no points.\n\
             const double PASS_AT = {pass_mark};\n\
             // What a score of 1 earns, or 0 for a pass-fail problem.\n\
             const double POINTS = {points};\n"
        )
    }

    fn contract_header(&self, contract: Contract) -> String {
        let exit_codes = match contract {
            Contract::Icpc => "const int VALID = 42;\nconst int INVALID = 43;",
            Contract::Testlib => "const int VALID = 0;\nconst int INVALID = 3;",
        };
        let needs_final_newline = self.format == Format::V2025_09;
        format!(
            "// The exit codes.\n\
             {exit_codes}\n\
             // No statement asks for one, but version 2025-09 of the package format does.\n\
             const bool NEEDS_FINAL_NEWLINE = {needs_final_newline};\n"
        )
    }
}
