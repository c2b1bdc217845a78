//! Accepts connections, and shares them among the network threads.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;

use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;
use tokio::time::sleep;

use super::connection;
use super::connections::{MAX_CONNECTIONS, RETRY_INTERVAL};
use super::service::Service;
use crate::http::app::Phase;

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(MAX_CONNECTIONS as u32)
}

/// Ends when the server is stopping, and has taken the connections that were already made.
pub async fn accept(
    listener: TcpListener,
    network: &[Runtime],
    service: &'static Service,
) -> io::Result<()> {
    let mut stopping = pin!(service.app.reached(Phase::Stopping));
    loop {
        let accepted = tokio::select! {
            biased;
            () = &mut stopping => break,
            accepted = listener.accept() => accepted,
        };
        let stream = accepted.and_then(|(stream, _)| stream.into_std());
        admit(stream, network, service).await;
    }

    // Closing the listener resets the connections in its backlog, whose requests are already sent.
    let listener = listener.into_std()?;
    for stream in listener.incoming().take(MAX_CONNECTIONS) {
        match &stream {
            Ok(stream) => stream.set_nonblocking(true)?,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
            Err(_) => {}
        }
        admit(stream, network, service).await;
    }
    Ok(())
}

async fn admit(
    accepted: io::Result<std::net::TcpStream>,
    network: &[Runtime],
    service: &'static Service,
) {
    let connections = &service.app.connections;
    let stream = match accepted {
        Ok(stream) => stream,
        Err(error) => {
            // Most often the process is out of file descriptors.
            tracing::warn!(%error, "cannot accept a connection");
            connections.ask_one_to_give_way();
            sleep(RETRY_INTERVAL).await;
            return;
        }
    };
    let place = connections.admit().await;
    let least_busy = network.iter().min_by_key(|runtime| runtime.metrics().num_alive_tasks());
    least_busy.expect("there are network threads").spawn(async move {
        connection::serve(stream, service).await;
        drop(place);
    });
}
