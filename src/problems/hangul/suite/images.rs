//! The images of each series of tests.

use std::iter::repeat_with;

use crate::problems::hangul::bounds::{Bounds, HEIGHTS, WIDTHS};
use crate::problems::hangul::canvas::{Canvas, Stretch};
use crate::problems::hangul::generate::{
    MAX_HEIGHT, MAX_WIDTH, every_block, full_words, lone_letters, random_word,
};
use crate::problems::hangul::letters::{ALPHABET, Letter, Side};
use crate::random::Random;

/// The pixels and line ends of an image that, with its header, takes at most 200 bytes.
const READABLE_BYTES: usize = 190;
const SMALL_CROWDS: usize = 3000;

/// A letter with its strokes' lengths.
#[derive(Clone, Copy)]
struct Glyph {
    letter: &'static Letter,
    height: usize,
    width: usize,
}

/// A glyph, its top row and its left column. A word lists them in reading order.
type Placed = (Glyph, usize, usize);

pub fn tiny(random: &mut Random) -> Vec<Canvas> {
    let mut images = Vec::new();
    for glyph in glyphs(3, 5) {
        for top in 0..=3 - glyph.height {
            images.extend((0..=5 - glyph.width).map(|left| draw(3, 5, &[(glyph, top, left)])));
        }
    }
    random.shuffle(&mut images);
    images
}

pub fn strokes(random: &mut Random) -> Vec<Canvas> {
    let glyphs = [(11, 11), (3, 33), (21, 5)].into_iter().flat_map(|(h, w)| glyphs(h, w));
    images_by_area(glyphs.map(|glyph| vec![(glyph, 0, 0)]).collect(), random)
}

pub fn pairs(random: &mut Random) -> Vec<Canvas> {
    let mut words = Vec::new();
    for (first, second) in glyph_pairs(3, 3) {
        // From a row clear above the first to a row clear below it.
        for top in 0..=first.height + second.height + 2 {
            words.push(vec![(first, second.height + 1, 0), (second, top, first.width + 1)]);
        }
    }
    images_by_area(words, random)
}

/// One of several shares of them.
pub fn blocks(share: usize, shares: usize, random: &mut Random) -> Vec<Canvas> {
    let block = |(upper, lower): (Glyph, Glyph)| {
        [1, 2].map(|gap| vec![(upper, 0, 0), (lower, upper.height + gap, 0)])
    };
    images_by_area(glyph_pairs(5, 5).skip(share).step_by(shares).flat_map(block).collect(), random)
}

pub fn gaps(random: &mut Random) -> Vec<Canvas> {
    let apart = |(first, second): (Glyph, Glyph)| {
        let (far, low) = (34 - second.width, 21 - second.height);
        [vec![(first, 0, 0), (second, 0, far)], vec![(first, 0, 0), (second, low, 0)]]
    };
    images_by_area(glyph_pairs(3, 3).flat_map(apart).collect(), random)
}

pub fn crowds(random: &mut Random) -> Vec<Canvas> {
    let crowd = || {
        let height = random.within(3..=14);
        let room = random.within(5..=READABLE_BYTES / (height + 2) - 3);
        let stock: Vec<_> =
            glyphs(random.within(1..=height), random.within(3..=room.min(7))).collect();
        let (mut word, mut left) = (Vec::new(), 0);
        loop {
            let (upper, lower) = (*random.pick(&stock), *random.pick(&stock));
            let is_block = upper.height + lower.height < height && !random.one_in(3);
            let width = if is_block { upper.width.max(lower.width) } else { upper.width };
            if left + width > room {
                break smallest_image(&word, random.one_in(2));
            }
            let kept = if is_block { lower.height + 1 } else { 0 };
            let top = random.within(0..=height - kept - upper.height);
            word.push((upper, top, left));
            if is_block {
                word.push((
                    lower,
                    random.within(top + upper.height + 1..=height - lower.height),
                    left,
                ));
            }
            left += width + random.pick(&[1, 1, 1, 2, 3]);
        }
    };
    let mut images: Vec<_> = repeat_with(crowd).take(SMALL_CROWDS).collect();
    // A library's sort keeps ties in order up to 16 items, and these have more.
    let smallest: Vec<_> = glyphs(2, 2).collect();
    images.extend((0..100).map(|_| smallest_image(&packed_blocks(&smallest, 5, 24, random), true)));
    images
}

pub fn medium(random: &mut Random) -> Vec<Canvas> {
    let image = || {
        let (height, width) = (random.within(HEIGHTS), random.within(WIDTHS));
        random_word(height, width, random.within(3..=(width - 2).min(40)), random)
    };
    repeat_with(image).take(60).collect()
}

pub fn extremes(random: &mut Random) -> Vec<Canvas> {
    let (height, width) = (MAX_HEIGHT - 2, MAX_WIDTH - 2);
    let (dot, mut images) = (glyphs_of("i")[0], lone_letters(random));
    images.extend(every_block(random));
    images.extend(full_words(random).into_iter().take(5));
    for letter in &ALPHABET {
        let sizes =
            |tallest, widest| glyphs(tallest, widest).filter(|it| it.letter.sound == letter.sound);
        let [least, flat, thin] =
            [sizes(3, 3).next(), sizes(3, width).last(), sizes(height, 3).last()]
                .map(|glyph| glyph.expect("every letter fits in three by three"));
        let (low, far) = (height - least.height, width - least.width);
        images.extend([
            draw(height, width, &[(least, low, 0), (least, 0, far), (least, low, far)]),
            draw(height, width, &[(least, 0, 0), (flat, height - flat.height, 0)]),
            smallest_image(&[(dot, height - 1, 0), (least, 0, 2)], true),
            smallest_image(&[(flat, 0, 0)], true),
            smallest_image(&[(thin, 0, 0)], true),
        ]);
    }
    random.shuffle(&mut images);
    images
}

pub fn longest_words(random: &mut Random) -> Vec<Canvas> {
    let stocks = [glyphs_of("i"), glyphs_of("eo"), glyphs(3, 2).collect()];
    stocks
        .iter()
        .map(|stock| smallest_image(&packed_blocks(stock, 7, MAX_WIDTH - 2, random), true))
        .collect()
}

pub fn most_images(bounds: &Bounds, random: &mut Random) -> Vec<Canvas> {
    // A program may mark visited pixels with the image's number, in a byte that wraps round.
    let dot = glyphs_of("i")[0];
    let places = [256, 255].into_iter().flat_map(|period| (0..period).chain(0..period));
    let revisits = places.map(|place| smallest_image(&[(dot, place / 16, place % 16)], false));
    let small = repeat_with(|| random_word(5, random.within(7..=10), 3, random));
    revisits.chain(small).take(bounds.max_images).collect()
}

/// Flat images of dots make up the letters that the tall ones lack.
pub fn most_letters(bounds: &Bounds, tall_images: usize, random: &mut Random) -> Vec<Canvas> {
    let tall = glyphs(18, 2).filter(|glyph| glyph.height >= 17);
    let kinds = [(MAX_HEIGHT - 2, tall.collect::<Vec<_>>()), (3, glyphs(1, 1).collect())];
    let (mut images, mut letters_left) = (Vec::new(), bounds.max_letters);
    while letters_left > 0 {
        let (height, stock) = &kinds[usize::from(images.len() >= tall_images)];
        let mut word = packed_blocks(stock, *height, MAX_WIDTH - 2, random);
        word.truncate(letters_left);
        letters_left -= word.len();
        images.push(draw(*height, MAX_WIDTH - 2, &word));
    }
    random.shuffle(&mut images);
    images
}

pub fn longest_output(bounds: &Bounds, random: &mut Random) -> Vec<Canvas> {
    let mut word = packed_blocks(&glyphs_of("eo"), 7, MAX_WIDTH - 2, random);
    word.truncate(bounds.max_letters / bounds.max_images);
    repeat_with(|| smallest_image(&word, true)).take(bounds.max_images).collect()
}

/// The largest images have long strokes and so few letters. The last is sized to take the bytes left.
pub fn most_bytes(bounds: &Bounds, random: &mut Random) -> Vec<Canvas> {
    let bytes = |(height, width)| format!("{height} {width}\n").len() + height * (width + 1);
    let sizes = HEIGHTS.flat_map(|height| WIDTHS.map(move |width| (height, width)));
    let (largest, smallest) = ((MAX_HEIGHT, MAX_WIDTH), (*HEIGHTS.start(), *WIDTHS.start()));
    let (mut images, mut left) = (Vec::new(), bounds.max_bytes - "0 0\n".len());
    while left > 0 {
        let (height, width) = match left > bytes(largest) {
            true => largest,
            false => sizes.clone().find(|&size| bytes(size) == left).unwrap_or(smallest),
        };
        left -= bytes((height, width));
        images.push(random_word(height, width, random.within(3..=width - 2), random));
    }
    images
}

/// Lengths at which a number of 5 to 9 bits wraps round, or a row of bits goes on in its next word.
pub fn powers_of_two(random: &mut Random) -> Vec<Canvas> {
    let is_near_power =
        |length: usize| (length - 1..=length + 1).any(|near| near >= 32 && near.is_power_of_two());
    let flat = glyphs(3, MAX_WIDTH - 2).filter(|glyph| is_near_power(glyph.width));
    let thin = glyphs(MAX_HEIGHT - 2, 3).filter(|glyph| is_near_power(glyph.height));
    let dot = glyphs_of("i")[0];
    let word =
        |glyph: Glyph| vec![(glyph, 0, 0), (dot, glyph.height + 1, 0), (dot, 0, glyph.width + 1)];
    images_by_area(flat.chain(thin).map(word).collect(), random)
}

/// The narrowest glyphs of one letter.
fn glyphs_of(sound: &str) -> Vec<Glyph> {
    glyphs(3, 2).filter(|glyph| glyph.letter.sound == sound).collect()
}

/// As many blocks as there is room for.
fn packed_blocks(stock: &[Glyph], height: usize, width: usize, random: &mut Random) -> Vec<Placed> {
    let (mut word, mut left) = (Vec::new(), 0);
    loop {
        let (upper, lower) = (*random.pick(stock), *random.pick(stock));
        let right = left + upper.width.max(lower.width);
        if right > width {
            return word;
        }
        word.extend([(upper, 0, left), (lower, height - lower.height, left)]);
        left = right + 1;
    }
}

/// Each letter at each legal size up to this.
fn glyphs(tallest: usize, widest: usize) -> impl Iterator<Item = Glyph> + Clone {
    let lengths = |side, most: usize| match side {
        Side::Middle => (3..=most).step_by(2),
        Side::Start | Side::End => (2..=most).step_by(1),
    };
    ALPHABET.iter().flat_map(move |letter| {
        let (heights, widths) = match letter.horizontal {
            Some(side) => (lengths(side, tallest), lengths(letter.vertical, widest)),
            None => ((1..=tallest).step_by(1), (1..=1).step_by(1)),
        };
        heights.flat_map(move |height| {
            widths.clone().map(move |width| Glyph { letter, height, width })
        })
    })
}

fn glyph_pairs(tallest: usize, widest: usize) -> impl Iterator<Item = (Glyph, Glyph)> {
    let all = glyphs(tallest, widest);
    all.clone().flat_map(move |first| all.clone().map(move |second| (first, second)))
}

/// Each word in its least image. The smallest come first.
fn images_by_area(mut words: Vec<Vec<Placed>>, random: &mut Random) -> Vec<Canvas> {
    random.shuffle(&mut words);
    words.sort_by_key(|word| extent(word).0 * extent(word).1);
    words.iter().map(|word| smallest_image(word, random.one_in(2))).collect()
}

/// The least legal image, with the word against its first row and column or against its last.
fn smallest_image(word: &[Placed], is_against_end: bool) -> Canvas {
    let (height, width) = extent(word);
    let (rows, columns) = (height.max(3), width.max(5));
    let (down, right) = if is_against_end { (rows - height, columns - width) } else { (0, 0) };
    let moved: Vec<_> =
        word.iter().map(|&(glyph, top, left)| (glyph, top + down, left + right)).collect();
    draw(rows, columns, &moved)
}

fn extent(word: &[Placed]) -> (usize, usize) {
    word.iter().fold((0, 0), |(height, width), &(glyph, top, left)| {
        (height.max(top + glyph.height), width.max(left + glyph.width))
    })
}

/// Sizes and places leave out the blank border.
fn draw(height: usize, width: usize, word: &[Placed]) -> Canvas {
    let mut image = Canvas::new(height + 2, width + 2, Stretch::Least);
    for &(glyph, top, left) in word {
        image.column = left + 1;
        image.paint(glyph.letter, top + 1, glyph.height, glyph.width);
    }
    image
}
