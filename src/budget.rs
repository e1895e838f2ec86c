//! The memory that clients can make us hold, in a pool for each kind of use.
//!
//! Memory is leased before it is used. Whoever holds a lease waits only for its client, or for a
//! pool further down in [`Budget`], so waiting cannot deadlock.

use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use crate::limits::Limits;

pub(crate) const KIB: usize = 1 << 10;
pub(crate) const MIB: usize = 1 << 20;

/// The program's code and its log's queue.
const PROGRAM_BYTES: usize = 6 * MIB;

/// A worker thread's stack, and what the allocator keeps for it.
const WORKER_BYTES: usize = 768 * KIB;

/// The most that a search, or the reading of a document, needs while it runs.
const TURN_BYTES: usize = 5 * MIB;

/// A connection that holds no lease yet: its task and its socket.
const PLACE_BYTES: usize = 2 * KIB;

/// A long download is fastest in chunks of this size.
pub(crate) const BUFFER_BYTES: usize = 256 * KIB;

/// Gives its memory back when it is dropped.
pub(crate) type Lease = OwnedSemaphorePermit;

/// A client has waited for its turn as long as it may.
pub(crate) struct Busy;

pub(crate) struct Budget {
    /// How many connections may be open. Their places are set aside, so accepting never waits.
    pub connections: usize,
    pub http1: Pool,
    pub http2: Pool,
    /// For a connection that only asks for our health, or is only told that we are busy.
    pub probes: Pool,
    pub downloads: Pool,
    /// For what an upload has sent so far.
    pub uploads: Pool,
    /// For a whole document, when `uploads` has no more to spare.
    pub documents: Pool,
    pub buffers: Buffers,
    /// How many searches or readings may run at once.
    pub turns: usize,
}

impl Budget {
    pub fn new(limits: &Limits, workers: usize) -> Budget {
        let total = usize::try_from(limits.memory_budget()).unwrap_or(usize::MAX);
        // Half of the processors are left for other requests.
        let turns = (workers / 2).min(total / (12 * TURN_BYTES)).max(1);
        let connections = (total / 12 / PLACE_BYTES).min(limits.max_connections as usize);
        let set_aside = PROGRAM_BYTES + workers * WORKER_BYTES + turns * TURN_BYTES;
        let room = total.saturating_sub(set_aside + connections * PLACE_BYTES);
        let pool = |percent: usize, least: usize| {
            Pool::new((room / 100 * percent).max(least), limits.idle_timeout)
        };
        Budget {
            connections,
            http1: pool(33, 1344 * KIB),
            http2: pool(17, MIB),
            probes: pool(1, 256 * KIB),
            downloads: pool(26, 1088 * KIB),
            uploads: pool(6, 384 * KIB),
            documents: pool(9, 2304 * KIB),
            buffers: Buffers::new((room / 12 / BUFFER_BYTES).clamp(2, 256)),
            turns,
        }
    }

    pub fn pools(&self) -> [&Pool; 6] {
        [
            &self.http1,
            &self.http2,
            &self.probes,
            &self.downloads,
            &self.uploads,
            &self.documents,
        ]
    }
}

pub(crate) struct Pool {
    /// One permit for each KiB.
    free: Arc<Semaphore>,
    pub bytes: usize,
    /// Each who waits holds a clone of this.
    queue: Arc<()>,
    patience: Duration,
}

impl Pool {
    fn new(bytes: usize, patience: Duration) -> Pool {
        let free = Arc::new(Semaphore::new(bytes / KIB));
        Pool {
            free,
            bytes: bytes / KIB * KIB,
            queue: Arc::new(()),
            patience,
        }
    }

    /// Waits in line for `bytes`.
    pub async fn lease(&self, bytes: usize) -> Result<Lease, Busy> {
        if let Some(lease) = self.try_lease(bytes) {
            return Ok(lease);
        }
        let _in_queue = self.queue.clone();
        let lease = self
            .free
            .clone()
            .acquire_many_owned(bytes.div_ceil(KIB) as u32);
        Box::pin(timeout(self.patience, lease))
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(Busy)
    }

    pub fn try_lease(&self, bytes: usize) -> Option<Lease> {
        self.free
            .clone()
            .try_acquire_many_owned(bytes.div_ceil(KIB) as u32)
            .ok()
    }

    pub fn leased(&self) -> usize {
        self.bytes - self.free.available_permits() * KIB
    }

    pub fn waiting(&self) -> usize {
        Arc::strong_count(&self.queue) - 1
    }
}

/// The free ones of a fixed number of buffers for large chunks, each with the thread that had it
/// last. No one waits for these. They are reused, since fresh pages cost more than filling them does.
pub(crate) struct Buffers(Mutex<Vec<(ThreadId, Vec<u8>)>>);

impl Buffers {
    fn new(count: usize) -> Buffers {
        Buffers(Mutex::new(vec![
            (thread::current().id(), Vec::new());
            count
        ]))
    }

    /// This thread's last one is preferred, since that is still in its processor's cache.
    pub fn take(&self) -> Option<Vec<u8>> {
        let (us, mut free) = (thread::current().id(), self.0.lock().ok()?);
        let ours = free.iter().rposition(|(thread, _)| *thread == us);
        let index = ours.or((!free.is_empty()).then_some(0))?;
        Some(free.remove(index).1)
    }

    pub fn give_back(&self, buffer: Vec<u8>) {
        let _ = self
            .0
            .lock()
            .map(|mut free| free.push((thread::current().id(), buffer)));
    }
}
