//! Hints beyond the search: how much longer they are than the shortest, and the slowest that a hunt
//! finds. Every puzzle here ends in a tower on the first peg.

use std::time::{Duration, Instant};

use hanoi::{Peg, Position, Solution};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::exact::Distances;
use crate::homes::position_text;
use crate::timing::Timer;

const SAMPLES: usize = 1000;

/// How many changed positions the hunt for the slowest one tries.
const HUNT_STEPS: usize = 250;

pub fn run(timer: &mut Timer) -> Vec<String> {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    let mut lines = Vec::new();

    // These are the smallest puzzles that the library does not search.
    for (disks, pegs) in [(11, 4), (9, 5)] {
        let distances = Distances::to_first_peg(disks, pegs);
        let random = excess(&distances, pegs, || random_homes(&mut rng, disks, pegs));
        let strayed = excess(&distances, pegs, || strayed_homes(&mut rng, disks, pegs));

        lines.push(format!("{disks} disks on {pegs} pegs, at random: {random}"));
        lines.push(format!(
            "{disks} disks on {pegs} pegs, 1 to 5 moves off the solution: {strayed}"
        ));
    }

    for pegs in [4, 9] {
        let slowest = position(&hunt_slowest(&mut rng, pegs), pegs);
        let work = || drop(solve(slowest));
        let millis = timer.seconds(&format!("slowest-hint-{pegs}-pegs"), work) * 1e3;
        let mib = allocation_counter::measure(work).bytes_max as f64 / (1024.0 * 1024.0);

        lines.push(format!(
            "the slowest hint on {pegs} pegs: {millis:.2} ms, {mib:.2} MiB, from {slowest}"
        ));
    }
    lines
}

/// Compares the library's counts with the fewest moves, for positions that `draw` gives.
fn excess(distances: &Distances, pegs: u8, draw: impl FnMut() -> Vec<u8>) -> String {
    // With the largest disk in place, the library would search.
    let is_beyond_search = |homes: &Vec<u8>| homes.last() != Some(&0);
    let percent_longer = |homes: Vec<u8>| {
        let ours = solve(position(&homes, pegs)).total_moves();
        let fewest = distances.from(&homes);
        100.0 * (ours - fewest) as f64 / fewest as f64
    };
    let excesses: Vec<f64> = std::iter::repeat_with(draw)
        .filter(is_beyond_search)
        .take(SAMPLES)
        .map(percent_longer)
        .collect();

    let shortest = excesses.iter().filter(|&&excess| excess == 0.0).count();
    let mean = excesses.iter().sum::<f64>() / SAMPLES as f64;
    let worst = excesses.into_iter().fold(0.0, f64::max);
    format!(
        "shortest in {shortest} of {SAMPLES}; {mean:.1}% longer on average, at worst {worst:.0}%"
    )
}

fn random_homes(rng: &mut TestRng, disks: usize, pegs: u8) -> Vec<u8> {
    (0..disks).map(|_| rng.random_range(0..pegs)).collect()
}

/// A player follows a tower's solution for a while, and then makes one to five random moves.
fn strayed_homes(rng: &mut TestRng, disks: usize, pegs: u8) -> Vec<u8> {
    let mut homes = vec![pegs - 1; disks];
    let solution = solve(position(&homes, pegs));
    let followed = rng.random_range(0..solution.total_moves() as usize);
    for next in solution.moves_after(0).take(followed) {
        homes[usize::from(next.disk - 1)] = next.to.index();
    }

    let mut strays = rng.random_range(1..=5);
    while strays > 0 {
        let disk = rng.random_range(0..disks);
        let to = rng.random_range(0..pegs);
        let is_on_top = !homes[..disk].contains(&homes[disk]);
        if is_on_top && !homes[..=disk].contains(&to) {
            homes[disk] = to;
            strays -= 1;
        }
    }
    homes
}

/// Starts from the slowest of some regular positions of 128 disks. Then it moves a few neighbouring
/// disks to a random peg, again and again, and keeps each change that makes solving slower.
fn hunt_slowest(rng: &mut TestRng, pegs: u8) -> Vec<u8> {
    let mut slowest = regular_homes(pegs)
        .into_iter()
        .max_by_key(|homes| time_to_solve(homes, pegs))
        .unwrap();
    let mut longest = time_to_solve(&slowest, pegs);

    for _ in 0..HUNT_STEPS {
        let mut homes = slowest.clone();
        let first = rng.random_range(0..128);
        let end = rng.random_range(first + 1..=first + 8).min(128);
        homes[first..end].fill(rng.random_range(0..pegs));

        let time = time_to_solve(&homes, pegs);
        if time > longest {
            slowest = homes;
            longest = time;
        }
    }
    slowest
}

/// The disks dealt round the last few pegs, some at a time.
fn regular_homes(pegs: u8) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for used_pegs in 2..=pegs {
        for at_a_time in [1, 2, 4, 8, 16, 32, 64] {
            let homes = (0..128).map(|index| pegs - 1 - index / at_a_time % used_pegs);
            all.push(homes.collect());
        }
    }
    all
}

/// The better of two runs, so that a pause of the machine is not taken for a slow position.
fn time_to_solve(homes: &[u8], pegs: u8) -> Duration {
    let start = position(homes, pegs);
    let once = |_| {
        let began = Instant::now();
        solve(start);
        began.elapsed()
    };
    (0..2).map(once).min().unwrap()
}

fn position(homes: &[u8], pegs: u8) -> Position {
    Position::parse(&position_text(homes, pegs), homes.len() as u8, pegs).unwrap()
}

fn solve(start: Position) -> Solution {
    let goal = Position::tower(start.disks(), start.pegs(), Peg::A).unwrap();
    Solution::new(start, goal).unwrap()
}
