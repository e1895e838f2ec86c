//! Solutions on three pegs, and whole towers on more.

use hanoi::{Move, Position, Solution, textbook};
use proptest::prelude::*;

use crate::oracle;
use crate::seeded::{self, towers};

fn scattered(disks: u8, start: &str, goal: &str) -> Solution {
    let start = Position::parse(start, disks, 3).unwrap();
    let goal = Position::parse(goal, disks, 3).unwrap();
    Solution::new(start, goal).unwrap()
}

/// The solution's moves, after checking that they are legal, reach the goal and are as many as
/// told.
fn replayed(solution: &Solution) -> Vec<Move> {
    let moves: Vec<Move> = solution.moves_after(0).collect();
    let mut stacks = solution.start().stacks();
    for &next in &moves {
        assert!(oracle::play(&mut stacks, next), "{next:?} in {solution:?}");
    }

    assert_eq!(stacks, solution.goal().stacks());
    assert_eq!(moves.len() as u128, solution.total_moves());
    moves
}

#[test]
fn the_classic_solution_is_that_of_both_textbook_solvers() {
    for disks in 0..=13 {
        let mut recursive = Vec::new();
        textbook::recursive(disks, |next| recursive.push(next));

        assert_eq!(replayed(&Solution::classic(disks).unwrap()), recursive);
        assert!(textbook::iterative(disks).eq(recursive));
    }
}

#[test]
fn counts_are_exact_where_smaller_integers_give_out() {
    for (disks, total) in [
        (31, 2147483647),
        (32, 4294967295),
        (53, 9007199254740991),
        (54, 18014398509481983),
        (63, 9223372036854775807),
        (64, 18446744073709551615),
        (65, 36893488147419103231),
        (127, 170141183460469231731687303715884105727),
        (128, 340282366920938463463374607431768211455),
    ] {
        assert_eq!(Solution::classic(disks).unwrap().total_moves(), total);
    }
}

#[test]
fn every_pair_of_positions_up_to_five_disks_is_solved_in_the_fewest_moves() {
    for disks in 0..=5 {
        let everywhere = oracle::distances(&vec![0; disks], 3);
        assert_eq!(everywhere.len(), 3usize.pow(disks as u32));

        for start in everywhere.keys() {
            assert_shortest_to_everywhere(start);
        }
    }
}

/// Of equally short solutions, ours must also move the largest disk least often.
fn assert_shortest_to_everywhere(start: &[u8]) {
    for (goal, fewest) in oracle::distances(start, 3) {
        let solution = Solution::new(oracle::position(start, 3), oracle::position(&goal, 3));
        let moves = replayed(&solution.unwrap());

        let is_largest = |next: &&Move| usize::from(next.disk) == start.len();
        let cost = (moves.len() as u128, moves.iter().filter(is_largest).count());
        assert_eq!(cost, fewest, "{start:?} to {goal:?}");
    }
}

#[test]
fn the_largest_disk_moves_twice_where_that_is_shorter() {
    assert_eq!(scattered(3, "3/2,1/", "2,1/3/").total_moves(), 5);

    let smaller = (1..128)
        .rev()
        .map(|disk| disk.to_string())
        .collect::<Vec<_>>()
        .join(",");
    let swap = scattered(128, &format!("128/{smaller}/"), &format!("{smaller}/128/"));
    assert_eq!(swap.total_moves(), (1 << 127) + 1);

    // Here the route that moves it twice is longer than a u128 counts.
    let easy = scattered(128, &format!("128//{smaller}"), &format!("/128/{smaller}"));
    assert_eq!(easy.total_moves(), 1);
}

#[test]
fn towers_on_four_pegs_take_as_many_moves_as_a_search_finds() {
    for disks in 0..=7 {
        let (fewest, _) = oracle::distances(&vec![0; disks], 4)[&vec![3; disks]];
        let moves = replayed(&towers(disks as u8, 4, 0, 3));
        assert_eq!(moves.len() as u128, fewest);
    }

    assert_eq!(towers(15, 4, 0, 3).total_moves(), 129);
}

#[test]
fn counts_on_any_pegs_follow_the_closed_form() {
    for pegs in 3..=9 {
        for disks in 0..=128 {
            let solution = towers(disks, pegs, 0, pegs - 1);
            assert_eq!(
                solution.total_moves(),
                oracle::tower_moves(disks.into(), pegs.into())
            );
            assert_eq!(solution.is_proven_minimal(), pegs < 5);
        }
    }
}

#[test]
fn more_pegs_park_the_fewest_disks_on_the_first_free_peg() {
    let small: Vec<String> = towers(3, 4, 0, 3)
        .moves_after(0)
        .map(|next| format!("{}{}", next.from, next.to))
        .collect();
    assert_eq!(small, ["AB", "AC", "AD", "CD", "BD"]);

    for pegs in 4..=9 {
        let all_pegs = Vec::from_iter(0..pegs);
        for disks in 1..=30 {
            let from = disks % pegs;
            let to = (disks + 2) % pegs;
            let all_disks = Vec::from_iter(1..=disks);

            let mut expected = Vec::new();
            oracle::frame_stewart(&all_disks, from, to, &all_pegs, &mut expected);
            assert_eq!(replayed(&towers(disks, pegs, from, to)), expected);
        }

        replayed(&towers(128, pegs, 0, pegs - 1));
    }
}

#[test]
fn nothing_lies_past_the_end() {
    let solution = Solution::classic(3).unwrap();
    assert_eq!(solution.position_after(8), None);
    assert_eq!(solution.moves_after(7).next(), None);
    assert_eq!(solution.moves_after(u128::MAX).next(), None);
}

proptest! {
    #![proptest_config(seeded::config(300))]

    #[test]
    fn the_distance_is_symmetric_and_the_last_position_is_the_goal(
        solution in seeded::any_solution(128),
    ) {
        let back = Solution::new(*solution.goal(), *solution.start()).unwrap();
        prop_assert_eq!(back.total_moves(), solution.total_moves());

        let last = solution.position_after(solution.total_moves());
        prop_assert_eq!(last, Some(*solution.goal()));
    }

    #[test]
    fn each_move_turns_one_position_into_the_next(
        solution in seeded::any_solution(128),
        random: u128,
    ) {
        let mut step = seeded::step_in(&solution, random);
        let mut stacks = solution.position_after(step).unwrap().stacks();

        for next in solution.moves_after(step).take(8) {
            step += 1;
            prop_assert!(oracle::play(&mut stacks, next));
            prop_assert_eq!(&stacks, &solution.position_after(step).unwrap().stacks());
        }
    }
}
