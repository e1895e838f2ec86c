//! What all requests share.

use std::sync::Arc;

use tokio::runtime::Handle;

use super::page::Page;
use super::slots::Slots;
use super::turns::Turns;
use crate::budget::Budget;
use crate::limits::Limits;
use crate::metrics::Metrics;

pub(crate) struct App {
    pub limits: Limits,
    pub budget: Budget,
    pub metrics: Arc<Metrics>,
    pub(super) page: Page,
    pub(super) slots: Slots,
    pub(super) turns: Turns,
}

impl App {
    /// The error is the rule that `limits` break.
    pub fn new(limits: Limits) -> Result<Arc<App>, &'static str> {
        limits.check()?;
        let workers = Handle::try_current().map_or(1, |runtime| runtime.metrics().num_workers());
        let budget = Budget::new(&limits, workers);
        let metrics = Arc::new(Metrics::new(limits.memory_budget()));
        let slots = Slots::new(limits.max_streams, metrics.clone());
        let turns = Turns::new(budget.turns, limits.idle_timeout);
        Ok(Arc::new(App {
            page: Page::new(&limits),
            limits,
            budget,
            metrics,
            slots,
            turns,
        }))
    }
}
