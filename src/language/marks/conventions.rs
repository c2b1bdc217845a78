//! Where writers set each mark and each sign, as `model/conventions.py` counted it in real text.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::Error;

use super::mark::Mark;
use super::sides::{Neighbour, SIDE_COUNT, Side, Sides};

pub static CONVENTIONS: LazyLock<Conventions> = LazyLock::new(|| {
    Conventions::read(include_str!("../../../model/conventions.tsv"))
        .expect("the tests read the embedded conventions")
});

/// The share of uses that are taken to pair their sides freely, and to have any side at all. The
/// second is what lets a text set its marks in a way that was never counted.
const FREE_PAIRING: f32 = 0.1;
const ANY_SIDE: f32 = 0.03;
/// No side is taken to be rarer than this, which bounds its weight as evidence.
const RAREST_SIDE: f32 = 0.02;

pub struct Conventions {
    /// Each mark's shares sum to 1, over its single uses and its runs.
    marks: Vec<Named>,
    /// Their shares sum to 1 over them all.
    pub signs: Vec<Sign>,
    /// Of all signs together.
    pub any_sign: Shares,
    /// Of all signs, those that are not listed.
    pub unlisted_share: f32,
    /// Of the signs that are not listed, scaled to sum to 1.
    rare_sign: Shares,
    /// The gaps between tokens: the left sides are in the first column, and the right in the first row.
    gaps: Shares,
}

pub struct Sign {
    /// None for all those that are not listed.
    pub character: Option<char>,
    /// Its length in UTF-8.
    pub bytes: usize,
    pub shares: Shares,
    pub total: f32,
}

struct Named {
    name: &'static str,
    shares: Shares,
}

/// A number for each pair of sides.
#[derive(Clone)]
pub struct Shares(Vec<[f32; SIDE_COUNT]>);

impl Conventions {
    /// A row has a group, a name, two sides and a count per million of its group.
    fn read(table: &'static str) -> Option<Self> {
        let mut marks = Vec::new();
        let mut signs = Vec::new();
        let mut gaps = Shares::default();
        for row in table.lines().skip(1) {
            let [group, name, left, right, count] = *row.split('\t').collect::<Vec<_>>() else {
                return None;
            };
            let sides = Sides { left: read_side(left)?, right: read_side(right)? };
            let shares = match group {
                "mark" => shares_named(&mut marks, name),
                "sign" => shares_named(&mut signs, name),
                _ => &mut gaps,
            };
            shares.add(sides, count.parse::<f32>().ok()? / 1e6);
        }
        for named in marks.iter_mut().chain(&mut signs) {
            named.shares.smooth();
        }

        let signs: Vec<Sign> = signs.into_iter().map(Sign::new).collect::<Option<_>>()?;
        let any_sign = Shares::mixture(signs.iter());
        let unlisted = signs.iter().filter(|sign| sign.character.is_none());
        let unlisted_share = unlisted.clone().map(|sign| sign.total).sum();
        let rare_sign = Shares::mixture(unlisted);
        Some(Self { marks, signs, any_sign, unlisted_share, rare_sign, gaps })
    }

    /// Where a real mark is set when it stands alone, or else as a run.
    pub fn of_mark(&self, mark: &Mark, is_run: bool) -> &Shares {
        let is_listed = |named: &&Named| {
            named.name.chars().next() == mark.conventions && (named.name.len() > 1) == is_run
        };
        self.marks.iter().find(is_listed).map_or(&self.rare_sign, |named| &named.shares)
    }

    /// The share of all gaps between tokens that have this neighbour.
    pub fn chance_on_left(&self, left: Side) -> f32 {
        self.gaps.at(Sides { left, right: ANY }).max(RAREST_SIDE)
    }

    pub fn chance_on_right(&self, right: Side) -> f32 {
        self.gaps.at(Sides { left: ANY, right }).max(RAREST_SIDE)
    }
}

/// No edge is spaced, so that side is free to stand for any.
const ANY: Side = Side { neighbour: Neighbour::Edge, is_spaced: true };

fn read_side(name: &str) -> Option<Side> {
    if name == "any" {
        return Some(ANY);
    }
    let bare = name.trim_start_matches("spaced ");
    let neighbour: Result<_, Error> = Neighbour::deserialize(bare.into_deserializer());
    Some(Side { neighbour: neighbour.ok()?, is_spaced: bare != name })
}

/// The rows of one name are together.
fn shares_named<'a>(list: &'a mut Vec<Named>, name: &'static str) -> &'a mut Shares {
    if list.last().is_none_or(|last| last.name != name) {
        list.push(Named { name, shares: Shares::default() });
    }
    let last = list.len() - 1;
    &mut list[last].shares
}

impl Sign {
    fn new(Named { name, shares }: Named) -> Option<Self> {
        let total = shares.total();
        if let Some(bytes) = name.strip_prefix("other ") {
            return Some(Self { character: None, bytes: bytes.parse().ok()?, shares, total });
        }
        let character = if name == "space" { '\u{a0}' } else { name.parse().ok()? };
        Some(Self { character: Some(character), bytes: character.len_utf8(), shares, total })
    }
}

impl Default for Shares {
    fn default() -> Self {
        Self(vec![[0.0; SIDE_COUNT]; SIDE_COUNT])
    }
}

impl Shares {
    pub fn at(&self, sides: Sides) -> f32 {
        self.0[sides.left.index()][sides.right.index()]
    }

    pub fn add(&mut self, sides: Sides, share: f32) {
        self.0[sides.left.index()][sides.right.index()] += share;
    }

    fn total(&self) -> f32 {
        self.0.as_flattened().iter().sum()
    }

    fn mixture<'a>(signs: impl Iterator<Item = &'a Sign> + Clone) -> Self {
        let total: f32 = signs.clone().map(|sign| sign.total).sum();
        let mut mixture = Self::default();
        for sign in signs {
            let shares = sign.shares.0.as_flattened();
            for (sum, share) in mixture.0.as_flattened_mut().iter_mut().zip(shares) {
                *sum += share / total;
            }
        }
        mixture
    }

    /// Gives every pair of sides a share, and keeps the total.
    fn smooth(&mut self) {
        let total = self.total();
        let alone = |sum: f32| (1.0 - ANY_SIDE) * sum / total + ANY_SIDE / SIDE_COUNT as f32;
        let rights: [f32; SIDE_COUNT] =
            std::array::from_fn(|right| alone(self.0.iter().map(|row| row[right]).sum()));
        for row in &mut self.0 {
            let left = alone(row.iter().sum());
            for (share, right) in row.iter_mut().zip(rights) {
                *share = (1.0 - FREE_PAIRING) * *share + FREE_PAIRING * total * left * right;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sides(left: &str, right: &str) -> Sides {
        Sides { left: read_side(left).unwrap(), right: read_side(right).unwrap() }
    }

    #[test]
    fn each_sign_is_likeliest_where_it_belongs() {
        for (left, right, expected) in [
            ("word", "ending", '’'),
            ("year", "year", '–'),
            ("comma", "spaced word", '”'),
            ("item", "spaced capitalised", '•'),
        ] {
            let share = |sign: &Sign| sign.shares.at(sides(left, right));
            let best = CONVENTIONS.signs.iter().max_by(|a, b| share(a).total_cmp(&share(b)));
            assert_eq!(best.unwrap().character, Some(expected));
        }
    }

    #[test]
    fn a_mark_has_shares_that_sum_to_one_and_may_stand_anywhere() {
        for mark in "#_?*".chars().map(Mark::of) {
            let single = CONVENTIONS.of_mark(&mark, false);
            let total = single.total() + CONVENTIONS.of_mark(&mark, true).total();
            assert!((total - 1.0).abs() < 0.1, "{}: {total}", mark.character);
            assert!(single.0.as_flattened().iter().all(|&share| share > 0.0));
        }
    }

    #[test]
    fn a_side_that_only_the_script_knows_is_a_fault() {
        assert!(Conventions::read("heading\nmark\t#\tword\tword\t5").is_some());
        assert!(Conventions::read("heading\nmark\t#\tverb\tword\t5").is_none());
    }
}
