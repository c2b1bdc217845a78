"""A whole judge frontend: fetches a suite, runs a command on each test, and prints its feedback.

With --sandbox, on Linux with bubblewrap, the command has no network, cannot write, and is held to
the limits on CPU time and memory. Without it, give it only programs that you trust.

Example: python3 examples/frontend.py wipe --sandbox -- python3 my_solution.py
"""

import argparse
import json
import math
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen
from uuid import uuid4

RETRIES = 5
POLL_SECONDS = 0.005
# The kernel holds a program to these between two polls. Java and Node map far more than they use.
MAX_FILE_BYTES = 16 << 20
MAX_MAPPED_BYTES = 4 << 30


@dataclass
class Limits:
    wall_seconds: float
    cpu_seconds: float = math.inf
    memory_bytes: float = math.inf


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
            if error.code != HTTPStatus.SERVICE_UNAVAILABLE or retries == 0:
                raise
            retries -= 1
            time.sleep(int(error.headers.get("Retry-After", 1)))


def post_form(url: str, parts: dict[str, bytes]) -> Any:
    """Unlike JSON, a form carries whatever bytes a program printed, and makes them no longer."""
    boundary = uuid4().hex
    body = bytearray()
    for name, value in parts.items():
        body += f'--{boundary}\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n'.encode()
        body += value + b"\r\n"
    body += f"--{boundary}--".encode()
    return json.loads(call(url, bytes(body), f"multipart/form-data; boundary={boundary}"))


def sandbox(prose: Path | None) -> list[str]:
    """The words to put before a command. It must not reach the service, which solves any test."""
    words = ["bwrap", "--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"]
    words += ["--clearenv", "--setenv", "PATH", os.environ["PATH"]]
    words += ["--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"]
    # A socket in /run would work even on a read-only file system.
    words += ["--tmpfs", "/run", "--remount-ro", "/run"]
    if prose:
        words += ["--ro-bind", "/dev/null", str(prose.resolve())]
    words += ["prlimit", f"--data={MAX_MAPPED_BYTES}", "--core=0", "--"]
    # A sandbox that cannot start would look like a program that crashes on every test.
    subprocess.run([*words, "true"], check=True)
    return words


def family(pid: int) -> Iterator[list[bytes]]:
    """Of a process and all its descendants, the fields of /proc/PID/stat that follow the name."""
    with suppress(OSError):
        yield Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from family(int(child))


def watch(program: subprocess.Popen[bytes], limits: Limits, stdout: IO[bytes], most_bytes: int) -> str | None:
    """Waits until the program ends or passes a limit, and gives its failure, if it has one."""
    deadline = time.monotonic() + limits.wall_seconds
    while True:
        exit_code = program.poll()
        if os.fstat(stdout.fileno()).st_size > most_bytes:
            return "output_limit_exceeded"
        if exit_code is not None:
            return None if exit_code == 0 else "run_time_error"
        ticks = 0
        pages = 0
        for stat in family(program.pid):
            ticks += sum(map(int, stat[11:15]))  # utime, stime, cutime and cstime
            pages += int(stat[21])  # rss
        if pages * resource.getpagesize() > limits.memory_bytes:
            return "memory_limit_exceeded"
        if ticks / os.sysconf("SC_CLK_TCK") > limits.cpu_seconds or time.monotonic() > deadline:
            return "time_limit_exceeded"
        time.sleep(POLL_SECONDS)


def run(command: list[str], limits: Limits, test: Any, test_input: bytes) -> dict[str, bytes]:
    """The part that tells the service what happened: NAME.out, or NAME.failure."""
    with TemporaryFile() as stdin, TemporaryFile() as stdout:
        stdin.write(test_input)
        stdin.seek(0)
        program = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES)),
        )
        try:
            failure = watch(program, limits, stdout, test["output_limit_bytes"])
        finally:
            with suppress(ProcessLookupError):
                os.killpg(program.pid, signal.SIGKILL)
            program.wait()
        if failure:
            return {f"{test['name']}.failure": failure.encode()}
        stdout.seek(0)
        return {f"{test['name']}.out": stdout.read(test["output_limit_bytes"])}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("problem", choices=["wipe", "hangul", "fill"])
    parser.add_argument("command", nargs="+")
    parser.add_argument("--url", default="http://localhost:8080", help="set TOKEN if it needs one")
    parser.add_argument("--sandbox", action="store_true", help="run the command under bubblewrap")
    parser.add_argument("--time-limit", type=float, help="in seconds, by default the problem's own")
    parser.add_argument("--memory-limit", type=int, help="in MiB, likewise; only with --sandbox")
    parser.add_argument("--seed", type=int, help="by default a fresh one")
    parser.add_argument("--version", type=int, help="of the generator, by default the newest")
    parser.add_argument("--prose", type=Path, help="for fill, the text to make secret tests from")
    parser.add_argument("--practice", action="store_true", help="for fill, use the public paragraphs")
    parser.add_argument("--verbose", action="store_true", help="for the jury: show the seed and the failure")
    args = parser.parse_args()
    if args.memory_limit and not args.sandbox:
        parser.error("--memory-limit needs --sandbox")
    return args


def fetch_limits(args: argparse.Namespace) -> Limits:
    problems = json.loads(call(f"{args.url}/problems"))["problems"]
    [problem] = [problem for problem in problems if problem["name"] == args.problem]
    seconds = args.time_limit or problem["time_limit_ms"] / 1000
    if not args.sandbox:
        return Limits(wall_seconds=seconds)
    mebibytes = args.memory_limit or problem["memory_limit_mib"]
    # The clock is for a program that sleeps, and leaves room for a busy machine.
    return Limits(wall_seconds=3 * seconds + 1, cpu_seconds=seconds, memory_bytes=mebibytes << 20)


def fetch_suite(url: str, args: argparse.Namespace) -> Any:
    options = {"seed": args.seed, "version": args.version, "practice": args.practice or None}
    # An empty part is no option.
    parts = {name: b"" if value is None else json.dumps(value).encode() for name, value in options.items()}
    if args.prose:
        parts["prose"] = args.prose.read_bytes()
    return post_form(f"{url}/suite", parts)


def show_first_failure(suite: Any, grade: Any) -> None:
    for test, graded in zip(suite["tests"], grade["tests"], strict=True):
        if test["name"] != grade["first_failed"]:
            continue
        print(f"First failed, with seed {suite['seed']}: {test['name']}. {test['description']}")
        difference = graded["first_difference"] or {}
        for field in ["reason", "case_note", "case_input"]:
            if difference.get(field):
                print(difference[field].removesuffix("\n"))


def main() -> int:
    args = parse_arguments()
    if not shutil.which(args.command[0]):
        raise FileNotFoundError(f"there is no program {args.command[0]}")
    command = sandbox(args.prose) + args.command if args.sandbox else args.command
    url = f"{args.url}/{args.problem}"
    limits = fetch_limits(args)
    suite = fetch_suite(url, args)

    parts = {}
    for test in suite["tests"]:
        recipe = json.dumps(test["recipe"]).encode()
        test_input = call(f"{url}/generate?only=input", recipe)
        parts[f"{test['name']}.recipe"] = recipe
        parts |= run(command, limits, test, test_input)
    grade = post_form(f"{url}/grade", parts)

    # With the calls done, a broken pipe means that a reader such as `head` has seen enough.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    print(grade["feedback"])
    if args.verbose:
        show_first_failure(suite, grade)
    return 0 if grade["verdict"] == "accepted" else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as error:
        print(json.load(error)["detail"] if isinstance(error, HTTPError) else error, file=sys.stderr)
        sys.exit(3)
