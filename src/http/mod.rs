//! The HTTP service. The [`server`] accepts a request, and [`routes`] picks its operation. The [`driver`]
//! then reads the [`request`], runs it on the pool, and has [`encode`] or [`error`] write the reply.

mod app;
mod catalogue;
mod driver;
mod encode;
mod error;
mod headers;
mod jobs;
mod media_type;
mod openapi;
mod pages;
mod request;
mod routes;
mod server;

pub use app::Config;
pub use server::serve;
pub use server::tokens::Tokens;

const VERSION: &str = env!("CARGO_PKG_VERSION");
