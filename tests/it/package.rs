//! What a package holds. In CI, tests/outside compiles its programs and has real tools verify it.

use std::collections::BTreeMap;
use std::fs::File;

use crate::support::{Folder, PROBLEMS, Server, data_path, material, run};

pub struct Package {
    /// By path. All of them are text.
    pub files: BTreeMap<String, String>,
    pub report: String,
    pub warnings: String,
}

pub fn package(problem: &str, flags: &[&str]) -> Package {
    let folder = Folder::new();
    let has_text = flags.contains(&"--prose") || flags.contains(&"--texts");
    let material = if has_text { &[] } else { material(problem) };
    let made =
        run(&[&["package", problem, "--out", &folder.path("p.zip")], flags, material].concat(), "");
    assert_eq!(made.code, 0, "{made:?}");
    let mut zip = zip::ZipArchive::new(File::open(folder.path("p.zip")).unwrap()).unwrap();
    let files = (0..zip.len()).map(|index| {
        let file = zip.by_index(index).unwrap();
        let path = file.enclosed_name().unwrap().to_string_lossy().replace('\\', "/");
        (path, std::io::read_to_string(file).unwrap())
    });
    Package { files: files.collect(), report: made.stdout, warnings: made.stderr }
}

#[test]
fn every_program_is_one_short_source_and_the_statement_is_whole() {
    let prose = data_path("prose.txt");
    for problem in PROBLEMS {
        let texts = if problem == "fill" { ["--texts", &prose] } else { ["--version", "1"] };
        let files = package(problem, &texts).files;
        let programs: Vec<_> = files
            .iter()
            .filter(|(path, _)| path.ends_with(".cpp") || path.ends_with(".cc"))
            .collect();
        assert!(programs.len() >= 6);
        for (path, source) in programs {
            let is_whole = source.contains("int main(") && !source.contains("#include \"");
            assert!(is_whole && source.len() < 16_000, "{problem}: {path}");
        }
        let (page, seconds) = (&files["problem.html"], files[".timelimit"].trim());
        assert!(page.contains(&format!("Time limit: {seconds} s.")) && !page.contains('`'));
        assert!(page.contains(files["data/sample/1.in"].trim()) && page.contains("<h2>Input</h2>"));
    }
}

#[test]
fn wipe_has_its_statements_limits_in_both_formats() {
    let Package { files: legacy, warnings, .. } = package("wipe", &["--version", "1"]);
    let newer = package("wipe", &["--version", "1", "--format", "2025-09"]).files;
    assert_eq!((&*legacy[".timelimit"], &*newer[".timelimit"], &*warnings), ("1\n", "1\n", ""));
    assert!(
        legacy["problem.yaml"]
            .ends_with("validation: custom\nlimits:\n  memory: 128\n  output: 4\n")
    );
    assert!(
        newer["problem.yaml"].ends_with("limits:\n  time_limit: 1\n  memory: 128\n  output: 4\n")
    );
    let python = include_str!("../../src/problems/wipe/package/submissions/accepted/wipe.py");
    assert_eq!(package("wipe", &[]).files["submissions/accepted/wipe.py"], python);
    assert!(!legacy.contains_key("submissions/accepted/wipe.py"));
    assert!(legacy.contains_key("submissions/time_limit_exceeded/rescan.cpp"));
    assert_eq!(legacy["output_validators/judge/judge.cpp"], newer["output_validator/judge.cpp"]);
}

#[test]
fn the_service_lists_each_problem_as_its_package_has_it_to_anyone() {
    let listed = Server::with(&["--token", "private"]).get("/problems?version=1").ok();
    let listed = listed["problems"].as_array().unwrap();
    assert_eq!(listed.iter().map(|problem| &problem["name"]).collect::<Vec<_>>(), PROBLEMS);
    for (name, problem) in PROBLEMS.into_iter().zip(listed) {
        let files = package(name, &["--version", "1"]).files;
        let text = |field: &str| problem[field].as_str().unwrap();
        let seconds: f64 = files[".timelimit"].trim().parse().unwrap();
        assert_eq!(problem["time_limit_ms"].as_f64(), Some(seconds * 1000.0));
        let settings: serde_json::Value = yaml_serde::from_str(&files["problem.yaml"]).unwrap();
        assert_eq!(problem["title"], settings["name"]);
        assert_eq!(problem["memory_limit_mib"], settings["limits"]["memory"]);
        assert_eq!(
            problem["output_limit_bytes"],
            settings["limits"]["output"].as_u64().unwrap() << 20
        );
        assert_eq!(problem["scored"], settings["type"] == "scoring");
        let engines: &[&str] = if name == "fill" { &["embedded"] } else { &[] };
        assert_eq!(problem["engines"], serde_json::json!(engines));
        // A package adds what its points are.
        for (field, path) in [("statement", "problem.txt"), ("statement_html", "problem.html")] {
            assert!(text(field).split("\n\n").all(|block| files[path].contains(block)), "{path}");
        }
        let samples = problem["samples"].as_array().unwrap();
        assert!(!files.contains_key(&format!("data/sample/{}.in", samples.len() + 1)));
        for (number, sample) in (1..).zip(samples) {
            for (field, extension) in [("input", "in"), ("expected", "ans")] {
                let file = &files[&format!("data/sample/{number}.{extension}")];
                assert!(sample[field] == **file && text("statement").contains(file));
            }
            assert!(text("statement").contains(&format!("ample {number}")), "it is explained");
            let input = sample["input"].as_str().unwrap();
            assert_eq!(run(&["validate", name], input).code, 0);
            assert_eq!(sample["expected"], run(&["solve", name], input).stdout);
        }
    }
}

#[test]
fn a_time_limit_is_set_in_every_place_that_states_it() {
    for (format, seconds, milliseconds) in
        [("legacy", "2.5", 2500), ("2025-09", "0.35", 350), ("2025-09", "7", 7000)]
    {
        let flags = ["--seed", "1", "--version", "1", "--format", format];
        let usual = package("hangul", &flags).files;
        let files = package("hangul", &[&flags[..], &["--time-limit", seconds]].concat()).files;
        for (path, content) in &files {
            let expected = match &**path {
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
fn the_secret_tests_are_the_suite() {
    for problem in PROBLEMS {
        let seed = "9007199254740991";
        let (files, folder) = (package(problem, &["--seed", seed]).files, Folder::new());
        run(
            &[
                &["generate", problem, "--suite", "--seed", seed, "--out", &folder.path("")],
                material(problem),
            ]
            .concat(),
            "",
        );
        assert_eq!(folder.read("seed.yaml").as_ref(), Some(&files["jury/seed.yaml"]));
        let secret: BTreeMap<_, _> = files
            .iter()
            .filter_map(|(path, content)| Some((path.strip_prefix("data/secret/")?, content)))
            .filter(|(name, _)| !name.ends_with(".yaml"))
            .collect();
        assert!(secret.len() + 1 == folder.count() && secret.len() > 30);
        for (name, content) in secret {
            assert!(folder.read(name).as_ref() == Some(content), "{name}");
        }
    }
}

#[test]
fn with_no_seed_each_package_has_its_own_tests_and_only_the_jury_sees_why() {
    let [first, second] = [(); 2].map(|()| package("hangul", &["--version", "1"]));
    assert_ne!(first.files["data/secret/01.in"], second.files["data/secret/01.in"]);
    let seed = first.report.split(' ').skip_while(|word| *word != "--seed").nth(1).unwrap();
    let telling = first.files.iter().filter(|(_, content)| content.contains(seed));
    assert_eq!(telling.map(|(path, _)| path).collect::<Vec<_>>(), ["jury/seed.yaml"]);
    assert!(package("hangul", &["--version", "1", "--seed", seed]).files == first.files);
    assert!(
        package("hangul", &["--version", "1", "--seed", "7"]).report.contains("found by trying")
    );
}

#[test]
fn the_seed_decides_the_package() {
    let [first, again, other] =
        ["1", "1", "2"].map(|seed| package("hangul", &["--seed", seed, "--version", "2"]).files);
    assert!(first == again);
    for path in ["problem.yaml", "data/secret/01.in", "data/secret/10.ans"] {
        assert_ne!(first[path], other[path], "{path}");
    }
}

#[test]
fn fill_is_scored_over_a_pass_mark_or_has_only_the_mark() {
    let texts = data_path("prose.txt");
    let Package { files: scored, warnings, report } =
        package("fill", &["--texts", &texts, "--seed", "0"]);
    assert!(warnings.is_empty() && report.contains("the pass mark is 0."), "{warnings}{report}");
    assert!(scored["data/secret/testdata.yaml"].contains("output_validator_flags: scored"));
    assert!(scored["problem.yaml"].contains("type: scoring"));
    assert!(scored["problem.html"].contains("100 points"));
    assert_eq!(scored["data/sample/1.ans"].lines().count(), 20);

    let Package { files: marked, warnings, .. } =
        package("fill", &["--texts", &texts, "--pass-at", "0.57", "--seed", "0"]);
    assert_eq!(warnings, "");
    assert!(!marked["problem.yaml"].contains("scor") && !marked.contains_key("data/testdata.yaml"));
    assert!(marked["problem_statement/problem.en.tex"].contains("at least 57\\% on every test"));
}

#[test]
fn mistakes_are_placed_and_nothing_is_written() {
    let folder = Folder::new();
    let (bad, blank) = (folder.write("bad", "Fine.\n\nC# is not.\n"), folder.write("blank", "\n"));
    for (args, code, phrase) in [
        (["fill", "--texts", &bad], 1, "line 3, column 2"),
        (["fill", "--texts", &blank], 1, "no snippets"),
        (["wipe", "--pass-at", "0.9"], 1, "pass-fail"),
        (["fill", "--pass-at", "90"], 2, "at most 1"),
        (["fill", "--pass-at", "0"], 2, "above 0"),
        (["fill", "--pass-at", "NaN"], 2, "above 0"),
        (["wipe", "--time-limit", "0"], 2, "from 0.001 to 3600"),
        (["wipe", "--time-limit", "2s"], 2, "number of seconds"),
        (["wipe", "--time-limit", "inf"], 2, "number of seconds"),
    ] {
        let result = run(&[&["package", "--out", &folder.path("p.zip")], &args[..]].concat(), "");
        assert!(
            result.code == code && result.stderr.contains(phrase) && folder.count() == 2,
            "{result:?}"
        );
    }
}

/// DOMjudge needs a group at the root, and by default stops at a test that scores 0.
#[test]
fn a_scored_package_tells_domjudge_to_sum_every_secret_test() {
    for (format, name) in [("legacy", "testdata.yaml"), ("2025-09", "test_group.yaml")] {
        let files = package("fill", &["--format", format, "--version", "1"]).files;
        for folder in ["data", "data/secret"] {
            let group: serde_json::Value =
                yaml_serde::from_str(&files[&format!("{folder}/{name}")]).unwrap();
            let flags = group["grader_flags"].as_str().unwrap();
            assert!(group["on_reject"] == "continue" && group["range"] == "0 100", "{group}");
            assert!(
                flags.starts_with("sum") && flags.contains("ignore_sample") == (folder == "data")
            );
        }
    }
}
