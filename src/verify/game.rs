//! The pegs under one way of counting them, up to the first illegal move.

use super::report::Reason;
use super::written::{Label, Written};
use crate::puzzle::{Peg, Position};

/// The place of a label that stands for no peg.
pub(super) const NO_PEG: u32 = u8::MAX as u32 - 1;

/// The place of a label that no move has named yet.
pub(super) const UNSEEN: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(super) struct Game {
    pub position: Position,
    pub legal_moves: u64,
    /// The illegal move, the places of its pegs, its line, and the rule that it breaks.
    pub fault: Option<(Written, [u32; 2], u64, Reason)>,
    /// Which peg each [`Label::code`] has stood for, counted from 0.
    pub places: [u8; 256],
}

impl Game {
    pub fn new(position: Position) -> Game {
        Game { position, legal_moves: 0, fault: None, places: [UNSEEN; 256] }
    }

    pub fn play(&mut self, written: Written, places: [u32; 2], line: u64) {
        for (label, place) in [written.from, written.to].into_iter().zip(places) {
            self.places[usize::from(label.code())] = place.min(NO_PEG) as u8;
        }
        self.places[usize::from(Label::NO_CODE)] = UNSEEN;
        if self.fault.is_none() {
            match self.check(written.disk, places) {
                Ok((from, to)) => {
                    self.position.move_top(from, to);
                    self.legal_moves += 1;
                }
                Err(reason) => self.fault = Some((written, places, line, reason)),
            }
        }
    }

    pub fn top(&self, place: u32) -> Option<u8> {
        self.position.top(self.peg(place)?)
    }

    fn check(&self, named: Option<u32>, [from, to]: [u32; 2]) -> Result<(Peg, Peg), Reason> {
        let pegs = self.peg(from).zip(self.peg(to)).ok_or(Reason::NoSuchPeg)?;
        if from == to {
            return Err(Reason::SamePeg);
        }
        let disk = self.top(from).ok_or(Reason::EmptyPeg)?;
        if named.is_some_and(|named| named != u32::from(disk)) {
            return Err(Reason::WrongDisk);
        }
        if self.top(to).is_some_and(|below| below < disk) {
            return Err(Reason::LargerOnSmaller);
        }
        Ok(pegs)
    }

    fn peg(&self, place: u32) -> Option<Peg> {
        Peg::new(place as u8).filter(|_| place < self.position.pegs().into())
    }
}
