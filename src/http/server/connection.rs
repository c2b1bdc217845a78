//! One client's connection: deadlines for its headers and its downloads, and a gentle close.

use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::task::{Context, Poll};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::service::Service;
use super::transfer_timer::TransferTimer;
use crate::http::app::{App, Phase};

/// Bounds a request's headers, and the memory that a connection holds outside the budget.
const BUFFER_BYTES: usize = 32 * 1024;
/// Left alone, Linux takes megabytes of a reply and asks for no more until most are read, so that a
/// steady reader seems to have stalled.
#[cfg(target_os = "linux")]
const UNSENT_BYTES: u32 = 64 * 1024;
/// When the server stops, an idle connection stays open this long. A client that is using it sends
/// one more request in that time, and is told by the reply to go, so it never meets a closed socket.
const IDLE_GRACE: Duration = Duration::from_millis(500);
/// When closing: how long to wait for more bytes, and how long to go on discarding them.
const LINGER: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(5));

/// The stream is non-blocking, and joins the runtime that runs the future.
pub fn serve(stream: std::net::TcpStream, service: &'static Service) -> impl Future<Output = ()> {
    // Taken before the task runs, so that a server that is stopping waits for it.
    let is_open = service.app.phase.subscribe();
    async move {
        let Ok(mut stream) = TcpStream::from_std(stream) else { return };
        let _ = stream.set_nodelay(true);
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(UNSENT_BYTES);
        match serve_requests(&mut stream, service).await {
            // hyper has answered with a bare 400 or 431.
            Err(error) if error.is_parse() => tracing::info!(%error, "unreadable request"),
            Err(error) => tracing::debug!(%error, "connection lost"),
            Ok(()) => {}
        }
        close(stream, service.app).await;
        drop(is_open);
    }
}

async fn serve_requests(stream: &mut TcpStream, service: &'static Service) -> hyper::Result<()> {
    let app = service.app;
    let io = TimedStream { stream, app, timer: TransferTimer::new(app) };
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(app.config.header_timeout)
            .max_buf_size(BUFFER_BYTES)
            .max_header_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(io), service_fn(|request| service.handle(request)))
    );
    let stopping = async {
        app.reached(Phase::Stopping).await;
        sleep(
            app.config.shutdown_timeout.map_or(IDLE_GRACE, |timeout| IDLE_GRACE.min(timeout / 2)),
        )
        .await;
    };
    tokio::select! {
        biased;
        result = connection.as_mut() => result,
        () = stopping => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    }
}

/// Closing with bytes unread resets the connection, and a client that is still uploading would
/// lose the refusal that it was sent. So this reads on, but only after it has shown the client the
/// close, or a request sent meanwhile would vanish in silence.
async fn close(mut stream: TcpStream, app: &App) {
    let _ = stream.shutdown().await;
    let mut discarded = vec![0; BUFFER_BYTES];
    let patience = if app.is_crowded() { LINGER.0 / 50 } else { LINGER.0 };
    let discard = async {
        while let Ok(Ok(1..)) = timeout(patience, stream.read(&mut discarded)).await {
            tokio::task::yield_now().await;
        }
    };
    let _ = timeout(LINGER.1, discard).await;
}

/// Fails a write once a reply has been held up for too long, or has stalled while work waits for
/// its memory.
struct TimedStream<'a> {
    stream: &'a mut TcpStream,
    app: &'static App,
    timer: TransferTimer,
}

impl AsyncRead for TimedStream<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buf: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buf)
    }
}

impl AsyncWrite for TimedStream<'_> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, buf: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(buf)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bufs: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let Self { stream, app, timer } = &mut *self;
        match Pin::new(stream).poll_write_vectored(cx, bufs) {
            Poll::Ready(written) => Poll::Ready(written.inspect(|&bytes| timer.moved(bytes))),
            Poll::Pending => timer
                .poll_expiry(cx, || app.pool.is_short() || app.is_crowded())
                .map(|_| Err(io::ErrorKind::TimedOut.into())),
        }
    }

    /// So hyper holds a reply's own bytes until they are sent, and with them its memory.
    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes only when all that it had to write is written.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.timer = TransferTimer::new(self.app);
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
