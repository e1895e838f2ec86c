//! The policy for memory: how large the budget is, and the caps that keep the service within it.
//!
//! Each cap counts one thing that clients can make us hold, and below the caps no one waits. The
//! caps never depend on measured memory, since allocators give freed memory back late or never.
//!
//! The costs given here were measured. Run the benchmark's `crowds` after changing a cap or hyper.

use std::fmt;

use crate::limits::Limits;
use crate::verify::Verifier;

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

/// The budget that the default limits call for.
const USUAL_BUDGET: u64 = 128 << 20;

/// Any request may hold this much of a body: a tiny upload, or one small chunk of a download.
/// It is under 8 KiB because the printer writes a little past a chunk, and both must fit in 8 KiB.
pub(crate) const SMALL_BYTES: usize = 7 * KIB;

/// A download or upload of more than this is long, and counts against `max_streams`.
pub(crate) const SHORT_BYTES: u64 = 256 << 10;

/// What a verifier holds once it has read its document and only follows the list.
pub(crate) const FOLLOWING_BYTES: usize = 128 * KIB;

/// What hyper may buffer for an HTTP/1 connection, and so the longest head that always fits.
pub(crate) const HTTP1_BUFFER_BYTES: usize = 32 * KIB;

/// What the kernel may hold unsent for a reader. Left alone it holds megabytes for one that has
/// stalled, and a slow one must drain them before we see it move. Only a reader that takes large
/// chunks quickly gets a queue as long as a chunk.
pub(crate) const SEND_QUEUE_BYTES: usize = 16 * KIB;

/// The streams of one HTTP/2 connection. Clients open this many before they have read our settings.
pub(crate) const HTTP2_STREAMS: u32 = 100;

/// How much the service takes on at once. [`Limits::caps`] fits these to the memory budget, and
/// `Display` lists those that callers can meet.
#[derive(Clone, Debug)]
pub struct Caps {
    /// Open connections, each with its first request.
    pub connections: usize,
    /// The most worker threads that the runtime should have.
    pub workers: usize,
    /// Bytes of log lines that may wait to be written.
    pub log_bytes: usize,
    /// Long downloads and uploads.
    pub(crate) streams: usize,
    /// HTTP/2 requests in flight beyond the first of each connection.
    pub(crate) further_requests: usize,
    /// What an HTTP/2 client may send of an upload before we have read it.
    pub(crate) upload_window: usize,
    /// Bytes for uploads that are neither tiny nor long.
    pub(crate) short_upload_bytes: usize,
    /// Bytes for long uploads.
    pub(crate) long_upload_bytes: usize,
    /// Bytes for uploads that wait for one of those two pools.
    pub(crate) waiting_upload_bytes: usize,
    /// Buffers for large chunks. A download that finds none free goes on in small chunks.
    pub(crate) large_chunks: usize,
    /// The size of a large chunk.
    pub(crate) large_chunk_bytes: usize,
    /// Searches and readings of documents that run at once.
    pub(crate) turns: usize,
}

impl Caps {
    pub(crate) fn new(limits: &Limits) -> Caps {
        let budget = limits.memory_budget();
        let scaled = |at_16m, at_128m| scale(budget, at_16m, at_128m);

        // An upload moves one window in each round trip, so 512 KiB gives 25 MB/s at 20 ms. A wider
        // one would leave room for fewer uploads to wait. The protocol starts with 64 KiB.
        let upload_window = scaled(64 * KIB, 512 * KIB).min(2 * MIB);

        Caps {
            // One takes 16 to 60 KiB, or 100 once it has had all its HTTP/2 streams open at once.
            connections: scaled(66, 1024).min(limits.max_connections as usize),
            // The allocator keeps most of a MiB for each thread.
            workers: scaled(2, 16),
            // From 500 to 4,000 lines, which outlasts a short pause of the log's reader.
            log_bytes: scaled(128 * KIB, MIB).min(MIB),
            // A stream needs no memory beyond its request's, so this is the operator's choice
            // alone.
            streams: limits.max_streams as usize,
            // Each takes about 15 KiB. The least lets one connection use all of its streams.
            further_requests: scaled(100, 2048),
            upload_window,
            // Every long upload of unknown length begins here, and short ones must fit beside them.
            short_upload_bytes: scaled(MIB, 12 * MIB),
            // These are the largest cost, at over 2 MiB each, and get over a third of the budget.
            long_upload_bytes: scaled(2, 21).saturating_mul(long_upload_cost(upload_window)),
            // At 128M this is room for 32 full windows, or for a third of the connections on
            // HTTP/1. One that waits is never replaced, so more of them would slow new connections
            // down.
            waiting_upload_bytes: scaled(512 * KIB, 16 * MIB),
            // One for each worker keeps the processors busy.
            large_chunks: scaled(2, 16).min(64),
            // A MiB makes a long download a fifth faster than a quarter of that does.
            large_chunk_bytes: scaled(128 * KIB, MIB).min(MIB),
            // Each takes up to 5 MiB while it runs.
            turns: scaled(1, 2),
        }
    }

    /// The most that an upload of `len` bytes holds. Buffers and the allocator add about a third.
    pub(crate) fn upload_cost(&self, len: u64) -> usize {
        let most = long_upload_cost(self.upload_window);
        len.saturating_add(len / 3).min(most as u64) as usize
    }

    /// How much of an upload may have arrived while we do not read it.
    pub(crate) fn unread_upload_cost(&self, is_http2: bool) -> usize {
        // hyper's buffer can outgrow its limit by half. The rest stays with the kernel.
        const ON_HTTP1: usize = HTTP1_BUFFER_BYTES * 3 / 2;

        if is_http2 {
            self.upload_window
        } else {
            ON_HTTP1
        }
    }

    /// What an HTTP/2 client may send on all of a connection's streams before we have read it.
    ///
    /// An upload that waits for memory leaves its bytes unread, and they count against this window.
    /// If they filled it, the uploads that hold the memory could never finish. So it is larger than
    /// all the streams' windows together. It is larger still because h2 allows one unread small
    /// frame for each 512 bytes of it, and some clients send a frame for each move.
    pub(crate) fn connection_window(&self) -> usize {
        256 * self.upload_window
    }

    /// The budget that fits a container of `limit` bytes. A container also pays for what the kernel
    /// queues for its sockets, so a quarter of it is left for that, or 16 MiB if that is more.
    pub fn budget_for_container(limit: u64) -> u64 {
        let for_the_kernel = (limit / 4).max(16 << 20);
        limit
            .saturating_sub(for_the_kernel)
            .max(Limits::LEAST_MEMORY)
    }
}

impl fmt::Display for Caps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} connections, {} further HTTP/2 requests, {} streams, {} long uploads",
            self.connections,
            self.further_requests,
            self.streams,
            self.long_upload_bytes / long_upload_cost(self.upload_window),
        )
    }
}

/// The budget where none is given: the usual one, and more for limits above their defaults.
pub(crate) fn called_for(limits: &Limits) -> u64 {
    // With this much more, the cap on connections is never scaled below the limit.
    const FOR_A_CONNECTION: u64 = 128 << 10;
    const FOR_A_STREAM: u64 = 256 << 10;

    let usual = Limits::default();
    let more_connections = limits.max_connections.saturating_sub(usual.max_connections);
    let more_streams = limits.max_streams.saturating_sub(usual.max_streams);
    USUAL_BUDGET
        + u64::from(more_connections) * FOR_A_CONNECTION
        + u64::from(more_streams) * FOR_A_STREAM
}

/// A whole document, and a window of what follows it.
fn long_upload_cost(upload_window: usize) -> usize {
    Verifier::DOCUMENT_BYTES + upload_window
}

/// A cap for `budget`, on the straight line through its sizes at the least and the usual budget.
fn scale(budget: u64, at_16m: usize, at_128m: usize) -> usize {
    let above_least = u128::from(budget.saturating_sub(Limits::LEAST_MEMORY));
    let usual_above_least = u128::from(USUAL_BUDGET - Limits::LEAST_MEMORY);
    let growth = (at_128m - at_16m) as u128 * above_least / usual_above_least;

    // A semaphore cannot count further on a 32-bit machine, and no cap needs to.
    let most = (usize::MAX >> 4) as u128;
    (at_16m as u128 + growth).min(most) as usize
}
