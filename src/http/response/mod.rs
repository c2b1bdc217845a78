//! From a result or an error to a reply's bytes.

pub mod advice;
pub mod encode;
pub mod error;
