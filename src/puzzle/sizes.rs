//! How large a puzzle may be.

/// The most disks in a puzzle: 2<sup>128</sup> − 1 moves are the most that a `u128` counts.
pub const MAX_DISKS: u8 = 128;

/// The fewest pegs in a puzzle.
pub const MIN_PEGS: u8 = 3;

/// The most pegs in a puzzle, so that a peg is always one letter or one digit.
pub const MAX_PEGS: u8 = 9;
