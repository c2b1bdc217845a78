//! The tokenizer and the forward pass, against what `tests/neural/record.py` has recorded.

use serde::Deserialize;

use super::attention::{Asked, Branch, Sequence};
use super::bert::{Bert, working_bytes};
use super::linear::Linear;
use super::plan::{MAX_ROWS, Plan};
use super::quantize::{Quantized, Role};
use super::{Rescorer, unsure};
use crate::cancel::Cancel;
use crate::language::engine::EMBEDDED;
use crate::language::text::Snippet;
use crate::random::Random;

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

fn tiny() -> Rescorer {
    load(&data("tiny-bert"))
}

fn predict(bert: &Bert, text: &[u32], branches: Vec<Branch>, asked: &[(usize, u32)]) -> Vec<f32> {
    let asked = asked.iter().map(|&(row, token)| Asked { row, token }).collect();
    let sequence = Sequence { text: text.into(), branches, asked };
    bert.predict(&[&sequence], &Cancel::default()).unwrap()
}

/// Checks the tokens, and gives the scores' errors, least first.
fn errors(model: &str, record: &str) -> Vec<f32> {
    let Rescorer { tokenizer, bert, .. } = load(model);
    let mut errors = Vec::new();
    for line in std::fs::read_to_string(data(record)).unwrap().lines() {
        let Recorded { text, mut tokens, scores } = serde_json::from_str(line).unwrap();
        let found = [vec![tokenizer.cls], tokenizer.encode(&text), vec![tokenizer.sep]].concat();
        assert_eq!(found, tokens, "{text}");
        for &(position, ..) in &scores {
            tokens[position] = tokenizer.mask;
        }
        let asked: Vec<_> = scores.iter().map(|&(at, token, _)| (at, token)).collect();
        let found = predict(&bert, &tokens, Vec::new(), &asked);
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
    let bert = tiny().bert;
    let text = Vec::from_iter(100..130);
    let alone = predict(&bert, &text, Vec::new(), &[(10, 5), (11, 6)]);
    for row in [10, 33] {
        let branches =
            [vec![7, 8, 9], vec![110, 111]].map(|tokens| Branch { replaces: 10..12, tokens });
        assert_close(&predict(&bert, &text, branches.into(), &[(row, 5), (row + 1, 6)]), &alone);
    }
}

/// In a model of one layer, the text's keys and values do not depend on what is in the span.
#[test]
fn a_branch_of_any_length_sees_the_text_as_if_it_stood_there() {
    let mut bert = tiny().bert;
    let text = Vec::from_iter(100..112);
    bert.layers.truncate(1);
    for tokens in [vec![7], vec![7, 8], vec![7, 8, 9, 10]] {
        let whole = [&text[..4], &tokens, &text[6..]].concat();
        let from = |row| (row..).zip(200..).take(tokens.len()).collect::<Vec<_>>();
        let branch = Branch { replaces: 4..6, tokens: tokens.clone() };
        assert_close(
            &predict(&bert, &text, vec![branch], &from(text.len())),
            &predict(&bert, &whole, Vec::new(), &from(4)),
        );
    }
}

fn plans(rescorer: &Rescorer, text: &str) -> Vec<Plan> {
    let snippet = Snippet::new(text);
    let cancel = Cancel::default();
    let readings = EMBEDDED.decode(&snippet, &cancel).unwrap();
    let tokenized = unsure::find(&rescorer.tokenizer, &snippet, &readings, &cancel).unwrap();
    Plan::all(&rescorer.tokenizer, &tokenized)
}

#[test]
fn a_sequence_shows_only_the_windows_of_unsure_words_and_asks_only_at_masks() {
    let rescorer = tiny();
    assert!(plans(&rescorer, "The cap#tal of France.").is_empty());
    let apart = format!("It was a #at. {}", "Nothing is in doubt here. ".repeat(40));
    let [one] = &plans(&rescorer, &apart.repeat(2))[..] else { panic!("two words share one") };
    assert!(one.words.len() == 2 && one.sequence.text.len() < 4 * unsure::WIDE_CONTEXT);

    for crowded in ["#at ", "Z#r#k ", "#", "Qwx#zzzzzzzzzzzzzzzzzzz#-"] {
        for Plan { sequence, .. } in plans(&rescorer, &crowded.repeat(60)) {
            let rows: Vec<_> = sequence.tokens().collect();
            let is_masked = |asked: &Asked| *rows[asked.row] == rescorer.tokenizer.mask;
            assert!(rows.len() <= MAX_ROWS && sequence.asked.iter().all(is_masked), "{crowded}");
        }
    }
}

#[test]
fn a_sequence_scores_the_same_in_a_batch_as_alone() {
    let rescorer = tiny();
    let cancel = Cancel::default();
    let texts = ["It was a #at.", "Z#r#k met the #en on the #ill.", "A #og ran."];
    let plans: Vec<_> = texts.iter().flat_map(|text| plans(&rescorer, text)).collect();
    let batch: Vec<_> = plans.iter().map(|plan| &plan.sequence).collect();
    let predict = |batch| rescorer.bert.predict(batch, &cancel).unwrap();
    assert_eq!(batch.len(), texts.len());
    assert_eq!(predict(&batch), batch.chunks(1).flat_map(predict).collect::<Vec<_>>());
}

#[test]
fn a_pass_keeps_within_its_memory_and_stops_when_it_is_cancelled() {
    let bert = tiny().bert;
    let cancel = Cancel::default();
    let asked = (0..100).map(|row| Asked { row, token: 7 }).collect();
    let sequence = Sequence { text: vec![7; 100], branches: Vec::new(), asked };
    let predict = || bert.predict(&[&sequence], &cancel);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let taken = one_thread.install(|| allocation_counter::measure(|| drop(predict()))).bytes_max;
    assert!(taken <= working_bytes(&bert.config, 100) as u64, "{taken}");
    drop(cancel.on_drop());
    assert!(predict().is_err());
}

#[test]
fn every_kernel_gives_the_exact_product_even_at_the_limits_of_its_input() {
    let mut random = Random::new(1);
    for (rows, width, columns) in [(1, 44, 1), (3, 768, 7), (10, 1152, 12)] {
        let mut matrix = |role, rows| {
            let draw = |_, row: &mut [f32]| row.fill_with(|| random.below(2001) as f32 - 1000.0);
            Quantized::new(role, width, 0..rows, draw)
        };
        let mut input = matrix(Role::Activations, rows);
        let weights = matrix(Role::Weights, columns);
        // The first row is the worst case for the first column's 16-bit sums.
        let limit = *input.values.iter().max().unwrap();
        let worst = weights.values[..input.depth].iter().map(|weight| limit * weight.signum());
        input.values.splice(..input.depth, worst);

        let dot =
            |row, column| input.row(row).zip(weights.row(column)).map(|(a, b)| f64::from(a * b));
        for linear in [Linear::new(weights.clone()), Linear::portable(weights.clone())] {
            let step = |at: usize| input.scales[at / columns] * weights.scales[at % columns];
            let mut product = vec![0.0; rows * columns];
            linear.apply(&input, &mut product);
            for (at, found) in product.into_iter().enumerate() {
                let error = dot(at / columns, at % columns).sum::<f64>() as f32 - found;
                assert!(error.abs() < step(at), "{width}: {error} at {at}");
            }
        }
    }
}
