//! `problem.yaml`, and the other settings that DOMjudge, Kattis and BAPCtools read.

use super::data::add_test;
use super::description::OUTPUT_MEBIBYTES;
use super::rubric::FULL_SCORE;
use super::{Files, Format, Package, read};
use crate::contest::judge::Scoring;
use crate::random::mix;

const BAPCTOOLS_SETTINGS: &str = "# DOMjudge 9.0 would give 10 s without that file.\n\
    ignore_warning: [\"A .timelimit file is DEPRECATED. Use limits.time_limit instead.\"]\n";
const FOR_DOMJUDGE: &str = "# DOMjudge reads how to score from the legacy format's keys alone.\n";

/// A folder of tests that has settings of its own.
#[derive(Clone, Copy)]
enum Group {
    Root,
    Sample,
    Secret,
}

impl Package {
    pub(super) fn add_icpc_settings(&self, files: &mut Files) {
        match self.format {
            Format::Legacy => self.add_legacy(files),
            Format::V2025_09 => self.add_2025_09(files),
        }
        // DOMjudge up to 9.0 reads the time limit from this file alone, in either format.
        files.add(".timelimit", format!("{}\n", self.handout.limits.seconds()));
    }

    fn add_legacy(&self, files: &mut Files) {
        let mut problem = self.identity();
        if self.rubric.has_points {
            problem += "type: scoring\nvalidation: custom score\n";
            for group in [Group::Root, Group::Sample, Group::Secret] {
                files.add(format!("{}/testdata.yaml", group.folder()), group.legacy_scoring());
            }
        } else {
            problem += "validation: custom\n";
        }
        problem += "limits:\n";
        problem += &self.space_limits();
        files.add("problem.yaml", problem);
    }

    fn add_2025_09(&self, files: &mut Files) {
        files.add("problem.yaml", self.problem_2025_09());
        for group in [Group::Root, Group::Sample, Group::Secret] {
            let settings = self.settings_2025_09(group);
            if !settings.is_empty() {
                files.add(format!("{}/test_group.yaml", group.folder()), settings);
            }
        }

        // BAPCtools holds the output validator to this example.
        let sample = &self.handout.samples[0].test;
        let example = "data/valid_output/trailing_blanks";
        add_test(files, example, sample);
        files.add(format!("{example}.out"), sample.expected.replace('\n', "  \n"));
        files.add("data/valid_output/test_group.yaml", self.validator_args(Group::Sample));

        let exemptions = read(&self.folder, "bapctools.yaml").unwrap_or_default();
        files.add(".bapctools.yaml", format!("{BAPCTOOLS_SETTINGS}{exemptions}"));
    }

    fn problem_2025_09(&self) -> String {
        let kind = if self.rubric.has_points { "scoring" } else { "pass-fail" };
        let seconds = self.handout.limits.seconds();
        let mut problem = format!("problem_format_version: 2025-09\ntype: {kind}\n");
        problem += &self.identity();
        problem += "limits:\n";
        // The limit must be a multiple of the resolution, which is 1 by default.
        if seconds.fract() > 0.0 {
            problem += "  time_resolution: 0.001\n";
        }
        problem += &format!("  time_limit: {seconds}\n");
        problem + &self.space_limits()
    }

    fn settings_2025_09(&self, group: Group) -> String {
        let mut settings = match group {
            Group::Root => String::new(),
            Group::Sample | Group::Secret => self.validator_args(group),
        };
        if self.rubric.has_points {
            if let Group::Secret = group {
                settings += &format!("max_score: {FULL_SCORE}\nscore_aggregation: sum\n");
            }
            settings += FOR_DOMJUDGE;
            settings += &group.legacy_scoring();
        }
        settings
    }

    fn validator_args(&self, group: Group) -> String {
        // These only declare what the validator does. BAPCtools tests it against them.
        let mut arguments = match self.rubric.scoring {
            Scoring::Exact { .. } => vec!["case_sensitive", "space_change_sensitive"],
            Scoring::ByLine => vec!["space_change_sensitive"],
        };
        if self.rubric.has_points {
            arguments.push("scored");
            if let Group::Sample = group {
                arguments.push("no_points");
            }
        }
        format!("output_validator_args: [{}]\n", arguments.join(", "))
    }

    fn identity(&self) -> String {
        format!("name: {}\nuuid: {}\n", self.handout.task.title, self.uuid())
    }

    fn space_limits(&self) -> String {
        format!("  memory: {}\n  output: {OUTPUT_MEBIBYTES}\n", self.handout.limits.mebibytes)
    }

    /// Follows from the tests, as a UUID of version 8: one that is not random.
    fn uuid(&self) -> String {
        let mut digest = 0;
        for secret in &self.secret {
            digest = mix(digest ^ u64::from(crc32fast::hash(secret.test.input.as_bytes())));
        }
        let hex = format!("{digest:016x}{:016x}", mix(digest));
        format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
    }
}

impl Group {
    fn folder(self) -> &'static str {
        match self {
            Self::Root => "data",
            Self::Sample => "data/sample",
            Self::Secret => "data/secret",
        }
    }

    /// It sums, because DOMjudge's average skips the tests that scored 0. Without
    /// `accept_if_any_accepted`, Kattis gives nothing for a submission that scores 0 on one test.
    fn legacy_scoring(self) -> String {
        let settings = format!("on_reject: continue\nrange: 0 {FULL_SCORE}\n");
        let grading = "grader_flags: sum accept_if_any_accepted";
        match self {
            Self::Root => format!("{settings}{grading} ignore_sample\n"),
            Self::Sample | Self::Secret => {
                format!("{settings}{grading}\noutput_validator_flags: scored\n")
            }
        }
    }
}
