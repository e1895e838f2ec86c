//! What the service allows its clients.

use std::time::Duration;

use crate::budget::{self, Caps};
use crate::encode::Listing;
use crate::puzzle::MAX_DISKS;

/// What the service allows its clients. Start from [`Limits::default`] and change what you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most disks in a puzzle; at most [`MAX_DISKS`].
    pub max_disks: u8,
    /// The most moves in one response; at most [`Listing::MAX_MOVES`].
    pub max_moves: u64,
    /// The most bytes in one request's body.
    pub max_body: u64,
    /// The most downloads and uploads at once that are over 256 KiB.
    pub max_streams: u32,
    /// The most open connections; at least 1. A small `max_memory` lowers it.
    pub max_connections: u32,
    /// The most resident memory, in bytes; at least [`Limits::LEAST_MEMORY`]. With `None` it
    /// follows from the other limits, as [`Limits::memory_budget`] says.
    pub max_memory: Option<u64>,
    /// How long a client may make no progress, sending or reading; more than zero.
    pub idle_timeout: Duration,
    /// How long responses in flight may take to finish after the shutdown signal.
    pub shutdown_timeout: Duration,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            max_disks: MAX_DISKS,
            max_moves: u32::MAX.into(),
            max_body: 1 << 30,
            max_streams: 512,
            max_connections: 1024,
            max_memory: None,
            idle_timeout: Duration::from_secs(120),
            shutdown_timeout: Duration::from_secs(8),
        }
    }
}

impl Limits {
    /// The smallest memory budget: 16 MiB.
    pub const LEAST_MEMORY: u64 = 16 << 20;

    /// `max_memory` if it is set. Otherwise 128 MiB, with 256 KiB more for each stream and 128 KiB
    /// more for each connection beyond the default numbers.
    pub fn memory_budget(&self) -> u64 {
        self.max_memory.unwrap_or_else(|| budget::called_for(self))
    }

    /// The caps that keep the service within its memory budget.
    pub fn caps(&self) -> Caps {
        Caps::new(self)
    }

    /// The error is the first rule that these limits break.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if self.max_disks > MAX_DISKS {
            return Err("max_disks must be at most 128");
        }
        if self.max_moves > Listing::MAX_MOVES {
            return Err("max_moves must be at most 2^44");
        }
        if self.max_connections == 0 {
            return Err("max_connections must be at least 1");
        }
        if self.memory_budget() < Limits::LEAST_MEMORY {
            return Err("max_memory must be at least 16 MiB");
        }
        if self.idle_timeout.is_zero() {
            return Err("idle_timeout must be more than zero");
        }
        Ok(())
    }
}
