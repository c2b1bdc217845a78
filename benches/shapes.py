"""Times wipe's and hangul's operations on inputs of several shapes, at two sizes ten times apart.

Usage: python3 benches/shapes.py NOVEL.txt [SHAPE...]

Each figure is the least of five runs, which take turns with their baselines. A command's time includes
starting it. With EARLIER naming another build's binary, that is timed too.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

from harness import BINARY, Server, service, tower
from inputs import hangul_shapes, wipe_shapes

RUNS = 5
SMALL_BYTES = 1_000_000
LARGE_BYTES = 10 * SMALL_BYTES
# The newest generator that the earlier build has too.
VERSION = 4
# `validate` exits with 1 for an input that is past the statement's bounds.
EXIT_CODES = {"solve": 0, "validate": 1}

Work = Callable[[], None]


@dataclass
class Build:
    name: str
    binary: Path
    server: Server


def run(*command: str | Path, worst_exit_code: int = 0) -> None:
    environment = os.environ | {"LC_ALL": "C"}
    ended = subprocess.run(command, capture_output=True, env=environment)
    if not 0 <= ended.returncode <= worst_exit_code:
        raise RuntimeError(f"{command} failed: {ended.stderr.decode()}")


def post(server: Server, path: str, body: bytes) -> None:
    status, reply = server.post(path, body)
    if status != 200:
        raise RuntimeError(f"{path} failed: {reply.decode()}")


def least_milliseconds(works: dict[str, Work]) -> dict[str, float]:
    least = dict.fromkeys(works, float("inf"))
    for _ in range(RUNS):
        for name, work in works.items():
            start = time.perf_counter()
            work()
            least[name] = min(least[name], 1000 * (time.perf_counter() - start))
    return least


def time_input(problem: str, text: str, builds: list[Build]) -> dict[str, float]:
    body = text.encode()
    with NamedTemporaryFile() as file:
        Path(file.name).write_bytes(body)
        works: dict[str, Work] = {"wc -w": partial(run, "wc", "-w", file.name)}
        for build in builds:
            for operation, code in EXIT_CODES.items():
                command = partial(run, build.binary, operation, problem, file.name, worst_exit_code=code)
                works[f"{build.name}{operation}"] = command
            for path in [f"/{problem}", f"/{problem}/validate"]:
                works[f"{build.name}POST {path}"] = partial(post, build.server, path, body)
        return least_milliseconds(works)


def report_shape(problem: str, shape: str, make: Callable[[int], str], builds: list[Build]) -> None:
    small_text = make(SMALL_BYTES)
    large_text = make(LARGE_BYTES)
    small = time_input(problem, small_text, builds)
    large = time_input(problem, large_text, builds)
    print(f"{problem}, {shape}: {len(small_text):,} and {len(large_text):,} bytes")
    for name in large:
        growth = large[name] / small[name]
        ratio = large[name] / large["wc -w"]
        times = f"{small[name]:7.1f} and {large[name]:7.1f} ms"
        print(f"  {name:32}{times}, {growth:4.1f} times as long, {ratio:5.2f} of wc -w", flush=True)


def report_generating(problem: str, builds: list[Build]) -> None:
    works: dict[str, Work] = {}
    for size in ["small", "edge", "max"]:
        path = f"/{problem}/generate?size={size}&version={VERSION}"
        for build in builds:
            works[f"{build.name}{size}"] = partial(post, build.server, path, b"")
    print(f"{problem}, generating with fresh seeds")
    for name, milliseconds in least_milliseconds(works).items():
        print(f"  {name:32}{milliseconds:7.1f} ms", flush=True)


def main(prose: str, wanted: list[str]) -> None:
    binaries = {"": BINARY}
    if "EARLIER" in os.environ:
        binaries["EARLIER "] = Path(os.environ["EARLIER"])
    wipe = wipe_shapes(prose) | {"tower": lambda size: tower(size // 20)}
    with ExitStack() as servers:
        builds = []
        for name, binary in binaries.items():
            builds.append(Build(name, binary, servers.enter_context(service(binary=binary))))
        for problem, shapes in [("wipe", wipe), ("hangul", hangul_shapes())]:
            for shape, make in shapes.items():
                if not wanted or shape in wanted:
                    report_shape(problem, shape, make, builds)
            report_generating(problem, builds)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).read_text(), sys.argv[2:])
