"""Practising on a suite in the playground."""

import json
import shutil
import subprocess
from zipfile import ZipFile

from harness import BINARY


def get_suite(page, problem, folder):
    """Gives the tests' names, and writes their files as the command line has them."""
    page.pick(problem)
    page.put("#suite-seed", "7")
    page.click("#list")
    flags = ["--suite", "--seed", "7", "--out", folder, *["--practice"] * (problem == "fill")]
    subprocess.run([BINARY, "generate", problem, *flags], check=True)
    return sorted(file.stem for file in folder.glob("*.in"))


def choose(page, files):
    page.script("document.querySelector('#tally').replaceChildren()")
    page.find("#outputs").send_keys("\n".join(map(str, files)))
    page.wait_for("#suite .note")
    page.settle()


def write_outputs(folder):
    """Right ones, in order."""
    return [shutil.copy(answer, answer.with_suffix(".out")) for answer in sorted(folder.glob("*.ans"))]


def graded(problem, folder):
    return json.loads(
        subprocess.run([BINARY, "grade", problem, folder, folder, "--json"], capture_output=True).stdout
    )


def test_batches_add_up_to_the_verdict_of_grade(page, tmp_path):
    names = get_suite(page, "hangul", tmp_path)
    with ZipFile(page.download("#suite", "hangul-suite-7.zip", "Download the inputs")) as archive:
        inputs = {name: archive.read(name) for name in archive.namelist()}
    assert inputs == {file.name: file.read_bytes() for file in tmp_path.glob("*.in")}
    assert page.texts("#tests span") == [(tmp_path / f"{name}.desc").read_text().strip() for name in names]

    first, spoiled, *rest = write_outputs(tmp_path)
    stray = shutil.copy(spoiled, spoiled.with_suffix(".expected.out"))
    spoiled.write_text(spoiled.read_text()[:-2] + "Z\n")
    choose(page, [stray, spoiled, spoiled.with_suffix(".in"), *rest])
    for _ in ["as graded", "after a reload"]:
        assert page.texts("#tests strong") == ["Not run", "Wrong answer", *["Accepted"] * len(rest)]
        assert page.text("#tally strong") == "No verdict yet:" and first.name in page.text("#tally")
        assert f"output: {stray.name}." in page.text("#tally")
        page.reload()

    choose(page, [first])
    grade = graded("hangul", tmp_path)
    assert page.texts("#tally p")[0] == grade["feedback"] and grade["verdict"] == "wrong_answer"
    assert page.calls()[-1] == "/hangul/grade"
    page.press("#tally", "Open the first failure")
    difference = grade["tests"][1]["first_difference"]
    assert page.text(".reason") == difference["reason"] and names[1] in page.text("#puzzle .origin")
    assert page.text(".image h3").startswith(f"Image {difference['case']}")
    assert page.is_seen(".fault") and page.is_seen(".reason")

    choose(page, [shutil.copy(stray, spoiled)])
    assert page.text("#tally strong") == "Accepted:"
    page.script("window.confirm = () => false")
    page.click("#list")
    assert page.text("#tally strong") == "Accepted:"
    page.click("#forget")
    assert set(page.texts("#tests strong")) == {"Not run"} and page.text("#tally") == ""
    page.pick("wipe")
    assert page.texts("#tests li") == []


def test_fill_is_scored_and_a_refused_batch_spoils_no_other(page, tmp_path):
    names = get_suite(page, "fill", tmp_path)
    choose(page, tmp_path.glob("*.ans"))
    assert f"{names[0]}.out" in page.text("#tally")

    nearly, last, *rest = write_outputs(tmp_path)
    nearly.write_text("?" + nearly.read_text()[1:])
    choose(page, [nearly, *rest])
    right = last.read_text()
    last.write_text("a" * (16 << 20))
    choose(page, [last])
    assert "not added" in page.text("#suite-refusal")
    count = len(nearly.read_text().split())
    assert page.texts("#tests strong")[:2] == [f"Partially accepted: {count - 1} of {count}", "Not run"]
    page.press("#tests", names[1])
    assert page.value("#input") == last.with_suffix(".in").read_text()
    assert page.value("#expected") == page.text("#verdict") == ""

    last.write_text(right)
    choose(page, [last])
    assert page.texts("#tally p")[0] == graded("fill", tmp_path)["feedback"]
    page.press("#tests", names[0])
    assert "Blank 1 hides" in page.text(".reason") and page.is_seen(".fault")
