//! Whether a connection waits for its client or for us, and what it has been told to do.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

/// The streams of an HTTP/2 connection take turns, so one may pause this much longer than all.
const STREAM_GRACE: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// It holds no lease, since it has said nothing yet or is closing.
    Silent,
    Queued,
    Http1,
    Http2,
    Probe,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum WaitsFor {
    Us,
    Upload,
    Reader,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Order {
    Serve,
    /// Take no more requests.
    Finish,
    Leave,
}

pub(super) struct State {
    pub phase: Phase,
    pub phase_began: Instant,
    pub order: Order,
    /// When anything last happened.
    pub moved: Instant,
    /// For each request in flight: its number, and since when it waits for whom.
    requests: Vec<(u64, WaitsFor, Instant)>,
    requests_begun: u64,
    pub has_unread_upload: bool,
    /// Whether its last order came in the middle of a request.
    pub was_cut: bool,
}

impl State {
    pub fn is_idle(&self) -> bool {
        self.requests.is_empty() && self.phase != Phase::Queued
    }

    pub fn waits_for(&self, whom: WaitsFor) -> bool {
        self.requests
            .iter()
            .any(|&(_, waits_for, _)| waits_for == whom)
    }

    /// When the request that has waited longest for the client began to.
    pub fn longest_wait(&self) -> Option<Instant> {
        let waiting = self
            .requests
            .iter()
            .filter(|(_, whom, _)| *whom != WaitsFor::Us);
        waiting.map(|&(.., since)| since).min()
    }

    /// `None` while only we keep it waiting.
    pub fn stalled_since(&self) -> Option<Instant> {
        let waiting = self
            .longest_wait()
            .map(|since| self.moved.min(since + STREAM_GRACE));
        waiting.or(self.is_idle().then_some(self.moved))
    }
}

pub(super) struct Activity {
    state: Mutex<State>,
    has_order: Notify,
}

impl Activity {
    pub fn new() -> Activity {
        let now = Instant::now();
        let state = State {
            phase: Phase::Silent,
            phase_began: now,
            order: Order::Serve,
            moved: now,
            requests: Vec::new(),
            requests_begun: 0,
            has_unread_upload: false,
            was_cut: false,
        };
        Activity {
            state: Mutex::new(state),
            has_order: Notify::new(),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn enter(&self, phase: Phase) {
        let (mut state, now) = (self.state(), Instant::now());
        (state.phase, state.phase_began, state.moved) = (phase, now, now);
    }

    pub fn order(&self, order: Order) {
        let mut state = self.state();
        if state.order < order {
            (state.order, state.was_cut) = (order, !state.is_idle());
            self.has_order.notify_one();
        }
    }

    /// Completes once this order, or a harsher one, is given. Only one may wait at a time.
    pub async fn ordered(&self, order: Order) {
        while self.state().order < order {
            self.has_order.notified().await;
        }
    }
}

/// A request, for as long as any of it is held.
pub(super) struct InFlight {
    pub activity: Arc<Activity>,
    number: u64,
}

impl InFlight {
    pub fn begin(activity: &Arc<Activity>) -> Arc<InFlight> {
        let mut state = activity.state();
        state.requests_begun += 1;
        let (number, since) = (state.requests_begun, state.moved);
        state.requests.push((number, WaitsFor::Us, since));
        Arc::new(InFlight {
            activity: activity.clone(),
            number,
        })
    }

    /// Notes progress, after which the request waits for `whom`.
    pub fn moved(&self, whom: WaitsFor) {
        let (mut state, now) = (self.activity.state(), Instant::now());
        state.moved = now;
        if let Some(request) = state
            .requests
            .iter_mut()
            .find(|request| request.0 == self.number)
        {
            *request = (self.number, whom, now);
        }
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        self.activity
            .state()
            .requests
            .retain(|request| request.0 != self.number);
    }
}
