"""problemtools and BAPCtools verify each package, and another user builds it as DOMjudge does."""

import os
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from jury import JUDGE, PROBLEMS, PYPY, VALIDATOR, answer_of, package, run, succeed, verifyproblem

PASS_FAIL = [("wipe", ("--time-limit", "2.5")), ("hangul", ()), ("fill", ("--pass-at", "1"))]
VERDICTS = {"accepted": "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE", "run_time_error": "RTE"}
BT_PARTS = ["Input validation", "Answer validation", "Output validation", "Output validator checks"]


def bt(action, folder, tmp_path):
    """BAPCtools exits with 1 at any warning. It keeps builds and UUIDs in these two folders."""
    environment = os.environ | PYPY | {"TMPDIR": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    # Either of these would have it colour its output.
    environment |= {"CI": "", "GITLAB_CI": ""}
    return run("bt", *action.split(), "--no-bar", cwd=folder, env=environment)


def bt_succeeds(action, folder, tmp_path):
    result = bt(action, folder, tmp_path)
    report = result.stderr.decode()
    assert result.returncode == 0, report
    return report


@pytest.mark.parametrize(("problem", "flags"), [*PASS_FAIL, ("fill", ())])
def test_verifyproblem_accepts_the_legacy_format(problem, flags):
    folder = package(problem, *flags, version=None)
    report = verifyproblem(folder)
    expected = set()
    for path in folder.glob("submissions/*/*"):
        verdict = path.parent.name
        expected.add((f"{verdict}/{path.name}", VERDICTS[verdict]))
    assert set(re.findall(r"(\S+) \(.*\) OK: (\w+)", report)) == expected, report
    assert "sensitive to time limit" not in report


@pytest.mark.parametrize(("problem", "flags"), PASS_FAIL)
def test_bapctools_accepts_the_2025_09_format(problem, flags, tmp_path):
    folder = package(problem, *flags, "--format", "2025-09", version=None)
    report = bt_succeeds("validate", folder, tmp_path)
    for part in BT_PARTS:
        assert f"{part}: Done" in report
    # Fill's package leaves this out by default, but this pass mark is high enough for it.
    bt_succeeds("validate --generic invalid_output", folder, tmp_path)
    # problemtools runs the wrong submissions.
    bt_succeeds("run submissions/accepted", folder, tmp_path)


def test_bapctools_refuses_a_scored_package_for_its_type_alone(tmp_path):
    folder = shutil.copytree(package("fill", "--format", "2025-09"), tmp_path / "fill")
    assert b"unrecognized value for `type`: scoring" in bt("validate", folder, tmp_path).stderr
    about_scores = r".*(scoring|_score|score_|on_reject|range|_flags).*\n"
    for settings in [folder / "problem.yaml", *folder.glob("data/*/test_group.yaml")]:
        settings.write_text(re.sub(about_scores, "", settings.read_text()))
    (folder / "data/test_group.yaml").unlink()
    bt_succeeds("validate", folder, tmp_path)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_one_user_unpacks_and_another_builds_and_runs(problem):
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    nobody = [*as_root, "setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
    with TemporaryDirectory() as name:
        folder = Path(name)
        succeed("unzip", package(problem).with_suffix(".zip"), "-d", folder, umask=0o022)
        # DOMjudge opens the folder to the other user, and none of the files in it.
        folder.chmod(0o777)
        test = folder / "data/sample/1.in"
        answer = answer_of(test)
        for source, arguments, right in [(VALIDATOR, [], test), (JUDGE, [test, answer, folder], answer)]:
            succeed(*nobody, "g++", "-Wall", "-O2", "-std=gnu++20", source, "-o", "run", cwd=folder)
            assert (folder / "run").stat().st_uid != (folder / source).stat().st_uid
            for stdin, code in [(right.read_bytes(), 42), (b"", 43)]:
                assert run(*nobody, folder / "run", *arguments, stdin=stdin).returncode == code
