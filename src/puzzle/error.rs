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

/// A caller's text cut to `most` characters, so that a huge input cannot make a huge message.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
