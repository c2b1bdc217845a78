//! Cuts a stretch by a layout into words and symbols, and finds the sides of each symbol.

use std::ops::Range;

use super::cause::{Role, Slot};
use super::conventions::CONVENTIONS;
use super::layout::Layout;
use super::mark::Mark;
use super::sides::{Neighbour, Side, Sides, ends_question};
use super::words::Pattern;
use crate::language::text::{BLANK, Case};

/// The chance of a side that the layout itself supplies, by cutting a run of marks. Were that as rare
/// as the same side is in text, every cut would be evidence for itself.
const OWN_SIDE: f32 = 0.3;

pub enum Piece {
    Word(WordPiece),
    /// A real mark or a lost sign.
    Symbol(SymbolPiece),
}

#[derive(Clone, Copy)]
pub struct SymbolPiece {
    pub slot: Slot,
    pub sides: Sides,
    /// The chance of those sides at any gap between tokens.
    pub chance: f32,
}

#[derive(Default)]
pub struct WordPiece {
    /// In its own case, with one [`BLANK`] for each slot.
    pub written: String,
    pub slots: Vec<Slot>,
}

/// A stretch in its text.
pub struct Place<'a> {
    pub written: &'a str,
    pub outside: Sides,
    before: &'a str,
}

impl<'a> Place<'a> {
    pub fn new(text: &'a str, stretch: Range<usize>) -> Self {
        Self {
            written: &text[stretch.clone()],
            outside: Sides::around(text, stretch.clone()),
            before: &text[..stretch.end],
        }
    }

    pub fn pieces(&self, layout: &Layout, mark: &Mark) -> Vec<Piece> {
        let mut pieces = cut(self.written, layout);
        for index in 0..pieces.len() {
            if let Piece::Symbol(symbol) = pieces[index] {
                let sides = self.sides_of(&pieces, index, mark);
                let chance = chance_of(sides, &pieces, index);
                pieces[index] = Piece::Symbol(SymbolPiece { sides, chance, ..symbol });
            }
        }
        pieces
    }

    fn sides_of(&self, pieces: &[Piece], index: usize, mark: &Mark) -> Sides {
        let side = |piece: &Piece, of_word: fn(&str) -> Neighbour| {
            Side::touching(match piece {
                Piece::Word(word) => of_word(&word.written),
                Piece::Symbol(symbol) if symbol.slot.role == Role::Sign => Neighbour::Mark,
                Piece::Symbol(_) => Neighbour::of_sign(mark.character),
            })
        };
        let before = pieces[..index].last().map(|piece| side(piece, Neighbour::of_word));
        let after = pieces.get(index + 1).map(|piece| side(piece, Neighbour::of_word_after));
        let mut left = before.unwrap_or(self.outside.left);
        let right = after.unwrap_or(self.outside.right);
        if left.touches_word() && !right.touches_word() && ends_question(self.before) {
            left.neighbour = Neighbour::Question;
        }
        Sides { left, right }
    }
}

fn chance_of(sides: Sides, pieces: &[Piece], index: usize) -> f32 {
    let is_symbol = |piece: Option<&Piece>| matches!(piece, Some(Piece::Symbol(_)));
    let follows_symbol = is_symbol(pieces[..index].last());
    let precedes_symbol = is_symbol(pieces.get(index + 1));
    let left = if follows_symbol { OWN_SIDE } else { CONVENTIONS.chance_on_left(sides.left) };
    let right = if precedes_symbol { OWN_SIDE } else { CONVENTIONS.chance_on_right(sides.right) };
    left * right
}

fn cut(stretch: &str, layout: &Layout) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut word = WordPiece::default();
    let mut rest = stretch;
    for &slot in &layout.slots {
        let letters = rest.find(char::from(BLANK)).unwrap_or(0);
        word.written.push_str(&rest[..letters]);
        rest = &rest[letters + slot.marks as usize..];
        if slot.role.is_in_word() {
            word.written.push(BLANK.into());
            word.slots.push(slot);
            continue;
        }
        if !word.written.is_empty() {
            pieces.push(Piece::Word(std::mem::take(&mut word)));
        }
        pieces.push(Piece::Symbol(SymbolPiece { slot, sides: Sides::default(), chance: 1.0 }));
    }
    word.written.push_str(rest);
    if !word.written.is_empty() {
        pieces.push(Piece::Word(word));
    }
    pieces
}

impl WordPiece {
    pub fn pattern(&self) -> Pattern {
        let fold = |letter: char| letter.to_lowercase().next().unwrap_or(letter);
        Pattern {
            letters: self.written.chars().map(fold).collect::<String>().into(),
            roles: self.slots.iter().map(|slot| slot.role).collect(),
        }
    }

    pub fn case(&self) -> Case {
        Case::of(&self.written)
    }

    pub fn starts_with_mark(&self) -> bool {
        self.written.starts_with(char::from(BLANK))
    }

    pub fn ends_with_mark(&self) -> bool {
        self.written.ends_with(char::from(BLANK))
    }

    /// As in `Jack#Smith`.
    pub fn has_capital_after_mark(&self) -> bool {
        let mut after_marks = self.written.split(char::from(BLANK)).skip(1);
        self.written.contains(char::is_lowercase)
            && after_marks.any(|letters| letters.starts_with(char::is_uppercase))
    }
}

#[cfg(test)]
mod tests {
    use super::Neighbour::{Capitalised, Ending, Question, Stop, Word};
    use super::*;

    /// Words as they are written, and symbols as their two neighbours.
    fn shown(text: &str, stretch: Range<usize>, slots: &[(Role, u32)]) -> Vec<String> {
        let slots = slots.iter().map(|&(role, marks)| Slot { role, marks }).collect();
        let pieces = Place::new(text, stretch).pieces(&Layout { slots }, &Mark::of('?'));
        let show = |piece: Piece| match piece {
            Piece::Word(word) => word.written,
            Piece::Symbol(SymbolPiece { sides, .. }) => {
                between(sides.left.neighbour, sides.right.neighbour)
            }
        };
        pieces.into_iter().map(show).collect()
    }

    fn between(left: Neighbour, right: Neighbour) -> String {
        format!("{left:?} {right:?}")
    }

    #[test]
    fn a_lost_letter_is_one_blank_of_its_word_however_many_marks_it_left() {
        let found = shown("Jos#####s", 0..9, &[(Role::Accent, 2), (Role::Sign, 3)]);
        assert_eq!(found, ["Jos#", &between(Capitalised, Ending), "s"]);
    }

    #[test]
    fn symbols_are_each_others_neighbours() {
        let found = shown("Is it so## he", 6..10, &[(Role::Real, 1), (Role::Sign, 1)]);
        assert_eq!(found, ["so", &between(Question, Neighbour::Mark), &between(Stop, Word)]);
    }
}
