//! Makes a list's moves one by one, and describes the first that is illegal.

use super::numbering::{Meant, Numbering};
use crate::puzzle::{Peg, Position, Reason};
use crate::verify::grammar::Pegs;
use crate::verify::group::Entry;
use crate::verify::options::FirstDisk;
use crate::verify::report::Fault;
use crate::verify::task::Task;

pub(in crate::verify) struct Replay {
    pub numbering: Numbering,
    /// After the last legal move.
    pub position: Position,
    pub legal_moves: u64,
    pub fault: Option<Fault>,
    /// The move that `fault` is about.
    pub illegal_move: Option<Entry>,
}

impl Replay {
    pub fn new(numbering: Numbering, task: &Task) -> Replay {
        Replay {
            numbering,
            position: task.start,
            legal_moves: 0,
            fault: None,
            illegal_move: None,
        }
    }

    /// Makes the move on `line`, unless an earlier one was illegal.
    pub fn play(&mut self, entry: &Entry, line: u64, pegs: &Pegs) {
        if self.fault.is_some() {
            return;
        }

        let meant = self.numbering.meaning(entry);
        match self.position.play(meant.from, meant.to, meant.disk) {
            Ok(()) => self.legal_moves += 1,
            Err(reason) => {
                let detail = self.describe(reason, entry, meant, pegs);
                self.fault = Some(Fault {
                    step: self.legal_moves + 1,
                    line,
                    reason,
                    detail,
                });
                self.illegal_move = Some(*entry);
            }
        }
    }

    pub fn solves(&self, task: &Task) -> bool {
        self.fault.is_none() && task.is_goal(&self.position)
    }

    /// In the list's own terms, so that its writer can find the move.
    fn describe(&self, reason: Reason, entry: &Entry, meant: Meant, pegs: &Pegs) -> String {
        let from = pegs.spell(entry.from);
        let to = pegs.spell(entry.to);
        let disk = self.top_disk(meant.from);

        match reason {
            Reason::NoSuchPeg => {
                let unknown = if self.numbering.has_peg(entry.from) {
                    to
                } else {
                    from
                };
                let known = self.numbering.labels.iter().flatten();
                let known: Vec<String> = known.map(|&label| pegs.spell(label)).collect();
                format!(
                    "there is no peg {unknown}: the pegs are {}",
                    known.join(", ")
                )
            }
            Reason::SamePeg => format!("the move starts and ends on peg {from}"),
            Reason::EmptyPeg => format!("peg {from} has no disk to move"),
            Reason::WrongDisk => match self.numbering.written_disk(entry) {
                Some(named) if named < u8::MAX => {
                    format!("disk {named} is not on top of peg {from}: disk {disk} is")
                }
                _ => format!("the disk that it names is not on top of peg {from}: disk {disk} is"),
            },
            Reason::LargerOnSmaller => {
                let below = self.top_disk(meant.to);
                format!("disk {disk} cannot go on disk {below} on peg {to}")
            }
        }
    }

    /// As the list numbers it. An empty peg gives 0, which no message uses.
    fn top_disk(&self, peg: u8) -> u8 {
        let top = Peg::new(peg).and_then(|peg| self.position.top(peg));
        let counts_from_zero = self.numbering.first_disk == Some(FirstDisk::Zero);
        top.map_or(0, |top| top - u8::from(counts_from_zero))
    }
}
