//! Interpolated Kneser-Ney smoothing, pruned to a budget, for words and for spellings alike.
//!
//! The model is estimated twice: whole, to see what each n-gram is worth, and then with the counts
//! of the pruned n-grams backed off to the order below.

use super::ngram_counts::{Counts, Gram};
use crate::language::binary::Writer;
use crate::language::maths::ngrams::{BACKOFF_KEY, byte_nats, nats, nearest_byte, nearest_level};
use crate::language::maths::table::{self, Item};

/// The counts 1 and 2 after discounting, and the discount of any higher one.
const DISCOUNTED_ONE: f32 = 0.2;
const DISCOUNTED_TWO: f32 = 0.8;
const DISCOUNT: f32 = 1.5;
/// Keeps the log of a back-off weight finite.
const MIN_BACKOFF_MASS: f32 = 1e-5;
/// Added to each symbol's count, so that none is impossible.
const UNSEEN_SYMBOL: f64 = 0.5;
/// How much less often an n-gram recurs in new text than it was counted.
const OVERCOUNT: f32 = 0.7;
/// A lift of this many nats settles a choice, so a larger one is worth no more.
const DECISIVE_LIFT: f32 = 5.0;

/// What a file stores beside the n-grams' lifts.
struct Terms {
    /// By symbol.
    symbols: Vec<SymbolTerms>,
    /// The back-off weights of the contexts of several symbols.
    backoffs: Vec<Item>,
}

/// As [`byte_nats`] reads them.
struct SymbolTerms {
    unigram: u8,
    backoff: u8,
}

/// Keeps about `budget` n-grams. `weight` says how much it matters to get one right.
pub fn write(mut counts: Counts, budget: usize, weight: impl Fn(u64) -> f32, writer: &mut Writer) {
    estimate(&mut counts);
    weigh_importance(&mut counts, weight);
    prune(&mut counts, budget);
    let terms = estimate(&mut counts);

    let symbols: Vec<u8> =
        terms.symbols.iter().flat_map(|own| [own.unigram, own.backoff]).collect();
    writer.block(&symbols);
    let mut items = terms.backoffs;
    let kept = counts.orders[1..].iter().flatten().filter(|gram| !gram.is_pruned);
    items.extend(kept.map(|gram| Item { key: gram.key, value: gram.lift.into() }));
    table::write(items, writer);
}

/// Sets the lift and the score of every n-gram that is not pruned.
fn estimate(counts: &mut Counts) -> Terms {
    adjust_counts(counts);
    let symbols = estimate_unigrams(&mut counts.orders[0]);
    let mut terms = Terms { symbols, backoffs: Vec::new() };
    let bits = counts.bits;
    let context_of = |gram: &Gram| gram.key >> bits;
    for order in 1..counts.orders.len() {
        let [shorter, grams] = counts.adjacent_orders(order);
        // Siblings are the n-grams that share a context.
        for siblings in grams.chunk_by_mut(|left, right| context_of(left) == context_of(right)) {
            let total: f32 = siblings.iter().map(|gram| gram.adjusted as f32).sum();
            let kept: f32 = siblings.iter().map(discounted).sum();
            let backoff_mass = (1.0 - kept / total).max(MIN_BACKOFF_MASS);
            let context = context_of(&siblings[0]);
            let backoff = if order == 1 {
                terms.store_symbol_backoff(context, backoff_mass)
            } else {
                terms.store_backoff(context, backoff_mass)
            };
            for gram in siblings.iter_mut().filter(|gram| !gram.is_pruned) {
                let lower = shorter[gram.suffix as usize].score;
                let wanted = (discounted(gram) / total + backoff_mass * lower.exp()).ln();
                gram.lift = nearest_level(wanted - backoff - lower);
                gram.score = lower + backoff + nats(gram.lift);
            }
        }
    }
    terms
}

fn estimate_unigrams(unigrams: &mut [Gram]) -> Vec<SymbolTerms> {
    let smoothed = |gram: &Gram| f64::from(gram.adjusted) + UNSEEN_SYMBOL;
    let total: f64 = unigrams.iter().map(smoothed).sum();
    let mut symbols = Vec::new();
    for gram in unigrams {
        let unigram = nearest_byte(smoothed(gram) / total);
        gram.score = byte_nats(unigram);
        symbols.push(SymbolTerms { unigram, backoff: 0 });
    }
    symbols
}

/// Each of these returns the weight as it will be read back, in nats.
impl Terms {
    fn store_symbol_backoff(&mut self, symbol: u64, mass: f32) -> f32 {
        let byte = nearest_byte(mass.into());
        self.symbols[symbol as usize].backoff = byte;
        byte_nats(byte)
    }

    fn store_backoff(&mut self, context: u64, mass: f32) -> f32 {
        let level = nearest_level(-mass.ln());
        if level > 0 {
            self.backoffs.push(Item { key: context | BACKOFF_KEY, value: level.into() });
        }
        -nats(level)
    }
}

/// An n-gram counts once for each longer one that it ends. A pruned one hands it its whole count.
fn adjust_counts(counts: &mut Counts) {
    for gram in counts.orders.iter_mut().flatten() {
        gram.adjusted = gram.direct;
    }
    for order in (1..counts.orders.len()).rev() {
        let [shorter, grams] = counts.adjacent_orders(order);
        for gram in grams {
            let backed_off = if gram.is_pruned { gram.adjusted } else { 1 };
            shorter[gram.suffix as usize].adjusted += backed_off;
        }
    }
}

fn discounted(gram: &Gram) -> f32 {
    match gram.adjusted {
        _ if gram.is_pruned => 0.0,
        1 => DISCOUNTED_ONE,
        2 => DISCOUNTED_TWO,
        count => count as f32 - DISCOUNT,
    }
}

fn weigh_importance(counts: &mut Counts, weight: impl Fn(u64) -> f32) {
    let bits = counts.bits;
    for order in (1..counts.orders.len()).rev() {
        let [shorter, grams] = counts.adjacent_orders(order);
        // Where the n-gram less its last symbol is. Both orders are sorted, so it only moves on.
        let mut prefix = 0;
        for gram in grams {
            // How often it should recur, times how far it moves a score that matters.
            let lift = nats(gram.lift).min(DECISIVE_LIFT);
            let gain = (gram.count as f32 - OVERCOUNT) * lift * weight(gram.key);
            gram.importance = gram.importance.max(gain);

            while prefix < shorter.len() && shorter[prefix].key < gram.key >> bits {
                prefix += 1;
            }
            // Lookups stop at the first miss, so the two n-grams inside this one must outlast it.
            for index in [prefix, gram.suffix as usize] {
                if let Some(inner) = shorter.get_mut(index) {
                    inner.importance = inner.importance.max(gram.importance);
                }
            }
        }
    }
}

/// Marks all but the `budget` most important n-grams as pruned. Unigrams always stay.
fn prune(counts: &mut Counts, budget: usize) {
    let prunable = &mut counts.orders[1..];
    let mut importances: Vec<f32> = prunable.iter().flatten().map(|gram| gram.importance).collect();
    if importances.len() <= budget {
        return;
    }
    importances.select_nth_unstable_by(budget, |left, right| right.total_cmp(left));
    let threshold = importances[budget];
    for gram in prunable.iter_mut().flatten() {
        gram.is_pruned = gram.importance <= threshold;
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

    /// Twelve symbols, each of which is mostly the sum of the two before it. Symbols start at 1.
    fn sequence(random: &mut Random) -> Vec<u32> {
        let mut numbers: Vec<u64> = Vec::new();
        for _ in 0..12 {
            let next = match numbers.last_chunk() {
                Some([first, second]) if !random.one_in(3) => (first + second) % SYMBOLS,
                _ => random.below(SYMBOLS as usize) as u64,
            };
            numbers.push(next);
        }
        numbers.into_iter().map(|number| number as u32 + 1).collect()
    }

    /// A trigram model of such sequences.
    fn trained(budget: usize) -> Vec<u8> {
        let mut random = Random::new(1);
        let sequences = (0..1000).map(|_| sequence(&mut random));
        let counts = Counts::new(3, BITS, SYMBOLS as usize + 1, sequences);
        let mut writer = Writer::default();
        write(counts, budget, |_| 1.0, &mut writer);
        writer.bytes
    }

    fn probability(model: &NGrams, first: u64, second: u64, last: u64) -> f32 {
        let context = first << BITS | second;
        let lifts = match model.lift(second << BITS | last) {
            Some(bigram) => bigram + model.lift(context << BITS | last).unwrap_or(0.0),
            None => 0.0,
        };
        let backoffs = model.symbol_backoff(second) + model.backoff(context);
        (model.unigram(last) + backoffs + lifts).exp()
    }

    #[test]
    fn what_follows_a_context_sums_to_one_however_much_is_pruned() {
        for budget in [usize::MAX, 1500, 700, 100] {
            let bytes = trained(budget);
            let model = NGrams::read(&mut Reader::new(&bytes)).unwrap();
            let mut totals: Vec<f32> = Vec::new();
            for first in 1..=SYMBOLS {
                for second in 1..=SYMBOLS {
                    let each = (1..=SYMBOLS).map(|last| probability(&model, first, second, last));
                    totals.push(each.sum());
                }
            }
            totals.sort_by(f32::total_cmp);
            // Rounding moves a large lift by up to 0.2 nats, and a false hit spoils the odd context.
            let [low, median, high] = [2, 50, 98].map(|rank| totals[totals.len() * rank / 100]);
            assert!((median - 1.0).abs() < 0.02, "{budget}: {median}");
            assert!(0.8 < low && high < 1.22, "{budget}: {low} to {high}");
        }
    }

    #[test]
    fn pruning_keeps_the_trigrams_that_predict() {
        let whole = trained(usize::MAX);
        let pruned = trained(1500);
        assert!(pruned.len() < whole.len() * 2 / 3, "{} of {}", pruned.len(), whole.len());
        let model = NGrams::read(&mut Reader::new(&pruned)).unwrap();
        let rule = |first: u64| probability(&model, first + 1, 6, (first + 5) % SYMBOLS + 1);
        let mean = (0..SYMBOLS).map(rule).sum::<f32>() / SYMBOLS as f32;
        assert!((0.5..0.75).contains(&mean), "the rule holds two times in three, not {mean}");
    }
}
