"""Calls a package's checkers as Hydro, CMS and HUSTOJ do, and reads them as those judges do."""

import math
import os
import re
import shutil
from random import Random
from typing import NamedTuple

import pytest
import yaml

from jury import PORTABLE, answer_of, compiled, inputs, package, run


class Result(NamedTuple):
    # Of the test's points. None is a fault of the jury.
    share: float | None
    shown_to_contestant: str


def hydro_config(folder):
    return yaml.safe_load((folder / "hydro/config.yaml").read_text())


def hydro(folder, test, answer, output):
    worth = hydro_config(folder)["subtasks"][0]["cases"][0]["score"]
    result = run(compiled(folder / "hydro/checker.cc", PORTABLE), test, output, answer)
    said = result.stderr.decode("ascii")
    if result.returncode and not said.strip():
        return Result(None, "")
    if not said.startswith("points "):
        return Result(int(said.startswith("ok ")), said)
    points = float(said.split(" ")[1])
    share = points / 100 if points > 1 else points
    return Result(math.floor(worth * share) / worth, said)


def cms(folder, test, answer, output):
    result = run(compiled(folder / "cms/checker.cpp", PORTABLE), test, answer, output)
    if result.returncode:
        return Result(None, "")
    assert re.fullmatch(rb"[ -~]+\n", result.stderr)
    return Result(float(result.stdout), result.stderr.decode())


def run_hustoj_checker(name, folder, test, answer, output):
    program = shutil.copy(compiled(folder / "hustoj/checker.cpp", PORTABLE), output.with_name(name))
    result = run(program, test, answer, output)
    assert result.returncode >= 0
    return result.returncode, result.stderr.decode("ascii")


def hustoj_spj(folder, test, answer, output):
    code, said = run_hustoj_checker("spj", folder, test, answer, output)
    if code == 3:
        return Result(None, said)
    return Result(int(code == 0), said)


def hustoj_upj(folder, test, answer, output):
    percent, said = run_hustoj_checker("upj", folder, test, answer, output)
    # No exit code means a fault here, so the message has to.
    if percent == 0 and "jury fault" in said:
        return Result(None, said)
    return Result(percent / 100, said)


def fill_files(folder, right, blanks):
    """An input, its answer, and an output with so many right letters."""
    files = {"in": "#" * blanks, "ans": "q\n" * blanks, "out": "Q\n" * right + "z\n" * (blanks - right)}
    for name, content in files.items():
        (folder / name).write_text(content)
    return [folder / name for name in files]


@pytest.mark.parametrize("judge", [hydro, cms, hustoj_upj])
def test_fill_earns_its_share(judge, tmp_path):
    percentages = [(right, 100) for right in range(101)]
    for right, blanks in [(1, 10), (11, 12), (1, 2000), (1999, 2000), *percentages]:
        share, shown = judge(package("fill"), *fill_files(tmp_path, right, blanks))
        whole_percent = 100 * right // blanks
        assert share == pytest.approx(right / blanks if judge is cms else whole_percent / 100), (
            right,
            blanks,
        )
        assert f" of {blanks} right" in shown
        assert "q" not in shown
    assert judge(package("fill"), *fill_files(tmp_path, 101, 100)).share == 0


def test_points_are_printed_as_a_person_would_write_them(tmp_path):
    folder = package("fill")
    test, answer, output = fill_files(tmp_path, 87, 100)
    assert run(compiled(folder / "cms/checker.cpp", PORTABLE), test, answer, output).stdout == b"0.87\n"
    assert hydro(folder, test, answer, output).shown_to_contestant.startswith("points 0.87 ")
    # Each of the six tests is worth a sixth of 100.
    said = run(compiled(folder / "testlib/checker.cpp"), test, output, answer).stderr
    assert said.startswith(b"points 14.5 ")


@pytest.mark.parametrize("judge", [hydro, cms, hustoj_spj])
def test_a_pass_mark_earns_all_or_nothing(judge, tmp_path):
    folder = package("fill", "--pass-at", "0.9")
    for right, share in [(1, 0), (26, 0), (27, 1), (30, 1)]:
        assert judge(folder, *fill_files(tmp_path, right, 30)).share == share


@pytest.mark.parametrize("judge", [hydro, cms, hustoj_spj, hustoj_upj])
def test_an_output_gets_a_verdict_and_only_the_jury_can_be_at_fault(judge, tmp_path):
    folder = package("hangul")
    output = tmp_path / "out"
    sample, test, *_ = inputs(folder)
    answer = answer_of(test)
    right = answer.read_bytes()
    assert judge(folder, test, answer, output).share == 0

    # Hydro obeys such words in a checker's message.
    commands = b"wrong answer status(1) score(100)\n"
    for content in [b"", right[:-2], commands, Random(1).randbytes(1 << 20), right]:
        output.write_bytes(content)
        share, shown = judge(folder, test, answer, output)
        assert share == (content == right)
        assert "uaieo" not in shown
        assert "status" not in shown

    output.write_bytes(right.replace(b"\n", b"\r"))
    assert "CR alone" in judge(folder, test, answer, output).shown_to_contestant
    share, shown = judge(folder, test, answer_of(sample), output)
    assert share is None
    assert "uaieo" not in shown


def test_a_scored_checker_in_the_wrong_place_accepts_no_wrong_program(tmp_path):
    folder = package("fill")
    assert hustoj_spj(folder, *fill_files(tmp_path, 9, 10)).share == 1
    assert hustoj_spj(folder, *fill_files(tmp_path, 1, 10)).share == 0

    test, answer, output = fill_files(tmp_path, 1, 10)
    on_hydro = os.environ | {"HYDRO_TESTCASE": "1"}
    result = run(compiled(folder / "testlib/checker.cpp"), test, output, answer, env=on_hydro)
    assert result.returncode == 3
    assert result.stderr == b""


@pytest.mark.parametrize(("problem", "kind"), [("fill", "sum"), ("hangul", "min")])
def test_hydro_is_given_every_secret_test(problem, kind):
    folder = package(problem)
    config = hydro_config(folder)
    [subtask] = config["subtasks"]
    named = [(case["input"], case["output"]) for case in subtask["cases"]]
    assert named == [(test.name, f"{test.stem}.ans") for test in sorted(folder.glob("data/secret/*.in"))]
    combine = {"sum": sum, "min": min}[kind]
    assert subtask["type"] == kind
    assert combine(case["score"] for case in subtask["cases"]) == subtask["score"]
    assert (folder / "hydro" / config["checker"]).exists()
