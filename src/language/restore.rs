//! From a whole document to a guess for each of its marks.

use super::decode::Model;
use super::decode::guess::{Guess, guesses};
use super::decode::hyphens::join_broken_words;
use super::engine::Engine;
use super::marks::{self, Odds};
use super::text::{Prose, Snippet, passages, plain_characters};
use crate::cancel::{Cancel, Cancelled};

impl Engine {
    /// One guess for each `mark` of the document, in order.
    pub fn restore(
        &self,
        document: &str,
        mark: char,
        cancel: &Cancel,
    ) -> Result<Vec<Guess>, Cancelled> {
        let model = self.model();
        let prose = Prose::of(document, mark, |word| model.tables.lexicon.is_stop_word(word));
        let text = plain_characters(&prose.text);
        let text = join_broken_words(&text, &model.tables, cancel)?;
        let odds = marks::weigh(&model.tables, &text, mark, cancel)?;
        let resolved = substitute(&text, '#', odds.iter().map(Odds::read_as));
        let mut blanks = self.fill(&plain_characters(&resolved), cancel)?.into_iter();

        let mut odds = odds.into_iter();
        let guess = |&is_prose: &bool| {
            let odds = if is_prose { odds.next() } else { None };
            odds.unwrap_or_else(|| Odds::certain(mark)).into_guess(mark, &mut blanks)
        };
        let mut all: Vec<Guess> = prose.has_mark.iter().map(guess).collect();
        fill_literals(model, document, mark, &mut all, cancel)?;
        Ok(all)
    }
}

/// A contest wants a letter for every mark, so those that are no blanks are decoded as if they were,
/// with the other guesses in place.
fn fill_literals(
    model: &Model,
    document: &str,
    mark: char,
    all: &mut [Guess],
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    if all.iter().all(|guess| guess.literal.is_none()) {
        return Ok(());
    }
    let written = all.iter().map(|guess| guess.literal.map_or_else(|| guess.written(), |_| '#'));
    let text = substitute(document, mark, written);
    let mut literals = all.iter_mut().filter(|guess| guess.literal.is_some());
    for passage in passages(&plain_characters(&text)).filter(|passage| passage.contains('#')) {
        let snippet = Snippet::new(passage);
        let readings = model.decode(&snippet, cancel)?;
        let found = readings.iter().flat_map(|reading| guesses(&snippet, reading));
        found.zip(&mut literals).for_each(|(found, guess)| guess.letters = found.letters);
    }
    Ok(())
}

/// Puts a character in each mark's place. Any other `#` becomes a space, as it did in training.
fn substitute(text: &str, mark: char, mut characters: impl Iterator<Item = char>) -> String {
    let replace = |character| match character {
        _ if character == mark => characters.next().unwrap_or(' '),
        '#' => ' ',
        _ => character,
    };
    text.chars().map(replace).collect()
}
