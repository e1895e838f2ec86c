//! Checking moves: speed against Python, and memory.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::servers::Server;
use crate::{client, compare, median};

/// Megabytes a second over one whole upload, whose answer must hold `expected`.
fn upload_rate(server: &Server, disks: u8, body: &[u8], expected: &str) -> f64 {
    let start = Instant::now();
    let answer = client::text(server, "POST", &format!("/verify/{disks}"), body);
    assert!(answer.contains(expected), "{answer}");
    body.len() as f64 / start.elapsed().as_secs_f64() / 1e6
}

pub fn run() {
    let hanoi = Server::hanoi();
    let moves = |query: &str| client::text(&hanoi, "GET", &format!("/hanoi/{query}"), b"");

    let triples = moves("20?format=triples");
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("triples.json");
    std::fs::write(&file, &triples).unwrap();
    let python = || {
        let output = Command::new("python3")
            .args(["-c", include_str!("replay.py"), "20"])
            .arg(&file)
            .output()
            .unwrap();
        let seconds: f64 = String::from_utf8(output.stdout).unwrap().trim().parse().unwrap();
        triples.len() as f64 / seconds / 1e6
    };
    compare(
        "triples against Python",
        "MB/s",
        9,
        || upload_rate(&hanoi, 20, triples.as_bytes(), "optimal"),
        python,
    );

    for format in ["json", "text", "csv"] {
        let body = moves(&format!("20?format={format}"));
        let rates = (0..5).map(|_| upload_rate(&hanoi, 20, body.as_bytes(), "optimal")).collect();
        println!("{format}: {:.0} MB/s", median(rates));
    }

    let one_line = moves("25?format=triples&limit=25000000").replace('\n', "");
    let fresh = Server::hanoi();
    upload_rate(&fresh, 25, one_line.as_bytes(), r#""legal_moves":25000000"#);
    println!(
        "peak resident with {} MB on one line: {:.1} MiB",
        one_line.len() / 1_000_000,
        fresh.peak_resident_mib()
    );

    for unit in ["[", "7", "w", "\0"] {
        let [short, long] = [5, 50].map(|megabytes| {
            upload_rate(&fresh, 3, unit.repeat(megabytes * 1_000_000).as_bytes(), "no move")
        });
        let peak = fresh.peak_resident_mib();
        println!(
            "50 MB of {unit:?}: {long:.0} MB/s, {:.2}x the rate of 5 MB; peak resident {peak:.1} MiB",
            long / short
        );
    }
}
