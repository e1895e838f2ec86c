//! The largest search on four pegs: speed against Python, and memory.

use std::process::Command;
use std::time::Instant;

use crate::servers::Server;
use crate::{client, compare};

pub const LARGEST: &str = "/count/10?pegs=4&from=10,9,8,7,6,5,4,3,2/1//&to=D&format=text";

pub fn run() {
    let hanoi = Server::hanoi();
    client::text(&hanoi, "GET", "/count/3", b"");
    let peak_before = hanoi.peak_resident_mib();
    let moves = client::text(&hanoi, "GET", LARGEST, b"");
    println!("one search adds {:.1} MiB to the peak", hanoi.peak_resident_mib() - peak_before);

    let ours = || {
        let start = Instant::now();
        client::text(&hanoi, "GET", LARGEST, b"");
        60.0 / start.elapsed().as_secs_f64()
    };
    let python = || {
        let output =
            Command::new("python3").args(["-c", include_str!("search.py")]).output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        let (their_moves, seconds) = report.trim().split_once(' ').unwrap();
        assert_eq!(their_moves, moves.trim());
        60.0 / seconds.parse::<f64>().unwrap()
    };
    compare("the largest search against Python", "a minute", 5, ours, python);
}
