"""Calls a package's checkers as Hydro, CMS and HUSTOJ do, and reads them as those judges do."""

import math
import os
import re
import shutil
from random import Random

import pytest
import yaml

from jury import PORTABLE, compiled, inputs, package, run

FAULT = "fault"


def hydro(folder, test, answer, output):
    """Each of these gives the share of the test's points, and what the contestant is shown."""
    worth = yaml.safe_load((folder / "hydro/config.yaml").read_text())["subtasks"][0]["cases"][0]["score"]
    result = run(compiled(folder / "hydro/checker.cc", PORTABLE), test, output, answer)
    said = result.stderr.decode("ascii")
    if result.returncode and not said.strip():
        return FAULT, ""
    if said.startswith("points "):
        points = float(said.split(" ")[1])
        return math.floor(worth * (points / 100 if points > 1 else points)) / worth, said
    return int(said.startswith("ok ")), said


def cms(folder, test, answer, output):
    result = run(compiled(folder / "cms/checker.cpp", PORTABLE), test, answer, output)
    if result.returncode:
        return FAULT, ""
    assert re.fullmatch(rb"[ -~]+\n", result.stderr)
    return float(result.stdout), result.stderr.decode()


def hustoj(folder, test, answer, output, name=None):
    name = name or ("upj" if "scoring" in (folder / "problem.yaml").read_text() else "spj")
    program = shutil.copy(compiled(folder / "hustoj/checker.cpp", PORTABLE), output.with_name(name))
    result = run(program, test, answer, output)
    said = result.stderr.decode("ascii")
    assert result.returncode >= 0
    if name == "upj":
        # No exit code means a fault here, so the message has to.
        return FAULT if result.returncode == 0 and "jury fault" in said else result.returncode / 100, said
    return {0: 1, 3: FAULT}.get(result.returncode, 0), said


JUDGES = pytest.mark.parametrize("judge", [hydro, cms, hustoj])


def fill_files(folder, right, blanks):
    files = {"in": "#" * blanks, "ans": "q\n" * blanks, "out": "Q\n" * right + "z\n" * (blanks - right)}
    for name, content in files.items():
        (folder / name).write_text(content)
    return [folder / name for name in files]


@JUDGES
def test_fill_earns_its_share(judge, tmp_path):
    cases = [(1, 10), (11, 12), (1, 2000), (1999, 2000), *((right, 100) for right in range(102))]
    for right, blanks in cases:
        share, shown = judge(package("fill"), *fill_files(tmp_path, right, blanks))
        exact = right / blanks if judge is cms else 100 * right // blanks / 100
        assert share == pytest.approx(exact if right <= blanks else 0), (right, blanks)
        assert f" of {blanks} right" in shown and "q" not in shown


@JUDGES
def test_a_pass_mark_earns_all_or_nothing(judge, tmp_path):
    folder = package("fill", "--pass-at", "0.9")
    assert [judge(folder, *fill_files(tmp_path, right, 30))[0] for right in (1, 26, 27, 30)] == [0, 0, 1, 1]


@JUDGES
def test_an_output_gets_a_verdict_and_only_the_jury_can_be_at_fault(judge, tmp_path):
    folder, output = package("hangul"), tmp_path / "out"
    test = inputs(folder)[1]
    answer = test.with_suffix(".ans")
    right = answer.read_bytes()
    assert judge(folder, test, answer, output)[0] == 0
    # Hydro obeys such words in a checker's message.
    commands = b"wrong answer status(1) score(100)\n"
    for content in [b"", right[:-2], commands, Random(1).randbytes(1 << 20), right]:
        output.write_bytes(content)
        share, shown = judge(folder, test, answer, output)
        assert share == (content == right) and "uaieo" not in shown and "status" not in shown
    output.write_bytes(right.replace(b"\n", b"\r"))
    assert "CR alone" in judge(folder, test, answer, output)[1]
    share, shown = judge(folder, test, inputs(folder)[0].with_suffix(".ans"), output)
    assert share == FAULT and "uaieo" not in shown


def test_a_scored_checker_in_the_wrong_place_accepts_no_wrong_program(tmp_path):
    folder = package("fill")
    assert [hustoj(folder, *fill_files(tmp_path, right, 10), name="spj")[0] for right in (9, 1)] == [1, 0]
    test, answer, output = fill_files(tmp_path, 1, 10)
    on_hydro = os.environ | {"HYDRO_TESTCASE": "1"}
    result = run(compiled(folder / "testlib/checker.cpp"), test, output, answer, env=on_hydro)
    assert (result.returncode, result.stderr) == (3, b"")


@pytest.mark.parametrize(("problem", "kind"), [("fill", "sum"), ("hangul", "min")])
def test_hydro_is_given_every_secret_test(problem, kind):
    folder = package(problem)
    config = yaml.safe_load((folder / "hydro/config.yaml").read_text())
    [subtask] = config["subtasks"]
    named = [(case["input"], case["output"]) for case in subtask["cases"]]
    assert named == [(test.name, f"{test.stem}.ans") for test in sorted(folder.glob("data/secret/*.in"))]
    combine = {"sum": sum, "min": min}[kind]
    assert subtask["type"] == kind and combine(case["score"] for case in subtask["cases"]) == subtask["score"]
    assert (folder / "hydro" / config["checker"]).exists()
