"""Runs the example frontend on programs that end in each way."""

import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from runpy import run_path
from threading import Thread

import pytest

from harness import BINARY, ROOT
from jury import run


@pytest.mark.parametrize(
    ("problem", "seconds", "command", "printed"),
    [
        ("wipe", 60, [BINARY, "solve", "wipe"], "Accepted"),
        ("fill", 60, [BINARY, "solve", "fill"], "Partially accepted"),
        ("hangul", 60, ["printf", r"\377gnu"], "Wrong answer: 0 of"),
        ("hangul", 0.05, ["sh", "-c", "sleep 1000 & sleep 1000"], "Time limit exceeded: 0 of"),
        ("hangul", 60, ["sh", "-c", '"$0" solve hangul; kill -SEGV $$', BINARY], "Run time error: 0 of"),
        ("wipe", 60, ["yes"], "Output limit exceeded: 0 of"),
        ("wipe", 60, ["sh", "-c", "yes | head -c 4000000"], "Wrong answer: 0 of"),
        ("hangul", 60, ["sh", "-c", '"$0" solve hangul; printf %4000000s', BINARY], "Accepted"),
        ("hangul", 60, ["sh", "-c", '"$0" solve hangul; yes "" | head -c 900000; echo x', BINARY], "Wrong"),
    ],
)
def test_the_frontend_prints_the_verdict(server, problem, seconds, command, printed):
    flags = ["--url", server.url, "--seed", 1, "--time-limit", seconds, *["--practice"] * (problem == "fill")]
    result = run(sys.executable, ROOT / "examples/frontend.py", problem, *flags, "--", *command)
    assert result.stdout.decode().startswith(printed) and result.stdout.count(b"\n") == 1, result
    assert result.returncode == (printed != "Accepted")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_has_left_is_no_error(server, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, ROOT / "examples/frontend.py", "hangul", "--url", server.url, "--", "cat"]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with os.fdopen(writer) as stdout:
        result = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=environment)
    assert result.stderr == b""


def test_a_503_is_tried_again():
    statuses = [503, 503, 200]

    class Busy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(statuses.pop(0))
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(b"done")

    with HTTPServer(("127.0.0.1", 0), Busy) as busy:
        Thread(target=busy.serve_forever, daemon=True).start()
        assert (
            run_path(ROOT / "examples/frontend.py")["call"](f"http://127.0.0.1:{busy.server_port}") == b"done"
        )
        busy.shutdown()
