//! Any position to any other on four to nine pegs, against a plain search.

use hanoi::{Move, Solution};
use proptest::prelude::*;

use crate::oracle::{self, position};
use crate::seeded::config;

/// Each number of pegs, with the most disks that are searched on it.
const LIMITS: [(u8, usize); 6] = [(4, 10), (5, 8), (6, 7), (7, 7), (8, 6), (9, 6)];

fn solve(start: &[u8], goal: &[u8], pegs: u8) -> Result<Solution, hanoi::PuzzleError> {
    Solution::new(position(start, pegs), position(goal, pegs))
}

/// At each step, the first move by from-peg and then to-peg that comes nearer to the goal.
fn first_shortest(start: &[u8], goal: &[u8], pegs: u8) -> Vec<Move> {
    let distances = oracle::distances(goal, pegs);
    let mut homes = start.to_vec();
    let mut moves = Vec::new();

    while homes != goal {
        let (next, after) = oracle::legal_moves(&homes, pegs)
            .into_iter()
            .find(|(_, after)| distances[after].0 < distances[&homes].0)
            .unwrap();
        moves.push(next);
        homes = after;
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
        let moves: Vec<Move> = solution.moves_after(0).collect();
        prop_assert_eq!(moves, first_shortest(&start, &goal, pegs));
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
    let start = [2, 0, 3, 1, 1, 0, 2];
    let goal = [3; 7];
    let on_resting_disks = |homes: &[u8]| [homes, &[3; 100]].concat();

    let solution = solve(&on_resting_disks(&start), &on_resting_disks(&goal), 4).unwrap();
    let moves: Vec<Move> = solution.moves_after(0).collect();
    assert_eq!(moves, first_shortest(&start, &goal, 4));
}

#[test]
fn a_scattered_position_of_any_size_is_no_moves_from_itself() {
    let homes = [[0, 1]; 64].concat();
    assert_eq!(solve(&homes, &homes, 9).unwrap().total_moves(), 0);
}
