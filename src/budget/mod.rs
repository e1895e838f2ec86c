//! The one budget for the memory that clients can make us hold.
//!
//! Whatever outlives a poll is covered by a [`Lease`], which is taken before the memory is used and
//! comes back when dropped. Only what the [`Plan`] sets aside needs none.

mod buffer;
mod ledger;
mod plan;

use std::future::poll_fn;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::sync::Notify;

use ledger::Ledger;
pub(crate) use ledger::Tier;
pub(crate) use plan::Plan;

pub(crate) const KIB: usize = 1024;
pub(crate) const MIB: usize = 1024 * KIB;

/// Every download gets the smallest chunk. Larger ones are faster, and come from spare memory.
const CHUNK_BYTES: RangeInclusive<usize> = 16 * KIB..=MIB;

pub(crate) struct Budget {
    ledger: Mutex<Ledger>,
    /// A copy of the ledger's count, which busy connections can read without the lock.
    waiting: AtomicUsize,
    shortage: Notify,
    patience: Duration,
    keeps_buffers: bool,
}

/// A lease was not granted within the budget's patience.
pub(crate) struct Exhausted;

impl Budget {
    pub fn new(plan: &Plan, patience: Duration) -> Arc<Budget> {
        let ledger = Mutex::new(Ledger::new(plan.room));
        let keeps_buffers = plan.keeps_buffers;
        Arc::new(Budget {
            ledger,
            waiting: 0.into(),
            shortage: Notify::new(),
            patience,
            keeps_buffers,
        })
    }

    /// A lease that is either granted already or waits for its turn.
    pub fn ask(self: &Arc<Self>, tier: Tier, bytes: usize) -> Lease {
        let ticket = self.update(|ledger| ledger.ask(tier, bytes));
        if ticket.is_some() {
            self.shortage.notify_one();
        }
        Lease { budget: self.clone(), tier, bytes, ticket }
    }

    /// As many of `bytes` as can be spared, for something that only makes a client faster.
    pub fn spare(self: &Arc<Self>, bytes: RangeInclusive<usize>) -> Option<Lease> {
        let bytes = self.update(|ledger| ledger.take_spare(bytes))?;
        Some(Lease { budget: self.clone(), tier: Tier::Spare, bytes, ticket: None })
    }

    /// Room for the next chunk of a body that has `remaining` bytes to go.
    pub fn ask_for_chunk(self: &Arc<Self>, remaining: u64) -> Lease {
        let most = remaining.min(*CHUNK_BYTES.end() as u64) as usize;
        let least = most.min(*CHUNK_BYTES.start());
        self.spare(least..=most).unwrap_or_else(|| self.ask(Tier::Work, least))
    }

    /// The bytes of all granted leases.
    pub fn leased(&self) -> usize {
        self.update(|ledger| ledger.leased())
    }

    /// How many leases wait for their turn.
    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    pub fn is_short(&self) -> bool {
        self.waiting() > 0
    }

    /// Completes once a lease has to wait. Only one task may call this.
    pub async fn shortage(&self) {
        while !self.is_short() {
            self.shortage.notified().await;
        }
    }

    fn update<T>(&self, change: impl FnOnce(&mut Ledger) -> T) -> T {
        let mut ledger = self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
        let result = change(&mut ledger);
        if ledger.waiting() != self.waiting() {
            self.waiting.store(ledger.waiting(), Relaxed);
        }
        result
    }
}

pub(crate) struct Lease {
    budget: Arc<Budget>,
    tier: Tier,
    bytes: usize,
    /// Its place in the queue, until it is known to be granted.
    ticket: Option<u64>,
}

impl Lease {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn is_granted(&self) -> bool {
        self.ticket.is_none()
    }

    pub fn poll_granted(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        if let Some(ticket) = self.ticket
            && self.budget.update(|ledger| ledger.still_waits(self.tier, ticket, cx.waker()))
        {
            return Poll::Pending;
        }
        self.ticket = None;
        Poll::Ready(())
    }

    pub async fn granted(mut self) -> Result<Lease, Exhausted> {
        if !self.is_granted() {
            let turn =
                tokio::time::timeout(self.budget.patience, poll_fn(|cx| self.poll_granted(cx)));
            // The box keeps the timer out of the many futures that never wait.
            Box::pin(turn).await.map_err(|_| Exhausted)?;
        }
        Ok(self)
    }

    /// Makes a granted lease cover at least `bytes`, if that needs no waiting.
    pub fn try_cover(&mut self, bytes: usize) -> bool {
        let more = bytes.saturating_sub(self.bytes);
        let covers = more == 0 || self.budget.update(|ledger| ledger.try_take(self.tier, more));
        if covers {
            self.bytes += more;
        }
        covers
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.update(|ledger| ledger.give_back(self.tier, self.bytes, self.ticket));
    }
}
