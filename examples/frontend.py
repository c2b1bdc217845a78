"""A whole judge frontend: fetches a suite, runs a command on each test, and prints the grade.

THIS IS NO SANDBOX. The command runs with your rights and with no limit on its memory, so give it only
programs that you trust. A real frontend runs them in isolate, Judge0 or go-judge.

Example: python3 examples/frontend.py wipe --time-limit 5 -- python3 my_solution.py
"""

import argparse
import json
import os
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryFile
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4


def call(url: str, body: bytes | None = None, content_type: str = "application/json") -> bytes:
    headers = {"Content-Type": content_type}
    if token := os.environ.get("TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    with urlopen(Request(url, body, headers)) as reply:
        return bytes(reply.read())


def run(command: list[str], test_input: bytes, seconds: float) -> tuple[str, bytes]:
    """The part that tells the service what happened: `out` and the output, or `failure` and its name."""
    # No right output is this long, and a suite of such outputs still fits in one request.
    limit = len(test_input) + 2 * test_input.count(b"\n") + 32_000
    with TemporaryFile() as stdin, TemporaryFile() as stdout:
        stdin.write(test_input)
        stdin.seek(0)
        program = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        )
        try:
            code = program.wait(seconds)
        except subprocess.TimeoutExpired:
            return "failure", b"time_limit_exceeded"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(program.pid, signal.SIGKILL)
            program.wait()
        stdout.seek(0)
        output = stdout.read()
    if len(output) == limit:
        return "failure", b"output_limit_exceeded"
    return ("out", output) if code == 0 else ("failure", b"run_time_error")


def multipart(parts: dict[str, bytes]) -> tuple[bytes, str]:
    """The body and its type. Unlike JSON, it carries whatever bytes a program printed."""
    boundary = uuid4().hex
    head = f'--{boundary}\r\nContent-Disposition: form-data; name="{{}}"\r\n\r\n'
    body = b"".join(head.format(name).encode() + value + b"\r\n" for name, value in parts.items())
    return body + f"--{boundary}--".encode(), f"multipart/form-data; boundary={boundary}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("problem", choices=["wipe", "hangul", "fill"])
    parser.add_argument("command", nargs="+")
    parser.add_argument("--url", default="http://localhost:8080", help="set TOKEN if it needs one")
    parser.add_argument("--seed", type=int, help="by default a fresh one")
    parser.add_argument("--time-limit", type=float, help="in seconds, by default the problem's own")
    args = parser.parse_args()

    url = f"{args.url}/{args.problem}"
    problems = {problem["name"]: problem for problem in json.loads(call(f"{args.url}/problems"))["problems"]}
    seconds = args.time_limit or problems[args.problem]["time_limit_ms"] / 1000
    seed = {} if args.seed is None else {"seed": args.seed}
    suite = json.loads(call(f"{url}/suite", json.dumps(seed).encode()))
    for warning in suite.get("warnings", []):
        print("warning:", warning["detail"], file=sys.stderr)

    parts: dict[str, bytes] = {}
    for test in suite["tests"]:
        recipe = json.dumps(test["recipe"]).encode()
        field, value = run(args.command, call(f"{url}/generate?only=input", recipe), seconds)
        parts |= {f"{test['name']}.recipe": recipe, f"{test['name']}.{field}": value}

    grade = json.loads(call(f"{url}/grade", *multipart(parts)))
    # With the calls done, a broken pipe means that a reader such as `head` has seen enough.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    print(f"{grade['verdict']}: {grade['passed']} of {grade['total']} tests passed, score {grade['score']:g}")
    for test, graded in zip(suite["tests"], grade["tests"], strict=True):
        if test["name"] == grade["first_failed"]:
            print(f"First failed, with seed {suite['seed']}: {test['name']}. {test['description']}")
            if difference := graded["first_difference"]:
                print(difference["reason"], difference["case_input"] or "", sep="\n", end="")
    return 0 if grade["verdict"] == "accepted" else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        print(json.load(error)["detail"] if isinstance(error, HTTPError) else error, file=sys.stderr)
        sys.exit(3)
