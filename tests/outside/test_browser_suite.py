"""Practising on a suite in the playground."""

import json
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import pytest

from browser import Page
from harness import BINARY


def get_suite(page: Page, problem: str, folder: Path) -> list[str]:
    """Gives the tests' names, and writes their files as the command line has them."""
    page.pick(problem)
    page.put("#suite-seed", "7")
    page.click("#list")
    flags = ["--suite", "--seed", "7", "--out", folder, *["--practice"] * (problem == "fill")]
    subprocess.run([BINARY, "generate", problem, *flags], check=True)
    return sorted(file.stem for file in folder.glob("*.in"))


def choose(page: Page, files: Iterable[Path]) -> None:
    page.find("#outputs").send_keys("\n".join(map(str, files)))
    page.wait(lambda: page.value("#outputs") == "")
    page.settle()


def write_outputs(folder: Path) -> list[Path]:
    """Right ones, in order."""
    return [Path(shutil.copy(answer, answer.with_suffix(".out"))) for answer in sorted(folder.glob("*.ans"))]


def graded(problem: str, folder: Path) -> Any:
    return json.loads(
        subprocess.run([BINARY, "grade", problem, folder, folder, "--json"], capture_output=True).stdout
    )


def test_batches_add_up_to_the_verdict_of_grade(page: Page, tmp_path: Path) -> None:
    names = get_suite(page, "hangul", tmp_path)
    with ZipFile(page.download("#suite", "hangul-suite-7.zip", "Download the inputs")) as archive:
        inputs = {name: archive.read(name) for name in archive.namelist()}
    assert inputs == {file.name: file.read_bytes() for file in tmp_path.glob("*.in")}
    assert page.texts("#tests span") == [(tmp_path / f"{name}.desc").read_text().strip() for name in names]

    first, spoiled, *rest = write_outputs(tmp_path)
    stray = spoiled.with_suffix(".expected.out")
    shutil.copy(spoiled, stray)
    spoiled.write_text(spoiled.read_text()[:-2] + "Z\n")
    choose(page, [stray, spoiled, spoiled.with_suffix(".in"), *rest])
    assert f"Not used: {stray.name}." in page.text("#suite-refusal")
    for _ in ["as graded", "after a reload"]:
        assert page.texts("#tests strong") == ["Not run", "Wrong answer", *["Accepted"] * len(rest)]
        assert page.text("#tally strong") == "No verdict yet:"
        assert first.name in page.text("#tally")
        page.reload()

    choose(page, [first])
    grade = graded("hangul", tmp_path)
    assert page.texts("#tally p")[0] == grade["feedback"]
    assert grade["verdict"] == "wrong_answer"
    assert page.calls()[-1] == "/hangul/grade"
    page.press("#tally", "Open the first failure")
    difference = grade["tests"][1]["first_difference"]
    assert page.text(".reason") == difference["reason"]
    assert names[1] in page.text("#puzzle .origin")
    assert page.text(".image h3").startswith(f"Image {difference['case']}")
    assert page.is_seen(".fault")
    assert page.is_seen(".reason")

    shutil.copy(stray, spoiled)
    choose(page, [spoiled])
    assert page.text("#tally strong") == "Accepted:"
    for discard in ["#list", "#forget"]:
        page.click(discard)
        assert set(page.texts("#tests strong")) == {"Not run"}
        assert page.text("#tally") == ""
        page.press("#suite", "Undo")
        assert page.text("#tally strong") == "Accepted:"
    page.pick("wipe")
    assert page.texts("#tests li") == []


def test_fill_is_scored_and_a_refused_batch_spoils_no_other(page: Page, tmp_path: Path) -> None:
    names = get_suite(page, "fill", tmp_path)
    choose(page, tmp_path.glob("*.ans"))
    assert f"{names[0]}.out" in page.text("#suite-refusal")
    assert ".ans" in page.text("#suite-refusal")

    nearly, last, *rest = write_outputs(tmp_path)
    nearly.write_text("?" + nearly.read_text()[1:])
    choose(page, [nearly, *rest])
    unknown = last.with_suffix(".failure")
    unknown.write_text("bad luck")
    choose(page, [unknown])
    unknown.unlink()
    assert "not added" in page.text("#suite-refusal")
    count = len(nearly.read_text().split())
    assert page.texts("#tests strong")[:2] == [f"Partially accepted: {count - 1} of {count}", "Not run"]
    page.press("#tests", names[1])
    assert page.value("#input") == last.with_suffix(".in").read_text()
    assert page.value("#expected") == page.text("#verdict") == ""

    choose(page, [last])
    assert page.texts("#tally p")[0] == graded("fill", tmp_path)["feedback"]
    page.press("#tests", names[0])
    assert "Blank 1 hides" in page.text(".reason")
    assert page.is_seen(".fault")


def test_a_large_failure_and_all_the_outputs_outlive_a_reload(page: Page, tmp_path: Path) -> None:
    get_suite(page, "wipe", tmp_path)
    outputs = write_outputs(tmp_path)
    largest = max(outputs, key=lambda output: output.stat().st_size)
    largest.write_text("?" + largest.read_text()[1:])
    choose(page, outputs)
    page.press("#tally", "Open the first failure")
    parts = "#tests strong, #tally, #verdict, #puzzle .origin, #judging .origin"
    shown = page.texts(parts)
    assert page.texts("#tests strong").count("Accepted") == len(outputs) - 1
    assert page.text("#verdict strong") == "Wrong answer:"

    page.reload()
    assert page.texts(parts) == shown
    assert page.download("#judging", largest.name).read_bytes() == largest.read_bytes()
    assert page.download("#puzzle", "*.in").read_bytes() == largest.with_suffix(".in").read_bytes()
    choose(page, write_outputs(tmp_path))
    assert page.text("#tally strong") == "Accepted:"


@pytest.mark.chromium
def test_long_outputs_and_failed_runs_get_their_verdicts(page: Page, tmp_path: Path) -> None:
    names = get_suite(page, "hangul", tmp_path)
    outputs = write_outputs(tmp_path)
    failures = {"skipped": "Skipped", "compile_error": "Compile error"}
    for output, failure in zip(outputs, failures, strict=False):
        output.with_suffix(".failure").write_text(f"{failure}\r\n")
    sizes = [20_000_000] + [4_000_000] * 5
    for output, size in zip(outputs[len(failures) :], sizes, strict=False):
        output.write_bytes(b"g" * size)
    choose(page, [*outputs, *tmp_path.glob("*.failure")])

    verdicts = [*failures.values()] + ["Output limit exceeded"] * len(sizes) + ["Accepted"]
    assert page.texts("#tests strong")[: len(verdicts)] == verdicts
    assert page.text("#tally strong").startswith("Compile error")
    for index in [1, 2]:
        page.press("#tests", names[index])
        assert page.text("#verdict strong").startswith(verdicts[index])


@pytest.mark.chromium
def test_a_grade_that_hangs_can_be_cancelled(page: Page, tmp_path: Path) -> None:
    get_suite(page, "hangul", tmp_path)
    first, *_ = write_outputs(tmp_path)
    page.hang_next_call()
    page.find("#outputs").send_keys(str(first))
    page.wait(page.find("#suite .cancel").is_displayed)
    assert page.is_in_view("#suite .cancel")
    page.click("#suite .cancel")
    assert page.text("#tally") == page.text("#suite-refusal") == ""
    choose(page, [first])
    assert page.texts("#tests strong")[0] == "Accepted"
