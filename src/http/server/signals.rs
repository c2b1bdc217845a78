//! The signals that the server answers. As a container's first process it would ignore any other.

use std::io;

/// SIGTERM or Ctrl-C. The handlers are installed at once, so that no later signal is missed.
#[cfg(unix)]
pub fn stop() -> io::Result<impl Future> {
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
pub fn stop() -> io::Result<impl Future> {
    Ok(tokio::signal::ctrl_c())
}

/// Runs `react` on each SIGHUP, which would otherwise end the process. It may block.
#[cfg(unix)]
pub fn on_hangup(react: impl Fn() + Copy + Send + 'static) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut hangup = signal(SignalKind::hangup())?;
    tokio::spawn(async move {
        while hangup.recv().await.is_some() {
            let _ = tokio::task::spawn_blocking(react).await;
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn on_hangup(_: impl Fn()) -> io::Result<()> {
    Ok(())
}
