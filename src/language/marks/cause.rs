//! What may have happened to a text, and what each of those things lets a mark be.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Every mark is real, or is damage of a kind that is not known here.
    Nothing,
    /// Letters were hidden at random, as in the contest: `sec#nd`.
    HiddenLetters,
    /// Each character outside some charset left a mark: `don?t`.
    LostCharacters,
    /// Each byte of such a character's UTF-8 did: `don???t`.
    LostBytes,
    /// A PDF's font did not say which letters its ligatures join: `o?ce`.
    LostLigatures,
}

/// What a mark stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Itself.
    Real,
    /// A plain letter, which the decoder will pick.
    Blank,
    /// A letter with an accent.
    Accent,
    Ligature,
    /// A lost character that is no part of a word.
    Sign,
}

pub const ROLE_COUNT: usize = Role::Sign as usize + 1;

/// Marks that stand for one thing: a character, or a run of real marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub role: Role,
    pub marks: u32,
}

/// One of the ways in which a cause spoils a text.
pub struct Effect {
    pub role: Role,
    /// How many marks one character may leave.
    pub widths: &'static [u32],
    pub prior: Prior,
}

/// A gamma distribution over a role's rate. A text's counts are added to these.
#[derive(Clone, Copy)]
pub struct Prior {
    /// Under 1, the role is often absent, so its first use in a text costs more than the next.
    pub count: f32,
    /// Chances to occur: letters for a blank, and words for the other roles.
    pub exposure: f32,
}

const ONE_MARK: &[u32] = &[1];
const BLANKS: Prior = Prior { count: 0.8, exposure: 16.0 };
const ACCENTS: Prior = Prior { count: 0.1, exposure: 8.0 };
const SIGNS: Prior = Prior { count: 0.4, exposure: 8.0 };
const LIGATURES: Prior = Prior { count: 1.0, exposure: 30.0 };
/// Of a kind of loss that only sometimes goes with a cause.
const INCIDENTAL: Prior = Prior { count: 0.02, exposure: 8.0 };

impl Cause {
    /// A text may have real marks too, whatever happened to it.
    pub fn effects(self) -> &'static [Effect] {
        match self {
            Self::Nothing => &[],
            Self::HiddenLetters => &[Effect { role: Role::Blank, widths: ONE_MARK, prior: BLANKS }],
            Self::LostCharacters => &[
                Effect { role: Role::Accent, widths: ONE_MARK, prior: ACCENTS },
                Effect { role: Role::Sign, widths: ONE_MARK, prior: SIGNS },
            ],
            Self::LostBytes => &[
                Effect { role: Role::Accent, widths: &[2], prior: ACCENTS },
                Effect { role: Role::Ligature, widths: &[3], prior: INCIDENTAL },
                Effect { role: Role::Sign, widths: &[2, 3, 4], prior: SIGNS },
            ],
            Self::LostLigatures => &[
                Effect { role: Role::Ligature, widths: ONE_MARK, prior: LIGATURES },
                Effect { role: Role::Accent, widths: ONE_MARK, prior: INCIDENTAL },
                Effect { role: Role::Sign, widths: ONE_MARK, prior: INCIDENTAL },
            ],
        }
    }

    pub fn allows(self, slot: Slot) -> bool {
        let leaves =
            |effect: &Effect| effect.role == slot.role && effect.widths.contains(&slot.marks);
        slot.role == Role::Real || self.effects().iter().any(leaves)
    }

    /// Whether it loses characters other than plain letters.
    pub fn is_loss(self) -> bool {
        !matches!(self, Self::Nothing | Self::HiddenLetters)
    }
}

impl Role {
    pub fn is_in_word(self) -> bool {
        matches!(self, Self::Blank | Self::Accent | Self::Ligature)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_allows_real_marks_and_its_own_damage() {
        let slot = |role, marks| Slot { role, marks };
        assert!(Cause::Nothing.allows(slot(Role::Real, 7)));
        assert!(!Cause::Nothing.allows(slot(Role::Blank, 1)));
        assert!(!Cause::LostCharacters.allows(slot(Role::Blank, 1)));
        assert!(!Cause::LostCharacters.allows(slot(Role::Sign, 3)));
        assert!(Cause::LostBytes.allows(slot(Role::Sign, 3)));
        assert!(!Cause::LostBytes.allows(slot(Role::Accent, 1)));
    }
}
