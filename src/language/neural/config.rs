//! A ModernBERT's `config.json`, as `transformers` 4 or 5 saves it.
//!
//! A key that changes the arithmetic is either honoured or refused by name. One that is missing has
//! the reference implementation's default.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value;

/// No size is near this, and it keeps their products in range.
const MAX_SIZE: usize = 1 << 19;
const MASKED_LM: &str = "ModernBertForMaskedLM";

#[derive(Clone)]
pub struct Config {
    pub vocabulary: usize,
    pub layers: usize,
    pub width: usize,
    pub mlp_width: usize,
    pub heads: usize,
    pub epsilon: f32,
    /// For each layer, whether it attends only `window` tokens to each side.
    pub is_local: Vec<bool>,
    pub window: usize,
    /// RoPE's base, in global and in local layers.
    pub global_rope_theta: f32,
    pub local_rope_theta: f32,
    /// Whether the decoder's weights are the embeddings.
    pub is_tied: bool,
}

#[derive(Deserialize)]
struct File {
    vocab_size: usize,
    num_hidden_layers: usize,
    hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    local_attention: Option<usize>,
    global_attn_every_n_layers: Option<usize>,
    layer_types: Option<Vec<LayerType>>,
    norm_eps: Option<f32>,
    global_rope_theta: Option<f32>,
    local_rope_theta: Option<f32>,
    rope_parameters: Option<Ropes>,
    tie_word_embeddings: Option<bool>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum LayerType {
    FullAttention,
    SlidingAttention,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Ropes {
    full_attention: Rope,
    sliding_attention: Rope,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rope {
    rope_theta: Option<f32>,
    rope_type: Option<String>,
}

impl Config {
    pub fn new(json: &Value) -> Result<Self> {
        refuse_unsupported(json)?;
        let file: File = serde_path_to_error::deserialize(json)?;

        let layers = size("num_hidden_layers", file.num_hidden_layers)?;
        let every =
            size("global_attn_every_n_layers", file.global_attn_every_n_layers.unwrap_or(3))?;
        let is_local: Vec<_> = match file.layer_types {
            Some(types) => types.iter().map(|kind| *kind == LayerType::SlidingAttention).collect(),
            None => (0..layers).map(|layer| layer % every != 0).collect(),
        };
        ensure!(is_local.len() == layers, "layer_types must have num_hidden_layers entries");
        let Ropes { full_attention, sliding_attention } = file.rope_parameters.unwrap_or_default();
        let config = Self {
            vocabulary: size("vocab_size", file.vocab_size)?,
            layers,
            width: size("hidden_size", file.hidden_size)?,
            mlp_width: size("intermediate_size", file.intermediate_size)?,
            heads: size("num_attention_heads", file.num_attention_heads)?,
            epsilon: positive("norm_eps", file.norm_eps.unwrap_or(1e-5))?,
            is_local,
            window: size("local_attention", file.local_attention.unwrap_or(128))? / 2,
            global_rope_theta: full_attention.theta(file.global_rope_theta.unwrap_or(160_000.0))?,
            local_rope_theta: sliding_attention.theta(file.local_rope_theta.unwrap_or(10_000.0))?,
            is_tied: file.tie_word_embeddings.unwrap_or(true),
        };
        let is_even = config.width.is_multiple_of(2 * config.heads);
        ensure!(is_even, "hidden_size must be an even multiple of num_attention_heads");
        Ok(config)
    }

    /// Each takes a byte. The embeddings are held twice: to look up, and to multiply by.
    pub fn weights(&self) -> usize {
        self.layer_weights() + self.width * (2 * self.vocabulary + self.width)
    }

    /// The weights that each token of a text is multiplied by.
    pub fn layer_weights(&self) -> usize {
        self.layers * self.width * (4 * self.width + 3 * self.mlp_width)
    }
}

impl Rope {
    fn theta(self, otherwise: f32) -> Result<f32> {
        ensure!(
            self.rope_type.is_none_or(|kind| kind == "default"),
            "rope_type must be \"default\""
        );
        positive("rope_theta", self.rope_theta.unwrap_or(otherwise))
    }
}

fn refuse_unsupported(json: &Value) -> Result<()> {
    let kind = &json["model_type"];
    ensure!(kind == "modernbert", "its type is {kind}, and only \"modernbert\" is supported");
    let has_head =
        json["architectures"].as_array().is_none_or(|names| names.contains(&MASKED_LM.into()));
    ensure!(has_head, "architectures lacks {MASKED_LM}, so it cannot predict masked tokens");
    for key in ["attention_bias", "mlp_bias", "norm_bias", "classifier_bias", "rope_scaling"] {
        ensure!(json[key].is_null() || json[key] == false, "{key} is not supported");
    }
    for key in ["hidden_activation", "classifier_activation"] {
        ensure!(json[key].is_null() || json[key] == "gelu", "{key} must be \"gelu\"");
    }
    ensure!(json["decoder_bias"] != false, "decoder_bias must be true");
    // The two versions of `transformers` read this differently.
    ensure!(json.get("local_rope_theta") != Some(&Value::Null), "local_rope_theta is null");
    Ok(())
}

fn size(key: &str, size: usize) -> Result<usize> {
    ensure!((1..=MAX_SIZE).contains(&size), "{key} must be from 1 to {MAX_SIZE}");
    Ok(size)
}

fn positive(key: &str, number: f32) -> Result<f32> {
    ensure!(number.is_normal() && number > 0.0, "{key} must be a number above 0");
    Ok(number)
}
