"""problemtools verifies each package."""

import subprocess
from zipfile import ZipFile

import pytest

from harness import BINARY, ROOT


@pytest.mark.parametrize("build_mode", [0o755, 0o644])
@pytest.mark.parametrize("problem", ["wipe", "hangul", "fill"])
def test_verifyproblem_finds_no_error(problem, build_mode, tmp_path):
    texts = ["--texts", ROOT / "tests/data/prose.txt"] if problem == "fill" else []
    subprocess.run([BINARY, "package", problem, "--out", tmp_path / "p.zip", *texts], check=True)
    # This drops every executable bit, and some importers then set it on `build`.
    ZipFile(tmp_path / "p.zip").extractall(tmp_path / problem)
    for build in (tmp_path / problem).glob("*/*/build"):
        build.chmod(build_mode)
    parts = ["config", "validators", "graders", "data", "submissions"]
    result = subprocess.run(
        ["verifyproblem", tmp_path / problem, "-p", *parts], capture_output=True, text=True
    )
    report = result.stdout + result.stderr
    print(report)
    assert result.returncode == 0 and " 0 errors" in report
    assert "OK: AC" in report and "OK: WA" in report
