//! Answers of everyday sizes, as many as wrk can fetch on 64 connections.

use std::process::Command;

use crate::compare;
use crate::servers::{Rival, Server};

const ROUNDS: usize = 7;

pub fn run() {
    let (hanoi, reference, baseline) = (Server::hanoi(), Server::reference(), Server::baseline());
    let page = format!("/hanoi/128?offset={}&limit=1000", crate::FAR_OFFSET);
    let four_pegs = "/hanoi/40?pegs=4&format=sentence&names=left,middle,right,spare";
    for path in [
        "/count/64",
        "/hanoi/3",
        "/hanoi/8",
        "/hanoi/10",
        "/hanoi/12",
        "/hanoi/16",
        &page,
        four_pegs,
    ] {
        let against = |label: &str, server: &Server, their_path: &str| {
            let label = format!("{path} against {label}");
            compare(&label, "requests/s", ROUNDS, || wrk(&hanoi, path), || wrk(server, their_path));
        };
        let rival = Rival::start();
        let bytes = rival.copy(&hanoi, path);
        against("nginx", rival.best(wrk), "/copy");
        against("the ceiling", &reference, &format!("/constant/{bytes}"));
        if let Some(baseline) = baseline.as_ref().filter(|_| path != four_pegs) {
            against("the baseline", baseline, path);
        }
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
    let flags = ["-t1", "-c64", "-d1s", "-H", "User-Agent: wrk", &server.url(path)];
    let output = Command::new("wrk").args(flags).output().expect("wrk");
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(!report.contains("Non-2xx"), "{report}");
    let rate = report.lines().find_map(|line| line.strip_prefix("Requests/sec:"));
    rate.unwrap().trim().parse().unwrap()
}
