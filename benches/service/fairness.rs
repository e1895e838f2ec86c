//! How long a small request takes beside busy clients.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::servers::Server;
use crate::{client, median, search};

pub fn run() {
    let hanoi = Server::hanoi();
    let download = |going: &AtomicBool| {
        client::discard(client::send(&hanoi, "GET", "/hanoi/32", b"").1, || going.load(Relaxed));
    };
    beside(&hanoi, 64, "downloads", download);
    let body = client::text(&hanoi, "GET", "/hanoi/20?format=triples", b"");
    let upload = |_: &AtomicBool| drop(client::text(&hanoi, "POST", "/verify/20", body.as_bytes()));
    beside(&hanoi, 8, "uploads", upload);
    let search = |_: &AtomicBool| drop(client::text(&hanoi, "GET", search::LARGEST, b""));
    beside(&hanoi, 300, "searches", search);
}

/// Times small requests while `clients` repeat `work`.
fn beside(server: &Server, clients: usize, kind: &str, work: impl Fn(&AtomicBool) + Sync) {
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
        let times: Vec<f64> = (0..201).map(|_| small_request_ms(server)).collect();
        going.store(false, Relaxed);
        let slowest = times.iter().copied().fold(0.0, f64::max);
        println!("beside {clients} {kind}: {:.1} ms, at worst {slowest:.1}", median(times));
    });
}

/// On a new connection.
fn small_request_ms(server: &Server) -> f64 {
    sleep(Duration::from_millis(10));
    let start = Instant::now();
    assert_eq!(client::text(server, "GET", "/count/3?format=text", b""), "7\n");
    start.elapsed().as_secs_f64() * 1e3
}
