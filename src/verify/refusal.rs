//! Why a text got no verdict, and what to send instead.

use std::{error::Error, fmt};

use serde::Serialize;

use crate::shorten::shorten;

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
    pub(crate) fn new(
        reason: Unclear,
        lines: impl IntoIterator<Item = u64>,
        detail: impl Into<String>,
    ) -> Refusal {
        let mut lines: Vec<u64> = lines.into_iter().take(MOST_LINES).collect();
        lines.sort_unstable();
        lines.dedup();
        Refusal { reason, lines, detail: detail.into(), may_be_joined: false }
    }

    /// Fills in the `{lines}` of the detail.
    fn at(reason: Unclear, lines: impl IntoIterator<Item = u64>, detail: &str) -> Refusal {
        let refusal = Refusal::new(reason, lines, "");
        let first: Vec<String> = refusal.lines.iter().take(5).map(u64::to_string).collect();
        let (noun, more) = (
            if first.len() == 1 { "line" } else { "lines" },
            if refusal.lines.len() > 5 { " and more" } else { "" },
        );
        Refusal {
            detail: detail.replace("{lines}", &format!("{noun} {}{more}", first.join(", "))),
            ..refusal
        }
    }

    pub(super) fn no_moves(text: &str, template: Option<String>) -> Refusal {
        let beginning = shorten(text.trim_start().lines().next().unwrap_or_default(), 30);
        let detail = match template {
            _ if beginning.is_empty() => {
                "The body is empty. Send moves such as 'A -> C', one a line.".to_owned()
            }
            Some(template) => format!(
                "No line fits the template {template:?}. Correct it, or send names if the pegs are words."
            ),
            None => format!(
                "No move was found in the text that begins {beginning:?}. Write moves as 'Move disk 1 from A to C', 'A -> C', \
                 [1,0,2] or '1 3', or send template or names."
            ),
        };
        Refusal::new(Unclear::NoMoves, [], detail)
    }

    pub(super) fn no_such_list(starts: impl ExactSizeIterator<Item = u64>) -> Refusal {
        let detail = format!(
            "The body has no list of that number. Send list=last, or a number up to {}.",
            starts.len()
        );
        Refusal::new(Unclear::NoMoves, [], detail)
    }

    pub(super) fn unread_lines(lines: impl IntoIterator<Item = u64>) -> Refusal {
        let detail = "What looks like a move could not be read, at {lines}. Write it like the other moves or remove it, or send a template that fits only the moves.";
        Refusal::at(Unclear::UnreadLine, lines, detail)
    }

    pub(super) fn several_lists(starts: impl Iterator<Item = u64>) -> Refusal {
        let detail = "The body holds lists that differ, starting at {lines}. Send one alone, or choose with list=last or a number such as list=1.";
        Refusal::at(Unclear::SeveralLists, starts, detail)
    }

    pub(super) fn too_many_lists(starts: impl Iterator<Item = u64>) -> Refusal {
        Refusal::at(
            Unclear::SeveralLists,
            starts,
            "The body holds over 10,000 lists, starting at {lines}. Send one alone.",
        )
    }

    pub(super) fn unknown_pegs(line: u64, names: &[String]) -> Refusal {
        let detail = format!(
            "The list has its own names for the pegs, so its goal cannot be told. Send to=any, or names={} and the goal's name as to.",
            shorten(&names.join(","), 300)
        );
        Refusal::new(Unclear::UnknownPegs, [line], detail)
    }

    pub(super) fn other_reading(line: u64, advice: &str) -> Refusal {
        let detail = format!(
            "The list fails at line {line} as it was read, but not if it is read another way.{advice}"
        );
        Refusal::new(Unclear::OtherReading, [line], detail)
    }

    pub(super) fn too_long(line: u64) -> Refusal {
        let detail = "Past its first 2 MiB the body is more than one list that goes on, at {lines}. Send the list alone, as plain text.";
        Refusal::at(Unclear::TooLong, [line], detail)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl Error for Refusal {}
