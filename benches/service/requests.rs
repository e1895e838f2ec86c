//! Answers of everyday sizes, as many as wrk can fetch on 64 connections.

use std::process::Command;

use crate::servers::Server;
use crate::{compare, compare_with_rivals};

const ROUNDS: usize = 11;

pub fn run() {
    let (hanoi, baseline) = (Server::hanoi(), Server::baseline());
    let page = format!("/hanoi/128?offset={}&limit=1000", crate::FAR_OFFSET);
    let named = "/hanoi/10?names=left,middle,right&template=%7Bstep%7D)+ring+%7Bdisk%7D:+%7Bfrom%7D+=%3E+%7Bto%7D";
    let four_pegs = "/hanoi/40?pegs=4&format=sentence&names=left,middle,right,spare";
    for path in [
        "/count/64",
        "/hanoi/3",
        "/hanoi/8",
        "/hanoi/10",
        "/hanoi/12",
        "/hanoi/16",
        &page,
        named,
        four_pegs,
    ] {
        let baseline = baseline.as_ref().filter(|_| !path.contains("names="));
        compare_with_rivals(path, "requests/s", ROUNDS, (&hanoi, path), baseline, wrk);
    }

    let logging = Server::hanoi_with(&[("RUST_LOG", "info")]);
    let rate = |server| wrk(server, "/hanoi/3");
    compare(
        "/hanoi/3 with the log against without",
        "requests/s",
        15,
        || rate(&logging),
        || rate(&hanoi),
    );
}

fn wrk(server: &Server, path: &str) -> f64 {
    let flags = ["-c64", "-d1s", "-H", "User-Agent: wrk", &server.url(path)];
    let output = Command::new("wrk").args(flags).output().expect("wrk");
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(!report.contains("Non-2xx"), "{report}");
    let rate = report.lines().find_map(|line| line.strip_prefix("Requests/sec:"));
    rate.unwrap().trim().parse().unwrap()
}
