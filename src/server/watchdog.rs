//! Whether a connection has stalled, and whether it is to be dropped.
//!
//! A connection is stalled while we wait for its client: to take bytes, to send more of an upload,
//! or to send a whole request when none is in flight. So pings and a head that never ends are no
//! progress, and time that the client spends waiting for us is no stall.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};
use std::time::Duration;

use tokio::task::coop::unconstrained;
use tokio::time::{Instant, sleep};

/// At the cap on connections, a client that paused less long ago than this counts as moving.
const GRACE_AT_THE_CAP: Duration = Duration::from_millis(500);

/// The same, when memory is short.
const GRACE_FOR_MEMORY: Duration = Duration::from_secs(1);

/// Why we end a connection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dismissal {
    /// It had no request for the whole timeout.
    Idle,
    /// It stalled for the whole timeout.
    Stalled,
    /// It made room for a new connection.
    Replaced,
    /// It stalled while others waited for memory.
    Memory,
    /// It waited for memory for the whole timeout.
    Refused,
}

impl Dismissal {
    pub fn name(self) -> &'static str {
        match self {
            Dismissal::Idle => "idle",
            Dismissal::Stalled => "stalled",
            Dismissal::Replaced => "replaced",
            Dismissal::Memory => "memory",
            Dismissal::Refused => "refused",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    pub requests_begun: u64,
    pub in_flight: u32,
    /// The requests in flight whose response has not begun.
    pub unanswered: u32,
    /// Whether the latest request's body has yet to be read to its end.
    pub upload_unread: bool,
    /// Whether an HTTP/1 client is fast, in the middle of a long download.
    pub reads_fast: bool,
    pub draining: bool,
    pub dismissal: Option<Dismissal>,
}

pub(super) struct Watchdog {
    timeout: Duration,
    state: Mutex<State>,
}

struct State {
    status: Status,
    last_progress: Instant,
    /// When each [`Wait`] began. A gap is free for the next one.
    waits: Vec<Option<Instant>>,
    /// Since when the connection has waited for the memory to read requests with.
    queued_since: Option<Instant>,
    holds_memory: bool,
    asked_for_memory: bool,
    task: Waker,
}

impl Watchdog {
    pub fn new(timeout: Duration) -> Arc<Watchdog> {
        let state = State {
            status: Status::default(),
            last_progress: Instant::now(),
            waits: Vec::new(),
            queued_since: None,
            holds_memory: false,
            asked_for_memory: false,
            task: Waker::noop().clone(),
        };
        Arc::new(Watchdog { timeout, state: Mutex::new(state) })
    }

    /// Runs `work` until it ends or the connection is dismissed. The work is polled first, so a
    /// client is not blamed for what it has sent and we were too busy to read.
    pub async fn guard<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let first_look = poll_fn(|cx| {
            let mut state = self.state();
            state.task.clone_from(cx.waker());
            Poll::Ready(state.judge(self.timeout).0)
        })
        .await;
        let (mut work, mut alarm) = (pin!(work), pin!(sleep(first_look)));
        poll_fn(|cx| {
            if let Poll::Ready(outcome) = work.as_mut().poll(cx) {
                return Poll::Ready(Some(outcome));
            }
            let mut state = self.state();
            if std::mem::take(&mut state.asked_for_memory) && state.wastes_memory_since().is_some()
            {
                state.status.dismissal.get_or_insert(Dismissal::Memory);
            }
            // A busy connection has used up its turn by now, and must still hear the alarm.
            while state.status.dismissal.is_none() {
                std::task::ready!(Pin::new(&mut unconstrained(alarm.as_mut())).poll(cx));
                match state.judge(self.timeout) {
                    (Duration::ZERO, why) => state.status.dismissal = Some(why),
                    (time_left, _) => alarm.set(sleep(time_left)),
                }
            }
            Poll::Ready(None)
        })
        .await
    }

    pub fn status(&self) -> Status {
        self.state().status
    }

    pub fn update<T>(&self, change: impl FnOnce(&mut Status) -> T) -> T {
        change(&mut self.state().status)
    }

    pub fn note_progress(&self) {
        self.state().last_progress = Instant::now();
    }

    pub fn note_request_ended(&self, was_answered: bool) {
        let mut state = self.state();
        state.status.in_flight -= 1;
        state.status.unanswered -= u32::from(!was_answered);
        state.last_progress = Instant::now();
    }

    /// Notes whether the connection waits for memory, by the poll of its lease.
    pub fn note_queue(&self, lease: Poll<()>) -> Poll<()> {
        let queued_since = &mut self.state().queued_since;
        *queued_since = lease.is_pending().then(|| queued_since.unwrap_or_else(Instant::now));
        lease
    }

    pub fn note_holds_memory(&self, holds_memory: bool) {
        self.state().holds_memory = holds_memory;
    }

    /// Since when it has done nothing, if a new connection may take its place. One that has never
    /// had a request, or that waits for memory, gets no grace: a health check must find room.
    pub fn replaceable_since(&self, now: Instant) -> Option<Instant> {
        let state = self.state();
        let is_unused = state.status.requests_begun == 0;
        let stalled_since = state.stalled_since();
        stalled_since
            .filter(|&since| is_unused || now - since >= GRACE_AT_THE_CAP)
            .or(state.queued_since)
    }

    pub fn wastes_memory_since(&self) -> Option<Instant> {
        self.state().wastes_memory_since()
    }

    /// Has the connection dropped if it is still stalled after its next poll. False if it has
    /// moved already.
    pub fn ask_for_memory(&self) -> bool {
        let mut state = self.state();
        state.asked_for_memory = state.wastes_memory_since().is_some();
        state.task.wake_by_ref();
        state.asked_for_memory
    }

    pub fn dismiss(&self, why: Dismissal) {
        let mut state = self.state();
        state.status.dismissal.get_or_insert(why);
        state.task.wake_by_ref();
    }

    pub fn drain(&self) {
        let mut state = self.state();
        state.status.draining = true;
        state.task.wake_by_ref();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn stalled_since(&self) -> Option<Instant> {
        let is_idle = self.status.in_flight == 0 && self.queued_since.is_none();
        self.waits.iter().copied().chain([is_idle.then_some(self.last_progress)]).flatten().min()
    }

    fn wastes_memory_since(&self) -> Option<Instant> {
        self.stalled_since()
            .filter(|since| self.holds_memory && since.elapsed() >= GRACE_FOR_MEMORY)
    }

    /// How long the connection has left unless it moves, and why it would then be dismissed.
    fn judge(&self, timeout: Duration) -> (Duration, Dismissal) {
        let (since, why) = match (self.stalled_since(), self.queued_since) {
            (None, Some(since)) => (Some(since), Dismissal::Refused),
            (since, _) if self.waits.iter().all(Option::is_none) => (since, Dismissal::Idle),
            (since, _) => (since, Dismissal::Stalled),
        };
        (timeout.saturating_sub(since.map_or(Duration::ZERO, |since| since.elapsed())), why)
    }
}

/// One thing that we may have to wait for the client to do.
pub(super) struct Wait {
    pub watchdog: Arc<Watchdog>,
    /// Its place among the watchdog's waits, while we wait.
    index: Option<usize>,
}

impl Wait {
    pub fn new(watchdog: &Arc<Watchdog>) -> Wait {
        Wait { watchdog: watchdog.clone(), index: None }
    }

    pub fn is_waiting(&self) -> bool {
        self.index.is_some()
    }

    /// The wait begins with the first poll that is pending, and ends with one that is ready.
    pub fn note<T>(&mut self, poll: Poll<T>) -> Poll<T> {
        match poll {
            Poll::Pending => self.begin(),
            Poll::Ready(_) => self.end(),
        }
        poll
    }

    fn begin(&mut self) {
        if self.index.is_none() {
            let waits = &mut self.watchdog.state().waits;
            let index = waits.iter().position(Option::is_none).unwrap_or(waits.len());
            waits.resize(waits.len().max(index + 1), None);
            waits[index] = Some(Instant::now());
            self.index = Some(index);
        }
    }

    fn end(&mut self) {
        if let Some(index) = self.index.take() {
            let mut state = self.watchdog.state();
            state.waits[index] = None;
            state.last_progress = Instant::now();
        }
    }
}

impl Drop for Wait {
    fn drop(&mut self) {
        self.end();
    }
}
