//! Counts the n-grams of some sequences of symbols, for [`super::kneser_ney`].

use crate::language::maths::ngrams::suffix;

pub struct Counts {
    /// The size of a symbol in a key.
    pub bits: u32,
    /// The unigrams, the bigrams and so on, each sorted by key. Unigrams are indexed by symbol.
    pub orders: Vec<Vec<Gram>>,
}

#[derive(Clone, Copy, Default)]
pub struct Gram {
    pub key: u64,
    /// Where this n-gram less its first symbol is, in the order below.
    pub suffix: u32,
    /// Its occurrences that end no longer n-gram: those that start a sequence, or in the highest
    /// order all of them.
    pub direct: u32,
    /// All its occurrences.
    pub count: u32,

    // Estimation and pruning fill in the rest.
    /// Kneser-Ney's continuation count.
    pub adjusted: u32,
    /// How much would be lost by pruning it.
    pub importance: f32,
    /// The log-probability as the stored terms add up to it, so that rounding does not pile up.
    pub score: f32,
    pub is_pruned: bool,
    /// As a level of the table.
    pub lift: u8,
}

/// One reason that an n-gram exists. There are tens of millions, so it is kept to 16 bytes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    key: u64,
    source: Source,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// It has so many direct occurrences.
    Direct(u32),
    /// It ends the n-gram with this index in the order above.
    SuffixOf(u32),
}

impl Counts {
    /// Counts the n-grams of up to `longest` symbols. A sequence's first symbol is context only.
    pub fn new(
        longest: usize,
        bits: u32,
        symbol_count: usize,
        sequences: impl Iterator<Item = impl IntoIterator<Item = u32>>,
    ) -> Self {
        let occurrences = direct_occurrences(longest, bits, sequences);
        // Each order is made from the one above it, so the highest comes first.
        let mut orders: Vec<Vec<Gram>> = Vec::new();
        for (index, keys) in occurrences.into_iter().enumerate().rev() {
            let length = index + 1;
            let longer = orders.last_mut().map(Vec::as_mut_slice).unwrap_or_default();
            let mut sightings = direct_sightings(keys);
            sightings.extend(longer.iter().zip(0..).map(|(gram, index)| Sighting {
                key: suffix(gram.key, bits, length),
                source: Source::SuffixOf(index),
            }));
            if length == 1 {
                // Every symbol gets a unigram, so that it can be found by its index.
                let unseen = |key| Sighting { key, source: Source::Direct(0) };
                sightings.extend((0..symbol_count as u64).map(unseen));
            }
            let grams = merge(sightings, longer);
            orders.push(grams);
        }
        orders.reverse();
        Self { bits, orders }
    }

    /// The order below `index`, and the order at it.
    pub fn adjacent_orders(&mut self, index: usize) -> [&mut Vec<Gram>; 2] {
        self.orders.get_disjoint_mut([index - 1, index]).expect("both orders exist")
    }
}

/// For each length from 1, the key of each of [`Gram::direct`]'s occurrences.
fn direct_occurrences(
    longest: usize,
    bits: u32,
    sequences: impl Iterator<Item = impl IntoIterator<Item = u32>>,
) -> Vec<Vec<u64>> {
    let mut occurrences = vec![Vec::new(); longest];
    for sequence in sequences {
        let mut key = 0;
        for (index, symbol) in sequence.into_iter().enumerate() {
            key = suffix(key << bits | u64::from(symbol), bits, longest);
            if index > 0 {
                occurrences[index.min(longest - 1)].push(key);
            }
        }
    }
    occurrences
}

fn direct_sightings(mut keys: Vec<u64>) -> Vec<Sighting> {
    keys.sort_unstable();
    let runs = keys.chunk_by(u64::eq);
    runs.map(|run| Sighting { key: run[0], source: Source::Direct(run.len() as u32) }).collect()
}

/// Makes an n-gram of each key, and points the `longer` ones at their suffixes.
fn merge(mut sightings: Vec<Sighting>, longer: &mut [Gram]) -> Vec<Gram> {
    sightings.sort_unstable();
    let mut grams = Vec::new();
    for run in sightings.chunk_by(|left, right| left.key == right.key) {
        let mut gram = Gram { key: run[0].key, ..Gram::default() };
        for sighting in run {
            match sighting.source {
                Source::Direct(count) => {
                    gram.direct += count;
                    gram.count = gram.count.saturating_add(count);
                }
                Source::SuffixOf(index) => {
                    let extended = &mut longer[index as usize];
                    extended.suffix = grams.len() as u32;
                    gram.count = gram.count.saturating_add(extended.count);
                }
            }
        }
        grams.push(gram);
    }
    grams
}
