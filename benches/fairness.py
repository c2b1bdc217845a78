"""Times three verdicts alone, and then beside each kind of heavy or stalled request.

Usage: python3 benches/fairness.py [WORD]    (only the scenes whose title has the word)

`bursts.py` has the loads of a contest's end.
"""

import gzip
import http.client
import json
import resource
import socket
import sys
import time
import zlib
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random

from harness import ROOT, Server, one_letter_words, service

SECONDS = 14
CLIENTS = 16
CONNECTIONS_A_SECOND = 2000
# More than the server keeps open.
MOST_HANGING = 6000
BODY_BYTES = 16 << 20
# How often each verdict is asked for, in turn with the others.
CALLS_A_SECOND = 7.2

Statuses = Counter[str]


def head(path: str, length: int, extra: str = "") -> bytes:
    return f"POST {path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {length}\r\n{extra}\r\n".encode()


def status(connection: socket.socket) -> str:
    reply = http.client.HTTPResponse(connection)
    reply.begin()
    reply.read()
    return str(reply.status)


def flood(request: bytes, port: int) -> Statuses:
    """Each client sends the request again as soon as it is answered or refused."""
    end = time.monotonic() + SECONDS

    def client(_: int) -> Statuses:
        statuses = Statuses()
        while time.monotonic() < end:
            with socket.create_connection(("127.0.0.1", port)) as connection:
                connection.sendall(request)
                statuses[status(connection)] += 1
        return statuses

    with ThreadPoolExecutor(CLIENTS) as clients:
        return sum(clients.map(client, range(CLIENTS)), Statuses())


def abandon(request: bytes, port: int) -> Statuses:
    """Opens connection after connection, and leaves each hanging once its bytes are sent."""
    start = time.monotonic()
    statuses = Statuses()
    hanging: deque[socket.socket] = deque()
    while time.monotonic() < start + SECONDS:
        hanging.append(socket.create_connection(("127.0.0.1", port)))
        with suppress(ConnectionError):
            hanging[-1].sendall(request)
        statuses["left hanging"] += 1
        next_is_due = start + statuses["left hanging"] / CONNECTIONS_A_SECOND
        time.sleep(max(0, next_is_due - time.monotonic()))
        if len(hanging) > MOST_HANGING:
            hanging.popleft().close()
    return statuses


def post(path: str, body: bytes) -> bytes:
    return head(path, len(body)) + body


def verdicts(server: Server) -> dict[str, Callable[[int], bytes]]:
    """For each verdict, the request of each call."""
    recipe = {"seed": 1, "size": "max", "version": 2}
    key = json.loads(server.post("/wipe/generate", json.dumps(recipe).encode())[1])["expected"]
    cached = json.dumps({"recipe": recipe, "output": key}).encode()
    server.post("/wipe/judge", cached)
    text = "1\n" + "the cat sat\n*   *   *\n" * 190 + "#\n"
    small = json.dumps({"input": text, "output": text[2:]}).encode()

    def first_grade(call: int) -> bytes:
        sizes = enumerate(["small", "edge", "max"] * 10, 30 * call)
        tests = [{"recipe": {"seed": seed, "size": size, "version": 2}, "output": ""} for seed, size in sizes]
        return post("/hangul/grade", json.dumps({"tests": tests}).encode())

    return {
        "9 KB judge": lambda _: post("/wipe/judge", small),
        "cached max wipe": lambda _: post("/wipe/judge", cached),
        "first hangul grade": first_grade,
    }


def probe(port: int, requests: dict[str, Callable[[int], bytes]]) -> dict[str, tuple[list[float], Statuses]]:
    """Each call connects afresh, and is timed from then."""
    results: dict[str, tuple[list[float], Statuses]] = {name: ([], Statuses()) for name in requests}
    first = time.monotonic()
    for call in range(int(SECONDS * CALLS_A_SECOND)):
        time.sleep(max(0, first + call / CALLS_A_SECOND - time.monotonic()))
        for name, (times, statuses) in results.items():
            request = requests[name](call)
            start = time.monotonic()
            with socket.create_connection(("127.0.0.1", port)) as connection:
                connection.sendall(request)
                statuses[status(connection)] += 1
            times.append(1000 * (time.monotonic() - start))
        if time.monotonic() > first + SECONDS:
            break
    return results


def beside(title: str, load: Callable[[int], Statuses], alone: dict[str, float]) -> None:
    """`alone` gets the medians of the first scene. The allowance is ten times that, plus 50 ms."""
    with service("--workers", "2") as server, ProcessPoolExecutor(1) as other:
        requests = verdicts(server)
        heavy = other.submit(load, server.port)
        results = probe(server.port, requests)
        print(f"{title}: {dict(heavy.result())}, peak {server.peak_mib():.0f} MiB")
    for name, (times, statuses) in results.items():
        p50, p99 = (sorted(times)[len(times) * rank // 100] for rank in (50, 99))
        share = p99 / (10 * alone.setdefault(name, p50) + 50)
        print(f"  {name:19} p50 {p50:6.1f} ms, p99 {p99:6.1f} ms, {share:.2f} of allowed, {dict(statuses)}")


def idle(_: int) -> Statuses:
    return Statuses()


def empty_blocks() -> bytes:
    """Four empty deflate blocks fit in five bytes."""
    body = gzip.compress(b"")
    body = body[:10] + b"\x02\x08\x20\x80\x00" * (BODY_BYTES // 5 - 5) + body[10:]
    assert zlib.decompress(body, 31) == b""
    return body


def long_prose() -> str:
    """4 MB of paragraphs, each of the practice paragraphs' words in another order."""
    words = (ROOT / "src/problems/fill/practice.txt").read_text().split()
    random = Random(1)
    return "".join(" ".join(random.choices(words, k=100)) + ".\n\n" for _ in range(7000))


def steady_reader(bytes_a_second: int) -> None:
    """It reads for SECONDS while other requests wait for memory, and must then get the rest."""
    stars = b"1\n" + b"*" * 15_000_000 + b"\n#\n"
    with (
        service("--max-buffered-bytes", "180000000") as server,
        socket.create_connection(("127.0.0.1", server.port)) as connection,
        ProcessPoolExecutor(1) as other,
    ):
        connection.sendall(post("/wipe", stars))
        reply = http.client.HTTPResponse(connection)
        reply.begin()
        heavy = other.submit(flood, post("/wipe", stars), server.port)
        for _ in range(10 * SECONDS):
            reply.read(bytes_a_second // 10)
            time.sleep(0.1)
        try:
            outcome = f"whole, to its last {len(reply.read())} bytes"
        except (http.client.IncompleteRead, ConnectionError):
            outcome = "cut off"
        print(f"a reply read at {bytes_a_second} bytes a second: {outcome}; the load {dict(heavy.result())}")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    zipped = empty_blocks()
    stars = b"1\n" + b"*" * (BODY_BYTES - 5) + b"\n#\n"
    nested = ">" * 250_000 + " a#d\n" + "b\n" * 125_000
    floods = {
        **{
            f"fills of {count} all-blank words": post("/fill", b"###### " * count)
            for count in (1, 30, 300, 3000)
        },
        **{f"wipes of {kib} KiB": post("/wipe", one_letter_words(kib << 10)) for kib in (16, 256, 16384)},
        "suites of deeply nested prose": post("/fill/suite", json.dumps({"prose": nested}).encode()),
        "suites of long prose": post("/fill/suite", json.dumps({"prose": long_prose()}).encode()),
        "fills of deeply nested prose": post("/fill", nested.encode()),
        "empty deflate blocks": head("/wipe", len(zipped), "Content-Encoding: gzip\r\n") + zipped,
    }
    hanging = {
        "uploads that stall at once": head("/wipe", len(stars)),
        "uploads that stall at the end": post("/wipe", stars)[:-1],
        "replies that are never read": post("/wipe", stars),
    }
    word = "".join(sys.argv[1:])
    unloaded: dict[str, float] = {}
    beside("alone", idle, unloaded)
    for send, scenes in [(flood, floods), (abandon, hanging)]:
        for title, each in scenes.items():
            if word in title:
                beside(title, partial(send, each), unloaded)
    for rate in [1_000_000, 200_000, 50_000] if word in "steady readers" else []:
        steady_reader(rate)
