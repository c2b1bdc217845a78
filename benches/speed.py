"""Measures each speed against its baseline, turn and turn about in one run.

Usage: python3 benches/speed.py SNIPPETS.jsonl...    (needs wrk, nginx and symspellpy)

With EARLIER naming another build's binary, each is also measured against that.
"""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile

from symspellpy.symspellpy import SymSpell
from symspellpy.verbosity import Verbosity

from harness import BINARY, ROOT, Server, free_port, images, nginx, service, snippets, tower

FIXED_REPLY = """
worker_processes 2; pid /tmp/nginx.pid; events {}
http { access_log off; keepalive_requests 1000000;
       client_body_temp_path /tmp/a; proxy_temp_path /tmp/b; fastcgi_temp_path /tmp/c;
       uwsgi_temp_path /tmp/d; scgi_temp_path /tmp/e;
       server { listen 127.0.0.1:PORT; location / { return 200 "cat\\n*\\n#\\n"; } } }
"""

WRK_SCRIPT = """
wrk.method = "POST"
wrk.body = io.open("SAMPLE"):read("*a")
done = function(summary, latency)
  local failed = summary.errors.status + summary.errors.read + summary.errors.timeout
  print("RESULT", failed, summary.requests / summary.duration * 1e6,
        latency:percentile(50) / 1000, latency:percentile(99) / 1000)
end
"""

# A rate or a time, then p50 and p99 in milliseconds.
Sample = tuple[float, float, float]


def compare(
    name: str, unit: str, rounds: int, ours: Callable[[], Sample], theirs: Callable[[], Sample]
) -> None:
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    ratios = sorted(own[0] / other[0] for own, other in pairs)
    print(f"{name}: ratio {median(ratios):.3f} ({ratios[0]:.3f} to {ratios[-1]:.3f})")
    for side, label in enumerate(["puzzle-judge", "baseline"]):
        value, p50, p99 = (median(pair[side][field] for pair in pairs) for field in range(3))
        print(f"  {label:12} {value:10.3f} {unit}, p50 {p50:.3f} ms, p99 {p99:.3f} ms", flush=True)


def summarise(seconds: list[float]) -> Sample:
    times = sorted(1000 * each for each in seconds)
    return sum(times) / len(times), times[len(times) // 2], times[len(times) * 99 // 100]


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def http(earlier: Path | None) -> None:
    port = free_port()
    with (
        NamedTemporaryFile("w") as script,
        service() as ours,
        nginx(FIXED_REPLY.replace("PORT", str(port)), port) as theirs,
    ):
        Path(script.name).write_text(WRK_SCRIPT.replace("SAMPLE", str(ROOT / "tests/data/wipe-1.in")))

        def load(server: Server) -> Sample:
            command = ["wrk", "-t1", "-c64", "-d3s", "-s", script.name, f"{server.url}/wipe"]
            failed, rate, p50, p99 = map(float, subprocess.check_output(command).split(b"RESULT")[1].split())
            if failed:
                raise RuntimeError(f"{failed} requests failed")
            return rate, p50, p99

        compare("POST /wipe against nginx", "requests/s", 7, lambda: load(ours), lambda: load(theirs))
        if earlier:
            with service(binary=earlier) as old:
                compare("POST /wipe against EARLIER", "requests/s", 7, lambda: load(ours), lambda: load(old))


def against_wc(problem: str, text: str, earlier: Path | None) -> None:
    with NamedTemporaryFile("w") as file:
        Path(file.name).write_text(text)
        environment = os.environ | {"LC_ALL": "C"}

        def runs(*command: str) -> Sample:
            def once() -> None:
                subprocess.run([*command, file.name], stdout=subprocess.DEVNULL, env=environment, check=True)

            return summarise([timed(once) for _ in range(20)])

        name = f"solve {problem} against wc -w"
        ours = partial(runs, str(BINARY), "solve", problem)
        compare(name, "ms", 7, ours, partial(runs, "wc", "-w"))
        if earlier:
            compare(
                f"solve {problem} against EARLIER",
                "ms",
                7,
                ours,
                partial(runs, str(earlier), "solve", problem),
            )


def fill(sets: list[str], earlier: Path | None) -> None:
    speller = SymSpell(max_dictionary_edit_distance=2)
    speller.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    patterns = [
        [word for word in re.findall("[a-z#]+", text.lower()) if "#" in word] for text in snippets(sets)
    ]

    def look_up(words: list[str]) -> None:
        # The least search that finds every word that fits: no further than the blanks reach.
        for word in words:
            speller.lookup(word, Verbosity.ALL, max_edit_distance=min(2, word.count("#")))

    def theirs() -> Sample:
        return summarise([timed(partial(look_up, words)) for words in patterns])

    def ours(binary: Path = BINARY) -> Sample:
        table = subprocess.check_output([binary, "model", "eval", joined.name], text=True)
        mean, p50, p99 = map(float, table.splitlines()[1].split()[-3:])
        return mean, p50, p99

    with NamedTemporaryFile() as joined:
        Path(joined.name).write_bytes(b"\n".join(Path(name).read_bytes() for name in sets))
        compare("fill against symspellpy", "ms a snippet", 9, ours, theirs)
        if earlier:
            compare("fill against EARLIER", "ms a snippet", 9, ours, partial(ours, earlier))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    other = Path(os.environ["EARLIER"]) if "EARLIER" in os.environ else None
    http(other)
    against_wc("hangul", images(400), other)
    against_wc("wipe", tower(500_000), other)
    fill(sys.argv[1:], other)
