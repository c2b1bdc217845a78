//! `problem.yaml`, and the other files that tell a judge how to run a package.

use super::{FULL_SCORE, Files, Format, Marking, Package, read};
use crate::contest::judge::Scoring;
use crate::random::mix;

impl Package {
    pub(super) fn metadata(&self) -> Files {
        let head = format!("name: {}\nuuid: {}\n", self.handout.task.title, self.uuid());
        let files = match self.format {
            Format::Legacy => self.legacy(&head),
            Format::V2025_09 => self.v2025_09(&head),
        };
        files.into_iter().map(|(path, content)| (path.to_owned(), content)).collect()
    }

    fn legacy(&self, head: &str) -> Vec<(&str, String)> {
        let (seconds, mebibytes) = (self.handout.limits.seconds(), self.handout.limits.mebibytes);
        // The format has no time limit. DOMjudge reads it from this file.
        let mut files = vec![(".timelimit", format!("{seconds}\n"))];
        let mut kind = "validation: custom";
        if let Marking::Points(_) = self.marking {
            kind = "type: scoring\nvalidation: custom score";
            // Scores are summed, because DOMjudge's average skips the tests that scored nothing.
            let summed = format!(
                "on_reject: continue\nrange: 0 {FULL_SCORE}\ngrader_flags: sum accept_if_any_accepted"
            );
            files.extend([
                ("data/testdata.yaml", format!("{summed} ignore_sample\n")),
                ("data/sample/testdata.yaml", format!("{summed}\n")),
                ("data/secret/testdata.yaml", format!("{summed}\n")),
            ]);
        }
        files.push(("problem.yaml", format!("{head}{kind}\nlimits:\n  memory: {mebibytes}\n")));
        files
    }

    fn v2025_09(&self, head: &str) -> Vec<(&str, String)> {
        let (seconds, mebibytes) = (self.handout.limits.seconds(), self.handout.limits.mebibytes);
        let (kind, sample_argument, scores) = match self.marking {
            Marking::PassAt(_) => ("pass-fail", "", String::new()),
            Marking::Points(_) => (
                "scoring",
                ", unscored",
                format!("max_score: {FULL_SCORE}\nscore_aggregation: sum\n"),
            ),
        };
        // These only declare what the validator does. BAPCtools tests it against them.
        let declared = match self.scoring {
            Scoring::Exact { .. } => "case_sensitive, space_change_sensitive",
            Scoring::ByLine => "space_change_sensitive",
        };
        let arguments = |more| format!("output_validator_args: [{declared}{more}]\n");
        let limits = format!("limits:\n  time_limit: {seconds}\n  memory: {mebibytes}\n");
        let sample = &self.handout.samples[0].test;
        let mut files = vec![
            (
                "problem.yaml",
                format!("problem_format_version: 2025-09\ntype: {kind}\n{head}{limits}"),
            ),
            ("data/sample/test_group.yaml", arguments(sample_argument)),
            ("data/secret/test_group.yaml", arguments("") + &scores),
            ("data/valid_output/test_group.yaml", arguments(sample_argument)),
            ("data/valid_output/trailing_blanks.in", sample.input.clone()),
            ("data/valid_output/trailing_blanks.ans", sample.expected.clone()),
            ("data/valid_output/trailing_blanks.out", sample.expected.replace('\n', "  \n")),
        ];
        let settings = read(&self.folder, "bapctools.yaml").ok();
        files.extend(settings.map(|settings| (".bapctools.yaml", settings.to_owned())));
        files
    }

    /// Follows from the tests, as a UUID of version 8: one that is not random.
    fn uuid(&self) -> String {
        let digest = self.tests().fold(0, |digest, test| {
            mix(digest ^ u64::from(crc32fast::hash(test.input.as_bytes())))
        });
        let hex = format!("{digest:016x}{:016x}", mix(digest));
        format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
    }
}
