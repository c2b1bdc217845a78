//! Decides what to do with each mark, from the probabilities of its stretch's readings.

use super::cause::Role;
use super::fit::Site;
use super::mark::Mark;
use super::reading::Reading;
use super::repertoire::{CLOSING_QUOTE, Filling, OPENING_QUOTE, other_style};

/// The probabilities that a blank needs to be filled, and a lost character to be put back.
const SURE_BLANK: f32 = 0.8;
const SURE_LOST: f32 = 0.8;
/// The share of outer quotes that are double, and of inner ones that are single. No text shows which.
const USUAL_STYLE: f32 = 0.8;

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// It hides a plain letter, with this probability.
    Blank(f32),
    /// It is itself, with this probability.
    Real(f32),
    /// It is a lost character, and the first of these is put back.
    Lost(Vec<Choice>),
    /// It is a lost character that is left as it is. There may be no guess at it.
    Left(Vec<Choice>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub filling: Filling,
    pub probability: f32,
}

impl Finding {
    /// For a mark in code or an address, which is never changed.
    pub fn in_markup(mark: char) -> Self {
        if Mark::of(mark).is_written { Self::Real(1.0) } else { Self::Left(Vec::new()) }
    }
}

/// What the readings say of one mark.
#[derive(Default)]
struct Odds {
    blank: f32,
    real: f32,
    /// The lost characters that start at it, best first.
    lost: Vec<Lost>,
}

struct Lost {
    choice: Choice,
    marks: u32,
}

/// One for each mark. `probabilities` has one for each reading of each site.
pub fn findings(sites: &[Site], mut probabilities: &[f32], mark: &Mark) -> Vec<Finding> {
    let mut findings = Vec::with_capacity(sites.len());
    let mut quotes = Quotes::default();
    for site in sites {
        if site.gap.ends_paragraph {
            quotes = Quotes::default();
        }
        let first = findings.len();
        let marks: u32 = site.readings[0].parts.iter().map(|part| part.slot.marks).sum();
        while findings.len() < first + marks as usize {
            let index = (findings.len() - first) as u32;
            Odds::at(index, &site.readings, probabilities).decide(mark, &mut quotes, &mut findings);
        }
        probabilities = &probabilities[site.readings.len()..];
    }
    findings
}

impl Odds {
    fn at(index: u32, readings: &[Reading], probabilities: &[f32]) -> Self {
        let mut odds = Self::default();
        for (reading, &probability) in readings.iter().zip(probabilities) {
            let Some((part, marks_before)) = reading.part_at(index) else { continue };
            match (part.slot.role, part.filling) {
                (Role::Blank, _) => odds.blank += probability,
                (Role::Real, _) => odds.real += probability,
                (_, Some(filling)) if marks_before == 0 => {
                    odds.add_lost(Choice { filling, probability }, part.slot.marks);
                }
                _ => {}
            }
        }
        odds.lost.sort_by(|a, b| b.choice.probability.total_cmp(&a.choice.probability));
        odds
    }

    fn add_lost(&mut self, choice: Choice, marks: u32) {
        let is_same =
            |lost: &&mut Lost| lost.choice.filling == choice.filling && lost.marks == marks;
        match self.lost.iter_mut().find(is_same) {
            Some(listed) => listed.choice.probability += choice.probability,
            None => self.lost.push(Lost { choice, marks }),
        }
    }

    /// Adds a finding for this mark, and for the others of its character.
    fn decide(self, mark: &Mark, quotes: &mut Quotes, findings: &mut Vec<Finding>) {
        let any_lost = 1.0 - self.blank - self.real;
        // A guess at a run covers all its marks, so it must leave no room for a sure one among them.
        let best = self.lost.first().filter(|lost| lost.choice.probability > 1.0 - SURE_LOST);
        if self.blank > SURE_BLANK {
            findings.push(Finding::Blank(self.blank.min(1.0)));
        } else if mark.is_written && any_lost < self.blank + self.real {
            findings.push(Finding::Real(self.real.min(1.0)));
        } else if let Some(best) = best {
            let is_sure = best.choice.probability >= SURE_LOST;
            let finding = if is_sure { Finding::Lost } else { Finding::Left };
            let as_wide = self.lost.iter().filter(|lost| lost.marks == best.marks);
            let choices = quotes.styled(as_wide.map(|lost| lost.choice).collect());
            let rest = Choice { filling: Filling::Letters(""), ..choices[0] };
            findings.push(finding(choices));
            findings.extend((1..best.marks).map(|_| finding(vec![rest])));
        } else {
            findings.push(Finding::Left(Vec::new()));
        }
    }
}

/// Those that are open in a paragraph.
#[derive(Default)]
struct Quotes {
    depth: u32,
}

impl Quotes {
    /// If the best choice is a quote, shares its probability between the two styles.
    fn styled(&mut self, mut choices: Vec<Choice>) -> Vec<Choice> {
        let Choice { filling, probability } = choices[0];
        let Filling::Character(double) = filling else { return choices };
        let Some(single) = other_style(double) else { return choices };
        self.depth = self.depth.saturating_sub((double == CLOSING_QUOTE).into());
        let [usual, other] = if self.depth == 1 { [single, double] } else { [double, single] };
        self.depth += u32::from(double == OPENING_QUOTE);

        let choice = |quote, share: f32| Choice {
            filling: Filling::Character(quote),
            probability: share * probability,
        };
        choices.retain(|it| it.filling != filling && it.filling != Filling::Character(single));
        choices.splice(..0, [choice(usual, USUAL_STYLE), choice(other, 1.0 - USUAL_STYLE)]);
        choices[1..].sort_by(|a, b| b.probability.total_cmp(&a.probability));
        choices
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::marks::mark::LOST;
    use crate::language::marks::pairing::Gap;
    use crate::language::marks::reading::Part;

    fn found(mark: char, readings: &[(&[Part], f32)]) -> Vec<Finding> {
        let probabilities: Vec<f32> =
            readings.iter().map(|(_, probability)| *probability).collect();
        let readings =
            readings.iter().map(|(parts, _)| Reading { parts: parts.to_vec(), score: 0.0 });
        let site = Site { gap: Gap::of(""), is_copy: false, readings: readings.collect() };
        findings(&[site], &probabilities, &Mark::of(mark))
    }

    fn sign(character: char) -> Part {
        Part::plain(Role::Sign, Some(character))
    }

    /// What is put in for each mark, and `?` where nothing is.
    fn restored(findings: &[Finding]) -> String {
        let put = |finding: &Finding| match finding {
            Finding::Lost(choices) => choices[0].filling.to_string(),
            _ => "?".into(),
        };
        findings.iter().map(put).collect()
    }

    #[test]
    fn a_lost_character_is_put_back_only_if_it_is_sure() {
        assert_eq!(restored(&found(LOST, &[(&[sign('–')], 0.9), (&[sign('§')], 0.1)])), "–");
        assert_eq!(restored(&found(LOST, &[(&[sign('–')], 0.6), (&[sign('§')], 0.4)])), "?");
    }

    #[test]
    fn a_mark_that_nobody_writes_is_left_but_never_real() {
        let real = [Part::plain(Role::Real, None)];
        assert_eq!(found('?', &[(&real, 1.0)]), [Finding::Real(1.0)]);
        assert_eq!(found(LOST, &[(&real, 1.0)]), [Finding::Left(Vec::new())]);
    }

    #[test]
    fn a_run_has_its_character_in_its_first_mark() {
        let mut bytes = sign('’');
        bytes.slot.marks = 3;
        let findings = found(LOST, &[(&[bytes], 1.0)]);
        assert_eq!(findings.len(), 3);
        assert_eq!(restored(&findings), "’");
    }

    #[test]
    fn inner_quotes_are_single_and_no_style_is_sure() {
        let findings = found(LOST, &[(&['“', '“', '”', '”'].map(sign), 1.0)]);
        assert_eq!(restored(&findings), "“‘’”");
        assert!(matches!(&findings[0], Finding::Lost(choices) if choices[0].probability < 0.9));
    }
}
