//! The tokenizer and the forward pass, against what `tests/neural/record.py` has recorded.

use serde::Deserialize;

use super::bert::Branch;
use super::pass::{MAX_ROWS, Pass};
use super::{Rescorer, unsure};
use crate::cancel::Cancel;
use crate::language::engine::EMBEDDED;
use crate::language::text::Snippet;

#[derive(Deserialize)]
struct Recorded {
    text: String,
    tokens: Vec<u32>,
    /// A masked position, a token and its log-probability.
    scores: Vec<(usize, u32, f32)>,
}

fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn load(name: &str) -> Rescorer {
    Rescorer::load(name, |_| Ok(())).unwrap()
}

/// Checks the tokens, and gives the scores' errors, least first.
fn errors(model: &str, record: &str) -> Vec<f32> {
    let (Rescorer { tokenizer, bert }, mut errors) = (load(model), Vec::new());
    for line in std::fs::read_to_string(data(record)).unwrap().lines() {
        let Recorded { text, mut tokens, scores } = serde_json::from_str(line).unwrap();
        let found = [vec![tokenizer.cls], tokenizer.encode(&text), vec![tokenizer.sep]].concat();
        assert_eq!(found, tokens, "{text}");
        scores.iter().for_each(|&(at, ..)| tokens[at] = tokenizer.mask);
        let asked: Vec<_> = scores.iter().map(|&(at, token, _)| (at, token)).collect();
        let found = bert.predict(&tokens, &[], &asked, &Cancel::default()).unwrap();
        errors.extend(found.iter().zip(scores).map(|(found, (.., score))| (found - score).abs()));
    }
    errors.sort_by(f32::total_cmp);
    assert!(errors.len() > 50, "the record is too short to tell");
    println!("median {}, most {}", errors[errors.len() / 2], errors[errors.len() - 1]);
    errors
}

#[test]
fn a_tiny_model_agrees_with_the_reference() {
    let errors = errors(&data("tiny-bert"), "tiny-bert.jsonl");
    assert!(errors[errors.len() / 2] < 0.04 && errors[errors.len() - 1] < 0.3, "{errors:?}");
}

#[test]
#[ignore = "downloads ModernBERT"]
fn the_real_model_agrees_with_the_reference() {
    let errors = errors("answerdotai/ModernBERT-base", "modernbert-base.jsonl");
    assert!(errors[errors.len() / 2] < 0.15 && errors[errors.len() * 9 / 10] < 0.5, "{errors:?}");
}

#[track_caller]
fn assert_close(a: &[f32], b: &[f32]) {
    assert!(a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.03), "{a:?} against {b:?}");
}

#[test]
fn the_text_does_not_see_a_branch_and_one_that_repeats_the_text_scores_as_it_does() {
    let (bert, cancel) = (load(&data("tiny-bert")).bert, Cancel::default());
    let text: Vec<u32> = (100..130).collect();
    let branches =
        [vec![7, 8, 9], vec![110, 111]].map(|tokens| Branch { replaces: 10..12, tokens });
    let alone = bert.predict(&text, &[], &[(10, 5), (11, 6)], &cancel).unwrap();
    for row in [10, 33] {
        assert_close(
            &bert.predict(&text, &branches, &[(row, 5), (row + 1, 6)], &cancel).unwrap(),
            &alone,
        );
    }
}

/// In a model of one layer, the text's keys and values do not depend on what is in the span.
#[test]
fn a_branch_of_any_length_sees_the_text_as_if_it_stood_there() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["tokenizer.json", "model.safetensors"] {
        std::fs::copy(data(&format!("tiny-bert/{file}")), folder.path().join(file)).unwrap();
    }
    let config = std::fs::read_to_string(data("tiny-bert/config.json")).unwrap();
    std::fs::write(folder.path().join("config.json"), config.replace("layers\": 4", "layers\": 1"))
        .unwrap();
    let (bert, cancel) = (load(folder.path().to_str().unwrap()).bert, Cancel::default());
    let text: Vec<u32> = (100..112).collect();
    for tokens in [vec![7], vec![7, 8], vec![7, 8, 9, 10]] {
        let whole = [&text[..4], &tokens, &text[6..]].concat();
        let from = |row| (row..).zip(200..).take(tokens.len()).collect::<Vec<_>>();
        let branch = Branch { replaces: 4..6, tokens: tokens.clone() };
        assert_close(
            &bert.predict(&text, &[branch], &from(text.len()), &cancel).unwrap(),
            &bert.predict(&whole, &[], &from(4), &cancel).unwrap(),
        );
    }
}

fn passes(rescorer: &Rescorer, text: &str) -> Vec<Pass> {
    let (snippet, cancel) = (Snippet::new(text), Cancel::default());
    let readings = EMBEDDED.decode(&snippet, &cancel).unwrap();
    let (tokens, words) = unsure::find(&rescorer.tokenizer, &snippet, &readings, &cancel).unwrap();
    let (mut passes, mut done) = (Vec::new(), 0);
    while done < words.len() {
        done +=
            passes.push_mut(Pass::new(&rescorer.tokenizer, &tokens, &words[done..])).chains.len();
    }
    passes
}

#[test]
fn a_pass_shows_only_the_windows_of_unsure_words_and_asks_only_at_masks() {
    let rescorer = load(&data("tiny-bert"));
    assert!(passes(&rescorer, "The cap#tal of France.").is_empty());
    let apart = format!("It was a #at. {}", "Nothing is in doubt here. ".repeat(40));
    let [one] = &passes(&rescorer, &apart.repeat(2))[..] else { panic!("two words take one pass") };
    assert!(one.chains.len() == 2 && one.text.len() < 4 * unsure::WIDE_CONTEXT);

    for crowded in ["#at ", "Z#r#k ", "#", "Qwx#zzzzzzzzzzzzzzzzzzz#-"] {
        for Pass { text, branches, steps, .. } in passes(&rescorer, &crowded.repeat(60)) {
            let rows: Vec<_> =
                text.iter().chain(branches.iter().flat_map(|branch| &branch.tokens)).collect();
            assert!(rows.len() <= MAX_ROWS, "{crowded}");
            assert!(
                steps.iter().all(|&(row, _)| *rows[row] == rescorer.tokenizer.mask),
                "{crowded}"
            );
        }
    }
}

#[test]
fn a_pass_keeps_within_its_memory_and_stops_when_it_is_cancelled() {
    let (bert, cancel) = (load(&data("tiny-bert")).bert, Cancel::default());
    let predict = || bert.predict(&[7; 100], &[], &[(0, 7)], &cancel);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let taken = one_thread.install(|| allocation_counter::measure(|| drop(predict()))).bytes_max;
    assert!(taken <= bert.working_bytes(100) as u64, "{taken}");
    drop(cancel.on_drop());
    assert!(predict().is_err());
}
