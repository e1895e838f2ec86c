//! The routes through `oneshot`, and the real binary over sockets where that matters.

mod client;
mod http2_client;
mod routes;
mod server;

mod connections;
mod count;
mod errors;
mod examples;
mod hanoi;
mod http2;
mod limits;
mod logging;
mod memory;
mod nesting;
mod observing;
mod position;
mod program;
mod resuming;
mod searching;
mod service_info;
mod stalling;
mod transfers;
mod turns;
mod verify;
mod wording;
