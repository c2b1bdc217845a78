//! The byte-level BPE tokenizer that ModernBERT's `tokenizer.json` describes.
//!
//! `rten-text` refuses that file, whose vocabulary lacks the 13 bytes that UTF-8 never uses, and
//! `tokenizers` brings over 50 more crates. Special tokens in the text, such as `[MASK]`, stay text.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

const CONTRACTIONS: [&str; 7] = ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"];

pub struct Tokenizer {
    /// Bytes that are never in UTF-8 may have no token.
    bytes: Vec<Option<u32>>,
    /// For each pair that merges: its rank, and the merged token.
    merges: hashbrown::HashMap<(u32, u32), (usize, u32)>,
    pub cls: u32,
    pub sep: u32,
    pub mask: u32,
}

#[derive(Deserialize)]
struct File {
    added_tokens: Vec<Added>,
    #[serde(default)]
    normalizer: Value,
    pre_tokenizer: Value,
    model: Bpe,
}

#[derive(Deserialize)]
struct Added {
    id: u32,
    content: String,
}

#[derive(Deserialize)]
struct Bpe {
    vocab: HashMap<String, u32>,
    merges: Vec<Merge>,
    ignore_merges: Option<bool>,
    continuing_subword_prefix: Option<String>,
    end_of_word_suffix: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Spaced(String),
    Listed(String, String),
}

impl Tokenizer {
    pub fn new(json: &[u8], vocabulary: usize) -> Result<Self> {
        let File { added_tokens, normalizer, pre_tokenizer, model } = serde_json::from_slice(json)?;
        for (key, is_supported) in [
            // A snippet's text is in NFC already.
            ("normalizer", normalizer.is_null() || normalizer["type"] == "NFC"),
            ("pre_tokenizer", pre_tokenizer["type"] == "ByteLevel"),
            ("add_prefix_space", pre_tokenizer["add_prefix_space"] != true),
            ("use_regex", pre_tokenizer["use_regex"] != false),
            ("ignore_merges", model.ignore_merges != Some(true)),
            (
                "continuing_subword_prefix",
                model.continuing_subword_prefix.is_none_or(|it| it.is_empty()),
            ),
            ("end_of_word_suffix", model.end_of_word_suffix.is_none_or(|it| it.is_empty())),
        ] {
            ensure!(is_supported, "its {key} is not that of ModernBERT, and is not supported");
        }
        let Bpe { mut vocab, merges, .. } = model;
        vocab.extend(added_tokens.into_iter().map(|added| (added.content, added.id)));
        let fits = vocab.values().all(|&token| (token as usize) < vocabulary);
        ensure!(fits, "it has more tokens than the vocab_size of config.json");
        let token =
            |text: &str| vocab.get(text).copied().with_context(|| format!("it has no {text}"));
        let merge = |(rank, merge): (usize, &Merge)| {
            let (a, b) = match merge {
                Merge::Spaced(both) => both.split_once(' ').context("a merge is not a pair")?,
                Merge::Listed(a, b) => (&a[..], &b[..]),
            };
            Ok(((token(a)?, token(b)?), (rank, token(&[a, b].concat())?)))
        };
        // GPT-2's alphabet: a printable byte is itself, and the others count up from U+0100.
        let mut spare = '\u{100}'..;
        let byte = |byte: u8| {
            let prints = matches!(byte, b'!'..=b'~' | 0xa1..=0xac | 0xae..);
            token(&if prints { char::from(byte) } else { spare.next()? }.to_string()).ok()
        };
        let bytes: Vec<_> = (0..=u8::MAX).map(byte).collect();
        ensure!(
            bytes[32..127].iter().all(Option::is_some),
            "it lacks a token for an ASCII character"
        );
        Ok(Self {
            bytes,
            merges: merges.iter().enumerate().map(merge).collect::<Result<_>>()?,
            cls: token("[CLS]")?,
            sep: token("[SEP]")?,
            mask: token("[MASK]")?,
        })
    }

    pub fn encode(&self, mut text: &str) -> Vec<u32> {
        let mut tokens = Vec::new();
        while !text.is_empty() {
            let run;
            (run, text) = text.split_at(first_run(text));
            let mut run: Vec<_> =
                run.bytes().filter_map(|byte| self.bytes[usize::from(byte)]).collect();
            while let Some((_, at, joined)) = self.best_merge(&run) {
                run.splice(at..at + 2, [joined]);
            }
            tokens.extend(run);
        }
        tokens
    }

    fn best_merge(&self, run: &[u32]) -> Option<(usize, usize, u32)> {
        let merge = |(at, pair): (usize, &[u32])| {
            self.merges.get(&(pair[0], pair[1])).map(|&(rank, joined)| (rank, at, joined))
        };
        run.windows(2).enumerate().filter_map(merge).min()
    }
}

/// GPT-2's pre-tokenizer: the length of a contraction, or of a run of letters, digits or marks with
/// the space before it.
fn first_run(text: &str) -> usize {
    if let Some(contraction) = CONTRACTIONS.iter().find(|&suffix| text.starts_with(suffix)) {
        return contraction.len();
    }
    let kind = |c: char| (c.is_numeric(), c.is_alphanumeric(), c == ' ');
    let rest = text.strip_prefix(' ').unwrap_or(text);
    let first = rest.chars().next().map(kind);
    text.len() - rest.trim_start_matches(|c| Some(kind(c)) == first).len()
}
