//! The server's life: load, accept, drain, and stop in time.

mod connection;
pub mod metrics;
mod request_log;
mod service;
mod signals;
pub mod tokens;
pub mod transfer_timer;

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Runtime};
use tokio::time::{sleep, timeout};

use super::VERSION;
use super::app::{App, Config, MAX_CONNECTIONS, Phase};
use crate::problems::Problems;
use service::Service;
use tokens::Tokens;

/// The most memory that solving takes, which is for wipe with one-letter words.
const WORK_PER_BODY_BYTE: usize = 17;
/// What reading a grade may take, and a suite's outputs may fill a body.
const GRADING_BYTES_PER_BODY_BYTE: usize = 8;
/// How long the refusals of abandoned requests get to reach their clients.
const REFUSAL_GRACE: Duration = Duration::from_millis(300);

/// Serves until SIGTERM or Ctrl-C, which also end a slow `load`.
pub fn serve(load: impl FnOnce() -> Result<(Config, Problems)> + Send + 'static) -> Result<()> {
    // They move bytes and run the shortest jobs, and leave the rest of the cores to the pool.
    let threads =
        std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2).max(2));
    // Each has a runtime of its own, since threads that share one take turns at its one poller.
    let runtime = |_| Builder::new_multi_thread().worker_threads(1).enable_all().build();
    let network: Vec<Runtime> = (0..threads).map(runtime).collect::<io::Result<_>>()?;
    let result = network[0].block_on(async {
        let mut stop = pin!(signals::stop()?);
        let (loaded, loading) = tokio::sync::oneshot::channel();
        // The thread's end has the allocator give back what loading took.
        std::thread::spawn(move || drop(loaded.send(load())));
        let (config, problems) = tokio::select! {
            loaded = loading => loaded.context("cannot load the models")??,
            _ = &mut stop => return Ok(()),
        };
        let address = config.address;
        let app = App::start(config, problems).context("cannot start the workers")?;
        signals::on_hangup(move || app.config.tokens.iter().for_each(Tokens::reload))?;
        let listener = listen(address).with_context(|| format!("cannot listen on {address}"))?;
        Ok(run(listener, &network, app, stop).await?)
    });
    network.into_iter().for_each(Runtime::shutdown_background);
    result
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(MAX_CONNECTIONS)
}

async fn run(
    listener: TcpListener,
    network: &[Runtime],
    app: &'static App,
    stop: impl Future,
) -> io::Result<()> {
    let service = Service::leak(app);
    let budget_bytes = app.config.budget_bytes();
    tracing::info!(version = VERSION, budget_bytes, address = %listener.local_addr()?, "listening");
    let (work_bytes, max_body_bytes) = (app.pool.largest_job(), app.config.max_body_bytes);
    if work_bytes / WORK_PER_BODY_BYTE < max_body_bytes {
        tracing::warn!(
            work_bytes,
            max_body_bytes,
            "the memory limit is too low for the largest inputs, which will get a 413"
        );
    }
    if work_bytes < GRADING_BYTES_PER_BODY_BYTE * max_body_bytes {
        tracing::warn!(work_bytes, "the memory limit is too low to grade a whole suite");
    }
    let drained = async {
        stop.await;
        if !app.config.drain.is_zero() {
            app.phase.send_replace(Phase::Draining);
            tracing::info!("draining");
            sleep(app.config.drain).await;
        }
    };
    tokio::select! {
        () = accept(&listener, network, service) => {}
        () = drained => {}
    }

    // Closing the listener resets the connections in its backlog, whose requests are already sent.
    let listener = listener.into_std()?;
    let backlog: Vec<_> =
        listener.incoming().map_while(Result::ok).take(MAX_CONNECTIONS as usize).collect();
    drop(listener);
    for stream in backlog {
        stream.set_nonblocking(true)?;
        tokio::spawn(connection::serve(stream, service));
    }

    app.phase.send_replace(Phase::Stopping);
    tracing::info!("stopping");
    // Each stage of a request has its own deadline, so even with no timeout this ends.
    if timeout(app.config.shutdown_timeout.unwrap_or(Duration::MAX), app.phase.closed())
        .await
        .is_err()
    {
        tracing::warn!("closing the connections that are still open");
        app.phase.send_replace(Phase::Abandoning);
        let _ = timeout(REFUSAL_GRACE, app.phase.closed()).await;
    }
    Ok(())
}

async fn accept(listener: &TcpListener, network: &[Runtime], service: &'static Service) {
    for runtime in network.iter().cycle() {
        let permit = service.app.connections.acquire().await;
        match listener.accept().await.and_then(|(stream, _)| stream.into_std()) {
            Ok(stream) => {
                let served = connection::serve(stream, service);
                runtime.spawn(async move {
                    served.await;
                    drop(permit);
                });
            }
            Err(error) => {
                // Most often the process is out of file descriptors, which soon passes.
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(50)).await;
            }
        }
    }
}
