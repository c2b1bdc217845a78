//! What the ranker is told about each finalist.
//!
//! Each feature is shifted, divided and limited to about -1 to 1, where a network learns best. A
//! trained ranker expects exactly those scales.

use std::ops::{Index, IndexMut};

use crate::language::formats::FORMAT_2;

/// The ranker's inputs, in the order of its weights. "The leader" is the best by trigrams.
#[derive(Clone, Copy)]
pub enum Feature {
    // The blanked word and its place: the same for all of its candidates.
    WrittenLower,
    WrittenCapital,
    WrittenUpper,
    TextHasOneCase,
    StartsSentence,
    CapitalBefore,
    CapitalAfter,
    /// How many of the two words next door are uncommon.
    UncommonNeighbours,
    WordLength,
    BlankCount,
    StartsWithBlank,
    HasNonAscii,
    /// Whether the spelling model was asked.
    RanSpellingSearch,
    /// How well the trigrams like an uncommon word here.
    PlaceSuitsUncommon,
    LeaderFrequency,
    /// How far the last finalist is behind the leader.
    FinalistSpread,
    TextLength,

    // The candidate. These and the matches are zero for "none of these".
    IsCandidate,
    BehindLeader,
    IsCommon,
    /// Whether training saw the word at all.
    IsSeen,
    Frequency,
    /// How much more its unigram is than its frequency: high for a word of many contexts.
    ContextDiversity,
    /// How likely it is to be written in this case.
    CaseFit,
    UsuallyCapital,
    UsuallyUpper,
    // The six terms of its trigram score.
    Backoff,
    BigramBefore,
    BigramAfter,
    TrigramBefore,
    TrigramAround,
    TrigramAfter,
    WordNetwork,
    LetterNetwork,
    SpellingBehindBest,
    Spelling,
    PriorBehindLeader,

    // The match model's evidence for the candidate's letters, as the mean over its blanks.
    IsRepeated,
    Repeats,
    MatchingInitials,
    MatchLength,
    MatchShareOfWord,
    MatchBefore,
    MatchAfter,
    MatchReachesStart,
    MatchReachesEnd,
    MatchBeyondStart,
    MatchBeyondEnd,

    // Names, which format 1 does not read. All but the first are zero for "none of these".
    /// How many unusual words are nearby: many in a text on an obscure subject.
    UnusualNearby,
    IsUnusual,
    /// How often a rare word was seen. Its frequency mixes this with its spelling.
    RareCount,
    PairBefore,
    PairAfter,
    /// How well it suits the spelling cluster of the unusual words nearby, next to the leader.
    ClusterFit,
    // Unlike the two above on spelling, these cover finalists that were not found by spelling.
    AnySpellingBehindBest,
    AnySpellingPerByte,
}

/// A finalist, or "none of these", as the ranker sees it.
#[derive(Clone, Copy)]
pub struct FeatureVector {
    /// Its log-probability up to a constant. The ranker learns only a correction to this.
    pub base: f32,
    pub features: [f32; FORMAT_2.features],
}

impl Index<Feature> for FeatureVector {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.features[feature as usize]
    }
}

impl IndexMut<Feature> for FeatureVector {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.features[feature as usize]
    }
}

pub fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}
