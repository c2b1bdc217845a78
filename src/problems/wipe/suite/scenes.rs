//! Every arrangement of a few cells, packed side by side into small paragraphs.

use crate::problems::wipe::bounds::MAX_PARAGRAPHS;
use crate::problems::wipe::words::shuffled_letters;
use crate::random::Random;

/// The grids are shared out among this many tests.
pub const GRID_TESTS: usize = 5;
const GRID_CELLS: [char; 4] = ['a', 'b', '*', ' '];

/// Three lines, whose only letters are `a` and `b`.
type Scene = [String; 3];

/// Words of one to three letters, over each kind of support at each column from just before to just after.
pub fn supports(random: &mut Random) -> Vec<String> {
    const WORD_INDENT: usize = 2;
    let indented = |indent: usize, text: &str| " ".repeat(indent) + text;
    let mut scenes = Vec::new();
    for word in ["a", "aa", "aaa"] {
        for (support, floor) in [("*", " "), ("b", "*"), ("b", " "), ("bb", " *"), ("bb", "  ")] {
            for indent in WORD_INDENT - support.len()..WORD_INDENT + word.len() + 2 {
                scenes.push([
                    indented(WORD_INDENT, word),
                    indented(indent, support),
                    indented(indent, floor),
                ]);
            }
        }
    }
    random.shuffle(&mut scenes);
    side_by_side(&scenes, random)
}

/// One share of the grids that have a letter.
pub fn grids(share: usize, random: &mut Random) -> Vec<String> {
    // Of two that differ by swapping their letters, one will do.
    let starts_with_a = |grid: &Scene| grid.concat().matches(['a', 'b']).next() == Some("a");
    let all = (0..GRID_CELLS.len().pow(6)).map(grid).filter(starts_with_a);
    let mut grids: Vec<Scene> = all.skip(share).step_by(GRID_TESTS).collect();
    random.shuffle(&mut grids);
    side_by_side(&grids, random)
}

/// The grid of two columns whose cells are the digits of `number`.
fn grid(number: usize) -> Scene {
    let base = GRID_CELLS.len();
    let cell = |place: u32| GRID_CELLS[number / base.pow(place) % base];
    [0, 2, 4].map(|first| String::from_iter([cell(first), cell(first + 1)]))
}

fn side_by_side(scenes: &[Scene], random: &mut Random) -> Vec<String> {
    let scenes_in_each = scenes.len().div_ceil(MAX_PARAGRAPHS);
    scenes.chunks(scenes_in_each).map(|scenes| paragraph_of(scenes, random)).collect()
}

/// A blank column parts two scenes, and each has letters of its own, so none bears on another.
fn paragraph_of(scenes: &[Scene], random: &mut Random) -> String {
    let letters = shuffled_letters(random);
    let mut lines = Scene::default();
    for (scene, own_letters) in scenes.iter().zip(letters.chunks(2)) {
        let width = 1 + scene.iter().map(String::len).max().unwrap_or(0);
        let rename = |cell| match cell {
            'a' => own_letters[0],
            'b' => own_letters[1],
            _ => cell,
        };
        for (line, row) in lines.iter_mut().zip(scene) {
            line.extend(format!("{row:width$}").chars().map(rename));
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
