//! Why a text got no verdict, and what to send instead.

use std::{error::Error, fmt};

use serde::Serialize;

/// The most lines that one refusal names.
pub(super) const MOST_LINES: usize = 100;

/// The text has no one meaning, so it gets no verdict. It displays as a sentence or two that say
/// what to send instead; their wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// What is unclear.
    pub reason: Unclear,
    /// The first 100 lines that it concerns, ascending and from 1.
    pub lines: Vec<u64>,
    pub(super) detail: String,
    /// Whether the text has no line break, as when a file's lines were joined.
    pub(crate) may_be_joined: bool,
}

/// What is unclear about a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unclear {
    /// No move was found.
    NoMoves,
    /// A line in or beside the list looks like a move, and was not read.
    UnreadLine,
    /// Another list may be the one that was meant.
    SeveralLists,
    /// The pegs have names of their own, so the goal cannot be told.
    UnknownPegs,
    /// The list fails, but does far better if it is numbered or ordered the other way.
    OtherReading,
    /// Past its first 2 MiB, the text is more than one list that goes on.
    TooLong,
}

impl Refusal {
    /// The first few `lines` are told in place of any `{lines}` in the `detail`.
    pub(crate) fn new(
        reason: Unclear,
        lines: impl IntoIterator<Item = u64>,
        detail: impl Into<String>,
    ) -> Refusal {
        let mut lines: Vec<u64> = lines.into_iter().take(MOST_LINES).collect();
        lines.sort_unstable();
        lines.dedup();
        let first: Vec<String> = lines.iter().take(5).map(u64::to_string).collect();
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        let more = if lines.len() > first.len() { " and more" } else { "" };
        let told = format!("{noun} {}{more}", first.join(", "));
        let detail = detail.into().replace("{lines}", &told);
        Refusal { reason, lines, detail, may_be_joined: false }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl Error for Refusal {}
