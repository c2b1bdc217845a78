"""The loads of a contest's end, on a server with its default flags and two workers.

Usage: python3 benches/bursts.py BOOK.txt    (3 MB or so of prose)
"""

import http.client
import json
import socket
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event

from fairness import Statuses, post, status
from harness import Server, hidden, service

SUBMISSIONS = 200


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


def right_grade(server: Server) -> bytes:
    """Generator 3's wipe suite has the largest outputs."""
    tests = json.loads(server.post("/wipe/suite?seed=1&version=3", b"")[1])["tests"]
    for test in tests:
        test["output"] = server.post("/wipe/generate?only=expected", json.dumps(test["recipe"]).encode())[
            1
        ].decode()
    return post("/wipe/grade", json.dumps({"tests": tests}).encode())


def last_input(seed: int) -> bytes:
    return post(f"/wipe/generate?seed={seed}&version=3&test=32-deepest&only=input", b"")


@contextmanager
def slow_readers(server: Server) -> Iterator[None]:
    """Four clients that read replies of 24 MB at 50 KB a second."""
    stop = Event()

    def read(reply: http.client.HTTPResponse) -> None:
        while not stop.wait(0.1):
            reply.read(5000)

    with ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(4))
        for _ in range(4):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            connection.sendall(post("/wipe", b"1\n" + b"*" * 12_000_000 + b"\n#\n"))
            reply = http.client.HTTPResponse(connection)
            reply.begin()
            pool.submit(read, reply)
        stack.callback(stop.set)
        yield


def grades(server: Server, others: ThreadPoolExecutor) -> None:
    grade = right_grade(server)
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

    heavy = others.submit(send, server, [huge(0), huge(200)], 2)
    time.sleep(0.3)
    show("a cached grade", send(server, [grade], 1))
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
    with slow_readers(server):
        show("  beside four slow readers", send(server, [last_input(5)], 1), alone)
    heavy = others.submit(send, server, [book] * 2, 2)
    time.sleep(0.3)
    print(f"peak {server.peak_mib():.0f} MiB")
    server.process.terminate()
    show("two books, with SIGTERM after 0.3 s", heavy.result())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with service("--workers", "2") as running, ThreadPoolExecutor(1) as background:
        grades(running, background)
        books(running, background, post("/fill", hidden(Path(sys.argv[1]).read_text()).encode()))
