"""Counts where real text sets each mark, and each sign that a wrong decoding can lose.

Usage: python3 model/conventions.py FOLDER... > model/conventions.tsv

Each folder holds UTF-8 documents of one kind. A row of the table gives a character, what stands on its
left and on its right, and how many of a million stand there. Each mark has a million of its own, the
signs share one, and the rows for `gap` say how common each side is between any two tokens.
`src/language/marks/sides.rs` tells the sides apart in the same way.
"""

import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

MARKS = "#_?*"
SIGNS = "’“”–—…•§¶°£€©®™±×²½−\u00a0"
# These serve as `•` does. The last two are what it becomes in some PDFs.
BULLETS = "◦▪●‣\x88\uf0b7"
# Stands for code or an address, as it does in the service's own view of a document.
OBJECT = "\ufffc"
NOT_PROSE = re.compile(r"(?s:```.*?```)|`+[^`\n]+`+|\w+://\S+|&#?\w+;|(?<=\])\([^)]*\)|<[a-z/][^<>\n]*>")
# Single quotes are counted as double ones, so that `’` is only ever an apostrophe.
SINGLE_QUOTATION = re.compile(r"‘((?:[^‘’\n]|’(?=\w))*)(’?)")
NOT_ASCII = re.compile(f"[^\0-\x7f{OBJECT}]")
LETTERS = re.compile(r"[^\W\d_²³½]+")
TOKEN = re.compile(r"[A-Za-z]+|[0-9]+|\S")
ENDINGS = {"d", "ll", "m", "re", "s", "t", "ve"}
PUNCTUATION = {"stop": ".!?", "comma": ",;:", "opening": "([", "closing": ")]", "quote": "\"'`", "dash": "-"}
SENTENCE_END = re.compile(r"\.\s|! |\n\n")
QUESTION = re.compile(
    r"(?:^|[,;:\-\"(>])[^a-z]*(?:(?:and|but|so)[^a-z]+)*"
    r"(?:how|what|when|where|which|who|whose|why|am|are|can|could|did|do|does|had|has|have|is|may|shall"
    r"|should|was|were|will|wo|would|any|anyone)n?(?![a-z])"
)
# How many characters on each side are read for the neighbour, and for the line or the sentence.
NEAR = 32
FAR = 250
# A document's habit counts for less each time that it is repeated.
DAMPING = 0.7
# A rarer row is left to the smoothing.
FEWEST_DOCUMENTS = 2
LEAST_PER_MILLION = 30
# Gaps are counted in so many characters of each document.
GAP_SAMPLE = 600


class Row(NamedTuple):
    group: str
    name: str
    left: str
    right: str

    @property
    def family(self) -> str:
        """The rows of a family share a million."""
        return self.name[0] if self.group == "mark" else self.group


def word_kind(word: str) -> str:
    if len(word) == 1:
        return "letter"
    if word.isupper():
        return "capitals"
    if word[0].isupper():
        return "capitalised"
    return "short" if len(word) == 2 else "word"


def neighbour(outward: str, is_left: bool, is_spaced: bool, mark: str) -> str:
    """`outward` starts at the nearest character, so on the left it runs backwards."""
    nearest = outward[0]
    if letters := LETTERS.match(outward):
        word = letters[0][::-1] if is_left else letters[0]
        if is_spaced:
            return "capitalised" if word[0].isupper() else "word"
        return "ending" if not is_left and word.lower() in ENDINGS else word_kind(word)
    if digits := re.match("[0-9]+", outward):
        return "year" if len(digits[0]) == 4 else "number"
    if nearest == mark or NOT_ASCII.match(nearest):
        return "mark"
    return next((name for name, signs in PUNCTUATION.items() if nearest in signs), "code")


def side(outward: str, is_left: bool, mark: str) -> str:
    beyond = outward.lstrip(" \t")
    if not beyond or beyond[0] in "\r\n":
        return "edge"
    is_spaced = beyond != outward
    name = neighbour(beyond, is_left, is_spaced, mark)
    return f"spaced {name}" if is_spaced else name


def line_start(text: str, start: int, mark: str) -> str:
    above = [line.strip() for line in text[max(0, start - FAR) : start].split("\n")[:-1]]
    line, *below = [line.strip() for line in text[start : start + FAR].split("\n")]
    filled_above = next(filter(None, reversed(above)), "")
    filled_below = next(filter(None, below), "")

    def opens_item(line: str) -> bool:
        sign = f"(?:{re.escape(mark)}|{NOT_ASCII.pattern})"
        is_row = re.search(f" {sign}$", line) is not None
        return re.match(f"{sign}+[ \t]", line) is not None and not is_row

    if opens_item(line) and (opens_item(filled_above) or opens_item(filled_below)):
        return "item"
    is_first = not above or not above[-1]
    is_continued = bool(below) and below[0][:1].islower()
    is_short = len(line) < FAR // 2 and not line.endswith((".", ",", ";", '"'))
    return "title" if is_first and is_short and not is_continued else "edge"


def ends_question(text: str, end: int) -> bool:
    sentence = SENTENCE_END.split(text[max(0, end - FAR) : end])[-1]
    return QUESTION.search(sentence.lower()) is not None


def sides(text: str, start: int, end: int, mark: str) -> tuple[str, str]:
    left = side(text[max(0, start - NEAR) : start][::-1], True, mark)
    right = side(text[end : end + NEAR], False, mark)
    if left == "edge":
        left = line_start(text, start, mark)
    if left == "item":
        return left, "spaced capitalised"
    ends_word = start > 0 and text[start - 1].isalpha() and not text[end : end + 1].isalpha()
    return "question" if ends_word and ends_question(text, start) else left, right


def sign_name(sign: str) -> str:
    if sign == "\u00a0":
        return "space"
    if sign in BULLETS:
        return "•"
    # The length in UTF-8 shows where each byte has left a mark.
    return sign if sign in SIGNS else f"other {len(sign.encode())}"


def rows(text: str) -> Iterator[Row]:
    for mark in MARKS:
        for run in re.finditer(f"[{mark}]+", text):
            yield Row("mark", run[0][:2], *sides(text, run.start(), run.end(), mark))
    for found in NOT_ASCII.finditer(text):
        if not unicodedata.name(found[0], "").startswith("LATIN"):
            yield Row("sign", sign_name(found[0]), *sides(text, found.start(), found.end(), found[0]))


def gap_counts(text: str) -> Counter[Row]:
    """Each token is counted as a left and a right side: as if it touched a mark, and as if it did not."""
    counts: Counter[Row] = Counter()
    for token in TOKEN.finditer(text[:GAP_SAMPLE]):
        for space in ("", " "):
            counts[Row("gap", "gap", side(space + token[0][::-1], True, ""), "any")] += 1
            # The n-grams know that an ending follows an apostrophe, so it is no rare word here.
            right = side(space + token[0], False, "")
            counts[Row("gap", "gap", "any", right)] += 1
            counts[Row("gap", "gap", "any", "ending")] += right == "word"
        if text[token.end() : token.end() + 1] == "\n":
            counts[Row("gap", "gap", "edge", "any")] += 1
            counts[Row("gap", "gap", "any", "edge")] += 1
        if token[0].isalpha() and ends_question(text, token.end()):
            counts[Row("gap", "gap", "question", "any")] += 1
    return counts


def read(path: Path) -> str:
    text = NOT_PROSE.sub(OBJECT, path.read_text("utf-8"))
    return SINGLE_QUOTATION.sub(lambda quoted: f"“{quoted[1]}{'”' * len(quoted[2])}", text)


def family_totals(weights: dict[Row, float]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for row, weight in weights.items():
        # A token is one gap, however many rows it is in.
        if row.group != "gap" or row.left.startswith("spaced"):
            totals[row.family] += weight
    return totals


def shares(folders: list[Path]) -> dict[Row, float]:
    """Each kind of text has a say that grows with the cube root of its count."""
    weights: dict[Row, float] = defaultdict(float)
    documents: Counter[Row] = Counter()
    for folder in folders:
        counts: dict[Row, float] = defaultdict(float)
        for path in sorted(folder.iterdir()):
            text = read(path)
            damped = {row: count**DAMPING for row, count in Counter(rows(text)).items()}
            for row, count in [*damped.items(), *gap_counts(text).items()]:
                counts[row] += count
                documents[row] += 1
        totals = family_totals(counts)
        for row, weight in counts.items():
            weights[row] += weight / totals[row.family] ** (2 / 3)
    weights = {row: weight for row, weight in weights.items() if documents[row] >= FEWEST_DOCUMENTS}
    totals = family_totals(weights)
    return {row: weight / totals[row.family] for row, weight in weights.items()}


def main(folders: list[Path]) -> None:
    print("group\tname\tleft\tright\tper million")
    for row, share in sorted(shares(folders).items()):
        per_million = round(share * 1e6)
        if per_million >= LEAST_PER_MILLION:
            print(*row, per_million, sep="\t")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main([Path(name) for name in sys.argv[1:]])
