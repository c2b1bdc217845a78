//! All that is particular to one mark.

use super::cause::Cause;

/// What a decoder leaves for a character that it cannot read.
pub const LOST: char = char::REPLACEMENT_CHARACTER;

#[derive(Clone, Copy)]
pub struct Mark {
    pub character: char,
    /// Whose rows of the conventions say where it is set. With none, it is set as any rare sign is.
    pub conventions: Option<char>,
    /// What may have happened to a text that has it, each with its share of such texts.
    pub causes: &'static [(Cause, f32)],
    /// Whether anyone writes it on purpose. If not, one that is kept is still a doubt.
    pub is_written: bool,
    /// How usual real ones are in a damaged text, beside one that has no other reason for the mark.
    pub real_beside_damage: f32,
    /// The model's token for it. The training text has no markup, so the n-grams look through that.
    pub token: Option<&'static str>,
    /// The share of real ones that make a name with the letters beside them, as in `max_len`.
    pub share_in_names: f32,
    /// Names that everyone knows, in lower case.
    pub famous_names: &'static [&'static str],
    /// Whether a pair of them sets words off.
    pub emphasises: bool,
}

const ANY: Mark = Mark {
    character: ' ',
    conventions: None,
    causes: &[
        (Cause::Nothing, 0.3),
        (Cause::HiddenLetters, 0.4),
        (Cause::LostCharacters, 0.1),
        (Cause::LostBytes, 0.02),
        (Cause::LostLigatures, 0.18),
    ],
    is_written: true,
    real_beside_damage: 0.1,
    token: None,
    share_in_names: 0.3,
    famous_names: &[],
    emphasises: false,
};

/// People type these for a blank, and no decoder leaves them.
const TYPED: &[(Cause, f32)] = &[(Cause::Nothing, 0.5), (Cause::HiddenLetters, 0.5)];

const MARKS: [Mark; 6] = [
    Mark {
        character: '#',
        conventions: Some('#'),
        causes: TYPED,
        share_in_names: 0.5,
        famous_names: &["c#", "f#"],
        ..ANY
    },
    Mark {
        character: '_',
        conventions: Some('_'),
        causes: TYPED,
        share_in_names: 0.7,
        emphasises: true,
        ..ANY
    },
    Mark { character: '*', conventions: Some('*'), share_in_names: 0.1, emphasises: true, ..ANY },
    Mark {
        character: '?',
        conventions: Some('?'),
        causes: &[
            (Cause::Nothing, 0.5),
            (Cause::HiddenLetters, 0.22),
            (Cause::LostCharacters, 0.2),
            (Cause::LostBytes, 0.05),
            (Cause::LostLigatures, 0.03),
        ],
        real_beside_damage: 0.6,
        token: Some("?"),
        share_in_names: 0.05,
        ..ANY
    },
    Mark {
        character: LOST,
        causes: &[
            (Cause::Nothing, 0.001),
            (Cause::HiddenLetters, 0.029),
            (Cause::LostCharacters, 0.65),
            (Cause::LostBytes, 0.2),
            (Cause::LostLigatures, 0.12),
        ],
        is_written: false,
        real_beside_damage: 0.02,
        ..ANY
    },
    Mark { character: '\0', is_written: false, real_beside_damage: 0.02, ..ANY },
];

impl Mark {
    pub fn of(character: char) -> Self {
        let listed = MARKS.into_iter().find(|mark| mark.character == character);
        listed.unwrap_or(Self { character, ..ANY })
    }

    pub fn share_of(&self, cause: Cause) -> f32 {
        self.causes.iter().find(|(listed, _)| *listed == cause).map_or(0.0, |(_, share)| *share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_may_be_clean_and_the_shares_of_its_causes_sum_to_one() {
        for mark in MARKS.into_iter().chain([Mark::of('˛')]) {
            let total: f32 = mark.causes.iter().map(|(_, share)| share).sum();
            assert!((total - 1.0).abs() < 1e-5, "{}", mark.character);
            assert!(mark.causes.iter().any(|(cause, _)| *cause == Cause::Nothing));
        }
    }

    #[test]
    fn only_a_hash_and_an_underscore_are_never_a_lost_character() {
        for character in ['#', '_', '?', '*', '\0', '˛', LOST] {
            let causes = Mark::of(character).causes;
            let may_be_lost = causes.iter().any(|(cause, _)| cause.is_loss());
            assert_eq!(may_be_lost, !"#_".contains(character), "{character}");
        }
    }
}
