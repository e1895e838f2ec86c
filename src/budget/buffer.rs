//! The bytes of a response, under their lease.
//!
//! All threads share one heap, so a fresh buffer was often last used on another processor, and
//! filling it must wait for that one's cache. So each thread keeps its last short buffer to use again.

use std::cell::Cell;

use bytes::Bytes;

use super::{KIB, Lease};

/// A buffer may exceed its lease by this much, since a chunk needs some room beyond its bytes.
const SLACK_BYTES: usize = KIB;

/// The largest buffer that a thread keeps. The plan sets this aside, if the budget can afford it.
pub(super) const KEPT_BYTES: usize = 256 * KIB + SLACK_BYTES;

thread_local! {
    static KEPT: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

impl Lease {
    /// This thread's kept buffer if the lease can grow to cover it, or else an empty one. It grows
    /// to twice its size at most, and not while others wait.
    pub fn reuse_buffer(&mut self) -> Vec<u8> {
        let buffer = KEPT.take();
        let needed = buffer.capacity().saturating_sub(SLACK_BYTES);
        let most = if self.budget.is_short() { self.bytes } else { 2 * self.bytes };
        if needed <= most && self.try_cover(needed) { buffer } else { Vec::new() }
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::{Budget, MIB, Plan, Tier};
    use super::*;

    #[test]
    fn a_buffer_is_reused_only_under_a_lease_of_about_its_size_and_in_a_large_budget() {
        for (total, next_lease, reused) in [(128, 64, 100), (128, 16, 0), (16, 64, 0)] {
            let budget = Budget::new(&Plan::new(total * MIB as u64, 16, 4096), Duration::ZERO);
            drop(budget.ask(Tier::Work, 100 * KIB).attach(Vec::with_capacity(100 * KIB)));
            assert_eq!(budget.leased(), 0);
            let mut lease = budget.ask(Tier::Work, next_lease * KIB);
            assert_eq!(lease.reuse_buffer().capacity(), reused * KIB);
            assert!(budget.leased() + SLACK_BYTES >= reused * KIB);
        }
    }
}
