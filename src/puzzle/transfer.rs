//! The unit that every solution is made of.

use std::ops::RangeInclusive;

use super::{Move, Peg, PegSet, frame_stewart};

/// A tower of consecutive disks going from one peg to another in the fewest moves.
///
/// A transfer of one disk is a move. A taller one [splits](Self::split) into three, and its length
/// is known without splitting it, so any part of a solution can be stepped over at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// The fields lie in memory as they do in `key`, so that the key is read with a single load.
#[repr(C, align(8))]
pub(crate) struct Transfer {
    pub(super) smallest: u8,
    pub(super) height: u8,
    pub(super) from: Peg,
    pub(super) to: Peg,
    /// The other pegs that may be used on the way.
    spares: PegSet,
    /// The number of `spares`. It is stored because every split needs it, and not every processor
    /// counts bits in one instruction.
    spare_count: u16,
}

impl Transfer {
    /// Disks 1 to `height`, free to use all `pegs`.
    pub(super) fn tower(height: u8, from: Peg, to: Peg, pegs: u8) -> Transfer {
        Transfer::using(PegSet::all(pegs), 1..=height, from, to)
    }

    /// A tower of `disks` that may use only `pegs`, among which are `from` and `to`.
    pub(super) fn using(pegs: PegSet, disks: RangeInclusive<u8>, from: Peg, to: Peg) -> Transfer {
        let spares = pegs.without(from).without(to);
        Transfer {
            smallest: *disks.start(),
            height: disks.len() as u8,
            from,
            to,
            spares,
            spare_count: spares.len(),
        }
    }

    pub(super) fn single(disk: u8, from: Peg, to: Peg) -> Transfer {
        Transfer {
            smallest: disk,
            height: 1,
            from,
            to,
            spares: PegSet::EMPTY,
            spare_count: 0,
        }
    }

    /// How many moves all `transfers` have. The sum saturates, because at 128 disks a route that is
    /// not the shortest can pass `u128::MAX`.
    pub(super) fn total_moves(transfers: &[Transfer]) -> u128 {
        let moves = transfers.iter().map(|transfer| transfer.moves());
        moves.fold(0, u128::saturating_add)
    }

    /// The way back from where `transfers` lead.
    pub(super) fn undo(transfers: &[Transfer]) -> Vec<Transfer> {
        let last_first = transfers.iter().rev();
        last_first.map(|transfer| transfer.reversed()).collect()
    }

    /// The same disks going the other way.
    fn reversed(self) -> Transfer {
        Transfer {
            from: self.to,
            to: self.from,
            ..self
        }
    }

    pub(crate) fn moves(self) -> u128 {
        self.plan().moves
    }

    /// The move that this transfer is, if it is of one disk.
    pub(crate) fn as_move(self) -> Option<Move> {
        (self.height == 1).then_some(Move {
            disk: self.smallest,
            from: self.from,
            to: self.to,
        })
    }

    /// The three transfers that make up this one: park the top disks on the first spare peg, move
    /// the rest without that peg, and fetch the parked disks. There must be at least two disks.
    #[inline(always)]
    pub(crate) fn split(self) -> [Transfer; 3] {
        let parked = self.plan().parked;
        let parking = self.spares.first();
        let others = self.spares.without(parking);

        [
            Transfer {
                height: parked,
                to: parking,
                spares: others.with(self.to),
                ..self
            },
            Transfer {
                smallest: self.smallest + parked,
                height: self.height - parked,
                spares: others,
                spare_count: self.spare_count - 1,
                ..self
            },
            Transfer {
                height: parked,
                from: parking,
                spares: others.with(self.from),
                ..self
            },
        ]
    }

    /// How many of the moves are of `disk` or a larger one.
    pub(crate) fn moves_of_at_least(self, disk: u8) -> u128 {
        if disk <= self.smallest {
            self.moves()
        } else if disk - self.smallest >= self.height {
            0
        } else {
            // Fetching moves each disk as often as parking does, so parking counts twice. At most
            // one of `park` and `rest` has both disks that count and disks that do not. The other
            // is answered at once, so the recursion follows a single path.
            let [park, rest, _] = self.split();
            2 * park.moves_of_at_least(disk) + rest.moves_of_at_least(disk)
        }
    }

    /// The same moves between the pegs, made by a tower that starts at disk 1.
    pub(crate) fn of_smallest_disks(self) -> Transfer {
        Transfer {
            smallest: 1,
            ..self
        }
    }

    /// The whole transfer as one number, which is several times as fast to compare and to hash.
    pub(crate) fn key(self) -> u64 {
        let tower = u32::from_le_bytes([self.smallest, self.height, self.from.0, self.to.0]);
        let spares = u64::from(self.spares.bits());
        let spare_count = u64::from(self.spare_count);
        u64::from(tower) | (spares << 32) | (spare_count << 48)
    }

    fn plan(self) -> frame_stewart::Plan {
        frame_stewart::plan(self.height, self.spare_count)
    }
}
