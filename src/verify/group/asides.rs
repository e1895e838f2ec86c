//! The lines in and around a list that are none of its moves, counted in bounded memory.

use crate::verify::classify::{Aside, AsideKind};

/// Asides that begin in yet other ways are counted together, and are never taken to recur.
const MOST_OPENINGS: usize = 16;

/// A tally keeps so many of its lines.
const MOST_LINES: usize = 8;

#[derive(Clone, Debug, Default)]
pub(in crate::verify) struct Asides {
    pub tallies: Vec<Tally>,
    /// The lines between the moves that hold a word or a number.
    pub skipped: Skipped,
    /// The same below the last move. They are between the moves only if another follows.
    trailing: Skipped,
}

/// The asides of one kind that begin alike.
#[derive(Clone, Debug)]
pub(in crate::verify) struct Tally {
    pub aside: Aside,
    pub count: u64,
    /// The first few of their lines.
    pub lines: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::verify) struct Skipped {
    pub count: u64,
    pub first_line: Option<u64>,
    last_line: Option<u64>,
}

impl Asides {
    pub(super) fn add(&mut self, line: u64, mut aside: Aside) {
        let has_tally = |aside: Aside| self.tallies.iter().position(|tally| tally.aside == aside);
        if has_tally(aside).is_none() && self.tallies.len() >= MOST_OPENINGS {
            aside.opening = None;
        }

        let index = has_tally(aside).unwrap_or(self.tallies.len());
        if index == self.tallies.len() {
            self.tallies.push(Tally {
                aside,
                count: 0,
                lines: Vec::new(),
            });
        }

        let tally = &mut self.tallies[index];
        tally.count += 1;
        if tally.lines.len() < MOST_LINES {
            tally.lines.push(line);
        }
    }

    /// Counts a line below the last move, once however many parts it has.
    pub(super) fn skip(&mut self, line: u64, aside: Aside) {
        if aside.kind != AsideKind::Border && self.trailing.last_line != Some(line) {
            self.trailing.add(line);
        }
    }

    /// Another move has come, so the lines below the last one are between the moves.
    pub(super) fn end_gap(&mut self) {
        if self.trailing.count > 0 {
            self.skipped.count += self.trailing.count;
            self.skipped.first_line = self.skipped.first_line.or(self.trailing.first_line);
            self.trailing = Skipped::default();
        }
    }

    /// For a part of the list. Its skipped lines are counted from those that the tallies kept.
    pub(super) fn between(&self, first_line: u64, last_line: u64) -> Asides {
        let tallies = self
            .tallies
            .iter()
            .filter(|tally| tally.aside.kind != AsideKind::Border);
        let mut lines: Vec<u64> = tallies.flat_map(|tally| &tally.lines).copied().collect();
        lines.retain(|&line| first_line < line && line < last_line);
        lines.sort_unstable();
        lines.dedup();

        let mut skipped = Skipped::default();
        lines.into_iter().for_each(|line| skipped.add(line));
        Asides {
            tallies: self.tallies.clone(),
            skipped,
            trailing: Skipped::default(),
        }
    }
}

impl Skipped {
    fn add(&mut self, line: u64) {
        self.count += 1;
        self.first_line.get_or_insert(line);
        self.last_line = Some(line);
    }
}

impl Tally {
    /// Whether such a line comes with at least every other of a list's `moves`.
    pub fn recurs(&self, moves: u64) -> bool {
        // Two strays must not excuse each other.
        let fewest = moves.clamp(2, 3).max(moves.div_ceil(2));
        self.aside.opening.is_some() && self.count >= fewest
    }
}
