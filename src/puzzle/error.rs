//! Why a position or a puzzle cannot be built.

use std::{error::Error, fmt};

/// A position or a puzzle that breaks the rules. The message names the disk, stack or peg at
/// fault; its wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleError(pub(super) String);

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for PuzzleError {}
