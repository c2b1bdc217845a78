//! A *layout* gives each mark of a stretch its role, and so says where the words are: `sure#` is one
//! word of five letters, or `sure` and a sign.

use super::cause::{Cause, Role, Slot};
use crate::language::text::BLANK;

/// Of the layouts under one cause, so many are kept: those that change their role least often.
const MOST_LAYOUTS: usize = 24;
/// A longer run of marks is a rule, or a word of another script.
const LONGEST_RUN: usize = 10;
const MOST_REAL_BESIDE_DAMAGE: usize = 2;
const MOST_LOST_IN_A_ROW: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub slots: Vec<Slot>,
}

/// Those that any of the causes allows. The first has only real marks.
pub fn layouts(stretch: &str, causes: &[Cause]) -> Vec<Layout> {
    let mut all = under(Cause::Nothing, stretch);
    for &cause in causes.iter().filter(|&&cause| cause != Cause::Nothing) {
        for layout in under(cause, stretch) {
            if !all.contains(&layout) {
                all.push(layout);
            }
        }
    }
    all
}

fn under(cause: Cause, stretch: &str) -> Vec<Layout> {
    let runs = stretch.as_bytes().split(|&byte| byte != BLANK).filter(|run| !run.is_empty());
    let mut beam = vec![Layout::default()];
    for run in runs {
        let cuts = cuts(cause, run.len());
        let mut longer = Vec::with_capacity(beam.len() * cuts.len());
        for layout in &beam {
            longer.extend(cuts.iter().map(|cut| layout.followed_by(&cut.slots)));
        }
        beam = simplest(longer);
    }
    beam
}

/// The layouts of one run of marks.
fn cuts(cause: Cause, marks: usize) -> Vec<Layout> {
    let real =
        |marks: usize| Layout { slots: vec![Slot { role: Role::Real, marks: marks as u32 }] };
    let mut cuts = vec![real(marks)];
    if marks > LONGEST_RUN {
        return cuts;
    }
    // Real marks come before the damage or after it, as in `?”` and `”?`.
    for damaged in (1..=marks).rev() {
        for damage in damaged_runs(cause, damaged, MOST_LOST_IN_A_ROW) {
            if damaged == marks {
                cuts.push(damage);
            } else if marks - damaged <= MOST_REAL_BESIDE_DAMAGE {
                let rest = real(marks - damaged);
                cuts.push(rest.followed_by(&damage.slots));
                cuts.push(damage.followed_by(&rest.slots));
            }
        }
    }
    simplest(cuts)
}

/// The ways for so many marks to be all damage, with at most so many lost characters.
fn damaged_runs(cause: Cause, marks: usize, most_lost: usize) -> Vec<Layout> {
    if marks == 0 {
        return vec![Layout::default()];
    }
    let mut runs = Vec::new();
    let Some(most_lost) = most_lost.checked_sub(cause.is_loss().into()) else { return runs };
    for effect in cause.effects() {
        for &width in effect.widths.iter().filter(|&&width| width as usize <= marks) {
            let last = Slot { role: effect.role, marks: width };
            let before = damaged_runs(cause, marks - width as usize, most_lost);
            runs.extend(before.iter().map(|layout| layout.followed_by(&[last])));
        }
    }
    runs
}

fn simplest(mut layouts: Vec<Layout>) -> Vec<Layout> {
    if layouts.len() > MOST_LAYOUTS {
        layouts.sort_by_cached_key(Layout::changes);
        layouts.truncate(MOST_LAYOUTS);
    }
    layouts
}

impl Layout {
    fn followed_by(&self, slots: &[Slot]) -> Self {
        Self { slots: [&self.slots, slots].concat() }
    }

    fn changes(&self) -> usize {
        self.slots.array_windows().filter(|[first, second]| first.role != second.role).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As a letter for each role, and a count of marks.
    fn shown(stretch: &str, cause: Cause) -> Vec<String> {
        let show = |slot: &Slot| format!("{:.1}{}", format!("{:?}", slot.role), slot.marks);
        layouts(stretch, &[cause]).iter().map(|it| it.slots.iter().map(show).collect()).collect()
    }

    #[test]
    fn each_mark_is_real_or_what_the_cause_makes() {
        assert_eq!(shown("a#b##", Cause::Nothing), ["R1R2"]);
        assert_eq!(shown("a#b#", Cause::HiddenLetters), ["R1R1", "R1B1", "B1R1", "B1B1"]);
        assert_eq!(shown("caf#", Cause::LostCharacters), ["R1", "A1", "S1"]);
    }

    #[test]
    fn bytes_make_one_character_of_several_marks() {
        assert_eq!(shown("caf#", Cause::LostBytes), ["R1"]);
        let question_and_quote = "R1S3".to_string();
        assert!(shown("why####", Cause::LostBytes).contains(&question_and_quote));
    }

    #[test]
    fn many_marks_have_few_layouts_and_the_plainest_are_among_them() {
        assert_eq!(shown(&"#".repeat(72), Cause::HiddenLetters), ["R72"]);
        let found = shown(&"a#".repeat(30), Cause::HiddenLetters);
        assert!(found.len() <= MOST_LAYOUTS);
        assert!(found.contains(&"R1".repeat(30)) && found.contains(&"B1".repeat(30)));
    }
}
