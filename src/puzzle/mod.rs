//! Pegs, moves, positions and solutions. No HTTP, no async and no I/O.

mod error;
mod frame_stewart;
mod legality;
mod names;
mod peg;
mod position;
mod position_text;
mod search;
mod shortest;
mod solution;
pub mod textbook;
mod transfer;
mod walk;

pub use error::PuzzleError;
pub use legality::Reason;
pub use names::Names;
pub use peg::{Move, Peg};
pub use position::Position;
pub use solution::{Moves, Solution};
pub(crate) use transfer::Transfer;
pub(crate) use walk::Walk;

/// The most disks in a puzzle: 2<sup>128</sup> − 1 moves are the most that a `u128` counts.
pub const MAX_DISKS: u8 = 128;

/// The fewest pegs in a puzzle.
pub const MIN_PEGS: u8 = 3;

/// The most pegs in a puzzle, so that a peg is always one letter or one digit.
pub const MAX_PEGS: u8 = 9;
