//! From a request's bytes to what it asks for.

pub mod content;
pub mod gzip;
pub mod json;
mod multipart;
pub mod puzzle;
pub mod query;
pub mod submission;
pub mod upload;
