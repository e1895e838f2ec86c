//! The verdict on a list of moves.

use serde::Serialize;

use super::options::{FirstDisk, FirstPeg};
use crate::puzzle::{Position, Reason};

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
    /// How many moves the [`Solution`](crate::Solution) from `position` to the goal has, if there
    /// is one.
    pub remaining_moves: Option<u128>,
    /// A sentence on where the tower ended, if that is worth saying.
    pub(super) ending: Option<String>,
}

impl Report {
    /// The verdict in one line for a person. The wording may change.
    pub fn summary(&self) -> String {
        let verdict = match &self.fault {
            Some(fault) => format!(
                "Move {}, on line {}, is illegal: {}.",
                fault.step, fault.line, fault.detail
            ),
            None => self.summary_of_legal_moves(),
        };

        match &self.ending {
            Some(ending) => format!("{verdict} {ending}"),
            None => verdict,
        }
    }

    fn summary_of_legal_moves(&self) -> String {
        let made = moves_in_words(self.legal_moves.into());

        match (self.verdict, self.remaining_moves) {
            (Verdict::Optimal, _) => format!("Solved in {made}, which is optimal."),
            (Verdict::Solved, _) => {
                format!("Solved in {made}, where {} would do.", self.fewest_moves)
            }
            (_, Some(remaining)) => {
                let remaining = moves_in_words(remaining);
                format!("Legal but unfinished after {made}, with {remaining} to go.")
            }
            (_, None) => format!("Legal but unfinished after {made}."),
        }
    }
}

fn moves_in_words(count: u128) -> String {
    match count {
        1 => "1 move".to_owned(),
        _ => format!("{count} moves"),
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
