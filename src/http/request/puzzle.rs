//! The puzzle in a body, whichever way it was sent.

use super::content::Content;
use super::{json, multipart};
use crate::contest::input::{CaseShape, Input};
use crate::http::response::error::{ApiError, HttpCode};

pub fn read(content: &Content, shape: CaseShape) -> Result<Input<'static>, ApiError> {
    if content.is_multipart() {
        let [part] = multipart::named(content, ["input"])?;
        let part =
            part.ok_or_else(|| ApiError::invalid("the multipart body has no part named `input`"))?;
        return Ok(Input::Text(part.text()?.into_owned()));
    }
    if content.is_declared_json() {
        return json::input(content.json_text()?.as_str(), shape);
    }
    let text = content.text()?;
    // `fetch` labels any string as plain text, even JSON.
    let is_plain = content.content_type.is("text/plain");
    if json::starts_object(text.as_str()) && (!is_plain || json::is_puzzle(text.as_str())) {
        return json::input(text.as_str(), shape);
    }
    if !is_plain && text.as_str().starts_with("input=") {
        let detail = "the body starts with `input=`, but forms are never decoded";
        let hint = "send the text itself, with `curl --data-binary @FILE` or `curl -F input=@FILE`";
        return Err(ApiError::new(HttpCode::FormBody, detail).hint(hint));
    }
    Ok(Input::Text(text.into_owned()))
}

/// The memory that a puzzle takes as it waits to be solved.
pub fn held_bytes(input: &Input) -> usize {
    input.pieces().map(|piece| piece.len() + 64).sum()
}
