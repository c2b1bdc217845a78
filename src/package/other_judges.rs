//! The settings of Hydro and DMOJ, which import no package.

use super::data::SecretTest;
use super::description::Limits;
use super::rubric::FULL_SCORE;
use super::{Files, Package};

/// Both judges may round a test's points down to a whole number, so each test is worth many.
const POINTS_EACH: usize = FULL_SCORE;

/// Hydro would double these languages' time, and then refuse them alone for the total.
const HYDRO_TIME_RATES: &str = "time_limit_rate: {java: 1, kt: 1, kt.jvm: 1}\n";

const DMOJ_SETTINGS: &str = "\
# Otherwise a program that echoes its input is shown the secret tests.
output_prefix_length: 0
checker:
  name: bridged
  args: {files: testlib/checker.cpp, lang: CPP17, type: coci}
";

/// A setting of Hydro's judge, which refuses a problem that needs more.
struct HydroLimit {
    name: &'static str,
    unit: &'static str,
    default: u64,
    needed: u64,
}

impl Package {
    pub(super) fn add_settings_of_other_judges(&self, files: &mut Files) {
        files.add("hydro/config.yaml", self.hydro());
        files.add("dmoj/init.yml", self.dmoj());
    }

    fn hydro(&self) -> String {
        let mut config = String::new();
        for HydroLimit { name, unit, default, needed } in self.hydro_limits() {
            if needed > default {
                config += &format!("# Raise the judge's {name} to {needed}{unit}.\n");
            }
        }
        let Limits { milliseconds, mebibytes } = self.handout.limits;
        config += &format!("time: {milliseconds}ms\nmemory: {mebibytes}m\n");
        config += HYDRO_TIME_RATES;
        config += "checker_type: testlib\nchecker: checker.cc\n";

        config += "subtasks:\n- id: 1\n";
        if self.rubric.has_points {
            config += &format!("  type: sum\n  score: {}\n", POINTS_EACH * self.secret.len());
        } else {
            config += &format!("  type: min\n  score: {POINTS_EACH}\n");
        }
        config += "  cases:\n";
        for SecretTest { name, .. } in &self.secret {
            config +=
                &format!("  - {{input: {name}.in, output: {name}.ans, score: {POINTS_EACH}}}\n");
        }
        config
    }

    fn hydro_limits(&self) -> [HydroLimit; 3] {
        let tests = self.secret.len() as u64;
        let Limits { milliseconds, mebibytes } = self.handout.limits;
        let total_seconds = (tests * u64::from(milliseconds)).div_ceil(1000);
        [
            HydroLimit { name: "total_time_limit", unit: "", default: 60, needed: total_seconds },
            HydroLimit { name: "testcases_max", unit: "", default: 100, needed: tests },
            HydroLimit { name: "memoryMax", unit: "m", default: 512, needed: mebibytes.into() },
        ]
    }

    fn dmoj(&self) -> String {
        let mut config = format!("{DMOJ_SETTINGS}test_cases:\n");
        for SecretTest { name, .. } in &self.secret {
            let path = format!("data/secret/{name}");
            config += &format!("- {{in: {path}.in, out: {path}.ans, points: {POINTS_EACH}}}\n");
        }
        config
    }
}
