//! The two solvers from the textbooks, each moving a tower from peg A to peg C.
//!
//! They are here to be read, and as the standard that [`Solution`](crate::Solution) is tested
//! against. Unlike it, they can only start at the first move.
//!
//! ```
//! use hanoi::textbook;
//!
//! let mut moves = Vec::new();
//! textbook::recursive(3, |next| moves.push(next));
//! assert_eq!(moves.len(), 7);
//! assert!(textbook::iterative(3).eq(moves));
//! ```

use super::{Move, Peg};

/// Calls `visit` with each move, by recursion: clear the smaller disks onto the spare peg, move
/// the largest, and put the smaller ones back on top of it.
pub fn recursive(disks: u8, mut visit: impl FnMut(Move)) {
    fn move_tower(disk: u8, from: Peg, to: Peg, spare: Peg, visit: &mut impl FnMut(Move)) {
        if disk > 0 {
            move_tower(disk - 1, from, spare, to, visit);
            visit(Move { disk, from, to });
            move_tower(disk - 1, spare, to, from, visit);
        }
    }

    move_tower(disks, Peg::A, Peg::C, Peg::B, &mut visit);
}

/// Yields each move, by iteration over three stacks: go round the three pairs of pegs, and make
/// the one legal move between each pair. The number of disks, even or odd, sets the pairs' order.
pub fn iterative(disks: u8) -> impl Iterator<Item = Move> {
    const A: usize = 0;
    const B: usize = 1;
    const C: usize = 2;

    let pairs = if disks.is_multiple_of(2) {
        [(A, B), (A, C), (B, C)]
    } else {
        [(A, C), (A, B), (B, C)]
    };
    let mut stacks: [Vec<u8>; 3] = [(1..=disks).rev().collect(), Vec::new(), Vec::new()];

    pairs.into_iter().cycle().map_while(move |(left, right)| {
        if stacks[C].len() == usize::from(disks) {
            return None;
        }

        let (from, to) = match (stacks[left].last(), stacks[right].last()) {
            (Some(on_left), Some(on_right)) if on_left < on_right => (left, right),
            (Some(_), None) => (left, right),
            _ => (right, left),
        };
        let disk = stacks[from].pop()?;
        stacks[to].push(disk);

        Some(Move {
            disk,
            from: Peg(from as u8),
            to: Peg(to as u8),
        })
    })
}
