//! What `benches/speed.py` sets a small request beside: axum handlers that read the body, do no work,
//! and send a reply that is given.
//!
//! Usage: baseline ADDRESS REPLY

use std::error::Error;

use axum::Router;
use axum::body::Bytes;
use axum::http::header::{CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::response::IntoResponse;
use axum::routing::post;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::spawn_blocking;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const TIMING: &str = "queue;dur=0.000, parse;dur=0.000, solve;dur=0.000, total;dur=0.000";

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let address = arguments.next().ok_or("no ADDRESS")?;
    let body: &'static str = arguments.next().ok_or("no REPLY")?.leak();
    let in_place = async move |_: Bytes| reply(body);
    let on_a_thread = async move |_: Bytes| {
        let body = spawn_blocking(move || body).await;
        reply(body.unwrap_or_default())
    };
    let router =
        Router::new().route("/in-place", post(in_place)).route("/on-a-thread", post(on_a_thread));

    let listener = TcpListener::bind(address).await?;
    loop {
        let (stream, _) = listener.accept().await?;
        stream.set_nodelay(true)?;
        let service = TowerToHyperService::new(router.clone());
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}

/// With the headers that the service sends.
fn reply(body: &'static str) -> impl IntoResponse {
    let standard = [(CONTENT_TYPE, "application/json"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    let own = [("server-timing", TIMING), ("x-request-id", "0123456789abcdef")];
    (standard, own, body)
}
