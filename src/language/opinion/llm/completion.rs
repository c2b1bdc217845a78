//! The body of a chat completion, as far as servers agree on it.

use serde::Deserialize;

pub struct Completion {
    /// Empty if the model said nothing.
    pub text: String,
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
}

#[derive(Deserialize)]
struct Body {
    choices: Vec<Choice>,
    usage: Option<Usage>,
}

#[derive(Deserialize)]
struct Choice {
    message: Message,
}

#[derive(Deserialize)]
struct Message {
    content: Option<Text>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    /// A part that holds reasoning has no `text`.
    Parts(Vec<Part>),
}

#[derive(Deserialize)]
struct Part {
    text: Option<String>,
}

#[derive(Default, Deserialize)]
struct Usage {
    prompt_tokens: Option<u64>,
    completion_tokens: Option<u64>,
}

impl Completion {
    pub fn read(body: &[u8]) -> Option<Self> {
        let Body { choices, usage } = serde_json::from_slice(body).ok()?;
        let text = match choices.into_iter().next()?.message.content {
            Some(Text::Whole(text)) => text,
            Some(Text::Parts(parts)) => parts.into_iter().filter_map(|part| part.text).collect(),
            None => String::new(),
        };
        let usage = usage.unwrap_or_default();
        Some(Self {
            text,
            prompt_tokens: usage.prompt_tokens.unwrap_or(0),
            completion_tokens: usage.completion_tokens.unwrap_or(0),
        })
    }
}
