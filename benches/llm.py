"""Measures the LLM engine with no large model, by replaying what one answered to the product's prompts.

    python3 benches/llm.py score SET.jsonl          the score, by threshold and by confidence
    python3 benches/llm.py cost FILE TOKENIZER      calls and tokens of a set or a book (needs tokenizers 1)
    python3 benches/llm.py fit SET.jsonl            the constants of llm/calibration.rs
    python3 benches/llm.py record SET.jsonl PROMPTS writes the prompts that have no answer to a folder
    python3 benches/llm.py store PROMPTS ANSWERS    adds the answers, which are files of the same names

llm-answers.json is model-labelled: a frontier model wrote it, and saw the prompts but not the hidden letters.
An answer is stored under the hash of its whole prompt. So a prompt that has changed gets none, and the
embedded engine's guesses are scored there until it is recorded and answered again.
"""

import argparse
import hashlib
import json
import math
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path
from statistics import mean
from typing import Any

from harness import ROOT, Server, hidden, service
from regression import Decision, likeliest_weights

ANSWERS = ROOT / "benches/llm-answers.json"
TRIAL = ROOT / "src/language/opinion/llm/trial.txt"
# The answers are to the prompts of the last, which is the default.
THRESHOLDS = [0.5, 0.8, 0.9, 0.95, 0.99]
CONFIDENCE_BANDS = [(0.99, math.inf), (0.9, 0.99), (0.0, 0.9)]
# As in calibration.rs.
LEAST_PRIOR = 0.001
MOST_PRIOR = 0.999

Model = Callable[[str], str]
# A blank, as a reply has it.
Guess = dict[str, Any]


@dataclass
class Blank:
    truth: str
    embedded: Guess
    llm: Guess

    def is_answered(self) -> bool:
        return self.llm != self.embedded

    def is_asked(self, threshold: float) -> bool:
        return self.is_answered() and self.embedded["confidence"] < threshold

    def is_right(self, threshold: float) -> bool:
        """If the model had been asked only under this threshold, and had answered the same."""
        guess = self.llm if self.is_asked(threshold) else self.embedded
        return bool(guess["letter"] == self.truth)


class Replay:
    """A model that gives the stored answers, and notes what it is asked."""

    def __init__(self) -> None:
        self.answers: dict[str, str] = json.loads(ANSWERS.read_text())
        self.prompts: list[str] = []

    def __call__(self, prompt: str) -> str:
        self.prompts.append(prompt)
        return self.answers.get(key_of(prompt), "")

    def unanswered(self) -> list[str]:
        return [prompt for prompt in self.prompts if key_of(prompt) not in self.answers]


def key_of(prompt: str) -> str:
    return hashlib.sha256(prompt.encode()).hexdigest()[:16]


def numbered(letters: list[str]) -> str:
    return "\n".join(f"{number}: {letter}" for number, letter in enumerate(letters, 1))


@contextmanager
def chat_server(model: Model) -> Iterator[str]:
    """Serves a model as `POST /chat/completions`, and gives its URL."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            content = model(request["messages"][0]["content"])
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def service_with(model: Model, *flags: str) -> Iterator[Server]:
    with (
        chat_server(model) as url,
        service("--llm-url", url, "--llm-model", "replay", "--timeout-ms", "600000", *flags) as server,
    ):
        yield server


def past_the_trial(model: Model) -> Model:
    """The same model, but that it is given the letters of the first prompt, which is the trial."""
    passes = [numbered(re.findall(r"{(.)}", TRIAL.read_text()))]

    def answer(prompt: str) -> str:
        own = model(prompt)
        return passes.pop() if passes else own

    return answer


def fill(server: Server, texts: list[str], engine: str, cases: int = 1) -> list[list[Guess]]:
    """Each text's guesses, from requests of so many cases."""
    guesses = []
    for start in range(0, len(texts), cases):
        body = json.dumps({"cases": texts[start : start + cases]}).encode()
        status, reply = server.post(f"/fill?engine={engine}", body)
        if status != 200:
            sys.exit(reply.decode())
        guesses += [answer["blanks"] for answer in json.loads(reply)["answers"]]
    return guesses


def column(path: Path, name: str) -> list[str]:
    return [json.loads(line)[name] for line in path.read_bytes().splitlines()]


def replayed(path: Path, cases: int) -> list[list[Blank]]:
    """Each snippet's blanks."""
    texts = column(path, "input")
    truths = [letters.lower() for letters in column(path, "expected")]
    replay = Replay()
    with service_with(replay) as server:
        embedded = fill(server, texts, "embedded", cases)
        llm = fill(server, texts, "llm", cases)
    print(f"{len(replay.prompts)} prompts with the trial, {len(replay.unanswered())} with no stored answer")
    return [list(map(Blank, *snippet)) for snippet in zip(truths, embedded, llm, strict=True)]


def percent_right(snippets: list[list[Blank]], threshold: float) -> float:
    """As the statement scores: the mean over the snippets."""
    shares = [mean(blank.is_right(threshold) for blank in blanks) if blanks else 1 for blanks in snippets]
    return 100 * mean(shares)


def score(path: Path, cases: int, least: float) -> None:
    snippets = replayed(path, cases)
    blanks = [blank for snippet in snippets for blank in snippet]

    print("\nthreshold   blanks asked    score   wrong: asked   not asked")
    for threshold in [0, *THRESHOLDS]:
        asked = mean(blank.is_asked(threshold) for blank in blanks)
        wrong = [blank.is_asked(threshold) for blank in blanks if not blank.is_right(threshold)]
        percent = percent_right(snippets, threshold)
        print(f"{threshold:9} {asked:14.1%} {percent:7.2f}% {wrong.count(True):14} {wrong.count(False):11}")

    print("\nconfidence of an answer   blanks    right   mean confidence")
    for low, high in CONFIDENCE_BANDS:
        band = [blank for blank in blanks if blank.is_answered() and low <= blank.llm["confidence"] < high]
        if band:
            right = mean(blank.llm["letter"] == blank.truth for blank in band)
            confidence = mean(blank.llm["confidence"] for blank in band)
            print(f"from {low:<18} {len(band):8} {right:8.1%} {confidence:17.3f}")

    if percent_right(snippets, THRESHOLDS[-1]) < least:
        sys.exit(f"the score is under {least}%")


def cost(path: Path, tokenizer_file: Path) -> None:
    """A book has 5% of its letters hidden. A reply is counted in the form that the prompt asks for."""
    tokenizer = import_module("tokenizers").Tokenizer.from_file(str(tokenizer_file)).compile()
    is_set = path.suffix == ".jsonl"
    texts = column(path, "input") if is_set else [hidden(path.read_text("utf-8-sig"))]

    print("for each text:\nthreshold     calls   tokens in  tokens out")
    for threshold in [*THRESHOLDS, 0.999]:
        replay = Replay()
        with service_with(past_the_trial(replay), "--llm-threshold", str(threshold)) as server:
            fill(server, texts, "llm")
        prompts = replay.prompts[1:]
        counts = [int(re.findall(r"from 1 to (\d+)", prompt)[-1]) for prompt in prompts]
        sent = sum(len(tokenizer.encode(prompt).ids) for prompt in prompts)
        received = sum(len(tokenizer.encode(numbered(["e"] * count)).ids) for count in counts)
        calls = len(prompts) / len(texts)
        print(f"{threshold:9} {calls:9.2f} {sent / len(texts):11.0f} {received / len(texts):11.0f}")


def prior_log_odds(blank: Blank) -> float:
    """Of the model's letter, by the embedded engine."""
    listed = {own["letter"]: own["confidence"] for own in [blank.embedded, *blank.embedded["alternatives"]]}
    prior = min(max(listed.get(blank.llm["letter"], 0), LEAST_PRIOR), MOST_PRIOR)
    return math.log(prior / (1 - prior))


def fit(path: Path, cases: int) -> None:
    """Logistic regression: the options are that the answer is right, and that it is wrong."""
    answered = [blank for snippet in replayed(path, cases) for blank in snippet if blank.is_answered()]
    decisions = []
    for blank in answered:
        is_wrong = blank.llm["letter"] != blank.truth
        decisions.append(Decision([[1, prior_log_odds(blank)], [0, 0]], right=int(is_wrong)))
    bias, slope = likeliest_weights(decisions)
    wrong = sum(decision.right for decision in decisions)
    print(f"BIAS {bias:.2f}, SLOPE {slope:.2f}, from {len(decisions)} answers of which {wrong} are wrong")


def record(path: Path, cases: int, folder: Path) -> None:
    replay = Replay()
    with service_with(past_the_trial(replay)) as server:
        fill(server, column(path, "input"), "llm", cases)
    folder.mkdir(parents=True)
    for number, prompt in enumerate(replay.unanswered()):
        (folder / f"{number:03}.txt").write_bytes(prompt.encode())
    print(f"{len(replay.unanswered())} of {len(replay.prompts)} prompts have no answer")


def store(prompts: Path, answers: Path) -> None:
    stored = json.loads(ANSWERS.read_text())
    for answer in answers.iterdir():
        prompt = (prompts / answer.name).read_bytes().decode()
        stored[key_of(prompt)] = answer.read_text().strip()
    ANSWERS.write_text(json.dumps(stored, indent=0, sort_keys=True) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command")
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--cases", type=int, default=1, help="snippets to a request, as when it was recorded")
    parser.add_argument("--min-score", type=float, default=0, help="fail if `score` is under this")
    args = parser.parse_args()
    match [args.command, *args.paths]:
        case ["score", path]:
            score(path, args.cases, args.min_score)
        case ["cost", path, tokenizer_file]:
            cost(path, tokenizer_file)
        case ["fit", path]:
            fit(path, args.cases)
        case ["record", path, folder]:
            record(path, args.cases, folder)
        case ["store", prompts, answers]:
            store(prompts, answers)
        case _:
            parser.error("no such command, or the wrong number of paths")
