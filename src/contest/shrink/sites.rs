//! Tells a pass which of its sites to cut, and counts them as it goes by.

use std::ops::Range;

pub struct Sites {
    chosen: Range<usize>,
    passed: usize,
}

impl Sites {
    pub(super) fn choosing(chosen: Range<usize>) -> Self {
        Self { chosen, passed: 0 }
    }

    pub(super) fn passed(&self) -> usize {
        self.passed
    }

    /// Goes by so many sites, and gives those among them to cut, counted from 0.
    pub fn choose(&mut self, count: usize) -> Range<usize> {
        let start = self.chosen.start.saturating_sub(self.passed).min(count);
        let end = self.chosen.end.saturating_sub(self.passed).min(count);
        self.passed += count;
        start..end
    }

    /// Goes by one site, and says whether to cut it.
    pub fn choose_one(&mut self) -> bool {
        !self.choose(1).is_empty()
    }

    /// Each item is a site, and is dropped if it is chosen.
    pub fn drop_from<T>(&mut self, items: &mut Vec<T>) {
        items.drain(self.choose(items.len()));
    }
}
