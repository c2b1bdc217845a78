//! The server's life: load, accept, drain, and stop in time.

mod connection;
pub mod connections;
mod listener;
pub mod metrics;
mod request_log;
mod service;
mod signals;
pub mod tokens;
pub mod transfer_timer;
mod watchdog;

use std::future::pending;
use std::io;
use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::VERSION;
use super::app::{App, Config, Phase};
use crate::problems::Problems;
use service::Service;
use signals::Hangups;

/// The most memory that solving takes, which is for wipe with one-letter words.
const WORK_PER_BODY_BYTE: usize = 17;
/// What reading a grade may take, and a suite's outputs may fill a body.
const GRADING_BYTES_PER_BODY_BYTE: usize = 8;
/// How long the refusals of abandoned requests get to reach their clients.
const REFUSAL_GRACE: Duration = Duration::from_millis(400);
/// File descriptors that no connection may take: the standard streams, the listener, a token file
/// and outgoing calls, and then the poller of each network thread.
const OWN_DESCRIPTORS: usize = 24;
const DESCRIPTORS_PER_THREAD: usize = 4;

/// Serves until SIGTERM or Ctrl-C, which also end a slow `load`.
pub fn serve(load: impl FnOnce() -> Result<(Config, Problems)> + Send + 'static) -> Result<()> {
    let network = start_network_threads()?;
    let result = network[0].block_on(load_and_serve(load, &network));
    for runtime in network {
        runtime.shutdown_background();
    }
    result
}

/// They move bytes and run the shortest jobs, and leave the rest of the cores to the pool. Each has a
/// runtime of its own, since threads that share one take turns at its one poller.
fn start_network_threads() -> io::Result<Vec<Runtime>> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut runtimes = Vec::new();
    for _ in 0..cores.div_ceil(2).max(2) {
        let mut builder = Builder::new_multi_thread();
        runtimes.push(builder.worker_threads(1).thread_name("network").enable_all().build()?);
    }
    Ok(runtimes)
}

async fn load_and_serve(
    load: impl FnOnce() -> Result<(Config, Problems)> + Send + 'static,
    network: &[Runtime],
) -> Result<()> {
    let mut stop = pin!(signals::stop()?);
    let hangups = Hangups::catch()?;
    let (loaded, loading) = oneshot::channel();
    // The thread's end has the allocator give back what loading took.
    std::thread::spawn(move || drop(loaded.send(load())));
    let (config, problems) = tokio::select! {
        loaded = loading => loaded.context("cannot load the models")??,
        _ = &mut stop => return Ok(()),
    };

    let address = config.address;
    let own_descriptors = OWN_DESCRIPTORS + DESCRIPTORS_PER_THREAD * network.len();
    let descriptors = config.open_files.saturating_sub(own_descriptors);
    let app = App::start(config, problems, descriptors).context("cannot start the workers")?;
    let listener =
        listener::listen(address).with_context(|| format!("cannot listen on {address}"))?;
    let service = Service::leak(app);
    announce(app, &listener)?;

    let served = async {
        listener::accept(listener, network, service).await?;
        app.connections.all_closed().await;
        Ok(())
    };
    tokio::select! {
        served = served => served,
        () = wind_down(app, stop) => Ok(()),
        () = reload_tokens(app, hangups) => Ok(()),
    }
}

fn announce(app: &App, listener: &TcpListener) -> io::Result<()> {
    let budget_bytes = app.config.budget_bytes();
    let address = listener.local_addr()?;
    tracing::info!(version = VERSION, budget_bytes, %address, "listening");
    let work_bytes = app.pool.largest_job();
    let max_body_bytes = app.config.max_body_bytes;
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
    Ok(())
}

/// Goes through the phases after the signal. It ends only if connections outstay the last.
async fn wind_down(app: &App, stop: impl Future) {
    stop.await;
    if !app.config.drain.is_zero() {
        app.enter(Phase::Draining);
        tracing::info!("draining");
        sleep(app.config.drain).await;
    }
    app.enter(Phase::Stopping);
    tracing::info!("stopping");
    // Each stage of a request has its own deadline, so even with no timeout the connections end.
    match app.config.shutdown_timeout {
        Some(timeout) => sleep(timeout).await,
        None => pending().await,
    }
    tracing::warn!("closing the connections that are still open");
    app.enter(Phase::Abandoning);
    sleep(REFUSAL_GRACE).await;
}

/// It never ends.
async fn reload_tokens(app: &'static App, mut hangups: Hangups) {
    loop {
        hangups.next().await;
        if let Some(tokens) = &app.config.tokens {
            let _ = tokio::task::spawn_blocking(|| tokens.reload()).await;
        }
    }
}
