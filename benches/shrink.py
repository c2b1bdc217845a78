"""Runs `puzzle-judge test` on wrong programs, and measures the inputs that it finds.

It takes every wrong answer and crash of `tests/wrong`, then those of each FOLDER, and times a right
program. Each input is checked from outside: `validate` must take it, and the program must fail on it alone.

A FOLDER has PROBLEM/wrong_*.cpp or .py. The first line of each says "small input" if one can show its
mistake, and "slow" if that is its mistake.

Usage: python3 benches/shrink.py [--seed SEED] [--only PATTERN] [FOLDER...]
"""

import json
import re
import resource
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from harness import BINARY, ROOT
from wrong import PROGRAMS, command_for, mistakes, problem_of

RIGHT_PROGRAM = ROOT / "tests/right/wipe/map_endl.cpp"
RIGHT_RUNS = 5
LANGUAGES = {".cpp": "C++", ".py": "Python", ".java": "Java", ".js": "JavaScript"}


@dataclass
class Mistake:
    batch: str
    problem: str
    name: str
    source: Path
    arguments: list[str]
    depends_on_size: bool

    @property
    def command(self) -> list[str]:
        if self.source in PROGRAMS:
            return [*command_for(self.source), *self.arguments]
        return command_for(self.source, is_strict=False)

    @property
    def group(self) -> str:
        kind = "size" if self.depends_on_size else "logic"
        return f"{self.batch}, {LANGUAGES[self.source.suffix]}, {kind}"


@dataclass
class Timed:
    """One run of `test`. Its CPU time includes the program's."""

    reply: dict[str, Any]
    seconds: float
    cpu_seconds: float


@dataclass
class Result:
    run: Timed
    input_bytes: int
    fails_alone: bool


def own_mistakes() -> Iterator[Mistake]:
    for source in PROGRAMS:
        for name, kind in mistakes(source):
            if kind in ("logic", "size"):
                label = f"{source.stem} {name}"
                yield Mistake("tests/wrong", problem_of(source), label, source, [name], kind == "size")


def mistakes_in(folder: Path) -> Iterator[Mistake]:
    for source in sorted(folder.glob("*/wrong_*")):
        first_line = source.read_text().splitlines()[0]
        if "slow" not in source.name + first_line:
            problem = source.parent.name
            label = f"{folder.name} {problem} {source.stem}"
            yield Mistake(folder.name, problem, label, source, [], "small input" not in first_line)


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_test(problem: str, flags: list[str], command: list[str]) -> Timed:
    cpu_before = cpu_seconds_of_children()
    start = time.monotonic()
    ran = subprocess.run([BINARY, "test", problem, "--json", *flags, "--", *command], stdout=subprocess.PIPE)
    seconds = time.monotonic() - start
    return Timed(json.loads(ran.stdout), seconds, cpu_seconds_of_children() - cpu_before)


def fails_alone(problem: str, command: list[str], test: Path) -> bool:
    """Whether the input is legal, and the program crashes on it or answers wrongly."""
    if subprocess.run([BINARY, "validate", problem, test], capture_output=True).returncode != 0:
        return False
    with test.open() as stdin:
        ran = subprocess.run(command, stdin=stdin, capture_output=True)
    right = subprocess.check_output([BINARY, "solve", problem, test])
    return ran.returncode != 0 or comparable(ran.stdout) != comparable(right)


def comparable(output: bytes) -> list[bytes]:
    return [line.rstrip() for line in output.rstrip().split(b"\n")]


def measure(mistake: Mistake, seed: str) -> Result | None:
    """Prints a line about one mistake. Gives nothing if no wrong answer or crash is found."""
    command = mistake.command
    with TemporaryDirectory() as folder:
        test = Path(folder, "small.in")
        run = run_test(mistake.problem, ["--seed", seed, "--out", str(test)], command)
        found = run.reply["counterexample"]
        if found is None or found["shrinking"]["end"] == "not_tried":
            print(f"{mistake.name}: NOT SHRUNK, {run.reply['verdict']}", flush=True)
            return None
        result = Result(run, test.stat().st_size, fails_alone(mistake.problem, command, test))

    shrinking = found["shrinking"]
    notes = [f"{size['count']} {size['of']}" for size in found["large"]]
    if found["flaky"]:
        notes.append("flaky")
    if not result.fails_alone:
        notes.append("DOES NOT FAIL ALONE")
    print(
        f"{mistake.name} ({mistake.group}): {found['verdict']},",
        f"{shrinking['original_bytes']} to {result.input_bytes} bytes",
        f"in {run.seconds:.1f} s ({run.cpu_seconds:.1f} of CPU),",
        f"{shrinking['end']} after {shrinking['runs']} runs.",
        ", ".join(notes),
        flush=True,
    )
    return result


def summarise(group: str, attempts: list[Result | None]) -> None:
    results = [result for result in attempts if result]
    failing = sum(result.fails_alone for result in results)
    print(f"{group}: {len(results)} of {len(attempts)} are shrunk, and {failing} fail alone.")
    if results:
        print("  bytes:", spread([result.input_bytes for result in results], decimals=0))
        print("  seconds:", spread([result.run.seconds for result in results], decimals=1))
        print("  CPU seconds:", spread([result.run.cpu_seconds for result in results], decimals=1))


def spread(values: list[float], decimals: int) -> str:
    return f"median {median(values):.{decimals}f}, most {max(values):.{decimals}f}"


def time_right_program(seed: str) -> None:
    runs = [run_test("wipe", ["--seed", seed], command_for(RIGHT_PROGRAM)) for _ in range(RIGHT_RUNS)]
    if any(run.reply["verdict"] != "accepted" for run in runs):
        sys.exit(f"{RIGHT_PROGRAM.name} was not accepted")
    seconds = median(run.seconds for run in runs)
    cpu_seconds = median(run.cpu_seconds for run in runs)
    print(f"{RIGHT_PROGRAM.name} passes wipe's suite in {seconds:.2f} s ({cpu_seconds:.2f} of CPU).")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--only", default="", help="a regular expression for the mistakes' names and groups")
    parser.add_argument("folders", nargs="*", type=Path)
    options = parser.parse_args()

    all_mistakes = list(own_mistakes())
    for folder in options.folders:
        all_mistakes.extend(mistakes_in(folder.resolve()))
    groups: dict[str, list[Result | None]] = defaultdict(list)
    for mistake in all_mistakes:
        if re.search(options.only, f"{mistake.name} {mistake.group}"):
            groups[mistake.group].append(measure(mistake, options.seed))
    for group, attempts in sorted(groups.items()):
        summarise(group, attempts)
    time_right_program(options.seed)


if __name__ == "__main__":
    main()
