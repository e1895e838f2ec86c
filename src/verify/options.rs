//! What a caller may tell a verifier.

use std::num::NonZeroU32;

use serde::{Serialize, Serializer};

use crate::encode::Template;
use crate::puzzle::Names;

/// How a list is to be read and judged. Start from the default, which leaves all to the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// How numbered pegs count.
    pub first_peg: Option<FirstPeg>,
    /// How disks count.
    pub first_disk: Option<FirstDisk>,
    /// Which of the text's lists to judge, whatever the others are.
    pub list: Option<WhichList>,
    /// What the pegs are called, in place of their letters.
    pub names: Option<Names>,
    /// What fits this is a move, and nothing else is.
    pub template: Option<Template>,
    /// Whether the goal is the whole tower on any other peg, in place of the solution's goal. A
    /// list's own names for the pegs are then learned.
    pub any_goal: bool,
}

/// The number that stands for peg A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FirstPeg {
    /// They are 0, 1, 2 and so on.
    Zero = 0,
    /// They are 1, 2, 3 and so on.
    One = 1,
}

impl Serialize for FirstPeg {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

/// The number that stands for the smallest disk.
pub type FirstDisk = FirstPeg;

/// One of the lists in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WhichList {
    /// The answer: the last list with the strongest mark. A recap of it is no list.
    Last,
    /// This one, counted from 1.
    Number(NonZeroU32),
}

/// Why [`VerifyOptions`] do not suit a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyOptionsError {
    /// There is not one name for each peg.
    #[error("there must be one name for each peg")]
    NameCount,
    /// Any goal will do, but the start is not a whole tower.
    #[error("the goal may be any other peg only if the start (from) is a whole tower")]
    ScatteredStart,
}
