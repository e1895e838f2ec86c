//! The largest search on four pegs: its memory, and its speed against Python.

use std::time::Instant;

use crate::client;
use crate::figures::{Samples, in_turn, rounded};
use crate::programs::{output, python};
use crate::server::Server;

pub const LARGEST: &str = "/count/10?pegs=4&from=10,9,8,7,6,5,4,3,2/1//&to=D&format=text";

pub fn run() {
    let hanoi = Server::hanoi();
    client::get(&hanoi, "/count/3");

    let peak_before = hanoi.peak_resident_mib();
    let moves = client::get(&hanoi, LARGEST);
    println!(
        "one search adds {:.1} MiB to the peak",
        hanoi.peak_resident_mib() - peak_before
    );

    let ours: &dyn Fn() -> f64 = &|| our_seconds(&hanoi);
    let theirs = &|| python_seconds(moves.trim());
    let [ours, theirs] = in_turn(3, [ours, theirs], |seconds| seconds() * 1e3).map(Samples);

    println!("the largest search: {} ms", rounded(ours.median()));
    println!(
        "  Python takes {} ms: {}",
        rounded(theirs.median()),
        theirs.ratio_to(&ours)
    );
}

fn our_seconds(hanoi: &Server) -> f64 {
    let start = Instant::now();
    client::get(hanoi, LARGEST);
    start.elapsed().as_secs_f64()
}

/// The script must find as many moves as we did.
fn python_seconds(our_moves: &str) -> f64 {
    let report = output(&mut python("search.py"));
    let (moves, seconds) = report.trim().split_once(' ').unwrap();
    assert_eq!(moves, our_moves);
    seconds.parse().unwrap()
}
