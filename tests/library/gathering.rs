//! Puzzles on four to nine pegs that are too large to search, and have one end in a pile.

use hanoi::{Position, Solution};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::exact::Distances;
use crate::oracle::{self, position};
use crate::seeded::{self, config};

/// Each disk's peg, smallest first, and the peg that they are all to go to.
#[derive(Clone, Debug)]
struct Game {
    pegs: u8,
    homes: Vec<u8>,
    target: u8,
}

impl Game {
    fn start(&self) -> Position {
        position(&self.homes, self.pegs)
    }

    fn goal(&self) -> Position {
        position(&vec![self.target; self.homes.len()], self.pegs)
    }

    fn solve(&self) -> Solution {
        Solution::new(self.start(), self.goal()).unwrap()
    }
}

fn most_searched(pegs: u8) -> usize {
    (1u32 << 20).ilog(pegs.into()) as usize
}

/// Games whose largest disk must move, and is beyond the search. The disks lie on a few pegs or on
/// many, since each kind is planned differently.
fn game(most_disks: usize) -> impl Strategy<Value = Game> {
    let on_pegs = move |pegs: u8| {
        let disks = most_searched(pegs) + 1..=most_disks;
        let homes =
            (2..=pegs).prop_flat_map(move |used| prop::collection::vec(0..used, disks.clone()));

        (homes, 1..pegs).prop_map(move |(homes, shift)| {
            let target = (homes.last().unwrap() + shift) % pegs;
            Game {
                pegs,
                homes,
                target,
            }
        })
    };
    (4..=9u8).prop_flat_map(on_pegs)
}

/// Plays the solution on plain stacks.
fn assert_legal_and_arrives(solution: &Solution) {
    let mut stacks = solution.start().stacks();
    let mut moves = 0;
    for next in solution.moves_after(0) {
        assert!(oracle::play(&mut stacks, next), "move {}", moves + 1);
        moves += 1;
    }

    assert_eq!(stacks, solution.goal().stacks());
    assert_eq!(moves, solution.total_moves());
}

/// Asks anew after each move, as a game does, until the goal or for `most_hints` moves.
fn assert_hints_get_nearer(game: &Game, most_hints: usize) {
    let mut game = game.clone();
    let mut stacks = game.start().stacks();
    let mut solution = game.solve();

    for _ in 0..most_hints {
        let Some(hint) = solution.moves_after(0).next() else {
            return assert_eq!(stacks, game.goal().stacks());
        };
        assert!(oracle::play(&mut stacks, hint));
        game.homes[usize::from(hint.disk - 1)] = hint.to.index();

        let rest = game.solve();
        assert!(rest.total_moves() < solution.total_moves(), "{game:?}");
        solution = rest;
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn gathering_and_scattering_are_legal_and_arrive(game in game(128)) {
        let there = game.solve();
        let back = Solution::new(game.goal(), game.start()).unwrap();

        assert_legal_and_arrives(&there);
        assert_legal_and_arrives(&back);
        prop_assert_eq!(there.total_moves(), back.total_moves());
        prop_assert!(!there.is_proven_minimal());
        prop_assert!(!back.is_proven_minimal());
    }

    #[test]
    fn the_count_is_the_least_that_the_recurrence_allows(game in game(12)) {
        let pegs = Vec::from_iter(0..game.pegs);
        let expected = oracle::gather_moves(&game.homes, game.target, &pegs);
        prop_assert_eq!(game.solve().total_moves(), expected);
    }

    #[test]
    fn scattered_large_disks_that_are_in_place_change_no_move(
        game in game(40),
        resting in prop::collection::vec(0..4u8, 1..80),
    ) {
        let pile = vec![game.target; game.homes.len()];
        let start = position(&[game.homes.clone(), resting.clone()].concat(), game.pegs);
        let goal = position(&[pile, resting].concat(), game.pegs);
        let solution = Solution::new(start, goal).unwrap();

        assert_legal_and_arrives(&solution);
        prop_assert!(solution.moves_after(0).eq(game.solve().moves_after(0)));
    }

    #[test]
    fn a_position_on_a_towers_solution_gets_no_more_moves_than_that_has_left(
        disks in 11..=128u8,
        pegs in 4..=9u8,
        random: u128,
    ) {
        let tower = seeded::towers(disks, pegs, 0, pegs - 1);
        let step = seeded::step_in(&tower, random);
        let rest = Solution::new(tower.position_after(step).unwrap(), *tower.goal()).unwrap();

        let left = oracle::tower_moves(disks.into(), pegs.into()) - step;
        prop_assert!(rest.total_moves() <= left);
    }
}

proptest! {
    #![proptest_config(config(12))]

    /// These games end, so each crosses the point where the search takes over.
    #[test]
    fn each_hint_gets_nearer_until_the_goal(game in game(14)) {
        assert_hints_get_nearer(&game, usize::MAX);
    }

    #[test]
    fn each_hint_gets_nearer_in_a_large_game(game in game(128)) {
        assert_hints_get_nearer(&game, 6);
    }
}

#[test]
fn the_position_after_a_towers_first_move_has_one_move_less() {
    for pegs in 4..=9 {
        for disks in [11, 12, 64, 128] {
            let tower = seeded::towers(disks, pegs, 0, pegs - 1);
            let rest = Solution::new(tower.position_after(1).unwrap(), *tower.goal()).unwrap();

            let whole = oracle::tower_moves(disks.into(), pegs.into());
            assert_eq!(rest.total_moves(), whole - 1, "{disks} disks, {pegs} pegs");
        }
    }
}

#[test]
fn a_pile_on_a_resting_disk_moves_as_a_tower_does() {
    for pegs in 4..=9 {
        let start = position(&[0; 31], pegs);
        let goal = position(&[vec![2; 30], vec![0]].concat(), pegs);
        let moves: Vec<_> = Solution::new(start, goal).unwrap().moves_after(0).collect();

        let mut expected = Vec::new();
        let disks = Vec::from_iter(1..=30);
        oracle::frame_stewart(&disks, 0, 2, &Vec::from_iter(0..pegs), &mut expected);
        assert_eq!(moves, expected);
    }
}

#[test]
fn one_disk_beyond_the_search_no_count_is_below_the_fewest_or_twice_as_many() {
    for pegs in [4, 5] {
        let disks = most_searched(pegs) + 1;
        let distances = Distances::to_first_peg(disks, pegs);
        let positions = (prop::collection::vec(0..pegs, disks - 1), 1..pegs);

        let outcome = TestRunner::new(config(1000)).run(&positions, |(mut homes, last_home)| {
            homes.push(last_home);
            let fewest = distances.from(&homes);
            let game = Game {
                pegs,
                homes,
                target: 0,
            };
            prop_assert!((fewest..2 * fewest).contains(&game.solve().total_moves()));
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn two_scattered_ends_beyond_the_search_are_refused_with_what_is_allowed() {
    for pegs in 4..=9 {
        let most = most_searched(pegs);
        let start = position(&[vec![1], vec![0; most]].concat(), pegs);
        let goal = position(&[vec![1], vec![2; most]].concat(), pegs);

        let refusal = Solution::new(start, goal).unwrap_err().to_string();
        assert!(
            refusal.contains(&format!("smallest {most} disks")),
            "{refusal}"
        );
        assert!(
            refusal.contains(&format!("1 to {} on one peg", most + 1)),
            "{refusal}"
        );
    }
}
