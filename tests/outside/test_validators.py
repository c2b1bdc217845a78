"""Holds a package's C++ programs to the binary's `judge` and `validate`, on seeded files."""

import re
from collections import Counter
from random import Random
from xml.etree import ElementTree

import pytest

from harness import BINARY
from jury import JUDGE, PROBLEMS, VALIDATOR, compiled, inputs, package, run

BOM = b"\xef\xbb\xbf"
SCRAPS = [
    *(bytes([byte]) for byte in b' \t\n\n\r\v\f\0\x1c\x85\xa0\xff#*.aZ07"\\<&'),
    *(b"\r\n", b"\n#\n", b"\n\n\n", b"0 0\n", BOM, b" " * 2000, b"x" * 2000),
    *(text.encode() for text in ["é", "\u00a0", "\u2028", "\u212a", "😀"]),
    # Overlong, a surrogate, past the last character, and cut short.
    *(b"\xc0\xaf", b"\xe0\x80\xaf", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe2\x82"),
]


def mangled(data, random):
    """`data` after a few of the accidents that befall a file."""
    for _ in range(random.choice([1, 1, 1, 2, 5])):
        lines, scrap = data.split(b"\n"), random.choice(SCRAPS)
        at, row = random.randrange(len(data) + 1), random.randrange(len(lines))
        before, line, after = lines[:row], lines[row], lines[row + 1 :]
        data = random.choice(
            [
                data[:at] + scrap + data[at:],
                data[:at] + scrap + data[at + 1 :],
                data[:at] + data[at + 1 :],
                data[:at],
                scrap + data,
                data + scrap,
                data.replace(b"\n", scrap[:3] + b"\n"),
                b"\n".join(before + after),
                b"\n".join([*before, line, line, *after]),
                b"\n".join([*before, line + scrap, *after]),
                b"\n".join([*before, line.swapcase(), *after]),
            ]
        )
    return data


def small(folder):
    return [test for test in inputs(folder) if test.stat().st_size < 20_000]


def outputs(folder, count):
    """Tests with right, empty, non-UTF-8, huge and mangled outputs."""
    random = Random(1)
    for test in inputs(folder):
        right = test.with_suffix(".ans").read_bytes()
        yield from [(test, right), (test, mangled(right, random))]
    test = inputs(folder)[0]
    right, huge = test.with_suffix(".ans").read_bytes(), 1 << 20
    forgiven = [right.strip(), BOM + right, right.replace(b"\n", b" " * huge + b"\r\n"), right + b"\n" * huge]
    wrong = [b"", BOM, BOM * 2 + right, right.decode().encode("utf-16"), random.randbytes(huge), b"x" * huge]
    for output in [*forgiven, *wrong, right + b" " * huge + b"x", b"\n" * (huge // 16) + right]:
        yield test, output
    for test in random.choices(small(folder), k=count):
        yield test, mangled(test.with_suffix(".ans").read_bytes(), random)


def place(message):
    """The count of right cases, and where the first difference is."""
    return re.search(r"\d+ of \d+ right(; case \d+, line \d+, column \d+)?", message)[0]


def icpc(command, test, answer, output, feedback, *arguments):
    """The exit code, and the files that it wrote."""
    result = run(*command, test, answer, feedback, *arguments, stdin=output)
    assert result.returncode in (3, 42, 43), result.stderr.decode()
    written = {file.name: file.read_text() for file in feedback.iterdir()}
    for name in written:
        (feedback / name).unlink()
    return result.returncode, written


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_output_validator_gives_the_same_verdict_and_score(problem, tmp_path):
    folder, seen = package(problem), Counter()
    points = 100 / len(list(folder.glob("data/secret/*.in")))
    commands = [compiled(folder / JUDGE)], [BINARY, "judge", problem, "--protocol=kattis", "--points", points]
    for test, output in outputs(folder, 200):
        results = [
            icpc(each, test, test.with_suffix(".ans"), output, tmp_path, "scored") for each in commands
        ]
        ours, theirs = (
            (code, set(files), place(files["judgemessage.txt"]), float(files.get("score.txt", 0)))
            for code, files in results
        )
        assert ours == (*theirs[:3], pytest.approx(theirs[3])), (test.name, output[:2000])
        assert "teammessage.txt" not in ours[1]
        seen[ours[0], "case" in ours[2]] += 1
    outcomes = [(42, False), (43, True), *[(42, True)] * (problem == "fill")]
    assert all(seen[outcome] >= 15 for outcome in outcomes), seen


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_testlib_checker_gives_the_same_verdict_and_report(problem, tmp_path):
    folder, output, report = package(problem), tmp_path / "out", tmp_path / "report"
    points = 100 / len(list(folder.glob("data/secret/*.in")))
    commands = [compiled(folder / "testlib/checker.cpp")], [BINARY, "judge", problem, "--points", points]

    def check(command, test, answer):
        result = run(*command, "--testset", "tests", test, output, answer, report, "-appes", "--group", "")
        xml = ElementTree.parse(report).getroot()
        report.unlink()
        return result.returncode, result.stderr.split()[0], xml.get("outcome"), float(xml.get("points", 0))

    def agree(test, answer):
        ours, theirs = (check(command, test, answer) for command in commands)
        assert ours == (*theirs[:3], pytest.approx(theirs[3], abs=1e-6))
        return ours[0]

    test = inputs(folder)[0]
    codes = {agree(test, test.with_suffix(".ans")), agree(test, test)}
    for test, content in outputs(folder, 30):
        if test in small(folder):
            output.write_bytes(content)
            codes.add(agree(test, test.with_suffix(".ans")))
    assert codes == ({0, 1, 2, 3, 7} if problem == "fill" else {0, 1, 2, 3})


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_bad_jury_file_is_never_the_contestants_fault(problem, tmp_path):
    folder, random, feedback = package(problem), Random(2), tmp_path / "feedback"
    judge, answer, seen = [compiled(folder / JUDGE)], tmp_path / "ans", Counter()
    feedback.mkdir()
    for test in random.choices(small(folder), k=60):
        right = test.with_suffix(".ans").read_bytes()
        # Only the binary reads a lone CR as a line end, or trims more than ASCII.
        answer.write_bytes(re.sub(rb"[\r\x80-\xff]", b"?", mangled(right, random)))
        ours, files = icpc(judge, test, answer, right, feedback, "scored")
        theirs, _ = icpc([BINARY, "judge", problem, "--protocol=kattis"], test, answer, right, feedback)
        assert ours == theirs or re.search(rb"[\v\f]", answer.read_bytes()), answer.read_bytes()
        assert ours != 3 or (list(files) == ["judgemessage.txt"] and "answer" in files["judgemessage.txt"])
        seen[ours] += 1
    assert seen[3] > 20, seen
    answer.write_bytes(b"")
    for files in [
        (answer, answer),
        (tmp_path / "absent", answer),
        (test, tmp_path / "absent"),
        (test, tmp_path),
    ]:
        assert icpc(judge, *files, right, feedback)[0] == 3, files
    assert run(*judge, test, test.with_suffix(".ans"), tmp_path / "absent", stdin=right).returncode == 3


def test_the_message_places_the_difference(tmp_path):
    test = inputs(package("hangul"))[0]
    judge = [compiled(package("hangul") / JUDGE)]
    code, files = icpc(judge, test, test.with_suffix(".ans"), b"gang\xff\n", tmp_path, "--any", "flag")
    message = '0 of 1 right; case 1, line 1, column 5: expected "gangnan", found "gang\\xff"\n'
    assert (code, files) == (43, {"judgemessage.txt": message})


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_right_output_that_is_saved_wrongly_is_told_the_cause(problem, tmp_path):
    judge, test = [compiled(package(problem) / JUDGE)], inputs(package(problem))[1]
    right = test.with_suffix(".ans").read_text()
    for output, cause in [
        *(
            ((bom + right).encode(f"utf-16-{order}"), "UTF-16")
            for bom in ("", "\ufeff")
            for order in ("le", "be")
        ),
        (right.replace("\n", "\r").encode(), "CR alone"),
        (right.replace("\n", " " * 5000 + "\r").encode(), "CR alone"),
    ]:
        code, files = icpc(judge, test, test.with_suffix(".ans"), output, tmp_path)
        assert code == 43 and cause in files["judgemessage.txt"], output[:50]
    _, files = icpc(
        judge, test, test.with_suffix(".ans"), b"?" + right.replace("\n", "\r\r\n").encode(), tmp_path
    )
    assert not re.search("UTF-16|CR alone", files["judgemessage.txt"])


def test_an_endless_line_takes_no_memory(tmp_path):
    test = inputs(package("wipe"))[0]
    assert run("g++", "-O2", package("wipe") / JUDGE, "-o", tmp_path / "judge").returncode == 0
    script = 'head -c 200M /dev/zero | (ulimit -v 32768 && exec "$@")'
    assert (
        run(
            "bash", "-c", script, "-", tmp_path / "judge", test, test.with_suffix(".ans"), tmp_path
        ).returncode
        == 43
    )


def test_a_pass_mark_is_exact_and_writes_no_score(tmp_path):
    test, answer, feedback = tmp_path / "in", tmp_path / "ans", tmp_path / "feedback"
    test.write_text("#" * 30)
    answer.write_text("e\n" * 30)
    feedback.mkdir()
    judge = [compiled(package("fill", "--pass-at", "0.9") / JUDGE)]
    for right, expected in [(1, 43), (26, 43), (27, 42), (30, 42), (31, 43)]:
        code, files = icpc(judge, test, answer, b"E\n" * right, feedback)
        assert (code, list(files)) == (expected, ["judgemessage.txt"]), right
    scored = [compiled(package("fill") / JUDGE)]
    assert list(icpc(scored, test, answer, b"e\n", feedback, "scored", "no_points")[1]) == [
        "judgemessage.txt"
    ]


def test_a_judge_that_passes_no_flag_accepts_the_solver_and_no_trivial_program(tmp_path):
    judge = [compiled(package("fill") / JUDGE)]
    for test in inputs(package("fill")):
        solved, trivial = run(BINARY, "solve", "fill", test).stdout, b"e\n" * test.read_bytes().count(b"#")
        verdicts = [
            icpc(judge, test, test.with_suffix(".ans"), output, tmp_path) for output in (solved, trivial)
        ]
        assert [(code, list(files)) for code, files in verdicts] == [
            (code, ["judgemessage.txt"]) for code in (42, 43)
        ]


def scribble(random):
    """A hangul input of a few strokes and crosses, which are sometimes letters."""
    height, width = random.randint(5, 10), random.randint(7, 10)
    image = [["."] * width for _ in range(height)]
    for _ in range(random.randint(1, 3)):
        top, left = random.randint(1, height - 2), random.choice([1, random.randint(1, width - 2)])
        rows = range(top, min(top + random.randint(1, 5), height - 1))
        columns = range(left, min(left + random.randint(1, 5), width - 1))
        level, upright = random.choice(rows), random.choice(columns)
        for row, column in [(row, upright) for row in rows] + [(level, column) for column in columns]:
            image[row][column] = "#"
    return framed("".join(row) for row in image)


def framed(rows, times=1):
    rows = list(rows)
    return (f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n").encode() * times + b"0 0\n"


def dot(height, width):
    return ["." * width, ".#".ljust(width, "."), *["." * width] * (height - 2)]


def drawn(picture):
    """A hangul input from rows parted by `/`, inside a blank border."""
    return framed(f".{row}".ljust(9, ".") for row in ["", *picture.split("/"), "", "", ""])


def bounds(problem):
    """Inputs at each bound, and just past it."""
    if problem == "wipe":
        counts = [b"%d\n" % count + b"#\n" * count for count in (0, 1, 20, 21)]
        return [
            *counts,
            b"01\n#\n",
            b"+1\n#\n",
            *(b"1\n" + b"\n" * lines + b"#" for lines in (100_000, 100_001)),
            *(b"1\n" + b"*" * width + b"\n#" for width in (100_000, 100_001)),
            *(b"10\n" + (b"\n" * 99_999 + b"#\n") * 9 + b"\n" * lines + b"#" for lines in (99_998, 99_999)),
            *(b"1\n" + (b"*" * 99_999 + b"\n") * 19 + b"*" * rest + b"\n#" for rest in (99_996, 99_997)),
        ]
    if problem == "fill":
        spaces = [
            chr(code).encode() for code in [*range(33), 0x85, 0xA0, 0x1680, *range(0x2000, 0x2060), 0x3000]
        ]
        return [*spaces, *SCRAPS, *(letter.encode() * length for letter in "a😀" for length in (2000, 2001))]
    random, crowded = Random(3), ["." * 501, ".#" * 250 + ".", *["." * 501] * 3]
    return [
        b"0 0\n",
        # Blocks: sound, of three, crowded, misaligned, and with a letter beside the narrower one.
        *map(drawn, ["#//#", "#//#//#", "##/.#/#", "#//.#", "#//..#", "###/..#//#.#", "###/..#//#...#"]),
        *(framed(dot(*size)) for size in [(4, 7), (5, 6), (5, 7), (40, 520), (41, 520), (40, 521)]),
        *(framed(dot(5, 7), times) for times in (10_000, 10_001)),
        *(framed(crowded, times) for times in (400, 401)),
        *(scribble(random) for _ in range(400)),
    ]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_input_validator_gives_the_same_verdict(problem):
    folder, random, seen = package(problem), Random(4), Counter()
    valid = [test.read_bytes() for test in inputs(folder)]
    broken = [mangled(test.read_bytes(), random) for test in random.choices(small(folder), k=150)]
    odd = [b"", b"\n", valid[0].strip(), BOM + valid[0], valid[0].decode().encode("utf-16")]
    for content in [*valid, *broken, *odd, random.randbytes(1 << 20), *bounds(problem)]:
        ours = run(compiled(folder / VALIDATOR), "--any", "flag", stdin=content)
        theirs = run(BINARY, "validate", problem, "--protocol=kattis", "--version=2", stdin=content)
        assert ours.returncode == theirs.returncode, (
            content[:2000].decode("latin-1"),
            ours.stderr,
            theirs.stderr,
        )
        assert ours.returncode == 42 or ours.stderr.startswith(b"line ")
        seen[ours.returncode] += 1
    assert seen[42] > 20 and seen[43] > 20, seen


def test_the_testlib_validator_has_testlibs_exit_codes():
    validator = compiled(package("wipe") / "testlib/validator.cpp")
    codes = [
        run(validator, "--testset", "tests", stdin=content).returncode for content in (b"1\n#\n", b"2\n#\n")
    ]
    assert codes == [0, 3]
