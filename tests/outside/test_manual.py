"""Runs every `console` block of the README and the manual, and compares what it prints."""

import json
import os
import re
import shutil
import subprocess

import pytest

from harness import BINARY, ROOT


def comparable(text):
    """JSON by value, less what differs on each request. Anything else by its words."""
    if not text.startswith("{"):
        return text.split()
    reply = json.loads(text)
    return {name: value for name, value in reply.items() if name not in ("timing", "request_id")}


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/errors.md", "docs/judging.md"])
def test_the_examples_print_what_they_show(page, server, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": f"{BINARY.parent}:{os.environ['PATH']}"}
    blocks = re.findall(r"```console\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    examples = [
        found for block in blocks for found in re.findall(r"\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block)
    ]
    assert examples
    for command, shown in examples:
        script = command.replace("curl ", "curl -sS ").replace("localhost:8080", f"127.0.0.1:{server.port}")
        printed = subprocess.run(
            ["bash", "-c", script],
            cwd=tmp_path,
            env=environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        assert comparable(printed.stdout) == comparable(shown), command
