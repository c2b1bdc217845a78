"""Sets each estimate of time and memory beside what the work really takes. Linux only.

Usage: python3 benches/estimates.py BOOK.txt SNIPPETS.jsonl

The aim is a real time of at most twice the estimate, and on ordinary input at least a third of it.
"""

import json
import re
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryFile

from harness import hidden, images, one_letter_words, service, snippets, tower

# Whether it is ordinary, its name, its route and its body.
Case = tuple[bool, str, str, bytes]


def made_up(pattern: str, count: int) -> bytes:
    """Words with a random letter for each `x`, and a capital for each `X`."""
    random = Random(1)

    def letter(found: re.Match[str]) -> str:
        return random.choice(ascii_lowercase.upper() if found[0] == "X" else ascii_lowercase)

    return re.sub("[xX]", letter, f"{pattern} " * count).encode()


def as_json(**fields: object) -> bytes:
    return json.dumps(fields).encode()


def cases(book: str, texts: list[str]) -> Iterator[Case]:
    yield True, "a snippet", "/fill", max(texts[:20], key=len).encode()
    yield True, "100 snippets", "/fill", as_json(cases=texts[:100])
    yield True, "a book", "/fill", hidden(book).encode()
    for pattern in ["xx#x-\nx#xx", "Xx#xxxx", "x#", "###", "######", "X#x#x#x", "Xx#x#x#x#x#x#x#x#x#"]:
        yield False, f"words like {pattern!r}", "/fill", made_up(pattern, 300)
    for mark, pattern in product("_\ufffd", ["#xx", "xx#x#x", "x#x#x#x#x#x#x#x#x"]):
        words = made_up(pattern, 300).decode().replace("#", mark)
        yield False, f"words like {pattern.replace('#', mark)!r}", "/fill", as_json(input=words, blank=mark)
    yield True, "a book with `_`", "/fill", as_json(input=hidden(book).replace("#", "_"), blank="_")
    lost = re.sub("[^\0-~]", "\ufffd", book)
    yield True, "a book with lost characters", "/fill", as_json(input=lost, blank="\ufffd")
    yield False, "broken words", "/fill", made_up("xxxx-\nxxxx", 20_000) + b"a#d"
    yield False, "rare blanks in made-up words", "/fill", made_up("xxx xxxx xxxxx Xx#xxx", 3000)
    yield True, "a book", "/fill/validate", hidden(book).encode()
    yield True, "a book", "/fill/suite", as_json(prose=book)
    yield False, "a tower", "/wipe", tower(500_000).encode()
    yield False, "one-letter words", "/wipe", one_letter_words(8 << 20)
    yield False, "dots", "/hangul", b"1 199998\n" + b"#." * 99_999
    yield True, "400 images", "/hangul", images(400).encode()
    with service() as server:
        for problem in ["wipe", "hangul", "fill"]:
            query = "seed=1&practice=true" if problem == "fill" else "seed=1"
            tests = json.loads(server.post(f"/{problem}/suite?{query}", b"")[1])["tests"]
            made = [
                json.loads(server.post(f"/{problem}/generate", as_json(**it["recipe"]))[1]) for it in tests
            ]
            attempts = [{"recipe": test["recipe"], "output": test["expected"]} for test in made]
            yield True, "a new suite", f"/{problem}/grade", as_json(tests=attempts)
            test = max(made, key=lambda test: len(test["input"]))
            files = as_json(input=test["input"], expected=test["expected"], output="x")
            for route, body in [
                ("", test["input"].encode()),
                ("/validate", test["input"].encode()),
                ("/judge", files),
            ]:
                yield True, "the largest test", f"/{problem}{route}", body
            for version in sorted({2, tests[0]["recipe"]["version"]}):
                for size in ["small", "edge", "max"]:
                    recipe = as_json(seed=1, version=version, size=size)
                    yield True, f"{size}, version {version}", f"/{problem}/generate", recipe


def measure(path: str, body: bytes) -> tuple[float, float, float, float]:
    """Milliseconds and MiB: estimated, and then real. The time is the least of three."""
    with TemporaryFile() as log:
        with service("--cache-bytes", "0", "--timeout-ms", "60000", log=log) as server:
            server.post("/fill", b"a#d")
            before = server.peak_mib()
            first = server.post(path, body)[1]
            mib = server.peak_mib() - before
            replies = [first, server.post(path, body)[1], server.post(path, body)[1]]
        log.seek(0)
        estimate = [line for line in map(json.loads, log) if line["message"] == "estimated"][-1]
    timings = [json.loads(reply)["timing"] for reply in replies]
    real_us = min(timing["parse_us"] + timing["solve_us"] for timing in timings)
    return estimate["nanos"] / 1e6, estimate["bytes"] / (1 << 20), real_us / 1000, mib


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    for is_ordinary, name, route, content in cases(Path(sys.argv[1]).read_text(), snippets(sys.argv[2:])):
        estimated_ms, estimated_mib, ms, real_mib = measure(route, content)
        ratio = ms / estimated_ms
        mark = "  MISSED" if ratio > 2 or (is_ordinary and ratio < 1 / 3) else ""
        print(
            f"{route:17}{name:36}{ms:9.2f} ms, {ratio:5.2f} of its estimate;"
            f"{real_mib:6.1f} MiB of {estimated_mib:5.1f}{mark}",
            flush=True,
        )
