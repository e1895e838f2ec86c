//! The Tower of Hanoi, exact to 128 disks and at any move at once.

#![warn(missing_docs)]

mod encode;
mod puzzle;

pub use encode::{Chunks, Format, Listing, ListingError};
pub use puzzle::{
    MAX_DISKS, MAX_PEGS, MIN_PEGS, Move, Moves, Peg, Position, PuzzleError, Solution, textbook,
};
