"""Measures fill on real text: a whole book, old print, and false warnings. Linux only.

Usage: python3 benches/restore.py BOOK.txt SNIPPETS.jsonl...
       python3 benches/restore.py BOOK.txt > novel.jsonl    (a sample of it, for `model eval`)

The book is UTF-8, with empty lines between its paragraphs. Project Gutenberg's frame is dropped.
"""

import json
import random
import re
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from harness import Server, service

ROUNDS = 3


class Labelled(NamedTuple):
    input: str
    expected: str


def hidden_paragraphs(path: str) -> list[Labelled]:
    """Each letter is hidden with a chance of 5%."""
    parts = re.split(r"\*\*\* ?(?:START|END) OF.*", Path(path).read_text("utf-8-sig"))
    draw = random.Random(0)

    def hide(whole: str) -> Labelled:
        text = re.sub("[A-Za-z]", lambda letter: "#" if draw.random() < 0.05 else letter[0], whole)
        return Labelled(text, "".join(a for a, b in zip(whole, text, strict=True) if b == "#").lower())

    paragraphs = re.split(r"\n\s*\n", max(parts, key=len).replace("#", " "))
    return [hide(" ".join(paragraph.split())) for paragraph in paragraphs if paragraph.strip()]


def post(server: Server, body: dict[str, object]) -> bytes:
    status, reply = server.post("/fill", json.dumps(body, ensure_ascii=False).encode())
    if status != 200:
        raise RuntimeError(reply.decode())
    return reply


def letters(reply: bytes) -> str:
    return str(json.loads(reply)["output"]).replace("\n", "")


def percent(guess: str, expected: str) -> float:
    return 100 * mean(a == b for a, b in zip(guess, expected, strict=True))


def as_text(paragraphs: list[str]) -> dict[str, object]:
    return {"input": "\n\n".join(paragraphs)}


def as_cases(paragraphs: list[str]) -> dict[str, object]:
    """Two to a case, since a call takes 10,000."""
    return {"cases": ["\n\n".join(paragraphs[at : at + 2]) for at in range(0, len(paragraphs), 2)]}


def book(labelled: list[Labelled]) -> None:
    paragraphs, expected = [own.input for own in labelled], "".join(own.expected for own in labelled)
    size = sum(len(own.encode()) + 2 for own in paragraphs)
    print(f"{size / 1e6:.2f} MB, {len(paragraphs)} paragraphs, {len(expected)} blanks")
    for name, form in [("one text", as_text), ("cases", as_cases)]:
        with service() as server:
            # This pages the model in, which is no part of what a book adds.
            post(server, form(paragraphs[:200]))
            before, seconds, ratios = server.peak_mib(), [], []
            for _ in range(ROUNDS):
                # Each tenth is sent, so that both sides have the same text.
                ends = [len(paragraphs) * tenth // 10 for tenth in range(11)]
                start = server.cpu_seconds()
                for tenth in range(10):
                    post(server, form(paragraphs[ends[tenth] : ends[tenth + 1]]))
                middle = server.cpu_seconds()
                reply = post(server, form(paragraphs))
                seconds.append(server.cpu_seconds() - middle)
                ratios.append(10 * seconds[-1] / (middle - start))
            print(
                f"as {name}: {percent(letters(reply), expected):.2f}% right, {median(seconds):.1f} s of CPU, "
                f"{median(ratios):.1f} times a tenth's, adds {server.peak_mib() - before:.0f} MiB",
                flush=True,
            )
    with service() as server:
        guess = "".join(letters(post(server, {"input": paragraph})) for paragraph in paragraphs)
        print(f"one paragraph at a time: {percent(guess, expected):.2f}% right", flush=True)


def broken(hyphen: str) -> Callable[[str], str]:
    """Breaks every word of eight letters or more after its fourth, with no regard for syllables."""
    return lambda text: re.sub(r"(?<![\w#])([A-Za-z#]{4})(?=[a-z#]{4})", rf"\1{hyphen}\n", text)


def print_and_warnings(labelled: list[Labelled]) -> None:
    changes: dict[str, Callable[[str], str]] = {
        "as they are": str,
        "broken by hyphens": broken("-"),
        "broken by ¬": broken("¬"),
        "with long s": lambda text: re.sub("s(?=[a-z#])", "ſ", text),
    }
    with service() as server:
        for name, change in changes.items():
            replies = [post(server, {"input": change(own.input)}) for own in labelled]
            score = mean(
                percent(letters(reply), own.expected) for reply, own in zip(replies, labelled, strict=True)
            )
            suspect = sum(b'"code":"suspect_blank"' in reply for reply in replies)
            print(f"{len(replies)} snippets {name}: {score:.2f}%, {suspect} with suspect_blank", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    novel = hidden_paragraphs(sys.argv[1])
    if len(sys.argv) == 2:
        for sample in [own for own in novel if 200 <= len(own.input) <= 1500 and own.expected][::5]:
            print(json.dumps(sample._asdict(), ensure_ascii=False))
    else:
        book(novel)
        records = [json.loads(line) for name in sys.argv[2:] for line in Path(name).read_bytes().splitlines()]
        print_and_warnings(
            [Labelled(own["input"], own["expected"].lower()) for own in records if own["expected"]]
        )
