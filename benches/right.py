"""The CPU time and memory of the right programs on the suite, over the limits, and the slow programs' time.

Each figure is that of the program's worst test. A right program's time on a test is the median of three runs.

Usage: python3 benches/right.py SEED [PROBLEM...]
"""

import sys
from pathlib import Path
from statistics import median

from harness import ROOT
from wrong import AMPLE_SECONDS, PROGRAMS, command_for, limits, mistakes, problem_of, run, suite

PROBLEMS = ["wipe", "hangul"]
RUNS = 3
# A slow program is stopped at this many times the limit.
SLOWEST = 5


def programs(problem: str) -> list[Path]:
    """The collection, and the package's accepted programs but the C++ one, which needs its headers."""
    accepted = ROOT.glob(f"src/problems/{problem}/package/submissions/accepted/*")
    packaged = sorted(source for source in accepted if source.suffix != ".cpp")
    return [*sorted(ROOT.glob(f"tests/right/{problem}/*.*")), *packaged]


def measure_right(problem: str, seed: int, source: Path) -> str:
    (seconds, mib), times, peak = limits(problem), {}, 0.0
    for test in suite(problem, seed):
        runs = [run(command_for(source), test, AMPLE_SECONDS) for _ in range(RUNS)]
        if any(ran.exit_code != 0 for ran in runs):
            raise RuntimeError(f"{source} crashed on {test.stem}")
        times[test.stem] = median(ran.cpu_seconds for ran in runs)
        peak = max(peak, *(ran.peak_mib for ran in runs))
    worst = max(times, key=times.__getitem__)
    return f"time {times[worst] / seconds:.2f} at {worst}, memory {peak / mib:.2f}"


def measure_slow(problem: str, seed: int, command: list[str]) -> str:
    seconds, times = limits(problem)[0], {}
    for test in reversed(suite(problem, seed)):
        ran = run(command, test, SLOWEST * seconds)
        if ran.exit_code != 0:
            return f"time over {SLOWEST} at {test.stem}"
        times[test.stem] = ran.cpu_seconds
    worst = max(times, key=times.__getitem__)
    return f"time {times[worst] / seconds:.2f} at {worst}"


def main(problem: str, seed: int) -> None:
    for source in programs(problem):
        print(f"{problem}, right, {source.name}: {measure_right(problem, seed, source)}", flush=True)
    slow = {
        source.name: command_for(source)
        for source in sorted(ROOT.glob(f"src/problems/{problem}/package/submissions/time_limit_exceeded/*"))
    }
    for source in (source for source in PROGRAMS if problem_of(source) == problem):
        slow |= {
            name: [*command_for(source), name] for name, kind in mistakes(source) if kind in ("time", "slow")
        }
    for name, command in slow.items():
        print(f"{problem}, slow, {name}: {measure_slow(problem, seed, command)}", flush=True)


if __name__ == "__main__":
    for problem in sys.argv[2:] or PROBLEMS:
        main(problem, int(sys.argv[1]))
