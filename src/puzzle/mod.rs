//! Pegs, moves, positions and solutions. No HTTP, no async and no I/O.

mod error;
mod frame_stewart;
mod gather;
mod legality;
mod method;
mod names;
mod peg;
mod peg_set;
mod position;
mod position_text;
mod search;
mod shortest;
mod sizes;
mod solution;
pub mod textbook;
mod transfer;
mod walk;

pub use error::PuzzleError;
pub use legality::Reason;
pub use names::Names;
pub use peg::{Move, Peg};
use peg_set::PegSet;
pub use position::Position;
pub use sizes::{MAX_DISKS, MAX_PEGS, MIN_PEGS};
pub use solution::{Moves, Solution};
pub(crate) use transfer::Transfer;
pub(crate) use walk::Walk;
