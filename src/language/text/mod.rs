//! Text as the decoder, the trainer and the neural engine see it.

mod case;
mod characters;
mod snippet;
mod word;

pub use case::{Case, CaseHabit};
pub use characters::plain_characters;
pub use snippet::Snippet;
pub use word::{BLANK, MAX_WORD_BYTES, Word, blanks, fits, is_letter};
