//! The ways in which a server's speed is measured.

use std::io::Read;
use std::process::Command;
use std::time::Instant;

use crate::client;
use crate::programs::output;
use crate::server::Server;

/// wrk does not count the answers under way at its end, so more connections would wrong slow
/// rivals.
pub fn requests_a_second(server: &Server, path: &str) -> f64 {
    let mut wrk = Command::new("wrk");
    wrk.args(["-c16", "-d1s", "-H", "User-Agent: wrk", &server.url(path)]);

    let report = output(&mut wrk);
    assert!(!report.contains("Non-2xx"), "{report}");
    assert!(!report.contains("Socket errors"), "{report}");

    let (_, rest) = report.split_once("Requests/sec:").unwrap();
    rest.split_whitespace().next().unwrap().parse().unwrap()
}

pub struct CurlFigures {
    pub first_byte_ms: f64,
    pub megabytes_a_second: f64,
}

pub fn download_by_curl(server: &Server, path: &str) -> CurlFigures {
    let mut curl = Command::new("curl");
    curl.args([
        "-fsS",
        "--noproxy",
        "*",
        "-o",
        "/dev/null",
        &server.url(path),
    ]);
    curl.args(["-w", "%{time_starttransfer} %{speed_download}"]);

    let report = output(&mut curl);
    let (seconds, bytes_a_second) = report.split_once(' ').unwrap();
    CurlFigures {
        first_byte_ms: seconds.parse::<f64>().unwrap() * 1e3,
        megabytes_a_second: bytes_a_second.parse::<f64>().unwrap() / 1e6,
    }
}

/// Megabytes a second for a reader that takes up to 4 MiB at a time. curl takes 100 KiB.
pub fn download_by_large_reads(server: &Server, path: &str) -> f64 {
    let mut buffer = vec![1; 4 << 20];
    let start = Instant::now();
    let mut body = client::open(server, path);

    let mut bytes = 0;
    while let len @ 1.. = body.read(&mut buffer).unwrap() {
        bytes += len;
    }
    bytes as f64 / start.elapsed().as_secs_f64() / 1e6
}
