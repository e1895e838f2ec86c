//! What checking a list tells.

use super::options::{FirstDisk, FirstPeg};
use super::rules::Rules;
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
        let tower = position.tower_peg().filter(|_| fault.is_none() && position != rules.start);
        let name = |peg: Peg| (&names[usize::from(peg.index())], rules.pegs.names.of(peg));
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
            (Some(Fault { step, line, detail, .. }), ..) => {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        match self {
            Verdict::Optimal => "optimal",
            Verdict::Solved => "solved",
            Verdict::Unfinished => "unfinished",
            Verdict::Illegal => "illegal",
        }
    }
}

/// An illegal move.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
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
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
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
