"""Measures `POST /wipe` with the sample, under the default flags: its instructions, and its rate.

Usage: cargo build --release --example baseline && python3 benches/small_request.py

It needs wrk and valgrind. With EARLIER naming another build's binary, that is measured too.
"""

import http.client
import subprocess
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile, TemporaryDirectory

from harness import BINARY, EARLIER, ROOT, free_port, running, service

SAMPLE = ROOT / "tests/data/wipe-1.in"
BASELINE = BINARY.parent / "examples/baseline"
ROUNDS = 7
WARM_UP_REQUESTS = 500
COUNTED_REQUESTS = 2000

WRK_SCRIPT = f"""
wrk.method = "POST"
wrk.body = io.open("{SAMPLE}"):read("*a")
done = function(summary)
  local failed = summary.errors.status + summary.errors.read + summary.errors.timeout
  print("RESULT", failed, summary.requests / summary.duration * 1e6)
end
"""


def instructions_in_all(binary: Path, requests: int) -> int:
    """Of a server's whole life, with all of its threads."""
    port = free_port()
    # As curl sends it.
    headers = {"Accept": "*/*", "Content-Type": "application/x-www-form-urlencoded"}
    with TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        callgrind = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={profile}"]
        with running([*callgrind, str(binary), "--listen", f"127.0.0.1:{port}"], port):
            connection = http.client.HTTPConnection("127.0.0.1", port)
            for _ in range(requests):
                connection.request("POST", "/wipe", SAMPLE.read_bytes(), headers)
                connection.getresponse().read()
            connection.close()
        return int(profile.read_text().split("\ntotals:")[1])


def instructions(binary: Path) -> int:
    few = instructions_in_all(binary, WARM_UP_REQUESTS)
    many = instructions_in_all(binary, WARM_UP_REQUESTS + COUNTED_REQUESTS)
    return (many - few) // COUNTED_REQUESTS


def rate(url: str) -> float:
    with NamedTemporaryFile("w") as script:
        Path(script.name).write_text(WRK_SCRIPT)
        printed = subprocess.check_output(["wrk", "-t1", "-c64", "-d2s", "-s", script.name, url], text=True)
    failed, requests_a_second = printed.split("RESULT")[1].split()
    if failed != "0":
        raise RuntimeError(f"{failed} requests failed")
    return float(requests_a_second)


def compare_rates() -> None:
    """The servers take turns, and each ratio is of two turns in one round."""
    with ExitStack() as stack:
        ours = stack.enter_context(service())
        reply = ours.post("/wipe", SAMPLE.read_bytes())[1].decode()
        port = free_port()
        baseline = stack.enter_context(running([str(BASELINE), f"127.0.0.1:{port}", reply], port))
        urls = {
            "this build": f"{ours.url}/wipe",
            "an axum handler": f"{baseline.url}/in-place",
            "one that calls spawn_blocking": f"{baseline.url}/on-a-thread",
        }
        if EARLIER:
            urls["EARLIER"] = stack.enter_context(service(binary=EARLIER)).url + "/wipe"
        rounds = [{name: rate(url) for name, url in urls.items()} for _ in range(ROUNDS)]
    for name in urls:
        typical = median(rates[name] for rates in rounds)
        ratios = sorted(rates["this build"] / rates[name] for rates in rounds)
        spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
        print(f"{name:30} {typical:8,.0f} a second; this build has {median(ratios):.2f} of that ({spread})")


if __name__ == "__main__":
    print(f"this build: {instructions(BINARY):,} instructions a request", flush=True)
    if EARLIER:
        print(f"EARLIER: {instructions(EARLIER):,} instructions a request", flush=True)
    compare_rates()
