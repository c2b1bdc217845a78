//! Whatever a program could size an array by is as large as it can be in some test of the suite.

use crate::cancel::Cancel;
use crate::contest::input::Input;
use crate::contest::solve;
use crate::problems::hangul::bounds::{MAX_HEIGHT, MAX_WIDTH, MIN_WIDTH, VERSION_4};
use crate::problems::hangul::{Hangul, Image, PlacedLetter};
use crate::testing::suite_of;

// Inside the border.
const ROWS: usize = MAX_HEIGHT - 2;
const COLUMNS: usize = MAX_WIDTH - 2;
/// A group and its gap take two columns, or three for any letter but `i`.
const GROUPS: usize = COLUMNS.div_ceil(2);
const WIDER_GROUPS: usize = (COLUMNS + 1) / 3;

/// Something that an image has so many of.
struct Quantity {
    name: &'static str,
    legal_maximum: usize,
    measure: fn(&Image) -> usize,
}

const QUANTITIES: &[Quantity] = &[
    Quantity { name: "pixels", legal_maximum: MAX_HEIGHT * MAX_WIDTH, measure: pixels },
    Quantity { name: "ink", legal_maximum: GROUPS * ROWS, measure: ink },
    Quantity {
        name: "paper",
        legal_maximum: MAX_HEIGHT * MAX_WIDTH - 1,
        measure: |image| pixels(image) - ink(image),
    },
    Quantity { name: "groups", legal_maximum: GROUPS, measure: groups },
    Quantity { name: "letters", legal_maximum: 2 * GROUPS, measure: |image| image.letters.len() },
    Quantity {
        name: "letters with two strokes",
        legal_maximum: 2 * WIDER_GROUPS,
        measure: |image| image.letters.iter().filter(|letter| letter.width > 1).count(),
    },
    Quantity {
        name: "characters of sound",
        legal_maximum: 2 * WIDER_GROUPS * "eo".len(),
        measure: |image| image.letters.iter().map(|placed| placed.letter.sound.len()).sum(),
    },
    Quantity {
        name: "ink in a letter",
        legal_maximum: ROWS + COLUMNS - 1,
        measure: |image| image.letters.iter().map(ink_of).max().unwrap(),
    },
    Quantity {
        name: "ink in a group",
        // Two letters across the image, whose upright strokes leave one row blank.
        legal_maximum: (ROWS - 1) + 2 * (COLUMNS - 1),
        measure: |image| {
            let groups = image.letters.chunk_by(|one, next| one.block == next.block);
            groups.map(|group| group.iter().map(ink_of).sum()).max().unwrap()
        },
    },
];

fn pixels(image: &Image) -> usize {
    image.rows.len() * image.rows[0].text.len()
}

fn ink_of(letter: &PlacedLetter) -> usize {
    (letter.width + letter.height - 1) as usize
}

fn ink(image: &Image) -> usize {
    image.letters.iter().map(ink_of).sum()
}

fn groups(image: &Image) -> usize {
    image.letters.last().unwrap().block as usize
}

/// The largest value that `measure` has for any test, given its images.
fn most_in_a_test(inputs: &[Vec<Image>], measure: impl Fn(&[Image]) -> usize) -> usize {
    inputs.iter().map(|images| measure(images)).max().unwrap()
}

#[test]
fn each_quantity_reaches_its_maximum_twice_in_a_row_and_so_does_each_total() {
    let suite = suite_of::<Hangul>(3, 5);
    let texts: Vec<Input> = suite.iter().map(|test| Input::Text((*test.input).into())).collect();
    let cancel = Cancel::default();
    let inputs: Vec<Vec<Image>> =
        texts.iter().map(|text| solve::cases::<Hangul>(text, &cancel).unwrap()).collect();

    for Quantity { name, legal_maximum, measure } in QUANTITIES {
        let reached_twice = most_in_a_test(&inputs, |images| {
            let pairs = images.array_windows();
            pairs.map(|[first, second]| measure(first).min(measure(second))).max().unwrap_or(0)
        });
        assert_eq!(reached_twice, *legal_maximum, "{name}");
    }

    let total = |measure: fn(&Image) -> usize| {
        most_in_a_test(&inputs, |images| images.iter().map(measure).sum())
    };
    assert_eq!(total(groups), VERSION_4.max_letters);
    let longest_output = suite.iter().map(|test| test.expected.len()).max().unwrap();
    assert_eq!(longest_output, VERSION_4.max_letters * "eo".len() + VERSION_4.max_images);

    // Size lines and line ends keep these two a little under what the bytes alone would allow.
    let ink_limit = VERSION_4.max_bytes * GROUPS * ROWS / (MAX_HEIGHT * MAX_WIDTH);
    assert!(total(ink) >= ink_limit * 995 / 1000);
    let row_limit = VERSION_4.max_bytes / (MIN_WIDTH + 1);
    assert!(total(|image| image.rows.len()) >= row_limit * 97 / 100);
}
