//! Why a text got no verdict.

use std::{error::Error, fmt};

/// The puzzle needs moves, and the text holds none that can be played. The message says what the
/// text is like, and what is read; its wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoMoves {
    pub(super) cause: Cause,
    /// The text's first characters that are not white space.
    pub(super) beginning: String,
    pub(super) has_line_break: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Binary,
    NoRowUnderHeader,
    NothingFits(String),
    /// There are moves, but between pegs of their own. The advice lists those.
    OwnNames(String),
    Unknown,
}

impl NoMoves {
    /// Whether the text may be a file whose line breaks were lost.
    pub(crate) fn may_be_joined(&self) -> bool {
        !self.has_line_break && !matches!(self.cause, Cause::OwnNames(_))
    }
}

impl fmt::Display for NoMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let beginning = &self.beginning;
        let cause = match &self.cause {
            Cause::OwnNames(advice) => return write!(f, "the goal cannot be told. {advice}"),
            _ if beginning.is_empty() => "the text is empty".to_owned(),
            Cause::NothingFits(template) => {
                return write!(
                    f,
                    "no move was found: nothing fits the template {template:?}, and the text begins \
                     {beginning:?}. Correct the template, give the pegs' names, or leave it out."
                );
            }
            Cause::Binary => "the text holds zero bytes, as a binary file does, or UTF-16 without a byte-order mark".to_owned(),
            Cause::NoRowUnderHeader => "no row under the header has one peg in its from column and one in its to column".to_owned(),
            Cause::Unknown => format!("the text begins {beginning:?}"),
        };
        write!(
            f,
            "no move was found: {cause}. A move starts its line or stands in a list, in a form such \
             as 'Move disk 1 from A to C', '1:from A to C', 'A -> C', [1,0,2], ('A','C'), \
             {{\"from\":\"A\",\"to\":\"C\"}}, or a row such as '1,A,C' or '1 3'. Any other wording is \
             read if three lines near the start share it, or if it is given as template.",
        )
    }
}

impl Error for NoMoves {}
