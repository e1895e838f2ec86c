//! A place in a solution that moves forward in strides of any size.

use super::{Move, Transfer};

/// The part of a solution that is still to come. Transfers are split only as far as a caller
/// needs, so a walk holds a few per disk however many moves it has.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    /// The next transfer is the last.
    pending: Vec<Transfer>,
    done: u128,
}

impl Walk {
    pub(crate) fn new(transfers: &[Transfer]) -> Walk {
        // Splitting adds two at a time, and growing the list would cost more than a short walk.
        let mut pending = Vec::with_capacity(transfers.len() + 32);
        pending.extend(transfers.iter().rev());
        Walk { pending, done: 0 }
    }

    /// How many moves have been taken.
    pub(crate) fn done(&self) -> u128 {
        self.done
    }

    /// Takes the longest next transfer that `fits`. `None` if not even one move does.
    pub(crate) fn take_if(&mut self, mut fits: impl FnMut(Transfer) -> bool) -> Option<Transfer> {
        let mut next = self.pending.pop()?;
        while !fits(next) {
            if next.height == 1 {
                self.pending.push(next);
                return None;
            }
            let [park, rest, fetch] = next.split();
            self.pending.extend([fetch, rest]);
            next = park;
        }
        self.done += next.moves();
        Some(next)
    }

    /// Takes the longest next transfer that ends at or before step `end`.
    pub(crate) fn take_until(&mut self, end: u128) -> Option<Transfer> {
        let room = end.saturating_sub(self.done);
        if room == 0 {
            None
        } else {
            self.take_if(|transfer| transfer.moves() <= room)
        }
    }

    pub(crate) fn take_move(&mut self) -> Option<Move> {
        self.take_if(|transfer| transfer.height == 1)?.as_move()
    }

    /// Goes to step `end`, or to the last step if that comes first.
    pub(crate) fn skip_to(&mut self, end: u128) {
        while self.take_until(end).is_some() {}
    }
}
