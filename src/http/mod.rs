//! The HTTP service. A request passes through these in order:
//!
//! The [`server`] accepts it, and [`routes`] picks one of the [`handlers`]. That makes it a [`job`]:
//! the [`request`] is received and read, the core does its work on the pool, and the [`response`] is
//! encoded.

mod app;
mod catalogue;
mod handlers;
mod headers;
mod job;
mod media_type;
mod openapi;
mod pages;
mod request;
mod response;
mod routes;
mod server;

pub use app::{Config, Engines};
pub use server::serve;
pub use server::tokens::Tokens;

const VERSION: &str = env!("CARGO_PKG_VERSION");
