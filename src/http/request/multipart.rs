//! Splits a `multipart/form-data` body that is already in memory.

use std::convert::Infallible;

use axum::body::Bytes;
use futures_util::{FutureExt, stream};

use crate::diagnostic::{Code, Diagnostic};
use crate::fields::{Field, MOST_FIELDS, Origin};
use crate::http::media_type::MediaType;

pub fn fields(content_type: &MediaType, body: Bytes) -> Result<Vec<Field<'static>>, Diagnostic> {
    let boundary = content_type.parameter("boundary");
    let boundary = boundary.ok_or_else(|| malformed(multer::Error::NoBoundary))?;
    let mut multipart = multer::Multipart::new(stream::iter([Ok::<_, Infallible>(body)]), boundary);
    let read = async {
        let mut fields = Vec::new();
        while fields.len() <= MOST_FIELDS
            && let Some(part) = multipart.next_field().await.map_err(malformed)?
        {
            let unnamed =
                || Diagnostic::invalid_request("a part's name is missing, or is not UTF-8");
            let name = part.name().ok_or_else(unnamed)?.to_owned();
            let charset = MediaType::of_content(part.headers()).charset()?;
            let bytes = Vec::from(part.bytes().await.map_err(malformed)?);
            fields.push(Field::new(name, Origin::Part, bytes, charset));
        }
        Ok(fields)
    };
    // The parser waits only for bytes that will never come.
    read.now_or_never().unwrap_or_else(|| Err(malformed(multer::Error::IncompleteStream)))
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
