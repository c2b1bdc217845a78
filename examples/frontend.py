"""A whole judge frontend: fetches a suite, runs a command on each test, and prints its feedback.

THIS IS NO SANDBOX. The command runs with your rights and with no limit on its memory, so give it only
programs that you trust. A real frontend runs them in isolate, Judge0 or go-judge.

Example: python3 examples/frontend.py wipe -- python3 my_solution.py
"""

import argparse
import json
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryFile
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4

RETRIES = 5


def call(url: str, body: bytes | None = None, content_type: str = "application/json") -> bytes:
    """A busy or restarting service says when to try again, and no call changes anything."""
    headers = {"Content-Type": content_type}
    if token := os.environ.get("TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    retries = RETRIES
    while True:
        try:
            with urlopen(Request(url, body, headers)) as reply:
                return bytes(reply.read())
        except HTTPError as error:
            if error.code != HTTPStatus.SERVICE_UNAVAILABLE or (retries := retries - 1) < 0:
                raise
            time.sleep(int(error.headers.get("Retry-After", 1)))


def run(command: list[str], test_input: bytes, seconds: float, limit: int) -> tuple[str, bytes]:
    """The part that tells the service what happened: `out` and the output, or `failure` and its name."""
    with TemporaryFile() as stdin, TemporaryFile() as stdout:
        stdin.write(test_input)
        stdin.seek(0)
        program = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit + 1, limit + 1)),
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
    if len(output) > limit:
        return "failure", b"output_limit_exceeded"
    return ("out", shortened(output, len(test_input))) if code == 0 else ("failure", b"run_time_error")


def shortened(output: bytes, input_bytes: int) -> bytes:
    """Cuts an output that is too long to be right, so that a suite of them fits in one request.

    Without the blanks that end its lines, no right output is 4,000 bytes longer than its input.
    """
    output = b"\n".join(line.rstrip() for line in output.rstrip().split(b"\n"))
    room = input_bytes + 4000
    return output if len(output) <= room else output[:room] + output[-1:]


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
    parser.add_argument("--version", type=int, help="of the generator, by default the newest")
    parser.add_argument("--prose", type=Path, help="for fill, the text to make secret tests from")
    parser.add_argument("--practice", action="store_true", help="for fill, use the public paragraphs")
    parser.add_argument("--verbose", action="store_true", help="for the jury: show the seed and the failure")
    args = parser.parse_args()

    url = f"{args.url}/{args.problem}"
    [problem] = (
        it for it in json.loads(call(f"{args.url}/problems"))["problems"] if it["name"] == args.problem
    )
    seconds = args.time_limit or problem["time_limit_ms"] / 1000
    options = {"seed": args.seed, "version": args.version, "practice": args.practice or None}
    fields = {name: json.dumps(value).encode() for name, value in options.items() if value is not None}
    if args.prose:
        fields["prose"] = args.prose.read_bytes()
    suite = json.loads(call(f"{url}/suite", *multipart(fields)) if fields else call(f"{url}/suite", b""))

    parts: dict[str, bytes] = {}
    for test in suite["tests"]:
        recipe = json.dumps(test["recipe"]).encode()
        test_input = call(f"{url}/generate?only=input", recipe)
        field, value = run(args.command, test_input, seconds, problem["output_limit_bytes"])
        parts |= {f"{test['name']}.recipe": recipe, f"{test['name']}.{field}": value}

    grade = json.loads(call(f"{url}/grade", *multipart(parts)))
    # With the calls done, a broken pipe means that a reader such as `head` has seen enough.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    print(grade["feedback"])
    for test, graded in zip(suite["tests"], grade["tests"], strict=True):
        if args.verbose and test["name"] == grade["first_failed"]:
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
