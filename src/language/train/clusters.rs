//! Finds the spelling clusters by k-means. A point is a *group*: the unusual words of a paragraph.

use super::vocabulary::Vocabulary;
use crate::language::maths::vectors::{add_scaled, to_bytes};
use crate::language::tables::clusters::{
    CLUSTERS, ClusterScores, LIFT_UNIT, SHORTEST_WORD, SYMBOLS, TRIGRAMS, trigrams,
};
use crate::language::tables::embeddings::is_unusual;
use crate::random::Random;

/// By then few groups still move.
const ROUNDS: usize = 16;
/// A paragraph with more unusual words is cut into several groups.
const MAX_GROUP: usize = 12;
/// A word's uses each weigh its count to this power, so that a few names do not make a cluster.
const WEIGHT_POWER: f32 = -0.7;
/// Pseudocounts that smooth a trigram's lift towards its bigram's.
const SMOOTHING: f32 = 3.0;
const BIGRAMS: usize = SYMBOLS * SYMBOLS;

/// The trigrams of some words, each with its word's weight.
type Group = Vec<WeightedTrigram>;

struct WeightedTrigram {
    trigram: u16,
    weight: f32,
}

/// The lifts of each trigram, as a model file stores them.
pub fn find(vocabulary: &Vocabulary) -> Vec<u8> {
    k_means(&groups(vocabulary))
}

fn groups(vocabulary: &Vocabulary) -> Vec<Group> {
    let words = &vocabulary.corpus.words;
    let is_name_like = |&word: &usize| {
        is_unusual(vocabulary.rows[word])
            && words[word].folded.len() >= SHORTEST_WORD
            && words[word].folded.starts_with(char::is_alphabetic)
    };
    let mut groups = Vec::new();
    for paragraph in &vocabulary.corpus.paragraphs {
        let mut unusual: Vec<usize> =
            paragraph.iter().map(|token| token.word as usize).filter(is_name_like).collect();
        unusual.sort_unstable();
        unusual.dedup();
        // A word alone says nothing of which words go together.
        for members in unusual.chunks(MAX_GROUP).filter(|members| members.len() > 1) {
            let mut group = Group::new();
            for &word in members {
                let weight = (words[word].in_text as f32).powf(WEIGHT_POWER);
                add_word(vocabulary.spelling(word), weight, &mut group);
            }
            groups.push(group);
        }
    }
    groups
}

fn add_word(word: &[u8], weight: f32, group: &mut Group) {
    for trigram in trigrams(word) {
        group.push(WeightedTrigram { trigram: trigram as u16, weight });
    }
}

fn k_means(groups: &[Group]) -> Vec<u8> {
    let mut random = Random::new(0);
    let mut lifts = estimate_lifts(groups, |_| random.below(CLUSTERS));
    for _ in 1..ROUNDS {
        lifts = estimate_lifts(groups, |group| best_cluster(group, &lifts));
    }
    to_bytes(lifts.as_flattened(), LIFT_UNIT)
}

fn best_cluster(group: &Group, lifts: &[ClusterScores]) -> usize {
    let scores = total(group.iter().map(|member| &lifts[usize::from(member.trigram)]));
    (0..CLUSTERS).max_by(|&left, &right| scores[left].total_cmp(&scores[right])).unwrap_or(0)
}

/// Each trigram's lifts, with each group in the cluster that `cluster_of` gives it.
fn estimate_lifts(
    groups: &[Group],
    mut cluster_of: impl FnMut(&Group) -> usize,
) -> Vec<ClusterScores> {
    let mut trigram_counts = vec![[0.0; CLUSTERS]; TRIGRAMS];
    for group in groups {
        let cluster = cluster_of(group);
        for member in group {
            trigram_counts[usize::from(member.trigram)][cluster] += member.weight;
        }
    }
    // The trigrams that end in one bigram are `BIGRAMS` apart.
    let count_bigram = |bigram: usize| total(trigram_counts[bigram..].iter().step_by(BIGRAMS));
    let bigram_counts: Vec<ClusterScores> = (0..BIGRAMS).map(count_bigram).collect();
    let bigram_ratios = ratios(&bigram_counts, &[[1.0; CLUSTERS]]);
    let trigram_ratios = ratios(&trigram_counts, &bigram_ratios);
    trigram_ratios.iter().map(|ratios| ratios.map(f32::ln)).collect()
}

/// Each cluster's count of each n-gram, over the count that all the text predicts. That is smoothed
/// towards `shorter`, which has the same for the n-grams less their first symbol.
fn ratios(counts: &[ClusterScores], shorter: &[ClusterScores]) -> Vec<ClusterScores> {
    let mut ratios = Vec::with_capacity(counts.len());
    // Siblings differ only in their last symbol.
    for siblings in counts.chunks(SYMBOLS) {
        let totals = total(siblings.iter());
        let in_all_clusters = totals.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        for own in siblings {
            let share = own.iter().sum::<f32>() / in_all_clusters;
            let ngram = ratios.len();
            let fallback = &shorter[ngram % shorter.len()];
            ratios.push(std::array::from_fn(|cluster| {
                let expected = totals[cluster] * share;
                (own[cluster] + SMOOTHING * fallback[cluster]) / (expected + SMOOTHING)
            }));
        }
    }
    ratios
}

fn total<'a>(all: impl Iterator<Item = &'a ClusterScores>) -> ClusterScores {
    let mut total = [0.0; CLUSTERS];
    for scores in all {
        add_scaled(&mut total, scores, 1.0);
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::binary::{Reader, Writer};
    use crate::language::tables::clusters::SpellingClusters;

    /// Two made-up languages, which start their words alike and end them differently.
    const ENDINGS: [[&str; 2]; 2] = [["ski", "wicz"], ["sku", "escu"]];

    #[test]
    fn a_word_is_finished_as_the_words_beside_it_are() {
        let mut random = Random::new(1);
        let mut groups = Vec::new();
        for endings in ENDINGS.iter().cycle().take(2000) {
            let mut group = Group::new();
            for _ in 0..4 {
                let start = random.pick(&["ba", "do", "mi", "lu"]);
                let word = format!("{start}{}", random.pick(endings));
                add_word(word.as_bytes(), 1.0, &mut group);
            }
            groups.push(group);
        }
        let mut writer = Writer::default();
        writer.block(&k_means(&groups));
        let clusters = SpellingClusters::read(&mut Reader::new(&writer.bytes)).unwrap();

        let lead_of_ski = |beside: &str| {
            let scores = clusters.prior([(beside.as_bytes(), 1.0); 2].into_iter());
            clusters.log_likelihood(b"baski", &scores) - clusters.log_likelihood(b"basku", &scores)
        };
        let leads = ["dowicz", "doescu"].map(lead_of_ski);
        assert!(leads[0] > 0.5 && leads[1] < -0.5, "{leads:?}");
    }
}
