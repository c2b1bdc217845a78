"""Runs the example frontend on programs that end in each way, with and without its sandbox."""

import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from runpy import run_path
from threading import Thread

import pytest

from harness import BINARY, ROOT

FRONTEND = ROOT / "examples/frontend.py"
PROSE = ROOT / "tests/data/prose.txt"
SOLVE = f"'{BINARY}' solve hangul"


@pytest.fixture
def frontend(server):
    def run(problem, flags, script, **options):
        """Grades a shell script. By default no time limit can be reached."""
        common = ["--url", server.url, "--seed", "1", "--time-limit", "60"]
        command = [sys.executable, FRONTEND, problem, *common, *flags, "--", "sh", "-c", script]
        return subprocess.run(command, text=True, timeout=300, **{"capture_output": True} | options)

    return run


def assert_prints(result, start):
    assert result.stdout.startswith(start) and result.stdout.count("\n") == 1, result
    assert result.returncode == (0 if start == "Accepted" else 1)


@pytest.mark.parametrize(
    ("problem", "flags", "script", "printed"),
    [
        ("wipe", [], f"'{BINARY}' solve wipe", "Accepted"),
        ("fill", ["--practice"], "tr -cd '#' | sed 's/#/e\\n/g'", "Partially accepted"),
        ("hangul", [], r"printf '\377gnu'", "Wrong answer: 0 of"),
        ("hangul", ["--time-limit", "0.05"], "sleep 1000 & sleep 1000", "Time limit exceeded: 0 of"),
        ("hangul", [], f"{SOLVE}; kill -SEGV $$", "Run time error: 0 of"),
        ("hangul", [], "yes", "Output limit exceeded: 0 of"),
        ("hangul", [], "trap '' XFSZ; while :; do yes; done", "Output limit exceeded: 0 of"),
        ("wipe", [], r"tr -c '' '\0'", "Wrong answer: 0 of"),
        ("hangul", [], f"{SOLVE}; printf %20000s", "Accepted"),
    ],
)
def test_the_frontend_prints_the_verdict(frontend, problem, flags, script, printed):
    assert_prints(frontend(problem, flags, script), printed)


def test_the_jury_is_told_when_the_failing_case_is_not_the_first(frontend):
    printed = frontend("hangul", ["--verbose"], f"{SOLVE} | sed 2s/./x/").stdout
    assert "This is case 2 of its test" in printed and printed.endswith("\n0 0\n"), printed


def hog(mebibytes):
    """A command that holds so much memory, and never ends."""
    return f"dd if=/dev/zero bs={mebibytes}M count=1 | sleep 1000"


@pytest.mark.parametrize(
    ("flags", "script", "printed"),
    [
        ([], SOLVE, "Accepted"),
        ([], f"{SOLVE}; exit 1", "Run time error: 0 of"),
        ([], "yes", "Output limit exceeded: 0 of"),
        (["--time-limit", "0.05"], "while :; do :; done", "Time limit exceeded: 0 of"),
        (["--time-limit", "0.1"], f"sleep 0.12; {SOLVE} >/dev/null; exit 1", "Run time error: 0 of"),
        (["--memory-limit", "32"], hog(500), "Memory limit exceeded: 0 of"),
        (["--memory-limit", "32"], f"{hog(15)} & setsid sh -c '{hog(15)}'", "Memory limit exceeded: 0 of"),
    ],
)
def test_the_sandbox_holds_a_program_to_its_limits(frontend, flags, script, printed):
    assert_prints(frontend("hangul", ["--sandbox", *flags], script), printed)


def test_only_the_sandbox_stops_a_program_that_asks_the_service(frontend, server):
    script = f"curl --silent --noproxy '*' --data-binary @- '{server.url}/hangul?format=text'"
    assert_prints(frontend("hangul", [], script), "Accepted")
    assert_prints(frontend("hangul", ["--sandbox"], script), "Run time error: 0 of")


def test_only_the_sandbox_stops_a_program_that_writes_a_file(frontend, tmp_path):
    script = f"touch '{tmp_path}/file' && {SOLVE}"
    assert_prints(frontend("hangul", ["--sandbox"], script), "Run time error: 0 of")
    assert not (tmp_path / "file").exists()
    assert_prints(frontend("hangul", [], script), "Accepted")


def test_the_sandbox_hides_the_token_and_the_prose(monkeypatch):
    monkeypatch.setenv("TOKEN", "secret")
    sandbox = run_path(FRONTEND)["sandbox"](PROSE)
    script = ["sh", "-c", f"printenv TOKEN; cat '{PROSE}'; echo done"]
    assert subprocess.run([*sandbox, *script], capture_output=True).stdout == b"done\n"


def test_a_sandbox_that_cannot_start_is_no_verdict(frontend, tmp_path):
    (tmp_path / "bwrap").symlink_to("/bin/false")
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    result = frontend("hangul", ["--sandbox"], SOLVE, env=environment)
    assert (result.returncode, result.stdout) == (3, "") and "bwrap" in result.stderr


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_has_left_is_no_error(frontend, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with os.fdopen(writer) as stdout:
        streams = {"capture_output": False, "stdout": stdout, "stderr": subprocess.PIPE}
        assert frontend("hangul", [], "cat", env=environment, **streams).stderr == ""


def test_a_503_is_tried_again():
    statuses = [503, 503, 200]

    class Busy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(statuses.pop(0))
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(b"done")

    call = run_path(FRONTEND)["call"]
    with HTTPServer(("127.0.0.1", 0), Busy) as busy:
        Thread(target=busy.serve_forever, daemon=True).start()
        assert call(f"http://127.0.0.1:{busy.server_port}") == b"done"
        busy.shutdown()
