"""Holds a package's output validator and its testlib checker to the binary's `judge`, on seeded files."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import pytest

from harness import BINARY
from jury import JUDGE, PROBLEMS, answer_of, compiled, inputs, package, run, small_inputs, succeed
from mangling import BOM, mangled

ACCEPTED = 42
WRONG_ANSWER = 43
JURY_FAULT = 3
HUGE = 1 << 20


@dataclass
class Feedback:
    """What an output validator gives by the ICPC's contract."""

    code: int
    message: str | None
    score: float | None

    @property
    def place(self):
        """The count of right cases, and where the first difference is."""
        return re.search(r"\d+ of \d+ right(; case \d+, line \d+, column \d+)?", self.message)[0]


def icpc(command, test, output, *arguments, answer=None):
    with TemporaryDirectory() as folder:
        result = run(*command, test, answer or answer_of(test), folder, *arguments, stdin=output)
        written = {file.name: file.read_text() for file in Path(folder).iterdir()}
    assert result.returncode in (ACCEPTED, WRONG_ANSWER, JURY_FAULT), result.stderr.decode()
    assert set(written) <= {"judgemessage.txt", "score.txt"}
    score = float(written["score.txt"]) if "score.txt" in written else None
    return Feedback(result.returncode, written.get("judgemessage.txt"), score)


def validator_of(folder):
    return [compiled(folder / JUDGE)]


def points_each(folder):
    return 100 / len(list(folder.glob("data/secret/*.in")))


def outputs(folder, count):
    """Tests, each with an output that is right, empty, not UTF-8, huge or mangled."""
    random = Random(1)
    for test in inputs(folder):
        right = answer_of(test).read_bytes()
        yield test, right
        yield test, mangled(right, random)

    sample = inputs(folder)[0]
    right = answer_of(sample).read_bytes()
    forgiven = [right.strip(), BOM + right, right.replace(b"\n", b" " * HUGE + b"\r\n"), right + b"\n" * HUGE]
    wrong = [b"", BOM, BOM * 2 + right, right.decode().encode("utf-16")]
    huge = [random.randbytes(HUGE), b"x" * HUGE, right + b" " * HUGE + b"x", b"\n" * (HUGE // 16) + right]
    for output in forgiven + wrong + huge:
        yield sample, output

    for test in random.choices(small_inputs(folder), k=count):
        yield test, mangled(answer_of(test).read_bytes(), random)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_output_validator_gives_the_same_verdict_and_score(problem):
    folder = package(problem)
    binary = [BINARY, "judge", problem, "--protocol=kattis", "--points", points_each(folder)]
    seen = Counter()
    for test, output in outputs(folder, 200):
        by_package = icpc(validator_of(folder), test, output, "scored")
        by_binary = icpc(binary, test, output, "scored")
        case = (test.name, output[:2000])
        assert by_package.code == by_binary.code, case
        assert by_package.place == by_binary.place, case
        assert by_package.score == pytest.approx(by_binary.score), case
        if by_package.code == WRONG_ANSWER:
            seen["wrong"] += 1
        else:
            seen["partial" if "case" in by_package.place else "right"] += 1
    assert seen["right"] >= 15
    assert seen["wrong"] >= 15
    assert seen["partial"] >= 15 if problem == "fill" else seen["partial"] == 0


def call_as_testlib(command, test, output, answer):
    report = output.with_name("report")
    result = run(*command, "--testset", "tests", test, output, answer, report, "-appes", "--group", "")
    xml = ElementTree.parse(report).getroot()
    report.unlink()
    return {
        "code": result.returncode,
        "first word": result.stderr.split()[0],
        "outcome": xml.get("outcome"),
        "points": float(xml.get("points", 0)),
    }


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_testlib_checker_gives_the_same_verdict_and_report(problem, tmp_path):
    folder = package(problem)
    checker = [compiled(folder / "testlib/checker.cpp")]
    binary = [BINARY, "judge", problem, "--points", points_each(folder)]
    output = tmp_path / "out"

    def agreed_code(test, answer):
        by_package = call_as_testlib(checker, test, output, answer)
        assert by_package == pytest.approx(call_as_testlib(binary, test, output, answer), abs=1e-6)
        return by_package["code"]

    sample = inputs(folder)[0]
    assert agreed_code(sample, answer_of(sample)) == 2, "there is no output file"
    assert agreed_code(sample, sample) == JURY_FAULT
    codes = set()
    for test, content in outputs(folder, 30):
        if test in small_inputs(folder):
            output.write_bytes(content)
            codes.add(agreed_code(test, answer_of(test)))
    assert codes == ({0, 1, 7} if problem == "fill" else {0, 1})


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_spoiled_answer_is_never_the_contestants_fault(problem, tmp_path):
    folder = package(problem)
    binary = [BINARY, "judge", problem, "--protocol=kattis"]
    answer = tmp_path / "ans"
    random = Random(2)
    faults = 0
    for test in random.choices(small_inputs(folder), k=60):
        right = answer_of(test).read_bytes()
        # Only the binary reads a lone CR as a line end, and the two trim other white space.
        spoiled = re.sub(rb"[\r\v\f\x80-\xff]", b"?", mangled(right, random))
        answer.write_bytes(spoiled)
        feedback = icpc(validator_of(folder), test, right, "scored", answer=answer)
        assert feedback.code == icpc(binary, test, right, "scored", answer=answer).code, spoiled
        if feedback.code == JURY_FAULT:
            faults += 1
            assert "answer" in feedback.message
            assert feedback.score is None
    assert faults > 20


@pytest.mark.parametrize("problem", PROBLEMS)
def test_an_empty_or_missing_file_of_the_jury_is_its_fault(problem, tmp_path):
    validator = validator_of(package(problem))
    sample = inputs(package(problem))[0]
    right = answer_of(sample).read_bytes()
    absent = tmp_path / "absent"
    empty = tmp_path / "empty"
    empty.touch()
    for test, answer in [(empty, empty), (absent, empty), (sample, absent), (sample, tmp_path)]:
        assert icpc(validator, test, right, answer=answer).code == JURY_FAULT, (test, answer)
    assert run(*validator, sample, answer_of(sample), absent, stdin=right).returncode == JURY_FAULT


def test_the_message_places_the_difference():
    folder = package("hangul")
    feedback = icpc(validator_of(folder), inputs(folder)[0], b"gang\xff\n", "--any", "flag")
    message = '0 of 1 right; case 1, line 1, column 5: expected "gangnan", found "gang\\xff"\n'
    assert feedback == Feedback(WRONG_ANSWER, message, score=None)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_right_output_that_is_saved_wrongly_is_told_the_cause(problem):
    folder = package(problem)
    test = inputs(folder)[1]
    right = answer_of(test).read_text()

    def message(output):
        feedback = icpc(validator_of(folder), test, output)
        assert feedback.code == WRONG_ANSWER
        return feedback.message

    for encoding in ("utf-16-le", "utf-16-be"):
        assert "UTF-16" in message(right.encode(encoding))
        assert "UTF-16" in message(("\ufeff" + right).encode(encoding))
    for line_end in ("\r", " " * 5000 + "\r"):
        assert "CR alone" in message(right.replace("\n", line_end).encode())
    surplus_line = "?\n" + right.replace("\n", "\r\r\n")
    assert not re.search("UTF-16|CR alone", message(surplus_line.encode()))


def test_an_endless_line_takes_no_memory(tmp_path):
    folder = package("wipe")
    test = inputs(folder)[0]
    validator = tmp_path / "judge"
    succeed("g++", "-O2", folder / JUDGE, "-o", validator)
    script = 'head -c 200M /dev/zero | (ulimit -v 32768 && exec "$@")'
    result = run("bash", "-c", script, "-", validator, test, answer_of(test), tmp_path)
    assert result.returncode == WRONG_ANSWER


def test_a_pass_mark_is_exact_and_writes_no_score(tmp_path):
    test = tmp_path / "1.in"
    test.write_text("#" * 30)
    answer_of(test).write_text("e\n" * 30)
    validator = validator_of(package("fill", "--pass-at", "0.9"))
    for letters in (1, 26, 27, 30, 31):
        feedback = icpc(validator, test, b"E\n" * letters)
        assert feedback.code == (ACCEPTED if 27 <= letters <= 30 else WRONG_ANSWER), letters
        assert feedback.score is None


def test_a_test_that_has_no_points_gets_no_score():
    folder = package("fill")
    sample = inputs(folder)[0]
    feedback = icpc(validator_of(folder), sample, answer_of(sample).read_bytes(), "scored", "no_points")
    assert feedback.code == ACCEPTED
    assert feedback.score is None


def test_a_judge_that_passes_no_flag_accepts_the_solver_and_no_trivial_program():
    folder = package("fill")
    for test in inputs(folder):
        solved = icpc(validator_of(folder), test, run(BINARY, "solve", "fill", test).stdout)
        trivial = icpc(validator_of(folder), test, b"e\n" * test.read_bytes().count(b"#"))
        assert solved.code == ACCEPTED
        assert solved.score is None
        assert trivial.code == WRONG_ANSWER
