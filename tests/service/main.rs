//! The real binary, over real sockets.

mod client;
mod server;

mod count;
mod errors;
mod examples;
mod hanoi;
mod http2;
mod limits;
mod memory;
mod observing;
mod position;
mod program;
mod resuming;
mod searching;
mod service_info;
mod stalling;
mod verify;
mod wording;
