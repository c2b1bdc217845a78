//! ModernBERT as a masked language model: the forward pass, from top to bottom.
//!
//! A pass reads a text, and *asides*: other pieces for a place in that text. An aside sees the text
//! around its place, and the text does not see it. So a second reading of a word costs its own few
//! rows, and not another pass.

use std::ops::Range;

use anyhow::Result;
use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_tensor::prelude::*;
use rten_vecmath::{Gelu, LogSoftmax, Softmax, Sum, SumSquareSub};

use super::config::Config;
use super::linear::{Linear, Rows};
use super::tensors::Tensors;
use crate::cancel::{Cancel, Cancelled};

/// The kernel works on so many rows at once, or on a divisor of that.
const TILE: usize = 6;

pub struct Bert {
    pub config: Config,
    embeddings: Rows,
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
pub struct Aside {
    pub replaces: Range<usize>,
    pub pieces: Vec<u32>,
}

/// What a row sees in one kind of layer. The text's rows come first, and then each aside's.
struct View {
    /// For each row: nothing if this one sees it, and minus infinity if not.
    hidden: Vec<f32>,
    turn: Turn,
    /// An aside that is longer or shorter than its place stands elsewhere for these later rows.
    later: Option<(Range<usize>, Turn)>,
}

/// A position, as an angle's sine and cosine for each pair of a head's numbers.
type Turn = Vec<(f32, f32)>;

impl Bert {
    pub fn load(config: Config, file: &mut Tensors) -> Result<Self> {
        let Config { vocabulary, width, inner_width, .. } = config;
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
                mlp_in: file.linear(&name("mlp.Wi"), [2 * inner_width, width])?,
                mlp_out: file.linear(&name("mlp.Wo"), [width, inner_width])?,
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

    /// The log-probability of each piece that is `asked` about, at its row.
    pub fn predict(
        &self,
        text: &[u32],
        asides: &[Aside],
        asked: &[(usize, u32)],
        cancel: &Cancel,
    ) -> Result<Vec<f32>, Cancelled> {
        let Config { vocabulary, width, heads, global_every, .. } = self.config;
        if asked.is_empty() {
            return Ok(Vec::new());
        }
        let pieces = text.iter().chain(asides.iter().flat_map(|aside| &aside.pieces));
        let states: Vec<_> =
            pieces.flat_map(|&piece| self.embeddings.row(piece as usize)).collect();
        let mut states = self.norm(&states, &self.embedding_norm);
        let views = [false, true].map(|is_local| self.views(text.len(), asides, is_local));
        let mut rows: Vec<usize> = (0..states.len() / width).collect();

        for (index, layer) in self.layers.iter().enumerate() {
            cancel.check()?;
            let band = band(rows.len());
            let project = |states: &[f32]| match &layer.attention_norm {
                Some(norm) => layer.query_key_value.apply(&self.norm(states, norm)),
                None => layer.query_key_value.apply(states),
            };
            let projected: Vec<_> = states.par_chunks(band * width).map(project).collect();
            let projected: Vec<_> =
                projected.iter().flat_map(|band| band.chunks(3 * width)).collect();
            // Nothing reads the other rows after this.
            if index + 1 == self.layers.len() {
                rows.retain(|&row| asked.iter().any(|own| own.0 == row));
                states =
                    rows.iter().flat_map(|row| &states[row * width..][..width]).copied().collect();
            }

            let views = &views[usize::from(index % global_every != 0)];
            let attend = |head| self.attend(head, &projected, views, &rows);
            let attended: Vec<_> = (0..heads).into_par_iter().map(attend).collect();

            states.par_chunks_mut(band * width).enumerate().for_each(|(number, states)| {
                let (size, mut joined) = (width / heads, Vec::with_capacity(states.len()));
                for row in (number * band..).take(states.len() / width) {
                    attended.iter().for_each(|head| joined.extend(&head[row * size..][..size]));
                }
                add(states, &layer.attention_out.apply(&joined));
                let inner = layer.mlp_in.apply(&self.norm(states, &layer.mlp_norm));
                add(states, &layer.mlp_out.apply(&self.gate(inner)));
            });
        }

        let mut states = self.head.apply(&self.norm(&states, &self.final_norm));
        Gelu {}.map_mut(&mut states);
        let states = self.norm(&states, &self.head_norm);
        let mut answers = vec![0.0; asked.len()];
        for (rows, states) in rows.chunks(2 * TILE).zip(states.chunks(2 * TILE * width)) {
            for (&row, scores) in rows.iter().zip(self.decoder.apply(states).chunks_mut(vocabulary))
            {
                add(scores, &self.decoder_bias);
                LogSoftmax::new_mut(scores).dispatch();
                let own = answers.iter_mut().zip(asked).filter(|(_, asked)| asked.0 == row);
                own.for_each(|(answer, &(_, piece))| *answer = scores[piece as usize]);
            }
        }
        Ok(answers)
    }

    /// A bound on the memory of a pass.
    pub fn working_bytes(&self, rows: usize) -> usize {
        let Config { vocabulary, width, inner_width, heads, .. } = self.config;
        4 * (2 * TILE * vocabulary + rows * (12 * width + 4 * inner_width + (2 * heads + 2) * rows))
    }

    fn views(&self, length: usize, asides: &[Aside], is_local: bool) -> Vec<View> {
        let Config { width, heads, reach, thetas, .. } = self.config;
        let (pairs, theta) = (width / heads / 2, thetas[usize::from(is_local)]);
        let rates: Vec<_> = (0..pairs).map(|at| theta.powf(-(at as f32) / pairs as f32)).collect();
        let turn = |position: f32| rates.iter().map(|rate| (position * rate).sin_cos()).collect();
        let rows = length + asides.iter().map(|aside| aside.pieces.len()).sum::<usize>();
        let hide_all_but = |seen: &[usize], position: usize| {
            let mut hidden = vec![f32::NEG_INFINITY; rows];
            let near = (0..seen.len()).filter(|at| !is_local || at.abs_diff(position) <= reach);
            near.for_each(|at| hidden[seen[at]] = 0.0);
            hidden
        };

        let text: Vec<_> = (0..length).collect();
        let view =
            |at| View { hidden: hide_all_but(&text, at), turn: turn(at as f32), later: None };
        let mut views: Vec<_> = (0..length).map(view).collect();
        for Aside { replaces, pieces } in asides {
            let mut seen = text.clone();
            seen.splice(replaces.clone(), views.len()..views.len() + pieces.len());
            let growth = pieces.len() as f32 - replaces.len() as f32;
            views.extend((replaces.start..).take(pieces.len()).map(|at| View {
                hidden: hide_all_but(&seen, at),
                turn: turn(at as f32),
                later: (growth != 0.0).then(|| (replaces.end..length, turn(at as f32 - growth))),
            }));
        }
        views
    }

    /// One head's output for each of `rows`, from every row's query, key and value.
    fn attend(
        &self,
        head: usize,
        projected: &[&[f32]],
        views: &[View],
        rows: &[usize],
    ) -> Vec<f32> {
        let (width, size) = (self.config.width, self.config.width / self.config.heads);
        let part =
            |row: usize, which: usize| &projected[row][which * width + head * size..][..size];
        let [mut queries, mut keys, mut values] =
            [(); 3].map(|()| Vec::with_capacity(views.len() * size));
        for (row, view) in views.iter().enumerate() {
            rotate(part(row, 1), &view.turn, &mut keys);
            values.extend(part(row, 2));
        }
        rows.iter().for_each(|&row| rotate(part(row, 0), &views[row].turn, &mut queries));
        for &row in rows {
            views[row].later.iter().for_each(|(_, turn)| rotate(part(row, 0), turn, &mut queries));
        }

        let keys = matrix(&keys, size).transposed();
        let mut scores = multiply(matrix(&queries, size), keys, (size as f32).sqrt().recip());
        let (scores, later_scores) = scores.split_at_mut(rows.len() * views.len());
        let mut later_scores = later_scores.chunks(views.len());
        for (scores, view) in
            scores.chunks_mut(views.len()).zip(rows.iter().map(|&row| &views[row]))
        {
            if let Some((later, _)) = &view.later
                && let Some(others) = later_scores.next()
            {
                scores[later.clone()].copy_from_slice(&others[later.clone()]);
            }
            add(scores, &view.hidden);
            Softmax::new_mut(scores).dispatch();
        }
        multiply(matrix(scores, views.len()), matrix(&values, size), 1.0)
    }

    /// Each row's first half, through GELU, times its second half.
    fn gate(&self, mut inner: Vec<f32>) -> Vec<f32> {
        let mut gated = Vec::with_capacity(inner.len() / 2);
        for row in inner.chunks_mut(2 * self.config.inner_width) {
            let (input, gate) = row.split_at_mut(self.config.inner_width);
            Gelu {}.map_mut(input);
            gated.extend(input.iter().zip(&*gate).map(|(input, gate)| input * gate));
        }
        gated
    }

    fn norm(&self, states: &[f32], weights: &[f32]) -> Vec<f32> {
        let (mut normed, width) = (Vec::with_capacity(states.len()), weights.len() as f32);
        for row in states.chunks(weights.len()) {
            let mean = Sum::new(row).dispatch() / width;
            let variance = SumSquareSub::new(row, mean).dispatch() / width;
            let scale = (variance + self.config.epsilon).sqrt().recip();
            normed.extend(row.iter().zip(weights).map(|(value, own)| (value - mean) * scale * own));
        }
        normed
    }
}

/// How many rows a thread takes through a layer. With few rows, threads share out the weights instead.
fn band(rows: usize) -> usize {
    rows.div_ceil(rayon::current_num_threads()).max(4 * TILE).next_multiple_of(TILE)
}

/// Turns each number of the first half, with its fellow in the second, by its own angle.
fn rotate(numbers: &[f32], turn: &[(f32, f32)], output: &mut Vec<f32>) {
    let pairs = || numbers.iter().zip(&numbers[turn.len()..]).zip(turn);
    output.extend(pairs().map(|((x, y), (sin, cos))| x * cos - y * sin));
    output.extend(pairs().map(|((x, y), (sin, cos))| y * cos + x * sin));
}

fn add(sums: &mut [f32], others: &[f32]) {
    sums.iter_mut().zip(others).for_each(|(sum, other)| *sum += other);
}

fn matrix(numbers: &[f32], width: usize) -> Matrix<'_> {
    Matrix::from_data([numbers.len() / width, width], numbers)
}

fn multiply(a: Matrix, b: Matrix, alpha: f32) -> Vec<f32> {
    let mut product = vec![0.0; a.size(0) * b.size(1)];
    let (a, b) = (GemmInputA::Unpacked(a), GemmInputB::Unpacked(b));
    let options = GemmOptions { alpha, ..GemmOptions::default() };
    GemmExecutor::<f32>::new().gemm(&mut product, a, b, options).expect("the shapes agree");
    product
}
