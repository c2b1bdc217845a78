//! From a whole document to a guess for each of its marks.

use super::decode::Model;
use super::decode::guess::{Guess, guesses};
use super::decode::hyphens::join_broken_words;
use super::engine::Engine;
use super::marks::{self, Odds};
use super::opinion::Draft;
use super::text::{Prose, Snippet, passages, plain_characters};
use crate::cancel::{Cancel, Cancelled};
use crate::diagnostic::Diagnostic;

/// A document whose blanks are known and guessed. A second opinion may still revise the guesses.
pub struct Restoration {
    pub draft: Draft,
    model: &'static Model<'static>,
    mark: char,
    /// For each mark of the document, whether it is in prose.
    is_prose: Vec<bool>,
    /// For each of those that are.
    odds: Vec<Odds>,
}

impl Engine {
    pub fn draft(
        &self,
        document: &str,
        mark: char,
        cancel: &Cancel,
    ) -> Result<Restoration, Diagnostic> {
        let model = self.model();
        let prose =
            Prose::of(document, mark, |word| model.tables.lexicon.is_stop_word(word), cancel)?;
        let text = plain_characters(&prose.text);
        let text = join_broken_words(&text, &model.tables, cancel)?;
        let odds = marks::weigh(&model.tables, &text, mark, cancel)?;
        let resolved = substitute(&text, '#', odds.iter().map(Odds::read_as));
        let text = plain_characters(&resolved).into_owned();
        let guesses = self.fill(&text, cancel)?;
        let draft = Draft { text, guesses };
        Ok(Restoration { draft, model, mark, is_prose: prose.has_mark, odds })
    }
}

impl Restoration {
    /// One guess for each mark of the document, in order.
    pub fn finish(self, document: &str, cancel: &Cancel) -> Result<Vec<Guess>, Cancelled> {
        let mut blanks = self.draft.guesses.into_iter();
        let mut odds = self.odds.into_iter();
        let mut all = Vec::with_capacity(self.is_prose.len());
        for is_prose in self.is_prose {
            let odds = if is_prose { odds.next() } else { None };
            let odds = odds.unwrap_or_else(|| Odds::certain(self.mark));
            all.push(odds.into_guess(self.mark, &mut blanks));
        }
        fill_literals(self.model, document, self.mark, &mut all, cancel)?;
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
