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
/// How many cells a key names, each in a segment of its own.
const CELLS_OF_KEY: usize = 3;
/// A segment has at most 2 to this power cells.
const MAX_SEGMENT_BITS: u32 = 18;

pub struct Table<'a> {
    layout: Layout,
    cells: &'a [[u8; 2]],
}

impl<'a> Table<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self, ModelError> {
        let seed = reader.number()?;
        let segment = reader.number()?;
        let (cells, _) = reader.block()?.as_chunks();
        let has_right_size = segment.is_power_of_two()
            && cells.len() % segment == 0
            && cells.len() / segment >= CELLS_OF_KEY;
        ensure(has_right_size, "a table has the wrong size")?;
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
        let [first, second, third] = self.layout.slots(hash);
        let cell = |slot: usize| u16::from_le_bytes(self.cells[slot]);
        cell(first) ^ cell(second) ^ cell(third) ^ fingerprint(hash)
    }
}

/// A key and its value, to be written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item {
    pub key: u64,
    pub value: u16,
}

/// Of items with the same key, the one with the least value is kept.
pub fn write(mut items: Vec<Item>, writer: &mut Writer) {
    items.sort_unstable();
    items.dedup_by_key(|item| item.key);
    for seed in 0.. {
        let layout = Layout::new(items.len(), seed);
        let Some(cells) = solve(&layout, &items) else { continue };
        let bytes: Vec<u8> = cells.into_iter().flat_map(u16::to_le_bytes).collect();
        writer.number(layout.seed);
        writer.number(layout.segment);
        writer.block(&bytes);
        return;
    }
}

/// A key for a word: a sum over its bytes, so that changing one byte is one addition.
pub fn key_of(word: &[u8]) -> u64 {
    let parts = word.iter().enumerate().map(|(offset, &byte)| key_part(offset, byte));
    parts.fold(0, u64::wrapping_add)
}

pub fn key_part(offset: usize, byte: u8) -> u64 {
    mix((offset as u64 + 1) << 8 | u64::from(byte))
}

/// Which cells belong to a key.
struct Layout {
    seed: usize,
    /// How many cells a segment has: a power of two.
    segment: usize,
    /// How many the whole table has.
    cells: usize,
}

impl Layout {
    /// The sizes follow the paper's rules for three cells, which ask for 12% of spare room. Each later
    /// seed adds half a percent, so that some seed is sure to work.
    fn new(items: usize, seed: usize) -> Self {
        let segment_bits = (items.max(16) as f64).log(3.33) + 2.25;
        let segment = 1 << (segment_bits as u32).min(MAX_SEGMENT_BITS);
        let spare = items * (24 + seed) / 200;
        let segments = (items + spare).div_ceil(segment).max(CELLS_OF_KEY);
        Self { seed, segment, cells: segments * segment }
    }

    fn hash(&self, key: u64) -> u64 {
        mix(key.wrapping_add((self.seed as u64) << 40))
    }

    /// One cell in each of three consecutive segments. Each is picked by other bits of the hash.
    fn slots(&self, hash: u64) -> [usize; CELLS_OF_KEY] {
        let within_segment = |bits: u64| bits as usize & (self.segment - 1);
        let first = scale(hash, self.cells - 2 * self.segment);
        let second = (first + self.segment) ^ within_segment(hash >> MAX_SEGMENT_BITS);
        let third = (first + 2 * self.segment) ^ within_segment(hash);
        [first, second, third]
    }

    fn slots_of(&self, item: Item) -> [usize; CELLS_OF_KEY] {
        self.slots(self.hash(item.key))
    }
}

/// The top 16 bits of the hash times the golden ratio.
fn fingerprint(hash: u64) -> u16 {
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
}

/// Cells that give each item its value, if this layout allows any.
fn solve(layout: &Layout, items: &[Item]) -> Option<Vec<u16>> {
    let mut cells = vec![0; layout.cells];
    // In this order, an item's own cell is one that no item before it uses, and so is free to set.
    for Peeled { item, own_cell } in peel(layout, items)?.into_iter().rev() {
        let mut bits = fingerprint(layout.hash(item.key)) ^ item.value;
        for slot in layout.slots_of(item) {
            bits ^= cells[slot];
        }
        cells[own_cell] = bits;
    }
    Some(cells)
}

/// An item, and the cell that it alone used when it was taken out.
struct Peeled {
    item: Item,
    own_cell: usize,
}

/// The items that use a cell.
#[derive(Clone, Copy, Default)]
struct Users {
    count: u32,
    /// The XOR of their indices. When one is left, this is its index.
    indices: usize,
}

/// Takes out, one by one, each item that has a cell to itself. It fails if some never do.
fn peel(layout: &Layout, items: &[Item]) -> Option<Vec<Peeled>> {
    let mut users = vec![Users::default(); layout.cells];
    for (index, &item) in items.iter().enumerate() {
        for slot in layout.slots_of(item) {
            users[slot].count += 1;
            users[slot].indices ^= index;
        }
    }
    let mut singletons: Vec<usize> =
        (0..layout.cells).filter(|&cell| users[cell].count == 1).collect();
    let mut peeled = Vec::with_capacity(items.len());
    while let Some(cell) = singletons.pop() {
        if users[cell].count != 1 {
            continue;
        }
        let index = users[cell].indices;
        let item = items[index];
        peeled.push(Peeled { item, own_cell: cell });
        for slot in layout.slots_of(item) {
            users[slot].count -= 1;
            users[slot].indices ^= index;
            if users[slot].count == 1 {
                singletons.push(slot);
            }
        }
    }
    (peeled.len() == items.len()).then_some(peeled)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keys from 0 up to `count`, each with its low bits as its value.
    fn written(count: u64) -> Vec<u8> {
        let mut writer = Writer::default();
        let items = (0..count).map(|key| Item { key, value: (key as u8 % VALUES).into() });
        write(items.collect(), &mut writer);
        writer.bytes
    }

    #[test]
    fn every_key_gives_its_value_at_any_size() {
        for count in (0..40).chain([1000, 50_000]) {
            let bytes = written(count);
            let table = Table::read(&mut Reader::new(&bytes)).unwrap();
            assert!((0..count).all(|key| table.get(key) == Some(key as u8 % VALUES)), "{count}");
        }
    }

    #[test]
    fn one_absent_key_in_2048_seems_present() {
        let bytes = written(50_000);
        let table = Table::read(&mut Reader::new(&bytes)).unwrap();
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
