"""The LLM engine's protocol, against llama.cpp's server with a model that is far too small."""

import json
import os
import re
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness import BINARY, free_port, running, service
from llm import TRIAL, numbered
from small_model import write_gguf

KEY = "sk-0f3a9c"


@pytest.fixture(scope="module")
def model(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("llama") / "small.gguf"
    write_gguf(path)
    return path


@contextmanager
def llama_server(model: Path, *flags: str) -> Iterator[str]:
    port = free_port()
    command = ["llama-server", "--model", str(model), "--port", str(port), "--api-key", KEY, *flags]
    command += ["--ctx-size", "2048", "--threads", "1", "--temp", "0", "--metrics", "--log-disable"]
    with running(command, port) as server:
        while is_loading(server.url):
            time.sleep(0.1)
        yield server.url


@pytest.fixture(scope="module")
def llama(model: Path) -> Iterator[str]:
    """The model may never stop, so its replies are cut short."""
    with llama_server(model, "--predict", "24") as url:
        yield url


def is_loading(url: str) -> bool:
    try:
        urllib.request.urlopen(f"{url}/health").close()
    except urllib.error.HTTPError as error:
        return error.code == 503
    return False


def call(url: str, body: object = None) -> str:
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Authorization": f"Bearer {KEY}"})
    with urllib.request.urlopen(request) as reply:
        return str(reply.read().decode())


def metric(url: str, series: str) -> float:
    samples = [line.split() for line in call(f"{url}/metrics").splitlines()]
    return next(float(sample[1]) for sample in samples if sample[0] == series)


def refusal(url: str, key: str) -> str:
    command = [str(BINARY), "solve", "fill", "--llm-url", url, "--llm-model", "small"]
    environment = os.environ | {"PUZZLE_JUDGE_LLM_KEY": key}
    result = subprocess.run(command, input="a #at", env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    return result.stderr


def test_a_sound_small_model_answers_the_trial_and_is_refused(llama: str) -> None:
    question = [{"role": "user", "content": "What is the capital of France?"}]
    assert "Paris" in call(f"{llama}/v1/chat/completions", {"messages": question})

    before = metric(llama, "llamacpp:prompt_tokens_total")
    assert "the model is too weak" in refusal(f"{llama}/v1", KEY)
    assert metric(llama, "llamacpp:prompt_tokens_total") - before > 400


def test_a_wrong_key_or_path_is_named(llama: str) -> None:
    assert "refuses the key" in refusal(f"{llama}/v1", "sk-wrong")
    assert "no such path" in refusal(f"{llama}/v7", KEY)


def test_a_reply_fills_its_blank_and_its_tokens_are_counted(model: Path, monkeypatch: pytest.MonkeyPatch):
    """A grammar makes the model give the trial's letters, whatever it is asked."""
    letters = re.findall(r"{(.)}", TRIAL.read_text())
    monkeypatch.setenv("PUZZLE_JUDGE_LLM_KEY", KEY)
    with (
        llama_server(model, "--grammar", f"root ::= {json.dumps(numbered(letters))}") as url,
        service("--llm-url", f"{url}/v1", "--llm-model", "small", "--timeout-ms", "600000") as server,
    ):
        # On a slow machine, the trial ends after the start.
        for _ in range(120):
            status, reply = server.post("/fill?engine=llm&format=restored", b"It was a b#t.")
            if status != 502:
                break
            time.sleep(1)
        assert (status, reply.decode()) == (200, f"It was a b{letters[0]}t.")
        assert metric(server.url, 'puzzle_judge_llm_tokens_total{kind="prompt"}') > 500
        assert metric(server.url, 'puzzle_judge_llm_tokens_total{kind="completion"}') > 2 * len(letters)
