//! Whether a connection waits for its client or for us, and what it has been told to do.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tokio::sync::OwnedSemaphorePermit;
use tokio_util::sync::CancellationToken;

pub(super) struct Activity {
    pub opened: Instant,
    /// Tells the connection to take no more requests, and to close when those in flight are done.
    pub finish: CancellationToken,
    /// Tells the connection to close now.
    pub leave: CancellationToken,
    progress: Mutex<Progress>,
}

struct Progress {
    /// When any request last moved or ended.
    last: Instant,
    requests: Vec<RequestProgress>,
    requests_begun: u64,
}

struct RequestProgress {
    number: u64,
    waits_for: Party,
    since: Instant,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Party {
    /// The request is being worked on, or waits for its turn.
    Us,
    /// The client has to send more of its upload, or to take more of its answer.
    Client,
}

pub(super) enum Standing {
    /// No request is in flight. Part of a head does not count as one.
    Idle { since: Instant },
    /// Every request waits for the client, and none has moved.
    Stalled { since: Instant },
    /// Some request waits for us.
    Working,
}

impl Activity {
    pub fn new() -> Activity {
        let now = Instant::now();
        Activity {
            opened: now,
            finish: CancellationToken::new(),
            leave: CancellationToken::new(),
            progress: Mutex::new(Progress {
                last: now,
                requests: Vec::new(),
                requests_begun: 0,
            }),
        }
    }

    pub fn standing(&self) -> Standing {
        let progress = self.progress();
        let since = progress.last;
        let waits_for_us = |request: &RequestProgress| request.waits_for == Party::Us;

        if progress.requests.is_empty() {
            Standing::Idle { since }
        } else if progress.requests.iter().any(waits_for_us) {
            Standing::Working
        } else {
            Standing::Stalled { since }
        }
    }

    /// When the request that has waited longest for the client began to wait.
    pub fn longest_wait(&self) -> Option<Instant> {
        let progress = self.progress();
        let requests = progress.requests.iter();
        requests
            .filter(|request| request.waits_for == Party::Client)
            .map(|request| request.since)
            .min()
    }

    /// Notes that the client has moved outside any request.
    pub fn note_progress(&self) {
        self.progress().last = Instant::now();
    }

    pub fn requests_in_flight(&self) -> usize {
        self.progress().requests.len()
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A request, from its head until the last byte of its answer has been sent.
pub(super) struct InFlight {
    activity: Arc<Activity>,
    number: u64,
    /// Its place within the cap on requests, if it needs one.
    _place: Option<OwnedSemaphorePermit>,
}

impl InFlight {
    pub fn begin(activity: &Arc<Activity>, place: Option<OwnedSemaphorePermit>) -> InFlight {
        let mut progress = activity.progress();
        progress.requests_begun += 1;

        let number = progress.requests_begun;
        progress.requests.push(RequestProgress {
            number,
            waits_for: Party::Us,
            since: Instant::now(),
        });
        InFlight {
            activity: activity.clone(),
            number,
            _place: place,
        }
    }

    /// Notes that the request has moved, and who has to act next.
    pub fn now_waits_for(&self, party: Party) {
        let now = Instant::now();
        let mut progress = self.activity.progress();
        progress.last = now;

        let mut requests = progress.requests.iter_mut();
        if let Some(request) = requests.find(|request| request.number == self.number) {
            request.waits_for = party;
            request.since = now;
        }
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        let mut progress = self.activity.progress();
        progress.last = Instant::now();
        progress
            .requests
            .retain(|request| request.number != self.number);
    }
}
