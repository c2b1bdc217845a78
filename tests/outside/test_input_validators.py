"""Holds a package's input validators to the binary's `validate`, on seeded files."""

from collections import Counter
from random import Random

import pytest

from harness import BINARY
from jury import PROBLEMS, VALIDATOR, compiled, inputs, package, run, small_inputs
from mangling import BOM, SCRAPS, mangled

VALID = 42
INVALID = 43


def hangul_input(rows, copies=1):
    image = f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n"
    return image.encode() * copies + b"0 0\n"


def dot(height, width):
    rows = ["." * width] * height
    rows[1] = ".#".ljust(width, ".")
    return rows


def drawn(picture):
    """Rows that are parted by `/`, inside a blank border."""
    return [f".{row}".ljust(9, ".") for row in ["", *picture.split("/"), "", "", ""]]


def scribble(random):
    """A few strokes and crosses, which are sometimes letters."""
    height = random.randint(5, 10)
    width = random.randint(7, 10)
    image = [["."] * width for _ in range(height)]
    for _ in range(random.randint(1, 3)):
        top = random.randint(1, height - 2)
        left = random.choice([1, random.randint(1, width - 2)])
        rows = range(top, min(top + random.randint(1, 5), height - 1))
        columns = range(left, min(left + random.randint(1, 5), width - 1))
        level = random.choice(rows)
        upright = random.choice(columns)
        for row in rows:
            image[row][upright] = "#"
        for column in columns:
            image[level][column] = "#"
    return ["".join(row) for row in image]


def wipe_at_bounds():
    yield b"01\n#\n"
    yield b"+1\n#\n"
    for paragraphs in (0, 1, 20, 21):
        yield b"%d\n" % paragraphs + b"#\n" * paragraphs
    # Height, width, all the lines and all the bytes.
    for over in (0, 1):
        yield b"1\n" + b"\n" * (100_000 + over) + b"#"
        yield b"1\n" + b"*" * (100_000 + over) + b"\n#"
        yield b"10\n" + (b"\n" * 99_999 + b"#\n") * 9 + b"\n" * (99_998 + over) + b"#"
        yield b"1\n" + (b"*" * 99_999 + b"\n") * 19 + b"*" * (99_996 + over) + b"\n#"


def hangul_at_bounds():
    yield b"0 0\n"
    # Blocks: sound, of three, crowded, misaligned, and with a letter beside the narrower one.
    for picture in ["#//#", "#//#//#", "##/.#/#", "#//.#", "#//..#", "###/..#//#.#", "###/..#//#...#"]:
        yield hangul_input(drawn(picture))
    for height, width in [(4, 7), (5, 6), (5, 7), (40, 520), (41, 520), (40, 521)]:
        yield hangul_input(dot(height, width))
    row_of_250_letters = ["." * 501, ".#" * 250 + ".", *["." * 501] * 3]
    for over in (0, 1):
        yield hangul_input(dot(5, 7), copies=10_000 + over)
        yield hangul_input(row_of_250_letters, copies=400 + over)
    random = Random(3)
    for _ in range(400):
        yield hangul_input(scribble(random))


def fill_at_bounds():
    yield from SCRAPS
    # Every kind of white space, among its neighbours.
    for code in [*range(33), 0x85, 0xA0, 0x1680, *range(0x2000, 0x2060), 0x3000]:
        yield chr(code).encode()
    for over in (0, 1):
        yield b"a" * (2000 + over)
        yield "😀".encode() * (2000 + over)


AT_BOUNDS = {"wipe": wipe_at_bounds, "hangul": hangul_at_bounds, "fill": fill_at_bounds}


def files_to_validate(problem):
    folder = package(problem)
    random = Random(4)
    for test in inputs(folder):
        yield test.read_bytes()
    for test in random.choices(small_inputs(folder), k=150):
        yield mangled(test.read_bytes(), random)
    sample = inputs(folder)[0].read_bytes()
    yield from [b"", b"\n", sample.strip(), BOM + sample, sample.decode().encode("utf-16")]
    yield random.randbytes(1 << 20)
    yield from AT_BOUNDS[problem]()


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_input_validator_gives_the_same_verdict(problem):
    validator = compiled(package(problem) / VALIDATOR)
    seen = Counter()
    for content in files_to_validate(problem):
        by_package = run(validator, "--any", "flag", stdin=content)
        by_binary = run(BINARY, "validate", problem, "--protocol=kattis", "--version=2", stdin=content)
        assert by_package.returncode == by_binary.returncode, (
            content[:2000],
            by_package.stderr,
            by_binary.stderr,
        )
        if by_package.returncode != VALID:
            assert by_package.stderr.startswith(b"line ")
        seen[by_package.returncode] += 1
    assert seen[VALID] > 20
    assert seen[INVALID] > 20


def test_the_testlib_validator_has_testlibs_exit_codes():
    validator = compiled(package("wipe") / "testlib/validator.cpp")
    assert run(validator, "--testset", "tests", stdin=b"1\n#\n").returncode == 0
    assert run(validator, "--testset", "tests", stdin=b"2\n#\n").returncode == 3
