//! Which method solves a puzzle.

use super::{Peg, Position, PuzzleError, Transfer, gather, search, shortest};

/// A way to solve a puzzle. `disks` is the largest disk that is not on its goal peg: larger ones
/// never need to move.
#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    /// Both ends are whole towers.
    Tower { from: Peg, to: Peg },
    /// Any other puzzle on three pegs.
    ThreePegs,
    /// There are more pegs, and few enough disks for an exact search.
    Search { disks: u8 },
    /// There are too many disks to search, and the goal has them in one pile.
    Gather { disks: u8, pile: Peg },
    /// There are too many disks to search, and the start has them in one pile.
    Scatter { disks: u8, pile: Peg },
}

impl Method {
    pub fn choose(start: &Position, goal: &Position) -> Result<Method, PuzzleError> {
        check_same_size(start, goal)?;
        if let (Some(from), Some(to)) = (start.tower_peg(), goal.tower_peg()) {
            return Ok(Method::Tower { from, to });
        }

        let pegs = start.pegs();
        if pegs == 3 {
            return Ok(Method::ThreePegs);
        }

        let disks = start.largest_misplaced(goal).unwrap_or(0);
        let most_searched = search::most_disks(pegs);
        if disks <= most_searched {
            Ok(Method::Search { disks })
        } else if let Some(pile) = goal.pile_peg(disks) {
            Ok(Method::Gather { disks, pile })
        } else if let Some(pile) = start.pile_peg(disks) {
            Ok(Method::Scatter { disks, pile })
        } else {
            Err(PuzzleError(format!(
                "disk {disks} is not on its goal peg, and on {pegs} pegs only the smallest \
                 {most_searched} disks can go from one scattered position to another: have the \
                 larger ones in place, or have disks 1 to {disks} on one peg in from or in to"
            )))
        }
    }

    pub fn solve(self, start: &Position, goal: &Position) -> Vec<Transfer> {
        match self {
            Method::Tower { from, to } if from == to => Vec::new(),
            Method::Tower { from, to } => {
                vec![Transfer::tower(start.disks(), from, to, start.pegs())]
            }
            Method::ThreePegs => shortest::between(start, goal),
            Method::Search { disks } => search::between(start, goal, disks),
            Method::Gather { disks, pile } => gather::onto(pile, start, disks),
            Method::Scatter { disks, pile } => Transfer::undo(&gather::onto(pile, goal, disks)),
        }
    }

    /// Roughly the most work that [`solve`](Self::solve) does. One unit is the work that a search
    /// spends on one position.
    pub fn cost(self, pegs: u8) -> usize {
        let pegs = usize::from(pegs);
        match self {
            Method::Tower { .. } | Method::ThreePegs => 0,
            Method::Search { disks } => pegs.pow(disks.into()),
            // The ranges of disks grow with the square of the disks, and each is split at each of
            // its disks, which makes a cube. The rest of the formula comes from measurements.
            Method::Gather { disks, .. } | Method::Scatter { disks, .. } => {
                usize::from(disks).pow(3) * (pegs - 3).pow(2) / 16
            }
        }
    }

    pub fn is_proven_minimal(self, pegs: u8) -> bool {
        match self {
            // Frame–Stewart is proved to be shortest only on three and four pegs.
            Method::Tower { .. } => pegs <= 4,
            Method::ThreePegs | Method::Search { .. } => true,
            Method::Gather { .. } | Method::Scatter { .. } => false,
        }
    }
}

fn check_same_size(start: &Position, goal: &Position) -> Result<(), PuzzleError> {
    if start.disks() == goal.disks() && start.pegs() == goal.pegs() {
        return Ok(());
    }

    Err(PuzzleError(format!(
        "the start has {} disks on {} pegs, but the goal has {} on {}",
        start.disks(),
        start.pegs(),
        goal.disks(),
        goal.pegs()
    )))
}
