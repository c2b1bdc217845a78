"""The score that `package` prints for fill's baseline is that of the program which it ships."""

import re
from statistics import mean

import pytest

from harness import ROOT
from jury import answer_of, compiled, run, unpacked, verifyproblem


def package_of_the_manual(*flags):
    """The manual is running text: wrapped, with headings, tables, other scripts and many a `#`."""
    return unpacked("fill", "--prose", *sorted(ROOT.glob("docs/*.md")), "--tests", 15, *flags)


def score(program, test):
    guesses = run(program, stdin=test.read_bytes()).stdout.split()
    letters = answer_of(test).read_bytes().split()
    return mean(guess == letter for guess, letter in zip(guesses, letters, strict=True))


@pytest.mark.parametrize(("pass_at", "verdict"), [("0.01", "accepted"), ("1", "wrong_answer")])
def test_the_baseline_is_filed_under_its_verdict(pass_at, verdict):
    folder, _ = package_of_the_manual("--pass-at", pass_at)
    assert (folder / "submissions" / verdict / "baseline.cpp").exists()


def test_the_shipped_baseline_scores_what_is_printed():
    folder, report = package_of_the_manual()
    baseline = compiled(folder / "submissions/partially_accepted/baseline.cpp")
    percentages = [100 * score(baseline, test) for test in folder.glob("data/secret/*.in")]
    assert 60 < mean(percentages) < 100

    printed = re.search(r"baseline scores (?P<mean>\S+)% ± \S+, and (?P<worst>\S+)% on", report)
    # Both have one decimal, and the worst is rounded down.
    assert float(printed["mean"]) == pytest.approx(mean(percentages), abs=0.0501)
    assert float(printed["worst"]) == pytest.approx(min(percentages) - 0.05, abs=0.0501)

    verified = verifyproblem(folder)
    assert re.search(r"lookup.cpp.* OK: AC", verified), verified
    whole_points = float(re.search(r"baseline.cpp.* OK: AC \((\S+)\)", verified)[1])
    assert whole_points == pytest.approx(mean(percentages), abs=0.501)
