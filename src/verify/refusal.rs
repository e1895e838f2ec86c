//! The answer to a text that has no one meaning.

use serde::Serialize;

/// The text has no one meaning, so it gets no verdict. It displays as a few sentences that say
/// what to send instead; their wording may change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
#[non_exhaustive]
pub struct Refusal {
    /// What is unclear.
    pub reason: Unclear,
    /// The first 100 lines that it concerns, ascending and from 1. Within a JSON string they count
    /// from the start of that string.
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
    /// No list was found.
    NoMoves,
    /// A line in or beside the list may be a move, and was not read as one of its moves.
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

const MOST_LINES: usize = 100;
const MOST_LINES_IN_WORDS: usize = 5;

impl Refusal {
    /// The first few `lines` are told in place of any `{lines}` in the `detail`.
    pub(crate) fn new(
        reason: Unclear,
        lines: impl IntoIterator<Item = u64>,
        detail: &str,
    ) -> Refusal {
        let mut lines = Vec::from_iter(lines);
        lines.sort_unstable();
        lines.dedup();
        lines.truncate(MOST_LINES);

        Refusal {
            reason,
            detail: detail.replacen("{lines}", &in_words(&lines), 1),
            lines,
            may_be_joined: false,
        }
    }
}

/// Such as `line 4`, or `lines 1, 2, 3, 5, 8 and more`.
fn in_words(lines: &[u64]) -> String {
    let first = lines.iter().take(MOST_LINES_IN_WORDS);
    let first = first.map(u64::to_string).collect::<Vec<_>>().join(", ");

    match lines.len() {
        1 => format!("line {first}"),
        ..=MOST_LINES_IN_WORDS => format!("lines {first}"),
        _ => format!("lines {first} and more"),
    }
}
