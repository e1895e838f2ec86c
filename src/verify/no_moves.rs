//! Why a text got no verdict.

use std::{error::Error, fmt};

/// The puzzle needs moves, and the text holds none. The message says what the text is like, and
/// shows the forms that are read; its wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoMoves {
    /// The text's first characters that are not white space.
    pub(super) beginning: String,
    pub(super) is_binary: bool,
    pub(super) has_header: bool,
    pub(crate) has_line_break: bool,
}

impl fmt::Display for NoMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no move was found: ")?;
        if self.is_binary {
            f.write_str("the text holds zero bytes, as a binary file does, or UTF-16 without a byte-order mark")?;
        } else if self.has_header {
            f.write_str(
                "no row under the header has one peg in its from column and one in its to column",
            )?;
        } else if self.beginning.is_empty() {
            f.write_str("the text is empty")?;
        } else {
            write!(f, "the text begins {:?}", self.beginning)?;
        }
        f.write_str(
            ". A move starts its line or stands in a list, in a form such as \
             'Move disk 1 from A to C', '1:from A to C', 'A -> C', [1,0,2], ('A','C'), \
             {\"from\":\"A\",\"to\":\"C\"}, or a row such as '1,A,C' or '1 3'.",
        )
    }
}

impl Error for NoMoves {}
