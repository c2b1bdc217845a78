//! The language model behind `fill`. `docs/model.md` gives its figures.
//!
//! # The insight
//!
//! A blank is not a choice among 26 letters, but among the few words that fit: `#ead` is `head`,
//! `lead`, `dead` or one of a handful more. For most blanks one common word stands alone, and that
//! is the answer. So the engine lists the words that fit, and spends its time and its 32 MiB on the
//! rest: words that only their neighbours tell apart, and names that it has never seen.
//!
//! # One word, from text to letter
//!
//! Take `The pipes were made of #ead.`
//!
//! 1. The text becomes tokens: `the pipes were made of #ead .`
//! 2. A few common words fit, each with a prior from its frequency. If none were likely, a model of
//!    spelling and the table of rare words would propose more. If the snippet had `lead` elsewhere,
//!    that would raise its prior.
//! 3. Counts of word pairs and triples score each one between `made of` and `.`, and those that are
//!    left far behind are dropped.
//! 4. A small network, the ranker, corrects the scores with all else that is known, and turns them
//!    into probabilities. It leaves a little for "none of these".
//! 5. The blank takes the letter with the most probability over all candidates, which is its
//!    confidence. It is not a capital, because those words seldom have one in mid-sentence.
//!
//! A long text goes through these steps a passage at a time, and between the last two the counts of
//! its own words revise the probabilities.
//!
//! # Terms
//!
//! - A *token* is a word, a number or a mark. A *pattern* is a word with blanks.
//! - A *candidate* is a word that fits a pattern. Those that reach the ranker are its *finalists*.
//! - Scores are natural logs of probabilities, in nats. A *prior* leaves out the neighbours.
//! - A *common* word is stored in full. A *rare* one can be recognised but not listed, and an
//!   *unseen* one can only be spelled. Both of those are *uncommon*. Any word outside the commonest
//!   26,000 is *unusual*.
//!
//! The constants that follow from no rule were chosen on the `dev-known` and `dev-rare` snippets,
//! and those that format 2 added on `dev-random` too.
//!
//! # Where things are
//!
//! Each module uses only those under it.
//!
//! | Module | Job |
//! |---|---|
//! | [`restore`] | finds a document's prose and its blanks, and has an engine fill those |
//! | [`opinion`] | has the neural engine or a large language model revise the doubtful guesses |
//! | [`engine`] | takes a text through the steps above |
//! | [`neural`] | rescores unsure words with a pretrained transformer, between steps 4 and 5 |
//! | [`network`] | holds what the clients of other servers share: TLS and proxies |
//! | [`train`] | makes a model file from plain text |
//! | [`marks`] | tells blanks from real marks and lost characters, before step 1 |
//! | [`decode`] | steps 2 to 5 |
//! | [`tables`] | what a model file holds |
//! | [`formats`] | a file's header, and the little in which the old format differs |
//! | [`text`] | step 1 |
//! | [`maths`] | compact tables, n-grams and networks |
//! | [`binary`] | reads and writes numbers and blocks of bytes |

mod binary;
mod decode;
mod engine;
mod formats;
mod marks;
mod maths;
mod network;
mod neural;
pub mod opinion;
mod restore;
mod tables;
mod text;
pub mod train;

pub use engine::Engine;
pub use marks::{Choice, Filling, LOST};
pub use neural::Rescorer;
pub use restore::{Fate, Mending, Restoration};
pub use text::{
    LONGEST_PASSAGE, WIDEST_WRAP, ends_sentence, is_paragraph, memory_for_markup, plain_characters,
    running_text,
};
