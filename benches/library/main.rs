//! The library in process: encoding against the textbook recursion, and the cost of a far jump.

mod scattered;

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use criterion::Criterion;
use hanoi::{Format, Listing, Move, Position, Solution, textbook};
use scattered::scattered;

const DISKS: u8 = 20;
const MOVES: u128 = (1 << DISKS) - 1;

struct Bench {
    criterion: Criterion,
}

impl Bench {
    fn results() -> std::path::PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("criterion")
    }

    /// Criterion's median, in seconds.
    fn time<T>(&mut self, name: &str, mut work: impl FnMut() -> T) -> f64 {
        self.criterion
            .bench_function(name, |bencher| bencher.iter(&mut work));
        let estimates =
            std::fs::read(Bench::results().join(name).join("new/estimates.json")).unwrap();
        let estimates: serde_json::Value = serde_json::from_slice(&estimates).unwrap();
        estimates["median"]["point_estimate"].as_f64().unwrap() / 1e9
    }
}

/// The obvious program. Its buffer is reused and stays in the cache, as our chunks do.
fn recursion(format: Format) {
    let (mut buffer, mut step) = (Vec::with_capacity(128 * 1024), 0u64);
    textbook::recursive(DISKS, |Move { disk, from, to }| {
        step += 1;
        let (from, to) = (from.letter(), to.letter());
        match format {
            Format::Text => writeln!(buffer, "{step}:from {from} to {to}").unwrap(),
            _ => writeln!(
                buffer,
                r#"{{"step":{step},"disk":{disk},"from":"{from}","to":"{to}"}},"#
            )
            .unwrap(),
        }
        if buffer.len() >= 64 * 1024 {
            black_box(&mut buffer).clear();
        }
    });
}

fn solve(from: &str, to: &str, pegs: u8) -> Solution {
    Solution::new(
        Position::parse(from, 128, pegs).unwrap(),
        Position::parse(to, 128, pegs).unwrap(),
    )
    .unwrap()
}

/// Each from the text of its positions, as a request would.
fn far_jumps(bench: &mut Bench, puzzle: &str, solve: impl Fn() -> Solution) -> Vec<String> {
    let total = solve().total_moves();
    let last =
        |moves: u128| Listing::new(&solve(), Format::Json, total - moves.min(total), None).unwrap();
    let jobs: [(&str, &dyn Fn()); 4] = [
        ("count", &|| _ = black_box(solve().total_moves())),
        ("position", &|| {
            _ = black_box(
                solve()
                    .position_after(total - 1)
                    .map(|position| position.stacks()),
            )
        }),
        ("ten-moves", &|| _ = black_box(last(10).chunks().count())),
        ("byte-range", &|| {
            let listing = last(Listing::MAX_MOVES.into());
            black_box(
                listing
                    .byte_range(listing.byte_len() - 200..listing.byte_len() - 100)
                    .unwrap()
                    .count(),
            );
        }),
    ];
    let measure = |(job, work): (&str, &dyn Fn())| {
        let micros = bench.time(&format!("{puzzle}-{job}"), work) * 1e6;
        let allocated = allocation_counter::measure(work).bytes_total as f64 / 1024.0;
        format!("{puzzle} {job}: {micros:.1} µs, {allocated:.1} KiB allocated")
    };
    jobs.map(measure).into()
}

fn main() {
    let criterion = Criterion::default()
        .output_directory(&Bench::results())
        .sample_size(30);
    let criterion = criterion
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    let mut bench = Bench { criterion };
    let mut summary = Vec::new();

    for format in [Format::Text, Format::Json] {
        let name = format.name();
        let listing = Listing::new(&Solution::classic(DISKS).unwrap(), format, 0, None).unwrap();
        let theirs = bench.time(&format!("recursion-{name}"), || recursion(format));
        let ours = bench.time(&format!("listing-{name}"), || {
            listing.chunks().map(black_box).count()
        });
        summary.push(format!(
            "{name}: {:.1}x the recursion with writeln! ({:.0} million moves/s, {:.1} GB/s)",
            theirs / ours,
            MOVES as f64 / ours / 1e6,
            listing.byte_len() as f64 / ours / 1e9
        ));
    }
    let (from, to) = (scattered(1, 0), scattered(2, 1));
    summary.extend(far_jumps(&mut bench, "scattered", || solve(&from, &to, 3)));
    summary.extend(far_jumps(&mut bench, "four-pegs", || solve("A", "D", 4)));
    println!("{}", summary.join("\n"));
}
