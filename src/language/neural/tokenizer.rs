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
    merges: hashbrown::HashMap<[u32; 2], Merge>,
    pub cls: u32,
    pub sep: u32,
    pub mask: u32,
}

/// What a pair of tokens becomes.
#[derive(Clone, Copy)]
struct Merge {
    /// The lowest goes first.
    rank: usize,
    token: u32,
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
    merges: Vec<Pair>,
    ignore_merges: Option<bool>,
    continuing_subword_prefix: Option<String>,
    end_of_word_suffix: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Pair {
    Spaced(String),
    Listed(String, String),
}

impl File {
    fn refuse_unsupported(&self) -> Result<()> {
        let Self { normalizer, pre_tokenizer, model, .. } = self;
        let is_unset = |affix: &Option<String>| affix.as_ref().is_none_or(String::is_empty);
        for (key, is_supported) in [
            // A snippet's text is in NFC already.
            ("normalizer", normalizer.is_null() || normalizer["type"] == "NFC"),
            ("pre_tokenizer", pre_tokenizer["type"] == "ByteLevel"),
            ("add_prefix_space", pre_tokenizer["add_prefix_space"] != true),
            ("use_regex", pre_tokenizer["use_regex"] != false),
            ("ignore_merges", model.ignore_merges != Some(true)),
            ("continuing_subword_prefix", is_unset(&model.continuing_subword_prefix)),
            ("end_of_word_suffix", is_unset(&model.end_of_word_suffix)),
        ] {
            ensure!(is_supported, "its {key} is not that of ModernBERT, and is not supported");
        }
        Ok(())
    }
}

impl Pair {
    fn parts(&self) -> Result<(&str, &str)> {
        match self {
            Self::Spaced(both) => both.split_once(' ').context("a merge is not a pair"),
            Self::Listed(left, right) => Ok((left, right)),
        }
    }
}

impl Tokenizer {
    pub fn new(json: &[u8], vocabulary: usize) -> Result<Self> {
        let file: File = serde_json::from_slice(json)?;
        file.refuse_unsupported()?;
        let mut vocab = file.model.vocab;
        vocab.extend(file.added_tokens.into_iter().map(|added| (added.content, added.id)));
        let fits = vocab.values().all(|&token| (token as usize) < vocabulary);
        ensure!(fits, "it has more tokens than the vocab_size of config.json");
        let token =
            |text: &str| vocab.get(text).copied().with_context(|| format!("it has no {text}"));

        let bytes = byte_tokens(&vocab);
        let has_ascii = (b' '..=b'~').all(|byte| bytes[usize::from(byte)].is_some());
        ensure!(has_ascii, "it lacks a token for an ASCII character");

        let mut merges = hashbrown::HashMap::with_capacity(file.model.merges.len());
        for (rank, pair) in file.model.merges.iter().enumerate() {
            let (left, right) = pair.parts()?;
            let pair = [token(left)?, token(right)?];
            merges.insert(pair, Merge { rank, token: token(&[left, right].concat())? });
        }
        Ok(Self {
            bytes,
            merges,
            cls: token("[CLS]")?,
            sep: token("[SEP]")?,
            mask: token("[MASK]")?,
        })
    }

    pub fn encode(&self, mut text: &str) -> Vec<u32> {
        let mut tokens = Vec::new();
        while !text.is_empty() {
            let (run, rest) = text.split_at(first_run(text));
            text = rest;
            let mut run: Vec<_> =
                run.bytes().filter_map(|byte| self.bytes[usize::from(byte)]).collect();
            while let Some((position, merge)) = self.first_merge(&run) {
                run[position] = merge.token;
                run.remove(position + 1);
            }
            tokens.extend(run);
        }
        tokens
    }

    /// The merge of the lowest rank, and the first position that it fits.
    fn first_merge(&self, run: &[u32]) -> Option<(usize, Merge)> {
        let pairs = run.array_windows::<2>().enumerate();
        let merges = pairs.filter_map(|(position, pair)| Some((position, *self.merges.get(pair)?)));
        merges.min_by_key(|(_, merge)| merge.rank)
    }
}

/// GPT-2's alphabet: a printable byte is itself, and the others count up from U+0100.
fn byte_tokens(vocab: &HashMap<String, u32>) -> Vec<Option<u32>> {
    let mut spare = '\u{100}'..;
    let mut tokens = Vec::new();
    for byte in 0..=u8::MAX {
        let is_printable = matches!(byte, b'!'..=b'~' | 0xa1..=0xac | 0xae..);
        let character = if is_printable { Some(char::from(byte)) } else { spare.next() };
        tokens.push(character.and_then(|character| vocab.get(&character.to_string()).copied()));
    }
    tokens
}

#[derive(PartialEq)]
enum Class {
    Number,
    Letter,
    Space,
    Other,
}

impl Class {
    fn of(character: char) -> Self {
        match character {
            ' ' => Self::Space,
            _ if character.is_numeric() => Self::Number,
            _ if character.is_alphabetic() => Self::Letter,
            _ => Self::Other,
        }
    }
}

/// GPT-2's pre-tokenizer: the length of a contraction, or of a run of letters, digits or marks with
/// the space before it.
fn first_run(text: &str) -> usize {
    if let Some(contraction) = CONTRACTIONS.iter().find(|&suffix| text.starts_with(suffix)) {
        return contraction.len();
    }
    let rest = text.strip_prefix(' ').unwrap_or(text);
    let class = rest.chars().next().map(Class::of);
    let after = rest.trim_start_matches(|character| Some(Class::of(character)) == class);
    text.len() - after.len()
}
