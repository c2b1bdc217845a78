//! A map from 64-bit keys to 5-bit values in 2.25 bytes an entry, which stores no keys.
//!
//! It is a binary fuse filter (Graf and Lemire, 2022) that carries values. A key names three
//! 16-bit cells, whose XOR is the key's value and an 11-bit fingerprint. So one absent key in 2,048
//! seems present, which a statistical model can afford.

use crate::language::binary::{ModelError, Reader, Writer, ensure};
use crate::random::{mix, scale};

/// How many different values there are.
pub const VALUES: u8 = 1 << VALUE_BITS;
/// Each bit that a value takes from its cell doubles the false hits.
const VALUE_BITS: u32 = 5;

pub struct Table<'a> {
    layout: Layout,
    cells: &'a [[u8; 2]],
}

impl<'a> Table<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        let (seed, segment) = (reader.number()?, reader.number()?);
        let cells = reader.block()?.as_chunks().0;
        let whole = segment.is_power_of_two() && cells.len() % segment == 0;
        ensure(whole && cells.len() / segment >= 3, "a table has the wrong size")?;
        Ok(Self { layout: Layout { seed, segment, cells: cells.len() }, cells })
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<u8> {
        let value = self.get_wide(key);
        (value < VALUES.into()).then_some(value as u8)
    }

    /// For a table of 16-bit values, which leave no fingerprint: an absent key gets a random one.
    #[inline]
    pub fn get_wide(&self, key: u64) -> u16 {
        let hash = self.layout.hash(key);
        let [a, b, c] = self.layout.slots(hash);
        let cell = |at: usize| u16::from_le_bytes(self.cells[at]);
        cell(a) ^ cell(b) ^ cell(c) ^ fingerprint(hash)
    }
}

/// Of entries with the same key, the one with the least value is kept.
pub fn write<V: Into<u16>>(entries: Vec<(u64, V)>, writer: &mut Writer) {
    let mut entries: Vec<_> = entries.into_iter().map(|(key, value)| (key, value.into())).collect();
    entries.sort_unstable();
    entries.dedup_by_key(|entry| entry.0);
    // The segment's size, and the 12% of spare room, follow the paper's rules for three cells.
    let segment = 1 << ((entries.len().max(16) as f64).log(3.33) + 2.25).min(18.0) as u32;
    for seed in 0.. {
        // Each failure allows a little more room, so that some seed works.
        let room = entries.len() + entries.len() * (24 + seed) / 200;
        let layout = Layout { seed, segment, cells: room.div_ceil(segment).max(3) * segment };
        if let Some(cells) = solve(&layout, &entries) {
            writer.number(seed);
            writer.number(segment);
            writer.block(&cells.iter().flat_map(|cell| cell.to_le_bytes()).collect::<Vec<_>>());
            return;
        }
    }
}

/// A key for a word: a sum over its bytes, so that changing one byte is one addition.
pub fn key_of(word: &[u8]) -> u64 {
    word.iter().enumerate().fold(0, |key, (offset, &byte)| key.wrapping_add(key_part(offset, byte)))
}

pub fn key_part(offset: usize, byte: u8) -> u64 {
    mix((offset as u64 + 1) << 8 | u64::from(byte))
}

struct Layout {
    seed: usize,
    segment: usize,
    cells: usize,
}

impl Layout {
    fn hash(&self, key: u64) -> u64 {
        mix(key.wrapping_add((self.seed as u64) << 40))
    }

    /// One cell in each of three consecutive segments.
    fn slots(&self, hash: u64) -> [usize; 3] {
        let first = scale(hash, self.cells - 2 * self.segment);
        let jitter = |shift: u32| (hash >> shift) as usize & (self.segment - 1);
        [first, (first + self.segment) ^ jitter(18), (first + 2 * self.segment) ^ jitter(0)]
    }
}

fn fingerprint(hash: u64) -> u16 {
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
}

/// Peels off entries that have a cell to themselves, then fills those cells in reverse order.
fn solve(layout: &Layout, entries: &[(u64, u16)]) -> Option<Vec<u16>> {
    let slots = |entry: usize| layout.slots(layout.hash(entries[entry].0));
    // For each cell, how many entries use it and the XOR of their indices.
    let mut users = vec![(0u32, 0usize); layout.cells];
    for entry in 0..entries.len() {
        for at in slots(entry) {
            users[at] = (users[at].0 + 1, users[at].1 ^ entry);
        }
    }
    let mut singletons: Vec<usize> = (0..layout.cells).filter(|&at| users[at].0 == 1).collect();
    let mut peeled = Vec::with_capacity(entries.len());
    while let Some(cell) = singletons.pop() {
        let (1, entry) = users[cell] else { continue };
        peeled.push((entry, cell));
        for at in slots(entry) {
            users[at] = (users[at].0 - 1, users[at].1 ^ entry);
            if users[at].0 == 1 {
                singletons.push(at);
            }
        }
    }
    if peeled.len() < entries.len() {
        return None;
    }
    let mut cells = vec![0; layout.cells];
    for &(entry, cell) in peeled.iter().rev() {
        let (key, value) = entries[entry];
        let wanted = fingerprint(layout.hash(key)) ^ value;
        cells[cell] = slots(entry).iter().fold(wanted, |bits, &at| bits ^ cells[at]);
    }
    Some(cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keys from 0 up to `count`, each with its low bits as its value.
    fn written(count: u64) -> Vec<u8> {
        let mut writer = Writer::default();
        write((0..count).map(|key| (key, key as u8 % VALUES)).collect(), &mut writer);
        writer.0
    }

    #[test]
    fn every_key_gives_its_value_at_any_size() {
        for count in (0..40).chain([1000, 50_000]) {
            let bytes = written(count);
            let table = Table::read(&mut Reader(&bytes)).unwrap();
            assert!((0..count).all(|key| table.get(key) == Some(key as u8 % VALUES)), "{count}");
        }
    }

    #[test]
    fn one_absent_key_in_2048_seems_present() {
        let bytes = written(50_000);
        let table = Table::read(&mut Reader(&bytes)).unwrap();
        let hits = (50_000..).take(2048 * 1000).filter_map(|key| table.get(key)).count();
        // 1,000 are expected, with a standard deviation of 32.
        assert!((900..1100).contains(&hits), "{hits}");
    }

    #[test]
    fn a_large_table_takes_little_over_two_bytes_an_entry() {
        let size = written(400_000).len();
        assert!(size < 400_000 * 24 / 10, "{size}");
    }
}
