//! The unit that every solution is made of.

use super::{Move, Peg, frame_stewart};

/// A tower of consecutive disks going from one peg to another in the fewest moves.
///
/// A transfer of one disk is a move. A taller one [splits](Self::split) into three, and its length
/// is known without splitting it, so any part of a solution can be stepped over at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// Laid out as its `key`, so that it is loaded and compared as one number.
#[repr(C, align(8))]
pub(crate) struct Transfer {
    pub(super) smallest: u8,
    pub(super) height: u8,
    pub(super) from: Peg,
    pub(super) to: Peg,
    /// Bit `i` is set if peg `i` may be used on the way.
    spares: u16,
    /// How many bits that is, since not every processor can count them in one instruction.
    spare_count: u16,
}

impl Transfer {
    /// Disks 1 to `height`, free to use all `pegs`.
    pub(super) fn tower(height: u8, from: Peg, to: Peg, pegs: u8) -> Transfer {
        let spares = ((1 << pegs) - 1) & !bit(from) & !bit(to);
        Transfer {
            smallest: 1,
            height,
            from,
            to,
            spares,
            spare_count: u16::from(pegs) - 2,
        }
    }

    pub(super) fn single(disk: u8, from: Peg, to: Peg) -> Transfer {
        Transfer {
            smallest: disk,
            height: 1,
            from,
            to,
            spares: 0,
            spare_count: 0,
        }
    }

    /// The same disks going the other way.
    pub(super) fn reversed(self) -> Transfer {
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

    /// Park the top disks on the first spare peg, move the rest, and fetch the top disks.
    /// Needs at least two disks.
    #[inline(always)]
    pub(crate) fn split(self) -> [Transfer; 3] {
        let parked = self.plan().parked;
        let parking = Peg(self.spares.trailing_zeros() as u8);
        let others = self.spares & !bit(parking);
        [
            Transfer {
                height: parked,
                to: parking,
                spares: others | bit(self.to),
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
                spares: others | bit(self.from),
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
            // Only one of the two parts has disks on both sides, so this does not branch out.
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

    /// All of it as one number, which is several times as fast to compare and to hash.
    pub(crate) fn key(self) -> u64 {
        let pegs = u32::from_le_bytes([self.smallest, self.height, self.from.0, self.to.0]);
        u64::from(pegs) | u64::from(self.spares) << 32 | u64::from(self.spare_count) << 48
    }

    fn plan(self) -> frame_stewart::Plan {
        frame_stewart::plan(self.height, self.spare_count)
    }
}

fn bit(peg: Peg) -> u16 {
    1 << peg.0
}
