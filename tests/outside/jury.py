"""Makes tests and packages with the binary, and compiles a package's programs."""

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

scratch = TemporaryDirectory()


def run(*command, stdin=b"", **options):
    return subprocess.run(list(map(str, command)), input=stdin, capture_output=True, timeout=300, **options)


def succeed(*command, **options):
    """What a command that must succeed prints, on both streams."""
    result = run(*command, **options)
    printed = (result.stdout + result.stderr).decode(errors="replace")
    assert result.returncode == 0, printed
    return printed


@cache
def package(problem, *flags, version=2):
    """The folder of an unpacked package. Fill's tests are the six lines of PROSE.

    Generator 2's tests are fewer and smaller than a suite, and do for all but the jury's submissions.
    """
    folder = Path(mkdtemp(dir=scratch.name), problem)
    texts = ["--texts", PROSE] if problem == "fill" else []
    recipe = ["--seed", 0, "--version", version]
    succeed(BINARY, "package", problem, *recipe, "--out", folder.with_suffix(".zip"), *texts, *flags)
    ZipFile(folder.with_suffix(".zip")).extractall(folder)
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
