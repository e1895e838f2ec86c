//! What requests compete for. `budget.rs` says how much of each there is.

pub(super) mod pool;
pub(super) mod slots;
pub(super) mod turns;
