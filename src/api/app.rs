//! What all requests share.

use std::sync::Arc;

use super::capacity::pool::UploadPools;
use super::capacity::slots::Slots;
use super::capacity::turns::Turns;
use super::page::Page;
use super::response::download::Buffers;
use crate::budget::Caps;
use crate::limits::Limits;
use crate::metrics::Metrics;

pub(crate) struct App {
    pub limits: Limits,
    pub caps: Caps,
    pub metrics: Arc<Metrics>,
    pub(super) page: Page,
    pub(super) slots: Slots,
    pub(super) turns: Turns,
    pub(super) pools: UploadPools,
    pub(super) buffers: Buffers,
}

impl App {
    /// The error is the rule that `limits` break.
    pub fn new(limits: Limits) -> Result<Arc<App>, &'static str> {
        limits.check()?;

        let caps = limits.caps();
        let metrics = Arc::new(Metrics::new(limits.memory_budget()));
        Ok(Arc::new(App {
            page: Page::new(&limits),
            slots: Slots::new(caps.streams, metrics.clone()),
            turns: Turns::new(caps.turns, limits.idle_timeout),
            pools: UploadPools::new(&caps, limits.idle_timeout, &metrics),
            buffers: Buffers::new(caps.large_chunks),
            limits,
            caps,
            metrics,
        }))
    }
}
