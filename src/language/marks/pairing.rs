//! Quotes and emphasis come in pairs, so each end is evidence for the other. What is open is the
//! state of a hidden Markov model, which the forward-backward algorithm runs over a text's stretches.

use super::cause::Role;
use super::mark::Mark;
use super::reading::Part;
use super::repertoire::{CLOSING_QUOTE, Filling, OPENING_QUOTE};

/// The weights of a quote that closes an open one, that opens inside one, and that has no partner.
const CLOSED_QUOTE: f32 = 4.0;
const NESTED_QUOTE: f32 = 0.15;
const LONE_QUOTE: f32 = 0.1;
/// The weight of a mark that closes an emphasis. One with no partner weighs 1, since names
/// like `_private` are common.
const CLOSED_EMPHASIS: f32 = 100.0;
/// The mean length of an emphasis, in bytes.
const EMPHASIS_BYTES: f32 = 20.0;
/// Many quotations are a word or two, so a quote closes so many times more often within these bytes.
const SHORT_QUOTATION: f32 = 15.0;
const SHORT_QUOTATION_BYTES: f32 = 10.0;
/// The weight of a quote that closes one token, as in `“1”`. Each of the two quotes has been
/// scored as unlikely for touching that token, and this large factor refunds one of the charges.
const QUOTED_TOKEN: f32 = 200_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Open {
    Nothing,
    Quote,
    /// A quote within another.
    Nested,
    Emphasis,
}

const STATES: [Open; 4] = [Open::Nothing, Open::Quote, Open::Nested, Open::Emphasis];

/// A weight for each state.
pub type Belief = [f32; STATES.len()];

pub const CLOSED: Belief = [1.0, 0.0, 0.0, 0.0];
/// Starts the backward pass: every state suits the end of the text equally.
pub const UNKNOWN: Belief = [1.0; STATES.len()];

/// The text between a stretch and the one before it.
#[derive(Clone, Copy)]
pub struct Gap {
    pub ends_paragraph: bool,
    /// The chance that an emphasis lasts through it.
    emphasis_lasts: f32,
    /// The weight of a quote that closes an open one just after it.
    closed_quote: f32,
}

impl Gap {
    pub const PARAGRAPH_BREAK: Self =
        Self { ends_paragraph: true, emphasis_lasts: 0.0, closed_quote: 1.0 };

    pub fn of(text: &str) -> Self {
        let decay = |mean: f32| (-(text.len() as f32) / mean).exp();
        let is_token = text.contains(char::is_alphanumeric) && !text.contains(char::is_whitespace);
        let closed_quote = if is_token {
            QUOTED_TOKEN
        } else {
            CLOSED_QUOTE * (1.0 + SHORT_QUOTATION * decay(SHORT_QUOTATION_BYTES))
        };
        Self {
            ends_paragraph: text.contains("\n\n") || text.contains("\n\r\n"),
            emphasis_lasts: decay(EMPHASIS_BYTES),
            closed_quote,
        }
    }

    /// Takes what was open before the gap, and gives what is after it.
    pub fn forward(self, before: Belief) -> Belief {
        let mut after = Belief::default();
        for state in STATES {
            let weight = before[state as usize];
            after[state as usize] += weight * self.lasts(state);
            after[Open::Nothing as usize] += weight * self.lapses(state);
        }
        after
    }

    /// Takes how well each state after the gap suits the rest of the text, and gives the same before it.
    pub fn backward(self, after: Belief) -> Belief {
        STATES.map(|state| {
            self.lasts(state) * after[state as usize]
                + self.lapses(state) * after[Open::Nothing as usize]
        })
    }

    /// As [`Self::forward`], through one reading of the stretch after the gap.
    pub fn forward_through(self, parts: &[Part], mark: &Mark, before: Belief) -> Belief {
        if has_no_delimiter(parts, mark) {
            return before;
        }
        let mut after = Belief::default();
        for state in STATES.into_iter().filter(|&state| before[state as usize] > 0.0) {
            let step = self.walk(state, parts, mark);
            after[step.open as usize] += before[state as usize] * step.weight;
        }
        after
    }

    /// As [`Self::backward`], through one reading of the stretch after the gap.
    pub fn backward_through(self, parts: &[Part], mark: &Mark, after: Belief) -> Belief {
        if has_no_delimiter(parts, mark) {
            return after;
        }
        STATES.map(|state| {
            let step = self.walk(state, parts, mark);
            step.weight * after[step.open as usize]
        })
    }

    fn lasts(self, state: Open) -> f32 {
        match state {
            Open::Nothing => 1.0,
            _ if self.ends_paragraph => 0.0,
            Open::Emphasis => self.emphasis_lasts,
            Open::Quote | Open::Nested => 1.0,
        }
    }

    /// The weight of ending in the gap, unclosed.
    fn lapses(self, state: Open) -> f32 {
        let weight = if state == Open::Emphasis { 1.0 } else { LONE_QUOTE };
        weight * (1.0 - self.lasts(state))
    }

    fn walk(self, start: Open, parts: &[Part], mark: &Mark) -> Step {
        let mut walked = Step { open: start, weight: 1.0 };
        for delimiter in parts.iter().filter_map(|part| Delimiter::of(part, mark)) {
            let step = self.step(walked.open, delimiter);
            walked = Step { weight: walked.weight * step.weight, ..step };
        }
        walked
    }

    fn step(self, open: Open, delimiter: Delimiter) -> Step {
        let (open, weight) = match (open, delimiter) {
            (Open::Nothing | Open::Emphasis, Delimiter::OpensQuote) => (Open::Quote, 1.0),
            (Open::Quote, Delimiter::OpensQuote) => (Open::Nested, NESTED_QUOTE),
            (Open::Nested, Delimiter::OpensQuote) => (Open::Nested, LONE_QUOTE),
            (Open::Quote, Delimiter::ClosesQuote) => (Open::Nothing, self.closed_quote),
            (Open::Nested, Delimiter::ClosesQuote) => (Open::Quote, self.closed_quote),
            (Open::Nothing | Open::Emphasis, Delimiter::ClosesQuote) => (open, LONE_QUOTE),
            (Open::Nothing, Delimiter::OpensEmphasis) => (Open::Emphasis, 1.0),
            (Open::Emphasis, Delimiter::ClosesEmphasis) => (Open::Nothing, CLOSED_EMPHASIS),
            (_, Delimiter::OpensEmphasis | Delimiter::ClosesEmphasis) => (open, 1.0),
        };
        Step { open, weight }
    }
}

fn has_no_delimiter(parts: &[Part], mark: &Mark) -> bool {
    parts.iter().all(|part| Delimiter::of(part, mark).is_none())
}

struct Step {
    open: Open,
    weight: f32,
}

/// One end of a pair.
#[derive(Clone, Copy)]
enum Delimiter {
    OpensQuote,
    ClosesQuote,
    OpensEmphasis,
    ClosesEmphasis,
}

impl Delimiter {
    fn of(part: &Part, mark: &Mark) -> Option<Self> {
        let left = part.sides.left;
        let right = part.sides.right;
        match part.filling {
            Some(Filling::Character(OPENING_QUOTE)) => Some(Self::OpensQuote),
            Some(Filling::Character(CLOSING_QUOTE)) => Some(Self::ClosesQuote),
            _ if part.slot.role != Role::Real || !mark.emphasises => None,
            // A real mark opens at the start of a word, and closes at the end of anything.
            _ if right.touches_word() => (!left.touches_word()).then_some(Self::OpensEmphasis),
            _ => (!left.is_clear()).then_some(Self::ClosesEmphasis),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::marks::sides::{Neighbour, Side};

    /// Of a whole text, in which the parts have this between them.
    fn weight(parts: &[Part], between: &str, mark: char) -> f32 {
        let gap = Gap::of(between);
        let mark = Mark::of(mark);
        let mut ahead = Gap::PARAGRAPH_BREAK.backward(UNKNOWN);
        let mut open = CLOSED;
        for (first, last) in parts.iter().zip(parts.iter().rev()) {
            open = gap.forward_through(&[*first], &mark, gap.forward(open));
            ahead = gap.backward(gap.backward_through(&[*last], &mark, ahead));
        }
        let total: f32 = Gap::PARAGRAPH_BREAK.forward(open).iter().sum();
        assert!((total / ahead[0] - 1.0).abs() < 1e-4, "the two directions disagree");
        total
    }

    #[test]
    fn quotes_weigh_more_as_a_pair_within_one_paragraph() {
        let [opens, closes] = ['“', '”'].map(|quote| Part::plain(Role::Sign, Some(quote)));
        assert!(weight(&[opens, closes], "a word", '?') > 1.0);
        assert!(weight(&[opens, closes], "a\r\n\r\nword", '?') < 1.0);
        assert!(weight(&[closes, opens], "a word", '?') < 1.0);
    }

    #[test]
    fn an_emphasis_is_short_and_only_some_marks_make_one() {
        let mut ends = [Part::plain(Role::Real, None); 2];
        ends[0].sides.right = Side::touching(Neighbour::Word);
        ends[1].sides.left = Side::touching(Neighbour::Word);
        assert!(weight(&ends, " and ", '_') > 10.0);
        assert!(weight(&ends, &"and ".repeat(100), '_') < 1.01);
        assert_eq!(weight(&ends, " and ", '#'), 1.0);
    }
}
