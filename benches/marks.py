"""Measures what restoring mends and what it harms, on whole documents.

Usage: python3 benches/marks.py MEASURE FOLDER...

Each folder holds undamaged UTF-8 documents of one kind. The measures are:

  clean    real marks that are changed, in documents with nothing wrong
  lines    single lines: clean ones that are changed, and those with one blank that come back whole
  hidden   with 5% of the letters of the prose hidden: real marks that are kept, and blanks that are left
  lost     with characters lost in several ways: those that come back, are left, or are replaced wrongly
  speed    the CPU time of all the documents as one text, for each kind of damage. Linux only
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from harness import Server, service

LOST = "\ufffd"
TYPED_MARKS = "#_?"
BLANK_RATE = 0.05
LINES_OF_A_KIND = 60
LINE_LENGTHS = range(30, 200)
QUOTE_STYLES = str.maketrans("‘’", "“”")
ADDRESS = r"\b(?:\w+://|www\.)[^\s<>\"]+|[\w.+-]+@[\w.-]+"
HTML = r"(?is:<(script|style|pre|code|tt|kbd|samp)\b.*?</\1>|<!--.*?-->|<[a-z/!?][^>]*>)|&#?\w+;"
CODE = r"(?s:```.*?```|~~~.*?~~~)|`+[^`]+`+|(?m:^\n(?:(?: {4}|\t).*\n)+)"
LINKS = r"\]\([^)]*\)|\]\[[^]]*\]|(?m:^\[.*\]: .*)"
TEX = r"\$[^$]*\$|\\[A-Za-z]+"
# What is not prose, by the file's ending. The service is not told that.
MARKUP = {".md": [HTML, CODE, LINKS], ".html": [HTML], ".rst": [CODE], ".tex": [TEX]}


class Document(NamedTuple):
    text: str
    ending: str

    def prose(self) -> str:
        """With a space for each character of markup."""
        markup = re.compile("|".join([*MARKUP.get(self.ending, []), ADDRESS]))
        return markup.sub(lambda span: " " * len(span[0]), self.text)


class Place(NamedTuple):
    """Some characters of a text, and how many marks stand for them."""

    start: int
    end: int
    marks: int = 1


class Outcome(NamedTuple):
    truth: str
    # None if its marks were kept.
    restored: str | None
    confidence: float


class Loss(NamedTuple):
    mark: str
    pattern: str
    is_by_bytes: bool = False


NOT_ASCII = r"[^\0-\x7f]"
LOSSES = {
    "U+FFFD": Loss(LOST, NOT_ASCII),
    "?": Loss("?", NOT_ASCII),
    "U+FFFD a byte": Loss(LOST, NOT_ASCII, is_by_bytes=True),
    "? a byte": Loss("?", NOT_ASCII, is_by_bytes=True),
    "ligatures": Loss(LOST, "ff[il]|f[fil]"),
    "more ligatures": Loss(LOST, "ff[il]|f[filt]|tti|t[tif]"),
}

Kinds = dict[str, list[Document]]
# Takes a text and its mark, and gives the reply's `blanks`.
Solve = Callable[[str, str], list[dict[str, Any]]]


def places_of(pattern: str, text: str) -> list[Place]:
    return [Place(*found.span()) for found in re.finditer(pattern, text)]


def damaged(text: str, mark: str, places: list[Place]) -> str:
    pieces = []
    end = 0
    for place in places:
        pieces += [text[end : place.start], mark * place.marks]
        end = place.end
    return "".join(pieces) + text[end:]


def outcomes(solve: Solve, text: str, mark: str, damage: list[Place]) -> list[Outcome]:
    """For the damage, and for the text's real marks."""
    places = sorted({*damage, *places_of(re.escape(mark), text)})
    blanks = iter(solve(damaged(text, mark, places), mark) if places else [])
    found = []
    for place in places:
        own = [next(blanks) for _ in range(place.marks)]
        restored = "".join(mark if blank["kept"] else blank["letter"] for blank in own)
        is_kept = all(blank["kept"] for blank in own)
        found.append(
            Outcome(text[place.start : place.end], None if is_kept else restored, own[0]["confidence"])
        )
    return found


def hidden_letters(document: Document, draw: Random) -> list[Place]:
    letters = [found.start() for found in re.finditer("[A-Za-z]", document.prose())]
    return [
        Place(start, start + 1) for start in sorted(draw.sample(letters, round(BLANK_RATE * len(letters))))
    ]


def lost_characters(text: str, loss: Loss) -> list[Place]:
    places = places_of(loss.pattern, text)
    if not loss.is_by_bytes:
        return places
    return [place._replace(marks=len(text[place.start].encode())) for place in places]


def share(counts: Counter[str], part: str, whole: str) -> str:
    return f"{100 * counts[part] / counts[whole]:.2f}% of {counts[whole]}" if counts[whole] else "none"


def report(title: str, by_kind: dict[str, Counter[str]], describe: Callable[[Counter[str]], str]) -> None:
    print(f"{title}: {describe(sum(by_kind.values(), Counter()))}")
    for kind, counts in by_kind.items():
        print(f"    {kind}: {describe(counts)}", flush=True)


def count_marks(found: list[Outcome], mark: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for outcome in found:
        role = "real" if outcome.truth == mark else "damage"
        counts[role] += 1
        counts[f"{role} kept" if outcome.restored is None else f"{role} changed"] += 1
    return counts


def clean(solve: Solve, kinds: Kinds) -> None:
    def count(documents: list[Document], mark: str) -> Counter[str]:
        return count_marks([it for text, _ in documents for it in outcomes(solve, text, mark, [])], mark)

    for mark in TYPED_MARKS:
        by_kind = {kind: count(documents, mark) for kind, documents in kinds.items()}
        report(mark, by_kind, lambda counts: f"{counts['real changed']} of {counts['real']} changed")


def some_lines(texts: Iterator[str], is_wanted: Callable[[str], bool], draw: Random) -> list[str]:
    """A long line is cut into its sentences."""
    pieces = (piece.strip() for text in texts for piece in re.split(r"\n|(?<=[a-z]\.) (?=[A-Z])", text))
    wanted = sorted({piece for piece in pieces if len(piece) in LINE_LENGTHS and is_wanted(piece)})
    return draw.sample(wanted, min(LINES_OF_A_KIND, len(wanted)))


def is_prose(line: str) -> bool:
    return "  " not in line and len(re.findall(r" [a-z]+\b", line)) >= 5


def count_lines(solve: Solve, documents: list[Document], mark: str) -> Counter[str]:
    draw = Random(0)
    counts: Counter[str] = Counter()
    for line in some_lines((document.text for document in documents), lambda line: mark in line, draw):
        counts["clean"] += 1
        counts["changed"] += any(it.restored is not None for it in outcomes(solve, line, mark, []))
    for line in some_lines((document.prose() for document in documents), is_prose, draw):
        found = outcomes(solve, line, mark, [draw.choice(places_of("[A-Za-z]", line))])
        counts["blanked"] += 1
        counts["right"] += all((it.restored or mark) == it.truth.lower() for it in found)
    return counts


def lines(solve: Solve, kinds: Kinds) -> None:
    def describe(counts: Counter[str]) -> str:
        return (
            f"{share(counts, 'changed', 'clean')} changed, {share(counts, 'right', 'blanked')} filled rightly"
        )

    for mark in TYPED_MARKS:
        report(
            mark, {kind: count_lines(solve, documents, mark) for kind, documents in kinds.items()}, describe
        )


def hidden(solve: Solve, kinds: Kinds) -> None:
    def count(documents: list[Document], mark: str) -> Counter[str]:
        draw = Random(0)
        found = [outcomes(solve, it.text, mark, hidden_letters(it, draw)) for it in documents]
        return count_marks([outcome for own in found for outcome in own], mark)

    def describe(counts: Counter[str]) -> str:
        return (
            f"{share(counts, 'real kept', 'real')} kept, {share(counts, 'damage kept', 'damage')} blanks left"
        )

    for mark in TYPED_MARKS:
        report(mark, {kind: count(documents, mark) for kind, documents in kinds.items()}, describe)


def count_losses(solve: Solve, documents: list[Document], loss: Loss) -> Counter[str]:
    found = [
        outcome
        for text, _ in documents
        for outcome in outcomes(solve, text, loss.mark, lost_characters(text, loss))
    ]
    counts = count_marks(found, loss.mark)
    for truth, restored, confidence in found:
        if truth != loss.mark and restored is not None:
            is_right = restored.translate(QUOTE_STYLES) == truth.translate(QUOTE_STYLES)
            counts["right" if is_right else "wrong"] += 1
            counts["sure"] += confidence >= 0.9
            counts["sure and exact"] += confidence >= 0.9 and restored == truth
    return counts


def lost(solve: Solve, kinds: Kinds) -> None:
    """Single and double quotes count as the same, but for those with a confidence of 0.9 or more."""

    def describe(counts: Counter[str]) -> str:
        return (
            f"{share(counts, 'right', 'damage')} right, {share(counts, 'wrong', 'damage').split()[0]} wrong; "
            f"{share(counts, 'sure and exact', 'sure')} sure ones right; "
            f"{share(counts, 'real kept', 'real')} real marks kept"
        )

    for name, loss in LOSSES.items():
        report(
            name, {kind: count_losses(solve, documents, loss) for kind, documents in kinds.items()}, describe
        )


def post(server: Server, text: str, mark: str) -> bytes:
    status, reply = server.post("/fill", json.dumps({"input": text, "blank": mark}).encode())
    if status != 200:
        raise RuntimeError(reply.decode())
    return reply


def speed(server: Server, kinds: Kinds) -> None:
    book = Document("\n\n".join(document.text for own in kinds.values() for document in own), "")
    blanks = hidden_letters(book, Random(0))
    inputs = [(f"hidden as {mark}", mark, blanks) for mark in TYPED_MARKS]
    inputs += [
        (f"lost as {name}", loss.mark, lost_characters(book.text, loss)) for name, loss in LOSSES.items()
    ]
    # This pages the model in.
    post(server, damaged(book.text, "#", blanks), "#")
    for name, mark, places in inputs:
        start = server.cpu_seconds()
        post(server, damaged(book.text, mark, places), mark)
        print(f"{len(places)} {name}: {server.cpu_seconds() - start:.2f} s", flush=True)


def read(folders: list[str]) -> Kinds:
    def documents(folder: Path) -> list[Document]:
        return [Document(path.read_text("utf-8"), path.suffix) for path in sorted(folder.iterdir())]

    return {Path(folder).name: documents(Path(folder)) for folder in folders}


MEASURES = {"clean": clean, "lines": lines, "hidden": hidden, "lost": lost}


def main(measure: str, kinds: Kinds) -> None:
    with service("--timeout-ms", "600000") as server:

        def solve(text: str, mark: str) -> list[dict[str, Any]]:
            return list(json.loads(post(server, text, mark))["answers"][0]["blanks"])

        if measure == "speed":
            speed(server, kinds)
        else:
            MEASURES[measure](solve, kinds)


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in [*MEASURES, "speed"]:
        sys.exit(__doc__)
    main(sys.argv[1], read(sys.argv[2:]))
