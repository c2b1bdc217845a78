"""schemathesis holds the server to openapi.yaml."""

import os
import subprocess

from harness import ROOT


def test_schemathesis_has_no_finding(server, tmp_path):
    config = ["--config-file", ROOT / "tests/outside/schemathesis.toml"]
    flags = ["--url", server.url, "--checks", "all", "--seed", "1", "--max-examples", "100"]
    hooks = {"SCHEMATHESIS_HOOKS": str(ROOT / "tests/outside/schema_hooks.py")}
    command = ["schemathesis", *config, "run", ROOT / "openapi.yaml", *flags]
    subprocess.run(command, cwd=tmp_path, env=os.environ | hooks, check=True)
