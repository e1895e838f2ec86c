//! Checks anyone's list of moves. No HTTP and no async.
//!
//! Bytes go one way: `verifier` decodes them, `tokens` splits them, `reader` finds the moves that
//! `sentence`, `brackets` and `rows` spell, `choice` picks the list, and `replay` plays it.

mod brackets;
mod choice;
mod names;
mod no_moves;
mod reader;
mod replay;
mod report;
mod rows;
mod sentence;
mod tokens;
mod verifier;
mod written;

pub use no_moves::NoMoves;
pub use report::{Fault, FirstPeg, Reading, Reason, Report, Verdict};
pub use verifier::Verifier;
