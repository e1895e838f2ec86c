//! How fast moves are written, against the textbook recursion.

use std::hint::black_box;
use std::io::Write;

use hanoi::{Format, Listing, Move, Solution, textbook};

use crate::timing::Timer;

const DISKS: u8 = 20;

pub fn run(timer: &mut Timer) -> Vec<String> {
    let formats = [Format::Text, Format::Json];
    formats.map(|format| compare(timer, format)).into()
}

fn compare(timer: &mut Timer, format: Format) -> String {
    let name = format.name();
    let solution = Solution::classic(DISKS).unwrap();
    let listing = Listing::new(&solution, format, 0, None).unwrap();

    let theirs = timer.seconds(&format!("recursion-{name}"), || recursion(format));
    let ours = timer.seconds(&format!("listing-{name}"), || {
        listing.chunks().map(black_box).count()
    });

    format!(
        "{name}: {:.1}x the recursion with writeln! ({:.0} million moves/s, {:.1} GB/s)",
        theirs / ours,
        solution.total_moves() as f64 / ours / 1e6,
        listing.byte_len() as f64 / ours / 1e9
    )
}

/// The obvious program. Its buffer is reused and stays in the cache, as our chunks do.
fn recursion(format: Format) {
    let mut buffer = Vec::with_capacity(128 * 1024);
    let mut step = 0u64;

    textbook::recursive(DISKS, |Move { disk, from, to }| {
        step += 1;
        let from = from.letter();
        let to = to.letter();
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
