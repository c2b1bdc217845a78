//! What a mark that is no part of a word can be, and how well each suits its sides.

use super::cause::Role;
use super::context::unknown_token;
use super::conventions::CONVENTIONS;
use super::mark::Mark;
use super::pieces::SymbolPiece;
use super::repertoire::{Filling, other_style, token_of};
use super::sides::{Neighbour, Sides};
use super::words::Words;
use crate::language::tables::lexicon::Entry;

/// How many signs are tried in one place. The rest count as signs that cannot be put back.
const MOST_SIGNS: usize = 4;
/// The log-probability that a run of real marks goes on past its second, and the most that this costs.
const LONGER_RUN: f32 = -0.5;
const LONG_RUN: f32 = -4.0;

pub struct Symbol {
    pub filling: Option<Filling>,
    /// What the n-grams see, if anything.
    pub token: Option<Entry>,
    /// The log of how much likelier it is between these neighbours than between any two tokens.
    pub score: f32,
}

pub fn symbols(words: &Words, mark: &Mark, piece: SymbolPiece) -> Vec<Symbol> {
    if piece.slot.role == Role::Real { vec![real(words, mark, piece)] } else { signs(words, piece) }
}

fn real(words: &Words, mark: &Mark, piece: SymbolPiece) -> Symbol {
    let marks = piece.slot.marks;
    let share = CONVENTIONS.of_mark(mark, marks > 1).at(piece.sides);
    let length = LONG_RUN.max(LONGER_RUN * marks.saturating_sub(2) as f32);
    let token = mark.token.map(|token| entry_of(words, token));
    Symbol { filling: None, token, score: lift(share, piece) + length }
}

fn signs(words: &Words, piece: SymbolPiece) -> Vec<Symbol> {
    let marks = piece.slot.marks;
    let mut unlisted = 0.0;
    let mut listed = Vec::new();
    for sign in &CONVENTIONS.signs {
        let share = sign.shares.at(piece.sides);
        match sign.character {
            _ if marks > 1 && marks as usize != sign.bytes => {}
            Some(character) => {
                listed.push((character, share * words.vocabulary.loses(character).exp()));
            }
            None => unlisted += share,
        }
    }
    listed.sort_by(|first, second| second.1.total_cmp(&first.1));

    let mut symbols = Vec::with_capacity(MOST_SIGNS + 2);
    for (rank, (character, share)) in listed.into_iter().enumerate() {
        // A quote that is unlikely here may yet have a partner.
        if rank >= MOST_SIGNS && other_style(character).is_none() {
            unlisted += share;
            continue;
        }
        let token = token_in_place(character, piece.sides).map(|token| entry_of(words, &token));
        let filling = Some(Filling::Character(character));
        symbols.push(Symbol { filling, token, score: lift(share, piece) });
    }
    symbols.push(Symbol { filling: None, token: None, score: lift(unlisted, piece) });
    symbols
}

/// What opens an item is no part of a sentence, so each item of a list gets the same bullet.
fn token_in_place(sign: char, Sides { left, right }: Sides) -> Option<String> {
    if left.neighbour == Neighbour::Item {
        return None;
    }
    token_of(sign, left.is_clear() && right.is_clear())
}

fn lift(share: f32, piece: SymbolPiece) -> f32 {
    (share / piece.chance).ln()
}

fn entry_of(words: &Words, token: &str) -> Entry {
    words.tables.lexicon.common(token.as_bytes()).unwrap_or_else(unknown_token)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::engine::EMBEDDED;
    use crate::language::marks::cause::Slot;
    use crate::language::marks::vocabulary::Vocabulary;

    fn signs_in(text: &str, marks: u32) -> Vec<Option<Filling>> {
        let words = Words { tables: &EMBEDDED.tables, vocabulary: &Vocabulary::of(text) };
        let start = text.find('#').unwrap();
        let sides = Sides::around(text, start..start + 1);
        let piece = SymbolPiece { slot: Slot { role: Role::Sign, marks }, sides, chance: 1.0 };
        signs(&words, piece).iter().map(|symbol| symbol.filling).collect()
    }

    #[test]
    fn a_run_is_only_a_sign_with_so_many_bytes() {
        let dash = Some(Filling::Character('–'));
        assert_eq!(signs_in("1840#1902", 1)[0], dash);
        assert_eq!(signs_in("1840#1902", 3)[0], dash);
        assert!(!signs_in("1840#1902", 2).contains(&dash));
        assert_eq!(signs_in("1840#1902", 4), [None]);
    }
}
