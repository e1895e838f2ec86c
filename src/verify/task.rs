//! The puzzle that a list has to solve, and what the caller said about reading it.

use super::options::{VerifyOptions, VerifyOptionsError};
use crate::puzzle::{Names, Peg, Position, Solution};

pub(super) struct Task {
    pub start: Position,
    /// One, or under `any_goal` the whole tower on each other peg.
    pub goals: Vec<Position>,
    pub fewest_moves: u128,
    /// The names that were given, or else the usual letters.
    pub names: Names,
    pub options: VerifyOptions,
}

impl Task {
    /// To reach the goal of `solution`.
    pub fn to_goal(solution: &Solution, options: VerifyOptions) -> Task {
        let start = *solution.start();
        Task {
            start,
            goals: vec![*solution.goal()],
            fewest_moves: solution.total_moves(),
            names: options.names.clone().unwrap_or(Names::letters(&start)),
            options,
        }
    }

    /// To bring the tower at `start` to any other peg.
    pub fn to_any_peg(start: Position, options: VerifyOptions) -> Result<Task, VerifyOptionsError> {
        let home = start
            .tower_peg()
            .ok_or(VerifyOptionsError::ScatteredStart)?;
        let other_pegs = (0..start.pegs())
            .filter_map(Peg::new)
            .filter(|&peg| peg != home);
        let towers = other_pegs.flat_map(|peg| Position::tower(start.disks(), start.pegs(), peg));
        let goals: Vec<Position> = towers.collect();

        // All other pegs are alike, so the way to one of them is as long as the way to any.
        let solution = goals
            .iter()
            .find_map(|&goal| Solution::new(start, goal).ok());
        let solution = solution.ok_or(VerifyOptionsError::ScatteredStart)?;

        Ok(Task {
            goals,
            ..Task::to_goal(&solution, options)
        })
    }

    pub fn is_goal(&self, position: &Position) -> bool {
        self.goals.contains(position)
    }

    /// As `Solution::cost`, for the slowest position that a list may end in.
    pub fn cost_of_remaining_moves(&self) -> usize {
        const LARGEST_SEARCH: usize = 1 << 20;

        let pegs = usize::from(self.start.pegs());
        let positions = pegs.saturating_pow(self.start.disks().into());
        let cost_each = if pegs == 3 {
            0
        } else {
            positions.min(LARGEST_SEARCH)
        };
        cost_each * self.goals.len()
    }

    /// The moves from `position` to the nearest goal, where a solution can be given.
    pub fn remaining_moves(&self, position: Position) -> Option<u128> {
        if self.is_goal(&position) {
            return Some(0);
        }

        let solutions = self
            .goals
            .iter()
            .flat_map(|&goal| Solution::new(position, goal));
        solutions.map(|solution| solution.total_moves()).min()
    }
}
