//! Splits a `multipart/form-data` body that is already in memory.

use std::convert::Infallible;

use futures_util::{FutureExt, stream};

use super::content::Content;
use crate::diagnostic::quote;
use crate::http::media_type::MediaType;
use crate::http::response::error::{ApiError, HttpCode};

/// What a part is called. Each is empty if it is absent or is not UTF-8.
pub struct Label {
    pub name: String,
    pub file_name: String,
}

pub fn each_part(
    content: &Content,
    mut take: impl FnMut(Label, Content) -> Result<(), ApiError>,
) -> Result<(), ApiError> {
    let boundary = content.content_type.parameter("boundary");
    let boundary = boundary.ok_or_else(|| malformed(multer::Error::NoBoundary))?;
    let mut multipart = multer::Multipart::new(
        stream::iter([Ok::<_, Infallible>(content.bytes.clone())]),
        boundary,
    );
    let read = async {
        while let Some(field) = multipart.next_field().await.map_err(malformed)? {
            let [name, file_name] =
                [field.name(), field.file_name()].map(|name| name.unwrap_or_default().to_owned());
            let content_type = MediaType::of_content(field.headers());
            let bytes = field.bytes().await.map_err(malformed)?;
            take(Label { name, file_name }, Content { bytes, content_type })?;
        }
        Ok(())
    };
    // The parser waits only for bytes that will never come.
    read.now_or_never().unwrap_or_else(|| Err(malformed(multer::Error::IncompleteStream)))
}

/// The parts with these names. Any other, such as a form's button, is only shown to `pass_over`.
pub fn named<const N: usize>(
    content: &Content,
    names: [&str; N],
    mut pass_over: impl FnMut(&Label),
) -> Result<[Option<Content>; N], ApiError> {
    let mut parts = [const { None }; N];
    each_part(content, |label, part| {
        match names.iter().position(|&wanted| wanted == label.name) {
            Some(index) => put_once(&mut parts[index], &label.name, part)?,
            None => pass_over(&label),
        }
        Ok(())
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
