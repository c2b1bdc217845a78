"""The real runners of DMOJ, BAPCtools and oj call the checkers, by the manual's own recipes."""

import json
import os
import re
import shutil
import time
from typing import NamedTuple

import pytest
import yaml

from harness import BINARY
from jury import compiled, manual_block, package, run, succeed


@pytest.fixture
def environment(tmp_path):
    # With this cache, oj does not go online to look for a newer version of itself.
    known = {"time": int(time.time()), "version": "0.0.0"}
    cache = tmp_path / "cache/online-judge-tools/pypi.json"
    cache.parent.mkdir(parents=True)
    cache.write_text(json.dumps({"online-judge-tools": known, "online-judge-api-client": known}))
    return os.environ | {
        "HOME": tmp_path,
        "TMPDIR": tmp_path,
        "XDG_CONFIG_HOME": tmp_path,
        "XDG_CACHE_HOME": tmp_path / "cache",
        "PATH": f"{BINARY.parent.resolve()}:{os.environ['PATH']}",
    }


# Grades one submission as `dmoj-cli` does, and prints what the site would be sent.
DMOJ_JUDGE = """
import json
import sys
from dmoj import cli
def show(_, position, result):
    sent = {"code": result.readable_codes()[0], "points": result.points, "shown": result.output}
    print("RESULT", json.dumps(sent), flush=True)
cli.LocalPacketManager.test_case_status_packet = show
sys.exit(cli.cli_main())
"""
# Of the blanks, it gets as many right as the input has stars.
STARS = """
#include <cstdio>
int main() {
    for (int c = std::getchar(); c != EOF; c = std::getchar()) {
        if (c == '*') std::puts("e");
    }
}
"""


class DmojCase(NamedTuple):
    right_of_100: int
    worth: float
    exact_points: float
    whole_points: int


DMOJ_CASES = [
    DmojCase(100, 10, 10, 10),
    DmojCase(99, 10, 9.9, 9),
    DmojCase(29, 100, 29, 29),
    DmojCase(99, 2.5, 2.475, 2),
    DmojCase(1, 10, 0.1, 0),
    DmojCase(0, 10, 0, 0),
]


def dmoj_problem(name, tmp_path):
    problem = shutil.copytree(package(name), tmp_path / "problems" / name)
    succeed("bash", "-ec", manual_block("DMOJ", "sh"), cwd=problem)
    return problem


def dmoj_submit(problem, source, environment):
    """What the site is sent for each test."""
    home = environment["HOME"]
    settings = {"problem_storage_root": [str(problem.parent)], "runtime": {"g++17": shutil.which("g++")}}
    (home / "judge.yml").write_text(json.dumps(settings))
    (home / "main.cpp").write_text(source)
    flags = ["-c", "judge.yml", "--no-ansi", "-e", "CPP17", "--", "submit", problem.name, "CPP17", "main.cpp"]
    report = succeed("python", "-c", DMOJ_JUDGE, *flags, cwd=home, env=environment)
    return [json.loads(sent) for sent in re.findall(r"RESULT (.*)", report)]


def test_dmoj_runs_every_secret_test_and_shows_no_output(environment, tmp_path):
    problem = dmoj_problem("fill", tmp_path)
    echo = (problem / "submissions/wrong_answer/echo.cpp").read_text()
    tests = list(problem.glob("data/secret/*.in"))
    assert dmoj_submit(problem, echo, environment) == [{"code": "WA", "points": 0, "shown": ""}] * len(tests)


@pytest.mark.parametrize("checker", ["source", "binary"])
def test_dmoj_gives_fill_its_points(checker, environment, tmp_path):
    problem = dmoj_problem("fill", tmp_path)
    settings = yaml.safe_load((problem / "init.yml").read_text())
    if checker == "binary":
        settings["checker"] = "checker.py"
        (problem / "checker.py").write_text(manual_block("DMOJ", "python"))
    (problem / "ans").write_text("e\n" * 100)
    settings["test_cases"] = []
    for number, case in enumerate(DMOJ_CASES):
        (problem / f"{number}.in").write_text("#" * 100 + "*" * case.right_of_100 + "\n")
        settings["test_cases"].append({"in": f"{number}.in", "out": "ans", "points": case.worth})
    (problem / "init.yml").write_text(yaml.safe_dump(settings))

    for case, sent in zip(DMOJ_CASES, dmoj_submit(problem, STARS, environment), strict=True):
        assert sent["code"] == ("AC" if case.right_of_100 else "WA")
        assert sent["points"] == pytest.approx(
            case.exact_points if checker == "source" else case.whole_points
        )


@pytest.mark.parametrize(("name", "passed"), [("accepted/wipe", 20), ("wrong_answer/last_line_only", None)])
def test_oj_generates_inputs_and_judges_outputs(name, passed, environment, tmp_path):
    source = package("wipe") / "submissions" / f"{name}.cpp"
    shutil.copy(compiled(source), tmp_path / "a.out")
    result = run("bash", "-ec", manual_block("online-judge-tools", "sh"), cwd=tmp_path, env=environment)
    report = (result.stdout + result.stderr).decode()
    assert len({test.read_text() for test in tmp_path.glob("test/*.in")}) == 20, report
    if passed:
        assert result.returncode == 0 and report.count(" right\n") == passed, report
    else:
        assert result.returncode == 1 and "wrong answer" in report and "FAIL " not in report, report


def test_bapctools_can_call_the_binary_as_both_validators(environment, tmp_path):
    folder = shutil.copytree(package("hangul", "--format", "2025-09"), tmp_path / "hangul")
    for place, command in [("input_validators/validate", "validate"), ("output_validator", "judge")]:
        (folder / place / f"{command}.cpp").unlink()
        (folder / place / "run").write_text(
            f'#!/bin/sh\nexec puzzle-judge {command} hangul --protocol kattis "$@"\n'
        )
        (folder / place / "run").chmod(0o755)
    with (folder / "data/secret/test_group.yaml").open("a") as group:
        group.write('input_validator_args: [strict, --max_n, "5", -x]\n')
    # The generic invalid inputs are left out: the binary asks for no final newline.
    checks = [
        "--input",
        "--answer",
        "--valid-output",
        "--generic",
        "invalid_output",
        "valid_output",
        "output_validator",
    ]
    succeed("bt", "validate", "--no-bar", *checks, cwd=folder, env=environment)
