"""Records what the reference implementation of ModernBERT computes, for the tests to compare with.

    pip install torch transformers
    python3 tests/neural/record.py

It makes a tiny model with random weights, and writes that and both models' outputs under `tests/data`.
"""

import json
from pathlib import Path

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers
from transformers import AutoConfig, ModernBertForMaskedLM

DATA = Path(__file__).resolve().parent.parent / "data"
REAL = "answerdotai/ModernBERT-base"
# The first is longer than a local layer's reach in either model.
PROSE = [
    (DATA / "prose.txt").read_text().split()[:170],
    ["The capital of France is Paris, and its river is the Seine."],
    ["She put the saddle on, and led the mare out of the stable."],
]
ODD = [
    "I'd say they're John's, isn't it? 'Twas 'so' (we've seen).\" He'LL go... o'clock ''s",
    "Zürich, Łódź and São Paulo; 日本語, Ελληνικά, русский, עברית 🙂!",
    "1987-2019: 3.14% of $1,000,000, 5km² ½ x86_64 a@b.org/c?d=e&f ===== Ⅳ",
    "[MASK] and [SEP] are text. antidisestablishmentarianism aaaaaaa ZZZZZ",
]
CONFIG = {
    "model_type": "modernbert",
    "vocab_size": 400,
    "hidden_size": 32,
    "intermediate_size": 44,
    "num_hidden_layers": 4,
    "num_attention_heads": 2,
    "layer_norm_eps": 1e-5,
    "global_attn_every_n_layers": 3,
    "global_rope_theta": 1000.0,
    "local_attention": 8,
    "local_rope_theta": 10.0,
    **dict.fromkeys(["pad_token_id", "bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"], 0),
}


def make_tiny(folder):
    folder.mkdir(exist_ok=True)
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizers.NFC()
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        vocab_size=CONFIG["vocab_size"],
        special_tokens=["[CLS]", "[SEP]", "[MASK]"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
    )
    tokenizer.train_from_iterator([*map(" ".join, PROSE), *ODD * 2], trainer)
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 1), ("[CLS]", 0))
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    (folder / "config.json").write_text(json.dumps(CONFIG, indent=2) + "\n")

    # The weights are large enough for every part to matter, and each type of number is among them.
    torch.manual_seed(1)
    weights = {}
    for name, like in ModernBertForMaskedLM(AutoConfig.from_pretrained(folder)).named_parameters():
        if like.dim() == 1:
            weights[name] = 1 + 0.3 * torch.randn_like(like)
        else:
            kind = torch.bfloat16 if "layers" in name else torch.float16
            weights[name] = (0.2 * torch.randn_like(like)).to(kind)
    save_file(weights, folder / "model.safetensors", {"format": "pt"})


def record(name, tokenizer, path):
    """Each text's tokens. For prose, the likeliest tokens where every seventh one is masked."""
    model = ModernBertForMaskedLM.from_pretrained(name, dtype=torch.float32).eval()
    tokenizer.encode_special_tokens = True
    with path.open("w") as file:
        for text in [*map(" ".join, PROSE), *ODD]:
            tokens = tokenizer.encode(text).ids
            masked = [] if text in ODD else list(range(2, len(tokens) - 1, 7))
            shown = torch.tensor([tokens])
            shown[0, masked] = tokenizer.token_to_id("[MASK]")
            with torch.no_grad():
                best = model(shown).logits[0].log_softmax(-1).topk(3)
            scores = [
                [at, token, round(score, 3)]
                for at in masked
                for token, score in zip(best.indices[at].tolist(), best.values[at].tolist(), strict=True)
            ]
            line = {"text": text, "tokens": tokens, "scores": scores}
            print(json.dumps(line, ensure_ascii=False, separators=(",", ":")), file=file)


tiny = DATA / "tiny-bert"
make_tiny(tiny)
record(tiny, Tokenizer.from_file(str(tiny / "tokenizer.json")), DATA / "tiny-bert.jsonl")
record(REAL, Tokenizer.from_pretrained(REAL), DATA / "modernbert-base.jsonl")
