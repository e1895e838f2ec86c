//! A shortest way between any two positions on three pegs.

use super::{Move, Peg, Position, Transfer};

/// Disks larger than the largest misplaced one stay where they are. That one moves either once, or
/// twice by way of the third peg. The shorter route wins, and on a tie it moves once.
pub(super) fn between(start: &Position, goal: &Position) -> Vec<Transfer> {
    let Some(Move { disk, from, to }) = largest_move(start, goal) else {
        return Vec::new();
    };
    let smaller = disk - 1;
    let via = third(from, to);

    // Each route piles up the smaller disks out of the way, and spreads them out again at its end.
    let route = |first_pile: Peg, middle: &[Transfer], last_pile: Peg| {
        // Piling up is spreading out, played backwards.
        let mut transfers = Transfer::undo(&spread(start, smaller, first_pile));
        transfers.extend(middle);
        transfers.extend(spread(goal, smaller, last_pile));
        // Disk 1 has no disks above it, so the tower that makes way for it is empty.
        transfers.retain(|transfer| transfer.height > 0);
        transfers
    };

    let direct = [Transfer::single(disk, from, to)];
    let once = route(via, &direct, via);

    let detour = [
        Transfer::single(disk, from, via),
        Transfer::tower(smaller, to, from, 3),
        Transfer::single(disk, via, to),
    ];
    let twice = route(to, &detour, from);

    if Transfer::total_moves(&twice) < Transfer::total_moves(&once) {
        twice
    } else {
        once
    }
}

/// The largest misplaced disk, where it is, and where it must go.
fn largest_move(start: &Position, goal: &Position) -> Option<Move> {
    let disk = start.largest_misplaced(goal)?;
    Some(Move {
        disk,
        from: start.peg_of(disk)?,
        to: goal.peg_of(disk)?,
    })
}

/// From a tower of the `height` smallest disks on `pile` to where `position` has them.
fn spread(position: &Position, height: u8, mut pile: Peg) -> Vec<Transfer> {
    let mut transfers = Vec::with_capacity(2 * usize::from(height));

    for disk in (1..=height).rev() {
        if let Some(home) = position.peg_of(disk)
            && home != pile
        {
            let aside = third(pile, home);
            transfers.push(Transfer::tower(disk - 1, pile, aside, 3));
            transfers.push(Transfer::single(disk, pile, home));
            pile = aside;
        }
    }
    transfers
}

/// The peg that is neither `one` nor `other`. The indexes 0, 1 and 2 add up to 3.
fn third(one: Peg, other: Peg) -> Peg {
    Peg(3 - one.0 - other.0)
}
