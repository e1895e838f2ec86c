//! One long download on one connection: speed and memory.

use std::process::Command;

use crate::client::download_rate;
use crate::scattered::scattered;
use crate::servers::Server;
use crate::{FAR_OFFSET, compare, compare_with_rivals};

const ROUNDS: usize = 21;

type Client = fn(&Server, &str) -> f64;

pub fn run() {
    let (hanoi, baseline) = (Server::hanoi(), Server::baseline());
    // About 750 MB each.
    for (format, disks) in [("text", 25), ("json", 24)] {
        let path = format!("/hanoi/{disks}?format={format}");
        for (client, rate) in [("curl", curl as Client), ("a 256 KiB reader", download_rate)] {
            let label = format!("{format}, by {client},");
            compare_with_rivals(&label, "MB/s", ROUNDS, (&hanoi, &path), baseline.as_ref(), rate);
        }
    }

    let window = |query: &str| format!("/hanoi/128?limit=20000000&{query}");
    let template = "template=%7Bstep%7D)+ring+%7Bdisk%7D:+%7Bfrom%7D+=%3E+%7Bto%7D";
    let between = format!("from={}&to={}", scattered(1, 0), scattered(2, 1));
    for (label, ours, usual) in [
        ("json at a 30-digit offset", format!("offset={FAR_OFFSET}"), "json"),
        ("json between scattered positions", between, "json"),
        ("a template", template.to_owned(), "sentence"),
        ("a template with unequal names", format!("{template}&names=a,middle,right"), "sentence"),
        (
            "the shortest template with a step",
            "template=%7Bstep%7D%7Bfrom%7D%7Bto%7D".into(),
            "sentence",
        ),
    ] {
        let rate = |query: &str| download_rate(&hanoi, &window(query));
        let label = format!("{label} against {usual}");
        compare(&label, "MB/s", ROUNDS, || rate(&ours), || rate(&format!("format={usual}")));
    }
    let on_four_pegs = |query: &str| download_rate(&hanoi, &window(&format!("pegs=4&{query}")));
    compare(
        "on four pegs, a template with unequal names against sentence",
        "MB/s",
        ROUNDS,
        || on_four_pegs(&format!("{template}&names=a,middle,right,spare")),
        || on_four_pegs("format=sentence"),
    );

    for disks in [20, 28] {
        let hanoi = Server::hanoi();
        download_rate(&hanoi, &format!("/hanoi/{disks}"));
        println!("peak resident with /hanoi/{disks}: {:.1} MiB", hanoi.peak_resident_mib());
    }
}

fn curl(server: &Server, path: &str) -> f64 {
    let flags = ["-fsS", "--noproxy", "*", "-o", "/dev/null", "-w", "%{speed_download}"];
    let output = Command::new("curl").args(flags).arg(server.url(path)).output().expect("curl");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().parse::<f64>().unwrap() / 1e6
}
