//! A shortest way between any two positions on four or more pegs, by breadth-first search.
//!
//! A position is a number in base `pegs`, whose lowest digit is the smallest disk's peg. A table
//! holds each position's distance from the goal in one byte. Walking down those distances, always
//! by the first move that does, gives the solution whose moves come first.

use std::iter::successors;

use super::{Peg, Position, Transfer};

/// The most positions in one search, and so the most bytes in its table.
const MOST_POSITIONS: usize = 1 << 20;

/// In the table, a byte from this value on is no distance from the goal. It is this plus a distance
/// from the start, or else `UNSEEN`. No distance comes near 127.
const FROM_START: u8 = 128;
const UNSEEN: u8 = u8::MAX;

/// The most disks that can be searched on so many pegs.
pub(super) fn most_disks(pegs: u8) -> u8 {
    MOST_POSITIONS.ilog(pegs.into()) as u8
}

pub(super) fn between(start: &Position, goal: &Position, disks: u8) -> Vec<Transfer> {
    let pegs = usize::from(start.pegs());
    let mut distances = vec![UNSEEN; pegs.pow(disks.into())];
    let number = |position: &Position| {
        let homes = (1..=disks).rev().filter_map(|disk| position.peg_of(disk));
        homes.fold(0, |number, peg| number * pegs + usize::from(peg.0))
    };
    let mut here = number(start);
    measure(&mut distances, here, number(goal), &Graph::new(pegs, disks));

    let mut transfers = Vec::new();
    while let Some(step) =
        steps(here, pegs, disks).find(|step| distances[step.next] < distances[here])
    {
        transfers.push(Transfer::single(
            step.disk,
            Peg(step.from as u8),
            Peg(step.to as u8),
        ));
        here = step.next;
    }
    transfers
}

/// Gives every position on a shortest way its distance from `goal`. No other gets too small a one.
///
/// Two searches, one from each end, see far fewer positions than one. Once they have met, the one
/// from the goal goes on alone, and only through the positions that the other has seen.
fn measure(distances: &mut [u8], start: usize, goal: usize, graph: &Graph) {
    (distances[start], distances[goal]) = (FROM_START, 0);
    let (mut depth, mut have_met) = (0, false);
    while distances[start] >= FROM_START {
        let had_met = have_met;
        if !had_met {
            let next = FROM_START + depth + 1;
            graph.update_neighbours(distances, FROM_START + depth, |known| known.min(next));
        }
        graph.update_neighbours(distances, depth, |known| {
            have_met |= (FROM_START..UNSEEN).contains(&known);
            if had_met && known == UNSEEN {
                known
            } else {
                known.min(depth + 1)
            }
        });
        depth += 1;
    }
}

/// The table has a row for each way to place the larger half of the disks, and a column for each
/// way to place the smaller half. So a move stays in its row or in its column, and the moves of
/// each half are worked out only once.
struct Graph {
    rows: Vec<Half>,
    columns: Vec<Half>,
}

impl Graph {
    fn new(pegs: usize, disks: u8) -> Graph {
        Graph {
            rows: Half::all(pegs, disks / 2),
            columns: Half::all(pegs, disks.div_ceil(2)),
        }
    }

    /// Changes the byte of each position that is one move from one whose byte is `frontier`.
    fn update_neighbours(&self, table: &mut [u8], frontier: u8, mut change: impl FnMut(u8) -> u8) {
        let (width, mut unsearched) = (self.columns.len(), 0);
        while let Some(offset) = memchr::memchr(frontier, &table[unsearched..]) {
            let position = unsearched + offset;
            let (row, column) = (position / width, position % width);
            let (large, small) = (&self.rows[row], &self.columns[column]);
            let mut update = |next: usize| table[next] = change(table[next]);
            for &(next_column, _) in &small.steps {
                update(row * width + usize::from(next_column));
            }
            // A large disk moves only between two pegs that have no small one.
            for &(next_row, _) in large
                .steps
                .iter()
                .filter(|(_, used)| used & small.occupied == 0)
            {
                update(usize::from(next_row) * width + column);
            }
            unsearched = position + 1;
        }
    }
}

/// One way to place half of the disks. Sets of pegs have one bit for each.
struct Half {
    occupied: u16,
    /// Where each move leads, and the two pegs that it uses.
    steps: Box<[(u16, u16)]>,
}

impl Half {
    fn all(pegs: usize, disks: u8) -> Vec<Half> {
        let half = |position| Half {
            occupied: homes(position, pegs, disks).fold(0, |set, peg| set | 1 << peg),
            steps: (steps(position, pegs, disks))
                .map(|step| (step.next as u16, 1 << step.from | 1 << step.to))
                .collect(),
        };
        (0..pegs.pow(disks.into())).map(half).collect()
    }
}

struct Step {
    disk: u8,
    from: usize,
    to: usize,
    /// The position that it leads to.
    next: usize,
}

/// The legal moves, in order of from-peg and then to-peg.
fn steps(position: usize, pegs: usize, disks: u8) -> impl Iterator<Item = Step> {
    const EMPTY: u8 = u8::MAX;
    let mut tops = [EMPTY; super::MAX_PEGS as usize];
    for (disk, peg) in (1..).zip(homes(position, pegs, disks)) {
        tops[peg] = tops[peg].min(disk);
    }
    let pairs = (0..pegs).flat_map(move |from| (0..pegs).map(move |to| (from, to)));
    pairs
        .filter(move |&(from, to)| tops[from] < tops[to])
        .map(move |(from, to)| {
            let digit = pegs.pow(u32::from(tops[from]) - 1);
            Step {
                disk: tops[from],
                from,
                to,
                next: position - from * digit + to * digit,
            }
        })
}

/// Each disk's peg, smallest first.
fn homes(position: usize, pegs: usize, disks: u8) -> impl Iterator<Item = usize> {
    successors(Some(position), move |rest| Some(rest / pegs))
        .take(disks.into())
        .map(move |rest| rest % pegs)
}
