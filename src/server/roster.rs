//! All open connections, and who has to leave when time is up, or memory or places are short.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::Router;
use tokio::time::sleep;

use super::activity::{Activity, Order, Phase, State, WaitsFor};
use crate::api::{self, App};

/// How often all connections are looked at.
const ROUND: Duration = Duration::from_millis(100);

/// A client may stall for this long while others wait for what it holds.
pub(super) const SHORT_STALL: Duration = Duration::from_secs(1);

/// The time that a last answer, such as a stalled upload's 408, gets to go out.
const LAST_WORD: Duration = Duration::from_millis(300);

pub(super) struct Roster {
    pub app: Arc<App>,
    pub refusals: Router,
    /// Those that have not been told to leave, by their addresses in memory.
    all: Mutex<HashMap<usize, Arc<Activity>>>,
    is_draining: AtomicBool,
}

/// One connection's entry, which is removed when this is dropped.
pub(super) struct Place {
    pub roster: Arc<Roster>,
    pub activity: Arc<Activity>,
}

impl Roster {
    pub fn new(app: Arc<App>) -> Roster {
        Roster {
            refusals: api::refusals(app.clone()),
            app,
            all: Mutex::default(),
            is_draining: AtomicBool::new(false),
        }
    }

    /// `None` if the cap is reached and every connection is moving.
    pub fn admit(self: &Arc<Self>) -> Option<Place> {
        let is_full = self.all().len() >= self.app.budget.connections;
        if is_full && !self.replace_stalest() {
            self.app.metrics.count_dropped_connection("full");
            return None;
        }
        let activity = Arc::new(Activity::new());
        self.all()
            .insert(Arc::as_ptr(&activity).addr(), activity.clone());
        self.app.metrics.connections_active.inc();
        Some(Place {
            roster: self.clone(),
            activity,
        })
    }

    /// One that is queued may go too, or a crowd in the queue would keep health checks out.
    pub fn replace_stalest(&self) -> bool {
        let now = Instant::now();
        let replaceable =
            self.select(
                |state| match state.is_idle() || state.phase == Phase::Queued {
                    true => Some(state.moved),
                    false => state
                        .stalled_since()
                        .filter(|&since| now - since >= SHORT_STALL),
                },
            );
        let stalest = replaceable.into_iter().min_by_key(|&(since, _)| since);
        stalest
            .map(|(_, key)| self.dismiss(key, Some("replaced")))
            .is_some()
    }

    pub fn drain(&self) {
        self.is_draining.store(true, Relaxed);
        self.all()
            .values()
            .for_each(|activity| activity.order(Order::Finish));
    }

    /// Never completes.
    pub async fn watch(&self) {
        loop {
            sleep(ROUND).await;
            self.end_overdue();
            self.free_memory();
        }
    }

    fn end_overdue(&self) {
        let (now, timeout) = (Instant::now(), self.app.limits.idle_timeout);
        let is_draining = self.is_draining.load(Relaxed);
        let overdue = self.select(|state| match state.longest_wait() {
            Some(since) if now - since >= timeout.saturating_add(LAST_WORD) => {
                Some(Some("stalled"))
            }
            None if state.is_idle() && now - state.moved >= timeout => Some(Some("idle")),
            None if state.is_idle() && is_draining && now - state.moved >= LAST_WORD => Some(None),
            _ => None,
        });
        overdue
            .into_iter()
            .for_each(|(reason, key)| self.dismiss(key, reason));
    }

    /// Drops as many stalled holders of memory as there are clients that wait for it.
    fn free_memory(&self) {
        let (now, budget) = (Instant::now(), &self.app.budget);
        let waiting = budget.pools().iter().map(|pool| pool.waiting()).sum();
        let holds_what_is_wanted = |state: &State| {
            let wanted = match state.phase {
                Phase::Http1 => budget.http1.waiting(),
                Phase::Http2 => budget.http2.waiting(),
                Phase::Probe => budget.probes.waiting(),
                Phase::Silent | Phase::Queued => 0,
            };
            let uploads = budget.uploads.waiting() + budget.documents.waiting();
            wanted > 0
                || state.waits_for(WaitsFor::Reader) && budget.downloads.waiting() > 0
                || state.waits_for(WaitsFor::Upload) && uploads > 0
        };
        let mut stalled = self.select(|state| {
            state
                .stalled_since()
                .filter(|&since| now - since >= SHORT_STALL && holds_what_is_wanted(state))
        });
        stalled.sort_unstable();
        stalled
            .into_iter()
            .take(waiting)
            .for_each(|(_, key)| self.dismiss(key, Some("memory")));

        // A busy HTTP/2 connection must not keep its lease from those who wait until they give up.
        for activity in self.all().values().filter(|_| budget.http2.waiting() > 0) {
            let State {
                phase, phase_began, ..
            } = *activity.state();
            if phase == Phase::Http2 && now - phase_began >= self.app.limits.idle_timeout / 2 {
                activity.order(Order::Finish);
            }
        }
    }

    fn select<T>(&self, pick: impl Fn(&State) -> Option<T>) -> Vec<(T, usize)> {
        let pick =
            |(&key, activity): (&usize, &Arc<Activity>)| Some((pick(&activity.state())?, key));
        self.all().iter().filter_map(pick).collect()
    }

    fn dismiss(&self, key: usize, reason: Option<&'static str>) {
        if let Some(activity) = self.all().remove(&key) {
            activity.order(Order::Leave);
            reason
                .into_iter()
                .for_each(|reason| self.app.metrics.count_dropped_connection(reason));
        }
    }

    fn all(&self) -> MutexGuard<'_, HashMap<usize, Arc<Activity>>> {
        self.all.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.roster
            .all()
            .remove(&Arc::as_ptr(&self.activity).addr());
        self.roster.app.metrics.connections_active.dec();
    }
}
