//! Plays a list's moves.

use super::report::{Fault, FirstPeg, Reading, Reason, Report, Verdict};
use super::written::{Form, Written};
use crate::puzzle::{Peg, Position, Solution};

/// Whether numbered pegs count from 0 or from 1 may show only in a list's last move, and a list is
/// read once. So it is played both ways until that is settled.
#[derive(Clone)]
pub(super) struct Replay {
    goal: Position,
    fewest_moves: u128,
    moves_read: u64,
    from_zero: Game,
    from_one: Game,
    /// Given by the caller, or shown by a peg 0.
    settled: Option<FirstPeg>,
    /// What the numbered moves so far suggest, if there were any.
    likely: Option<FirstPeg>,
}

#[derive(Clone)]
struct Game {
    position: Position,
    legal_moves: u64,
    fault: Option<Fault>,
}

impl Replay {
    pub fn new(solution: &Solution, first_peg: Option<FirstPeg>) -> Replay {
        let game = Game { position: *solution.start(), legal_moves: 0, fault: None };
        Replay {
            goal: *solution.goal(),
            fewest_moves: solution.total_moves(),
            moves_read: 0,
            from_zero: game.clone(),
            from_one: game,
            settled: first_peg,
            likely: None,
        }
    }

    #[inline(always)]
    pub fn play(&mut self, written: Written, line: u64) {
        self.moves_read += 1;
        if written.numbered {
            let names = |peg: u32| written.from == peg || written.to == peg;
            if self.settled.is_none() && names(0) {
                self.settled = Some(FirstPeg::Zero);
            }
            if names(self.goal.pegs().into()) {
                self.likely = Some(FirstPeg::One);
            }
            self.likely.get_or_insert(if written.form == Form::Triple {
                FirstPeg::Zero
            } else {
                FirstPeg::One
            });
        }
        if self.settled != Some(FirstPeg::One) {
            self.from_zero.play(written, 0, line);
        }
        if self.settled != Some(FirstPeg::Zero) {
            self.from_one.play(written, u32::from(written.numbered), line);
        }
    }

    /// Fills in the reading's `first_peg`.
    pub fn report(self, reading: Reading) -> Report {
        let counting = self.settled.or(self.likely);
        let game = if counting == Some(FirstPeg::One) { self.from_one } else { self.from_zero };
        let verdict = if game.fault.is_some() {
            Verdict::Illegal
        } else if game.position != self.goal {
            Verdict::Unfinished
        } else if u128::from(game.legal_moves) > self.fewest_moves {
            Verdict::Solved
        } else {
            Verdict::Optimal
        };
        Report {
            verdict,
            moves_read: self.moves_read,
            legal_moves: game.legal_moves,
            fewest_moves: self.fewest_moves,
            position: game.position,
            fault: game.fault,
            reading: Reading { first_peg: self.likely.and(counting), ..reading },
        }
    }
}

impl Game {
    #[inline(always)]
    fn play(&mut self, written: Written, first_peg: u32, line: u64) {
        if self.fault.is_some() {
            return;
        }
        match self.check(written, first_peg) {
            Ok((from, to)) => {
                self.position.move_top(from, to);
                self.legal_moves += 1;
            }
            Err(reason) => {
                let detail = self.explain(reason, written, first_peg);
                self.fault = Some(Fault { step: self.legal_moves + 1, line, reason, detail });
            }
        }
    }

    #[inline(always)]
    fn check(&self, written: Written, first_peg: u32) -> Result<(Peg, Peg), Reason> {
        let pegs = self.peg(written.from, first_peg).zip(self.peg(written.to, first_peg));
        let (from, to) = pegs.ok_or(Reason::NoSuchPeg)?;
        if from == to {
            return Err(Reason::SamePeg);
        }
        let disk = self.position.top(from).ok_or(Reason::EmptyPeg)?;
        if written.disk.is_some_and(|named| named != u32::from(disk)) {
            return Err(Reason::WrongDisk);
        }
        if self.position.top(to).is_some_and(|below| below < disk) {
            return Err(Reason::LargerOnSmaller);
        }
        Ok((from, to))
    }

    fn peg(&self, name: u32, first_peg: u32) -> Option<Peg> {
        let index = u8::try_from(name.checked_sub(first_peg)?).ok()?;
        Peg::new(index).filter(|_| index < self.position.pegs())
    }

    /// Names the pegs as the list does.
    #[cold]
    fn explain(&self, reason: Reason, written: Written, first_peg: u32) -> String {
        let number =
            |number: u32| format!("{number}{}", if number == u32::MAX { " or more" } else { "" });
        let name = |peg: u32| {
            if written.numbered { number(peg) } else { char::from(b'A' + peg as u8).to_string() }
        };
        let top = |peg: u32| {
            self.peg(peg, first_peg).and_then(|peg| self.position.top(peg)).unwrap_or_default()
        };
        let (from, to) = (written.from, written.to);
        match reason {
            Reason::NoSuchPeg => {
                let unknown = if self.peg(from, first_peg).is_none() { from } else { to };
                let last = first_peg + u32::from(self.position.pegs()) - 1;
                format!(
                    "there is no peg {}: the pegs are {} to {}",
                    name(unknown),
                    name(first_peg),
                    name(last)
                )
            }
            Reason::SamePeg => format!("the move starts and ends on peg {}", name(from)),
            Reason::EmptyPeg => format!("peg {} has no disk to move", name(from)),
            Reason::WrongDisk => {
                let named = number(written.disk.unwrap_or_default());
                format!("disk {named} is not on top of peg {}: disk {} is", name(from), top(from))
            }
            Reason::LargerOnSmaller => {
                format!("disk {} cannot go on disk {} on peg {}", top(from), top(to), name(to))
            }
        }
    }
}
