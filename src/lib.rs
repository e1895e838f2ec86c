//! The Tower of Hanoi, exact to 128 disks and at any move at once.
//!
//! | to | use |
//! |---|---|
//! | count, list or jump to moves | [`Solution`], between two [`Position`]s |
//! | write moves as text or JSON, from any byte | [`Listing`], in a [`Format`] |
//! | check someone's moves | [`Verifier`], which gives a [`Report`] |
//! | read the classic algorithms | [`textbook`] |
//! | run the HTTP service | `serve`, within `Limits` |
//! | nest it in your own axum service | `router` |
//!
//! The last two need the default feature, `server`. Without it there is no HTTP stack and no Tokio.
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
// Some of the crate's own items are used only by the server.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

// docs/architecture.md says what each module does, and which may import which.
#[cfg(feature = "server")]
mod api;
#[cfg(feature = "server")]
mod budget;
mod encode;
mod letter_case;
#[cfg(feature = "server")]
mod limits;
#[cfg(feature = "server")]
mod metrics;
mod puzzle;
#[cfg(feature = "server")]
mod server;
mod shorten;
mod verify;

pub use encode::{Chunks, Format, Layout, Listing, ListingError, Template, TemplateError};
pub use puzzle::{
    MAX_DISKS, MAX_PEGS, MIN_PEGS, Move, Moves, Names, Peg, Position, PuzzleError, Reason,
    Solution, textbook,
};
pub use verify::{
    Fault, FirstDisk, FirstPeg, Reading, Refusal, Report, Unclear, Verdict, Verifier,
    VerifyOptions, VerifyOptionsError, WhichList,
};
#[cfg(feature = "server")]
pub use {api::router, budget::Caps, limits::Limits, server::serve};
