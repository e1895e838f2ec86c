//! How many moves a tower takes, and how many of its disks to park on the way.
//!
//! Frame–Stewart: park the smallest disks on a spare peg, move the rest without that peg, then
//! bring the parked disks over. With one spare peg this is the classic recursion.

use super::{MAX_DISKS, MAX_PEGS};

/// How many moves a tower takes, and how many of its top disks are parked first.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub moves: u128,
    pub parked: u8,
}

/// The best plan for `height` disks. More than one disk needs a spare peg.
pub(super) fn plan(height: u8, spare_pegs: u16) -> Plan {
    PLANS[usize::from(spare_pegs)][usize::from(height)]
}

/// Indexed by the number of spare pegs, and then by the tower's height.
type PlanTable = [[Plan; MAX_DISKS as usize + 1]; MAX_PEGS as usize - 1];

/// The plan for a tower that cannot move, since it has several disks and no spare peg.
const IMPOSSIBLE: Plan = Plan {
    moves: u128::MAX,
    parked: u8::MAX,
};

/// The table is filled at compile time, where `for` loops are not allowed.
static PLANS: PlanTable = {
    let mut plans: PlanTable = [[IMPOSSIBLE; MAX_DISKS as usize + 1]; MAX_PEGS as usize - 1];
    let mut spares = 0;
    while spares < plans.len() {
        plans[spares][0] = Plan {
            moves: 0,
            parked: 0,
        };
        plans[spares][1] = Plan {
            moves: 1,
            parked: 0,
        };

        let mut height = 2;
        while spares > 0 && height <= MAX_DISKS as usize {
            plans[spares][height] = best(&plans, spares, height);
            height += 1;
        }
        spares += 1;
    }
    plans
};

/// The plan with the fewest moves, and on a tie the one that parks the fewest disks. `plans` must
/// already hold the plans for lower towers and for fewer spare pegs.
const fn best(plans: &PlanTable, spares: usize, height: usize) -> Plan {
    let mut best = IMPOSSIBLE;
    let mut parked = height - 1;

    while parked > 0 {
        let rest = plans[spares - 1][height - parked];

        // A count that overflows is never the best. Adding an impossible rest always overflows.
        if let Some(there_and_back) = plans[spares][parked].moves.checked_mul(2)
            && let Some(moves) = there_and_back.checked_add(rest.moves)
            && moves <= best.moves
        {
            best = Plan {
                moves,
                parked: parked as u8,
            };
        }
        parked -= 1;
    }
    best
}
