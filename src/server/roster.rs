//! All open connections, and who has to leave when time is up or the cap is reached.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use super::activity::{Activity, Standing};
use crate::api::App;
use crate::metrics::Dropped;

/// How often all connections are checked against the idle timeout.
const ROUND: Duration = Duration::from_millis(100);

/// At the cap, a connection is safe for this long after it last moved, so that a client has time to
/// send its request. A longer time would let a silent crowd hold up those behind it for longer.
const GRACE: Duration = Duration::from_millis(500);

/// How often a new connection that waits looks again for one to replace.
const RETRY: Duration = Duration::from_millis(10);

/// The time that a last answer, such as a stalled upload's 408, gets to go out.
const LAST_WORD: Duration = Duration::from_millis(300);

pub(super) struct Roster {
    app: Arc<App>,
    /// The connections that have not been told to leave, by their numbers.
    open: Mutex<HashMap<u64, Arc<Activity>>>,
    next_number: AtomicU64,
    seat_freed: Notify,
    /// Whether a new connection waits, and none can be replaced.
    is_crowded: AtomicBool,
    is_draining: AtomicBool,
}

/// One connection's entry, which is removed when this is dropped.
pub(super) struct Seat {
    roster: Arc<Roster>,
    number: u64,
    pub activity: Arc<Activity>,
}

impl Roster {
    pub fn new(app: Arc<App>) -> Roster {
        Roster {
            app,
            open: Mutex::default(),
            next_number: AtomicU64::new(0),
            seat_freed: Notify::new(),
            is_crowded: AtomicBool::new(false),
            is_draining: AtomicBool::new(false),
        }
    }

    /// Seats a new connection. At the cap it replaces another, or waits until it can.
    pub async fn admit(self: &Arc<Self>) -> Seat {
        while self.is_full() && !self.replace_one() {
            self.is_crowded.store(true, Relaxed);
            let _ = timeout(RETRY, self.seat_freed.notified()).await;
        }
        self.is_crowded.store(false, Relaxed);

        let number = self.next_number.fetch_add(1, Relaxed);
        let activity = Arc::new(Activity::new());
        self.open().insert(number, activity.clone());
        self.app.metrics.connections_active.inc();
        Seat {
            roster: self.clone(),
            number,
            activity,
        }
    }

    /// Dismisses the connection that has been idle longest, or else the one that has stalled
    /// longest. Tells whether there was one.
    pub fn replace_one(&self) -> bool {
        let mut open = self.open();
        let mut idle = Vec::new();
        let mut stalled = Vec::new();
        for (&number, activity) in open.iter() {
            match activity.standing() {
                Standing::Idle { since } => idle.push((since, number)),
                Standing::Stalled { since } => stalled.push((since, number)),
                Standing::Working => {}
            }
        }

        // Closing an idle connection loses nothing, while closing a stalled one cuts a transfer. So
        // if one connection in eight is idle, only an idle one may go, even if we must wait for it.
        // Fewer may just be busy clients between two requests, so then a stalled one may go too.
        let many_are_idle = idle.len() * 8 >= open.len();
        if many_are_idle {
            stalled.clear();
        }

        let longest = [idle.iter().min(), stalled.iter().min()];
        let mut candidates = longest.into_iter().flatten();
        let Some((_, number)) = candidates.find(|(since, _)| since.elapsed() >= GRACE) else {
            return false;
        };

        if let Some(activity) = open.remove(number) {
            activity.leave.cancel();
            self.app.metrics.count_dropped_connection(Dropped::Replaced);
        }
        true
    }

    /// Whether the answer that this connection is about to send should be its last. Otherwise busy
    /// connections, which are never idle or stalled, could keep new ones out for ever.
    pub fn wants_seat_of(&self, activity: &Activity) -> bool {
        self.is_crowded.load(Relaxed) && activity.opened.elapsed() >= GRACE
    }

    /// Tells every connection to finish.
    pub fn drain(&self) {
        self.is_draining.store(true, Relaxed);
        for activity in self.open().values() {
            activity.finish.cancel();
        }
    }

    pub fn requests_in_flight(&self) -> usize {
        let open = self.open();
        let counts = open.values().map(|activity| activity.requests_in_flight());
        counts.sum()
    }

    /// Dismisses the connections whose time is up.
    pub async fn watch_forever(&self) {
        loop {
            sleep(ROUND).await;
            self.open()
                .retain(|_, activity| !self.dismiss_if_overdue(activity));
        }
    }

    fn dismiss_if_overdue(&self, activity: &Activity) -> bool {
        let idle_timeout = self.app.limits.idle_timeout;
        let idle_for = match activity.standing() {
            Standing::Idle { since } => since.elapsed(),
            Standing::Stalled { .. } | Standing::Working => Duration::ZERO,
        };
        let waiting_since = activity.longest_wait();
        let stalled_for = waiting_since.map_or(Duration::ZERO, |since| since.elapsed());
        let holds_up_drain = self.is_draining.load(Relaxed) && idle_for >= LAST_WORD;

        let is_idle_too_long = idle_for >= idle_timeout;
        let is_stalled_too_long = stalled_for >= idle_timeout.saturating_add(LAST_WORD);
        if is_idle_too_long {
            self.app.metrics.count_dropped_connection(Dropped::Idle);
        } else if is_stalled_too_long {
            self.app.metrics.count_dropped_connection(Dropped::Stalled);
        }

        let must_leave = is_idle_too_long || is_stalled_too_long || holds_up_drain;
        if must_leave {
            activity.leave.cancel();
        }
        must_leave
    }

    fn is_full(&self) -> bool {
        self.open().len() >= self.app.caps.connections
    }

    fn open(&self) -> MutexGuard<'_, HashMap<u64, Arc<Activity>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.roster.open().remove(&self.number);
        self.roster.app.metrics.connections_active.dec();
        self.roster.seat_freed.notify_one();
    }
}
