//! A shortest way between any two positions on four or more pegs, by breadth-first search.
//!
//! The search finds how far positions are from the goal. The solution then goes from the start,
//! always by a move that leads nearer. Of several such moves it takes the first by from-peg and
//! then to-peg, which settles the choice among equally short solutions.

mod graph;
mod position_set;

use super::{Position, Transfer};
use graph::Graph;
use position_set::PositionSet;

/// The most positions in one search, which bounds its memory. A search keeps nine sets with a bit
/// for each position: three in each [`Wave`], and three in [`Distances`].
const MOST_POSITIONS: usize = 1 << 20;

/// The most disks that can be searched on so many pegs.
pub(super) fn most_disks(pegs: u8) -> u8 {
    MOST_POSITIONS.ilog(pegs.into()) as u8
}

/// The way from `start` to `goal`, in which all disks larger than `disks` stay where they are.
pub(super) fn between(start: &Position, goal: &Position, disks: u8) -> Vec<Transfer> {
    let graph = Graph::new(start.pegs(), disks);
    let mut here = graph.number(start);
    let distances = measure(&graph, here, graph.number(goal));

    let mut transfers = Vec::new();
    for distance in (0..distances.farthest).rev() {
        let nearer = distances.ring(distance);
        if let Some(edge) = graph.edges(here).find(|edge| nearer.contains(edge.next)) {
            transfers.push(Transfer::single(edge.disk, edge.from, edge.to));
            here = edge.next;
        }
    }
    transfers
}

/// Finds the distance from `goal` of every position on a shortest way from `start`.
fn measure(graph: &Graph, start: usize, goal: usize) -> Distances {
    let mut from_start = Wave::new(graph, start);
    let mut from_goal = Wave::new(graph, goal);
    let mut distances = Distances::new(graph, goal);

    // Two waves, one from each end, cover far fewer positions than a single one would.
    while !from_goal.front.overlaps(&from_start.seen) {
        from_start.advance(graph);
        from_goal.advance(graph);
        distances.add_ring(&from_goal.front);
    }

    // Now that they have met, the rest of every shortest way lies within the wave from the start.
    // So the wave from the goal goes on only through positions that the other has seen.
    while !from_goal.front.contains(start) {
        from_goal.advance(graph);
        from_goal.front.keep_only(&from_start.seen);
        distances.add_ring(&from_goal.front);
    }
    distances
}

/// A breadth-first search that spreads from one position.
struct Wave {
    seen: PositionSet,
    /// The positions that the last advance reached for the first time.
    front: PositionSet,
    /// Room for the next front. It is reused, since fresh memory would take longer than the search.
    spare: PositionSet,
}

impl Wave {
    fn new(graph: &Graph, origin: usize) -> Wave {
        let mut front = PositionSet::new(graph.positions());
        front.insert(origin);

        Wave {
            seen: front.clone(),
            front,
            spare: PositionSet::new(graph.positions()),
        }
    }

    /// Goes one move further.
    fn advance(&mut self, graph: &Graph) {
        let reached = &mut self.spare;
        reached.clear();
        self.front.for_each(|position| {
            graph.for_each_neighbour(position, |next| reached.insert(next));
        });

        reached.remove_all(&self.seen);
        self.seen.insert_all(reached);
        std::mem::swap(&mut self.front, reached);
    }
}

/// How far positions are from the goal. A move changes that distance by one at most, so its
/// remainder after division by three is enough to tell which of a position's neighbours are nearer.
struct Distances {
    by_remainder: [PositionSet; 3],
    farthest: usize,
}

impl Distances {
    fn new(graph: &Graph, goal: usize) -> Distances {
        let mut by_remainder = std::array::from_fn(|_| PositionSet::new(graph.positions()));
        by_remainder[0].insert(goal);

        Distances {
            by_remainder,
            farthest: 0,
        }
    }

    /// Records `positions` as one move farther than the farthest so far.
    fn add_ring(&mut self, positions: &PositionSet) {
        self.farthest += 1;
        self.by_remainder[self.farthest % 3].insert_all(positions);
    }

    /// The positions at `distance`, along with those a multiple of three moves nearer or farther.
    fn ring(&self, distance: usize) -> &PositionSet {
        &self.by_remainder[distance % 3]
    }
}
