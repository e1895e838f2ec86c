//! When a connection has made no progress for too long.
//!
//! Progress is a complete request head, or a byte of a body going either way. Other traffic, such
//! as HTTP/2 pings or a head that never ends, is none. So one rule covers every way to stall: each
//! request in flight must make progress in time, and with none in flight the next must arrive.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

pub(super) struct Watchdog {
    timeout: Duration,
    state: Mutex<State>,
}

struct State {
    /// When the last request ended, or the connection began.
    idle_since: Instant,
    /// The last progress of each request in flight. A gap is free for the next request.
    in_flight: Vec<Option<Instant>>,
    upload_unread: bool,
}

impl Watchdog {
    pub fn new(timeout: Duration) -> Arc<Watchdog> {
        let state =
            State { idle_since: Instant::now(), in_flight: Vec::new(), upload_unread: false };
        Arc::new(Watchdog { timeout, state: Mutex::new(state) })
    }

    /// How long until the connection is to be dropped, unless it makes progress.
    pub fn time_left(&self) -> Duration {
        let state = self.state();
        let stalest = state.in_flight.iter().flatten().min().unwrap_or(&state.idle_since);
        self.timeout.saturating_sub(stalest.elapsed())
    }

    pub fn has_requests(&self) -> bool {
        self.state().in_flight.iter().any(Option::is_some)
    }

    /// Whether a request was answered before its body had all been read.
    pub fn has_unread_upload(&self) -> bool {
        self.state().upload_unread
    }

    pub fn begin_request(self: &Arc<Self>) -> Arc<Progress> {
        let in_flight = &mut self.state().in_flight;
        let index = in_flight.iter().position(Option::is_none).unwrap_or_else(|| {
            in_flight.push(None);
            in_flight.len() - 1
        });
        in_flight[index] = Some(Instant::now());
        Arc::new(Progress { watchdog: self.clone(), index })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One request's place with the watchdog. The request is in flight until this is dropped.
pub(super) struct Progress {
    watchdog: Arc<Watchdog>,
    index: usize,
}

impl Progress {
    pub fn note(&self) {
        self.watchdog.state().in_flight[self.index] = Some(Instant::now());
    }

    pub fn note_unread_upload(&self) {
        self.watchdog.state().upload_unread = true;
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let mut state = self.watchdog.state();
        state.in_flight[self.index] = None;
        state.idle_since = Instant::now();
    }
}
