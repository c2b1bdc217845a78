"""Measures start-up, peak memory, and how both time and memory grow with the input. Linux only.

Usage: python3 benches/memory.py SNIPPETS.jsonl...
"""

import json
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from statistics import median

from fairness import long_prose
from harness import Server, images, one_letter_words, service, snippets, tower

BODY_BYTES = 15 << 20


def at_rest(texts: list[str]) -> None:
    starts = []
    for _ in range(9):
        start = time.perf_counter()
        with service() as server:
            server.post("/fill", texts[0].encode())
            starts.append(time.perf_counter() - start)
    with service() as server:
        for text in islice(cycle(texts), 1000):
            server.post("/fill", text.encode())
        print(f"start to first fill reply: {1000 * median(starts):.0f} ms")
        print(f"peak after 1,000 snippets: {server.peak_mib():.0f} MiB")


def growth(problem: str, small: str, large: str) -> None:
    def cost(text: str) -> tuple[float, float]:
        with service("--workers", "1") as server:
            before = server.peak_mib()
            replies = [json.loads(server.post(f"/{problem}", text.encode())[1]) for _ in range(7)]
            return min(reply["timing"]["total_us"] for reply in replies) / 1000, server.peak_mib() - before

    small_ms, small_mib = cost(small)
    large_ms, large_mib = cost(large)
    print(
        f"{problem}, {len(large) / len(small):.1f} times the input: "
        f"{large_ms / small_ms:.1f} times the time ({large_ms:.0f} ms), "
        f"{large_mib / small_mib:.1f} times the memory ({large_mib:.0f} MiB)"
    )


def one_request(name: str, path: str, body: bytes) -> None:
    with service() as server:
        server.post("/fill", b"a#d")
        before = server.peak_mib()
        status, _ = server.post(path, body)
        print(
            f"{name}, {len(body) / 1000:.0f} KB: adds {server.peak_mib() - before:.0f} MiB, status {status}"
        )


def wave(server: Server, requests: list[tuple[str, bytes]], clients: int) -> Counter[int]:
    with ThreadPoolExecutor(clients) as pool:
        return Counter(pool.map(lambda request: server.post(*request)[0], requests))


def waves(workers: int) -> None:
    """Each wave meets whatever the allocator has kept of the one before."""
    words = one_letter_words(BODY_BYTES)
    distinct = ("1\n" + tower(BODY_BYTES // 6)[2:-3].replace("\n", " ") + "\n#\n").encode()
    keys = [json.dumps({"input": f"1\n{'*' * (2_000_000 + more)}\n#\n", "output": ""}) for more in range(40)]
    verdict = json.dumps({"input": words.decode(), "output": "x"}).encode()
    with service("--workers", str(workers), "--timeout-ms", "60000") as server:
        for name, requests, clients in [
            ("a warm cache", [("/wipe/judge", key.encode()) for key in keys], 4),
            ("heavy fills", [("/fill", b"a#d t#e c#t " * 6600)] * 64, 64),
            ("medium fills", [("/fill", b"a#d t#e c#t " * 500)] * 256, 64),
            ("cases of empty lines", [("/wipe", json.dumps({"cases": [[""] * 999_000]}).encode())] * 64, 64),
            ("images", [("/hangul", images(740).encode())] * 64, 8),
            ("distinct words", [("/wipe", distinct)] * 128, 16),
            ("one-letter words", [("/wipe", words)] * 128, 16),
            ("those as solves and as verdicts", [("/wipe", words), ("/wipe/judge", verdict)] * 64, 16),
        ]:
            statuses = dict(wave(server, requests, clients))
            print(
                f"{workers} workers, after {name}: peak {server.peak_mib():.0f} MiB, {statuses}", flush=True
            )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    texts = snippets(sys.argv[1:])
    at_rest(texts)
    growth("wipe", tower(90_000), tower(900_000))
    growth("hangul", images(60), images(600))
    prose = " ".join(islice(cycle(texts), 2000))
    growth("fill", prose[:19_000], prose[:190_000])
    one_request("fill of blanks", "/fill", b"#a " * 16_333)
    one_request("fill at both limits", "/fill", ("with# " * 250_000 + "😀" * 2_500_000).encode())
    one_request("JSON of the wrong type", "/wipe", b'{"cases": "' + b"\x7f" * BODY_BYTES + b'"}')
    one_request("a suite of brackets", "/fill/suite", json.dumps({"prose": "[" * 8_000_000}).encode())
    one_request("a suite of long prose", "/fill/suite", json.dumps({"prose": long_prose() * 3}).encode())
    for count in [2, 8, 16, 64]:
        waves(count)
