"""Runs every `console` block of the README and the manual, and compares what it prints."""

import json
import os
import re
import shutil
import subprocess

import pytest

from harness import BINARY, ROOT


def comparable(text):
    """JSON by value and anything else by its words, less the measurements and what is drawn afresh."""
    if not text.startswith("{"):
        return re.sub(r"\d+\.\d+(?= s| of \d+ MiB)", "", text).split()
    reply = json.loads(text)
    return {name: value for name, value in reply.items() if name not in ("timing", "request_id")}


PAGES = [page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if "```console" in page.read_text()]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_the_examples_print_what_they_show(page, server, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = os.environ | {"PATH": f"{BINARY.parent}:{os.environ['PATH']}"}
    blocks = re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)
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


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda page: page.name
)
def test_each_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert anchor in anchors, f"{path}#{anchor}"
