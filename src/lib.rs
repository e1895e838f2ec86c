//! The Tower of Hanoi, exact to 128 disks and at any move at once.
//!
//! | to | use |
//! |---|---|
//! | count, list or jump to moves | [`Solution`], between two [`Position`]s |
//! | write moves as text or JSON, from any byte | [`Listing`], in a [`Format`] |
//! | check someone's moves | [`Verifier`], which gives a [`Report`] |
//! | read the classic algorithms | [`textbook`] |
//! | run the HTTP service | [`serve`], within [`Limits`] |
//!
//! ```
//! use hanoi::{Format, Listing, Peg, Position, Solution};
//!
//! // The legend's 64 disks, halfway through.
//! let legend = Solution::classic(64)?;
//! let halfway = legend.moves_after(legend.total_moves() / 2).next().unwrap();
//! assert_eq!((halfway.disk, halfway.from, halfway.to), (64, Peg::A, Peg::C));
//!
//! // Any position to any other.
//! let swap = Solution::new(Position::parse("3/2,1/", 3, 3)?, Position::parse("2,1/3/", 3, 3)?)?;
//! assert_eq!(swap.total_moves(), 5);
//! assert_eq!(swap.position_after(1).unwrap().to_string(), "/2,1/3");
//!
//! // Four pegs.
//! let reve = Solution::new(Position::parse("A", 15, 4)?, Position::parse("D", 15, 4)?)?;
//! assert_eq!(reve.total_moves(), 129);
//!
//! // The last line of 98 GB of text.
//! let listing = Listing::new(&Solution::classic(32)?, Format::Text, 0, None)?;
//! let end: Vec<u8> = listing.byte_range(listing.byte_len() - 23..)?.flatten().collect();
//! assert_eq!(end, b"4294967295:from B to C\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

// From the top down: a module imports only those below it.

mod api; // HTTP routes

mod server; // connections, timeouts and the drain

mod metrics; // what is counted

mod budget; // the memory that clients can make us hold

mod limits; // what clients are allowed

mod verify; // text to moves, and their replay

mod encode; // moves to bytes

mod puzzle; // positions and solutions

mod letter_case; // what is the same in any letter case

mod shorten; // quoting a caller's text

use std::{io, net::TcpListener, sync::Arc};

pub use encode::{Chunks, Format, Listing, ListingError, Template, TemplateError};
pub use limits::Limits;
pub use puzzle::{
    MAX_DISKS, MAX_PEGS, MIN_PEGS, Move, Moves, Names, Peg, Position, PuzzleError, Reason,
    Solution, textbook,
};
pub use verify::{
    Fault, FirstDisk, FirstPeg, Reading, Refusal, Report, Unclear, Verdict, Verifier,
    VerifyOptions, VerifyOptionsError, WhichList,
};

/// Serves the HTTP API on `listener` until `shutdown` completes, then drains.
///
/// It needs a Tokio runtime with I/O and time enabled, and logs through `tracing`.
///
/// The memory budget assumes that the process does nothing else, and that its allocator reuses
/// what other threads have freed. glibc's does so with `MALLOC_ARENA_MAX=1` in the environment.
///
/// # Errors
/// If a limit is outside the range that its field states, or the listener cannot be used.
pub async fn serve(
    listener: TcpListener,
    limits: Limits,
    shutdown: impl Future<Output = ()>,
) -> io::Result<()> {
    if let Some(rule) = limits.broken_rule() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, rule));
    }
    let workers = tokio::runtime::Handle::current().metrics().num_workers();
    let plan = budget::Plan::new(limits.memory_budget(), workers, limits.max_connections);
    if plan.connections < limits.max_connections as usize {
        tracing::info!("the memory budget has room for {} connections", plan.connections);
    }
    let budget = budget::Budget::new(&plan, limits.idle_timeout);
    let metrics = Arc::new(metrics::Metrics::new(limits.memory_budget(), plan.room));
    let routes =
        api::routes(api::App::new(limits.clone(), budget.clone(), metrics.clone(), workers));
    let server =
        server::Server { routes, budget, metrics, limits, most_connections: plan.connections };
    server.serve(listener, shutdown).await
}
