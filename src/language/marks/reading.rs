//! A *reading* says what each mark of a stretch stands for.

use super::cause::{Cause, Role, Slot};
use super::repertoire::Filling;
use super::sides::Sides;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub slot: Slot,
    /// None for a blank, a real mark, or a lost character that cannot be put back.
    pub filling: Option<Filling>,
    /// Of a real mark or a sign.
    pub sides: Sides,
}

#[derive(Clone, Debug)]
pub struct Reading {
    pub parts: Vec<Part>,
    /// The log-probability of its words in their context, and of its signs by the conventions. It
    /// leaves out how often the text has each role, which depends on the cause.
    pub score: f32,
}

impl Reading {
    pub fn is_allowed_by(&self, cause: Cause) -> bool {
        self.parts.iter().all(|part| cause.allows(part.slot))
    }

    pub fn is_all(&self, role: Role) -> bool {
        self.parts.iter().all(|part| part.slot.role == role)
    }

    /// The part that has a mark of the stretch, and how many of its marks come before that one.
    pub fn part_at(&self, mut mark: u32) -> Option<(&Part, u32)> {
        for part in &self.parts {
            if mark < part.slot.marks {
                return Some((part, mark));
            }
            mark -= part.slot.marks;
        }
        None
    }
}

#[cfg(test)]
impl Part {
    /// Of one mark, between two edges.
    pub fn plain(role: Role, filling: Option<char>) -> Self {
        let filling = filling.map(Filling::Character);
        Self { slot: Slot { role, marks: 1 }, filling, sides: Sides::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_is_found_in_a_part_of_several() {
        let real = Part::plain(Role::Real, None);
        let quote = Part { slot: Slot { role: Role::Sign, marks: 3 }, ..real };
        let reading = Reading { parts: vec![real, quote], score: 0.0 };
        assert_eq!(reading.part_at(0), Some((&real, 0)));
        assert_eq!(reading.part_at(3), Some((&quote, 2)));
        assert_eq!(reading.part_at(4), None);
        assert!(reading.is_allowed_by(Cause::LostBytes));
        assert!(!reading.is_allowed_by(Cause::LostCharacters));
    }
}
