//! ModernBERT as a masked language model: the forward pass, from top to bottom.
//!
//! A pass takes a batch of sequences. Their rows go through the linear layers together, and attend
//! only within their own sequence, so a sequence's scores do not depend on its batch.

use std::ops::Range;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, MaxNum, Sum, SumExpSub, SumSquareSub};

use super::attention::{Attention, Sequence};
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

impl Bert {
    pub fn load(config: Config, file: &Safetensors) -> Result<Self> {
        let Config { vocabulary, width, mlp_width, .. } = config;
        // A tied model may keep its one matrix under either name.
        let tied = |name, other| if config.is_tied && !file.has(name) { other } else { name };
        let linear = |name: &str, shape: [usize; 2], rows: Range<usize>| {
            file.matrix(Role::Weights, name, shape, rows).map(Linear::new)
        };
        let layer = |index| {
            let name = |part| format!("model.layers.{index}.{part}.weight");
            let linear = |part, shape: [usize; 2]| linear(&name(part), shape, 0..shape[0]);
            let attention_norm = (index > 0).then(|| file.vector(&name("attn_norm"), width));
            Ok(Layer {
                attention_norm: attention_norm.transpose()?,
                query_key_value: linear("attn.Wqkv", [3 * width, width])?,
                attention_out: linear("attn.Wo", [width, width])?,
                mlp_norm: file.vector(&name("mlp_norm"), width)?,
                mlp_in: linear("mlp.Wi", [2 * mlp_width, width])?,
                mlp_out: linear("mlp.Wo", [width, mlp_width])?,
            })
        };
        let shard = |start: usize| {
            let rows = start..vocabulary.min(start + SHARD);
            linear(tied(DECODER, EMBEDDINGS), [vocabulary, width], rows)
        };
        let extra = format!("model.layers.{}.mlp.Wi.weight", config.layers);
        ensure!(!file.has(&extra), "it has more layers than the num_hidden_layers of config.json");
        let (embeddings, shape) = (tied(EMBEDDINGS, DECODER), [vocabulary, width]);
        Ok(Self {
            embeddings: file.matrix(Role::Embeddings, embeddings, shape, 0..vocabulary)?,
            embedding_norm: file.vector("model.embeddings.norm.weight", width)?,
            layers: (0..config.layers).map(layer).collect::<Result<_>>()?,
            final_norm: file.vector("model.final_norm.weight", width)?,
            head: linear("head.dense.weight", [width, width], 0..width)?,
            head_norm: file.vector("head.norm.weight", width)?,
            decoder: (0..vocabulary).step_by(SHARD).map(shard).collect::<Result<_>>()?,
            decoder_bias: file.vector("decoder.bias", vocabulary)?,
            config,
        })
    }

    /// The log-probability of each token that the sequences ask about, in order.
    pub fn predict(&self, batch: &[&Sequence], cancel: &Cancel) -> Result<Vec<f32>, Cancelled> {
        let Config { width, mlp_width, heads, window, rope_thetas, .. } = self.config;
        let (mut states, mut asked) = (Vec::new(), Vec::new());
        for sequence in batch {
            let first_row = states.len() / width;
            asked.extend(sequence.asked.iter().map(|&(row, token)| (first_row + row, token)));
            for &token in sequence.tokens() {
                states.extend(self.embeddings.row(token as usize).take(width));
            }
        }
        states.chunks_mut(width).for_each(|row| self.layer_norm(row, &self.embedding_norm));
        if asked.is_empty() {
            return Ok(Vec::new());
        }
        let mut rows: Vec<usize> = (0..states.len() / width).collect();
        let attentions = |theta, window| -> Vec<_> {
            batch.iter().map(|it| Attention::new(it, width / heads, theta, window)).collect()
        };
        let global = attentions(rope_thetas[0], rows.len());
        let local = attentions(rope_thetas[1], window);
        let mut attended = vec![0.0; states.len()];
        let mut buffer = vec![0.0; rows.len() * (3 * width).max(2 * mlp_width)];

        for (index, layer) in self.layers.iter().enumerate() {
            cancel.check()?;
            self.project(layer, &states, &mut buffer);
            let attentions = if self.config.is_local[index] { &local } else { &global };
            attended.par_chunks_mut(states.len() / heads).enumerate().for_each(|(head, output)| {
                let (size, mut start) = (width / heads, 0);
                for attention in attentions {
                    let end = start + attention.rows();
                    let projected = &buffer[3 * width * start..3 * width * end];
                    attention.attend(head, projected, &mut output[size * start..size * end]);
                    start = end;
                }
            });
            // Nothing reads the other rows after the last layer's attention.
            if index + 1 == self.layers.len() {
                rows.retain(|&row| asked.iter().any(|asked| asked.0 == row));
                states =
                    rows.iter().flat_map(|row| &states[row * width..][..width]).copied().collect();
            }
            self.feed_forward(layer, &attended, &rows, &mut states, &mut buffer);
        }
        asked.iter_mut().for_each(|(row, _)| *row = rows.partition_point(|other| other < row));
        Ok(self.decode(&states, &asked, &mut buffer))
    }

    /// A bound on the memory of a pass with so many rows.
    pub fn working_bytes(&self, rows: usize) -> usize {
        let Config { width, mlp_width, heads, .. } = self.config;
        4 * rows * (8 * width + 3 * mlp_width + (2 * heads + 2) * rows + 4 * SHARD)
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
        let (chunk, size) = (self.rows_per_thread(states), width / heads);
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
    fn decode(&self, states: &[f32], asked: &[(usize, u32)], buffer: &mut [f32]) -> Vec<f32> {
        let states = self.head.apply(&self.normed(states, Some(&self.final_norm)), buffer);
        Gelu {}.map_mut(states);
        let input = self.normed(states, Some(&self.head_norm));
        // For each token: its logit if this shard has it, and its row's share of the normaliser.
        let shard = |(index, (decoder, bias)): (usize, (&Linear, &[f32]))| {
            let mut logits = vec![0.0; input.scales.len() * bias.len()];
            let rows = decoder.apply(&input, &mut logits).chunks_mut(bias.len());
            let totals: Vec<_> = rows.map(|row| log_sum_exp(add(row, bias))).collect();
            let pick = |&(row, token): &(usize, u32)| {
                let is_here = token as usize / SHARD == index;
                let logit = is_here.then(|| logits[row * bias.len() + token as usize % SHARD]);
                (logit.unwrap_or(0.0), totals[row])
            };
            asked.iter().map(pick).collect()
        };
        let shards = self.decoder.par_iter().zip(self.decoder_bias.par_chunks(SHARD));
        let shards: Vec<Vec<_>> = shards.enumerate().map(shard).collect();
        let log_prob = |at: usize| {
            let parts = shards.iter().map(|shard| shard[at]);
            let (logit, total) = parts.fold((0.0, f32::MIN), |a, b| (a.0 + b.0, log_sum(a.1, b.1)));
            logit - total
        };
        (0..asked.len()).map(log_prob).collect()
    }

    fn rows_per_thread(&self, states: &[f32]) -> usize {
        let (rows, tile) = (states.len() / self.config.width, self.head.tile_rows());
        rows.div_ceil(tile * rayon::current_num_threads()).max(MIN_TILES_PER_THREAD) * tile
    }

    /// The input of a linear layer.
    fn normed(&self, states: &[f32], weights: Option<&[f32]>) -> Quantized {
        let width = self.config.width;
        Quantized::new(Role::Activations, width, states.chunks(width), |state, row| {
            row.copy_from_slice(state);
            weights.inspect(|weights| self.layer_norm(row, weights));
        })
    }

    fn layer_norm(&self, row: &mut [f32], weights: &[f32]) {
        let mean = Sum::new(row).dispatch() / row.len() as f32;
        let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
        let scale = (variance + self.config.epsilon).sqrt().recip();
        row.iter_mut().zip(weights).for_each(|(x, weight)| *x = (*x - mean) * scale * weight);
    }
}

/// GELU of the first half of `inner`, times its second half.
fn geglu(inner: &[f32], output: &mut [f32]) {
    let (input, gates) = inner.split_at(output.len());
    output.copy_from_slice(input);
    Gelu {}.map_mut(output);
    output.iter_mut().zip(gates).for_each(|(value, gate)| *value *= gate);
}

fn log_sum_exp(logits: &[f32]) -> f32 {
    let max = MaxNum::new(logits).dispatch();
    max + SumExpSub::new(logits, max).dispatch().ln()
}

fn add<'a>(sums: &'a mut [f32], others: &[f32]) -> &'a [f32] {
    sums.iter_mut().zip(others).for_each(|(sum, other)| *sum += other);
    sums
}
