//! Checking moves: speed against Python and an earlier release, the slowest bodies, and memory.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use hanoi::Format;

use crate::servers::Server;
use crate::{client, compare};

/// Bodies that were made to be slow: a query, a start, and what is repeated after it.
const SLOW_BODIES: [(&str, &str, &str); 9] = [
    ("", "x \"", "{#"),
    ("", "", "[1,"),
    ("", "\"", "[1"),
    ("", "", "1 2 x\n"),
    ("", "", "1 2\n1  3\n1   2\n1    3\n1\t2\n1,2\n1;2\n1|2\n1 ,2\n1, 2\n"),
    ("", "", "```\nя б\nб ю\nя ю\n"),
    ("", "A x B\nB x C\nA x C\n", "a-"),
    ("template=%7Bstep%7D%7Bdisk%7D%7Bfrom%7D%7Bto%7Dx", "", "1111 "),
    ("template=%7Bfrom%7D+%7Bto%7Dx&names=%D1%8F,%D1%8F%D1%8F,b", "", "я "),
];

/// Megabytes a second over one whole upload, whose answer must hold `expected`.
fn upload_rate(server: &Server, puzzle: &str, body: &[u8], expected: &str) -> f64 {
    let start = Instant::now();
    let answer = client::text(server, "POST", &format!("/verify/{puzzle}"), body);
    assert!(answer.contains(expected), "{answer}");
    body.len() as f64 / start.elapsed().as_secs_f64() / 1e6
}

fn moves(server: &Server, query: &str) -> String {
    client::text(server, "GET", &format!("/hanoi/{query}"), b"")
}

fn rate_of_solution(server: &Server, body: &str) -> f64 {
    upload_rate(server, "20", body.as_bytes(), "optimal")
}

fn against_baseline(hanoi: &Server, baseline: &Server) {
    for format in Format::ALL.iter().map(|format| format.name()) {
        let body = moves(hanoi, &format!("20?format={format}"));
        let label = format!("{format} against the baseline");
        compare(
            &label,
            "MB/s",
            7,
            || rate_of_solution(hanoi, &body),
            || rate_of_solution(baseline, &body),
        );
    }
    let pairs = moves(hanoi, "20?format=pairs");
    for (query, start, unit) in SLOW_BODIES {
        let body = start.to_owned() + &unit.repeat(4_000_000 / unit.len());
        let label =
            format!("{start:?}, then {unit:?}, against the baseline's slowest format, pairs");
        let rate = || upload_rate(hanoi, &format!("3?{query}"), body.as_bytes(), "move");
        compare(&label, "MB/s", 5, rate, || rate_of_solution(baseline, &pairs));
    }
}

fn learned_wordings(hanoi: &Server) {
    let sentences = moves(hanoi, "20?format=sentence");
    for (label, query) in [
        ("letters", "template=Shifting+ring+%7Bdisk%7D+off+%7Bfrom%7D+onto+%7Bto%7D"),
        ("steps", "template=Zug+%7Bstep%7D:+Scheibe+%7Bdisk%7D+von+%7Bfrom%7D+nach+%7Bto%7D"),
        ("words", "template=Shift+%7Bdisk%7D+off+%7Bfrom%7D+onto+%7Bto%7D&names=west,centre,east"),
    ] {
        let body = moves(hanoi, &format!("20?{query}"));
        let rate = || upload_rate(hanoi, "20?to=any", body.as_bytes(), "optimal");
        let label = format!("a learned wording with {label} against sentence");
        compare(&label, "MB/s", 7, rate, || rate_of_solution(hanoi, &sentences));
    }
}

pub fn run() {
    let hanoi = Server::hanoi();
    let triples = moves(&hanoi, "20?format=triples");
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
    compare("triples against Python", "MB/s", 9, || rate_of_solution(&hanoi, &triples), python);

    match Server::baseline() {
        Some(baseline) => against_baseline(&hanoi, &baseline),
        None => println!("not compared with an earlier release: HANOI_BASELINE names no binary"),
    }
    learned_wordings(&hanoi);

    let one_line = moves(&hanoi, "25?format=triples&limit=25000000").replace('\n', "");
    let fresh = Server::hanoi();
    upload_rate(&fresh, "25", one_line.as_bytes(), r#""legal_moves":25000000"#);
    println!(
        "peak resident with {} MB on one line: {:.1} MiB",
        one_line.len() / 1_000_000,
        fresh.peak_resident_mib()
    );

    for unit in ["[", "7", "w", "\0"] {
        let [short, long] = [5, 50].map(|megabytes| {
            upload_rate(&fresh, "3", unit.repeat(megabytes * 1_000_000).as_bytes(), "no move")
        });
        let peak = fresh.peak_resident_mib();
        println!(
            "50 MB of {unit:?}: {long:.0} MB/s, {:.2}x the rate of 5 MB; peak resident {peak:.1} MiB",
            long / short
        );
    }
}
