"""Wipe and hangul inputs of several shapes, for the benchmarks. Each maker takes about the size in bytes."""

import re
from collections.abc import Callable, Iterator
from itertools import cycle, product
from random import Random
from string import ascii_letters, ascii_lowercase

LINE_WIDTH = 72
ASTERISK_SHARE = 0.03
HANGUL_LETTERS = ["##/.#", "#./##", "#./##/#.", ".#/##/.#", ".#./###", "###/.#.", "#"]


def wipe_input(paragraphs: list[list[str]]) -> str:
    closed = ("\n".join([*lines, "#\n"]) for lines in paragraphs)
    return f"{len(paragraphs)}\n" + "".join(closed)


def wrapped(words: Iterator[str], size: int, width: int) -> list[str]:
    lines = []
    line = next(words)
    while size > 0:
        word = next(words)
        if len(line) + 1 + len(word) <= width:
            line += " " + word
        else:
            lines.append(line)
            size -= len(line) + 1
            line = word
    return lines


def novel_lines(prose: str, size: int, width: int) -> list[str]:
    random = Random(1)
    words = cycle(re.findall("[A-Za-z]+", prose))
    return wrapped(("*" if random.random() < ASTERISK_SHARE else word for word in words), size, width)


def novel(prose: str, size: int, width: int = LINE_WIDTH) -> str:
    """A text's words in one paragraph, with an asterisk for 3 in 100. A short text is repeated."""
    return wipe_input([novel_lines(prose, size, width)])


def chapters(prose: str, size: int) -> str:
    """The same in 20 paragraphs."""
    lines = novel_lines(prose, size, LINE_WIDTH)
    height = len(lines) // 20 + 1
    return wipe_input([lines[start : start + height] for start in range(0, len(lines), height)])


def random_words(size: int) -> str:
    """Nearly all are different, and most fall late or never."""
    random = Random(1)

    def words() -> Iterator[str]:
        while True:
            yield "".join(random.choices(ascii_letters, k=random.randint(4, 12)))

    return wipe_input([[*wrapped(words(), size, 1000), "*" * 1000]])


def table(size: int) -> str:
    """Columns of 1,000 words over a floor with one gap. Every occurrence bears a load when it falls."""
    random = Random(1)
    stock = random.sample(["".join(letters) for letters in product(ascii_lowercase, repeat=4)], 1000)
    lines = [" ".join(random.choices(stock, k=20)) for _ in range(size // 100)]
    return wipe_input([[*lines, "*" * 95]])


def noise(size: int) -> str:
    """Letters, blanks and asterisks at random."""
    random = Random(1)
    return wipe_input([["".join(random.choices("abcdefgh   *", k=79)) for _ in range(size // 80)]])


def single_letters(size: int) -> str:
    """The most words that the size holds, and they all stand."""
    random = Random(1)
    lines = [" ".join(random.choices(ascii_letters, k=100)) for _ in range(size // 200)]
    return wipe_input([[*lines, "*" * 200]])


def long_words(size: int) -> str:
    """A word fills each line."""
    random = Random(1)
    return wipe_input([["".join(random.choices(ascii_letters, k=9999)) for _ in range(size // 10_000)]])


def wipe_shapes(prose: str) -> dict[str, Callable[[int], str]]:
    return {
        "novel": lambda size: novel(prose, size),
        "novel in wide lines": lambda size: novel(prose, size, width=5000),
        "chapters": lambda size: chapters(prose, size),
        "chapters with CRLF": lambda size: chapters(prose, size).replace("\n", "\r\n"),
        "random words": random_words,
        "table": table,
        "noise": noise,
        "single letters": single_letters,
        "long words": long_words,
    }


def hangul_image(height: int, width: int, letters: int, random: Random) -> str:
    """The smallest letters, evenly spread and each at a height of its own."""
    rows = [["."] * width for _ in range(height)]
    for index in range(letters):
        shape = random.choice(HANGUL_LETTERS).split("/")
        top = random.randint(1, height - 1 - len(shape))
        left = 1 + index * ((width - 1) // letters)
        for row, pixels in enumerate(shape, top):
            rows[row][left : left + len(pixels)] = pixels
    return f"{height} {width}\n" + "".join("".join(row) + "\n" for row in rows)


def hangul_input(height: int, width: int, letters: int, size: int) -> str:
    """It stops short of the size at the most images or letters that a request may have."""
    random = Random(1)
    count = min(size // (height * (width + 1)), 10_000, 100_000 // letters)
    return "".join(hangul_image(height, width, letters, random) for _ in range(count)) + "0 0\n"


def hangul_shapes() -> dict[str, Callable[[int], str]]:
    return {
        "small images": lambda size: hangul_input(5, 29, 7, size),
        "middling images": lambda size: hangul_input(19, 50, 8, size),
        "middling images with CRLF": lambda size: hangul_input(19, 50, 8, size).replace("\n", "\r\n"),
        "narrow images": lambda size: hangul_input(40, 7, 1, size),
        "flat images": lambda size: hangul_input(5, 520, 129, size),
        "nearly blank images": lambda size: hangul_input(40, 520, 1, size),
    }
