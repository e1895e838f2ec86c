//! All open connections, and who makes room when there are too many or memory is short.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};

use super::Server;
use super::watchdog::{Dismissal, Watchdog};
use crate::budget::Budget;

/// How often a shortage of memory is looked into while it lasts.
const ROUND: Duration = Duration::from_millis(50);

/// One look at every connection finds this many to replace, so a flood of new ones is not slowed.
const SHORTLIST: usize = 64;

#[derive(Default)]
pub(super) struct Roster {
    /// By each watchdog's address.
    watchdogs: Mutex<HashMap<usize, Arc<Watchdog>>>,
    /// Who is to be replaced next, the stalest last, unless they have moved since.
    shortlist: Mutex<Vec<(Instant, usize)>>,
    departure: Notify,
}

/// One connection's entry, which is removed when this is dropped.
pub(super) struct Place {
    pub server: Arc<Server>,
    pub watchdog: Arc<Watchdog>,
    roster: Arc<Roster>,
}

impl Roster {
    /// `None` if the cap is reached and every connection is moving.
    pub fn admit(self: &Arc<Self>, server: &Arc<Server>) -> Option<Place> {
        let is_full = self.watchdogs().len() >= server.most_connections;
        if is_full && !self.replace_stalest() {
            return None;
        }
        let watchdog = Watchdog::new(server.limits.idle_timeout);
        self.watchdogs().insert(key(&watchdog), watchdog.clone());
        server.metrics.connections_active.inc();
        Some(Place { server: server.clone(), watchdog, roster: self.clone() })
    }

    pub fn replace_stalest(&self) -> bool {
        let (mut watchdogs, now) = (self.watchdogs(), Instant::now());
        let mut shortlist = self.shortlist.lock().unwrap_or_else(PoisonError::into_inner);
        let since_of = |key: &usize| watchdogs.get(key)?.replaceable_since(now);
        while shortlist.pop_if(|(since, key)| since_of(key) != Some(*since)).is_some() {}
        if shortlist.is_empty() {
            let all =
                watchdogs.iter().filter_map(|(&key, dog)| Some((dog.replaceable_since(now)?, key)));
            let mut all: Vec<_> = all.collect();
            all.sort_unstable();
            shortlist.extend(all.iter().take(SHORTLIST).rev());
        }
        let replaced = shortlist.pop().and_then(|(_, key)| watchdogs.remove(&key));
        replaced.inspect(|watchdog| watchdog.dismiss(Dismissal::Replaced)).is_some()
    }

    /// While anyone waits for memory, drops the connections that hold some and have stalled, the
    /// stalest first. Never completes.
    pub async fn free_memory(&self, budget: &Budget) {
        loop {
            budget.shortage().await;
            let mut stalled: Vec<_> = (self.watchdogs().values())
                .filter_map(|watchdog| Some((watchdog.wastes_memory_since()?, watchdog.clone())))
                .collect();
            stalled.sort_by_key(|&(since, _)| since);
            for (_, watchdog) in stalled.into_iter().take_while(|_| budget.is_short()) {
                let departure = self.departure.notified();
                if watchdog.ask_for_memory() {
                    let _ = timeout(ROUND, departure).await;
                }
            }
            sleep(ROUND).await;
        }
    }

    pub fn drain(&self) {
        self.watchdogs().values().for_each(|watchdog| watchdog.drain());
    }

    fn watchdogs(&self) -> MutexGuard<'_, HashMap<usize, Arc<Watchdog>>> {
        self.watchdogs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.roster.watchdogs().remove(&key(&self.watchdog));
        if let Some(dismissal) = self.watchdog.status().dismissal {
            self.server.metrics.count_dropped_connection(dismissal.name());
        }
        self.server.metrics.connections_active.dec();
        self.roster.departure.notify_waiters();
    }
}

fn key(watchdog: &Arc<Watchdog>) -> usize {
    Arc::as_ptr(watchdog).addr()
}
