//! The bytes of a response, under their lease.
//!
//! All threads share one heap, so a fresh buffer was often last used on another processor, and
//! filling it must wait for that one's cache. So each thread keeps its last short buffer to use again.

use std::cell::Cell;

use bytes::Bytes;

use super::{KIB, Lease};

/// What a lease leaves out of a buffer: the room that a chunk needs beyond its bytes.
const SLACK_BYTES: usize = KIB;

/// The largest buffer that a thread keeps. The plan sets this aside, if the budget can afford it.
pub(super) const KEPT_BYTES: usize = 256 * KIB + SLACK_BYTES;

thread_local! {
    static KEPT: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

impl Lease {
    /// This thread's kept buffer if the lease can grow to cover it, or else an empty one.
    pub fn reuse_buffer(&mut self) -> Vec<u8> {
        let buffer = KEPT.take();
        let is_covered = self.try_cover(buffer.capacity().saturating_sub(SLACK_BYTES));
        if is_covered { buffer } else { Vec::new() }
    }

    /// Bytes that keep this lease until the last of them has been sent or dropped.
    pub fn attach(self, bytes: Vec<u8>) -> Bytes {
        Bytes::from_owner(Leased { bytes, lease: self })
    }
}

struct Leased {
    bytes: Vec<u8>,
    lease: Lease,
}

impl AsRef<[u8]> for Leased {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Leased {
    fn drop(&mut self) {
        if self.lease.budget.keeps_buffers && self.bytes.capacity() <= KEPT_BYTES {
            // A thread that is ending keeps nothing.
            let _ = KEPT.try_with(|kept| kept.set(std::mem::take(&mut self.bytes)));
        }
    }
}
