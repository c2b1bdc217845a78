"""Measures how fill tells blanks from real marks, and how it restores lost characters.

Usage: python3 benches/marks.py kept SET...
       python3 benches/marks.py lost SET...

A set is a folder of UTF-8 documents, or a file of snippets as `model eval` takes them.
`kept` hides 5% of the letters of the prose, with each of `#`, `_` and `?`. `lost` puts U+FFFD for each
character of Windows-1252 that is not ASCII, and then for each ligature.
"""

import json
import random
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from harness import service

LOST = "\ufffd"
WINDOWS_1252 = re.compile(f"[{bytes(range(128, 256)).decode('cp1252', 'ignore')}]")
LIGATURE = re.compile("ff[il]|f[fil]")
ADDRESS = r"\b(?:\w+://|www\.)[^\s<>\"]+|[\w.+-]+@[\w.-]+"
HTML = r"(?is:<(script|style|pre|code|tt|kbd|samp)\b.*?</\1>|<!--.*?-->|<[a-z/!?][^>]*>)|&#?\w+;"
MARKDOWN = (
    r"(?s:```.*?```|~~~.*?~~~)|`[^`]+`|\]\([^)]*\)|\]\[[^]]*\]|(?m:^\[.*\]: .*|^\n(?:(?: {4}|\t).*\n)+)"
)
# What is not prose, by the file's ending. The service is not told that.
MARKUP = {".md": [HTML, MARKDOWN], ".html": [HTML], ".srt": [HTML, r"\{\\.*?\}|\\N"]}


class Document(NamedTuple):
    text: str
    ending: str


class Outcome(NamedTuple):
    """For one mark: what the text had there, and what the restored text has."""

    truth: str
    restored: str
    confidence: float


Solve = Callable[[str, str], list[dict[str, Any]]]


def documents(name: str) -> list[Document]:
    if Path(name).is_dir():
        return [Document(path.read_text("utf-8"), path.suffix) for path in sorted(Path(name).iterdir())]

    def whole(snippet: dict[str, str]) -> Document:
        letters = iter(snippet["expected"])
        return Document(re.sub("#", lambda _: next(letters), snippet["input"]), "")

    return [whole(json.loads(line)) for line in Path(name).read_bytes().splitlines()]


def hidden_letters(document: Document, mark: str, draw: random.Random) -> Iterator[re.Match[str]]:
    """The real marks, and the letters to hide."""
    markup = re.compile("|".join([*MARKUP.get(document.ending, []), ADDRESS]))
    prose = markup.sub(lambda span: " " * len(span[0]), document.text)
    for found in re.finditer(f"[A-Za-z{mark}]", document.text):
        if found[0] == mark or (prose[found.start()] != " " and draw.random() < 0.05):
            yield found


def outcomes(solve: Solve, text: str, mark: str, places: list[re.Match[str]]) -> list[Outcome]:
    ends = [0, *(end for place in places for end in place.span()), len(text)]
    damaged = mark.join(text[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True))
    return [
        Outcome(place[0], mark if blank["kept"] else blank["letter"], blank["confidence"])
        for place, blank in zip(places, solve(damaged, mark) if places else [], strict=True)
    ]


def is_right(outcome: Outcome) -> bool:
    """A plain letter is answered in lower case."""
    return outcome.restored == (outcome.truth.lower() if outcome.truth.isascii() else outcome.truth)


def share(found: list[Outcome], holds: Callable[[Outcome], bool] = is_right) -> str:
    return f"{100 * mean(map(holds, found)):.2f}% of {len(found)}" if found else "none"


def calibration(name: str, found: list[Outcome]) -> None:
    for low, high in [(0.99, 2), (0.9, 0.99), (0, 0.9)]:
        if band := [outcome for outcome in found if low <= outcome.confidence < high]:
            confidence = mean(outcome.confidence for outcome in band)
            print(f"{name} from {low}: {share(band)} right, with a mean confidence of {confidence:.3f}")


def kept(solve: Solve, sets: list[str]) -> None:
    all_kept = []
    for name in sets:
        for mark in "#_?":
            draw, found = random.Random(0), []
            for document in documents(name):
                found += outcomes(solve, document.text, mark, list(hidden_letters(document, mark, draw)))
            real = [outcome for outcome in found if outcome.truth == mark]
            blanks = [outcome for outcome in found if outcome.truth != mark]
            unfilled = share(blanks, lambda outcome: not outcome.restored.isalpha())
            print(
                f"{Path(name).stem} {mark}: {share(real)} marks kept, {unfilled} blanks unfilled", flush=True
            )
            all_kept += [outcome for outcome in found if outcome.restored == mark]
    calibration("kept marks", all_kept)


def lost(solve: Solve, sets: list[str]) -> None:
    for name in sets:
        for kind, pattern in [("characters", WINDOWS_1252), ("ligatures", LIGATURE)]:
            found = []
            for document in documents(name):
                text = document.text.replace(LOST, "")
                found += outcomes(solve, text, LOST, list(pattern.finditer(text)))
            print(f"{Path(name).stem}: {share(found)} {kind} right", flush=True)
            calibration(f"  {kind}", found)


def main(measure: Callable[[Solve, list[str]], None], sets: list[str]) -> None:
    with service("--timeout-ms", "600000") as server:

        def solve(text: str, mark: str) -> list[dict[str, Any]]:
            status, reply = server.post("/fill", json.dumps({"input": text, "blank": mark}).encode())
            if status != 200:
                raise RuntimeError(reply.decode())
            return list(json.loads(reply)["answers"][0]["blanks"])

        measure(solve, sets)


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in ("kept", "lost"):
        sys.exit(__doc__)
    main(kept if sys.argv[1] == "kept" else lost, sys.argv[2:])
