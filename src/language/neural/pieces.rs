//! Cuts text into the model's pieces, by the byte-pair encoding that its `tokenizer.json` lists.
//!
//! The `tokenizers` crate would take longer to build than all the rest of this engine. This reads only
//! ModernBERT's kind of tokenizer, and only a [`Snippet`](crate::language::text::Snippet)'s text, which
//! has composed accents and single spaces. A text that says `[MASK]` means those six characters.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

const CONTRACTIONS: [&str; 7] = ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"];

pub struct Tokenizer {
    /// Bytes that are never in UTF-8 may have no piece.
    bytes: Vec<Option<u32>>,
    /// For two pieces that join: how early they do, and into what.
    merges: hashbrown::HashMap<(u32, u32), (usize, u32)>,
    pub start: u32,
    pub end: u32,
    pub mask: u32,
}

#[derive(Deserialize)]
pub struct TokenizerFile {
    added_tokens: Vec<Added>,
    pre_tokenizer: Value,
    model: Pairs,
}

#[derive(Deserialize)]
struct Added {
    id: u32,
    content: String,
}

#[derive(Deserialize)]
struct Pairs {
    vocab: HashMap<String, u32>,
    #[serde(default)]
    merges: Vec<Merge>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Spaced(String),
    Listed(String, String),
}

impl Tokenizer {
    pub fn new(file: TokenizerFile, vocabulary: usize) -> Result<Self> {
        let TokenizerFile { added_tokens, pre_tokenizer, model: Pairs { mut vocab, merges } } =
            file;
        ensure!(pre_tokenizer["type"] == "ByteLevel", "it is not a byte-level tokenizer");
        vocab.extend(added_tokens.into_iter().map(|added| (added.content, added.id)));
        let fits = vocab.values().all(|&piece| (piece as usize) < vocabulary);
        ensure!(fits, "it has more pieces than the vocab_size of config.json");
        let piece =
            |text: &str| vocab.get(text).copied().with_context(|| format!("it has no {text}"));
        let merge = |(rank, merge): (usize, &Merge)| {
            let (a, b) = match merge {
                Merge::Spaced(both) => both.split_once(' ').context("a merge is not a pair")?,
                Merge::Listed(a, b) => (&a[..], &b[..]),
            };
            Ok(((piece(a)?, piece(b)?), (rank, piece(&[a, b].concat())?)))
        };
        // A byte stands for itself if it prints. The others take the characters from U+0100, in order.
        let mut spare = '\u{100}'..;
        let byte = |byte: u8| {
            let prints = matches!(byte, b'!'..=b'~' | 0xa1..=0xac | 0xae..);
            piece(&if prints { char::from(byte) } else { spare.next()? }.to_string()).ok()
        };
        let bytes: Vec<_> = (0..=u8::MAX).map(byte).collect();
        ensure!(
            bytes[32..127].iter().all(Option::is_some),
            "it lacks a piece for an ASCII character"
        );
        Ok(Self {
            bytes,
            merges: merges.iter().enumerate().map(merge).collect::<Result<_>>()?,
            start: piece("[CLS]")?,
            end: piece("[SEP]")?,
            mask: piece("[MASK]")?,
        })
    }

    pub fn encode(&self, mut text: &str) -> Vec<u32> {
        let mut pieces = Vec::new();
        while !text.is_empty() {
            let run;
            (run, text) = text.split_at(first_run(text));
            let mut run: Vec<_> =
                run.bytes().filter_map(|byte| self.bytes[usize::from(byte)]).collect();
            while let Some((_, at, joined)) = self.earliest_merge(&run) {
                run.splice(at..at + 2, [joined]);
            }
            pieces.extend(run);
        }
        pieces
    }

    fn earliest_merge(&self, run: &[u32]) -> Option<(usize, usize, u32)> {
        let merge = |(at, pair): (usize, &[u32])| {
            self.merges.get(&(pair[0], pair[1])).map(|&(rank, joined)| (rank, at, joined))
        };
        run.windows(2).enumerate().filter_map(merge).min()
    }
}

/// The length of a contraction, or of a run of letters, digits or marks with the space before it.
fn first_run(text: &str) -> usize {
    if let Some(contraction) = CONTRACTIONS.iter().find(|&own| text.starts_with(own)) {
        return contraction.len();
    }
    let kind = |c: char| (c.is_numeric(), c.is_alphanumeric(), c == ' ');
    let rest = text.strip_prefix(' ').unwrap_or(text);
    let first = rest.chars().next().map(kind);
    text.len() - rest.trim_start_matches(|c| Some(kind(c)) == first).len()
}
