//! What belongs to the program and not to the library.

pub mod cgroup;
pub mod config;
pub mod healthcheck;
pub mod log_queue;
pub mod logging;
pub mod memory;
pub mod signals;
pub mod size;
