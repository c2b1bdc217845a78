//! Interpolated Kneser-Ney smoothing, pruned to a budget, for words and for spellings alike.
//!
//! The model is estimated twice: whole, to see what each n-gram is worth, and then with the counts
//! of the pruned n-grams backed off to the order below.

use crate::language::binary::Writer;
use crate::language::maths::ngrams::{
    BACKOFF_KEY, byte_nats, nats, nearest_byte, nearest_level, suffix,
};
use crate::language::maths::table;

/// The counts 1 and 2 after discounting, and the discount of any higher one.
const DISCOUNTED_ONE: f32 = 0.2;
const DISCOUNTED_TWO: f32 = 0.8;
const DISCOUNT: f32 = 1.5;
/// Keeps the log of a back-off weight finite.
const MIN_BACKOFF_MASS: f32 = 1e-5;
/// Added to each symbol's count, so that none is impossible.
const UNSEEN_SYMBOL: f64 = 0.5;
/// For pruning: how much less often an n-gram recurs in new text than it was counted, and the lift,
/// in nats, beyond which more decides nothing.
const OVERCOUNT: f32 = 0.7;
const DECISIVE_LIFT: f32 = 5.0;

pub struct Counts {
    /// The size of a symbol in a key.
    bits: u32,
    /// For each length from 1, sorted by key. Unigrams are indexed by symbol.
    grams: Vec<Vec<Gram>>,
}

#[derive(Clone, Copy, Default)]
struct Gram {
    key: u64,
    /// Where this n-gram less its first symbol is, in the order below.
    suffix: u32,
    /// Occurrences that start a sequence, or for the highest order all of them.
    direct: u32,
    count: u32,
    /// Kneser-Ney's continuation count.
    adjusted: u32,
    /// How much would be lost by pruning it.
    importance: f32,
    /// The log-probability as the stored terms add up to it, so that rounding does not pile up.
    score: f32,
    is_pruned: bool,
    lift: u8,
}

impl Counts {
    /// Counts the n-grams of up to `longest` symbols. A sequence's first symbol is context only.
    pub fn new(
        longest: usize,
        bits: u32,
        symbols: usize,
        sequences: impl Iterator<Item = impl IntoIterator<Item = u32>>,
    ) -> Self {
        // For each length from 1, every occurrence that has no longer n-gram ending with it.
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

        let mut grams: Vec<Vec<Gram>> = vec![Vec::new(); longest];
        for (order, mut keys) in occurrences.into_iter().enumerate().rev() {
            keys.sort_unstable();
            // A key, its direct count, and the longer n-gram that it is the suffix of.
            let direct = keys.chunk_by(u64::eq).map(|run| (run[0], run.len() as u32, u32::MAX));
            let mut parts: Vec<(u64, u32, u32)> = direct.collect();
            drop(keys);
            let (current, longer) = grams[order..].split_first_mut().expect("the order exists");
            let longer = longer.first_mut().map_or(&mut [][..], |longer| &mut longer[..]);
            parts.extend(
                (0..).zip(&*longer).map(|(at, gram)| (suffix(gram.key, bits, order + 1), 0, at)),
            );
            if order == 0 {
                parts.extend((0..symbols as u64).map(|symbol| (symbol, 0, u32::MAX)));
            }
            parts.sort_unstable();
            for run in parts.chunk_by(|a, b| a.0 == b.0) {
                let direct = run.iter().map(|part| part.1).sum();
                let mut gram = Gram { key: run[0].0, direct, count: direct, ..Gram::default() };
                for part in run {
                    if let Some(longer) = longer.get_mut(part.2 as usize) {
                        longer.suffix = current.len() as u32;
                        gram.count = gram.count.saturating_add(longer.count);
                    }
                }
                current.push(gram);
            }
        }
        Self { bits, grams }
    }

    /// Keeps about `budget` n-grams. `weight` says how much it matters to get one right.
    pub fn write(mut self, budget: usize, weight: impl Fn(u64) -> f32, writer: &mut Writer) {
        self.estimate();
        self.prune(budget, weight);
        let (symbols, mut entries) = self.estimate();
        let kept = self.grams[1..].iter().flatten().filter(|gram| !gram.is_pruned);
        entries.extend(kept.map(|gram| (gram.key, gram.lift)));
        writer.block(symbols.as_flattened());
        table::write(entries, writer);
    }

    /// Sets every lift, and returns the symbols' terms and the longer contexts' back-off entries.
    fn estimate(&mut self) -> (Vec<[u8; 2]>, Vec<(u64, u8)>) {
        self.adjust_counts();
        let smoothed = |gram: &Gram| f64::from(gram.adjusted) + UNSEEN_SYMBOL;
        let total: f64 = self.grams[0].iter().map(smoothed).sum();
        let mut symbols = Vec::new();
        for gram in &mut self.grams[0] {
            let unigram = nearest_byte(smoothed(gram) / total);
            gram.score = byte_nats(unigram);
            symbols.push([unigram, 0]);
        }

        let (bits, mut backoffs) = (self.bits, Vec::new());
        for order in 1..self.grams.len() {
            let (shorter, grams) = self.neighbours(order);
            for siblings in grams.chunk_by_mut(|a, b| a.key >> bits == b.key >> bits) {
                let total: f32 = siblings.iter().map(|gram| gram.adjusted as f32).sum();
                let backoff_mass = 1.0 - siblings.iter().map(Gram::discounted).sum::<f32>() / total;
                let backoff_mass = backoff_mass.max(MIN_BACKOFF_MASS);
                let context = siblings[0].key >> bits;
                let backoff = if order == 1 {
                    symbols[context as usize][1] = nearest_byte(backoff_mass.into());
                    byte_nats(symbols[context as usize][1])
                } else {
                    let level = nearest_level(-backoff_mass.ln());
                    backoffs.extend((level > 0).then_some((context | BACKOFF_KEY, level)));
                    -nats(level)
                };
                for gram in siblings.iter_mut().filter(|gram| !gram.is_pruned) {
                    let lower = shorter[gram.suffix as usize].score;
                    let wanted = (gram.discounted() / total + backoff_mass * lower.exp()).ln();
                    gram.lift = nearest_level(wanted - backoff - lower);
                    gram.score = lower + backoff + nats(gram.lift);
                }
            }
        }
        (symbols, backoffs)
    }

    fn adjust_counts(&mut self) {
        self.grams.iter_mut().flatten().for_each(|gram| gram.adjusted = gram.direct);
        for order in (1..self.grams.len()).rev() {
            let (shorter, grams) = self.neighbours(order);
            for gram in grams {
                let backed_off = if gram.is_pruned { gram.adjusted } else { 1 };
                shorter[gram.suffix as usize].adjusted += backed_off;
            }
        }
    }

    fn prune(&mut self, budget: usize, weight: impl Fn(u64) -> f32) {
        let bits = self.bits;
        for order in (1..self.grams.len()).rev() {
            let (shorter, grams) = self.neighbours(order);
            let mut prefixes = (0..shorter.len()).peekable();
            for gram in grams {
                // How often it should recur, times how far it moves a score that matters.
                let lift = nats(gram.lift).min(DECISIVE_LIFT);
                let gain = (gram.count as f32 - OVERCOUNT) * lift * weight(gram.key);
                gram.importance = gram.importance.max(gain);
                // Lookups stop at the first miss, so the n-grams inside this one must outlast it.
                while prefixes.next_if(|&at| shorter[at].key < gram.key >> bits).is_some() {}
                for at in prefixes.peek().copied().into_iter().chain([gram.suffix as usize]) {
                    shorter[at].importance = shorter[at].importance.max(gram.importance);
                }
            }
        }
        let prunable = &mut self.grams[1..];
        let mut importances: Vec<_> = prunable.iter().flatten().map(|g| g.importance).collect();
        if importances.len() > budget {
            let threshold = *importances.select_nth_unstable_by(budget, |a, b| b.total_cmp(a)).1;
            prunable.iter_mut().flatten().for_each(|g| g.is_pruned = g.importance <= threshold);
        }
    }

    fn neighbours(&mut self, order: usize) -> (&mut [Gram], &mut [Gram]) {
        let (shorter, longer) = self.grams.split_at_mut(order);
        (&mut shorter[order - 1], &mut longer[0])
    }
}

impl Gram {
    fn discounted(&self) -> f32 {
        match self.adjusted {
            _ if self.is_pruned => 0.0,
            1 => DISCOUNTED_ONE,
            2 => DISCOUNTED_TWO,
            count => count as f32 - DISCOUNT,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::binary::Reader;
    use crate::language::maths::ngrams::NGrams;
    use crate::random::Random;

    const SYMBOLS: u64 = 24;
    const BITS: u32 = 8;

    /// A trigram model of text in which a symbol is mostly the sum of the two before it.
    fn trained(budget: usize) -> Vec<u8> {
        let mut random = Random::new(1);
        let sequences = (0..1000).map(|_| {
            let (mut a, mut b) = (0, 0);
            std::array::from_fn::<_, 12, _>(|at| {
                let is_free = at < 2 || random.one_in(3);
                let c = if is_free { random.below(SYMBOLS as usize) as u64 } else { a + b };
                (a, b) = (b, c % SYMBOLS);
                b as u32 + 1
            })
        });
        let mut writer = Writer::default();
        Counts::new(3, BITS, SYMBOLS as usize + 1, sequences).write(budget, |_| 1.0, &mut writer);
        writer.0
    }

    fn probability(model: &NGrams, a: u64, b: u64, c: u64) -> f32 {
        let (ab, bc) = (a << BITS | b, b << BITS | c);
        let lifts = model.lift(bc).map(|lift| lift + model.lift(ab << BITS | c).unwrap_or(0.0));
        let backoffs = model.symbol_backoff(b) + model.backoff(ab);
        (model.unigram(c) + backoffs + lifts.unwrap_or(0.0)).exp()
    }

    #[test]
    fn what_follows_a_context_sums_to_one_however_much_is_pruned() {
        for budget in [usize::MAX, 1500, 700, 100] {
            let bytes = trained(budget);
            let model = NGrams::read(&mut Reader(&bytes)).unwrap();
            let total = |(a, b)| (1..=SYMBOLS).map(|c| probability(&model, a, b, c)).sum();
            let contexts = (1..=SYMBOLS).flat_map(|a| (1..=SYMBOLS).map(move |b| (a, b)));
            let mut totals: Vec<f32> = contexts.map(total).collect();
            totals.sort_by(f32::total_cmp);
            // Rounding moves a large lift by up to 0.2 nats, and a false hit spoils the odd context.
            let [low, median, high] = [2, 50, 98].map(|rank| totals[totals.len() * rank / 100]);
            assert!((median - 1.0).abs() < 0.02, "{budget}: {median}");
            assert!(0.8 < low && high < 1.22, "{budget}: {low} to {high}");
        }
    }

    #[test]
    fn pruning_keeps_the_trigrams_that_predict() {
        let (whole, pruned) = (trained(usize::MAX), trained(1500));
        assert!(pruned.len() < whole.len() * 2 / 3, "{} of {}", pruned.len(), whole.len());
        let model = NGrams::read(&mut Reader(&pruned)).unwrap();
        let rule = |a: u64| probability(&model, a + 1, 6, (a + 5) % SYMBOLS + 1);
        let mean = (0..SYMBOLS).map(rule).sum::<f32>() / SYMBOLS as f32;
        assert!((0.5..0.75).contains(&mean), "the rule holds two times in three, not {mean}");
    }
}
