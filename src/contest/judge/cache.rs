//! Tests that were used lately, so that a contest makes and solves each of them once.
//!
//! An entry is a function of the jury's data alone, and is filed under the SHA-256 of that data. So a
//! hit gives exactly what a miss would have made. Bad jury data is never kept.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use quick_cache::sync::{Cache, DefaultLifecycle};
use quick_cache::{DefaultHashBuilder, OptionsBuilder, Weighter};
use sha2::{Digest, Sha256};

use super::compare::AnswerKey;
use super::{JuryData, Problem};
use crate::cancel::Cancel;
use crate::diagnostic::Diagnostic;
use crate::text::Text;

/// What an entry takes besides its text.
const ENTRY_BYTES: usize = 256;
const USUAL_ENTRIES: usize = 256;

/// The SHA-256 of the jury's data.
type Key = [u8; 32];

pub struct TestCache {
    tests: Cache<Key, Arc<SolvedTest>, BySize>,
    lookups: AtomicU64,
    misses: AtomicU64,
}

pub struct SolvedTest {
    /// Empty unless it was made from a recipe.
    pub input: String,
    pub key: AnswerKey,
}

pub struct Usage {
    pub bytes: u64,
    pub hits: u64,
    pub misses: u64,
}

#[derive(Clone)]
struct BySize;

impl Weighter<Key, Arc<SolvedTest>> for BySize {
    fn weight(&self, _: &Key, test: &Arc<SolvedTest>) -> u64 {
        (test.input.capacity() + test.key.text.len() + ENTRY_BYTES) as u64
    }
}

/// It keeps nothing.
impl Default for TestCache {
    fn default() -> Self {
        Self::new(0)
    }
}

impl TestCache {
    pub fn new(most_bytes: usize) -> Self {
        // With one shard, a single test may take up the whole.
        let mut options = OptionsBuilder::new();
        options
            .shards(1)
            .estimated_items_capacity(USUAL_ENTRIES)
            .weight_capacity(most_bytes as u64);
        let options = options.build().expect("both capacities are set");
        let hasher = DefaultHashBuilder::default();
        let lifecycle = DefaultLifecycle::default();
        let tests = Cache::with_options(options, BySize, hasher, lifecycle);
        Self { tests, lookups: 0.into(), misses: 0.into() }
    }

    pub fn usage(&self) -> Usage {
        let misses = self.misses.load(Relaxed);
        Usage { bytes: self.tests.weight(), hits: self.lookups.load(Relaxed) - misses, misses }
    }

    /// Files count as absent, since it takes a pass over them to tell.
    pub fn has_recipe<P: Problem>(&self, jury: &JuryData) -> bool {
        matches!(jury, JuryData::Recipe(_)) && self.tests.contains_key(&digest(P::NAME, jury))
    }

    /// Of several callers that want one test, one makes it while the others wait.
    pub fn get_or_make<P: Problem>(
        &self,
        jury: &JuryData,
        cancel: &Cancel,
    ) -> Result<Arc<SolvedTest>, Diagnostic> {
        self.lookups.fetch_add(1, Relaxed);
        self.tests.get_or_insert_with(&digest(P::NAME, jury), || {
            self.misses.fetch_add(1, Relaxed);
            jury.solve::<P>(cancel).map(Arc::new)
        })
    }
}

fn digest(problem: &str, jury: &JuryData) -> Key {
    let mut hasher = Sha256::new();
    // With its length first, no field can run into the next, and an absent one is not an empty one.
    let mut add = |field: Option<&str>| {
        hasher.update(field.map_or(usize::MAX, str::len).to_le_bytes());
        hasher.update(field.unwrap_or_default());
    };
    match jury {
        JuryData::Recipe(recipe) => {
            add(Some(&format!("{problem}?{}", recipe.to_query())));
            add(recipe.text.as_deref());
        }
        JuryData::Files { input, expected } => {
            add(Some(problem));
            add(Some(input.as_str()));
            add(expected.as_ref().map(Text::as_str));
        }
    }
    hasher.finalize().into()
}
