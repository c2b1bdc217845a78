//! Quotes and emphasis come in pairs, so each end is evidence for the other. What is open is the
//! state of a hidden Markov model, which the forward-backward algorithm runs over a text's marks.

use std::array::from_fn;

use super::roles::Role;
use crate::language::maths::vectors::dot;
use Open::*;

/// In nats: the bonus of a quote that closes the open one or nests in it, the penalty of one that
/// repeats it or closes nothing, and the bonus of an underscore that closes an emphasis.
const PAIRED_QUOTE: f32 = 2.0;
const UNPAIRED_QUOTE: f32 = -2.5;
const CLOSED_EMPHASIS: f32 = 9.0;
/// The mean length of an emphasis in bytes, and the weight of one that is never closed.
const EMPHASIS_BYTES: f32 = 15.0;
const UNCLOSED_EMPHASIS: f32 = 0.02;

#[derive(Clone, Copy)]
enum Open {
    Nothing,
    Double,
    Single,
    /// A single quote within a double one.
    Nested,
    Emphasis,
}

const STATES: [Open; 5] = [Nothing, Double, Single, Nested, Emphasis];

/// A weight for each state.
pub type Belief = [f32; STATES.len()];

pub const CLOSED: Belief = [1.0, 0.0, 0.0, 0.0, 0.0];
pub const UNKNOWN: Belief = [1.0; STATES.len()];

/// The text between two doubts.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    bytes: usize,
    ends_paragraph: bool,
}

impl Gap {
    pub const END: Self = Self { bytes: 0, ends_paragraph: true };

    pub fn extend(&mut self, text: &str) {
        self.bytes += text.len();
        self.ends_paragraph |= text.contains("\n\n") || text.contains("\n\r\n");
    }

    pub fn forward(self, before: Belief) -> Belief {
        let (lasts, lapses) = self.weights();
        let mut after: Belief = from_fn(|at| before[at] * lasts[at]);
        after[Nothing as usize] += dot(&before, &lapses);
        after
    }

    pub fn backward(self, after: Belief) -> Belief {
        let (lasts, lapses) = self.weights();
        from_fn(|at| lasts[at] * after[at] + lapses[at] * after[Nothing as usize])
    }

    /// The nats that an underscore after the gap may gain by closing an emphasis.
    pub fn closing_bonus(self, before: Belief) -> f32 {
        match before[Emphasis as usize] {
            0.0 => 0.0,
            _ => (self.forward(before)[Emphasis as usize] * CLOSED_EMPHASIS.exp()).ln_1p(),
        }
    }

    /// For each state: of lasting through the gap, and of ending in it unclosed.
    fn weights(self) -> (Belief, Belief) {
        let emphasis = (-(self.bytes as f32) / EMPHASIS_BYTES).exp();
        let lasts = if self.ends_paragraph { CLOSED } else { [1.0, 1.0, 1.0, 1.0, emphasis] };
        let mut lapses = lasts.map(|share| 1.0 - share);
        lapses[Emphasis as usize] *= UNCLOSED_EMPHASIS;
        (lasts, lapses)
    }
}

/// Gives what is open after one reading's roles.
pub fn forward(roles: &[Role], before: Belief) -> Belief {
    let mut after = Belief::default();
    for start in STATES.into_iter().filter(|&state| before[state as usize] > 0.0) {
        let (end, factor) = walk(start, roles);
        after[end as usize] += before[start as usize] * factor;
    }
    after
}

/// Gives how well each state before the roles suits them, and the text after them.
pub fn backward(roles: &[Role], after: Belief) -> Belief {
    STATES.map(|start| walk(start, roles)).map(|(end, factor)| factor * after[end as usize])
}

fn walk(start: Open, roles: &[Role]) -> (Open, f32) {
    roles.iter().fold((start, 1.0), |(open, factor), &role| match step(open, role) {
        (next, 0.0) => (next, factor),
        (next, nats) => (next, factor * nats.exp()),
    })
}

fn step(open: Open, role: Role) -> (Open, f32) {
    let Role::Symbol(symbol, [left, right]) = role else { return (open, 0.0) };
    let (may_open, may_close) = (b"^$ (".contains(&left), !right.is_ascii_alphanumeric());
    match (open, symbol) {
        (Double, '”') | (Single, '’') if may_close => (Nothing, PAIRED_QUOTE),
        (Nested, '’') if may_close => (Double, PAIRED_QUOTE),
        (Double, '‘') => (Nested, PAIRED_QUOTE),
        (Nothing, '“') => (Double, 0.0),
        (Nothing, '‘') => (Single, 0.0),
        (_, '“') => (Double, UNPAIRED_QUOTE),
        (_, '‘') => (Single, UNPAIRED_QUOTE),
        (_, '”') => (Nothing, UNPAIRED_QUOTE),
        // The rates of these have the pair in them.
        (Emphasis, '_') if may_close && b"+#".contains(&left) => (Nothing, 0.0),
        (Emphasis, '_') if may_close && !b"^$ ".contains(&left) => (Nothing, CLOSED_EMPHASIS),
        (_, '_') if (may_open || left == b'#') && !may_close => (Emphasis, 0.0),
        _ => (open, 0.0),
    }
}
