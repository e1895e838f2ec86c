//! What a caller may tell a verifier beyond the puzzle.

use std::{error::Error, fmt};

use super::report::FirstPeg;
use crate::encode::Template;
use crate::puzzle::Names;

/// How a list is to be read and judged. Start from the default, which leaves all to the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// How numbered pegs count.
    pub first_peg: Option<FirstPeg>,
    /// What the pegs are called, in place of their letters.
    pub names: Option<Names>,
    /// What fits this is a move, and nothing else is.
    pub template: Option<Template>,
    /// Whether the goal is the whole tower on any other peg, in place of the solution's goal. A
    /// list's own names for the pegs are then learned.
    pub any_goal: bool,
}

/// Why [`VerifyOptions`] do not suit a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VerifyOptionsError {
    /// There is not one name for each peg.
    NameCount,
    /// Any goal will do, but the start is not a whole tower.
    ScatteredStart,
}

impl fmt::Display for VerifyOptionsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            VerifyOptionsError::NameCount => "there must be one name for each peg",
            VerifyOptionsError::ScatteredStart => {
                "the goal may be any other peg only if the start (from) is a whole tower"
            }
        })
    }
}

impl Error for VerifyOptionsError {}
