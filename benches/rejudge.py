"""The server's CPU time to grade many submissions on a suite, with its cache and without.

Usage: python3 benches/rejudge.py [ROUNDS]
"""

import json
import sys
from typing import Any

from harness import Server, service


def post(server: Server, path: str, body: bytes) -> dict[str, Any]:
    status, reply = server.post(path, body)
    if status != 200:
        raise RuntimeError(reply)
    return dict(json.loads(reply)) | {"timing": None}


def submissions(server: Server, problem: str) -> list[bytes]:
    """One that is right, and for each test one that is wrong on it."""
    recipes = [test["recipe"] for test in post(server, f"/{problem}/suite", b'{"seed": 1}')["tests"]]
    keys = [
        post(server, f"/{problem}/generate", json.dumps(recipe).encode())["expected"] for recipe in recipes
    ]

    def wrong_on(failed: int) -> bytes:
        outputs = [f"x{key}" if number == failed else key for number, key in enumerate(keys)]
        tests = [
            {"recipe": recipe, "output": output} for recipe, output in zip(recipes, outputs, strict=True)
        ]
        return json.dumps({"tests": tests}).encode()

    return [wrong_on(failed) for failed in range(-1, len(keys))]


def rejudge(problem: str, rounds: int) -> None:
    with service() as cached, service("--cache-bytes", "0") as uncached:
        bodies = submissions(cached, problem)
        post(cached, f"/{problem}/grade", bodies[0])
        before = [cached.cpu_seconds(), uncached.cpu_seconds()]
        for body in bodies * rounds:
            grades = [post(server, f"/{problem}/grade", body) for server in (cached, uncached)]
            if grades[0] != grades[1]:
                raise RuntimeError("the cache changed a grade")
        with_cache, without = cached.cpu_seconds() - before[0], uncached.cpu_seconds() - before[1]
    print(
        f"{problem}, {len(bodies) * rounds} submissions of {len(bodies[0]) / 1000:.0f} KB: "
        f"{with_cache:.2f} s with the cache, {without:.2f} s without, ratio {with_cache / without:.3f}",
        flush=True,
    )


if __name__ == "__main__":
    for name in ["wipe", "hangul"]:
        rejudge(name, int(sys.argv[1]) if len(sys.argv) > 1 else 3)
