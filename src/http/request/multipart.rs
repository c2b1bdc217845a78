//! Splits a `multipart/form-data` body that is already in memory.

use std::convert::Infallible;

use futures_util::{FutureExt, stream};

use super::content::Content;
use crate::diagnostic::quote;
use crate::http::media_type::MediaType;
use crate::http::response::error::{ApiError, HttpCode};

/// Gives `take` each part with its name. It may pass over any, such as a form's button.
pub fn each_part(
    content: &Content,
    mut take: impl FnMut(&str, Content) -> Result<(), ApiError>,
) -> Result<(), ApiError> {
    let boundary = content.content_type.parameter("boundary");
    let boundary = boundary.ok_or_else(|| malformed(multer::Error::NoBoundary))?;
    let mut multipart = multer::Multipart::new(
        stream::iter([Ok::<_, Infallible>(content.bytes.clone())]),
        boundary,
    );
    let read = async {
        while let Some(field) = multipart.next_field().await.map_err(malformed)? {
            let (name, content_type) = (
                field.name().unwrap_or_default().to_owned(),
                MediaType::of_content(field.headers()),
            );
            take(&name, Content { bytes: field.bytes().await.map_err(malformed)?, content_type })?;
        }
        Ok(())
    };
    // The parser waits only for bytes that will never come.
    read.now_or_never().unwrap_or_else(|| Err(malformed(multer::Error::IncompleteStream)))
}

/// The parts with these names.
pub fn named<const N: usize>(
    content: &Content,
    names: [&str; N],
) -> Result<[Option<Content>; N], ApiError> {
    let mut parts = [const { None }; N];
    each_part(content, |name, part| match names.iter().position(|&wanted| wanted == name) {
        Some(index) => put_once(&mut parts[index], name, part),
        None => Ok(()),
    })?;
    Ok(parts)
}

pub fn put_once(slot: &mut Option<Content>, name: &str, part: Content) -> Result<(), ApiError> {
    match slot.replace(part) {
        Some(_) => Err(ApiError::invalid(format!("the part {} is there twice", quote(name)))),
        None => Ok(()),
    }
}

fn malformed(error: multer::Error) -> ApiError {
    let cause = match error {
        multer::Error::NoBoundary => "its content type names no boundary",
        multer::Error::IncompleteStream | multer::Error::IncompleteFieldData { .. } => {
            "it does not end with its closing boundary"
        }
        _ => "a part's headers are broken",
    };
    ApiError::new(HttpCode::MalformedMultipart, format!("the multipart body is not valid: {cause}"))
}
