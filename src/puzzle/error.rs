//! Why a position or a puzzle cannot be built.

/// A position or a puzzle that breaks the rules. The message names the disk, stack or peg at
/// fault; its wording may change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(super) String);
