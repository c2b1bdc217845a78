use std::collections::HashSet;

use super::*;
use crate::problems::fill::PRACTICE;

/// Different paragraphs of real words, of about 600 bytes each.
fn paragraphs(count: usize, seed: u64) -> Vec<String> {
    let is_plain = |word: &&str| word.bytes().all(|byte| byte.is_ascii_lowercase());
    let words: Vec<&str> = PRACTICE.split_whitespace().filter(is_plain).collect();
    let mut random = Random::new(seed);
    let mut paragraphs = Vec::new();
    for _ in 0..count {
        let mut sentences = Vec::new();
        for _ in 0..9 {
            sentences.push(sentence(&words, &mut random));
        }
        paragraphs.push(sentences.join(" "));
    }
    paragraphs
}

fn sentence(words: &[&str], random: &mut Random) -> String {
    let mut sentence = "So".to_owned();
    for _ in 0..12 {
        sentence.extend([" ", *random.pick(words)]);
    }
    sentence + "."
}

fn split_of(files: &[&[String]], tests: usize, seed: u64) -> Split {
    let files: Vec<Text> = files.iter().map(|file| file.join("\n\n").into()).collect();
    split(&files, tests, seed, &Cancel::default()).unwrap()
}

/// The tests of one that a search of the other's training text would answer a third of.
fn leaks(one: &Split, other: &Split) -> usize {
    let training = other.training.to_lowercase();
    let is_leaked = |test: &&str| {
        let test = test.to_lowercase();
        let found = test.split(". ").filter(|sentence| training.contains(sentence));
        3 * found.count() > test.split(". ").count()
    };
    one.secret.lines().filter(is_leaked).count()
}

#[test]
fn the_roles_of_known_paragraphs_never_change() {
    let letter = |paragraph| match Role::of(paragraph) {
        Role::Secret => 's',
        Role::Training => 't',
        Role::Unused => '-',
    };
    assert_eq!(PRACTICE.lines().map(letter).collect::<String>(), "sssstts-tt-ttttststttsssttsstt");
}

#[test]
fn a_third_is_secret_and_half_is_for_training() {
    let all = paragraphs(2000, 1);
    let count = |role| all.iter().filter(|paragraph| Role::of(paragraph) == role).count();
    assert!((580..750).contains(&count(Role::Secret)), "{}", count(Role::Secret));
    assert!((900..1150).contains(&count(Role::Training)), "{}", count(Role::Training));
}

#[test]
fn the_training_text_is_the_same_for_any_seed_and_number_of_tests() {
    let all = paragraphs(300, 2);
    let first = split_of(&[&all], 50, 1);
    let second = split_of(&[&all], 7, 2);
    assert_eq!(first.training, second.training);
    assert_eq!(leaks(&first, &second), 0);
    assert_ne!(first.secret, split_of(&[&all], 50, 2).secret);
}

#[test]
fn an_added_file_leaks_no_test_either_way_though_it_overlaps() {
    let book = paragraphs(300, 3);
    let fresh = paragraphs(300, 4);
    let half = |paragraph: &str| paragraph[..paragraph.len() / 2].to_owned();
    // Each starts as one of the book's does, and has its own role.
    let mixed = book.iter().zip(&fresh).map(|(old, new)| format!("{} {new}", half(old)));
    let added: Vec<String> = mixed.collect();
    let alone = split_of(&[&book], 80, 1);
    let both = split_of(&[&added, &book], 80, 2);
    assert_eq!([leaks(&alone, &both), leaks(&both, &alone), leaks(&both, &both)], [0; 3]);
    assert!(both.training.len() > alone.training.len());
}

#[test]
fn case_punctuation_and_digits_leave_a_role_as_it_is() {
    for paragraph in paragraphs(50, 5) {
        let copy = paragraph.to_uppercase().replace(". ", "[12];-- ");
        assert_eq!(Role::of(&copy), Role::of(&paragraph));
    }
}

#[test]
fn a_corrected_letter_seldom_carries_a_paragraph_to_the_other_side() {
    let crosses = |paragraph: &&String| {
        let edited = format!("{}q{}", &paragraph[..300], &paragraph[301..]);
        let roles = [Role::of(paragraph), Role::of(&edited)];
        roles.contains(&Role::Secret) && roles.contains(&Role::Training)
    };
    assert!(paragraphs(2000, 6).iter().filter(crosses).count() < 10);
}

#[test]
fn text_that_lost_its_breaks_is_cut_alike_after_an_insertion() {
    let whole = paragraphs(300, 7).join(" ");
    let longer = format!("{} {whole}", paragraphs(1, 8)[0]);
    let pieces = |text: &str| -> HashSet<String> {
        let all = paragraphs_of(&[text.into()], &Cancel::default()).unwrap();
        all.lines().map(str::to_owned).collect()
    };
    assert!(pieces(&whole).len() > 100);
    assert!(pieces(&whole).difference(&pieces(&longer)).count() < 5);
}

#[test]
fn a_stock_phrase_in_every_paragraph_leaves_the_tests() {
    let stock = " This article is a stub that you can help to expand.";
    let all: Vec<String> = paragraphs(100, 9).into_iter().map(|text| text + stock).collect();
    assert_eq!(split_of(&[&all], 10, 1).secret.lines().count(), 10);
}

/// A secret paragraph of so many one-letter words, which make the most shingles.
fn secret_letters(count: usize) -> String {
    let mut random = Random::new(1);
    loop {
        let mut paragraph = String::new();
        for _ in 0..count {
            paragraph.extend([char::from(b'a' + random.below(26) as u8), ' ']);
        }
        if Role::of(&paragraph) == Role::Secret {
            return paragraph + "\n\n";
        }
    }
}

/// They have no markup, so the parser's share of the bound cannot hide the rest.
#[test]
fn the_texts_that_take_the_most_memory_stay_within_the_bound() {
    const BYTES: usize = 1 << 20;
    const PUBLIC_SHINGLES_BYTES: usize = 256 << 10;
    let escaped_in_json = format!("1{}\n\n", "\"".repeat(999));
    for unit in [&secret_letters(3000), &secret_letters(8), &escaped_in_json, "a\u{ad}bc\u{ad}\n"] {
        let files = [unit.repeat(BYTES / unit.len()).into()];
        let taken = allocation_counter::measure(|| {
            let split = split(&files, 0, 1, &Cancel::default()).unwrap();
            serde_json::to_vec(&split.training).unwrap();
        });
        let bound = DRAWING_MEMORY_PER_BYTE * BYTES + PUBLIC_SHINGLES_BYTES;
        assert!(taken.bytes_max as usize <= bound, "{unit:.20}: {taken:?}");
    }
}
