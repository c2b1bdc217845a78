//! The puzzle in a body, whichever way it was sent.

use super::content::Content;
use super::{json, multipart};
use crate::contest::Problem;
use crate::contest::blank::BlankMark;
use crate::contest::input::Input;
use crate::http::response::error::{ApiError, HttpCode};

/// `blank` is the query's, which the body's own overrules.
pub fn read<P: Problem>(
    content: &Content,
    blank: Option<BlankMark>,
) -> Result<Input<'static>, ApiError> {
    let (input, own_blank) = read_body::<P>(content)?;
    Ok(input.with_blank(own_blank.or(blank)))
}

fn read_body<P: Problem>(
    content: &Content,
) -> Result<(Input<'static>, Option<BlankMark>), ApiError> {
    if content.is_multipart() {
        let [part, blank] = multipart::named(content, ["input", "blank"], |_| {})?;
        let part =
            part.ok_or_else(|| ApiError::invalid("the multipart body has no part named `input`"))?;
        let blank = blank.filter(|_| P::RESTORE.is_some()).map(|blank| {
            blank.text()?.as_str().parse().map_err(|error| ApiError::invalid(format!("{error}")))
        });
        return Ok((Input::text(part.text()?.into_owned()), blank.transpose()?));
    }
    if content.is_declared_json() {
        return json::input::<P>(content.json_text()?.as_str());
    }
    let text = content.text()?;
    // `fetch` labels any string as plain text, even JSON.
    let is_plain = content.content_type.is("text/plain");
    if json::starts_object(text.as_str()) && (!is_plain || json::is_puzzle(text.as_str())) {
        return json::input::<P>(text.as_str());
    }
    if !is_plain && text.as_str().starts_with("input=") {
        let detail = "the body starts with `input=`, but forms are never decoded";
        let hint = "send the text itself, with `curl --data-binary @FILE` or `curl -F input=@FILE`";
        return Err(ApiError::new(HttpCode::FormBody, detail).hint(hint));
    }
    Ok((Input::text(text.into_owned()), None))
}

/// The memory that a puzzle takes as it waits to be solved.
pub fn held_bytes(input: &Input) -> usize {
    input.pieces().map(|piece| piece.len() + 64).sum()
}
