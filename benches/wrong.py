"""Runs wrong programs on the suite, and says where each first fails.

A program in `tests/wrong` is right with no argument, makes one mistake when given its name, and lists
its mistakes with `--list`: a name, a kind (logic, size or time) and a phrase.

Usage: python3 benches/wrong.py SEED [PROGRAM.cpp...]
"""

import json
import resource
import signal
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import BINARY, ROOT, Server, service

PROGRAMS = sorted(ROOT.glob("tests/wrong/*.cpp"))
# The statements' time limits are for the slow programs. No other may be caught by the clock.
SLOW_SECONDS, OTHER_SECONDS = {"wipe": 1, "hangul": 2}, 60
scratch = TemporaryDirectory()


@dataclass
class Failure:
    test: str
    verdict: str
    case_input: str | None = None


def problem_of(source: Path) -> str:
    return source.stem.split("-")[0]


@cache
def compiled(source: Path) -> Path:
    program = Path(scratch.name, source.stem)
    subprocess.run(["g++", "-O2", "-Wall", "-Wextra", "-Werror", source, "-o", program], check=True)
    return program


@cache
def suite(problem: str, seed: int) -> list[Path]:
    folder = Path(scratch.name, f"{problem}-{seed}")
    command = [str(BINARY), "generate", problem, "--suite", "--seed", str(seed), "--out", str(folder)]
    subprocess.run(command, check=True, capture_output=True)
    return sorted(folder.glob("*.in"))


def mistakes(source: Path) -> Iterator[tuple[str, str]]:
    for line in subprocess.check_output([compiled(source), "--list"], text=True).splitlines():
        name, kind, _ = line.split("\t")
        yield name, kind


def first_failure(
    server: Server, problem: str, seed: int, command: list[str], kind: str = "", start: str = ""
) -> Failure | None:
    """The tests are run in order, but for the one named `start`, which goes first."""
    cpu_seconds = SLOW_SECONDS[problem] if kind == "time" else OTHER_SECONDS

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    for test in sorted(suite(problem, seed), key=lambda test: test.stem != start):
        with test.open() as stdin:
            ran = subprocess.run(command, stdin=stdin, capture_output=True, preexec_fn=limit)
        if ran.returncode != 0:
            return Failure(test.stem, "too slow" if ran.returncode == -signal.SIGXCPU else "crashed")
        recipe = {"seed": seed, "version": 3, "test": test.stem}
        request = {"recipe": recipe, "output": ran.stdout.decode(errors="surrogateescape")}
        judged = json.loads(server.post(f"/{problem}/judge", json.dumps(request).encode())[1])
        if judged["verdict"] != "accepted":
            return Failure(test.stem, "wrong", judged["first_difference"]["case_input"])
    return None


def main(seed: int, sources: list[Path]) -> None:
    with service() as server:
        for source in sources:
            for name, kind in mistakes(source):
                failure = first_failure(server, problem_of(source), seed, [str(compiled(source)), name], kind)
                shown = f", on {len(failure.case_input)} bytes" if failure and failure.case_input else ""
                result = f"{failure.verdict} at {failure.test}{shown}" if failure else "SURVIVES"
                print(f"{source.stem} {name} ({kind}): {result}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), [Path(name) for name in sys.argv[2:]] or PROGRAMS)
