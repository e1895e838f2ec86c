//! What checking a list tells.

use crate::puzzle::Position;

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
}

impl Report {
    /// The verdict, and any doubt, in one line for a person. The wording may change.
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
        match &self.reading.doubt {
            Some(doubt) => format!("{verdict} Doubt: {doubt}"),
            None => verdict,
        }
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
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// Why a move is illegal: the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It names a peg that the puzzle does not have.
    NoSuchPeg,
    /// It starts and ends on one peg.
    SamePeg,
    /// It starts on a peg with no disk.
    EmptyPeg,
    /// The disk that it names is not on top.
    WrongDisk,
    /// It puts a disk on a smaller one.
    LargerOnSmaller,
}

impl Reason {
    /// The name that the service gives it, such as `empty_peg`.
    pub fn name(self) -> &'static str {
        match self {
            Reason::NoSuchPeg => "no_such_peg",
            Reason::SamePeg => "same_peg",
            Reason::EmptyPeg => "empty_peg",
            Reason::WrongDisk => "wrong_disk",
            Reason::LargerOnSmaller => "larger_on_smaller",
        }
    }
}

/// Which part of a text was taken as the list. Lines count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// Where the first move starts, if there is one.
    pub first_line: Option<u64>,
    /// Where the last move ends, if there is one.
    pub last_line: Option<u64>,
    /// How numbered pegs were counted, if there were any.
    pub first_peg: Option<FirstPeg>,
    /// How many lines between the moves were not blank, a comment or a move, or had moves hidden
    /// by a broken bracket. They do not change the verdict, so a strict caller checks for none.
    pub skipped_lines: u64,
    /// The first of those lines.
    pub first_skipped_line: Option<u64>,
    /// The template that was given, or that was learned and used. A learned one has `…` for
    /// whatever else varies.
    pub template: Option<String>,
    /// The names that were given or learned, in the order of the pegs.
    pub names: Option<Vec<String>>,
    /// Why the text may mean something else, and what to send instead. It never changes the
    /// verdict. The wording may change.
    pub doubt: Option<String>,
}

/// The number that stands for peg A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FirstPeg {
    /// The pegs are 0, 1, 2 and so on.
    Zero = 0,
    /// The pegs are 1, 2, 3 and so on.
    One = 1,
}
