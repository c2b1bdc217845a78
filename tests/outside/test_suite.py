"""Each wrong program fails the suite, and right ones pass it."""

import sys

import pytest

from harness import ROOT
from wrong import PROGRAMS, compiled, first_failure, mistakes, problem_of, suite

SEEDS = [1, 2, 3]


@pytest.mark.parametrize("source", PROGRAMS, ids=lambda source: source.stem)
def test_each_mistake_fails_and_one_in_logic_on_a_case_that_a_person_can_read(server, source):
    problem, program = problem_of(source), str(compiled(source))
    assert first_failure(server, problem, SEEDS[0], [program]) is None
    missed = []
    for name, kind in mistakes(source):
        failure = None
        for seed in SEEDS:
            # The large tests take time, so the one that caught it last is tried first.
            start = failure.test if failure and kind != "logic" else ""
            failure = first_failure(server, problem, seed, [program, name], kind, start)
            if failure is None or (kind == "logic" and not is_readable(failure, problem, seed)):
                missed.append((name, seed, failure))
    assert not missed


def is_readable(failure, problem, seed):
    """A crash has no failing case, so then the test must be one of the small ones, which come first."""
    if failure.verdict == "wrong":
        return failure.case_input is not None and len(failure.case_input) <= 200
    return failure.test < next(test.stem for test in suite(problem, seed) if "medium" in test.stem)


@pytest.mark.parametrize(("problem", "least"), [("wipe", 20), ("hangul", 15)])
def test_the_collection_is_whole(problem, least):
    assert sum(len(list(mistakes(source))) for source in PROGRAMS if problem_of(source) == problem) >= least


@pytest.mark.parametrize("problem", ["wipe", "hangul"])
def test_the_python_solution_passes(server, problem):
    solution = ROOT / f"src/problems/{problem}/package/submissions/accepted/{problem}.py"
    assert first_failure(server, problem, SEEDS[0], [sys.executable, str(solution)]) is None
