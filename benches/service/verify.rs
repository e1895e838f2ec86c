//! Checking moves: against Python, in every format, and with bodies made to be slow.

use std::fs;
use std::time::Instant;

use crate::client;
use crate::figures::{Samples, in_turn, rounded};
use crate::programs::{output, python};
use crate::server::Server;

const ROUNDS: usize = 5;

/// The most of a body that may hold anything.
const SLOW_BODY_BYTES: usize = 2 << 20;

/// A name, and the text that is repeated.
const SLOW_BODIES: [(&str, &str); 8] = [
    ("open brackets", "["),
    ("unfinished triples", "[1,"),
    ("answer tags", "<answer>"),
    ("thinking tags", "<think>A -> B</think>\n"),
    (
        "short marked lists",
        "moves = [[1,0,1],[2,0,2]]\nmoves = [[1,0,2],[2,0,1]]\n",
    ),
    (
        "short fenced lists",
        "```\nA -> B\nA -> C\n```\n```\nA -> C\nA -> B\n```\n",
    ),
    ("changing separators", "1 2\n1\t3\n1,2\n1;3\n1|2\n"),
    (
        "prose that names pegs",
        "Then A has what B had, and C has 2.\n",
    ),
];

pub fn run() {
    let hanoi = Server::hanoi();
    against_python(&hanoi);
    for format in [
        "json", "ndjson", "csv", "text", "sentence", "arrow", "pairs",
    ] {
        let body = client::get(&hanoi, &format!("/hanoi/20?format={format}"));
        let rates = Samples((0..ROUNDS).map(|_| solution_rate(&hanoi, &body)).collect());
        println!("{format}: {} MB/s", rounded(rates.median()));
    }
    slow_bodies(&hanoi);
}

fn against_python(hanoi: &Server) {
    let body = client::get(hanoi, "/hanoi/20?format=triples");
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/triples.json");
    fs::write(file, &body).unwrap();
    let ours: &dyn Fn() -> f64 = &|| solution_rate(hanoi, &body);
    let theirs = &|| {
        let seconds: f64 = output(python("replay.py").args(["20", file]))
            .trim()
            .parse()
            .unwrap();
        body.len() as f64 / seconds / 1e6
    };
    let [ours, theirs] = in_turn(ROUNDS, [ours, theirs], |rate| rate()).map(Samples);
    fs::remove_file(file).unwrap();
    println!("triples: {} MB/s", rounded(ours.median()));
    println!(
        "  against Python's {}: {}",
        rounded(theirs.median()),
        ours.ratio_to(&theirs)
    );
}

fn slow_bodies(hanoi: &Server) {
    let list = client::get(hanoi, "/hanoi/17?format=text");
    let plain = &list[..=list[..SLOW_BODY_BYTES].rfind('\n').unwrap()];
    let milliseconds = |body: &str| {
        let start = Instant::now();
        let (status, answer) = client::post(hanoi, "/verify/17", body);
        assert!(
            status == 200 || (status == 422 && body != plain),
            "{status}: {answer}"
        );
        start.elapsed().as_secs_f64() * 1e3
    };
    for (name, unit) in SLOW_BODIES {
        let body = unit.repeat(SLOW_BODY_BYTES / unit.len());
        let [slow, plain] = in_turn(ROUNDS, [&body, plain], milliseconds).map(Samples);
        let (time, ratio) = (rounded(slow.median()), slow.ratio_to(&plain));
        println!("2 MiB of {name}: {time} ms, {ratio} a plain list's time");
    }
}

/// Megabytes a second over one upload of the solution for 20 disks.
fn solution_rate(hanoi: &Server, body: &str) -> f64 {
    let start = Instant::now();
    let (_, answer) = client::post(hanoi, "/verify/20", body);
    assert!(answer.contains(r#""optimal""#), "{answer}");
    body.len() as f64 / start.elapsed().as_secs_f64() / 1e6
}
