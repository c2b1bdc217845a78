//! The signals that the server answers. As a container's first process it would ignore any other.
//!
//! Each handler is installed at once, so that no later signal is missed.

#[cfg(not(unix))]
pub use elsewhere::{Hangups, stop};
#[cfg(unix)]
pub use unix::{Hangups, stop};

#[cfg(unix)]
mod unix {
    use std::io;

    use tokio::signal::unix::{Signal, SignalKind, signal};

    /// SIGTERM or Ctrl-C.
    pub fn stop() -> io::Result<impl Future> {
        let mut terminate = signal(SignalKind::terminate())?;
        let mut interrupt = signal(SignalKind::interrupt())?;
        Ok(async move {
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
        })
    }

    /// SIGHUP, which would otherwise end the process.
    pub struct Hangups(Signal);

    impl Hangups {
        pub fn catch() -> io::Result<Self> {
            signal(SignalKind::hangup()).map(Self)
        }

        pub async fn next(&mut self) {
            self.0.recv().await;
        }
    }
}

#[cfg(not(unix))]
mod elsewhere {
    use std::io;

    pub fn stop() -> io::Result<impl Future> {
        Ok(tokio::signal::ctrl_c())
    }

    pub struct Hangups;

    impl Hangups {
        pub fn catch() -> io::Result<Self> {
            Ok(Self)
        }

        pub async fn next(&mut self) {
            std::future::pending().await
        }
    }
}
