//! Text as the decoder, the trainer and the neural engine see it.

mod case;
mod characters;
mod markup;
mod passages;
mod snippet;
mod word;
mod wrapping;

pub use case::{Case, CaseHabit};
pub use characters::plain_characters;
pub use markup::{Prose, memory_for_markup, running_text};
pub use passages::{LONGEST_PASSAGE, paragraphs, passages};
pub use snippet::{Snippet, Token};
pub use word::{BLANK, MAX_WORD_BYTES, Word, blanks, fits, is_letter};
pub use wrapping::{WIDEST_WRAP, ends_sentence, is_paragraph};
