//! Plays one list up to its first illegal move.

use super::numbering::Numbering;
use super::pegs::Pegs;
use super::report::Fault;
use super::rules::{Played, Rules};
use super::written::{Label, Written};
use crate::puzzle::{Peg, Position, Reason};

pub(super) struct Replay {
    pub numbering: Numbering,
    pub position: Position,
    pub moves: u64,
    pub legal_moves: u64,
    /// The first illegal move, and the rule that it breaks.
    pub fault: Option<(Written, Played, Reason)>,
    /// The moves, for comparing lists. Those past the body's first 2 MiB are not kept.
    pub trail: Vec<Played>,
    /// Why the moves may mean something else than was played, if they fail.
    pub other_reading: Option<String>,
}

impl Replay {
    /// Settles how the list counts, by its `first_moves`, and plays them.
    pub fn new(first_moves: &[Written], pegs: &Pegs, rules: &Rules) -> Replay {
        let numbering = Numbering::of(first_moves, pegs, rules);
        let mut replay = Replay {
            numbering,
            position: rules.start,
            moves: 0,
            legal_moves: 0,
            fault: None,
            trail: Vec::new(),
            other_reading: None,
        };
        first_moves.iter().for_each(|written| replay.play(written, true, pegs, rules));
        replay
    }

    pub fn play(&mut self, written: &Written, is_kept: bool, pegs: &Pegs, rules: &Rules) {
        let played = self.numbering.apply(written, pegs, rules);
        self.moves += 1;
        if is_kept {
            self.trail.push(played);
        }
        if self.fault.is_none() {
            match self.position.play(played.from, played.to, played.disk()) {
                Ok(()) => self.legal_moves += 1,
                Err(reason) => self.fault = Some((*written, played, reason)),
            }
        }
    }

    pub fn solves(&self, rules: &Rules) -> bool {
        self.fault.is_none() && rules.is_goal(&self.position)
    }

    /// Whether another try gets so much further that this one may be a misreading.
    pub fn is_outdone_by(&self, (legal_moves, solves): (u64, bool)) -> bool {
        solves || legal_moves >= self.legal_moves + 3
    }

    /// Looks for another reading of the list's `first_moves` under which it does far better.
    pub fn try_other_readings(&mut self, first_moves: &[Written], pegs: &Pegs, rules: &Rules) {
        let first = &first_moves[0];
        let others = self.numbering.others(first, pegs, rules).into_iter();
        let mut others = others.filter_map(|(mut numbering, advice)| {
            let moves = first_moves.iter().map(|written| numbering.apply(written, pegs, rules));
            self.is_outdone_by(rules.try_out(moves)).then_some(advice)
        });
        let pairs = || first_moves.iter().zip(self.trail.iter().copied());
        let alone = |is_first: bool| {
            pairs().filter(move |(written, _)| (written.wording == first.wording) == is_first)
        };
        let has_other_wording = alone(false).next().is_some();
        let one_wording_solves = has_other_wording
            && [true, false]
                .iter()
                .any(|&is_first| rules.try_out(alone(is_first).map(|(_, played)| played)).1);

        // `Move 1 to 3` may name a disk and where it goes.
        let mut position = rules.start;
        let by_disk = pairs().map_while(|(written, played)| {
            let Label::Number(disk @ 1..=128) = written.from else { return None };
            let from = position.peg_of(disk as u8).filter(|_| written.disk.is_none())?.index();
            position
                .play(from, played.to, Some(disk as u8))
                .ok()
                .map(|()| Played { from, ..played })
        });
        let names_disks = first.is_directed && rules.try_out(by_disk) == (self.moves, true);
        self.other_reading = (others.next())
            .or(one_wording_solves.then(|| {
                " If only some of its lines are moves, send a template that fits those.".to_owned()
            }))
            .or(names_disks.then(|| {
                " If the first number is a disk, name the peg that it leaves too.".to_owned()
            }));
    }

    /// Where the last part of the list, set off by prose, only repeats all before it, drops it.
    pub fn drop_repeats(&mut self, rules: &Rules) {
        let len = self.trail.len();
        let repeats = |part: &usize| {
            len.is_multiple_of(*part)
                && self.trail[*part].is_set_off
                && self
                    .trail
                    .iter()
                    .zip(&self.trail[*part..])
                    .all(|(one, other)| one.is_same(other))
        };
        let Some(part) = (1..=len / 2).find(repeats).filter(|_| len as u64 == self.moves) else {
            return;
        };
        self.trail.truncate(part);
        self.moves = part as u64;
        if self.legal_moves >= self.moves {
            (self.position, self.legal_moves, self.fault) = (rules.start, self.moves, None);
            self.trail.iter().for_each(|next| _ = self.position.play(next.from, next.to, None));
        }
    }

    /// Where a part that prose sets off begins or ends, if it does far better alone.
    pub fn rival_part(&self, rules: &Rules) -> Option<usize> {
        let (mut start, mut tries) = (0, 0..16);
        for part in self.trail.chunk_by(|_, next| !next.is_set_off) {
            let end = start + part.len();
            let is_whole = part.len() == self.trail.len();
            // The later list may itself have headings in it.
            let rest_solves = start > 0
                && tries.next().is_some()
                && rules.try_out(self.trail[start..].iter().copied()).1;
            if rest_solves || !is_whole && self.is_outdone_by(rules.try_out(part.iter().copied())) {
                return Some(if start > 0 { start } else { end });
            }
            start = end;
        }
        None
    }

    pub fn fault(&self, pegs: &Pegs) -> Option<Fault> {
        let (written, played, reason) = self.fault?;
        let [from, to] = [written.from, written.to].map(|label| pegs.spell(label));
        let first_disk = self.numbering.first_disk.map_or(1, |first| first as u8);
        let top = |peg| {
            Peg::new(peg)
                .and_then(|peg| self.position.top(peg))
                .map_or(0, |disk| disk - 1 + first_disk)
        };
        let detail = match reason {
            Reason::NoSuchPeg => {
                let unknown = if played.from >= self.position.pegs() { from } else { to };
                format!(
                    "there is no peg {unknown}: the pegs are {}",
                    self.numbering.names(pegs).join(", ")
                )
            }
            Reason::SamePeg => format!("the move starts and ends on peg {from}"),
            Reason::EmptyPeg => format!("peg {from} has no disk to move"),
            Reason::WrongDisk => {
                format!(
                    "disk {} is not on top of peg {from}: disk {} is",
                    written.disk.unwrap_or(0),
                    top(played.from)
                )
            }
            Reason::LargerOnSmaller => {
                format!(
                    "disk {} cannot go on disk {} on peg {to}",
                    top(played.from),
                    top(played.to)
                )
            }
        };
        Some(Fault { step: self.legal_moves + 1, line: written.line, reason, detail })
    }
}
