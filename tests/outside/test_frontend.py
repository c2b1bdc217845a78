"""Runs the example frontend on programs that end in each way."""

import os
import subprocess
import sys

import pytest

from harness import BINARY, ROOT
from jury import run


@pytest.mark.parametrize(
    ("problem", "seconds", "command", "printed"),
    [
        ("wipe", 60, [BINARY, "solve", "wipe"], "accepted: "),
        ("fill", 60, [BINARY, "solve", "fill"], "partially_accepted: "),
        ("hangul", 60, ["printf", r"\377gnu"], "wrong_answer: 0 of"),
        ("hangul", 0.05, ["sh", "-c", "sleep 1000 & sleep 1000"], "time_limit_exceeded: 0 of"),
        ("hangul", 60, ["sh", "-c", '"$0" solve hangul; kill -SEGV $$', BINARY], "run_time_error: 0 of"),
        ("wipe", 60, ["yes"], "output_limit_exceeded: 0 of"),
    ],
)
def test_the_frontend_prints_the_verdict(server, problem, seconds, command, printed):
    flags = ["--url", server.url, "--seed", 1, "--time-limit", seconds]
    result = run(sys.executable, ROOT / "examples/frontend.py", problem, *flags, "--", *command)
    assert result.stdout.decode().startswith(printed), result
    assert result.returncode == (printed != "accepted: ")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_has_left_is_no_error(server, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, ROOT / "examples/frontend.py", "hangul", "--url", server.url, "--", "cat"]
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with os.fdopen(writer) as stdout:
        result = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=environment)
    assert result.stderr == b""
