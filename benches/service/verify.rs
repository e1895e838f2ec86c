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

/// A name, and the text that is repeated. `{}` counts up, so that no line can be looked up.
const SLOW_BODIES: [(&str, &str); 8] = [
    ("open brackets", "["),
    ("nested objects", "{\"a\":"),
    ("backticks", "`a,` "),
    ("a list on one line", "A->B, "),
    ("answer tags", "<answer>"),
    (
        "short marked lists",
        "moves = [[1,0,1],[2,0,2]]\nmoves = [[1,0,2],[2,0,1]]\n",
    ),
    (
        "short fenced lists",
        "```\nA -> B\nA -> C\n```\n```\nA -> C\nA -> B\n```\n",
    ),
    (
        "prose that names pegs",
        "Then A has what B had, and C has 2, at 0{}.\n",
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
        let printed = output(python("replay.py").args(["20", file]));
        let seconds: f64 = printed.trim().parse().unwrap();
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

/// Each against an eighth of itself, which shows whether time grows faster than the body.
fn slow_bodies(hanoi: &Server) {
    let milliseconds = |body: &str| {
        let start = Instant::now();
        let (status, answer) = client::post(hanoi, "/verify/17", body);
        assert!(status == 200 || status == 422, "{status}: {answer}");
        start.elapsed().as_secs_f64() * 1e3
    };

    for (name, unit) in SLOW_BODIES {
        let body = repeated(unit);
        let eighth = &body[..SLOW_BODY_BYTES / 8];
        let [whole, eighth] = in_turn(ROUNDS, [&body, eighth], milliseconds).map(Samples);

        let time = rounded(whole.median());
        println!(
            "2 MiB of {name}: {time} ms, {} an eighth's time",
            whole.ratio_to(&eighth)
        );
    }
}

fn repeated(unit: &str) -> String {
    let mut body = String::new();
    while body.len() < SLOW_BODY_BYTES {
        body += &unit.replace("{}", &body.len().to_string());
    }
    body.truncate(SLOW_BODY_BYTES);
    body
}

/// Megabytes a second over one upload of the solution for 20 disks.
fn solution_rate(hanoi: &Server, body: &str) -> f64 {
    let start = Instant::now();
    let (_, answer) = client::post(hanoi, "/verify/20", body);
    assert!(answer.contains(r#""optimal""#), "{answer}");
    body.len() as f64 / start.elapsed().as_secs_f64() / 1e6
}
