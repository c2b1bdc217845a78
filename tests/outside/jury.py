"""Makes tests and packages with the binary, and compiles a package's programs."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import ZipFile

from harness import BINARY, ROOT

PROBLEMS = ["wipe", "hangul", "fill"]
PROSE = ROOT / "tests/data/prose.txt"
JUDGE = "output_validators/judge/judge.cpp"
VALIDATOR = "input_validators/validate/validate.cpp"
# The oldest standard that a judge may have, with every warning an error.
PORTABLE = ("-std=c++11", "-pedantic", "-Wall", "-Wextra", "-Werror")
SANITIZED = (*PORTABLE, "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS")
# PyPy would take half the processor's cache, which on some machines is all of wipe's memory.
PYPY = {"PYPY_GC_NURSERY": "4MB"}

scratch = TemporaryDirectory()


def run(*command, stdin=b"", **options):
    return subprocess.run(list(map(str, command)), input=stdin, capture_output=True, timeout=300, **options)


def succeed(*command, **options):
    """What a command that must succeed prints, on both streams."""
    result = run(*command, **options)
    printed = (result.stdout + result.stderr).decode(errors="replace")
    assert result.returncode == 0, printed
    return printed


def unpacked(problem, *flags):
    """The folder of a new package, and what `package` printed."""
    folder = Path(mkdtemp(dir=scratch.name), problem)
    archive = folder.with_suffix(".zip")
    report = succeed(BINARY, "package", problem, "--seed", 0, "--out", archive, *flags)
    ZipFile(archive).extractall(folder)
    return folder, report


@cache
def package(problem, *flags, version=2):
    """The folder of a package that tests share. Fill's tests are the six lines of PROSE.

    Generator 2's tests are fewer and smaller than a suite, and do for all but the jury's submissions.
    A version of None is the newest.
    """
    if problem == "fill":
        flags += ("--texts", PROSE)
    if version:
        flags += ("--version", version)
    folder, _ = unpacked(problem, *flags)
    return folder


@cache
def compiled(source, flags=SANITIZED):
    """By default, a program that aborts at any memory error or undefined behaviour."""
    program = Path(mkdtemp(dir=scratch.name), source.stem)
    succeed("g++", *flags, source, "-o", program)
    return program


def inputs(folder):
    """A package's sample, then its secret tests."""
    return sorted(folder.glob("data/s*/*.in"))


def small_inputs(folder):
    return [test for test in inputs(folder) if test.stat().st_size < 20_000]


def answer_of(test):
    return test.with_suffix(".ans")


def manual_block(heading, language):
    """The first block of code in that language, below that heading of the manual."""
    manual = (ROOT / "docs/contest-systems.md").read_text()
    return re.search(rf"## {heading}\n.*?```{language}\n(.*?)```", manual, re.DOTALL)[1]


def verifyproblem(folder):
    """The report of the manual's own command, which must find no error."""
    command = manual_block("DOMjudge, Kattis and BAPCtools", "sh").replace("FOLDER", str(folder))
    config = {"XDG_CONFIG_HOME": str(ROOT / "tests/outside/config")}
    report = succeed("bash", "-ec", command, env=os.environ | PYPY | config)
    assert " 0 errors" in report, report
    return report
