"""The loads of a contest's end, on a server with its default flags and two workers.

Usage: python3 benches/bursts.py BOOK.txt    (3 MB or so of prose)
"""

import gzip
import json
import os
import resource
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from fairness import Statuses, head, post, status
from harness import Server, hidden, service
from inputs import novel

SUBMISSIONS = 200
CHUNKED_FILL = b"POST /fill HTTP/1.1\r\nHost: bench\r\nTransfer-Encoding: chunked\r\n\r\n"


def send(server: Server, requests: list[bytes], clients: int) -> tuple[float, Statuses]:
    """The seconds that they take together. None is tried again."""

    def call(request: bytes) -> str:
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(request)
            return status(connection)

    start = time.monotonic()
    with ThreadPoolExecutor(clients) as pool:
        statuses = Counter(pool.map(call, requests))
    return time.monotonic() - start, statuses


def show(title: str, result: tuple[float, Statuses], alone: float = 0) -> float:
    seconds, statuses = result
    ratio = f", {seconds / alone:.2f} times as long" if alone else ""
    print(f"{title}: {seconds:.2f} s{ratio}, {dict(statuses)}", flush=True)
    return seconds


def right_grade(server: Server, version: int) -> bytes:
    tests = json.loads(server.post(f"/wipe/suite?seed=1&version={version}", b"")[1])["tests"]
    for test in tests:
        _, expected = server.post("/wipe/generate?only=expected", json.dumps(test["recipe"]).encode())
        test["output"] = expected.decode()
    return post("/wipe/grade", json.dumps({"tests": tests}).encode())


def last_input(seed: int) -> bytes:
    return post(f"/wipe/generate?seed={seed}&version=3&test=32-deepest&only=input", b"")


def hangul_grade(server: Server) -> bytes:
    tests = json.loads(server.post("/hangul/suite?seed=1&version=4", b"")[1])["tests"]
    attempts = [{"recipe": test["recipe"], "output": ""} for test in tests]
    return post("/hangul/grade", json.dumps({"tests": attempts}).encode())


def chunk(data: bytes) -> bytes:
    return b"%x\r\n%s\r\n" % (len(data), data)


@contextmanager
def slow_uploads(server: Server) -> Iterator[None]:
    """Two chunked uploads that go on at 40 KB a second."""
    stop = Event()

    def upload() -> None:
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(CHUNKED_FILL + chunk(b"a " * 20_000))
            while not stop.wait(0.1):
                connection.sendall(chunk(b"a " * 2000))

    with ThreadPoolExecutor(2) as pool:
        pool.submit(upload)
        pool.submit(upload)
        time.sleep(0.5)
        yield
        stop.set()


@contextmanager
def busy_cores() -> Iterator[None]:
    """Other programs, as on a judge's host."""
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count() or 1)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


@contextmanager
def slow_readers(server: Server, request: bytes, clients: int, bytes_a_second: int) -> Iterator[None]:
    stop = Event()

    def read() -> None:
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(request)
            while not stop.wait(0.1):
                connection.recv(bytes_a_second // 10)

    with ThreadPoolExecutor(clients) as pool:
        for _ in range(clients):
            pool.submit(read)
        time.sleep(1)
        yield
        stop.set()


def ordinary_work(server: Server, book: str) -> None:
    lines = novel(book, 1_100_000).splitlines()[1:-1]
    wipe = post("/wipe", json.dumps({"cases": [lines]}).encode())
    show("30 wipes of 1.1 MB at once, as `cases`", send(server, [wipe] * 30, 30))

    grade = hangul_grade(server)
    few = show("1,000 hangul grades from 4 clients", send(server, [grade] * 1000, 4))
    show("  all at once", send(server, [grade] * 1000, 1000), few)
    alone = show("one of them", send(server, [grade], 1))
    with slow_readers(server, last_input(1), clients=60, bytes_a_second=200_000):
        show("  beside 60 slow readers of a test", send(server, [grade], 1), alone)

    text = hidden(book[100_000:119_000]).encode()
    zipped = gzip.compress(text)
    ways = {
        "gzipped": head("/fill", len(zipped), "Content-Encoding: gzip\r\n") + zipped,
        "chunked": CHUNKED_FILL + chunk(text) + chunk(b""),
    }
    for way, request in ways.items():
        alone = show(f"a fill of 19 KB, {way}", send(server, [request], 1))
        with slow_uploads(server):
            show("  beside two slow uploads", send(server, [request], 1), alone)

    rules = ("_" * 72 + "\n\n") * 1500
    document = post("/fill?blank=_", (book[:1_000_000] + rules).encode())
    show("1 MB of prose with 1,500 rules of underscores", send(server, [document], 1))

    half = post("/fill", hidden(book[:1_500_000]).encode())
    alone = show("a book of 1.5 MB", send(server, [half], 1))
    with busy_cores():
        show("  while other programs fill the cores", send(server, [half], 1), alone)


def grades(server: Server, others: ThreadPoolExecutor) -> None:
    # Generator 3's wipe suite has the largest outputs.
    grade = right_grade(server, version=3)
    few = show(
        f"{SUBMISSIONS} grades of {len(grade):,} bytes from 4 clients", send(server, [grade] * SUBMISSIONS, 4)
    )
    show("  all at once", send(server, [grade] * SUBMISSIONS, SUBMISSIONS), few)
    show(
        f"{SUBMISSIONS} calls for a new test at once",
        send(server, [last_input(2)] * SUBMISSIONS, SUBMISSIONS),
    )

    def huge(first: int) -> bytes:
        recipes = ({"seed": seed, "size": "max", "version": 2} for seed in range(first, first + 200))
        return post(
            "/wipe/grade", json.dumps({"tests": [{"recipe": it, "output": ""} for it in recipes]}).encode()
        )

    medium_grade = right_grade(server, version=4)
    heavy = others.submit(send, server, [huge(0), huge(200)], 2)
    time.sleep(0.3)
    show("a cached grade of generator 4", send(server, [medium_grade], 1))
    show("  and then one of generator 3, which is a large job", send(server, [grade], 1))
    show("  beside two grades of 200 new `max` tests", heavy.result())


def books(server: Server, others: ThreadPoolExecutor, book: bytes) -> None:
    one = show("one book", send(server, [book], 1))
    for count in [2, 3]:
        show(f"  {count} at once", send(server, [book] * count, count), one)
    alone = show("a suite's last input", send(server, [last_input(3)], 1))
    heavy = others.submit(send, server, [book] * 2, 2)
    time.sleep(0.5)
    show("  beside two books", send(server, [last_input(4)], 1), alone)
    heavy.result()
    stars = post("/wipe", b"1\n" + b"*" * 12_000_000 + b"\n#\n")
    with slow_readers(server, stars, clients=4, bytes_a_second=50_000):
        show("  beside four slow readers", send(server, [last_input(5)], 1), alone)
    heavy = others.submit(send, server, [book] * 2, 2)
    time.sleep(0.3)
    print(f"peak {server.peak_mib():.0f} MiB")
    server.process.terminate()
    show("two books, with SIGTERM after 0.3 s", heavy.result())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    prose = Path(sys.argv[1]).read_text()
    with service("--workers", "2") as running, ThreadPoolExecutor(1) as background:
        ordinary_work(running, prose)
        grades(running, background)
        books(running, background, post("/fill", hidden(prose).encode()))
