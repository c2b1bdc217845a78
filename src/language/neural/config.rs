//! The sizes of a ModernBERT, from its `config.json`.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// No size is near this, and it keeps their products in range.
const MAX_SIZE: u64 = 1 << 19;

#[derive(Clone, Copy)]
pub struct Config {
    pub vocabulary: usize,
    pub layers: usize,
    pub width: usize,
    pub mlp_width: usize,
    pub heads: usize,
    pub epsilon: f32,
    /// One layer in this many has global attention. The others attend `window` tokens to each side.
    pub global_every: usize,
    pub window: usize,
    /// RoPE's base, in global and in local layers.
    pub rope_thetas: [f32; 2],
}

impl Config {
    pub fn new(json: &Value) -> Result<Self> {
        let kind = &json["model_type"];
        ensure!(kind == "modernbert", "its type is {kind}, and only \"modernbert\" is supported");
        for bias in ["attention_bias", "mlp_bias", "norm_bias", "classifier_bias"] {
            ensure!(json[bias] != true, "{bias} is not supported");
        }
        for key in ["hidden_activation", "classifier_activation"] {
            ensure!(json[key].is_null() || json[key] == "gelu", "{key} must be \"gelu\"");
        }
        let size = |key: &str| {
            let size = json[key].as_u64().filter(|size| (1..=MAX_SIZE).contains(size));
            size.map(|size| size as usize)
                .with_context(|| format!("{key} must be from 1 to {MAX_SIZE}"))
        };
        // Version 5 of `transformers` saves these under other names.
        let number = |key: &str, other: &str| {
            let number = json[key].as_f64().or(json.pointer(other).and_then(Value::as_f64));
            let number = number.map(|number| number as f32).filter(|&number| number > 0.0);
            number.with_context(|| format!("{key} must be a number above 0"))
        };
        let config = Self {
            vocabulary: size("vocab_size")?,
            layers: size("num_hidden_layers")?,
            width: size("hidden_size")?,
            mlp_width: size("intermediate_size")?,
            heads: size("num_attention_heads")?,
            epsilon: number("layer_norm_eps", "/norm_eps")?,
            global_every: size("global_attn_every_n_layers")?,
            window: size("local_attention")? / 2,
            rope_thetas: [
                number("global_rope_theta", "/rope_parameters/full_attention/rope_theta")?,
                number("local_rope_theta", "/rope_parameters/sliding_attention/rope_theta")?,
            ],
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
