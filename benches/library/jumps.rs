//! What it costs to reach the far end of a solution of 128 disks.

use std::hint::black_box;

use hanoi::{Format, Listing, Position, Solution};

use crate::homes::position_text;
use crate::timing::Timer;

type Job = fn(&Solution);

const JOBS: [(&str, Job); 4] = [
    ("count", count),
    ("position", position),
    ("ten-moves", ten_moves),
    ("byte-range", byte_range),
];

pub fn run(timer: &mut Timer) -> Vec<String> {
    let scattered = measure(timer, "scattered", &dealt(1, 0), &dealt(2, 1), 3);
    let four_pegs = measure(timer, "four-pegs", "A", "D", 4);
    [scattered, four_pegs].concat()
}

/// Each job starts from the text of the positions, as a request does.
fn measure(timer: &mut Timer, puzzle: &str, from: &str, to: &str, pegs: u8) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, job) in JOBS {
        let work = || {
            let start = Position::parse(from, 128, pegs).unwrap();
            let goal = Position::parse(to, 128, pegs).unwrap();
            job(&Solution::new(start, goal).unwrap());
        };

        let micros = timer.seconds(&format!("{puzzle}-{name}"), work) * 1e6;
        let kib = allocation_counter::measure(work).bytes_total as f64 / 1024.0;
        lines.push(format!(
            "{puzzle} {name}: {micros:.1} µs, {kib:.1} KiB allocated"
        ));
    }
    lines
}

fn count(solution: &Solution) {
    black_box(solution.total_moves());
}

fn position(solution: &Solution) {
    let position = solution.position_after(solution.total_moves() - 1);
    black_box(position.unwrap().stacks());
}

fn ten_moves(solution: &Solution) {
    black_box(last_moves(solution, 10).chunks().count());
}

fn byte_range(solution: &Solution) {
    let listing = last_moves(solution, Listing::MAX_MOVES.into());
    let end = listing.byte_len();
    black_box(listing.byte_range(end - 200..end - 100).unwrap().count());
}

fn last_moves(solution: &Solution, moves: u128) -> Listing {
    let offset = solution.total_moves().saturating_sub(moves);
    Listing::new(solution, Format::Json, offset, None).unwrap()
}

/// 128 disks dealt round three pegs, `at_a_time` to each, which is far from any tower.
fn dealt(at_a_time: u8, first_peg: u8) -> String {
    let homes: Vec<u8> = (1..=128)
        .map(|disk| (disk / at_a_time + first_peg) % 3)
        .collect();
    position_text(&homes, 3)
}
