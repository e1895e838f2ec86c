//! What belongs to the program and not to the library.

pub mod allocator;
pub mod cgroup;
pub mod config;
pub mod healthcheck;
mod log_filter;
mod log_queue;
mod log_text;
pub mod logging;
pub mod memory;
pub mod signals;
