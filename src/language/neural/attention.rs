//! Attention within one sequence: a text and its *branches*, which are other tokens for a span of it.
//!
//! As in tree attention, a branch attends to the text around its span, and the text does not attend
//! to it. So another spelling of a word costs its own few rows, and not another sequence.

use std::ops::Range;

use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::Softmax;

use super::quantize::vectorized;
use crate::language::maths::vectors::{gemm, matrix};

/// Its rows are the text's tokens, and then each branch's.
#[derive(Default)]
pub struct Sequence {
    pub text: Vec<u32>,
    pub branches: Vec<Branch>,
    pub asked: Vec<Asked>,
}

/// A token whose log-probability at a row is wanted.
#[derive(Clone, Copy)]
pub struct Asked {
    pub row: usize,
    pub token: u32,
}

#[derive(PartialEq)]
pub struct Branch {
    pub replaces: Range<usize>,
    pub tokens: Vec<u32>,
}

impl Sequence {
    pub fn tokens(&self) -> impl Iterator<Item = &u32> {
        self.text.iter().chain(self.branches.iter().flat_map(|branch| &branch.tokens))
    }

    pub fn rows(&self) -> usize {
        self.tokens().count()
    }
}

/// A rotary position embedding: an angle for each pair of a head's dimensions.
struct Rope {
    sines: Vec<f32>,
    cosines: Vec<f32>,
}

/// A branch that is longer or shorter than its span has another position relative to the text after it.
struct Shift {
    /// A row of such a branch.
    row: usize,
    /// The rows of the text after it.
    later: Range<usize>,
    /// What moves the row's query to where those see it.
    rope: Rope,
}

/// What is the same for every head of every global layer, or of every local one.
pub struct Attention {
    /// For each pair of rows, what is added to its score: 0 or minus infinity.
    mask: Vec<f32>,
    ropes: Vec<Rope>,
    shifts: Vec<Shift>,
}

impl Attention {
    /// A row attends `window` tokens to each side.
    pub fn new(sequence: &Sequence, head_size: usize, rope_theta: f32, window: usize) -> Self {
        let frequency = |dimension| rope_theta.powf(-(dimension as f32) / head_size as f32);
        let frequencies: Vec<_> = (0..head_size).step_by(2).map(frequency).collect();
        let length = sequence.text.len();
        let rows = sequence.rows();
        let mut mask = vec![f32::NEG_INFINITY; rows * rows];
        let mut ropes = Vec::with_capacity(rows);
        let mut shifts = Vec::new();

        // The text is like a branch that replaces it all.
        let text = Branch { replaces: 0..length, tokens: sequence.text.clone() };
        for Branch { replaces, tokens } in [&text].into_iter().chain(&sequence.branches) {
            let own = ropes.len()..ropes.len() + tokens.len();
            let later = replaces.end..length;
            // The row that the branch sees at each position.
            let seen: Vec<_> =
                (0..replaces.start).chain(own.clone()).chain(later.clone()).collect();
            for (row, position) in own.zip(replaces.start..) {
                let near = position.saturating_sub(window)..seen.len().min(position + window + 1);
                for other in &seen[near] {
                    mask[row * rows + other] = 0.0;
                }
                ropes.push(Rope::at(position as f32, &frequencies));
                if tokens.len() != replaces.len() {
                    let rope = Rope::at(replaces.len() as f32 - tokens.len() as f32, &frequencies);
                    shifts.push(Shift { row, later: later.clone(), rope });
                }
            }
        }
        Self { mask, ropes, shifts }
    }

    pub fn rows(&self) -> usize {
        self.ropes.len()
    }

    /// Each row of `projected` has every head's query, then their keys, and then their values.
    pub fn attend(&self, head: usize, projected: &[f32], output: &mut [f32]) {
        let rows = self.rows();
        let size = output.len() / rows;
        let stride = projected.len() / rows;
        let width = stride / 3;
        let queries = &projected[head * size..];
        let keys = &queries[width..];
        let values = &keys[width..];

        // The shifted queries follow the others, and so do their scores.
        let mut rotated = vec![0.0; (2 * rows + self.shifts.len()) * size];
        let (rotated_keys, rotated_queries) = rotated.split_at_mut(rows * size);
        let (unshifted, shifted) = rotated_queries.split_at_mut(rows * size);
        vectorized(|| {
            for (row, rope) in self.ropes.iter().enumerate() {
                rope.rotate(&keys[row * stride..], &mut rotated_keys[row * size..]);
                rope.rotate(&queries[row * stride..], &mut unshifted[row * size..]);
            }
            for (shift, query) in self.shifts.iter().zip(shifted.chunks_mut(size)) {
                shift.rope.rotate(&unshifted[shift.row * size..], query);
            }
        });

        let mut scores = vec![0.0; (rows + self.shifts.len()) * rows];
        let queries = matrix(rotated_queries, size);
        let keys = matrix(rotated_keys, size);
        gemm(&mut scores, queries, keys.transposed(), (size as f32).sqrt().recip(), 0.0);
        let (scores, shifted) = scores.split_at_mut(rows * rows);
        for (Shift { row, later, .. }, shifted) in self.shifts.iter().zip(shifted.chunks(rows)) {
            scores[row * rows..][later.clone()].copy_from_slice(&shifted[later.clone()]);
        }
        for (score, mask) in scores.iter_mut().zip(&self.mask) {
            *score += mask;
        }
        for scores in scores.chunks_mut(rows) {
            Softmax::new_mut(scores).dispatch();
        }
        let values = Matrix::from_slice_with_strides([rows, size], values, [stride, 1]);
        gemm(output, matrix(scores, rows), values.expect("the shapes agree"), 1.0, 0.0);
    }
}

impl Rope {
    fn at(position: f32, frequencies: &[f32]) -> Self {
        let angles = frequencies.iter().map(|frequency| position * frequency);
        let (sines, cosines) = angles.map(f32::sin_cos).unzip();
        Self { sines, cosines }
    }

    /// Turns each dimension of a head's first half together with one of its second.
    #[inline(always)]
    fn rotate(&self, input: &[f32], output: &mut [f32]) {
        // Slices of one length need no checks in the loop, which can then be vectorised.
        let half = self.sines.len();
        let cosines = &self.cosines[..half];
        let (xs, ys) = input[..2 * half].split_at(half);
        let (new_xs, new_ys) = output[..2 * half].split_at_mut(half);
        for pair in 0..half {
            let sin = self.sines[pair];
            let cos = cosines[pair];
            new_xs[pair] = xs[pair] * cos - ys[pair] * sin;
            new_ys[pair] = ys[pair] * cos + xs[pair] * sin;
        }
    }
}
