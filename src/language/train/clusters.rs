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

/// The trigrams of some words, each with its word's weight.
type Group = Vec<(u16, f32)>;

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
    let weighted_trigrams = |&word: &usize| {
        let weight = (words[word].in_text as f32).powf(WEIGHT_POWER);
        trigrams(vocabulary.spelling(word)).map(move |trigram| (trigram as u16, weight))
    };
    let mut groups = Vec::new();
    for paragraph in &vocabulary.corpus.paragraphs {
        let mut unusual: Vec<usize> =
            paragraph.iter().map(|token| token.word as usize).filter(is_name_like).collect();
        unusual.sort_unstable();
        unusual.dedup();
        // A word alone says nothing of which words go together.
        let several = unusual.chunks(MAX_GROUP).filter(|group| group.len() > 1);
        groups.extend(several.map(|group| group.iter().flat_map(weighted_trigrams).collect()));
    }
    groups
}

fn k_means(groups: &[Group]) -> Vec<u8> {
    let mut random = Random::new(0);
    let mut lifts = estimate(groups, |_| random.below(CLUSTERS));
    for _ in 1..ROUNDS {
        lifts = estimate(groups, |group| {
            let scores = total(group.iter().map(|&(trigram, _)| &lifts[usize::from(trigram)]));
            (0..CLUSTERS).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
        });
    }
    to_bytes(lifts.as_flattened(), LIFT_UNIT)
}

fn estimate(groups: &[Group], mut cluster_of: impl FnMut(&Group) -> usize) -> Vec<ClusterScores> {
    const BIGRAMS: usize = SYMBOLS * SYMBOLS;
    let mut counts = vec![[0.0; CLUSTERS]; TRIGRAMS];
    for group in groups {
        let cluster = cluster_of(group);
        group.iter().for_each(|&(trigram, weight)| counts[usize::from(trigram)][cluster] += weight);
    }
    let short_counts: Vec<ClusterScores> =
        (0..BIGRAMS).map(|trigram| total(counts[trigram..].iter().step_by(BIGRAMS))).collect();
    let short = ratios(&short_counts, &[[1.0; CLUSTERS]]);
    ratios(&counts, &short).iter().map(|ratios| ratios.map(f32::ln)).collect()
}

/// Each cluster's count of each n-gram, over its expected count. `shorter` is the order below.
fn ratios(counts: &[ClusterScores], shorter: &[ClusterScores]) -> Vec<ClusterScores> {
    let mut ratios = Vec::with_capacity(counts.len());
    // Siblings differ only in their last symbol.
    for siblings in counts.chunks(SYMBOLS) {
        let totals = total(siblings.iter());
        let all = totals.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        for counts in siblings {
            let share = counts.iter().sum::<f32>() / all;
            let shorter = &shorter[ratios.len() % shorter.len()];
            ratios.push(std::array::from_fn(|at| {
                (counts[at] + SMOOTHING * shorter[at]) / (totals[at] * share + SMOOTHING)
            }));
        }
    }
    ratios
}

fn total<'a>(all: impl Iterator<Item = &'a ClusterScores>) -> ClusterScores {
    let mut total = [0.0; CLUSTERS];
    all.for_each(|scores| add_scaled(&mut total, scores, 1.0));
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
        let mut group = |number: usize| -> Group {
            let mut word = || {
                let start = random.pick(&["ba", "do", "mi", "lu"]);
                format!("{start}{}", random.pick(&ENDINGS[number % 2]))
            };
            let words = [word(), word(), word(), word()];
            words
                .iter()
                .flat_map(|word| trigrams(word.as_bytes()))
                .map(|trigram| (trigram as u16, 1.0))
                .collect()
        };
        let mut writer = Writer::default();
        writer.block(&k_means(&(0..2000).map(&mut group).collect::<Vec<_>>()));
        let clusters = SpellingClusters::read(&mut Reader(&writer.0)).unwrap();

        let lead_of_ski = |beside: &str| {
            let scores = clusters.prior([(beside.as_bytes(), 1.0); 2].into_iter());
            clusters.log_likelihood(b"baski", &scores) - clusters.log_likelihood(b"basku", &scores)
        };
        let leads = ["dowicz", "doescu"].map(lead_of_ski);
        assert!(leads[0] > 0.5 && leads[1] < -0.5, "{leads:?}");
    }
}
