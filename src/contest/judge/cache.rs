//! Answer keys that were used lately, so that a rejudge solves each test once.
//!
//! A key is a function of the jury's data alone, and is filed under the SHA-256 of that data. So a
//! hit gives exactly what a miss would have made. Bad jury data is never kept.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashlink::LinkedHashMap;
use sha2::{Digest, Sha256};

use super::JuryData;
use super::compare::AnswerKey;
use crate::contest::generate::{Recipe, SuiteTest};
use crate::text::Text;

/// What an entry takes besides its text.
const ENTRY_BYTES: usize = 256;

/// The default keeps nothing.
#[derive(Default)]
pub struct KeyCache {
    most_bytes: usize,
    contents: Mutex<Contents>,
}

#[derive(Default)]
struct Contents {
    /// The least recently used is first.
    keys: LinkedHashMap<[u8; 32], Arc<AnswerKey>>,
    usage: Usage,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub bytes: usize,
    pub hits: u64,
    pub misses: u64,
}

impl KeyCache {
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, contents: Mutex::default() }
    }

    pub fn usage(&self) -> Usage {
        self.lock().usage
    }

    /// `make` runs with the cache unlocked, so two callers may both make the same key.
    pub(super) fn get_or_make<E>(
        &self,
        problem: &str,
        jury: &JuryData,
        make: impl FnOnce() -> Result<Arc<AnswerKey>, E>,
    ) -> Result<Arc<AnswerKey>, E> {
        if self.most_bytes == 0 {
            return make();
        }
        let digest = digest(problem, jury);
        if let Some(key) = self.lock().get(&digest) {
            return Ok(key);
        }
        let key = make()?;
        self.lock().insert(digest, key.clone(), self.most_bytes);
        Ok(key)
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contents {
    fn get(&mut self, digest: &[u8; 32]) -> Option<Arc<AnswerKey>> {
        let key = self.keys.to_back(digest)?.clone();
        self.usage.hits += 1;
        Some(key)
    }

    fn insert(&mut self, digest: [u8; 32], key: Arc<AnswerKey>, most_bytes: usize) {
        let size = |key: &AnswerKey| key.bytes() + ENTRY_BYTES;
        self.usage.misses += 1;
        if size(&key) > most_bytes || self.keys.contains_key(&digest) {
            return;
        }
        self.usage.bytes += size(&key);
        self.keys.insert(digest, key);
        while self.usage.bytes > most_bytes
            && let Some((_, oldest)) = self.keys.pop_front()
        {
            self.usage.bytes -= size(&oldest);
        }
    }
}

fn digest(problem: &str, jury: &JuryData) -> [u8; 32] {
    let mut hasher = Sha256::new();
    // With its length first, no field can run into the next, and an absent one is not an empty one.
    let mut add = |field: Option<&str>| {
        hasher.update(field.map_or(usize::MAX, str::len).to_le_bytes());
        hasher.update(field.unwrap_or_default());
    };
    match jury {
        JuryData::Recipe(Recipe { seed, size, test, version, text }) => {
            add(Some(&format!("{problem} recipe {seed} {} {version}", *size as u8)));
            add(test.map(SuiteTest::name).as_deref());
            add(text.as_deref());
        }
        JuryData::Files { input, expected } => {
            add(Some(problem));
            add(Some(input.as_str()));
            add(expected.as_ref().map(Text::as_str));
        }
    }
    hasher.finalize().into()
}
