"""The score that `package` prints for fill's baseline is that of the program which it ships."""

import re
from statistics import mean
from zipfile import ZipFile

import pytest

from harness import BINARY, ROOT
from jury import compiled, run, succeed


@pytest.mark.parametrize("pass_at", [None, "0.01", "1"])
def test_the_shipped_baseline_scores_what_is_printed(pass_at, tmp_path):
    # The manual is running text: wrapped, with headings, tables, other scripts and many a `#`.
    flags = [
        "--prose",
        *sorted(ROOT.glob("docs/*.md")),
        "--seed",
        0,
        "--tests",
        30,
        *["--pass-at", pass_at] * bool(pass_at),
    ]
    report = succeed(BINARY, "package", "fill", *flags, "--out", tmp_path / "fill.zip")
    folder = tmp_path / "fill"
    ZipFile(tmp_path / "fill.zip").extractall(folder)
    [source] = folder.glob("submissions/*/baseline.cpp")
    verdicts = {None: "partially_accepted", "0.01": "accepted", "1": "wrong_answer"}
    assert source.parent.name == verdicts[pass_at]
    if pass_at:
        return

    def score(test):
        guess, answer = run(compiled(source), stdin=test.read_bytes()).stdout, test.with_suffix(".ans")
        return mean(a == b for a, b in zip(guess.split(), answer.read_bytes().split(), strict=True))

    scores = [score(test) for test in folder.glob("data/secret/*.in")]
    printed = re.search(r"baseline scores (\S+)% ± \S+, and (\S+)% on", report)
    assert float(printed[1]) == pytest.approx(100 * mean(scores), abs=0.0501) and 0.6 < mean(scores) < 1
    assert float(printed[2]) == pytest.approx(100 * min(scores) - 0.05, abs=0.0501)
    parts = ["config", "validators", "graders", "data", "submissions"]
    verified = succeed("verifyproblem", folder, "--fixed_timelim", 2, "-p", *parts)
    assert " 0 errors" in verified and re.search(r"lookup.cpp.* OK: AC", verified), verified
    points = float(re.search(r"baseline.cpp.* OK: AC \((\S+)\)", verified)[1])
    # It prints whole points.
    assert points == pytest.approx(100 * mean(scores), abs=0.501)
