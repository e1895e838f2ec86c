//! What a list has to do.

use crate::puzzle::{Peg, Position, Solution};

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub start: Position,
    /// Without one, the whole tower is to go to any other peg.
    pub goal: Option<Position>,
    pub fewest_moves: u128,
}

impl Rules {
    pub fn new(solution: &Solution) -> Rules {
        Rules {
            start: *solution.start(),
            goal: Some(*solution.goal()),
            fewest_moves: solution.total_moves(),
        }
    }

    /// `None` unless `start` is a whole tower.
    pub fn to_any_peg(start: &Position) -> Option<Rules> {
        start.tower_peg()?;
        let rules = Rules { start: *start, goal: None, fewest_moves: 0 };
        let solution = Solution::new(*start, rules.goals().next()?).ok()?;
        Some(Rules { fewest_moves: solution.total_moves(), ..rules })
    }

    fn goals(&self) -> impl Iterator<Item = Position> {
        let Rules { start, goal, .. } = *self;
        let others = (0..start.pegs())
            .filter_map(Peg::new)
            .filter(move |&peg| goal.is_none() && Some(peg) != start.tower_peg());
        others
            .filter_map(move |peg| Position::tower(start.disks(), start.pegs(), peg).ok())
            .chain(goal)
    }

    /// On more than three pegs this would take a search.
    pub fn remaining_moves(&self, position: Position) -> Option<u128> {
        let distance = |goal: Position| match position.pegs() {
            _ if position == goal => Some(0),
            3 => Solution::new(position, goal).ok().map(|solution| solution.total_moves()),
            _ => None,
        };
        self.goals().filter_map(distance).min()
    }
}
