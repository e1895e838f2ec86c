//! The service over loopback, against its rivals. Needs Linux, curl, h2load, nginx, wrk and python3.
//!
//! Name sections to run only those: `cargo bench --bench service -- download verify`.

mod client;
mod crowds;
mod download;
mod fairness;
mod reference;
mod requests;
mod scattered;
mod search;
mod servers;
mod verify;

use servers::{Rival, Server};

const FAR_OFFSET: u128 = 123_456_789_012_345_678_901_234_567_890;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    if let [role, port, headers] = &args[..]
        && role == "reference"
    {
        return reference::serve(port.parse().unwrap(), headers);
    }
    let sections: [(&str, fn()); 6] = [
        ("requests", requests::run),
        ("download", download::run),
        ("verify", verify::run),
        ("search", search::run),
        ("fairness", fairness::run),
        ("crowds", crowds::run),
    ];
    for (name, run) in sections {
        if args.is_empty() || args.iter().any(|arg| arg == name) {
            println!("\n== {name}");
            run();
        }
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Measures two rates in turn, `rounds` times after a warm-up, and prints the median of their ratios.
fn compare(
    label: &str,
    unit: &str,
    rounds: usize,
    mut ours: impl FnMut() -> f64,
    mut theirs: impl FnMut() -> f64,
) {
    report(label, unit, (0..=rounds).map(|_| (ours(), theirs())).skip(1).collect());
}

/// The same for one path of ours against nginx, the ceiling and any baseline, all in each round.
fn compare_with_rivals(
    label: &str,
    unit: &str,
    rounds: usize,
    (hanoi, path): (&Server, &str),
    baseline: Option<&Server>,
    rate: impl Fn(&Server, &str) -> f64,
) {
    let (nginx, ceiling) = (Rival::start(), Server::reference(hanoi, path));
    let constant = format!("/constant/{}", nginx.copy(hanoi, path));
    let mut rivals =
        vec![("nginx", nginx.best(&rate), "/copy"), ("the ceiling", &ceiling, &constant)];
    rivals.extend(baseline.map(|baseline| ("the baseline", baseline, path)));
    let round = |_| -> (f64, Vec<f64>) {
        (rate(hanoi, path), rivals.iter().map(|(_, server, path)| rate(server, path)).collect())
    };
    let rates: Vec<_> = (0..=rounds).map(round).collect();
    for (index, (name, ..)) in rivals.iter().enumerate() {
        let pairs = rates[1..].iter().map(|(ours, theirs)| (*ours, theirs[index]));
        report(&format!("{label} against {name}"), unit, pairs.collect());
    }
}

fn report(label: &str, unit: &str, pairs: Vec<(f64, f64)>) {
    let ratios: Vec<f64> = pairs.iter().map(|(ours, theirs)| ours / theirs).collect();
    let (low, high) = ratios
        .iter()
        .fold((f64::MAX, 0.0), |(low, high), &ratio| (ratio.min(low), ratio.max(high)));
    let (ours, theirs) = pairs.into_iter().unzip();
    println!(
        "{label}: {:.2}x (from {low:.2} to {high:.2}; {:.0} against {:.0} {unit})",
        median(ratios),
        median(ours),
        median(theirs)
    );
}
