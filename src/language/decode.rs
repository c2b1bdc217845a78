//! Decodes a snippet in three sweeps, each of which sees the others' best guesses so far:
//! list each gap's candidates, score them by trigrams, then rank those still in doubt.

use super::Model;
use super::context::{Context, Cue};
use super::gap::Gap;
use super::lexicon::Entry;
use super::ranker::{self, Row};
use super::reading::{Choice, Reading};
use super::tokens::{BLANK, Case, Snippet};
use crate::cancel::{Cancel, Cancelled};

/// The chance given to a common word that no other candidate comes near.
const UNRIVALLED: f32 = 0.9998;

/// A reading for each word with blanks. `observe` sees what the ranker sees, to train it.
pub fn decode(
    model: &Model,
    snippet: &Snippet,
    cancel: &Cancel,
    mut observe: impl FnMut(&Gap, Vec<Row>),
) -> Result<Vec<Reading>, Cancelled> {
    let mut cues = Vec::with_capacity(snippet.tokens.len());
    let mut gaps = Vec::new();
    for (index, token) in snippet.tokens.iter().enumerate() {
        let word = snippet.word(index);
        let entry = if word.contains(&BLANK) {
            cancel.check()?;
            gaps.push_mut(Gap::new(model, snippet, index)).best().entry
        } else {
            model.lexicon.common(word).unwrap_or_else(|| Entry::uncommon(word, 0.0, Case::Hidden))
        };
        cues.push(Cue::new(&entry, token.case));
    }

    for gap in gaps.iter_mut().filter(|gap| gap.candidates.len() > 1) {
        gap.weigh(model, Context { cues: &cues, index: gap.index });
        cues[gap.index] = Cue::new(&gap.best().entry, cues[gap.index].case);
    }

    let mut readings = Vec::with_capacity(gaps.len());
    for mut gap in gaps {
        cancel.check()?;
        let context = Context { cues: &cues, index: gap.index };
        if !gap.is_settled() {
            gap.weigh(model, context);
            gap.keep_finalists();
        }
        let probabilities = if gap.is_settled() {
            vec![UNRIVALLED]
        } else {
            let rows = ranker::rows(model, snippet, context, &gap);
            let probabilities = ranker::probabilities(&model.ranker, &rows);
            observe(&gap, rows);
            probabilities
        };
        let choices = gap.candidates.iter().zip(probabilities).map(|(candidate, probability)| {
            Choice { word: candidate.word, entry: candidate.entry, probability }
        });
        let reading = Reading::new(gap.index, choices.collect());
        cues[gap.index] = Cue::new(&reading.choices[0].entry, cues[gap.index].case);
        readings.push(reading);
    }
    Ok(readings)
}
