//! One client's connection: its requests, the deadline of each download, and a gentle close.

use std::convert::Infallible;
use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::service::Service;
use super::transfer_timer::TransferTimer;
use super::watchdog::Watchdog;
use crate::http::app::App;

/// Bounds a request's headers, and the memory that a connection holds outside the budget.
const BUFFER_BYTES: usize = 32 * 1024;
/// Left alone, Linux takes megabytes of a reply and asks for no more until most are read, so that a
/// steady reader seems to have stalled.
#[cfg(target_os = "linux")]
const UNSENT_BYTES: u32 = 64 * 1024;
/// When closing: how long to wait for more bytes, usually and if connections are running out.
const LINGER_PATIENCE: Duration = Duration::from_millis(500);
const CROWDED_LINGER_PATIENCE: Duration = Duration::from_millis(10);
/// How long to go on discarding them.
const LONGEST_LINGER: Duration = Duration::from_secs(5);

/// The stream is non-blocking, and joins the runtime that runs the future.
pub async fn serve(stream: std::net::TcpStream, service: &'static Service) {
    let Ok(mut stream) = TcpStream::from_std(stream) else { return };
    let _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(UNSENT_BYTES);
    let watchdog = Watchdog::new(service.app);
    let served = tokio::select! {
        biased;
        served = serve_requests(&mut stream, service, &watchdog) => served,
        () = watchdog.expired() => return,
    };
    match served {
        // hyper has answered with a bare 400 or 431.
        Err(error) if error.is_parse() => tracing::info!(%error, "unreadable request"),
        Err(error) => tracing::debug!(%error, "connection lost"),
        Ok(()) => {}
    }
    close(stream, service.app).await;
}

async fn serve_requests(
    stream: &mut TcpStream,
    service: &'static Service,
    watchdog: &Watchdog,
) -> hyper::Result<()> {
    let app = service.app;
    let stream = WatchedStream { stream, app, watchdog, timer: TransferTimer::new(app) };
    let handle = |request| async move {
        watchdog.head_arrived();
        let response = service.handle(request).await;
        watchdog.reply_is_ready();
        Ok::<_, Infallible>(response)
    };
    http1::Builder::new()
        .header_read_timeout(None)
        .max_buf_size(BUFFER_BYTES)
        .max_header_size(BUFFER_BYTES)
        .serve_connection(TokioIo::new(stream), service_fn(handle))
        .await
}

/// Closing with bytes unread resets the connection, and a client that is still uploading would
/// lose the refusal that it was sent. So this reads on, but only after it has shown the client the
/// close, or a request sent meanwhile would vanish in silence.
async fn close(mut stream: TcpStream, app: &App) {
    let _ = stream.shutdown().await;
    let mut discarded = vec![0; BUFFER_BYTES];
    let patience =
        if app.connections.are_crowded() { CROWDED_LINGER_PATIENCE } else { LINGER_PATIENCE };
    let discard = async {
        while let Ok(Ok(1..)) = timeout(patience, stream.read(&mut discarded)).await {
            tokio::task::yield_now().await;
        }
    };
    let _ = timeout(LONGEST_LINGER, discard).await;
}

/// Tells the watchdog what moves. It fails a write once a reply has been held up for too long, or has
/// stalled while others wait for its memory or its connection.
struct WatchedStream<'a> {
    stream: &'a mut TcpStream,
    app: &'static App,
    watchdog: &'a Watchdog,
    timer: TransferTimer,
}

impl AsyncRead for WatchedStream<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        ready!(Pin::new(&mut self.stream).poll_read(cx, buf))?;
        self.watchdog.bytes_arrived();
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for WatchedStream<'_> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, buf: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(buf)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bufs: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let Self { stream, app, timer, .. } = &mut *self;
        if let Poll::Ready(written) = Pin::new(stream).poll_write_vectored(cx, bufs)? {
            timer.moved(written);
            return Poll::Ready(Ok(written));
        }
        let is_in_the_way = || app.pool.is_short_of_memory() || app.connections.are_crowded();
        ready!(timer.poll_expiry(cx, is_in_the_way));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    /// So hyper holds a reply's own bytes until they are sent, and with them its memory.
    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes only when all that it had to write is written.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.timer.reset();
        self.watchdog.all_is_written();
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
