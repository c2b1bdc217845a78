//! ModernBERT as a masked language model: the forward pass, from top to bottom.
//!
//! A pass takes a batch of sequences. Their rows go through the linear layers together, and attend
//! only within their own sequence, so a sequence's scores do not depend on its batch.

use std::ops::Range;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, MaxNum, Sum, SumExpSub, SumSquareSub};

use super::attention::{Asked, Attention, Sequence};
use super::config::Config;
use super::linear::Linear;
use super::quantize::{Quantized, Role};
use super::safetensors::Safetensors;
use crate::cancel::{Cancel, Cancelled};
use crate::language::maths::log_sum;

const EMBEDDINGS: &str = "model.embeddings.tok_embeddings.weight";
const DECODER: &str = "decoder.weight";
/// The decoder is in shards of this many tokens, which threads share and whose logits fit in a cache.
const SHARD: usize = 1024;
/// With fewer tiles than this, a thread would spend its time waiting for the weights.
const MIN_TILES_PER_THREAD: usize = 4;

pub struct Bert {
    pub config: Config,
    embeddings: Quantized,
    embedding_norm: Vec<f32>,
    pub layers: Vec<Layer>,
    final_norm: Vec<f32>,
    head: Linear,
    head_norm: Vec<f32>,
    decoder: Vec<Linear>,
    decoder_bias: Vec<f32>,
}

pub struct Layer {
    /// The first layer has none.
    attention_norm: Option<Vec<f32>>,
    query_key_value: Linear,
    attention_out: Linear,
    mlp_norm: Vec<f32>,
    mlp_in: Linear,
    mlp_out: Linear,
}

/// What one shard of the decoder finds for a token that is asked about.
struct ShardScore {
    /// 0 unless the token is in this shard.
    logit: f32,
    /// The log of the sum of the exponentials of the shard's logits, in the token's row.
    normaliser: f32,
}

impl Layer {
    fn load(index: usize, config: &Config, file: &Safetensors) -> Result<Self> {
        let Config { width, mlp_width, .. } = *config;
        let name = |part| format!("model.layers.{index}.{part}.weight");
        let linear = |part, shape: [usize; 2]| load_linear(file, &name(part), shape, 0..shape[0]);
        let attention_norm =
            if index == 0 { None } else { Some(file.vector(&name("attn_norm"), width)?) };
        Ok(Self {
            attention_norm,
            query_key_value: linear("attn.Wqkv", [3 * width, width])?,
            attention_out: linear("attn.Wo", [width, width])?,
            mlp_norm: file.vector(&name("mlp_norm"), width)?,
            mlp_in: linear("mlp.Wi", [2 * mlp_width, width])?,
            mlp_out: linear("mlp.Wo", [width, mlp_width])?,
        })
    }
}

impl Bert {
    pub fn load(config: Config, file: &Safetensors) -> Result<Self> {
        let Config { vocabulary, width, .. } = config;
        let extra = format!("model.layers.{}.mlp.Wi.weight", config.layers);
        ensure!(!file.has(&extra), "it has more layers than the num_hidden_layers of config.json");

        // A tied model may keep its one matrix under either name.
        let tied = |name, other| if config.is_tied && !file.has(name) { other } else { name };
        let embeddings = tied(EMBEDDINGS, DECODER);
        let decoder = tied(DECODER, EMBEDDINGS);
        let shape = [vocabulary, width];
        let layer = |index| Layer::load(index, &config, file);
        let shard = |start| load_linear(file, decoder, shape, start..vocabulary.min(start + SHARD));
        Ok(Self {
            embeddings: file.matrix(Role::Embeddings, embeddings, shape, 0..vocabulary)?,
            embedding_norm: file.vector("model.embeddings.norm.weight", width)?,
            layers: (0..config.layers).map(layer).collect::<Result<_>>()?,
            final_norm: file.vector("model.final_norm.weight", width)?,
            head: load_linear(file, "head.dense.weight", [width, width], 0..width)?,
            head_norm: file.vector("head.norm.weight", width)?,
            decoder: (0..vocabulary).step_by(SHARD).map(shard).collect::<Result<_>>()?,
            decoder_bias: file.vector("decoder.bias", vocabulary)?,
            config,
        })
    }

    /// The log-probability of each token that the sequences ask about, in order.
    pub fn predict(&self, batch: &[&Sequence], cancel: &Cancel) -> Result<Vec<f32>, Cancelled> {
        let Config { width, mlp_width, heads, window, .. } = self.config;
        let mut asked = asked_in(batch);
        if asked.is_empty() {
            return Ok(Vec::new());
        }
        let mut states = self.embed(batch);
        // The rows of the batch that `states` holds.
        let mut rows: Vec<usize> = (0..states.len() / width).collect();
        let attentions = |theta, window| -> Vec<_> {
            let attention = |sequence| Attention::new(sequence, width / heads, theta, window);
            batch.iter().copied().map(attention).collect()
        };
        let global = attentions(self.config.global_rope_theta, rows.len());
        let local = attentions(self.config.local_rope_theta, window);
        let mut attended = vec![0.0; states.len()];
        let mut buffer = vec![0.0; rows.len() * (3 * width).max(2 * mlp_width)];

        for (index, layer) in self.layers.iter().enumerate() {
            cancel.check()?;
            self.project(layer, &states, &mut buffer);
            let attentions = if self.config.is_local[index] { &local } else { &global };
            self.attend(attentions, &buffer, &mut attended);
            // Nothing reads the other rows after the last layer's attention.
            if index + 1 == self.layers.len() {
                rows.retain(|&row| asked.iter().any(|asked| asked.row == row));
                states =
                    rows.iter().flat_map(|row| &states[row * width..][..width]).copied().collect();
            }
            self.feed_forward(layer, &attended, &rows, &mut states, &mut buffer);
        }
        for asked in &mut asked {
            asked.row = rows.partition_point(|&kept| kept < asked.row);
        }
        Ok(self.decode(&states, &asked, &mut buffer))
    }

    fn embed(&self, batch: &[&Sequence]) -> Vec<f32> {
        let width = self.config.width;
        let mut states = Vec::new();
        for &token in batch.iter().flat_map(|sequence| sequence.tokens()) {
            states.extend(self.embeddings.row(token as usize).take(width));
        }
        for row in states.chunks_mut(width) {
            self.layer_norm(row, &self.embedding_norm);
        }
        states
    }

    /// Writes each row's queries, keys and values to the start of `buffer`.
    fn project(&self, layer: &Layer, states: &[f32], buffer: &mut [f32]) {
        let chunk = self.rows_per_thread(states) * self.config.width;
        let chunks = states.par_chunks(chunk).zip(buffer.par_chunks_mut(3 * chunk));
        chunks.for_each(|(states, buffer)| {
            let input = self.normed(states, layer.attention_norm.as_deref());
            layer.query_key_value.apply(&input, buffer);
        });
    }

    /// Writes all rows of the first head to `attended`, then those of the second, and so on.
    fn attend(&self, attentions: &[Attention], projected: &[f32], attended: &mut [f32]) {
        let Config { width, heads, .. } = self.config;
        let size = width / heads;
        let by_head = attended.par_chunks_mut(attended.len() / heads);
        by_head.enumerate().for_each(|(head, output)| {
            let mut start = 0;
            for attention in attentions {
                let end = start + attention.rows();
                let projected = &projected[3 * width * start..3 * width * end];
                attention.attend(head, projected, &mut output[size * start..size * end]);
                start = end;
            }
        });
    }

    /// Adds attention's output and then the MLP's to `states`. `attended` is in order of head.
    fn feed_forward(
        &self,
        layer: &Layer,
        attended: &[f32],
        rows: &[usize],
        states: &mut [f32],
        buffer: &mut [f32],
    ) {
        let Config { width, mlp_width, heads, .. } = self.config;
        let chunk = self.rows_per_thread(states);
        let size = width / heads;
        let join_heads = |&row: &usize, joined: &mut [f32]| {
            let by_head = attended.chunks(attended.len() / heads);
            for (part, head) in joined.chunks_mut(size).zip(by_head) {
                part.copy_from_slice(&head[row * size..][..size]);
            }
        };
        let buffers = buffer.par_chunks_mut(chunk * width.max(2 * mlp_width));
        let chunks = (rows.par_chunks(chunk), states.par_chunks_mut(chunk * width), buffers);
        chunks.into_par_iter().for_each(|(rows, states, buffer)| {
            let input = Quantized::new(Role::Activations, width, rows.iter(), join_heads);
            add(states, layer.attention_out.apply(&input, buffer));
            let inner = layer.mlp_in.apply(&self.normed(states, Some(&layer.mlp_norm)), buffer);
            let input =
                Quantized::new(Role::Activations, mlp_width, inner.chunks(2 * mlp_width), geglu);
            add(states, layer.mlp_out.apply(&input, buffer));
        });
    }

    /// The prediction head, and a log-softmax over the vocabulary.
    fn decode(&self, states: &[f32], asked: &[Asked], buffer: &mut [f32]) -> Vec<f32> {
        let states = self.head.apply(&self.normed(states, Some(&self.final_norm)), buffer);
        Gelu {}.map_mut(states);
        let input = self.normed(states, Some(&self.head_norm));
        let shards: Vec<Vec<ShardScore>> = (0..self.decoder.len())
            .into_par_iter()
            .map(|shard| self.decode_shard(shard, &input, asked))
            .collect();
        let log_prob = |index: usize| {
            let mut logit = 0.0;
            let mut normaliser = f32::MIN;
            for shard in &shards {
                logit += shard[index].logit;
                normaliser = log_sum(normaliser, shard[index].normaliser);
            }
            logit - normaliser
        };
        (0..asked.len()).map(log_prob).collect()
    }

    fn decode_shard(&self, shard: usize, input: &Quantized, asked: &[Asked]) -> Vec<ShardScore> {
        let tokens = shard * SHARD..self.decoder_bias.len().min((shard + 1) * SHARD);
        let bias = &self.decoder_bias[tokens.clone()];
        let mut logits = vec![0.0; input.scales.len() * tokens.len()];
        self.decoder[shard].apply(input, &mut logits);
        let mut normalisers = Vec::with_capacity(input.scales.len());
        for row in logits.chunks_mut(tokens.len()) {
            add(row, bias);
            normalisers.push(log_sum_exp(row));
        }
        let score = |&Asked { row, token }: &Asked| {
            let token = token as usize;
            let logit = if tokens.contains(&token) {
                logits[row * tokens.len() + token - tokens.start]
            } else {
                0.0
            };
            ShardScore { logit, normaliser: normalisers[row] }
        };
        asked.iter().map(score).collect()
    }

    fn rows_per_thread(&self, states: &[f32]) -> usize {
        let rows = states.len() / self.config.width;
        let tile = self.head.tile_rows();
        rows.div_ceil(tile * rayon::current_num_threads()).max(MIN_TILES_PER_THREAD) * tile
    }

    /// The input of a linear layer.
    fn normed(&self, states: &[f32], weights: Option<&[f32]>) -> Quantized {
        let width = self.config.width;
        Quantized::new(Role::Activations, width, states.chunks(width), |state, row| {
            row.copy_from_slice(state);
            if let Some(weights) = weights {
                self.layer_norm(row, weights);
            }
        })
    }

    fn layer_norm(&self, row: &mut [f32], weights: &[f32]) {
        let mean = Sum::new(row).dispatch() / row.len() as f32;
        let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
        let scale = (variance + self.config.epsilon).sqrt().recip();
        for (value, weight) in row.iter_mut().zip(weights) {
            *value = (*value - mean) * scale * weight;
        }
    }
}

/// A bound on the memory of a pass with so many rows.
pub fn working_bytes(config: &Config, rows: usize) -> usize {
    let Config { width, mlp_width, heads, .. } = *config;
    let states = 8 * width + 3 * mlp_width;
    let masks_and_scores = (2 * heads + 2) * rows;
    let logits = 4 * SHARD;
    size_of::<f32>() * rows * (states + masks_and_scores + logits)
}

fn load_linear(
    file: &Safetensors,
    name: &str,
    shape: [usize; 2],
    rows: Range<usize>,
) -> Result<Linear> {
    file.matrix(Role::Weights, name, shape, rows).map(Linear::new)
}

/// With the rows counted through the whole batch.
fn asked_in(batch: &[&Sequence]) -> Vec<Asked> {
    let mut all = Vec::new();
    let mut first_row = 0;
    for sequence in batch {
        for &Asked { row, token } in &sequence.asked {
            all.push(Asked { row: first_row + row, token });
        }
        first_row += sequence.rows();
    }
    all
}

/// GELU of the first half of `inner`, times its second half.
fn geglu(inner: &[f32], output: &mut [f32]) {
    let (input, gates) = inner.split_at(output.len());
    output.copy_from_slice(input);
    Gelu {}.map_mut(output);
    for (value, gate) in output.iter_mut().zip(gates) {
        *value *= gate;
    }
}

fn log_sum_exp(logits: &[f32]) -> f32 {
    let max = MaxNum::new(logits).dispatch();
    max + SumExpSub::new(logits, max).dispatch().ln()
}

fn add(sums: &mut [f32], others: &[f32]) {
    for (sum, other) in sums.iter_mut().zip(others) {
        *sum += other;
    }
}
