"""Follows the manual's training recipe, with a small dump in place of Wikipedia's."""

import bz2
import os
import re
import subprocess

from harness import BINARY, ROOT

ARTICLE = """<page>
<title>Qwixle {0}</title>
<ns>0</ns>
<id>{0}</id>
<revision>
<id>{0}</id>
<text xml:space="preserve">The '''qwixle''' is a [[bird]] of {{{{citation needed}}}}the marshes.

It eats seeds &amp; worms.

It nests in reeds.

It was first seen at Zqxwvy.</text>
</revision>
</page>
"""
SITE = """<mediawiki>
<siteinfo>
<base>https://example.org/wiki/Main_Page</base>
<namespace key="10" case="first-letter">Template</namespace>
</siteinfo>
"""


def test_the_recipe_trains_a_model_that_knows_its_text_its_words_and_its_names(tmp_path):
    articles = "".join(map(ARTICLE.format, range(1, 61)))
    (tmp_path / "dump.xml.bz2").write_bytes(bz2.compress(f"{SITE}{articles}</mediawiki>\n".encode()))
    (tmp_path / "model").symlink_to(ROOT / "model")
    environment = os.environ | {"PATH": f"{BINARY.parent}:{os.environ['PATH']}"}

    def run(script):
        command = ["bash", "-euo", "pipefail", "-c", script]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    section = (ROOT / "docs/model.md").read_text().partition("## Training")[2]
    for block in re.findall(r"```sh\n(.*?)```", section, re.DOTALL):
        # CI reaches package registries, and no other host.
        steps = [line for line in block.splitlines() if "https://" not in line]
        run("\n".join(steps))

    prose = (tmp_path / "prose.txt").read_text()
    assert prose.startswith("The qwixle is a bird of the marshes.\nIt eats seeds & worms.\n")
    assert prose.count("\n\n") == 60 and "Zqxwvy" not in prose
    text = "The qwi#le was at Zq#wvy and Ouagado#gou."
    assert run(f"echo '{text}' | puzzle-judge solve fill --model my.model") == "x\nx\nu\n"
