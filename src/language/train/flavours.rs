//! Finds the flavours of spelling, much as k-means finds clusters.
//!
//! A *group* is the unusual words of a paragraph. Each group starts in a flavour drawn at random.
//! Each round then counts every flavour's runs of letters, and moves every group to the flavour that
//! spells it best.

use super::vectors::{add_scaled, to_bytes};
use super::vocabulary::Vocabulary;
use crate::language::tables::embeddings::is_unusual;
use crate::language::tables::flavours::{
    Blend, FLAVOURS, LIFT_UNIT, RUNS, SHORTEST_WORD, SYMBOLS, runs,
};
use crate::random::Random;

/// By then few groups still move.
const ROUNDS: usize = 16;
/// A paragraph with more unusual words is cut into several groups.
const MAX_GROUP: usize = 12;
/// A word's uses each weigh its count to this power, so that a few names do not make a flavour.
const WEIGHT_POWER: f32 = -0.7;
/// A lift is drawn towards that of the shorter run as if by so many more occurrences.
const SMOOTHING: f32 = 3.0;

/// The runs of some words, each with its word's weight.
type Group = Vec<(u16, f32)>;

/// The lifts of each run, as a model file stores them.
pub fn find(vocabulary: &Vocabulary) -> Vec<u8> {
    cluster(&groups(vocabulary))
}

fn groups(vocabulary: &Vocabulary) -> Vec<Group> {
    let words = &vocabulary.corpus.words;
    let has_flavour = |&word: &usize| {
        is_unusual(vocabulary.rows[word])
            && words[word].folded.len() >= SHORTEST_WORD
            && words[word].folded.starts_with(char::is_alphabetic)
    };
    let weighted_runs = |&word: &usize| {
        let weight = (words[word].in_text as f32).powf(WEIGHT_POWER);
        runs(vocabulary.spelling(word)).map(move |run| (run as u16, weight))
    };
    let mut groups = Vec::new();
    for paragraph in &vocabulary.corpus.paragraphs {
        let mut unusual: Vec<usize> =
            paragraph.iter().map(|used| used.word as usize).filter(has_flavour).collect();
        unusual.sort_unstable();
        unusual.dedup();
        // A word alone says nothing of which words go together.
        let several = unusual.chunks(MAX_GROUP).filter(|group| group.len() > 1);
        groups.extend(several.map(|group| group.iter().flat_map(weighted_runs).collect()));
    }
    groups
}

fn cluster(groups: &[Group]) -> Vec<u8> {
    let mut random = Random::new(0);
    let mut lifts = estimate(groups, |_| random.below(FLAVOURS));
    for _ in 1..ROUNDS {
        lifts = estimate(groups, |group| {
            let scores = total(group.iter().map(|&(run, _)| &lifts[usize::from(run)]));
            (0..FLAVOURS).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
        });
    }
    to_bytes(lifts.as_flattened(), LIFT_UNIT)
}

fn estimate(groups: &[Group], mut flavour_of: impl FnMut(&Group) -> usize) -> Vec<Blend> {
    const SHORT_RUNS: usize = SYMBOLS * SYMBOLS;
    let mut counts = vec![[0.0; FLAVOURS]; RUNS];
    for group in groups {
        let flavour = flavour_of(group);
        group.iter().for_each(|&(run, weight)| counts[usize::from(run)][flavour] += weight);
    }
    let short_counts: Vec<Blend> =
        (0..SHORT_RUNS).map(|run| total(counts[run..].iter().step_by(SHORT_RUNS))).collect();
    let short = ratios(&short_counts, &[[1.0; FLAVOURS]]);
    ratios(&counts, &short).iter().map(|ratios| ratios.map(f32::ln)).collect()
}

/// Each flavour's count of each run, over what it would be if all flavours spelled alike. `shorter` has
/// the same for runs of one symbol fewer.
fn ratios(counts: &[Blend], shorter: &[Blend]) -> Vec<Blend> {
    let mut ratios = Vec::with_capacity(counts.len());
    // The runs of a family differ only in their last symbol.
    for family in counts.chunks(SYMBOLS) {
        let totals = total(family.iter());
        let all = totals.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        for counts in family {
            let share = counts.iter().sum::<f32>() / all;
            let shorter = &shorter[ratios.len() % shorter.len()];
            ratios.push(std::array::from_fn(|at| {
                (counts[at] + SMOOTHING * shorter[at]) / (totals[at] * share + SMOOTHING)
            }));
        }
    }
    ratios
}

fn total<'a>(blends: impl Iterator<Item = &'a Blend>) -> Blend {
    let mut total = [0.0; FLAVOURS];
    blends.for_each(|blend| add_scaled(&mut total, blend, 1.0));
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::binary::{Reader, Writer};
    use crate::language::tables::flavours::Flavours;

    /// Two made-up languages, which start their words alike and end them differently.
    const ENDINGS: [[&str; 2]; 2] = [["ski", "wicz"], ["sku", "escu"]];

    #[test]
    fn a_word_is_finished_as_the_words_beside_it_are() {
        let mut random = Random::new(1);
        let mut group = |number: usize| -> Group {
            let mut word = || {
                let start = random.pick(&["ba", "do", "mi", "lu"]);
                format!("{start}{}", random.pick(&ENDINGS[number % 2]))
            };
            let words = [word(), word(), word(), word()];
            words
                .iter()
                .flat_map(|word| runs(word.as_bytes()))
                .map(|run| (run as u16, 1.0))
                .collect()
        };
        let mut writer = Writer::default();
        writer.block(&cluster(&(0..2000).map(&mut group).collect::<Vec<_>>()));
        let flavours = Flavours::read(&mut Reader(&writer.0)).unwrap();

        let lead_of_ski = |beside: &str| {
            let blend = flavours.blend([(beside.as_bytes(), 1.0); 2].into_iter());
            flavours.suits(b"baski", &blend) - flavours.suits(b"basku", &blend)
        };
        let leads = ["dowicz", "doescu"].map(lead_of_ski);
        assert!(leads[0] > 0.5 && leads[1] < -0.5, "{leads:?}");
    }
}
