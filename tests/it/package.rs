//! What a package holds. In CI, tests/outside compiles its programs and has real tools verify it.

use std::collections::BTreeMap;
use std::fs::File;

use serde_json::{Value, json};
use zip::ZipArchive;

use crate::support::{Folder, PROBLEMS, Server, data_path, material, run};

/// Some judges take no more.
const LONGEST_SOURCE: usize = 64_000;

pub struct Package {
    /// By path. All of them are text.
    pub files: BTreeMap<String, String>,
    pub report: String,
    pub warnings: String,
}

impl Package {
    fn yaml(&self, path: &str) -> Value {
        yaml_serde::from_str(&self.files[path]).unwrap()
    }

    /// By the rest of their paths.
    pub fn files_in(&self, folder: &str, extension: &str) -> BTreeMap<&str, &str> {
        let mut found = BTreeMap::new();
        for (path, content) in &self.files {
            if let Some(name) = path.strip_prefix(folder)
                && name.ends_with(extension)
            {
                found.insert(name, content.as_str());
            }
        }
        found
    }
}

pub fn package(problem: &str, flags: &[&str]) -> Package {
    let folder = Folder::new();
    let out = folder.path("p.zip");
    let has_text = flags.contains(&"--prose") || flags.contains(&"--texts");
    let material = if has_text { &[] } else { material(problem) };
    let made = run(&[&["package", problem, "--out", &out], flags, material].concat(), "");
    assert_eq!(made.code, 0, "{made:?}");

    let mut zip = ZipArchive::new(File::open(out).unwrap()).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..zip.len() {
        let file = zip.by_index(index).unwrap();
        let path = file.enclosed_name().unwrap().to_string_lossy().replace('\\', "/");
        files.insert(path, std::io::read_to_string(file).unwrap());
    }
    Package { files, report: made.stdout, warnings: made.stderr }
}

/// `package` exits with this code, says this, and writes nothing.
#[track_caller]
pub fn assert_refused(args: &[&str], code: i32, phrase: &str) {
    let folder = Folder::new();
    let result = run(&[&["package", "--out", &folder.path("p.zip")], args].concat(), "");
    assert_eq!(result.code, code, "{result:?}");
    assert!(result.stderr.contains(phrase), "{result:?}");
    assert_eq!(folder.count(), 0);
}

#[test]
fn every_program_is_one_short_source_and_the_statement_is_whole() {
    for problem in PROBLEMS {
        let made = package(problem, &["--version", "1"]);
        let mut programs = made.files_in("", ".cpp");
        programs.extend(made.files_in("", ".cc"));
        assert!(programs.len() >= 6);
        for (path, source) in programs {
            assert!(source.contains("int main("), "{problem}: {path}");
            assert!(!source.contains("#include \""), "{problem}: {path}");
            assert!(source.len() < LONGEST_SOURCE, "{problem}: {path}");
        }
        let page = &made.files["problem.html"];
        let seconds = made.files[".timelimit"].trim();
        assert!(page.contains(&format!("Time limit: {seconds} s.")));
        assert!(page.contains(made.files["data/sample/1.in"].trim()));
        assert!(page.contains("<h2>Input</h2>"));
        assert!(!page.contains('`'));
    }
}

#[test]
fn wipe_has_its_statements_time_and_room_for_a_jvm_in_both_formats() {
    let legacy = package("wipe", &["--version", "1"]);
    let newer = package("wipe", &["--version", "1", "--format", "2025-09"]);
    assert_eq!(legacy.yaml("problem.yaml")["limits"], json!({"memory": 256, "output": 4}));
    assert_eq!(
        newer.yaml("problem.yaml")["limits"],
        json!({"time_limit": 1, "memory": 256, "output": 4})
    );
    assert_eq!(
        legacy.files["output_validators/judge/judge.cpp"],
        newer.files["output_validator/judge.cpp"]
    );
    for made in [legacy, newer] {
        assert_eq!(made.files[".timelimit"], "1\n");
        assert_eq!(made.warnings, "");
    }
}

#[test]
fn slower_languages_come_only_with_tests_that_they_can_pass() {
    let submissions = |version| -> Vec<String> {
        let made = package("hangul", &["--version", version]);
        made.files_in("submissions/accepted/", "").into_keys().map(str::to_owned).collect()
    };
    assert_eq!(submissions("2"), ["hangul.cpp"]);
    assert!(submissions("4").contains(&"hangul.py".to_owned()));
}

#[test]
fn the_service_lists_each_problem_as_its_package_has_it_to_anyone() {
    let listed = Server::with(&["--token", "private"]).get("/problems?version=1").ok();
    let listed = listed["problems"].as_array().unwrap();
    assert_eq!(listed.iter().map(|problem| &problem["name"]).collect::<Vec<_>>(), PROBLEMS);
    assert_eq!(listed[0]["memory_limit_mib"], 128);

    for (name, problem) in PROBLEMS.into_iter().zip(listed) {
        let memory = problem["memory_limit_mib"].to_string();
        let made = package(name, &["--version", "1", "--memory-limit", &memory]);
        assert_eq!(problem["statement"], made.files["problem.txt"]);
        assert!(made.files["problem.html"].ends_with(problem["statement_html"].as_str().unwrap()));

        let settings = made.yaml("problem.yaml");
        let seconds: f64 = made.files[".timelimit"].trim().parse().unwrap();
        let output_mebibytes = settings["limits"]["output"].as_u64().unwrap();
        assert_eq!(problem["title"], settings["name"]);
        assert_eq!(problem["time_limit_ms"].as_f64(), Some(seconds * 1000.0));
        assert_eq!(problem["output_limit_bytes"], output_mebibytes << 20);
        assert_eq!(problem["scored"], settings["type"] == "scoring");
        let engines = if name == "fill" { json!(["embedded"]) } else { json!([]) };
        assert_eq!(problem["engines"], engines);
        assert_same_samples(name, problem, &made);
    }
}

fn assert_same_samples(name: &str, listed: &Value, made: &Package) {
    let statement = listed["statement"].as_str().unwrap();
    let samples = listed["samples"].as_array().unwrap();
    assert_eq!(samples.len(), made.files_in("data/sample/", ".in").len());
    for (number, sample) in (1..).zip(samples) {
        let input = &made.files[&format!("data/sample/{number}.in")];
        let expected = &made.files[&format!("data/sample/{number}.ans")];
        assert_eq!(*sample, json!({"input": input, "expected": expected}));
        assert!(statement.contains(input));
        assert!(statement.contains(expected));
        assert!(statement.contains(&format!("ample {number}")), "it is explained");
        assert_eq!(run(&["validate", name], input).code, 0);
        assert_eq!(run(&["solve", name], input).stdout, *expected);
    }
}

#[test]
fn the_service_states_fills_scoring_and_its_training_text() {
    let listed = Server::start().get("/problems").ok();
    let statement = listed["problems"][2]["statement"].as_str().unwrap();
    for phrase in ["times your mean score", "at least 50% on every test", "`training.txt`"] {
        assert!(statement.contains(phrase), "{phrase}");
    }
}

#[test]
fn a_time_limit_is_set_in_every_place_that_states_it() {
    for (format, milliseconds) in [("legacy", 2500), ("2025-09", 350), ("2025-09", 5000)] {
        let seconds = (f64::from(milliseconds) / 1000.0).to_string();
        let flags = ["--seed", "1", "--version", "1", "--format", format];
        let usual = package("hangul", &flags).files;
        let files = package("hangul", &[&flags[..], &["--time-limit", &seconds]].concat()).files;
        for (path, content) in &files {
            let expected = match path.as_str() {
                ".timelimit" => format!("{seconds}\n"),
                _ => usual[path]
                    .replace("time: 2000ms", &format!("time: {milliseconds}ms"))
                    .replace("limit: 2 s", &format!("limit: {seconds} s"))
                    .replace("time_limit: 2\n", &format!("time_limit: {seconds}\n")),
            };
            assert_eq!(content.replace("  time_resolution: 0.001\n", ""), expected, "{path}");
        }
        assert!(files["problem.txt"].contains(&format!("Time limit: {seconds} s.")));
    }
}

#[test]
fn a_memory_limit_is_set_in_every_place_that_states_it_and_warns_if_java_cannot_start() {
    for format in ["legacy", "2025-09"] {
        let with = |limit| {
            package("hangul", &["--version", "1", "--format", format, "--memory-limit", limit])
        };
        let made = with("129");
        assert_eq!(made.yaml("problem.yaml")["limits"]["memory"], 129);
        assert_eq!(made.yaml("hydro/config.yaml")["memory"], "129m");
        assert!(made.files["problem.txt"].contains("Memory limit: 129 MiB."));
        assert!(made.report.contains("129 MiB"));
        assert_eq!(made.warnings, "");
        assert!(with("128").warnings.contains("DOMjudge cannot start Java"));
    }
}

#[test]
fn the_secret_tests_are_the_suite() {
    let seed = "9007199254740991";
    for problem in PROBLEMS {
        let made = package(problem, &["--seed", seed]);
        let folder = Folder::new();
        let command = ["generate", problem, "--suite", "--seed", seed, "--out", &folder.path("")];
        assert_eq!(run(&[&command, material(problem)].concat(), "").code, 0);

        let mut expected = made.files_in("data/secret/", "");
        expected.remove("testdata.yaml");
        expected.insert("seed.yaml", &made.files["jury/seed.yaml"]);
        assert!(expected.len() > 30);
        assert_eq!(expected.len(), folder.count());
        for (name, content) in expected {
            assert!(folder.read(name).as_deref() == Some(content), "{name}");
        }
    }
}

#[test]
fn extra_inputs_are_answered_and_added_however_they_were_saved() {
    let folder = Folder::new();
    let windows = folder.write("windows.txt", "\u{feff}1\r\nup it\r\n*\r\n#");
    let utf_16: Vec<u8> =
        "\u{feff}1\nox\n*\n#\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let utf_16 = folder.write("wide.in", utf_16);
    let repeated = folder.write("repeated.in", "1\nox\n*\n#\n");
    let flags = ["--seed", "1", "--version", "1"];
    let usual = package("wipe", &flags);
    let made = package("wipe", &[&flags[..], &["--extra", &windows, &utf_16, &repeated]].concat());

    let added = made.files_in("data/secret/extra-", "");
    assert_eq!(added["1.in"], "1\nup it\n*\n#\n");
    assert_eq!(added["1.ans"], run(&["solve", "wipe"], added["1.in"]).stdout);
    assert!(!added["1.ans"].contains("it"));
    assert!(added["1.desc"].ends_with(" from windows.txt.\n"));
    assert_eq!(added["2.ans"], "ox\n*\n#\n");
    assert_eq!(made.files.len(), usual.files.len() + 6);
    assert_eq!(made.files_in("data/secret/0", ""), usual.files_in("data/secret/0", ""));
    assert!(made.report.contains("12 secret tests"));
    assert!(made.warnings.contains("repeated.in is left out"));
    for settings in ["hydro/config.yaml", "dmoj/init.yml"] {
        assert!(made.files[settings].contains("extra-2.in"), "{settings}");
    }
}

#[test]
fn an_extra_input_must_keep_to_the_bounds_of_the_packages_version() {
    let folder = Folder::new();
    let tall = folder.write("tall.in", format!("1\n{}#\n", "*\n".repeat(20_000)));
    let digit = folder.write("digit.in", "1\nab3\n#\n");
    assert_refused(&["wipe", "--extra", &tall], 1, "cannot add");
    assert_refused(&["wipe", "--extra", &digit], 1, "digit.in: case 1, line 2, column 3");
    assert_refused(&["hangul", "--extra", &folder.write("empty", "")], 1, "cannot add");
    assert_refused(&["hangul", "--extra", &folder.path("absent")], 1, "cannot read");
    assert_refused(&["fill", "--practice", "--extra", &digit], 1, "fill takes no --extra");
    let older = package("wipe", &["--version", "1", "--extra", &tall]);
    assert!(older.files.contains_key("data/secret/extra-1.ans"));

    let onto_itself = run(&["package", "wipe", "--force", "--out", &tall, "--extra", &tall], "");
    assert!(onto_itself.stderr.contains("never replaced"), "{onto_itself:?}");
}

#[test]
fn with_no_seed_each_package_has_its_own_tests_and_only_the_jury_sees_why() {
    let with = |flags: &[&str]| package("hangul", &[&["--version", "1"], flags].concat());
    let first = with(&[]);
    assert_ne!(first.files["data/secret/01.in"], with(&[]).files["data/secret/01.in"]);
    let seed = first.report.split(' ').skip_while(|word| *word != "--seed").nth(1).unwrap();
    let telling = first.files.iter().filter(|(_, content)| content.contains(seed));
    assert_eq!(telling.map(|(path, _)| path).collect::<Vec<_>>(), ["jury/seed.yaml"]);
    assert!(with(&["--seed", seed]).files == first.files);
    assert!(with(&["--seed", "7"]).report.contains("found by trying"));
}

#[test]
fn the_seed_decides_the_package() {
    let with_seed = |seed| package("hangul", &["--seed", seed, "--version", "2"]).files;
    let first = with_seed("1");
    let other = with_seed("2");
    assert!(first == with_seed("1"));
    for path in ["problem.yaml", "data/secret/01.in", "data/secret/10.ans"] {
        assert_ne!(first[path], other[path], "{path}");
    }
}

#[test]
fn fill_is_scored_over_a_pass_mark_or_has_only_the_mark() {
    let texts = data_path("prose.txt");
    let scored = package("fill", &["--texts", &texts, "--seed", "0"]);
    assert_eq!(scored.warnings, "");
    assert!(scored.report.contains("the pass mark is 0.5."), "{}", scored.report);
    assert_eq!(scored.yaml("problem.yaml")["type"], "scoring");
    assert!(scored.files["problem.html"].contains("100 points"));
    assert_eq!(scored.files["data/sample/1.ans"].lines().count(), 20);

    let marked = package("fill", &["--texts", &texts, "--pass-at", "0.57", "--seed", "0"]);
    assert_eq!(marked.warnings, "");
    assert!(!marked.files["problem.yaml"].contains("scor"));
    assert!(marked.files_in("data/", ".yaml").is_empty());
    assert!(marked.files["problem_statement/problem.en.tex"].contains("least 57\\% on every test"));
}

#[test]
fn mistakes_are_placed_and_nothing_is_written() {
    let folder = Folder::new();
    let with_hash = folder.write("with-hash", "Fine.\n\nC# is not.\n");
    assert_refused(&["fill", "--texts", &with_hash], 1, "line 3, column 2");
    assert_refused(&["fill", "--texts", &folder.write("blank", "\n")], 1, "no snippets");
    assert_refused(&["wipe", "--pass-at", "0.9"], 1, "pass-fail");
    assert_refused(&["fill", "--pass-at", "90"], 2, "at most 1");
    assert_refused(&["fill", "--pass-at", "0"], 2, "above 0");
    assert_refused(&["fill", "--pass-at", "NaN"], 2, "above 0");
    assert_refused(&["wipe", "--time-limit", "0"], 2, "from 0.001 to 3600");
    assert_refused(&["wipe", "--time-limit", "2s"], 2, "number of seconds");
    assert_refused(&["wipe", "--time-limit", "inf"], 2, "number of seconds");
    assert_refused(&["wipe", "--memory-limit", "0"], 2, "--memory-limit");
    assert_refused(&["wipe", "--memory-limit", "1G"], 2, "--memory-limit");
}

/// DOMjudge needs a group at the root, and by default stops at a test that scores 0. It reads the
/// legacy format's keys alone.
#[test]
fn a_scored_package_tells_domjudge_to_score_and_sum_every_secret_test() {
    for (format, name) in [("legacy", "testdata.yaml"), ("2025-09", "test_group.yaml")] {
        let made = package("fill", &["--format", format, "--version", "1"]);
        for folder in ["data", "data/sample", "data/secret"] {
            let group = made.yaml(&format!("{folder}/{name}"));
            let is_root = folder == "data";
            let grader_flags = group["grader_flags"].as_str().unwrap();
            assert_eq!(group["on_reject"], "continue");
            assert_eq!(group["range"], "0 100");
            assert!(grader_flags.starts_with("sum"));
            assert_eq!(grader_flags.contains("ignore_sample"), is_root);
            assert_eq!(group["output_validator_flags"] == "scored", !is_root);
        }
    }
}

/// Hydro multiplies the time by the language's rate before it checks the total against 60 s.
#[test]
fn hydros_defaults_take_wipe_and_hangul_in_java_and_fill_names_what_to_raise() {
    for problem in ["wipe", "hangul"] {
        let made = package(problem, &[]);
        let config = made.yaml("hydro/config.yaml");
        let tests = config["subtasks"][0]["cases"].as_array().unwrap().len();
        let seconds: usize = made.files[".timelimit"].trim().parse().unwrap();
        assert_eq!(config["time_limit_rate"]["java"], 1);
        assert!(tests * seconds <= 60, "{problem} has {tests} tests");
        assert!(!made.files["hydro/config.yaml"].contains("Raise"));
    }
    let config = &package("fill", &[]).files["hydro/config.yaml"];
    assert!(config.contains("total_time_limit to 64."), "{config}");
    assert!(config.contains("memoryMax to 1024m."), "{config}");
}
