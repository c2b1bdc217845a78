//! ModernBERT as a masked language model, on candle.

use std::path::Path;

use candle_core::{D, DType, Device, Tensor, safetensors};
use candle_nn::{LayerNorm, Linear, Module, VarBuilder};
use candle_transformers::models::modernbert::{Config, ModernBert};
use serde_json::Value;
use tokenizers::Tokenizer;

use super::error::{LoadError, invalid};
use super::source::Source;

pub struct Bert {
    tokenizer: Tokenizer,
    encoder: ModernBert,
    /// candle's own head projects every position onto the vocabulary, and only one is wanted.
    head: (Linear, LayerNorm, Linear),
    pub mask: u32,
    pad: u32,
}

/// Word pieces with masks among them, and the place of the mask to predict.
#[derive(PartialEq)]
pub struct Query {
    pub pieces: Vec<u32>,
    pub at: usize,
}

impl Bert {
    pub fn load(source: &mut Source) -> Result<Self, LoadError> {
        // The small files come first, so that a wrong model fails before its weights are fetched.
        let config = source.read("config.json", read_config)?;
        if config["model_type"] != "modernbert" {
            return Err(LoadError::WrongKind(config["model_type"].to_string()));
        }
        let config: Config = serde_json::from_value(config).map_err(invalid("config.json"))?;
        if config.num_attention_heads == 0 || config.global_attn_every_n_layers == 0 {
            return Err(invalid("config.json")("a count is zero"));
        }

        let mut tokenizer = source.read("tokenizer.json", |path| Tokenizer::from_file(path))?;
        tokenizer.with_padding(None).with_truncation(None).map_err(invalid("tokenizer.json"))?;
        // A snippet that says "[MASK]" means the text.
        tokenizer.set_encode_special_tokens(true);
        let mask = tokenizer
            .token_to_id("[MASK]")
            .filter(|_| tokenizer.get_vocab_size(true) <= config.vocab_size);
        let mask = mask.ok_or_else(|| invalid("tokenizer.json")("it is not this model's"))?;

        let weights =
            source.read("model.safetensors", |path| safetensors::load(path, &Device::Cpu))?;
        let weights: candle_core::Result<_> = weights.into_iter().map(stored_by_column).collect();
        let weights = weights.map_err(invalid("model.safetensors"))?;
        let weights = VarBuilder::from_tensors(weights, DType::F32, &Device::Cpu);
        let built = ModernBert::load(weights.clone(), &config).and_then(|encoder| {
            let head = load_head(&weights, &config)?;
            let bert = Self { tokenizer, encoder, head, mask, pad: config.pad_token_id };
            bert.predict(&[Query { pieces: vec![mask, bert.pad], at: 0 }]).map(|_| bert)
        });
        built.map_err(invalid("model.safetensors"))
    }

    /// With the markers that start and end a text.
    pub fn pieces(&self, text: &str) -> Option<Vec<u32>> {
        Some(self.tokenizer.encode_fast(text, true).ok()?.get_ids().to_vec())
    }

    /// For each query, the log-probability of every piece at its mask.
    pub fn predict(&self, queries: &[Query]) -> candle_core::Result<Vec<Vec<f32>>> {
        let width = queries.iter().map(|query| query.pieces.len()).max().unwrap_or(0);
        let (mut pieces, mut attended, mut masks) = (Vec::new(), Vec::new(), Vec::new());
        for query in queries {
            masks.push((pieces.len() + query.at) as u32);
            pieces.extend((0..width).map(|at| query.pieces.get(at).copied().unwrap_or(self.pad)));
            attended.extend((0..width).map(|at| u32::from(at < query.pieces.len())));
        }
        let batch = |values| Tensor::from_vec(values, (queries.len(), width), &Device::Cpu);
        let states = self.encoder.forward(&batch(pieces)?, &batch(attended)?)?.flatten_to(1)?;
        let states = states.index_select(&Tensor::new(masks, &Device::Cpu)?, 0)?;
        let (dense, norm, decoder) = &self.head;
        let logits = decoder.forward(&norm.forward(&dense.forward(&states)?.gelu_erf()?)?)?;
        candle_nn::ops::log_softmax(&logits, D::Minus1)?.to_vec2()
    }
}

/// A proxy's error can be JSON too, but it names no type of model.
fn read_config(path: &Path) -> std::io::Result<Value> {
    let config: Value = serde_json::from_slice(&std::fs::read(path)?)?;
    let is_config = config["model_type"].is_string();
    is_config.then_some(config).ok_or_else(|| std::io::Error::other("it has no model_type"))
}

/// A layer multiplies by the transpose of its weights, which every pass would otherwise work out.
fn stored_by_column((name, tensor): (String, Tensor)) -> candle_core::Result<(String, Tensor)> {
    let is_layer = name.contains(".layers.") && tensor.rank() == 2;
    Ok((name, if is_layer { tensor.t()?.contiguous()?.t()? } else { tensor }))
}

fn load_head(
    weights: &VarBuilder,
    config: &Config,
) -> candle_core::Result<(Linear, LayerNorm, Linear)> {
    let (hidden, vocabulary) = (config.hidden_size, config.vocab_size);
    let embeddings = weights.get((vocabulary, hidden), "model.embeddings.tok_embeddings.weight")?;
    Ok((
        candle_nn::linear_no_bias(hidden, hidden, weights.pp("head.dense"))?,
        candle_nn::layer_norm_no_bias(hidden, config.layer_norm_eps, weights.pp("head.norm"))?,
        Linear::new(embeddings, Some(weights.get(vocabulary, "decoder.bias")?)),
    ))
}
