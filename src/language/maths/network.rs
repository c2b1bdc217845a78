//! A network that reads the surroundings of a place in a text, and scores what could stand there.
//!
//! The embeddings of the surroundings are summed into the slots of a window, and the layers turn
//! that into a query. A word's logit is the dot product of the query and its embedding.

use super::layers::Layers;
use crate::language::binary::{ModelError, Reader, ensure};

/// Embeddings are stored as signed bytes in these units, which reach to ±2.6.
pub const EMBEDDING_UNIT: f32 = 1.0 / 48.0;

pub struct Shape {
    /// How many embeddings there are.
    pub rows: usize,
    /// How many numbers each has.
    pub width: usize,
    /// How many embeddings wide the window is.
    pub slots: usize,
    /// The sizes of the two inner layers.
    pub hidden: [usize; 2],
}

impl Shape {
    /// From the window, through the inner layers, to the query.
    pub fn sizes(&self) -> [usize; 4] {
        [self.slots * self.width, self.hidden[0], self.hidden[1], self.width]
    }
}

/// An embedding to add into one slot of the window.
#[derive(Clone, Copy)]
pub struct Input {
    pub slot: usize,
    pub row: u16,
    pub weight: f32,
}

impl Input {
    pub fn new(slot: usize, row: u16) -> Self {
        Self { slot, row, weight: 1.0 }
    }
}

pub struct Network<'a> {
    shape: &'a Shape,
    embeddings: &'a [u8],
    layers: Layers<'a>,
}

impl<'a> Network<'a> {
    pub fn read(shape: &'a Shape, reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        let embeddings = reader.block()?;
        ensure(embeddings.len() == shape.rows * shape.width, "a network has the wrong size")?;
        Ok(Self { shape, embeddings, layers: Layers::read(&shape.sizes(), reader)? })
    }

    /// A function from a row to its score in this window.
    pub fn scorer(&self, inputs: &[Input]) -> impl Fn(u16) -> f32 + use<'_, 'a> {
        let mut window = vec![0.0; self.shape.slots * self.shape.width];
        for input in inputs {
            let slot = &mut window[input.slot * self.shape.width..];
            for (sum, value) in slot.iter_mut().zip(self.embedding(input.row)) {
                *sum += input.weight * value;
            }
        }
        let query = self.layers.apply(&window);
        move |row| self.embedding(row).zip(&query).map(|(value, wanted)| value * wanted).sum()
    }

    /// Empty for a row that does not exist, which a damaged lexicon may name.
    fn embedding(&self, row: u16) -> impl Iterator<Item = f32> {
        let start = usize::from(row) * self.shape.width;
        let bytes = self.embeddings.get(start..start + self.shape.width).unwrap_or_default();
        bytes.iter().map(|byte| f32::from(byte.cast_signed()) * EMBEDDING_UNIT)
    }
}
