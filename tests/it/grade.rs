//! Judging by recipe, and grading a whole submission: over HTTP and from folders.

use serde_json::{Value, json};

use crate::support::{Folder, PROBLEMS, Server, run, sample};

const CAT: &str = "1\ncat\n*\n#\n";

fn without_timing(mut reply: Value) -> Value {
    reply["timing"].take();
    reply
}

#[test]
fn a_recipe_stands_for_the_test_that_it_makes() {
    let server = Server::start();
    for problem in PROBLEMS {
        let (path, recipe) =
            (format!("/{problem}/judge"), json!({"seed": 7, "size": "edge", "version": 2}));
        let test = server.json(&format!("/{problem}/generate"), recipe.clone()).ok();
        for output in [test["expected"].as_str().unwrap(), "wrong"] {
            let by_files = server.json(
                &path,
                json!({"input": test["input"], "expected": test["expected"], "output": output}),
            );
            let by_json = server.json(&path, json!({"recipe": recipe, "output": output}));
            let by_form = server.form(
                &path,
                &[
                    ("input", b""),
                    ("expected", b""),
                    ("recipe", recipe.to_string().as_bytes()),
                    ("output", output.as_bytes()),
                ],
            );
            let [by_files, by_json, by_form] =
                [by_files, by_json, by_form].map(|reply| without_timing(reply.ok()));
            assert!(
                by_files == by_json
                    && by_json == by_form
                    && (by_form["verdict"] == "accepted") == (output != "wrong")
            );
        }
    }
    assert_eq!(server.metric("cache_lookups_total{result=\"miss\"}"), 6.0);
    assert!(server.metric("cache_lookups_total{result=\"hit\"}") >= 12.0);
}

#[test]
fn the_judge_takes_any_output_and_refuses_muddled_jury_data() {
    let server = Server::start();
    let surrogate = r#"{"input": "1\n#\n", "output": "\udc80"}"#;
    assert_eq!(server.post("/wipe/judge", surrogate).ok()["verdict"], "wrong_answer");
    let left_empty = server.form(
        "/wipe/judge",
        &[
            ("input", CAT.as_bytes()),
            ("output", &CAT.as_bytes()[2..]),
            ("expected", b""),
            ("recipe", b""),
        ],
    );
    assert_eq!(left_empty.ok()["verdict"], "accepted");
    let judge = |request| server.json("/wipe/judge", request);
    for (reply, error, phrase) in [
        (
            judge(json!({"input": CAT, "recipe": {"seed": 1}, "output": ""})),
            "invalid_request -:-:-",
            "neither",
        ),
        (
            server.form("/fill/judge", &[("input", b"1.in"), ("output", b"a")]),
            "missing_expected -:-:-",
            "letters",
        ),
        (judge(json!({"output": ""})), "invalid_request -:-:-", "`recipe`"),
        (judge(json!({"recipe": {}, "output": ""})), "invalid_seed -:-:-", "`seed`"),
        (server.form("/wipe/judge", &[("input", b"1\n#")]), "invalid_request -:-:-", "`output`"),
        (
            server.form("/wipe/judge", &[("input", b"\xff"), ("output", b"")]),
            "invalid_encoding -:1:1",
            "input: ",
        ),
    ] {
        reply.assert_error(422, error, phrase);
    }
}

#[test]
fn json_multipart_and_folders_give_the_same_grade_whatever_the_cache() {
    let servers = ["0", "300", "1000000"].map(|bytes| Server::with(&["--cache-bytes", bytes]));
    for (problem, verdict, score, code) in
        [("wipe", "wrong_answer", 0.0, 1), ("fill", "partially_accepted", 0.5, 7)]
    {
        let ((input, answer), folder) = (sample(problem), Folder::new());
        let tests = [("1", &*answer), ("2", &answer[..10]), ("10", "")];
        let request = tests.map(|(name, output)| json!({"name": name, "input": input, "expected": answer, "output": output}));
        let files: Vec<(String, &str)> = ["in", "ans", "out"]
            .into_iter()
            .enumerate()
            .flat_map(|(at, end)| {
                tests.map(|(name, output)| {
                    (format!("{name}.{end}"), [&*input, &*answer, output][at])
                })
            })
            .collect();
        let parts: Vec<_> =
            files.iter().map(|(name, content)| (&**name, content.as_bytes())).collect();
        parts.iter().for_each(|(name, content)| drop(folder.write(name, content)));

        let printed = run(&["grade", problem, &folder.path(""), &folder.path(""), "--json"], "");
        let grade = without_timing(serde_json::from_str(&printed.stdout).unwrap());
        assert_eq!(
            json!([
                grade["verdict"],
                grade["score"],
                grade["passed"],
                grade["total"],
                grade["first_failed"],
                printed.code
            ]),
            json!([verdict, score, 1, 3, "2", code])
        );
        let is_explained =
            [1, 2].map(|test| grade["tests"][test]["first_difference"]["reason"].is_string());
        assert_eq!(is_explained, [true, false]);
        for server in &servers {
            let path = format!("/{problem}/grade");
            assert_eq!(without_timing(server.json(&path, json!({"tests": request})).ok()), grade);
            assert_eq!(without_timing(server.form(&path, &parts).ok()), grade);
        }
    }
}

#[test]
fn a_fault_of_the_jury_names_its_test() {
    let server = Server::start();
    let fine = json!({"recipe": {"seed": 1, "version": 1}, "output": ""});
    for (test, code, name) in [
        (json!({"name": "b", "input": "1\n7\n#", "output": ""}), "invalid_character", "b"),
        (json!({"input": CAT, "expected": "dog", "output": ""}), "jury_mismatch", "2"),
        (json!({"input": CAT, "name": "b"}), "invalid_request", "b"),
        (json!({"name": "1", "input": CAT, "output": ""}), "invalid_request", "1"),
        (
            json!({"recipe": {"seed": 1, "size": "huge"}, "output": "", "name": "b"}),
            "invalid_request",
            "b",
        ),
        (json!({"recipe": {"seed": 1, "version": 9}, "output": ""}), "unknown_version", "2"),
    ] {
        let problem = server.json("/wipe/grade", json!({"tests": [fine, test]})).problem(422);
        assert_eq!(json!([problem["code"], problem["test"]]), json!([code, name]));
    }
    for parts in [
        &[("a.b.in", CAT.as_bytes())][..],
        &[("a.b.OUT", b"")],
        &[("a.b.out", b""), ("a.b.out", b"")],
    ] {
        assert_eq!(server.form("/wipe/grade", parts).problem(422)["test"], "a.b");
    }
    server.json("/wipe/grade", json!({"tests": []})).assert_error(
        422,
        "invalid_request -:-:-",
        "no tests",
    );
    assert_eq!(server.json("/wipe/grade", json!({"tests": vec![&fine; 1000]})).ok()["total"], 1000);
    let names: Vec<String> = (0..1001).map(|number| format!("{number}.out")).collect();
    let parts: Vec<_> = names.iter().map(|name| (&**name, &b""[..])).collect();
    for reply in [
        server.json("/wipe/grade", json!({"tests": vec![&fine; 1001]})),
        server.form("/wipe/grade", &parts),
    ] {
        reply.assert_error(413, "too_many_tests -:-:-", "1000");
    }
}

#[test]
fn the_command_blames_a_missing_output_on_the_contestant_and_nothing_else() {
    let (tests, outputs) = (Folder::new(), Folder::new());
    let grade = |outputs: &str| run(&["grade", "wipe", &tests.path(""), outputs], "");
    assert_eq!(grade(&outputs.path("")).code, 3);
    tests.write("a.in", CAT);
    let missing = grade(&outputs.path(""));
    assert!(missing.code == 1 && missing.stdout.contains("There is no file"), "{missing:?}");
    assert_eq!(grade(&outputs.path("absent")).code, 3);
    outputs.write("a.out", &CAT[2..]);
    let passed = grade(&outputs.path(""));
    assert_eq!(
        (passed.code, &*passed.stdout),
        (0, "a: accepted 1 of 1 right\naccepted: 1 of 1 tests passed, score 1\n")
    );
    tests.write("b.ans", "");
    let orphan = grade(&outputs.path(""));
    assert!(orphan.code == 3 && orphan.stderr.contains("b.in"), "{orphan:?}");
}

#[test]
fn failures_weights_and_a_pass_mark_decide_the_verdict_in_json_and_multipart_alike() {
    let server = Server::start();
    let (right, wrong) = (json!({"output": "cat\n*\n#"}), json!({"output": ""}));
    let (slow, crashed) =
        (json!({"failure": "time_limit_exceeded"}), json!({"failure": "run_time_error"}));
    let (all, most, few) =
        (json!({"output": "a\nb\nc\nd"}), json!({"output": "a\nb\nc"}), json!({"output": "a"}));
    let weighed = |test: &Value, weight: f64| {
        let mut test = test.clone();
        test["weight"] = weight.into();
        test
    };
    for (problem, pass_at, tests, expected) in [
        ("wipe", None, vec![&right, &slow, &wrong], json!(["time_limit_exceeded", 0.0, 1, "2"])),
        ("wipe", None, vec![&wrong, &crashed], json!(["wrong_answer", 0.0, 0, "1"])),
        (
            "wipe",
            None,
            vec![&weighed(&right, 3.0), &slow],
            json!(["partially_accepted", 0.75, 1, "2"]),
        ),
        (
            "wipe",
            None,
            vec![&weighed(&right, 0.0), &crashed],
            json!(["run_time_error", 0.0, 1, "2"]),
        ),
        ("wipe", None, vec![&right, &weighed(&wrong, 0.0)], json!(["wrong_answer", 1.0, 1, "2"])),
        ("wipe", None, vec![&weighed(&right, 0.1), &right], json!(["accepted", 1.0, 2, null])),
        ("fill", None, vec![&all, &slow], json!(["partially_accepted", 0.5, 1, "2"])),
        (
            "fill",
            None,
            vec![&weighed(&few, 2.0), &weighed(&all, 1.0)],
            json!(["partially_accepted", 0.5, 1, "1"]),
        ),
        ("fill", Some(0.75), vec![&all, &most], json!(["accepted", 1.0, 2, null])),
        ("fill", Some(0.75), vec![&most, &few], json!(["wrong_answer", 0.0, 1, "2"])),
        ("fill", Some(0.75), vec![&most, &slow], json!(["time_limit_exceeded", 0.0, 1, "2"])),
    ] {
        let (mut request, mut parts) = (json!({"tests": tests, "pass_at": pass_at}), Vec::new());
        parts.extend(pass_at.map(|share| ("pass_at".to_owned(), share.to_string())));
        for (number, test) in (1..).zip(request["tests"].as_array_mut().unwrap()) {
            test["input"] = if problem == "wipe" { CAT } else { "####" }.into();
            test["expected"] = json!((problem == "fill").then_some("a\nb\nc\nd"));
            for (field, end) in [
                ("input", "in"),
                ("expected", "ans"),
                ("output", "out"),
                ("failure", "failure"),
                ("weight", "weight"),
            ] {
                let value = test.get(field).filter(|value| !value.is_null());
                let value =
                    value.map(|value| value.as_str().map_or(value.to_string(), str::to_owned));
                parts.extend(value.map(|value| (format!("{number}.{end}"), value)));
            }
        }
        let path = format!("/{problem}/grade");
        let grade = without_timing(server.json(&path, request).ok());
        assert_eq!(
            json!([grade["verdict"], grade["score"], grade["passed"], grade["first_failed"]]),
            expected
        );
        let parts: Vec<_> = parts.iter().map(|(name, value)| (&**name, value.as_bytes())).collect();
        assert_eq!(without_timing(server.form(&path, &parts).ok()), grade);
    }
    let judge = |pass_at| {
        let request = json!({"input": "##", "expected": "a\nb", "output": "a", "pass_at": pass_at});
        server.json("/fill/judge", request).ok()["verdict"].take()
    };
    assert_eq!([judge(0.5), judge(0.51)], ["accepted", "wrong_answer"]);
}

#[test]
fn a_failure_a_weight_or_a_pass_mark_that_means_nothing_is_refused() {
    let server = Server::start();
    for (problem, test, pass_at, phrase) in [
        ("wipe", json!({"output": "", "failure": "run_time_error"}), None, "not both"),
        ("wipe", json!({"failure": "accepted"}), None, "time_limit_exceeded"),
        ("wipe", json!({"output": "", "weight": -0.5}), None, "from 0"),
        ("wipe", json!({"output": "", "weight": "2"}), None, "a number"),
        ("wipe", json!({"output": "", "weight": 0}), None, "every `weight`"),
        ("wipe", json!({"output": ""}), Some(0.5), "pass-fail"),
        ("fill", json!({"output": ""}), Some(90.0), "at most 1"),
    ] {
        let mut request = json!({"tests": [test], "pass_at": pass_at});
        request["tests"][0]["recipe"] = json!({"seed": 1, "version": 1});
        let refusal = server.json(&format!("/{problem}/grade"), request).problem(422);
        assert!(refusal["detail"].as_str().unwrap().contains(phrase), "{refusal}");
    }
    let parts = [("1.in", CAT.as_bytes()), ("1.out", b""), ("1.weight", b"NaN")];
    server.form("/wipe/grade", &parts).assert_error(422, "invalid_request -:-:-", "a number");
}

#[test]
fn no_part_is_dropped() {
    let server = Server::start();
    let grade = |disposition: &[u8]| {
        let part = |name: &[u8], content: &str| {
            [
                b"--b\r\nContent-Disposition: form-data; ",
                name,
                b"\r\n\r\n",
                content.as_bytes(),
                b"\r\n",
            ]
            .concat()
        };
        let parts = [
            part(b"name=\"1.in\"", CAT),
            part(b"name=\"1.out\"", &CAT[2..]),
            part(disposition, CAT),
        ];
        let body = [&parts.concat(), &b"--b--"[..]].concat();
        server.request(
            "POST",
            "/wipe/grade",
            &["Content-Type: multipart/form-data; boundary=b"],
            body,
        )
    };
    for (disposition, phrase) in [
        (&b"name=\"caf\xe9.in\""[..], "UTF-8"),
        (b"filename=\"2.in\"", "missing"),
        (b"name=\"2.IN\"", "2.IN"),
        (b"name=\"2.in.txt\"", "2.in.txt"),
        (b"name=\"input\"", "input"),
        (b"name=\"files\"; filename=\"2.in\"", "files"),
        (b"name=\"files\"; filename=\"2.out\"", "files"),
        (b"name=\"2_recipe\"", "2_recipe"),
        (b"name=\"1-Failure\"", "1-Failure"),
        (b"name=\"submit\"", "submit"),
    ] {
        grade(disposition).assert_error(422, "invalid_request -:-:-", phrase);
    }
}

#[test]
fn feedback_has_nothing_of_the_tests_or_the_outputs() {
    let server = Server::start();
    let test = |output| json!({"input": "p#ivate #", "expected": "r\na", "output": output});
    let feedback = |route, request| server.json(route, request).ok()["feedback"].take();
    assert_eq!(feedback("/fill/judge", test("r\na")), "Accepted: 2 of 2 right.");
    assert_eq!(feedback("/fill/judge", test("mine")), "Wrong answer: 0 of 2 right.");
    let mut tests = json!([test("r\na"), test("r\nx"), test("")]);
    tests[1]["name"] = "seed-31".into();
    assert_eq!(
        feedback("/fill/grade", json!({"tests": tests})),
        "Partially accepted, with a score of 50%: 1 of 3 tests passed, and the first to fail was number 2."
    );
    let nearly = json!({"input": "#".repeat(3000), "expected": "e\n".repeat(3000), "output": "e\n".repeat(2999)});
    assert!(feedback("/fill/judge", nearly).to_string().contains("99.9%"));
}

#[test]
fn no_file_is_dropped() {
    let grade = |problem, files: &[&str]| {
        let folder = Folder::new();
        for (name, content) in [("tests/1.in", CAT), ("out/1.out", &CAT[2..])]
            .into_iter()
            .chain(files.iter().map(|&name| (name, CAT)))
        {
            std::fs::create_dir_all(std::path::Path::new(&folder.path(name)).parent().unwrap())
                .unwrap();
            folder.write(name, content);
        }
        run(&["grade", problem, &folder.path("tests"), &folder.path("out")], "")
    };
    let nested = grade("wipe", &["tests/g1/10.in", "tests/g1/2.in", "out/g1/2.out"]);
    let names: Vec<_> = nested.stdout.lines().filter_map(|line| line.split(':').next()).collect();
    assert_eq!((nested.code, &names[..3]), (1, &["g1/2", "g1/10", "1"][..]));
    let misnamed = "2.IN 2.Ans 2.in.txt g1/input2.txt 02 test2.txt in.2 1.2.IN 1.b.in.txt 1.in.2 \
                    Input/big.txt bigInput.txt test.02 wipe.2.txt 2.c.IN answered.i";
    for file in misnamed.split(' ') {
        let refused = grade("wipe", &[&format!("tests/{file}"), "out/answered.out"]);
        assert!(refused.code == 3 && refused.stderr.contains(file), "{refused:?}");
    }
    let harmless = "1.out 1.a 1.ANS 1.ans.txt 1.in.bak 1.in.bz2 1.ans.orig.bak 1.in.md5 README.md gen2.py \
                    gen_input.py all.bz2 answers.zip";
    for file in harmless.split(' ') {
        let warned = grade("wipe", &[&format!("tests/{file}")]);
        assert!(warned.code == 0 && warned.stderr.contains(file), "{warned:?}");
    }
    let quiet =
        grade("wipe", &["tests/1.desc", "tests/testdata.yaml", "tests/._2.in", "tests/.git/2.in"]);
    for data in ["tests", "tests/data"] {
        let files = ["secret/2.in", "valid_output/a.in", "invalid_input/b.in"];
        let files = files.map(|file| format!("{data}/{file}"));
        let graded = grade("wipe", &files.each_ref().map(|file| &**file));
        assert!(graded.stdout.contains("1 of 2 tests passed"), "{graded:?}");
    }
    assert_eq!((quiet.code, &*quiet.stderr), (0, ""));
    let unanswered = grade("fill", &["tests/1.out"]);
    assert!(unanswered.code == 3 && unanswered.stderr.contains("tests/1.ans"), "{unanswered:?}");
}
