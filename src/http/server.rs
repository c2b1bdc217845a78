//! The accept loop, and a shutdown that ends in time.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::{Semaphore, watch};

use super::{App, Config, connection, routes};

/// Further connections wait in the kernel's backlog.
const MAX_CONNECTIONS: u32 = 4096;
/// How long requests in flight get to finish, which leaves time to flush the log within 5 s.
const GRACE: Duration = Duration::from_secs(4);

/// Serves until SIGTERM or Ctrl-C.
pub fn serve(address: SocketAddr, config: Config) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(network_threads())
        .enable_all()
        .build()?;
    let result = runtime.block_on(async {
        let stop = stop_signal()?;
        let listener = listen(address).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot listen on {address}: {error}"))
        })?;
        accept(listener, App::start(config)?, stop).await
    });
    runtime.shutdown_background();
    result
}

/// They only move bytes, and leave the rest of the cores to the pool.
fn network_threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(MAX_CONNECTIONS)
}

async fn accept(listener: TcpListener, app: &'static App, stop: impl Future) -> io::Result<()> {
    let router = routes::router(app);
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS as usize));
    let (stopping, stopped) = watch::channel(());
    tracing::info!(address = %listener.local_addr()?, "listening");

    let accept_for_ever = async {
        while let Ok(place) = places.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, _)) => {
                    let served =
                        connection::serve(stream, router.clone(), &app.config, stopped.clone());
                    tokio::spawn(async move {
                        served.await;
                        drop(place);
                    });
                }
                Err(error) => {
                    // Most often the process is out of file descriptors, which soon passes.
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(50)).await;
                }
            }
        }
    };
    tokio::select! {
        () = accept_for_ever => {}
        _ = stop => {}
    }

    drop((listener, stopping));
    tracing::info!("stopping");
    if tokio::time::timeout(GRACE, places.acquire_many(MAX_CONNECTIONS)).await.is_err() {
        tracing::warn!("closing the connections that are still open");
    }
    Ok(())
}

/// Installs the handlers at once, so that no signal after "listening" is missed.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future> {
    Ok(tokio::signal::ctrl_c())
}
