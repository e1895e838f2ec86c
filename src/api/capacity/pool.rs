//! The memory for uploads, which lease it before they read.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::{Notify, Semaphore, SemaphorePermit};
use tokio::time::{sleep, timeout};

use crate::budget::Caps;
use crate::metrics::Metrics;

/// An upload that sends nothing for this long has stalled. Slow ones pause too: curl at 25 KB/s
/// sends 64 KiB and then rests for nearly this long.
const STALL: Duration = Duration::from_secs(3);

/// How often an upload that waits asks a stalled one to make way.
const ASKING_INTERVAL: Duration = Duration::from_millis(250);

/// A line of short uploads that takes this long is held up by stalled ones, so a 503 serves better.
const SHORT_PATIENCE: Duration = Duration::from_secs(8);

/// Short and long uploads have a pool each, so that long ones never keep a short one waiting.
pub(crate) struct UploadPools {
    pub short: Pool,
    pub long: Pool,
    /// Covers what an upload holds while it waits for one of the others. No one waits for this.
    pub waiting_room: Pool,
}

impl UploadPools {
    pub fn new(caps: &Caps, patience: Duration, metrics: &Arc<Metrics>) -> UploadPools {
        UploadPools {
            short: Pool::new(
                caps.short_upload_bytes,
                patience.min(SHORT_PATIENCE),
                metrics,
            ),
            long: Pool::new(caps.long_upload_bytes, patience, metrics),
            waiting_room: Pool::new(caps.waiting_upload_bytes, Duration::ZERO, metrics),
        }
    }
}

pub(crate) struct Pool {
    /// One permit for each byte.
    free: Semaphore,
    /// How long an upload may wait.
    patience: Duration,
    waiters: AtomicUsize,
    /// Stalled holders queue up here, so the first in line is the one that has stalled longest.
    make_way: Notify,
    metrics: Arc<Metrics>,
}

impl Pool {
    fn new(bytes: usize, patience: Duration, metrics: &Arc<Metrics>) -> Pool {
        let bytes = bytes.min(Semaphore::MAX_PERMITS);
        metrics.memory_leasable.inc_by(bytes as i64);
        Pool {
            free: Semaphore::new(bytes),
            patience,
            waiters: AtomicUsize::new(0),
            make_way: Notify::new(),
            metrics: metrics.clone(),
        }
    }

    pub fn try_lease(&self, bytes: usize) -> Option<Lease<'_>> {
        let permit = self.free.try_acquire_many(bytes as u32).ok()?;
        Some(Lease::new(self, permit))
    }

    /// `None` if its turn does not come in time.
    pub async fn lease(&self, bytes: usize) -> Option<Lease<'_>> {
        timeout(self.patience, self.wait_for(bytes)).await.ok()?
    }

    /// Waits in line for `bytes`, and meanwhile asks stalled holders to make way.
    async fn wait_for(&self, bytes: usize) -> Option<Lease<'_>> {
        let _waiter = Waiter::join(self);
        let mut acquiring = pin!(self.free.acquire_many(bytes as u32));
        loop {
            match timeout(ASKING_INTERVAL, &mut acquiring).await {
                Ok(permit) => return Some(Lease::new(self, permit.ok()?)),
                Err(_) => self.make_way.notify_one(),
            }
        }
    }
}

/// Counts an upload as waiting until it is dropped.
struct Waiter<'a>(&'a Pool);

impl Waiter<'_> {
    fn join(pool: &Pool) -> Waiter<'_> {
        pool.waiters.fetch_add(1, Relaxed);
        pool.metrics.leases_waiting.inc();
        Waiter(pool)
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        self.0.waiters.fetch_sub(1, Relaxed);
        self.0.metrics.leases_waiting.dec();
    }
}

/// Bytes of a pool, which go back when this is dropped.
pub(crate) struct Lease<'a> {
    pool: &'a Pool,
    permit: SemaphorePermit<'a>,
}

impl<'a> Lease<'a> {
    fn new(pool: &'a Pool, permit: SemaphorePermit<'a>) -> Lease<'a> {
        let bytes = permit.num_permits();
        pool.metrics.memory_leased.inc_by(bytes as i64);
        Lease { pool, permit }
    }

    /// Gives back all but `bytes`.
    pub fn shrink_to(&mut self, bytes: usize) {
        let surplus = self.permit.num_permits().saturating_sub(bytes);
        drop(self.permit.split(surplus));
        self.pool.metrics.memory_leased.dec_by(surplus as i64);
    }

    /// Await this while the client sends nothing. It completes if the holder must make way: it has
    /// stalled longest, and others wait for its pool.
    pub async fn recalled(&self) {
        sleep(STALL).await;
        loop {
            self.pool.make_way.notified().await;
            // Whoever asked may have been served since.
            if self.pool.waiters.load(Relaxed) > 0 {
                return;
            }
        }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}
