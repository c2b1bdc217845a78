//! Splits a `multipart/form-data` body that is already in memory.

use std::convert::Infallible;

use axum::body::Bytes;
use futures_util::{FutureExt, stream};
use multer::Multipart;

use crate::diagnostic::{Code, Diagnostic};
use crate::fields::{Field, MOST_FIELDS, Origin};
use crate::http::media_type::MediaType;

pub fn fields(content_type: &MediaType, body: Bytes) -> Result<Vec<Field<'static>>, Diagnostic> {
    let boundary = content_type.parameter("boundary");
    let boundary = boundary.ok_or_else(|| malformed(multer::Error::NoBoundary))?;
    let multipart = Multipart::new(stream::iter([Ok::<_, Infallible>(body)]), boundary);
    match read_parts(multipart).now_or_never() {
        Some(fields) => fields,
        // The parser waits only for bytes that will never come.
        None => Err(malformed(multer::Error::IncompleteStream)),
    }
}

async fn read_parts(mut multipart: Multipart<'_>) -> Result<Vec<Field<'static>>, Diagnostic> {
    let mut fields = Vec::new();
    while fields.len() <= MOST_FIELDS
        && let Some(part) = multipart.next_field().await.map_err(malformed)?
    {
        let Some(name) = part.name().map(str::to_owned) else {
            return Err(Diagnostic::invalid_request("a part's name is missing, or is not UTF-8"));
        };
        let charset = MediaType::of_content(part.headers()).charset()?;
        let bytes = part.bytes().await.map_err(malformed)?;
        fields.push(Field::new(name, Origin::Part, Vec::from(bytes), charset));
    }
    Ok(fields)
}

fn malformed(error: multer::Error) -> Diagnostic {
    let cause = match error {
        multer::Error::NoBoundary => "its content type names no boundary",
        multer::Error::IncompleteStream | multer::Error::IncompleteFieldData { .. } => {
            "it does not end with its closing boundary"
        }
        _ => "a part's headers are broken",
    };
    Diagnostic::new(Code::MalformedMultipart, format!("the multipart body is not valid: {cause}"))
}
