//! The places for open connections. When none is free, the connection that has idled longest gives way.

use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::timeout;

use crate::pool::{Permit, Quota};

/// Further connections wait in the kernel's backlog, which holds as many.
pub const MAX_CONNECTIONS: usize = 4096;
/// How often a connection that has no place yet asks for one again.
pub const RETRY_INTERVAL: Duration = Duration::from_millis(20);

pub struct Connections {
    places: Quota,
    /// Idle connections wait on it, and are woken in the order in which they came.
    place_wanted: Notify,
}

impl Connections {
    /// Each connection takes one of the `descriptors`.
    pub fn new(descriptors: usize) -> Self {
        let places = Quota::of_count(descriptors.min(MAX_CONNECTIONS));
        Self { places, place_wanted: Notify::new() }
    }

    pub async fn admit(&'static self) -> Permit {
        if let Some(place) = self.places.try_take(1) {
            return place;
        }
        loop {
            self.ask_one_to_give_way();
            if let Ok(place) = timeout(RETRY_INTERVAL, self.places.take(1)).await {
                return place;
            }
        }
    }

    pub fn ask_one_to_give_way(&self) {
        self.place_wanted.notify_one();
    }

    pub async fn asked_to_give_way(&self) {
        self.place_wanted.notified().await;
    }

    pub fn are_full(&self) -> bool {
        self.places.available() == 0
    }

    /// Whether places are running out, so that a stalled transfer must not keep one.
    pub fn are_crowded(&self) -> bool {
        self.places.available() < self.places.capacity() / 4
    }

    pub async fn all_closed(&'static self) {
        self.places.take(self.places.capacity()).await;
    }
}
