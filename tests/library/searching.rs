//! Any position to any other on four to nine pegs, against a plain search.

use hanoi::{Move, Solution};
use proptest::prelude::*;

use crate::oracle::{self, a_move, position};
use crate::seeded::config;

/// The most disks that are searched, from four pegs on.
const LIMITS: [(u8, usize); 6] = [(4, 10), (5, 8), (6, 7), (7, 7), (8, 6), (9, 6)];

fn solve(start: &[u8], goal: &[u8], pegs: u8) -> Result<Solution, hanoi::PuzzleError> {
    Solution::new(position(start, pegs), position(goal, pegs))
}

/// At each step, the first move by from-peg and then to-peg that comes nearer to the goal.
fn first_shortest(start: &[u8], goal: &[u8], pegs: u8) -> Vec<Move> {
    let distances = oracle::distances(goal, pegs);
    let (mut homes, mut moves) = (start.to_vec(), Vec::new());
    while homes != goal {
        let top = |peg| homes.iter().position(|&home| home == peg);
        let pairs = (0..pegs).flat_map(|from| (0..pegs).map(move |to| (from, to)));
        let mut legal = pairs.filter_map(|(from, to)| {
            let disk = top(from).filter(|&disk| top(to).is_none_or(|other| other > disk))?;
            let mut next = homes.clone();
            next[disk] = to;
            Some((next, a_move(disk as u8 + 1, from, to)))
        });
        let (next, made) = legal
            .find(|(next, _)| distances[next].0 < distances[&homes].0)
            .unwrap();
        homes = next;
        moves.push(made);
    }
    moves
}

/// Small enough for the plain search, which also tries moving the disks that are in place.
fn puzzle() -> impl Strategy<Value = (u8, Vec<u8>, Vec<u8>)> {
    (4..=9u8).prop_flat_map(|pegs| {
        (2..=4096u32.ilog(pegs.into()) as usize).prop_flat_map(move |disks| {
            let homes = || prop::collection::vec(0..pegs, disks);
            (Just(pegs), homes(), homes())
        })
    })
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_moves_are_the_first_of_the_shortest((pegs, start, goal) in puzzle()) {
        let is_tower = |homes: &[u8]| homes.iter().all(|&home| home == homes[0]);
        prop_assume!(!is_tower(&start) || !is_tower(&goal));
        let solution = solve(&start, &goal, pegs).unwrap();
        prop_assert_eq!(solution.moves_after(0).collect::<Vec<_>>(), first_shortest(&start, &goal, pegs));
        prop_assert!(solution.is_proven_minimal());
    }
}

/// A large disk that rests on the first peg makes the goal scattered, and so has a tower searched.
#[test]
fn a_tower_is_searched_up_to_each_limit_and_takes_as_many_moves_as_by_frame_stewart() {
    for (pegs, limit) in LIMITS {
        for disks in [limit, limit + 1] {
            let start = vec![0; disks + 1];
            let goal = [vec![pegs - 1; disks], vec![0]].concat();
            let solution = solve(&start, &goal, pegs).unwrap();

            let expected = oracle::tower_moves(disks, pegs.into());
            assert_eq!(solution.total_moves(), expected, "{pegs} pegs");
            assert_eq!(solution.is_proven_minimal(), disks == limit, "{pegs} pegs");
        }
    }
}

#[test]
fn large_disks_in_place_cost_nothing() {
    let (start, goal, resting) = ([2, 0, 3, 1, 1, 0, 2], [3; 7], [3; 100]);
    let solution = solve(
        &[&start[..], &resting].concat(),
        &[&goal[..], &resting].concat(),
        4,
    );
    assert_eq!(
        solution.unwrap().moves_after(0).collect::<Vec<_>>(),
        first_shortest(&start, &goal, 4)
    );
    assert_eq!(
        solve(&[[0, 1]; 64].concat(), &[[0, 1]; 64].concat(), 9)
            .unwrap()
            .total_moves(),
        0
    );
}
