"""Practising on a suite in the playground."""

import json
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
    page.find("#outputs").send_keys("\n".join(map(str, files)))
    page.wait_for("#tally .note")
    page.settle()


def test_its_inputs_are_downloaded_and_its_outputs_judged(page, server, tmp_path):
    names = get_suite(page, "hangul", tmp_path)
    with ZipFile(page.download("#suite", "hangul-suite-7.zip", "Download the inputs")) as archive:
        inputs = {name: archive.read(name) for name in archive.namelist()}
    assert inputs == {file.name: file.read_bytes() for file in tmp_path.glob("*.in")}

    page.reload()
    assert page.texts("#tests button") == names
    assert page.texts("#tests span") == [(tmp_path / f"{name}.desc").read_text().strip() for name in names]
    for name in names[:-1]:
        (tmp_path / f"{name}.out").write_bytes((tmp_path / f"{name}.ans").read_bytes())
    spoiled = tmp_path / f"{names[1]}.out"
    spoiled.write_text(spoiled.read_text()[:-2] + "Z\n")
    (tmp_path / "main.py").write_text("")
    choose(page, tmp_path.iterdir())
    verdicts = ["Accepted", "Wrong answer", *["Accepted"] * (len(names) - 3), "No output"]
    assert page.texts("#tests strong") == verdicts
    assert f"{len(names) - 2} of {len(names)} tests" in page.text(
        "#tally"
    ) and "Not used: main.py." in page.text("#tally")

    page.press("#tally", "Open the first failure")
    body = {"input": inputs[f"{names[1]}.in"].decode(), "output": spoiled.read_text()}
    difference = json.loads(server.post("/hangul/judge", json.dumps(body).encode())[1])["first_difference"]
    assert page.text(".reason") == difference["reason"] and names[1] in page.text("#puzzle .origin")
    assert page.text(".image h3").startswith(f"Image {difference['case']}")
    assert page.is_seen(".fault") and page.is_seen(".reason")
    page.pick("wipe")
    assert page.texts("#tests li") == [] and page.text("#tally") == ""


def test_fill_is_scored_and_a_refused_output_spoils_no_other(page, tmp_path):
    names = get_suite(page, "fill", tmp_path)
    right, nearly, huge = (tmp_path / f"{name}.txt" for name in names[:3])
    right.write_text(right.with_suffix(".ans").read_text())
    nearly.write_text("?" + nearly.with_suffix(".ans").read_text()[1:])
    huge.write_text("a" * (16 << 20))
    choose(page, [right, nearly, huge])
    count = len(nearly.read_text().split())
    assert page.texts("#tests strong")[1:4] == [
        f"Partially accepted: {count - 1} of {count}",
        "Not judged",
        "No output",
    ]
    assert f"score of {round((2 - 1 / count) / len(names), 3)}." in page.text("#tally") and page.text(
        "#suite-refusal"
    )
    page.press("#tests", names[1])
    assert "Blank 1 hides" in page.text(".reason") and page.is_seen(".fault")
    page.press("#tests", names[3])
    assert page.value("#input") == (tmp_path / f"{names[3]}.in").read_text()
    assert page.value("#expected") == page.text("#verdict") == ""


def test_outputs_under_another_name_get_advice(page, tmp_path):
    get_suite(page, "fill", tmp_path)
    choose(page, tmp_path.glob("*.ans"))
    assert "Name each output as its test" in page.text("#tally")
