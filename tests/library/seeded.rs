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
    let disks = move || prop_oneof![3 => 0..=most_disks, 1 => Just(most_disks)];
    let scattered = disks().prop_flat_map(|disks| {
        let position = || {
            prop::collection::vec(0..3u8, usize::from(disks))
                .prop_map(|homes| oracle::position(&homes, 3))
        };
        (position(), position()).prop_map(|(start, goal)| Solution::new(start, goal).unwrap())
    });
    let tower = (disks(), prop_oneof![Just(4), 3..=9u8], 0..9u8, 0..9u8)
        .prop_map(|(disks, pegs, from, to)| towers(disks, pegs, from % pegs, to % pegs));
    prop_oneof![scattered, tower]
}

/// A step of `solution`, from 0 to the last.
pub fn step_in(solution: &Solution, random: u128) -> u128 {
    solution
        .total_moves()
        .checked_add(1)
        .map_or(random, |steps| random % steps)
}
