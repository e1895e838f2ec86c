//! What the property tests share: a fixed seed, and puzzles of every kind.

use hanoi::{Format, Peg, Position, Solution};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::oracle;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1883),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn format() -> impl Strategy<Value = Format> {
    prop::sample::select(Format::ALL)
}

pub fn towers(disks: u8, pegs: u8, from: u8, to: u8) -> Solution {
    let tower = |peg| Position::tower(disks, pegs, Peg::new(peg).unwrap()).unwrap();
    Solution::new(tower(from), tower(to)).unwrap()
}

/// Any two positions on three pegs, or any two towers on more. The largest size is favoured.
pub fn solution(most_disks: u8) -> impl Strategy<Value = Solution> {
    prop_oneof![on_three_pegs(most_disks), between_towers(most_disks)]
}

/// The same, or a tower and any position on more pegs.
pub fn any_solution(most_disks: u8) -> impl Strategy<Value = Solution> {
    prop_oneof![4 => solution(most_disks), 1 => with_one_tower(most_disks)]
}

fn disks(most: u8) -> impl Strategy<Value = u8> {
    prop_oneof![3 => 0..=most, 1 => Just(most)]
}

fn scattered(disks: u8, pegs: u8) -> impl Strategy<Value = Position> {
    prop::collection::vec(0..pegs, usize::from(disks))
        .prop_map(move |homes| oracle::position(&homes, pegs))
}

fn on_three_pegs(most_disks: u8) -> impl Strategy<Value = Solution> {
    disks(most_disks)
        .prop_flat_map(|disks| (scattered(disks, 3), scattered(disks, 3)))
        .prop_map(|(start, goal)| Solution::new(start, goal).unwrap())
}

fn between_towers(most_disks: u8) -> impl Strategy<Value = Solution> {
    let pegs = prop_oneof![Just(4), 3..=9u8];
    (disks(most_disks), pegs, 0..9u8, 0..9u8)
        .prop_map(|(disks, pegs, from, to)| towers(disks, pegs, from % pegs, to % pegs))
}

fn with_one_tower(most_disks: u8) -> impl Strategy<Value = Solution> {
    let position =
        (disks(most_disks), 4..=9u8).prop_flat_map(|(disks, pegs)| scattered(disks, pegs));

    (position, any::<bool>()).prop_map(|(position, starts_as_tower)| {
        let tower = Position::tower(position.disks(), position.pegs(), Peg::B).unwrap();
        if starts_as_tower {
            Solution::new(tower, position).unwrap()
        } else {
            Solution::new(position, tower).unwrap()
        }
    })
}

/// A step of `solution`, from 0 to the last. With 128 disks, every `u128` may be one.
pub fn step_in(solution: &Solution, random: u128) -> u128 {
    match solution.total_moves().checked_add(1) {
        Some(steps) => random % steps,
        None => random,
    }
}
