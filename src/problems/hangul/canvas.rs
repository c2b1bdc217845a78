//! An image that a generator paints letters on, and the sound of what it has painted.

use super::letters::{Letter, Side};
use crate::contest::generate::Test;
use crate::random::Random;

/// How long strokes and gaps are drawn.
#[derive(Clone, Copy)]
pub enum Stretch {
    Least,
    Random,
    Most,
}

pub struct Canvas {
    rows: Vec<Vec<u8>>,
    stretch: Stretch,
    /// Where the next block starts.
    pub column: usize,
    sound: String,
}

impl Canvas {
    pub fn new(height: usize, width: usize, stretch: Stretch) -> Self {
        Self { rows: vec![vec![b'.'; width]; height], stretch, column: 1, sound: String::new() }
    }

    pub fn add_block(&mut self, letters: &[&Letter], widest: usize, random: &mut Random) {
        let (mut top, mut right) = (1, self.column);
        for (index, letter) in letters.iter().enumerate() {
            let kept_for_next = if index + 1 < letters.len() { 4 } else { 0 };
            let room = self.rows.len() - 1 - top - kept_for_next;
            let (height, width) = match letter.horizontal {
                Some(side) => {
                    (self.length(side, room, random), self.length(letter.vertical, widest, random))
                }
                None => (self.choose(1, room, random), 1),
            };
            top += random.within(0..=room - height);
            self.paint(letter, top, height, width);
            (top, right) = (top + height + 1, right.max(self.column + width));
        }
        self.column = right + self.choose(1, 3, random);
    }

    /// The length of a stroke that the other one meets at `side`.
    fn length(&self, side: Side, most: usize, random: &mut Random) -> usize {
        match side {
            Side::Middle => 2 * self.choose(1, (most - 1) / 2, random) + 1,
            Side::Start | Side::End => self.choose(2, most, random),
        }
    }

    fn choose(&self, least: usize, most: usize, random: &mut Random) -> usize {
        match self.stretch {
            Stretch::Least => least,
            Stretch::Random => random.within(least..=most),
            Stretch::Most => most,
        }
    }

    pub fn paint(&mut self, letter: &Letter, top: usize, height: usize, width: usize) {
        for row in &mut self.rows[top..top + height] {
            row[self.column + letter.vertical.offset(width)] = b'#';
        }
        if let Some(side) = letter.horizontal {
            self.rows[top + side.offset(height)][self.column..][..width].fill(b'#');
        }
        self.sound.push_str(letter.sound);
    }

    pub fn write(&self, test: &mut Test) {
        test.input += &format!("{} {}\n", self.rows.len(), self.rows[0].len());
        for row in &self.rows {
            test.input.extend(row.iter().copied().map(char::from).chain(['\n']));
        }
        test.expected.extend([&self.sound, "\n"]);
    }
}
