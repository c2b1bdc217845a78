//! A check on the findings: prose never has many signs with no space among them.
//!
//! Such a crowd is a formula, another script, or a line whose spaces were lost. The conventions of
//! prose say nothing of those, so its signs are left.

use super::finding::Finding;
use super::repertoire::Filling;
use crate::language::text::{BLANK, blanks};

/// Between two spaces, as in `“No—no—don’t`. Marks that touch count once.
const MOST_SIGNS: usize = 4;

/// `findings` has one for each mark of the text.
pub fn leave_crowded_signs(text: &str, mut findings: &mut [Finding]) {
    for run in text.split_ascii_whitespace() {
        let marks = blanks(run.as_bytes()).count();
        let (own, later) = findings.split_at_mut(marks);
        findings = later;
        if count_signs(run.as_bytes(), own) > MOST_SIGNS {
            for finding in own.iter_mut().filter(|it| matches!(it, Finding::Lost(_))) {
                *finding = Finding::Left(Vec::new());
            }
        }
    }
}

fn count_signs(run: &[u8], findings: &[Finding]) -> usize {
    let mut count = 0;
    for (place, finding) in blanks(run).zip(findings) {
        let follows_mark = run[..place].ends_with(&[BLANK]);
        if !follows_mark && may_be_sign(finding) {
            count += 1;
        }
    }
    count
}

fn may_be_sign(finding: &Finding) -> bool {
    let (Finding::Lost(choices) | Finding::Left(choices)) = finding else { return false };
    match choices.first().map(|choice| choice.filling) {
        Some(Filling::Character(character)) => !character.is_alphabetic(),
        Some(Filling::Letters(_)) => false,
        None => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::marks::finding::Choice;

    /// How many marks are left, if each was found to be this character.
    fn left(text: &str, character: char) -> usize {
        let choice = Choice { filling: Filling::Character(character), probability: 1.0 };
        let mut findings = vec![Finding::Lost(vec![choice]); text.matches('#').count()];
        leave_crowded_signs(text, &mut findings);
        findings.iter().filter(|finding| matches!(finding, Finding::Left(_))).count()
    }

    #[test]
    fn only_the_signs_of_a_crowd_are_left() {
        assert_eq!(left("a#b a#b#c#d#e#f a#b#c#d#e", '—'), 5);
    }

    #[test]
    fn accents_and_the_bytes_of_one_sign_are_no_crowd() {
        assert_eq!(left("h#t#rog#n#it#", 'é'), 0);
        assert_eq!(left("###No###don###t###", '—'), 0);
    }
}
