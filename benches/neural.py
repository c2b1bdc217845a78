"""Measures the neural engine. Linux only.

    python3 benches/neural.py builds OLD_BINARY SET.jsonl [CASES]  beside an older build, CASES to a request
    python3 benches/neural.py blend SET.jsonl  corrects the weights of neural/blend.rs for this embedded model
    python3 benches/neural.py onnx             beside ONNX Runtime (needs onnx, onnxruntime and safetensors)

MODEL is the folder of a ModernBERT. The two sides take turns, and CPU time counts all their threads.
"""

import json
import math
import os
import sys
import time
import urllib.request
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from statistics import mean, median
from typing import Any

from harness import BINARY, Server, free_port, running
from regression import Decision, likeliest_weights, loss

MODEL = Path(os.environ["MODEL"])
# One unsure word between words of one token each. Such windows overlap, so a pass shows them whole.
WINDOW = " one" * 8 + " r#de" + " one" * 8
ROUNDS = 7


def neural_server(binary: Path) -> AbstractContextManager[Server]:
    port = free_port()
    flags = ["--listen", f"127.0.0.1:{port}", "--neural-model", str(MODEL), "--timeout-ms", "600000"]
    return running([str(binary), *flags], port)


def solve(server: Server, snippets: list[str], engine: str) -> Any:
    body = json.dumps({"cases": snippets}).encode()
    headers = {"Content-Type": "application/json"}
    request = urllib.request.Request(f"{server.url}/fill?engine={engine}", body, headers)
    with urllib.request.urlopen(request) as reply:
        return json.load(reply)


def labelled(path: str) -> list[dict[str, str]]:
    lines = [json.loads(line) for line in Path(path).read_bytes().splitlines()]
    return [line for line in lines if line["expected"]]


@dataclass
class Side:
    server: Server
    wall_ms: list[float] = field(default_factory=list)
    cpu_ms: list[float] = field(default_factory=list)
    letters: list[str] = field(default_factory=list)

    def fill(self, snippets: list[str]) -> None:
        wall = time.perf_counter()
        cpu = self.server.cpu_seconds()
        self.letters += solve(self.server, snippets, "neural")["output"].split()
        self.wall_ms.append(1000 * (time.perf_counter() - wall))
        self.cpu_ms.append(1000 * (self.server.cpu_seconds() - cpu))

    def figures(self, truths: list[str]) -> dict[str, float]:
        letters = iter(self.letters)
        scores = [mean(next(letters) == letter for letter in truth.lower()) for truth in truths]
        return {
            "score": 100 * mean(scores),
            "mean ms": mean(self.wall_ms),
            "most ms": max(self.wall_ms),
            "CPU ms": mean(self.cpu_ms),
            "peak MiB": self.server.peak_mib(),
        }


def builds(old_binary: str, path: str, cases: int) -> None:
    lines = labelled(path)
    with neural_server(Path(old_binary)) as old_server, neural_server(BINARY) as new_server:
        sides = [Side(old_server), Side(new_server)]
        for start in range(0, len(lines), cases):
            for side in sides:
                side.fill([line["input"] for line in lines[start : start + cases]])
        old, new = (side.figures([line["expected"] for line in lines]) for side in sides)
    for name in old:
        print(
            f"{name:9} old {old[name]:9.2f}   new {new[name]:9.2f}   new / old {new[name] / old[name]:5.2f}"
        )


def log_probabilities(blank: Any) -> dict[str, float]:
    letters = [blank, *blank["alternatives"]]
    return {own["letter"]: math.log(own["confidence"]) for own in letters if own["confidence"] > 0}


def rescored_blanks(server: Server, line: dict[str, str]) -> list[Decision]:
    """Each letter's features are its log-probabilities by the embedded engine and after the blend."""
    embedded = solve(server, [line["input"]], "embedded")["answers"][0]["blanks"]
    blended = solve(server, [line["input"]], "neural")["answers"][0]["blanks"]
    decisions = []
    for truth, old, new in zip(line["expected"].lower(), embedded, blended, strict=True):
        before = log_probabilities(old)
        after = log_probabilities(new)
        letters = [letter for letter in before if letter in after]
        if before != after and truth in letters:
            options = [[before[letter], after[letter]] for letter in letters]
            decisions.append(Decision(options, letters.index(truth)))
    return decisions


def blend(path: str) -> None:
    """The blend is linear in log-probabilities, so a second blend of it is a correction of its weights."""
    with neural_server(BINARY) as server:
        decisions = [decision for line in labelled(path) for decision in rescored_blanks(server, line)]
    best = likeliest_weights(decisions)
    print(f"{len(decisions)} rescored blanks. Cross-entropy, in nats:")
    for name, weights in [("embedded", [1.0, 0.0]), ("blended", [0.0, 1.0]), ("corrected", best)]:
        print(f"  {name:10} {loss(weights, decisions):.3f}")
    print(f"To correct, multiply each weight by {best[1]:.2f}, and then add {best[0]:.2f} to `embedded`.")


def onnx_session(config: dict[str, Any]) -> Any:
    """The model in ONNX Runtime's fused operators, with int8 weights and dynamic quantization.

    It too predicts only at the masks. It has no local window, which spares it a mask.
    """
    np = import_module("numpy")
    onnx = import_module("onnx")
    runtime = import_module("onnxruntime")
    file = import_module("safetensors").safe_open(MODEL / "model.safetensors", "numpy")
    nodes: list[Any] = []
    constants: list[Any] = []
    heads = config["num_attention_heads"]

    def constant(array: Any) -> str:
        constants.append(onnx.numpy_helper.from_array(array, f"constant{len(constants)}"))
        return str(constants[-1].name)

    def node(kind: str, *inputs: str, outputs: int = 1, **attributes: Any) -> list[str]:
        names = [f"node{len(nodes)}.{at}" for at in range(outputs)]
        nodes.append(onnx.helper.make_node(kind, inputs, names, **attributes))
        return names

    def fused(kind: str, *inputs: str, **attributes: Any) -> str:
        return node(kind, *inputs, domain="com.microsoft", **attributes)[0]

    def linear(x: str, name: str) -> str:
        weights = file.get_tensor(f"{name}.weight").T
        scales = np.abs(weights).max(axis=0) / np.float32(63)
        return fused(
            "DynamicQuantizeMatMul", x, constant((weights / scales).round().astype("i1")), constant(scales)
        )

    def norm(x: str, name: str) -> str:
        return node("LayerNormalization", x, constant(file.get_tensor(f"{name}.weight")))[0]

    def rope(x: str, theta: float) -> str:
        pairs = config["hidden_size"] // heads // 2
        angles = np.outer(np.arange(512), theta ** (-np.arange(pairs) / pairs)).astype("f4")
        tables = map(constant, [np.array([0]), np.cos(angles), np.sin(angles)])
        return fused("RotaryEmbedding", x, *tables)

    embeddings = "model.embeddings.tok_embeddings"
    [x] = node("Gather", constant(file.get_tensor(f"{embeddings}.weight")), "tokens")
    x = norm(x, "model.embeddings.norm")
    for index in range(config["num_hidden_layers"]):
        layer = f"model.layers.{index}"
        theta = config[
            "local_rope_theta" if index % config["global_attn_every_n_layers"] else "global_rope_theta"
        ]
        projected = linear(norm(x, f"{layer}.attn_norm") if index else x, f"{layer}.attn.Wqkv")
        query, key, value = node("Split", projected, outputs=3, axis=-1, num_outputs=3)
        attended = fused("MultiHeadAttention", rope(query, theta), rope(key, theta), value, num_heads=heads)
        [x] = node("Add", x, linear(attended, f"{layer}.attn.Wo"))
        inner = linear(norm(x, f"{layer}.mlp_norm"), f"{layer}.mlp.Wi")
        first, gate = node("Split", inner, outputs=2, axis=-1, num_outputs=2)
        [x] = node("Add", x, linear(node("Mul", fused("Gelu", first), gate)[0], f"{layer}.mlp.Wo"))
    x = norm(node("Gather", x, "masks", axis=1)[0], "model.final_norm")
    x = linear(norm(fused("Gelu", linear(x, "head.dense")), "head.norm"), embeddings)
    [x] = node("LogSoftmax", *node("Add", x, constant(file.get_tensor("decoder.bias"))))

    value_info = onnx.helper.make_tensor_value_info
    types = onnx.TensorProto
    inputs = [value_info("tokens", types.INT64, [1, "rows"]), value_info("masks", types.INT64, ["masks"])]
    graph = onnx.helper.make_graph(nodes, "bert", inputs, [value_info(x, types.FLOAT, None)], constants)
    versions = [onnx.helper.make_opsetid("", 18), onnx.helper.make_opsetid("com.microsoft", 1)]
    model = onnx.helper.make_model(graph, opset_imports=versions, ir_version=9)
    options = runtime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return runtime.InferenceSession(model.SerializeToString(), options)


def beside_onnx() -> None:
    """The engine's time is a whole request's."""
    config = json.loads((MODEL / "config.json").read_text())
    vocabulary = json.loads((MODEL / "tokenizer.json").read_text())
    ids = vocabulary["model"]["vocab"] | {
        added["content"]: added["id"] for added in vocabulary["added_tokens"]
    }
    session = onnx_session(config)

    def predict(text: str) -> Any:
        words = ["[CLS]", *("[MASK]" if "#" in word else f"Ġ{word}" for word in text.split()), "[SEP]"]
        masks = [at for at, word in enumerate(words) if word == "[MASK]"]
        return session.run(None, {"tokens": [[ids[word] for word in words]], "masks": masks})[0]

    assert predict("The capital of France is # .").argmax() == ids["ĠParis"], "the graph is wrong"
    width = config["hidden_size"]
    weights = config["num_hidden_layers"] * width * (4 * width + 3 * config["intermediate_size"])
    with neural_server(BINARY) as server:
        for windows in (3, 8):
            text = (WINDOW * windows).strip()
            side = Side(server)
            theirs = []
            for _ in range(ROUNDS):
                side.fill([text])
                start = time.process_time()
                predict(text)
                theirs.append(1000 * (time.process_time() - start))
            rows = len(text.split()) + 2
            ours = median(side.cpu_ms)
            rate = 2 * weights * rows / ours / 1e6
            print(f"{rows} rows: {ours:.0f} ms of CPU, {rate:.1f} GOP/s a core", end="")
            print(f"; ONNX Runtime {median(theirs):.0f} ms, {median(theirs) / ours:.2f} times as long")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["builds", old_binary, path, *cases]:
            builds(old_binary, path, int(*cases or ["1"]))
        case ["blend", path]:
            blend(path)
        case ["onnx"]:
            beside_onnx()
        case _:
            sys.exit(__doc__)
