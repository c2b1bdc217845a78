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
    /// A row, and a token whose log-probability there is wanted.
    pub asked: Vec<(usize, u32)>,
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

/// A rotary position embedding: the sine and cosine for each pair of a head's dimensions.
type Rope = (Vec<f32>, Vec<f32>);

/// What is the same for every head of every global layer, or of every local one.
pub struct Attention {
    /// For each pair of rows, what is added to its score: 0 or minus infinity.
    mask: Vec<f32>,
    ropes: Vec<Rope>,
    /// A branch that is longer or shorter than its span has another position relative to the text
    /// after it. For each such row: its index, those later rows, and the rotation that moves it.
    shifts: Vec<(usize, Range<usize>, Rope)>,
}

impl Attention {
    /// A row attends `window` tokens to each side.
    pub fn new(sequence: &Sequence, head_size: usize, rope_theta: f32, window: usize) -> Self {
        let frequency = |at| rope_theta.powf(-(at as f32) / head_size as f32);
        let frequencies: Vec<_> = (0..head_size).step_by(2).map(frequency).collect();
        let rope = |position: f32| frequencies.iter().map(|f| (position * f).sin_cos()).unzip();
        let (length, rows) = (sequence.text.len(), sequence.rows());
        let mut mask = vec![f32::NEG_INFINITY; rows * rows];
        let (mut ropes, mut shifts) = (Vec::with_capacity(rows), Vec::new());
        // The text is like a branch that replaces it all.
        let branches = sequence.branches.iter().map(|it| (it.replaces.clone(), it.tokens.len()));
        for (span, count) in [(0..length, length)].into_iter().chain(branches) {
            let added = ropes.len()..ropes.len() + count;
            let seen: Vec<_> =
                (0..span.start).chain(added.clone()).chain(span.end..length).collect();
            for (row, position) in added.zip(span.start..) {
                let near = position.saturating_sub(window)..seen.len().min(position + window + 1);
                seen[near].iter().for_each(|other| mask[row * rows + other] = 0.0);
                ropes.push(rope(position as f32));
                if count != span.len() {
                    shifts.push((row, span.end..length, rope(span.len() as f32 - count as f32)));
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
        let (size, stride) = (output.len() / rows, projected.len() / rows);
        let [queries, keys, values] =
            [0, 1, 2].map(|at| &projected[at * stride / 3 + head * size..]);
        let mut rotated = vec![0.0; (2 * rows + self.shifts.len()) * size];
        let (rotated_keys, rotated_queries) = rotated.split_at_mut(rows * size);
        let (unshifted, shifted) = rotated_queries.split_at_mut(rows * size);
        vectorized(|| {
            for (row, rope) in self.ropes.iter().enumerate() {
                rotate(&keys[row * stride..], rope, &mut rotated_keys[row * size..]);
                rotate(&queries[row * stride..], rope, &mut unshifted[row * size..]);
            }
            for ((row, _, rope), shifted) in self.shifts.iter().zip(shifted.chunks_mut(size)) {
                rotate(&unshifted[row * size..], rope, shifted);
            }
        });

        let mut scores = vec![0.0; (rows + self.shifts.len()) * rows];
        let (queries, keys) = (matrix(rotated_queries, size), matrix(rotated_keys, size));
        gemm(&mut scores, queries, keys.transposed(), (size as f32).sqrt().recip(), 0.0);
        let (scores, shifted) = scores.split_at_mut(rows * rows);
        for ((row, later, _), shifted) in self.shifts.iter().zip(shifted.chunks(rows)) {
            scores[row * rows..][later.clone()].copy_from_slice(&shifted[later.clone()]);
        }
        scores.iter_mut().zip(&self.mask).for_each(|(score, mask)| *score += mask);
        for scores in scores.chunks_mut(rows) {
            Softmax::new_mut(scores).dispatch();
        }
        let values = Matrix::from_slice_with_strides([rows, size], values, [stride, 1]);
        gemm(output, matrix(scores, rows), values.expect("the shapes agree"), 1.0, 0.0);
    }
}

/// Applies RoPE, which pairs each dimension of a head's first half with one of its second.
#[inline(always)]
fn rotate(input: &[f32], (sines, cosines): &Rope, output: &mut [f32]) {
    let ((x, y), (first, second)) = (input.split_at(sines.len()), output.split_at_mut(sines.len()));
    let angles = sines.iter().zip(cosines);
    for ((output, (x, y)), (sin, cos)) in
        first.iter_mut().zip(second).zip(x.iter().zip(y)).zip(angles)
    {
        (*output.0, *output.1) = (x * cos - y * sin, y * cos + x * sin);
    }
}
