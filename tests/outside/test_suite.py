"""Each wrong program fails the suite, and right ones pass it."""

import pytest

import reasons
import right
from harness import BINARY
from jury import VALIDATOR, compiled, package, run
from wrong import PROGRAMS, VERSION, command_for, first_failure, mistakes, problem_of, suite

SEEDS = [1, 2, 3]


@pytest.mark.parametrize("source", PROGRAMS, ids=lambda source: source.stem)
def test_each_mistake_fails_and_one_in_logic_on_a_case_that_a_person_can_read(server, source):
    problem = problem_of(source)
    program = command_for(source)
    assert first_failure(server, problem, SEEDS[0], program) is None
    missed = []
    for name, kind in mistakes(source):
        if kind == "slow":
            continue
        failure = None
        for seed in SEEDS:
            # The large tests take time, so the one that caught it last is tried first.
            start = failure.test if failure and kind != "logic" else ""
            failure = first_failure(server, problem, seed, [*program, name], kind, start)
            if failure is None or (kind == "logic" and not is_readable(failure, problem, seed)):
                missed.append((name, seed, failure))
            elif failure.verdict == "wrong":
                assert_reason_is_true(failure, problem, seed, name)
    assert not missed


def assert_reason_is_true(failure, problem, seed, mistake):
    [test] = [test for test in suite(problem, seed) if test.stem == failure.test]
    answer = test.with_suffix(".ans").read_text()
    output = failure.output.decode(errors="replace")
    try:
        reasons.check(problem, test.read_text(), answer, output, failure.difference)
    except Exception as error:
        error.add_note(f"{mistake}, seed {seed}, {failure.test}: {failure.difference['reason']}")
        raise


def is_readable(failure, problem, seed):
    """A crash has no failing case, so then the test must be one of the small ones, which come first."""
    if failure.verdict == "wrong":
        return failure.case_input is not None and len(failure.case_input) <= 200
    return failure.test < next(test.stem for test in suite(problem, seed) if "medium" in test.stem)


@pytest.mark.parametrize(("problem", "least"), [("wipe", 20), ("hangul", 15)])
def test_the_collection_is_whole(problem, least):
    assert sum(len(list(mistakes(source))) for source in PROGRAMS if problem_of(source) == problem) >= least


@pytest.mark.parametrize("problem", right.PROBLEMS)
def test_the_right_programs_are_in_four_languages(problem):
    programs = right.programs(problem)
    assert len(programs) >= 8 and {source.suffix for source in programs} == {".cpp", ".java", ".js", ".py"}


@pytest.mark.parametrize(
    ("problem", "source"),
    [(problem, source) for problem in right.PROBLEMS for source in right.programs(problem)],
    ids=lambda value: getattr(value, "name", value),
)
def test_each_right_program_passes(server, problem, source):
    assert first_failure(server, problem, SEEDS[0], command_for(source)) is None


@pytest.mark.parametrize(("words", "exit_code"), [(30_000, 42), (30_001, 43)])
def test_both_validators_count_wipes_words_across_paragraphs(words, exit_code):
    content = b"2\nOne*two\n#\n" + b"a " * (words - 2) + b"\n#\n"
    validator = compiled(package("wipe", version=VERSION) / VALIDATOR)
    assert run(validator, stdin=content).returncode == exit_code
    assert run(BINARY, "validate", "wipe", "--protocol=kattis", stdin=content).returncode == exit_code
