"""Measures the neural engine beside an older build of it, and its passes beside PyTorch's.

Usage: python3 benches/neural.py builds OLD_BINARY SNIPPETS.jsonl
       python3 benches/neural.py pytorch                            (needs torch and transformers)

MODEL names another model than ModernBERT-base.
"""

import json
import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from harness import BINARY

MODEL = os.environ.get("MODEL", "answerdotai/ModernBERT-base")
# One window: a word in doubt between words of one token each.
WINDOW = " one" * 8 + " #at" + " one" * 8
ROUNDS = 7


class Figures(NamedTuple):
    score: float
    mean_ms: float
    p50_ms: float
    p99_ms: float
    peak_mib: float


def evaluate(binary: Path, snippets: str) -> Figures:
    command = [str(binary), "model", "eval", "--engine", "neural", "--neural-model", MODEL, snippets]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        *_, score, _, mean, p50, p99 = process.stdout.read().splitlines()[1].split()
        peak_kib = os.wait4(process.pid, 0)[2].ru_maxrss
    return Figures(float(score.rstrip("%")), float(mean), float(p50), float(p99), peak_kib / 1024)


def builds(old_binary: str, snippets: str) -> None:
    old, new = evaluate(Path(old_binary), snippets), evaluate(BINARY, snippets)
    for name, before, after in zip(Figures._fields, old, new, strict=True):
        print(f"{name:10} old {before:9.2f}   new {after:9.2f}   old / new {before / after:5.2f}")


def pytorch() -> None:
    """PyTorch, too, predicts only at the masks. The engine's time includes the embedded engine's."""
    torch, transformers = import_module("torch"), import_module("transformers")
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    model = transformers.AutoModelForMaskedLM.from_pretrained(MODEL).eval()
    config = model.config
    weights = config.hidden_size * (4 * config.hidden_size + 3 * config.intermediate_size)
    for windows in (3, 8):
        text = (WINDOW * windows).strip()
        tokens = tokenizer(text.replace("#at", "[MASK]"), return_tensors="pt").input_ids
        times = []
        for _ in range(ROUNDS):
            start = time.perf_counter()
            with torch.inference_mode():
                states = model.model(tokens).last_hidden_state[tokens == tokenizer.mask_token_id]
                model.decoder(model.head(states)).log_softmax(-1)
            times.append(1000 * (time.perf_counter() - start))
        with NamedTemporaryFile("w", suffix=".jsonl") as file:
            print((json.dumps({"input": text, "expected": "c" * windows}) + "\n") * ROUNDS, end="", file=file)
            file.flush()
            ours, theirs = evaluate(BINARY, file.name).p50_ms, median(times)
        rate = 2 * weights * config.num_hidden_layers * tokens.numel() / ours / 1e6
        print(f"{tokens.numel()} tokens: {ours:.0f} ms, {rate:.1f} GOP/s; PyTorch {theirs:.0f} ms", end="")
        print(f", {theirs / ours:.2f} times as long")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["builds", old_binary, snippets]:
            builds(old_binary, snippets)
        case ["pytorch"]:
            pytorch()
        case _:
            sys.exit(__doc__)
