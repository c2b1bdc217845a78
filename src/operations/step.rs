//! How far an operation has got when it gives its worker back.

use std::pin::Pin;

use super::{Context, Reply};
use crate::diagnostic::Diagnostic;

pub enum Step<T> {
    Done(Reply<T>),
    Paused(Pause<T>),
}

/// A wait for something that needs no worker, and the work that follows it.
pub struct Pause<T> {
    /// It is dropped early if the deadline draws near, or if nobody wants the reply any more.
    pub until: Pin<Box<dyn Future<Output = ()> + Send>>,
    /// The most memory that the wait and the work after it take.
    pub bytes: usize,
    /// It runs whether or not the wait was cut short.
    pub resume: Resume<T>,
}

pub type Resume<T> = Box<dyn FnOnce(&mut Context) -> Result<Reply<T>, Diagnostic> + Send>;
