//! Positions as numbers, and the moves between them.
//!
//! A position is a number in base `pegs`, whose lowest digit is the smallest disk's peg.

use std::iter::successors;

use crate::puzzle::{MAX_PEGS, Peg, PegSet, Position};

/// All positions of some disks on some pegs.
///
/// Think of them as a table, with a row for each way to place the larger half of the disks, and a
/// column for each way to place the smaller half. A move stays in its row or in its column. So the
/// moves of each half are worked out once, and serve a whole column or row.
pub(super) struct Graph {
    pegs: u8,
    disks: u8,
    rows: Vec<Half>,
    columns: Vec<Half>,
}

/// A legal move, and the position that it leads to.
pub(super) struct Edge {
    pub disk: u8,
    pub from: Peg,
    pub to: Peg,
    pub next: usize,
}

impl Graph {
    pub fn new(pegs: u8, disks: u8) -> Graph {
        Graph {
            pegs,
            disks,
            rows: Half::all(pegs, disks / 2),
            columns: Half::all(pegs, disks.div_ceil(2)),
        }
    }

    /// How many positions there are.
    pub fn positions(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// The number of `position`. Disks that are larger than the graph's are left out.
    pub fn number(&self, position: &Position) -> usize {
        (1..=self.disks)
            .zip(position.homes())
            .map(|(disk, peg)| usize::from(peg.index()) * place_value(disk, self.pegs))
            .sum()
    }

    /// The legal moves from `position`, in order of from-peg and then to-peg.
    pub fn edges(&self, position: usize) -> impl Iterator<Item = Edge> + use<> {
        edges(position, self.pegs, self.disks)
    }

    /// Visits the positions that [`edges`](Self::edges) leads to, in any order and much faster.
    pub fn for_each_neighbour(&self, position: usize, mut visit: impl FnMut(usize)) {
        let width = self.columns.len();
        let row = position / width;
        let column = position % width;

        let small_disks = &self.columns[column];
        for edge in &small_disks.edges {
            visit(row * width + usize::from(edge.next));
        }

        // A large disk can move only between two pegs that hold no small one.
        for edge in &self.rows[row].edges {
            if !edge.pegs.overlaps(small_disks.occupied) {
                visit(usize::from(edge.next) * width + column);
            }
        }
    }
}

/// One way to place half of the disks.
struct Half {
    occupied: PegSet,
    edges: Box<[HalfEdge]>,
}

/// A move within one half: the row or column that it leads to, and the two pegs that it uses.
struct HalfEdge {
    /// It fits, since a half of the largest search has only a few thousand positions.
    next: u16,
    pegs: PegSet,
}

impl Half {
    fn all(pegs: u8, disks: u8) -> Vec<Half> {
        let count = usize::from(pegs).pow(disks.into());
        (0..count)
            .map(|position| Half::new(position, pegs, disks))
            .collect()
    }

    fn new(position: usize, pegs: u8, disks: u8) -> Half {
        let edges = edges(position, pegs, disks).map(|edge| HalfEdge {
            next: edge.next as u16,
            pegs: PegSet::EMPTY.with(edge.from).with(edge.to),
        });

        Half {
            occupied: homes(position, pegs, disks).fold(PegSet::EMPTY, PegSet::with),
            edges: edges.collect(),
        }
    }
}

/// The legal moves from the position with this number, in order of from-peg and then to-peg.
fn edges(position: usize, pegs: u8, disks: u8) -> impl Iterator<Item = Edge> {
    // An empty peg counts as having a disk on top that is larger than any other.
    let mut tops = [u8::MAX; MAX_PEGS as usize];
    for (disk, peg) in (1..).zip(homes(position, pegs, disks)) {
        let top = &mut tops[usize::from(peg.index())];
        *top = disk.min(*top);
    }

    let peg_count = usize::from(pegs);
    let pairs = (0..peg_count).flat_map(move |from| (0..peg_count).map(move |to| (from, to)));
    let legal_pairs = pairs.filter(move |&(from, to)| tops[from] < tops[to]);

    legal_pairs.map(move |(from, to)| {
        let disk = tops[from];
        let value = place_value(disk, pegs);
        Edge {
            disk,
            from: Peg(from as u8),
            to: Peg(to as u8),
            // The move changes the disk's digit from `from` to `to`.
            next: position - from * value + to * value,
        }
    })
}

/// Each disk's peg, smallest disk first.
fn homes(position: usize, pegs: u8, disks: u8) -> impl Iterator<Item = Peg> {
    let base = usize::from(pegs);
    successors(Some(position), move |rest| Some(rest / base))
        .take(disks.into())
        .map(move |rest| Peg((rest % base) as u8))
}

/// What the digit of `disk` is worth in a position's number.
fn place_value(disk: u8, pegs: u8) -> usize {
    usize::from(pegs).pow(u32::from(disk) - 1)
}
