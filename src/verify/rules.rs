//! What a list has to do, and how it is to be read.

use super::options::VerifyOptions;
use super::pattern::Pattern;
use super::pegs::Pegs;
use crate::encode::Template;
use crate::puzzle::{Names, Peg, Position, Solution};

/// A move between the puzzle's pegs, by their indexes.
#[derive(Clone, Copy)]
pub(super) struct Played {
    pub from: u8,
    pub to: u8,
    pub disk: Option<u8>,
}

pub(super) struct Rules {
    pub start: Position,
    pub goals: Vec<Position>,
    pub fewest_moves: u128,
    pub options: VerifyOptions,
    pub pegs: Pegs,
    /// The template that was given, or else the wordings that were learned.
    pub patterns: Vec<Pattern>,
}

impl Rules {
    pub fn new(solution: &Solution, options: VerifyOptions) -> Rules {
        let (start, mut goals) = (*solution.start(), vec![*solution.goal()]);
        let mut fewest_moves = solution.total_moves();
        if options.any_goal {
            let tower = |peg| Position::tower(start.disks(), start.pegs(), peg).ok();
            let others = (0..).map_while(Peg::new).filter(|&peg| Some(peg) != start.tower_peg());
            goals = others.filter_map(tower).collect();
            fewest_moves = Solution::new(start, goals[0]).map_or(0, |it| it.total_moves());
        }
        let pegs = Pegs::new(options.names.clone().unwrap_or(Names::letters(&start)));
        let pieces = |template: &Template| template.pieces().iter().cloned().map(Some).collect();
        let given = |template| Pattern { pieces: pieces(template), is_directed: true };
        let patterns = options.template.iter().map(given).collect();
        Rules { start, goals, fewest_moves, options, pegs, patterns }
    }

    /// On more than three pegs this would take a search.
    pub fn remaining_moves(&self, position: Position) -> Option<u128> {
        let distance = |goal: &Position| match position.pegs() {
            _ if position == *goal => Some(0),
            3 => Solution::new(position, *goal).ok().map(|solution| solution.total_moves()),
            _ => None,
        };
        self.goals.iter().filter_map(distance).min()
    }

    /// How many of `moves` are legal from the start, and whether all are and solve the puzzle.
    pub fn try_out(&self, mut moves: impl Iterator<Item = Played>) -> (u64, bool) {
        let (mut position, mut legal) = (self.start, 0);
        let play = |next: Played| position.play(next.from, next.to, next.disk).map(|()| legal += 1);
        let are_legal = moves.try_for_each(play).is_ok();
        (legal, are_legal && self.goals.contains(&position))
    }
}
