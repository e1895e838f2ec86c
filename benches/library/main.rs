//! The library in process. Name some parts to run only those, as in
//! `cargo bench --bench library -- hints`.

mod encoding;
#[path = "../../tests/library/exact.rs"]
mod exact;
mod hints;
mod homes;
mod jumps;
mod timing;

use timing::Timer;

/// A part of the benchmark gives the lines of its summary.
type Part = fn(&mut Timer) -> Vec<String>;

const PARTS: [(&str, Part); 3] = [
    ("encoding", encoding::run),
    ("jumps", jumps::run),
    ("hints", hints::run),
];

fn main() {
    // Cargo adds the flag `--bench`.
    let arguments = std::env::args().skip(1);
    let named: Vec<String> = arguments.filter(|word| !word.starts_with('-')).collect();

    let mut timer = Timer::new();
    let mut summary = Vec::new();
    for (name, run) in PARTS {
        if named.is_empty() || named.iter().any(|word| word == name) {
            summary.extend(run(&mut timer));
        }
    }
    println!("{}", summary.join("\n"));
}
