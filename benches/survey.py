"""Times every operation on small and large inputs of several shapes, by HTTP and on the command line.

Usage: python3 benches/survey.py BOOK.txt [WORD]    (only the rows whose name has the word)

Each time is the least of three, with the default flags. With EARLIER naming another build's binary, a
row also has its ratio to that.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import BINARY, EARLIER, Server, hidden, service
from inputs import hangul_shapes, wipe_shapes

EXACT_SIZES = [10_000, 4_000_000]
PROSE_SIZES = [2_000, 500_000]


@dataclass
class Row:
    name: str
    path: str
    body: bytes
    arguments: list[str]
    # By name, for the command's working folder.
    files: dict[str, str]


def as_json(**fields: object) -> bytes:
    return json.dumps(fields).encode()


def rows_of_input(server: Server, problem: str, shape: str, text: str) -> Iterator[Row]:
    name = f"{problem}, {shape}, {len(text) // 1000} KB"
    output = server.post(f"/{problem}?format=text", text.encode())[1].decode()
    files = {"in": text, "ans": output, "out": output, "wrong": output[: len(output) // 2] + "x\n"}
    yield Row(f"solve {name}", f"/{problem}", text.encode(), ["solve", problem, "in"], files)
    yield Row(f"validate {name}", f"/{problem}/validate", text.encode(), ["validate", problem, "in"], files)
    for verb, file in [("accept", "out"), ("reject", "wrong")]:
        body = as_json(input=text, expected=output, output=files[file])
        yield Row(f"{verb} {name}", f"/{problem}/judge", body, ["judge", problem, "in", file, "ans"], files)


def rows(server: Server, book: str) -> Iterator[Row]:
    for problem, shapes in [("wipe", wipe_shapes(book)), ("hangul", hangul_shapes())]:
        for shape, make in shapes.items():
            for size in EXACT_SIZES:
                yield from rows_of_input(server, problem, shape, make(size))
    middle = book[len(book) // 4 :]
    for size in PROSE_SIZES:
        yield from rows_of_input(server, "fill", "a novel", hidden(middle[:size]))
        lost = middle[:size].encode("ascii", "replace").decode().replace("?", "\ufffd")
        for mark, text in [("_", hidden(middle[:size]).replace("#", "_")), ("\ufffd", lost)]:
            body = as_json(input=text, blank=mark, format="restored")
            arguments = ["solve", "fill", "--blank", mark, "--restored", "in"]
            yield Row(f"restore {mark}, {size // 1000} KB", "/fill", body, arguments, {"in": text})
    for problem in ["wipe", "hangul", "fill"]:
        for test_size in ["small", "max"]:
            body = as_json(seed=1, size=test_size, version=4)
            flags = ["--seed", "1", "--size", test_size, "--version", "4", "--force", "--out", "test"]
            name = f"generate {problem}, {test_size}"
            yield Row(name, f"/{problem}/generate", body, ["generate", problem, *flags], {})
    arguments = ["generate", "fill", "--suite", "--prose", "book", "--force", "--out", "suite"]
    yield Row("suite of a book", "/fill/suite", as_json(prose=book), arguments, {"book": book})


def least_milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def by_http(row: Row, server: Server) -> float:
    def call() -> None:
        status, reply = server.post(row.path, row.body)
        if status != 200:
            raise RuntimeError(f"{row.name}: {reply!r}")

    return least_milliseconds(call)


def by_command(row: Row, binary: Path) -> float:
    with TemporaryDirectory() as folder:
        for name, text in row.files.items():
            Path(folder, name).write_text(text)
        run = partial(subprocess.run, [binary, *row.arguments], cwd=folder, capture_output=True, check=False)
        return least_milliseconds(run)


def shown(ours: float, earlier: float | None) -> str:
    return f"{ours:8.2f} ms" + (f" ({ours / earlier:4.2f})" if earlier else "")


def main(book: str, word: str) -> None:
    with ExitStack() as stack:
        ours = stack.enter_context(service())
        earlier = stack.enter_context(service(binary=EARLIER)) if EARLIER else None
        for row in rows(ours, book):
            if word not in row.name:
                continue
            route = shown(by_http(row, ours), by_http(row, earlier) if earlier else None)
            command = shown(by_command(row, BINARY), by_command(row, EARLIER) if EARLIER else None)
            print(f"{row.name:56} HTTP {route}   command {command}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).read_text(), "".join(sys.argv[2:]))
