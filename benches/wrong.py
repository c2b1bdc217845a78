"""Runs wrong programs on the suite, and says where each first fails.

A program in `tests/wrong` is right with no argument, makes one mistake when given its name, and lists
its mistakes with `--list`: a name, a kind (logic, size, time or slow) and a phrase.

Usage: python3 benches/wrong.py SEED [PROGRAM.cpp...]
"""

import json
import os
import re
import resource
import signal
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile, mkdtemp
from typing import Any

from harness import BINARY, ROOT, Server, service

PROGRAMS = sorted(ROOT.glob("tests/wrong/*.cpp"))
VERSION = 5
# The statements' time limits are for the slow programs. No other may be caught by the clock.
AMPLE_SECONDS = 60
scratch = TemporaryDirectory()


@dataclass
class Failure:
    test: str
    verdict: str
    output: bytes = field(default=b"", repr=False)
    # The judge's `first_difference`, for a wrong answer.
    difference: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def case_input(self) -> str | None:
        return self.difference.get("case_input")


@dataclass
class Run:
    exit_code: int
    output: bytes
    cpu_seconds: float
    peak_mib: float


def problem_of(source: Path) -> str:
    return source.stem.split("-")[0]


def limits(problem: str) -> tuple[int, int]:
    """Seconds and MiB."""
    text = (ROOT / f"src/problems/{problem}/package/limits.yaml").read_text()
    found = dict(re.findall(r"^(\w+): (\d+)", text, re.MULTILINE))
    return int(found["milliseconds"]) // 1000, int(found["mebibytes"])


@cache
def command_for(source: Path, is_strict: bool = True) -> list[str]:
    """Compiles a program if its language needs that, and gives the command that runs it."""
    folder = mkdtemp(dir=scratch.name)
    match source.suffix:
        case ".cpp":
            flags = ["-O2", "-Wall", "-Wextra", "-Werror"] if is_strict else ["-O2", "-w"]
            subprocess.run(["g++", *flags, source, "-o", f"{folder}/program"], check=True)
            return [f"{folder}/program"]
        case ".java":
            subprocess.run(["javac", "-Xlint", "-Werror", "-d", folder, source], check=True)
            return ["java", "-cp", folder, source.stem]
        case _:
            return [{".js": "node", ".py": sys.executable}[source.suffix], str(source)]


@cache
def suite(problem: str, seed: int) -> list[Path]:
    folder = Path(scratch.name, f"{problem}-{seed}")
    flags = ["--suite", "--seed", str(seed), "--version", str(VERSION), "--out", str(folder)]
    subprocess.run([BINARY, "generate", problem, *flags], check=True, capture_output=True)
    return sorted(folder.glob("*.in"))


def mistakes(source: Path) -> Iterator[tuple[str, str]]:
    for line in subprocess.check_output([*command_for(source), "--list"], text=True).splitlines():
        name, kind, _ = line.split("\t")
        yield name, kind


def run(command: list[str], test: Path, cpu_seconds: int) -> Run:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    with test.open() as stdin, TemporaryFile() as stdout:
        process = subprocess.Popen(
            command, stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL, preexec_fn=limit
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        return Run(process.returncode, stdout.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def first_failure(
    server: Server, problem: str, seed: int, command: list[str], kind: str = "", start: str = ""
) -> Failure | None:
    """The tests are run in order, but for the one named `start`, which goes first."""
    cpu_seconds = limits(problem)[0] if kind in ("time", "slow") else AMPLE_SECONDS
    for test in sorted(suite(problem, seed), key=lambda test: test.stem != start):
        ran = run(command, test, cpu_seconds)
        if ran.exit_code != 0:
            return Failure(test.stem, "too slow" if ran.exit_code == -signal.SIGXCPU else "crashed")
        recipe = {"seed": seed, "version": VERSION, "test": test.stem}
        request = {"recipe": recipe, "output": ran.output.decode(errors="surrogateescape")}
        judged = json.loads(server.post(f"/{problem}/judge", json.dumps(request).encode())[1])
        if judged["verdict"] != "accepted":
            return Failure(test.stem, "wrong", ran.output, judged["first_difference"])
    return None


def main(seed: int, sources: list[Path]) -> None:
    with service() as server:
        for source in sources:
            for name, kind in mistakes(source):
                failure = first_failure(server, problem_of(source), seed, [*command_for(source), name], kind)
                shown = f", on {len(failure.case_input)} bytes" if failure and failure.case_input else ""
                result = f"{failure.verdict} at {failure.test}{shown}" if failure else "SURVIVES"
                print(f"{source.stem} {name} ({kind}): {result}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), [Path(name) for name in sys.argv[2:]] or PROGRAMS)
