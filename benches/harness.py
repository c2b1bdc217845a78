"""Starts the release binary and nginx on loopback, for the benchmarks and the outside checks."""

import json
import os
import socket
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import IO

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("BINARY", ROOT / "target/release/puzzle-judge"))
# Another build, which a benchmark may set beside this one.
EARLIER = Path(os.environ["EARLIER"]) if "EARLIER" in os.environ else None
given_ports: set[int] = set()


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def post(self, path: str, body: bytes) -> tuple[int, bytes]:
        try:
            with urllib.request.urlopen(self.url + path, body) as reply:
                return reply.status, reply.read()
        except urllib.error.HTTPError as error:
            return error.code, error.read()

    def cpu_seconds(self) -> float:
        """Threads that have ended count too."""
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def free_port() -> int:
    """Never the same twice, as the last may not be bound yet."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port: int = listener.getsockname()[1]
        if port not in given_ports:
            given_ports.add(port)
            return port


@contextmanager
def running(command: list[str], port: int, log: IO[bytes] | None = None) -> Iterator[Server]:
    """Runs a server from when it listens until the block ends. A `log` also gets the debug lines."""
    environment = os.environ | {"RUST_LOG": "debug" if log else ""}
    process = subprocess.Popen(command, env=environment, stdout=log or subprocess.DEVNULL)
    try:
        while not is_listening(port):
            if process.poll() is not None:
                raise RuntimeError(f"{command[0]} exited with {process.returncode}")
            time.sleep(0.001)
        yield Server(process, port)
    finally:
        process.terminate()
        process.wait()


@contextmanager
def service(
    *flags: str, port: int = 0, binary: Path = BINARY, log: IO[bytes] | None = None
) -> Iterator[Server]:
    port = port or free_port()
    with running([str(binary), "--listen", f"127.0.0.1:{port}", *flags], port, log) as server:
        yield server


@contextmanager
def nginx(config: str, port: int) -> Iterator[Server]:
    """Runs a configuration with its /tmp moved to a folder of its own."""
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        path = Path(folder, "nginx.conf")
        path.write_text(config.replace("/tmp/", f"{folder}/"))
        with running(["nginx", "-e", "stderr", "-c", str(path), "-g", "daemon off;"], port) as server:
            yield server


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def generate(problem: str, seed: int, size: str) -> str:
    with TemporaryDirectory() as folder:
        flags = ["--seed", str(seed), "--version", "1", "--size", size, "--out", f"{folder}/test"]
        subprocess.run([BINARY, "generate", problem, *flags], check=True)
        return Path(folder, "test.in").read_text()


def tower(words: int) -> str:
    """A wipe paragraph of distinct words that fall one at a time."""
    spelled = ("".join(chr(97 + word // 26**at % 26) for at in range(5)) for word in range(words))
    return "1\n" + "\n".join(spelled) + "\n#\n"


def images(count: int) -> str:
    """Hangul images of 40x520, full of letters, in multiples of 20."""
    tests = (generate("hangul", seed, "max") for seed in range(count // 20))
    return "".join(test.removesuffix("0 0\n") for test in tests) + "0 0\n"


def one_letter_words(size: int) -> bytes:
    """The wipe input of this many bytes that takes the most memory."""
    return b"1\n" + (b"a " * 511 + b"*\n") * (size // 1024 - 1) + b"#\n"


def hidden(text: str) -> str:
    """With one letter in twenty hidden."""
    random = Random(1)
    return "".join("#" if c.isascii() and c.isalpha() and random.random() < 0.05 else c for c in text)


def snippets(sets: list[str]) -> list[str]:
    return [json.loads(line)["input"] for name in sets for line in Path(name).read_bytes().splitlines()]
