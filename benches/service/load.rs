//! Many clients at once.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::servers::Server;
use crate::{client, compare, median};

pub fn run() {
    let hanoi = Server::hanoi();
    // The longest lines make the largest stencils and chunks.
    let widest = format!("/hanoi/128?offset={}&limit=1000000000", 1u128 << 127);
    let stalled: Vec<_> = (0..500).map(|_| client::send(&hanoi, "GET", &widest, b"")).collect();
    sleep(Duration::from_secs(3));
    let latency = small_request_ms(&hanoi);
    let peak = hanoi.peak_resident_mib();
    println!(
        "{} stalled readers: peak resident {peak:.1} MiB, a small request {latency:.2} ms",
        stalled.len()
    );
    drop(stalled);

    let hanoi = Server::hanoi();
    let download = |going: &AtomicBool| {
        client::discard(client::send(&hanoi, "GET", "/hanoi/32", b"").1, || going.load(Relaxed));
    };
    println!("a small request beside 64 downloads: {:.1} ms", beside(&hanoi, 64, download));
    let body = client::text(&hanoi, "GET", "/hanoi/20?format=triples", b"");
    let upload = |_: &AtomicBool| drop(client::text(&hanoi, "POST", "/verify/20", body.as_bytes()));
    println!("a small request beside 8 uploads: {:.1} ms", beside(&hanoi, 8, upload));

    let reference = Server::reference();
    compare(
        "/count/64 against a bare route",
        "requests/s",
        15,
        || wrk(&hanoi, "/count/64"),
        || wrk(&reference, "/bare"),
    );
}

/// The median time of a small request while `clients` repeat `work`.
fn beside(server: &Server, clients: usize, work: impl Fn(&AtomicBool) + Sync) -> f64 {
    let (going, start) = (AtomicBool::new(true), Instant::now());
    scope(|scope| {
        for _ in 0..clients {
            scope.spawn(|| {
                while going.load(Relaxed) && start.elapsed() < Duration::from_secs(60) {
                    work(&going);
                }
            });
        }
        sleep(Duration::from_secs(1));
        let latency = small_request_ms(server);
        going.store(false, Relaxed);
        latency
    })
}

/// Each on a new connection.
fn small_request_ms(server: &Server) -> f64 {
    let once = |_| {
        sleep(Duration::from_millis(10));
        let start = Instant::now();
        assert_eq!(client::text(server, "GET", "/count/3?format=text", b""), "7\n");
        start.elapsed().as_secs_f64() * 1e3
    };
    median((0..201).map(once).collect())
}

fn wrk(server: &Server, path: &str) -> f64 {
    let url = format!("http://127.0.0.1:{}{path}", server.port);
    let output = Command::new("wrk").args(["-t1", "-c64", "-d2s", &url]).output().expect("wrk");
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(!report.contains("Non-2xx"), "{report}");
    report
        .lines()
        .find_map(|line| line.strip_prefix("Requests/sec:"))
        .unwrap()
        .trim()
        .parse()
        .unwrap()
}
