//! One client's connection: deadlines for its headers and its downloads, and a gentle close.

use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{Sleep, sleep, timeout};

use super::Config;

/// Bounds a request's headers, and the memory that a connection holds outside the budget.
const BUFFER_BYTES: usize = 32 * 1024;
/// When closing: how long to wait for more bytes, and how long to go on discarding them.
const LINGER: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(5));

pub async fn serve(
    mut stream: TcpStream,
    router: Router,
    config: &Config,
    mut stop: watch::Receiver<()>,
) {
    let _ = stream.set_nodelay(true);
    {
        let io = Timed { stream: &mut stream, limit: config.transfer_timeout, deadline: None };
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(config.header_timeout)
                .max_buf_size(BUFFER_BYTES)
                .serve_connection(TokioIo::new(io), TowerToHyperService::new(router))
        );
        let result = tokio::select! {
            biased;
            result = connection.as_mut() => result,
            _ = stop.changed() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        };
        if let Err(error) = result {
            tracing::debug!(%error, "connection lost");
        }
    }
    linger(stream).await;
}

/// Closing with bytes unread resets the connection, and a client that is still uploading would
/// lose the refusal that it was sent.
async fn linger(mut stream: TcpStream) {
    let mut scrap = vec![0; BUFFER_BYTES];
    let discard =
        async { while let Ok(Ok(1..)) = timeout(LINGER.0, stream.read(&mut scrap)).await {} };
    let _ = timeout(LINGER.1, discard).await;
}

/// Fails a write once a reply has been held up for `limit`, however slowly it trickles out.
struct Timed<'a> {
    stream: &'a mut TcpStream,
    limit: Duration,
    deadline: Option<Pin<Box<Sleep>>>,
}

impl AsyncRead for Timed<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buf)
    }
}

impl AsyncWrite for Timed<'_> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, buf: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(buf)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bufs: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(cx, bufs);
        if written.is_ready() {
            return written;
        }
        let limit = self.limit;
        let deadline = self.deadline.get_or_insert_with(|| Box::pin(sleep(limit)));
        deadline.as_mut().poll(cx).map(|()| Err(io::ErrorKind::TimedOut.into()))
    }

    /// So hyper holds a reply's own bytes until they are sent, and with them its lease.
    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes only when all that it had to write is written.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.deadline = None;
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
