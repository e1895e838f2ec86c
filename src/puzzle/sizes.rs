//! How large a puzzle may be.

use super::PuzzleError;

/// The most disks in a puzzle: 2<sup>128</sup> − 1 moves are the most that a `u128` counts.
pub const MAX_DISKS: u8 = 128;

/// The fewest pegs in a puzzle.
pub const MIN_PEGS: u8 = 3;

/// The most pegs in a puzzle, so that a peg is always one letter or one digit.
pub const MAX_PEGS: u8 = 9;

pub(super) fn check_disks(disks: u8) -> Result<(), PuzzleError> {
    if disks > MAX_DISKS {
        let message = format!("a puzzle has 0 to {MAX_DISKS} disks, not {disks}");
        return Err(PuzzleError(message));
    }
    Ok(())
}

pub(super) fn check_pegs(pegs: u8) -> Result<(), PuzzleError> {
    if !(MIN_PEGS..=MAX_PEGS).contains(&pegs) {
        let message = format!("a puzzle has {MIN_PEGS} to {MAX_PEGS} pegs, not {pegs}");
        return Err(PuzzleError(message));
    }
    Ok(())
}
