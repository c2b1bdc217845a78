"""The real runners of DMOJ, BAPCtools and oj call the checkers, by the manual's own recipes."""

import json
import os
import re
import shutil
import time

import pytest

from harness import BINARY, ROOT
from jury import compiled, package, run, succeed

MANUAL = (ROOT / "docs/contest-systems.md").read_text()


def recipe(heading, language):
    return re.search(rf"## {heading}\n.*?```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def environment(tmp_path):
    # With this cache, oj does not go online to look for a newer version of itself.
    known = {"time": int(time.time()), "version": "0.0.0"}
    cache = tmp_path / "cache/online-judge-tools/pypi.json"
    cache.parent.mkdir(parents=True)
    cache.write_text(json.dumps({"online-judge-tools": known, "online-judge-api-client": known}))
    folders = dict.fromkeys(["HOME", "TMPDIR", "XDG_CONFIG_HOME"], tmp_path) | {
        "XDG_CACHE_HOME": tmp_path / "cache"
    }
    return os.environ | folders | {"PATH": f"{BINARY.parent.resolve()}:{os.environ['PATH']}"}


# Grades one submission as `dmoj-cli` does, and prints what the site would be sent.
DMOJ_JUDGE = """
import sys
from dmoj import cli
def show(_, position, result):
    print("RESULT", result.readable_codes()[0], result.points, flush=True)
cli.LocalPacketManager.test_case_status_packet = show
sys.exit(cli.cli_main())
"""
# Of the blanks, it gets as many right as the input has stars.
STARS = """
#include <cstdio>
int main() { for (int c; (c = std::getchar()) != EOF;) if (c == '*') std::puts("e"); }
"""


@pytest.mark.parametrize("checker", ["source", "binary"])
def test_dmoj_gives_fill_its_points(checker, environment, tmp_path):
    problem = shutil.copytree(package("fill"), tmp_path / "problems/fill")
    head = recipe("DMOJ", "yaml").split("- {in")[0]
    if checker == "binary":
        head = "checker: checker.py\ntest_cases:\n"
        (problem / "checker.py").write_text(recipe("DMOJ", "python"))
    # The right letters of 100, the case's worth, and the exact and the whole points.
    cases = [
        (100, 10, 10, 10),
        (99, 10, 9.9, 9),
        (29, 100, 29, 29),
        (99, 2.5, 2.475, 2),
        (1, 10, 0.1, 0),
        (0, 10, 0, 0),
    ]
    (problem / "ans").write_text("e\n" * 100)
    for number, (right, worth, *_) in enumerate(cases):
        (problem / f"{number}.in").write_text("#" * 100 + "*" * right + "\n")
        head += f"- {{in: {number}.in, out: ans, points: {worth}}}\n"
    (problem / "init.yml").write_text(head)
    (tmp_path / "stars.cpp").write_text(STARS)
    settings = {"problem_storage_root": [str(problem.parent)], "runtime": {"g++17": shutil.which("g++")}}
    (tmp_path / "judge.yml").write_text(json.dumps(settings))
    flags = ["-c", "judge.yml", "--no-ansi", "-e", "CPP17", "--", "submit", "fill", "CPP17", "stars.cpp"]
    report = succeed("python", "-c", DMOJ_JUDGE, *flags, cwd=tmp_path, env=environment)
    results = [(code, float(points)) for code, points in re.findall(r"RESULT (\w+) (\S+)", report)]
    assert results == [
        ("AC" if right else "WA", pytest.approx(exact if checker == "source" else whole))
        for right, _, exact, whole in cases
    ], report


@pytest.mark.parametrize(("name", "passed"), [("accepted/wipe", 20), ("wrong_answer/last_line_only", None)])
def test_oj_generates_inputs_and_judges_outputs(name, passed, environment, tmp_path):
    source = package("wipe") / "submissions" / f"{name}.cpp"
    shutil.copy(compiled(source), tmp_path / "a.out")
    result = run("bash", "-ec", recipe("online-judge-tools", "sh"), cwd=tmp_path, env=environment)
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
