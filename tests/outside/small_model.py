"""Fetches SmolLM2-135M-Instruct and writes it as a GGUF file, for llama.cpp.

llama.cpp's own converter needs PyTorch, which is ten times the size of the model.
"""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"


def fetch(file: str) -> Path:
    return Path(hf_hub_download(NAME, file))


def fetch_json(file: str) -> Any:
    return json.loads(fetch(file).read_bytes())


def read_tensors(path: Path) -> dict[str, NDArray[np.float32]]:
    """From a safetensors file of bfloat16, which is the upper half of a float32."""
    file = path.read_bytes()
    header_end = 8 + int.from_bytes(file[:8], "little")
    header = json.loads(file[8:header_end])
    header.pop("__metadata__", None)
    tensors = {}
    for name, entry in header.items():
        start, end = entry["data_offsets"]
        halves = np.frombuffer(file[header_end + start : header_end + end], np.uint16)
        tensors[name] = (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])
    return tensors


def interleaved(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """llama.cpp rotates neighbouring rows of a head, where the original rotates its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_shape(writer: gguf.GGUFWriter, config: Any) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, config: Any) -> None:
    tokenizer = fetch_json("tokenizer.json")
    ids = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.get)
    special = {added["content"] for added in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(fetch_json("tokenizer_config.json")["chat_template"])


def add_weights(writer: gguf.GGUFWriter, config: Any) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in read_tensors(fetch("model.safetensors")).items():
        if "q_proj" in name:
            weights = interleaved(weights, config["num_attention_heads"])
        if "k_proj" in name:
            weights = interleaved(weights, config["num_key_value_heads"])
        own_name = names.get_name(name, try_suffixes=[".weight"])
        assert own_name, name
        writer.add_tensor(own_name, weights.astype(np.float16) if weights.ndim == 2 else weights)


def write_gguf(path: Path) -> None:
    config = fetch_json("config.json")
    writer = gguf.GGUFWriter(path, "llama")
    add_shape(writer, config)
    add_tokenizer(writer, config)
    add_weights(writer, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
