//! A shortest way between any two positions on three pegs.

use super::{Peg, Position, Transfer};

/// Disks larger than the largest misplaced one stay put. That one moves either once, with the
/// smaller disks out of the way, or twice, by the third peg; the shorter wins, and once on a tie.
pub(super) fn between(start: &Position, goal: &Position) -> Vec<Transfer> {
    let misplaced = (1..=start.disks()).rev().find_map(|disk| {
        let (from, to) = (start.peg_of(disk)?, goal.peg_of(disk)?);
        (from != to).then_some((disk, from, to))
    });
    let Some((disk, from, to)) = misplaced else {
        return Vec::new();
    };
    let (smaller, via) = (disk - 1, third(from, to));

    let route = |first_pile: Peg, middle: &[Transfer], last_pile: Peg| -> Vec<Transfer> {
        let gather = Transfer::undo(&spread(start, smaller, first_pile)).into_iter();
        let all = gather
            .chain(middle.iter().copied())
            .chain(spread(goal, smaller, last_pile));
        all.filter(|transfer| transfer.height > 0).collect()
    };
    let once = route(via, &[Transfer::single(disk, from, to)], via);
    let detour = [
        Transfer::single(disk, from, via),
        Transfer::tower(smaller, to, from, 3),
        Transfer::single(disk, via, to),
    ];
    let twice = route(to, &detour, from);
    if length(&twice) < length(&once) {
        twice
    } else {
        once
    }
}

/// Saturates, since at 128 disks the longer route can pass `u128::MAX`; the shorter never does.
pub(super) fn length(transfers: &[Transfer]) -> u128 {
    transfers
        .iter()
        .fold(0, |sum, transfer| sum.saturating_add(transfer.moves()))
}

/// From a tower of the `height` smallest disks on `pile` to where `position` has them.
fn spread(position: &Position, height: u8, mut pile: Peg) -> Vec<Transfer> {
    let mut transfers = Vec::with_capacity(2 * usize::from(height));
    for disk in (1..=height).rev() {
        if let Some(home) = position.peg_of(disk).filter(|&home| home != pile) {
            let aside = third(pile, home);
            transfers.push(Transfer::tower(disk - 1, pile, aside, 3));
            transfers.push(Transfer::single(disk, pile, home));
            pile = aside;
        }
    }
    transfers
}

fn third(one: Peg, other: Peg) -> Peg {
    Peg(3 - one.0 - other.0)
}
