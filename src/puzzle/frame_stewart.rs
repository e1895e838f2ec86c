//! How many moves a tower takes, and how many of its disks to park on the way.
//!
//! Frame–Stewart: park the smallest disks on a spare peg, move the rest without that peg, then
//! bring the parked disks over. With one spare peg this is the classic recursion.

use std::sync::LazyLock;

use super::{MAX_DISKS, MAX_PEGS};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Plan {
    // The order of the fields is the tie rule: fewest moves, then fewest disks parked.
    pub moves: u128,
    pub parked: u8,
}

/// The best plan for `height` disks. More than one disk needs a spare peg.
pub(super) fn plan(height: u8, spare_pegs: u32) -> Plan {
    PLANS[spare_pegs as usize][usize::from(height)]
}

type Table = [[Plan; MAX_DISKS as usize + 1]; MAX_PEGS as usize - 1];

static PLANS: LazyLock<Table> = LazyLock::new(|| {
    let impossible = Plan { moves: u128::MAX, parked: u8::MAX };
    let mut plans: Table = [[impossible; MAX_DISKS as usize + 1]; MAX_PEGS as usize - 1];
    for by_height in &mut plans {
        by_height[0] = Plan { moves: 0, parked: 0 };
        by_height[1] = Plan { moves: 1, parked: 0 };
    }
    for spares in 1..plans.len() {
        for height in 2..=usize::from(MAX_DISKS) {
            // An overflow rules a candidate out, as does an impossible rest, which causes one.
            let candidates = (1..height).filter_map(|parked| {
                let there_and_back = plans[spares][parked].moves.checked_mul(2)?;
                let moves = there_and_back.checked_add(plans[spares - 1][height - parked].moves)?;
                Some(Plan { moves, parked: parked as u8 })
            });
            plans[spares][height] = candidates.min().unwrap_or(impossible);
        }
    }
    plans
});
