//! What a request may choose: the mark of a blank, how sure a guess must be, and the engine.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::Fill;
use crate::diagnostic::{Code, Diagnostic, quote};
use crate::fields::Fields;
use crate::language::{Engine, EngineName};

#[derive(Default, Serialize, JsonSchema)]
pub struct Options {
    #[serde(skip)]
    pub blank: BlankMark,
    #[serde(skip)]
    pub min_confidence: f32,
    /// The engine that answered.
    #[serde(serialize_with = "by_name")]
    #[schemars(with = "EngineName")]
    pub engine: Engine,
    /// What answers if `engine` cannot finish in time. There is none for an engine that was asked for.
    #[serde(skip)]
    pub fallback: Option<Engine>,
}

/// The character that stands for a hidden letter.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline)]
pub struct BlankMark(char);

impl Options {
    pub fn for_parser(fields: &mut Fields) -> Self {
        let description = "One character that marks a blank, so that `#` is ordinary text. \
                           It may be no letter, digit or whitespace.";
        Self { blank: fields.scalar("blank", description).unwrap_or_default(), ..Self::default() }
    }

    pub fn for_solver(
        fields: &mut Fields,
        Fill { embedded, neural }: &Fill,
    ) -> Result<Self, Diagnostic> {
        let options = Self::for_parser(fields);
        let description = "From 0, the default, to 1. A blank that is less sure keeps its mark.";
        let min_confidence = fields.scalar("min_confidence", description).unwrap_or(0.0);
        let description =
            "By default `neural` if it is loaded and can finish in time, or else `embedded`.";
        let (engine, fallback) = match (fields.scalar("engine", description), neural) {
            (None, Some(neural)) => (neural, Some(embedded)),
            (None | Some(EngineName::Embedded), _) => (embedded, None),
            (Some(EngineName::Neural), Some(neural)) => (neural, None),
            (Some(EngineName::Neural), None) => {
                let detail = "the neural engine is not loaded: \
                              start with `--neural-model answerdotai/ModernBERT-base`";
                return Err(Diagnostic::new(Code::EngineUnavailable, detail));
            }
        };
        if !(0.0..=1.0).contains(&min_confidence) {
            return Err(Diagnostic::invalid_request("min_confidence must be from 0 to 1"));
        }
        Ok(Self { engine: engine.clone(), fallback: fallback.cloned(), min_confidence, ..options })
    }
}

fn by_name<S: Serializer>(engine: &Engine, serializer: S) -> Result<S::Ok, S::Error> {
    engine.name().serialize(serializer)
}

impl BlankMark {
    pub fn get(self) -> char {
        self.0
    }
}

/// The statement's.
impl Default for BlankMark {
    fn default() -> Self {
        Self('#')
    }
}

impl TryFrom<String> for BlankMark {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mark = text.parse::<char>().ok().filter(|c| !c.is_alphanumeric() && !c.is_whitespace());
        let rule = "a blank must be one character that is no letter, digit or whitespace";
        mark.map(Self).ok_or_else(|| format!("{rule}, not {}", quote(&text)))
    }
}
