//! The LLM engine, against a mock. tests/outside/test_llama.py has a real server.

mod asking;
mod failing;
mod mock;
mod starting;

use serde_json::Value;

/// The embedded engine doubts the first blank, and is sure of the second.
const DOUBTFUL: &str = "It was a #at in the capi#al city.";
/// It is a blank however often it recurs, and a doubt with a threshold of 1.
const ONE_BLANK: &str = "It was quite dist#nt.";
const SURE: &str = "The capi#al city of the count#y.";

/// Paragraphs with one blank each. Forty of them fill a call.
fn book(paragraphs: usize) -> String {
    vec![ONE_BLANK; paragraphs].join("\n\n")
}

/// The detail of a reply's warning that the embedded engine had to answer.
fn shortfall(reply: &Value) -> Option<&str> {
    let warnings = reply["warnings"].as_array().unwrap();
    let warning = warnings.iter().find(|warning| warning["code"] == "no_second_opinion")?;
    warning["detail"].as_str()
}
