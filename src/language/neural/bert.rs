//! ModernBERT as a masked language model: the forward pass, from top to bottom.
//!
//! A pass takes a text and *branches*: other tokens for a span of that text. As in tree attention, a
//! branch attends to the text around its span, and the text does not attend to it. So another
//! spelling of a word costs its own few rows, and not another pass.

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_tensor::prelude::*;
use rten_vecmath::{Gelu, LogSoftmax, Softmax, Sum, SumSquareSub};

use super::config::Config;
use super::linear::{Linear, QuantizedRows};
use super::safetensors::Safetensors;
use crate::cancel::{Cancel, Cancelled};

/// The rows in one tile of rten-gemm's AVX2 kernel.
const TILE_ROWS: usize = 6;

pub struct Bert {
    pub config: Config,
    embeddings: QuantizedRows,
    embedding_norm: Vec<f32>,
    layers: Vec<Layer>,
    final_norm: Vec<f32>,
    head: Linear,
    head_norm: Vec<f32>,
    decoder: Linear,
    decoder_bias: Vec<f32>,
}

struct Layer {
    /// The first layer has none.
    attention_norm: Option<Vec<f32>>,
    query_key_value: Linear,
    attention_out: Linear,
    mlp_norm: Vec<f32>,
    mlp_in: Linear,
    mlp_out: Linear,
}

#[derive(PartialEq)]
pub struct Branch {
    pub replaces: Range<usize>,
    pub tokens: Vec<u32>,
}

/// A row's attention mask and position, in a global or a local layer. The text's rows come first, and then each branch's.
struct Position {
    /// Added to the attention scores: 0 or minus infinity.
    mask: Vec<f32>,
    rope: Rope,
    /// A branch whose length is not its span's has another position relative to these later rows.
    later: Option<(Range<usize>, Rope)>,
}

/// A rotary position embedding: the sine and cosine for each pair of a head's dimensions.
type Rope = Vec<(f32, f32)>;

impl Bert {
    pub fn load(config: Config, file: &mut Safetensors) -> Result<Self> {
        let Config { vocabulary, width, mlp_width, .. } = config;
        let embeddings = "model.embeddings.tok_embeddings.weight";
        let decoder = if file.has("decoder.weight") { "decoder.weight" } else { embeddings };
        // The largest comes first, while there is room for the copy that packing makes.
        let decoder = file.linear(decoder, [vocabulary, width])?;
        let layer = |index| {
            let name = |part| format!("model.layers.{index}.{part}.weight");
            let attention_norm = (index > 0).then(|| file.vector(&name("attn_norm"), width));
            Ok(Layer {
                attention_norm: attention_norm.transpose()?,
                query_key_value: file.linear(&name("attn.Wqkv"), [3 * width, width])?,
                attention_out: file.linear(&name("attn.Wo"), [width, width])?,
                mlp_norm: file.vector(&name("mlp_norm"), width)?,
                mlp_in: file.linear(&name("mlp.Wi"), [2 * mlp_width, width])?,
                mlp_out: file.linear(&name("mlp.Wo"), [width, mlp_width])?,
            })
        };
        Ok(Self {
            config,
            layers: (0..config.layers).map(layer).collect::<Result<_>>()?,
            embeddings: file.rows(embeddings, [vocabulary, width])?,
            embedding_norm: file.vector("model.embeddings.norm.weight", width)?,
            final_norm: file.vector("model.final_norm.weight", width)?,
            head: file.linear("head.dense.weight", [width, width])?,
            head_norm: file.vector("head.norm.weight", width)?,
            decoder,
            decoder_bias: file.vector("decoder.bias", vocabulary)?,
        })
    }

    /// The log-probability of each token that is `asked` about, at its row.
    pub fn predict(
        &self,
        text: &[u32],
        branches: &[Branch],
        asked: &[(usize, u32)],
        cancel: &Cancel,
    ) -> Result<Vec<f32>, Cancelled> {
        let Config { vocabulary, width, heads, global_every, .. } = self.config;
        if asked.is_empty() {
            return Ok(Vec::new());
        }
        let tokens = text.iter().chain(branches.iter().flat_map(|branch| &branch.tokens));
        let states: Vec<_> =
            tokens.flat_map(|&token| self.embeddings.row(token as usize)).collect();
        let mut states = self.layer_norm(&states, &self.embedding_norm);
        let positions =
            [false, true].map(|is_local| self.positions(text.len(), branches, is_local));
        let mut rows: Vec<usize> = (0..states.len() / width).collect();

        for (index, layer) in self.layers.iter().enumerate() {
            cancel.check()?;
            let chunk = rows_per_thread(rows.len());
            let project = |states: &[f32]| match &layer.attention_norm {
                Some(weights) => layer.query_key_value.apply(&self.layer_norm(states, weights)),
                None => layer.query_key_value.apply(states),
            };
            let projected: Vec<_> = states.par_chunks(chunk * width).map(project).collect();
            let projected: Vec<_> =
                projected.iter().flat_map(|rows| rows.chunks(3 * width)).collect();
            // Nothing reads the other rows after this.
            if index + 1 == self.layers.len() {
                rows.retain(|&row| asked.iter().any(|asked| asked.0 == row));
                states =
                    rows.iter().flat_map(|row| &states[row * width..][..width]).copied().collect();
            }

            let positions = &positions[usize::from(index % global_every != 0)];
            let attend = |head| self.attend(head, &projected, positions, &rows);
            let attended: Vec<_> = (0..heads).into_par_iter().map(attend).collect();

            states.par_chunks_mut(chunk * width).enumerate().for_each(|(number, states)| {
                let (size, mut joined) = (width / heads, Vec::with_capacity(states.len()));
                for row in (number * chunk..).take(states.len() / width) {
                    attended.iter().for_each(|head| joined.extend(&head[row * size..][..size]));
                }
                add(states, &layer.attention_out.apply(&joined));
                let inner = layer.mlp_in.apply(&self.layer_norm(states, &layer.mlp_norm));
                add(states, &layer.mlp_out.apply(&self.geglu(inner)));
            });
        }

        let mut states = self.head.apply(&self.layer_norm(&states, &self.final_norm));
        Gelu {}.map_mut(&mut states);
        let states = self.layer_norm(&states, &self.head_norm);
        let mut answers = vec![0.0; asked.len()];
        for (rows, states) in rows.chunks(2 * TILE_ROWS).zip(states.chunks(2 * TILE_ROWS * width)) {
            for (&row, scores) in rows.iter().zip(self.decoder.apply(states).chunks_mut(vocabulary))
            {
                add(scores, &self.decoder_bias);
                LogSoftmax::new_mut(scores).dispatch();
                let at_row = answers.iter_mut().zip(asked).filter(|(_, asked)| asked.0 == row);
                at_row.for_each(|(answer, &(_, token))| *answer = scores[token as usize]);
            }
        }
        Ok(answers)
    }

    /// A bound on the memory of a pass.
    pub fn working_bytes(&self, rows: usize) -> usize {
        let Config { vocabulary, width, mlp_width, heads, .. } = self.config;
        4 * (2 * TILE_ROWS * vocabulary
            + rows * (12 * width + 4 * mlp_width + (2 * heads + 2) * rows))
    }

    fn positions(&self, length: usize, branches: &[Branch], is_local: bool) -> Vec<Position> {
        let Config { width, heads, window, rope_thetas, .. } = self.config;
        let (pairs, theta) = (width / heads / 2, rope_thetas[usize::from(is_local)]);
        let frequencies: Vec<_> =
            (0..pairs).map(|at| theta.powf(-(at as f32) / pairs as f32)).collect();
        let rope = |position: f32| {
            frequencies.iter().map(|frequency| (position * frequency).sin_cos()).collect()
        };
        let rows = length + branches.iter().map(|branch| branch.tokens.len()).sum::<usize>();
        let mask_all_but = |seen: &[usize], position: usize| {
            let mut mask = vec![f32::NEG_INFINITY; rows];
            let near = (0..seen.len()).filter(|at| !is_local || at.abs_diff(position) <= window);
            near.for_each(|at| mask[seen[at]] = 0.0);
            mask
        };

        let text: Vec<_> = (0..length).collect();
        let position =
            |at| Position { mask: mask_all_but(&text, at), rope: rope(at as f32), later: None };
        let mut positions: Vec<_> = (0..length).map(position).collect();
        for Branch { replaces, tokens } in branches {
            let mut seen = text.clone();
            seen.splice(replaces.clone(), positions.len()..positions.len() + tokens.len());
            let growth = tokens.len() as f32 - replaces.len() as f32;
            positions.extend((replaces.start..).take(tokens.len()).map(|at| Position {
                mask: mask_all_but(&seen, at),
                rope: rope(at as f32),
                later: (growth != 0.0).then(|| (replaces.end..length, rope(at as f32 - growth))),
            }));
        }
        positions
    }

    /// One head's output for each of `rows`, from every row's query, key and value.
    fn attend(
        &self,
        head: usize,
        projected: &[&[f32]],
        positions: &[Position],
        rows: &[usize],
    ) -> Vec<f32> {
        let (width, size) = (self.config.width, self.config.width / self.config.heads);
        let part =
            |row: usize, which: usize| &projected[row][which * width + head * size..][..size];
        let [mut queries, mut keys, mut values] =
            [(); 3].map(|()| Vec::with_capacity(positions.len() * size));
        for (row, position) in positions.iter().enumerate() {
            rotate(part(row, 1), &position.rope, &mut keys);
            values.extend(part(row, 2));
        }
        rows.iter().for_each(|&row| rotate(part(row, 0), &positions[row].rope, &mut queries));
        for &row in rows {
            positions[row]
                .later
                .iter()
                .for_each(|(_, rope)| rotate(part(row, 0), rope, &mut queries));
        }

        let keys = matrix(&keys, size).transposed();
        let mut scores = multiply(matrix(&queries, size), keys, (size as f32).sqrt().recip());
        let (scores, later_scores) = scores.split_at_mut(rows.len() * positions.len());
        let mut later_scores = later_scores.chunks(positions.len());
        for (scores, position) in
            scores.chunks_mut(positions.len()).zip(rows.iter().map(|&row| &positions[row]))
        {
            if let Some((later, _)) = &position.later
                && let Some(others) = later_scores.next()
            {
                scores[later.clone()].copy_from_slice(&others[later.clone()]);
            }
            add(scores, &position.mask);
            Softmax::new_mut(scores).dispatch();
        }
        multiply(matrix(scores, positions.len()), matrix(&values, size), 1.0)
    }

    /// GeGLU: GELU of each row's first half, times its second half.
    fn geglu(&self, mut inner: Vec<f32>) -> Vec<f32> {
        let mut gated = Vec::with_capacity(inner.len() / 2);
        for row in inner.chunks_mut(2 * self.config.mlp_width) {
            let (input, gate) = row.split_at_mut(self.config.mlp_width);
            Gelu {}.map_mut(input);
            gated.extend(input.iter().zip(&*gate).map(|(input, gate)| input * gate));
        }
        gated
    }

    fn layer_norm(&self, states: &[f32], weights: &[f32]) -> Vec<f32> {
        let (mut normed, width) = (Vec::with_capacity(states.len()), weights.len() as f32);
        for row in states.chunks(weights.len()) {
            let mean = Sum::new(row).dispatch() / width;
            let variance = SumSquareSub::new(row, mean).dispatch() / width;
            let scale = (variance + self.config.epsilon).sqrt().recip();
            normed.extend(
                row.iter().zip(weights).map(|(value, weight)| (value - mean) * scale * weight),
            );
        }
        normed
    }
}

/// How many rows a thread takes through a layer. With few rows, threads share out the weights instead.
fn rows_per_thread(rows: usize) -> usize {
    rows.div_ceil(rayon::current_num_threads()).max(4 * TILE_ROWS).next_multiple_of(TILE_ROWS)
}

/// Applies RoPE, which pairs each dimension of the first half with one of the second.
fn rotate(numbers: &[f32], rope: &[(f32, f32)], output: &mut Vec<f32>) {
    let pairs = || numbers.iter().zip(&numbers[rope.len()..]).zip(rope);
    output.extend(pairs().map(|((x, y), (sin, cos))| x * cos - y * sin));
    output.extend(pairs().map(|((x, y), (sin, cos))| y * cos + x * sin));
}

fn add(sums: &mut [f32], others: &[f32]) {
    sums.iter_mut().zip(others).for_each(|(sum, other)| *sum += other);
}

fn matrix(numbers: &[f32], columns: usize) -> Matrix<'_> {
    Matrix::from_data([numbers.len() / columns, columns], numbers)
}

fn multiply(a: Matrix, b: Matrix, alpha: f32) -> Vec<f32> {
    let mut product = vec![0.0; a.size(0) * b.size(1)];
    let (a, b) = (GemmInputA::Unpacked(a), GemmInputB::Unpacked(b));
    let options = GemmOptions { alpha, ..GemmOptions::default() };
    GemmExecutor::<f32>::new().gemm(&mut product, a, b, options).expect("the shapes agree");
    product
}
