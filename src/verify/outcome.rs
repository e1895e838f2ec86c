//! What checking a list tells: a report, or a refusal that says what to send instead.

use serde::Serialize;

use super::rules::{FirstDisk, FirstPeg, Rules};
use crate::puzzle::{Peg, Position, Reason};

/// The verdict on a list of moves, and how it came about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How good the list is.
    pub verdict: Verdict,
    /// How many moves the list holds, those after an illegal one included.
    pub moves_read: u64,
    /// How many moves were made before the first illegal one.
    pub legal_moves: u64,
    /// How many moves the [`Solution`](crate::Solution) has.
    pub fewest_moves: u128,
    /// The position after the last legal move.
    pub position: Position,
    /// The first illegal move.
    pub fault: Option<Fault>,
    /// What was taken as the list.
    pub reading: Reading,
    /// The fewest moves from `position` to the goal. On more than three pegs it is known only at
    /// the goal.
    pub remaining_moves: Option<u128>,
    /// Where the tower ended, if that is worth saying.
    ending: String,
}

impl Report {
    /// The list calls the pegs by `names`.
    pub(super) fn new(
        rules: &Rules,
        moves_read: u64,
        position: Position,
        fault: Option<Fault>,
        reading: Reading,
        names: &[String],
    ) -> Report {
        let verdict = match rules.goals.contains(&position) {
            _ if fault.is_some() => Verdict::Illegal,
            false => Verdict::Unfinished,
            true if u128::from(moves_read) <= rules.fewest_moves => Verdict::Optimal,
            true => Verdict::Solved,
        };
        let tower = position
            .tower_peg()
            .filter(|_| fault.is_none() && position != rules.start);
        let name = |peg: Peg| (&names[usize::from(peg.index())], rules.names.of(peg));
        let ending = match tower.map(name) {
            Some((peg, _)) if rules.options.any_goal => format!(" The tower ended on peg {peg}."),
            Some((peg, name)) if !verdict.is_solved() => {
                format!(" The tower ended on peg {peg}: if that is the goal, send to={name}.")
            }
            _ => String::new(),
        };
        Report {
            verdict,
            moves_read,
            legal_moves: fault.as_ref().map_or(moves_read, |fault| fault.step - 1),
            fewest_moves: rules.fewest_moves,
            position,
            fault,
            reading,
            remaining_moves: rules.remaining_moves(position),
            ending,
        }
    }

    /// The verdict in one line for a person. The wording may change.
    pub fn summary(&self) -> String {
        let moves = |count: u128| format!("{count} move{}", if count == 1 { "" } else { "s" });
        let made = moves(self.legal_moves.into());
        let verdict = match (&self.fault, self.verdict, self.remaining_moves.map(moves)) {
            (
                Some(Fault {
                    step, line, detail, ..
                }),
                ..,
            ) => {
                format!("Move {step}, on line {line}, is illegal: {detail}.")
            }
            (_, Verdict::Optimal, _) => format!("Solved in {made}, which is optimal."),
            (_, Verdict::Solved, _) => {
                format!("Solved in {made}, where {} would do.", self.fewest_moves)
            }
            (.., Some(left)) => format!("Legal but unfinished after {made}, with {left} to go."),
            (.., None) => format!("Legal but unfinished after {made}."),
        };
        verdict + &self.ending
    }
}

/// How good a list of moves is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It reaches the goal in no more than the fewest moves.
    Optimal,
    /// It reaches the goal in more.
    Solved,
    /// Every move is legal, but it does not end at the goal.
    Unfinished,
    /// A move is illegal, even if the goal was reached before it.
    Illegal,
}

impl Verdict {
    /// Whether the list is legal and ends at the goal.
    pub fn is_solved(self) -> bool {
        matches!(self, Verdict::Optimal | Verdict::Solved)
    }

    /// The name that the service gives it, such as `optimal`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// An illegal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Which move of the list it is, from 1.
    pub step: u64,
    /// The line of the text on which it starts, from 1.
    pub line: u64,
    /// The rule that it breaks.
    pub reason: Reason,
    /// The same for people, with the pegs named as the list names them. The wording may change.
    pub detail: String,
}

/// Which part of a text was taken as the list. Lines count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// Where the first move starts, if there is one.
    pub first_line: Option<u64>,
    /// Where the last move starts, if there is one.
    pub last_line: Option<u64>,
    /// How numbered pegs were counted, if there were any.
    pub first_peg: Option<FirstPeg>,
    /// How disks were counted, if any were named.
    pub first_disk: Option<FirstDisk>,
    /// How many lines between the moves were not blank, a comment or a move.
    pub skipped_lines: u64,
    /// The first of those lines.
    pub first_skipped_line: Option<u64>,
    /// The template that was given, or that was learned and used. A learned one has `…` for
    /// whatever else varies.
    pub template: Option<String>,
    /// The names that were given or learned, in the order of the pegs.
    pub names: Option<Vec<String>>,
    /// An oddity that cannot change the verdict, such as step numbers that jump.
    pub doubt: Option<String>,
}

/// The most lines that one refusal names.
pub(super) const MOST_LINES: usize = 100;

/// The text has no one meaning, so it gets no verdict. It displays as a sentence or two that say
/// what to send instead; their wording may change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{detail}")]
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
        detail: &str,
    ) -> Refusal {
        let mut lines: Vec<u64> = lines.into_iter().take(MOST_LINES).collect();
        lines.sort_unstable();
        lines.dedup();
        let first: Vec<String> = lines.iter().take(5).map(u64::to_string).collect();
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        let more = if lines.len() > first.len() {
            " and more"
        } else {
            ""
        };
        let told = format!("{noun} {}{more}", first.join(", "));
        let detail = detail.replace("{lines}", &told);
        Refusal {
            reason,
            lines,
            detail,
            may_be_joined: false,
        }
    }
}
