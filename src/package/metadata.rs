//! `problem.yaml`, and the other files that tell a judge how to run a package.

use super::description::OUTPUT_MEBIBYTES;
use super::{FULL_SCORE, Files, Format, Limits, Package, read};
use crate::contest::judge::Scoring;
use crate::random::mix;

const BAPCTOOLS_SETTINGS: &str = "# DOMjudge 9.0 would give 10 s without that file.\n\
    ignore_warning: [\"A .timelimit file is DEPRECATED. Use limits.time_limit instead.\"]\n";
const FOR_DOMJUDGE: &str = "# DOMjudge reads how to score from the legacy format's keys alone.\n";

/// Ends in the midst of its flags. It sums, because DOMjudge's average skips the tests that scored 0.
fn summed() -> String {
    format!("on_reject: continue\nrange: 0 {FULL_SCORE}\ngrader_flags: sum")
}

impl Package {
    pub(super) fn metadata(&self) -> Files {
        let head = format!("name: {}\nuuid: {}\n", self.handout.task.title, self.uuid());
        let mut files = match self.format {
            Format::Legacy => self.legacy(&head),
            Format::V2025_09 => self.v2025_09(&head),
        };
        // DOMjudge up to 9.0 reads the time limit from this file alone, in either format.
        files.push((".timelimit", format!("{}\n", self.handout.limits.seconds())));
        files.push(("hydro/config.yaml", self.hydro()));
        files.into_iter().map(|(path, content)| (path.to_owned(), content)).collect()
    }

    fn legacy(&self, head: &str) -> Vec<(&str, String)> {
        let (mut files, mebibytes) = (Vec::new(), self.handout.limits.mebibytes);
        let mut kind = "validation: custom";
        if self.points.is_some() {
            kind = "type: scoring\nvalidation: custom score";
            // Without this flag, Kattis gives nothing for a submission that scores 0 on one test.
            let summed = format!("{} accept_if_any_accepted", summed());
            let scored = format!("{summed}\noutput_validator_flags: scored\n");
            files.extend([
                ("data/testdata.yaml", format!("{summed} ignore_sample\n")),
                ("data/sample/testdata.yaml", scored.clone()),
                ("data/secret/testdata.yaml", scored),
            ]);
        }
        files.push((
            "problem.yaml",
            format!("{head}{kind}\nlimits:\n  memory: {mebibytes}\n  output: {OUTPUT_MEBIBYTES}\n"),
        ));
        files
    }

    fn v2025_09(&self, head: &str) -> Vec<(&str, String)> {
        let (seconds, mebibytes) = (self.handout.limits.seconds(), self.handout.limits.mebibytes);
        let is_scored = self.points.is_some();
        let (kind, sample_flags, secret_flags) = match is_scored {
            true => ("scoring", ", scored, no_points", ", scored"),
            false => ("pass-fail", "", ""),
        };
        // These only declare what the validator does. BAPCtools tests it against them.
        let declared = match self.scoring {
            Scoring::Exact { .. } => "case_sensitive, space_change_sensitive",
            Scoring::ByLine => "space_change_sensitive",
        };
        let arguments = |more| format!("output_validator_args: [{declared}{more}]\n");
        // The limit must be a multiple of the resolution, which is 1 by default.
        let resolution = if seconds.fract() > 0.0 { "  time_resolution: 0.001\n" } else { "" };
        let limits = format!(
            "limits:\n{resolution}  time_limit: {seconds}\n  memory: {mebibytes}\n  output: {OUTPUT_MEBIBYTES}\n"
        );
        let mut secret_group = arguments(secret_flags);
        if is_scored {
            secret_group += &format!(
                "max_score: {FULL_SCORE}\nscore_aggregation: sum\n{FOR_DOMJUDGE}{}\n",
                summed()
            );
        }
        let sample = &self.handout.samples[0].test;
        let mut files = vec![
            (
                "problem.yaml",
                format!("problem_format_version: 2025-09\ntype: {kind}\n{head}{limits}"),
            ),
            ("data/sample/test_group.yaml", arguments(sample_flags)),
            ("data/secret/test_group.yaml", secret_group),
            ("data/valid_output/test_group.yaml", arguments(sample_flags)),
            ("data/valid_output/trailing_blanks.in", sample.input.clone()),
            ("data/valid_output/trailing_blanks.ans", sample.expected.clone()),
            ("data/valid_output/trailing_blanks.out", sample.expected.replace('\n', "  \n")),
        ];
        if is_scored {
            files.push((
                "data/test_group.yaml",
                format!("{FOR_DOMJUDGE}{} ignore_sample\n", summed()),
            ));
        }
        let exemptions = read(&self.folder, "bapctools.yaml").unwrap_or_default();
        files.push((".bapctools.yaml", format!("{BAPCTOOLS_SETTINGS}{exemptions}")));
        files
    }

    /// Hydro rounds a test's points down to a whole number, so a scored test is worth many.
    fn hydro(&self) -> String {
        let Limits { milliseconds, mebibytes } = self.handout.limits;
        let (kind, score) = match self.points {
            None => ("min", FULL_SCORE as usize),
            Some(_) => ("sum", FULL_SCORE as usize * self.secret.len()),
        };
        let case = |name: &str| {
            format!("  - {{input: {name}.in, output: {name}.ans, score: {FULL_SCORE}}}\n")
        };
        let cases: String = self.secret.iter().map(|(listed, _)| case(&listed.name)).collect();
        format!(
            "time: {milliseconds}ms\nmemory: {mebibytes}m\nchecker_type: testlib\nchecker: checker.cc\n\
             subtasks:\n- id: 1\n  type: {kind}\n  score: {score}\n  cases:\n{cases}"
        )
    }

    /// Follows from the tests, as a UUID of version 8: one that is not random.
    fn uuid(&self) -> String {
        let digest = self.secret.iter().fold(0, |digest, (_, test)| {
            mix(digest ^ u64::from(crc32fast::hash(test.input.as_bytes())))
        });
        let hex = format!("{digest:016x}{:016x}", mix(digest));
        format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
    }
}
