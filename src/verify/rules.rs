//! What a caller may tell a verifier, and what follows from that for a list.

use std::num::NonZeroU32;

use super::pattern::Pattern;
use super::pegs::Pegs;
use crate::encode::Template;
use crate::puzzle::{Names, Peg, Position, Solution};

/// How a list is to be read and judged. Start from the default, which leaves all to the text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// How numbered pegs count.
    pub first_peg: Option<FirstPeg>,
    /// How disks count.
    pub first_disk: Option<FirstDisk>,
    /// Which of the text's lists to judge, whatever the others are.
    pub list: Option<WhichList>,
    /// What the pegs are called, in place of their letters.
    pub names: Option<Names>,
    /// What fits this is a move, and nothing else is.
    pub template: Option<Template>,
    /// Whether the goal is the whole tower on any other peg, in place of the solution's goal. A
    /// list's own names for the pegs are then learned.
    pub any_goal: bool,
}

/// The number that stands for peg A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde_repr::Serialize_repr)]
#[repr(u8)]
pub enum FirstPeg {
    /// They are 0, 1, 2 and so on.
    Zero = 0,
    /// They are 1, 2, 3 and so on.
    One = 1,
}

/// The number that stands for the smallest disk.
pub type FirstDisk = FirstPeg;

/// One of the lists in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WhichList {
    /// The last one.
    Last,
    /// This one, counted from 1.
    Number(NonZeroU32),
}

/// Why [`VerifyOptions`] do not suit a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyOptionsError {
    /// There is not one name for each peg.
    #[error("there must be one name for each peg")]
    NameCount,
    /// Any goal will do, but the start is not a whole tower.
    #[error("the goal may be any other peg only if the start (from) is a whole tower")]
    ScatteredStart,
}

pub(super) struct Rules {
    pub start: Position,
    pub goals: Vec<Position>,
    pub fewest_moves: u128,
    pub options: VerifyOptions,
    pub names: Names,
    pub pegs: Pegs,
    /// The template that was given, or else the wordings that were learned.
    pub patterns: Vec<Pattern>,
}

impl Rules {
    pub fn new(solution: &Solution, options: VerifyOptions) -> Rules {
        let (start, mut goals) = (*solution.start(), vec![*solution.goal()]);
        if options.any_goal {
            let others = (0..)
                .map_while(Peg::new)
                .filter(|&peg| Some(peg) != start.tower_peg());
            goals = others
                .flat_map(|peg| Position::tower(start.disks(), start.pegs(), peg))
                .collect();
        }
        let free = options
            .any_goal
            .then(|| Solution::new(start, goals[0]).ok())
            .flatten();
        let fewest_moves = free.as_ref().unwrap_or(solution).total_moves();
        let names = options.names.clone().unwrap_or(Names::letters(&start));
        let patterns = options.template.iter().map(Pattern::given).collect();
        Rules {
            start,
            goals,
            fewest_moves,
            options,
            pegs: Pegs::new(&names),
            names,
            patterns,
        }
    }

    /// The pegs' indexes, with the one that holds the tower first.
    pub fn pegs_from_start(&self) -> impl Iterator<Item = usize> {
        let home = self.start.tower_peg().map_or(0, |peg| peg.index().into());
        [home]
            .into_iter()
            .chain((0..self.pegs.labels.len()).filter(move |&peg| peg != home))
    }

    /// On more than three pegs this would take a search.
    pub fn remaining_moves(&self, position: Position) -> Option<u128> {
        let is_known = |goal: &&Position| position.pegs() == 3 || position == **goal;
        let solutions = self
            .goals
            .iter()
            .filter(is_known)
            .flat_map(|&goal| Solution::new(position, goal));
        solutions.map(|solution| solution.total_moves()).min()
    }
}
