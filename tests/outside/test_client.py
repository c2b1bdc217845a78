"""Clients that are generated from openapi.yaml work, in Python, TypeScript and Go."""

import importlib
import io
import re
import shutil
import subprocess

import pytest
import yaml

from harness import ROOT


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("client")
    flags = ["--path", ROOT / "openapi.yaml", "--meta", "none", "--output-path", folder / "judge_client"]
    subprocess.run(["openapi-python-client", "generate", *flags], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name="": importlib.import_module(f"judge_client.{name}".rstrip("."))


def test_no_endpoint_is_dropped(generated):
    paths = yaml.safe_load((ROOT / "openapi.yaml").read_text())["paths"]
    operations = [operation for methods in paths.values() for operation in methods.values()]
    assert len(operations) == 23
    for operation in operations:
        assert generated(f"api.{operation['tags'][0]}.{operation['operationId']}").sync_detailed


@pytest.mark.parametrize("problem", ["wipe", "hangul", "fill"])
def test_it_generates_solves_judges_and_grades(generated, server, problem):
    client, models = generated().Client(server.url, raise_on_unexpected_status=True), generated("models")

    def call(verb, body):
        return generated(f"api.{problem}.{verb}_{problem}").sync(client=client, body=body)

    recipe = models.Recipe(seed=7, size=models.Size.EDGE, version=2)
    test = call("generate", recipe)
    solved = call("solve", getattr(models, f"{problem.title()}Request")(input_=test.input_))
    assert solved.output.count("\n") == test.expected.count("\n")
    assert call("judge", models.JudgeRequest(recipe=recipe, output=test.expected)).verdict == "accepted"

    def file(text):
        return generated("types").File(io.BytesIO(text.encode()), file_name="file")

    form = models.JudgeForm(input_=file(test.input_), expected=file(test.expected), output=file("?"))
    assert call("judge", form).first_difference.reason.endswith(".")
    tests = [models.GradeTest(recipe=recipe, output=output) for output in [test.expected, ""]]
    grade = call("grade", models.GradeRequest(tests=tests))
    assert (grade.passed, grade.total, grade.first_failed) == (1, 2, "2")
    assert call("judge", models.JudgeRequest(output="")).code == "invalid_request"


def test_a_code_from_a_later_release_is_no_surprise(generated):
    models, fault = generated("models"), {"code": "not_yet_invented", "detail": ""}
    error = fault | {"type": "about:blank", "title": "", "status": 422, "request_id": ""}
    assert models.Error.from_dict(error).code == models.Diagnostic.from_dict(fault).code == fault["code"]


def test_the_typescript_of_the_manual_compiles_strictly_and_runs(server, tmp_path):
    [source] = re.findall(r"```ts\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    # If a reply were typed as `any`, the compiler would find no error here, and say so.
    typed = "// @ts-expect-error\ngrade?.verdict === 'no such verdict';\n"
    (tmp_path / "client.mts").write_text(source.replace("http://localhost:8080", server.url) + typed)
    (tmp_path / "node_modules").symlink_to(ROOT / ".ci/node_modules")

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, text=True, stdout=subprocess.PIPE)
        assert done.returncode == 0, done.stdout
        return done.stdout

    run("openapi-typescript", ROOT / "openapi.yaml", "--output", "judge.d.ts")
    run("tsc", "--strict", "--module", "nodenext", "--target", "es2023", "client.mts")
    assert run("node", "client.mjs") == "accepted 1\n"


def test_the_go_client_of_the_manual_runs_a_whole_grade(server, tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    [commands] = [block for block in blocks if "openapi-generator-cli" in block]
    shutil.copy(ROOT / "openapi.yaml", tmp_path)
    shutil.copy(ROOT / "examples/grade.go", tmp_path)
    script = commands.replace("http://localhost:8080", server.url)
    printed = subprocess.check_output(["bash", "-ec", script], cwd=tmp_path, text=True)
    seed, passed, total = re.search(r"Seed (\d+)\. Accepted: (\d+) of (\d+)", printed).groups()
    # A fresh seed has 53 bits, so this fails by chance once in two million runs.
    assert int(seed) >= 1 << 32 and passed == total
