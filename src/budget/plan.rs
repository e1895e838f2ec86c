//! How the memory that the process may use is divided.

use super::buffer::KEPT_BYTES;
use super::{KIB, MIB};

/// The program's code, its log's queue, and what the allocator keeps for reuse.
const PROGRAM_BYTES: usize = 6 * MIB;

/// A worker thread's stack, and what it allocates and frees within one poll.
const WORKER_BYTES: usize = 128 * KIB;

/// A connection that holds no lease: its task, and the first bytes of its next request.
const PLACE_BYTES: usize = 2 * KIB;

/// Enough for the floors of all tiers.
const LEAST_ROOM: usize = 3 * MIB;

pub(crate) struct Plan {
    /// How many connections may be open. Their places are set aside, so that a new connection
    /// never waits to be accepted.
    pub connections: usize,
    /// What is left for leases.
    pub room: usize,
    /// Whether a buffer is set aside for each worker, and for the thread that accepts.
    pub(super) keeps_buffers: bool,
}

impl Plan {
    pub fn new(total: u64, workers: usize, max_connections: u32) -> Plan {
        let total = usize::try_from(total).unwrap_or(usize::MAX);
        let gaps_in_the_heap = total / 16;
        let kept = Some((workers + 1) * KEPT_BYTES).filter(|&bytes| bytes <= total / 24);
        let for_threads = workers * WORKER_BYTES + kept.unwrap_or(0);
        let for_clients = total.saturating_sub(PROGRAM_BYTES + for_threads + gaps_in_the_heap);
        let most_places = for_clients.max(LEAST_ROOM) / 5 * 2 / PLACE_BYTES;
        let connections = most_places.min(max_connections as usize);
        let room = for_clients.saturating_sub(connections * PLACE_BYTES).max(LEAST_ROOM);
        Plan { connections, room, keeps_buffers: kept.is_some() }
    }
}
