//! Plays one list up to its first illegal move, and looks for what else a failing one may mean.

use super::numbering::Numbering;
use super::report::Fault;
use super::rules::{Played, Rules};
use super::written::{Label, Written};
use crate::puzzle::Reason::{self, *};
use crate::puzzle::{Peg, Position};

pub(super) struct Replay {
    pub numbering: Numbering,
    pub position: Position,
    pub moves: u64,
    pub legal_moves: u64,
    /// The first illegal move, and the rule that it breaks.
    pub fault: Option<(Written, Played, Reason)>,
    /// The list's first moves.
    pub trail: Vec<Played>,
}

impl Replay {
    /// Settles how the list counts, by its `first_moves`, and plays them.
    pub fn new(first_moves: &[Written], rules: &Rules) -> Replay {
        let (numbering, position) = (Numbering::of(first_moves, rules), rules.start);
        let (fault, trail) = (None, Vec::new());
        let mut replay = Replay { numbering, position, moves: 0, legal_moves: 0, fault, trail };
        replay.trail = first_moves.iter().map(|written| replay.play(written, rules)).collect();
        replay
    }

    pub fn play(&mut self, written: &Written, rules: &Rules) -> Played {
        let played = self.numbering.apply(written, rules);
        self.moves += 1;
        if self.fault.is_none() {
            match self.position.play(played.from, played.to, played.disk) {
                Ok(()) => self.legal_moves += 1,
                Err(reason) => self.fault = Some((*written, played, reason)),
            }
        }
        played
    }

    pub fn solves(&self, rules: &Rules) -> bool {
        self.fault.is_none() && rules.goals.contains(&self.position)
    }

    /// Whether `moves` get so much further that this list may have been misread.
    fn is_outdone_by(&self, moves: impl Iterator<Item = Played>, rules: &Rules) -> bool {
        let (legal_moves, solves) = rules.try_out(moves);
        solves || legal_moves >= self.legal_moves + 3
    }

    /// What to send instead, if the list's first moves, `held`, do far better when read otherwise.
    pub fn other_reading(&self, held: &[Written], rules: &Rules) -> Option<String> {
        if self.solves(rules) {
            return None;
        }
        for (mut numbering, advice) in self.numbering.others(&held[0], rules) {
            if self.is_outdone_by(held.iter().map(|it| numbering.apply(it, rules)), rules) {
                return Some(advice);
            }
        }
        let alike = held.iter().zip(&self.trail).filter(|it| it.0.wording == held[0].wording);
        if self.moves == held.len() as u64 && rules.try_out(alike.map(|it| *it.1)).1 {
            return Some(" If only some of its lines are moves, send a template for those.".into());
        }
        // `Move 1 to 3` may name a disk and where it goes. Disks move in the order 1, 2, 1, 3.
        let names_disk = |(it, disk): (&Written, u32)| it.from == Label::Number(disk);
        let has_no_disk = held.len() >= 3 && held[0].is_directed && held[0].disk.is_none();
        let advice = " If its first number is a disk, name the peg that the disk leaves too.";
        (has_no_disk && held.iter().zip([1, 2, 1, 3]).all(names_disk)).then(|| advice.into())
    }

    /// Where a part that prose sets off begins or ends, if it does far better alone.
    pub fn rival_part(&self, held: &[Written], rules: &Rules) -> Option<usize> {
        let (mut end, from) = (held.len(), |start| self.trail.iter().skip(start).copied());
        for (start, _) in held.iter().enumerate().rev().filter(|it| it.0 == 0 || it.1.is_set_off) {
            // A later list may itself have headings in it.
            let is_rival = self.is_outdone_by(from(start).take(end - start), rules)
                || (1..=256).contains(&start) && rules.try_out(from(start)).1;
            if is_rival && end - start < held.len() {
                return Some(if start > 0 { start } else { end });
            }
            end = start;
        }
        None
    }

    pub fn fault(&self, rules: &Rules) -> Option<Fault> {
        let (written, played, reason) = self.fault?;
        let [from, to] = [written.from, written.to].map(|label| rules.pegs.spell(label));
        let first_disk = self.numbering.first_disk.map_or(1, |first| first as u8);
        let top = |peg| Some(self.position.top(Peg::new(peg)?)? - 1 + first_disk);
        let [disk, below] = [played.from, played.to].map(|peg| top(peg).unwrap_or(0));
        let unknown = if played.from >= self.position.pegs() { &from } else { &to };
        let (named, names) = (written.disk.unwrap_or(0), self.numbering.names(rules).join(", "));
        let detail = match reason {
            NoSuchPeg => format!("there is no peg {unknown}: the pegs are {names}"),
            SamePeg => format!("the move starts and ends on peg {from}"),
            EmptyPeg => format!("peg {from} has no disk to move"),
            WrongDisk => format!("disk {named} is not on top of peg {from}: disk {disk} is"),
            LargerOnSmaller => format!("disk {disk} cannot go on disk {below} on peg {to}"),
        };
        Some(Fault { step: self.legal_moves + 1, line: written.place.line, reason, detail })
    }
}
