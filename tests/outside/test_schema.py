"""schemathesis holds the server to openapi.yaml."""

import subprocess

from harness import ROOT


def test_schemathesis_has_no_finding(server, tmp_path):
    config = ["--config-file", ROOT / "tests/outside/schemathesis.toml"]
    flags = ["--url", server.url, "--checks", "all", "--seed", "1", "--max-examples", "100"]
    subprocess.run(["schemathesis", *config, "run", ROOT / "openapi.yaml", *flags], cwd=tmp_path, check=True)
