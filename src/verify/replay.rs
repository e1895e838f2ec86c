//! Plays one list up to its first illegal move, and looks for what else a failing one may mean.

use super::numbering::{Numbering, Played};
use super::outcome::Fault;
use super::rules::Rules;
use super::written::{Label, Written};
use crate::puzzle::{Peg, Position, Reason::*};

pub(super) struct Replay {
    pub numbering: Numbering,
    pub position: Position,
    pub moves: u64,
    pub legal_moves: u64,
    pub fault: Option<Fault>,
    /// The list's first moves.
    pub trail: Vec<Played>,
}

impl Replay {
    /// Settles how the list counts, by its `first_moves`, and plays them.
    pub fn new(first_moves: &[Written], rules: &Rules) -> Replay {
        let (numbering, position) = (Numbering::of(first_moves, rules), rules.start);
        let (moves, legal_moves, fault, trail) = Default::default();
        let mut replay = Replay {
            numbering,
            position,
            moves,
            legal_moves,
            fault,
            trail,
        };
        replay.trail = first_moves
            .iter()
            .map(|written| replay.play(written, rules))
            .collect();
        replay
    }

    pub fn play(&mut self, written: &Written, rules: &Rules) -> Played {
        let played = self.numbering.apply(written, rules);
        self.moves += 1;
        if self.fault.is_some() {
            return played;
        }
        let Err(reason) = self.position.play(played.from, played.to, played.disk) else {
            self.legal_moves += 1;
            return played;
        };
        let [from, to] = [written.from, written.to].map(|label| rules.pegs.spell(label));
        let first_disk = self.numbering.first_disk.map_or(1, |first| first as u8);
        let top = |peg| Some(self.position.top(Peg::new(peg)?)? - 1 + first_disk);
        let [disk, below] = [played.from, played.to].map(|peg| top(peg).unwrap_or(0));
        let unknown = if played.from >= self.position.pegs() {
            &from
        } else {
            &to
        };
        let (named, names) = (written.disk.unwrap_or(0), || {
            self.numbering.names(rules).join(", ")
        });
        let detail = match reason {
            NoSuchPeg => format!("there is no peg {unknown}: the pegs are {}", names()),
            SamePeg => format!("the move starts and ends on peg {from}"),
            EmptyPeg => format!("peg {from} has no disk to move"),
            WrongDisk => format!("disk {named} is not on top of peg {from}: disk {disk} is"),
            LargerOnSmaller => format!("disk {disk} cannot go on disk {below} on peg {to}"),
        };
        self.fault = Some(Fault {
            step: self.moves,
            line: written.line,
            reason,
            detail,
        });
        played
    }

    pub fn solves(&self, rules: &Rules) -> bool {
        self.fault.is_none() && rules.goals.contains(&self.position)
    }

    /// Whether `moves` solve the puzzle, or stay legal for `more` moves than this list.
    fn is_outdone_by(
        &self,
        moves: impl IntoIterator<Item = Played>,
        more: u64,
        rules: &Rules,
    ) -> bool {
        let (mut position, mut legal) = (rules.start, 0u64);
        let play = |next: Played| {
            position
                .play(next.from, next.to, next.disk)
                .map(|()| legal += 1)
        };
        let solves =
            moves.into_iter().try_for_each(play).is_ok() && rules.goals.contains(&position);
        solves || legal.saturating_sub(self.legal_moves) >= more
    }

    /// What to send instead, if the list's first moves, `held`, do far better when read otherwise.
    pub fn other_reading(&self, held: &[Written], rules: &Rules) -> Option<String> {
        if self.solves(rules) {
            return None;
        }
        for (mut numbering, advice) in Numbering::of(held, rules).others(&held[0], rules) {
            if self.is_outdone_by(held.iter().map(|it| numbering.apply(it, rules)), 3, rules) {
                return Some(advice);
            }
        }
        // `Move 1 to 3` may name a disk and where it goes. Disks move in the order 1, 2, 1, 3.
        let names_disk = |(it, disk): (&Written, u32)| it.from == Label::Number(disk);
        let is_spoken = held.len() >= 3 && held[0].is_directed;
        let advice = " If its first number is a disk, name the peg that the disk leaves too.";
        (is_spoken && held.iter().zip([1, 2, 1, 3]).all(names_disk)).then(|| advice.into())
    }

    /// Where a part that prose sets off begins or ends, if it does far better alone.
    pub fn rival_part(&self, held: &[Written], rules: &Rules) -> Option<usize> {
        let (mut end, from) = (self.trail.len(), |start| {
            self.trail.iter().skip(start).copied()
        });
        for start in (0..end)
            .rev()
            .filter(|&start| start == 0 || held[start].is_set_off)
        {
            // A later list may itself have headings in it.
            let is_rival = self.is_outdone_by(from(start).take(end - start), 3, rules)
                || (1..=256).contains(&start) && self.is_outdone_by(from(start), u64::MAX, rules);
            if is_rival && end - start < self.trail.len() {
                return Some(if start > 0 { start } else { end });
            }
            end = start;
        }
        None
    }
}
