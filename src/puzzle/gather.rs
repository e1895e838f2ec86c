//! A short way to gather scattered disks into one pile, on four or more pegs.
//!
//! This is Frame–Stewart's idea, for disks that lie anywhere: gather the smallest disks on a
//! parking peg, gather the rest on the target without that peg, then bring the parked tower over.
//! Every number of parked disks and every parking peg is tried. The result is not always shortest.
//!
//! After one move, the remaining moves are among the ways that are tried from the new position. So
//! a player who asks again after each move is given fewer moves each time, and reaches the goal.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use super::{Peg, PegSet, Position, Transfer, frame_stewart};

/// From where `position` has disks 1 to `disks`, to one pile of them on `target`.
pub(super) fn onto(target: Peg, position: &Position, disks: u8) -> Vec<Transfer> {
    let task = Subtask {
        smallest: 1,
        largest: disks,
        target,
        pegs: PegSet::all(position.pegs()),
    };
    let mut planner = Planner {
        position,
        homes: position.homes().collect(),
        known: KnownMoves::new(disks, position.pegs()),
    };

    let mut transfers = Vec::new();
    planner.write(task, &mut transfers);
    transfers
}

/// The count of moves for a task that cannot be done. Sums saturate, so a way with an impossible
/// part is impossible too. The best way never comes near this count: even the simple way that
/// always parks all but the largest disk takes under 2^27 moves.
const IMPOSSIBLE: u32 = u32::MAX;

/// The task of gathering the disks from `smallest` to `largest` on `target`, using only `pegs`.
/// A peg that holds none of these disks is called empty, whatever other disks it holds.
#[derive(Clone, Copy)]
struct Subtask {
    smallest: u8,
    largest: u8,
    target: Peg,
    pegs: PegSet,
}

impl Subtask {
    fn disks(self) -> RangeInclusive<u8> {
        self.smallest..=self.largest
    }

    /// The first of a task's three parts: the disks up to `last_parked` go to `parking`.
    fn park(self, last_parked: u8, parking: Peg) -> Subtask {
        Subtask {
            largest: last_parked,
            target: parking,
            ..self
        }
    }

    /// The second part: the larger disks go to the target, and cannot use `parking`.
    fn rest(self, last_parked: u8, parking: Peg) -> Subtask {
        Subtask {
            smallest: last_parked + 1,
            pegs: self.pegs.without(parking),
            ..self
        }
    }

    /// The third part: the parked tower follows them.
    fn fetch(self, last_parked: u8, parking: Peg) -> Transfer {
        Transfer::using(self.pegs, self.smallest..=last_parked, parking, self.target)
    }
}

/// One way to do a task of several disks.
#[derive(Clone, Copy)]
struct Split {
    last_parked: u8,
    parking: Peg,
    moves: u32,
}

struct Planner<'a> {
    position: &'a Position,
    /// Each disk's peg, smallest first.
    homes: Vec<Peg>,
    known: KnownMoves,
}

impl Planner<'_> {
    /// Appends the best way to do `task`.
    fn write(&mut self, task: Subtask, transfers: &mut Vec<Transfer>) {
        let Some(task) = self.without_settled_disks(task) else {
            return;
        };

        if task.smallest == task.largest {
            let disk = task.largest;
            transfers.push(Transfer::single(disk, self.home(disk), task.target));
        } else if let Some(split) = self.best_split(task) {
            self.write(task.park(split.last_parked, split.parking), transfers);
            self.write(task.rest(split.last_parked, split.parking), transfers);
            transfers.push(task.fetch(split.last_parked, split.parking));
        }
    }

    /// How many moves the best way to do `task` has. The answer is remembered, because the same
    /// tasks come up millions of times.
    fn moves(&mut self, task: Subtask) -> u32 {
        self.known.get(task).unwrap_or_else(|| self.work_out(task))
    }

    /// Counts the moves of a task that is not known yet, and remembers them. It is marked as cold
    /// so that the look-up in `moves` stays small enough to be inlined.
    #[cold]
    fn work_out(&mut self, task: Subtask) -> u32 {
        let moves = match self.without_settled_disks(task) {
            None => 0,
            Some(task) if task.smallest == task.largest => 1,
            Some(task) => self
                .best_split(task)
                .map_or(IMPOSSIBLE, |split| split.moves),
        };
        self.known.insert(task, moves);

        // One empty target is as good as another, so the answer holds for them all.
        let empty_pegs = self.position.pegs_without(task.disks());
        if empty_pegs.contains(task.target) {
            for target in empty_pegs.iter() {
                self.known.insert(Subtask { target, ..task }, moves);
            }
        }
        moves
    }

    /// The split with the fewest moves. As for a tower, a tie goes to the one that parks the fewest
    /// disks, and then to the first parking peg.
    fn best_split(&mut self, task: Subtask) -> Option<Split> {
        let mut best: Option<Split> = None;
        let mut free_pegs = self.parking_pegs(task);

        for last_parked in (task.smallest..task.largest).rev() {
            // Disks cannot be parked on top of a larger one that has yet to move.
            free_pegs = free_pegs.without(self.home(last_parked + 1));
            if free_pegs == PegSet::EMPTY {
                break;
            }

            // No free peg holds any of the larger disks, so these take equally long whichever one
            // is used for parking. They only take longer as fewer disks are parked, so once their
            // moves alone reach the best count, no later split can win.
            let to_beat = best.map_or(IMPOSSIBLE, |split| split.moves);
            let rest_moves = self.moves(task.rest(last_parked, free_pegs.first()));
            if rest_moves >= to_beat {
                break;
            }

            let parked = last_parked - task.smallest + 1;
            let fetch_moves = tower_moves(parked, task.pegs);
            let after_parking = rest_moves.saturating_add(fetch_moves);
            if after_parking > to_beat {
                continue;
            }

            let (parking, park_moves) = self.best_parking(task, last_parked, free_pegs);
            let moves = park_moves.saturating_add(after_parking);
            if moves <= to_beat {
                best = Some(Split {
                    last_parked,
                    parking,
                    moves,
                });
            }
        }
        best
    }

    /// The pegs that are worth trying to park on. One empty peg is as good as another, so only the
    /// first is kept.
    fn parking_pegs(&self, task: Subtask) -> PegSet {
        let spares = task.pegs.without(task.target);
        let empty_pegs = self.position.pegs_without(task.disks());
        let empty_spares = spares.iter().filter(|&peg| empty_pegs.contains(peg));
        let needless_pegs = empty_spares.skip(1);
        needless_pegs.fold(spares, PegSet::without)
    }

    /// The first of `free_pegs` on which the disks up to `last_parked` are gathered soonest, and
    /// the moves that this takes.
    fn best_parking(&mut self, task: Subtask, last_parked: u8, free_pegs: PegSet) -> (Peg, u32) {
        free_pegs
            .iter()
            .map(|peg| (peg, self.moves(task.park(last_parked, peg))))
            .min_by_key(|&(_, moves)| moves)
            .unwrap_or((task.target, IMPOSSIBLE))
    }

    /// The task without those of its largest disks that already lie on the target, since they need
    /// not move. `None` if all its disks lie there.
    fn without_settled_disks(&self, task: Subtask) -> Option<Subtask> {
        let largest = self.position.largest_off(task.target, task.disks())?;
        Some(Subtask { largest, ..task })
    }

    fn home(&self, disk: u8) -> Peg {
        self.homes[usize::from(disk - 1)]
    }
}

/// The moves of the tasks that have been worked out. They depend on a task's disks, on its target
/// and on how many pegs it may use. Which pegs those are does not matter: they always include the
/// target and the pegs that hold its disks, and the others are all empty.
struct KnownMoves {
    /// `None` is stored as zero, so a slot takes four bytes and not eight. A task of no moves thus
    /// stays unknown, but it is quick to work out again.
    slots: Vec<Option<NonZeroU32>>,
    /// How many ranges of disks a task can have.
    ranges: usize,
    /// How many pegs can be a task's target.
    targets: usize,
}

impl KnownMoves {
    fn new(disks: u8, pegs: u8) -> KnownMoves {
        let peg_counts = (2..=pegs).len();
        let ranges = ranges_within(disks);
        let targets = usize::from(pegs);

        KnownMoves {
            slots: vec![None; peg_counts * ranges * targets],
            ranges,
            targets,
        }
    }

    fn get(&self, task: Subtask) -> Option<u32> {
        self.slots[self.index(task)].map(NonZeroU32::get)
    }

    fn insert(&mut self, task: Subtask, moves: u32) {
        let index = self.index(task);
        self.slots[index] = NonZeroU32::new(moves);
    }

    /// The slots are in order of the number of pegs, then the range of disks, then the target.
    /// The ranges are in order of their largest disk, then their smallest.
    fn index(&self, task: Subtask) -> usize {
        let spare_pegs = usize::from(task.pegs.len() - 2);
        let range = ranges_within(task.largest - 1) + usize::from(task.smallest - 1);
        (spare_pegs * self.ranges + range) * self.targets + usize::from(task.target.index())
    }
}

/// How many ranges `smallest..=largest` lie within disks 1 to `disks`.
fn ranges_within(disks: u8) -> usize {
    let disks = usize::from(disks);
    disks * (disks + 1) / 2
}

fn tower_moves(height: u8, pegs: PegSet) -> u32 {
    let plan = frame_stewart::plan(height, pegs.len() - 2);
    u32::try_from(plan.moves).unwrap_or(IMPOSSIBLE)
}
