//! How long a small request takes beside busy clients.

use std::io::Read;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use crate::figures::Samples;
use crate::server::Server;
use crate::{client, search};

/// How long the busy clients go on starting requests.
const BUSY_TIME: Duration = Duration::from_secs(3);

const SMALL_REQUEST: (&str, &str) = ("a small request", "/count/3");
const SMALL_SEARCH: (&str, &str) = ("a small search", "/count/6?pegs=4&from=6,5,4,3,2/1//&to=D");

pub fn run() {
    let hanoi = Server::hanoi();
    beside(&hanoi, &[SMALL_REQUEST, SMALL_SEARCH], 0, "others", |_| ());

    beside(&hanoi, &[SMALL_REQUEST], 32, "downloads", |end| {
        let mut body = client::open(&hanoi, "/hanoi/32");
        let mut buffer = vec![0; 256 << 10];
        while Instant::now() < end {
            body.read_exact(&mut buffer).unwrap();
        }
    });

    let moves = client::get(&hanoi, "/hanoi/20?format=triples");
    beside(&hanoi, &[SMALL_REQUEST], 8, "uploads", |_| {
        assert_eq!(client::post(&hanoi, "/verify/20", &moves).0, 200);
    });

    beside(
        &hanoi,
        &[SMALL_REQUEST, SMALL_SEARCH],
        300,
        "of the largest search",
        |_| {
            client::get(&hanoi, search::LARGEST);
        },
    );
}

/// Times each probe, a name and a path, while `clients` repeat `work`, which is told when to end.
fn beside(
    hanoi: &Server,
    probes: &[(&str, &str)],
    clients: usize,
    kind: &str,
    work: impl Fn(Instant) + Sync,
) {
    let end = Instant::now() + BUSY_TIME;
    scope(|scope| {
        for _ in 0..clients {
            scope.spawn(|| {
                while Instant::now() < end {
                    work(end);
                }
            });
        }

        // The busy clients get under way first.
        sleep(BUSY_TIME / 6);
        for (name, path) in probes {
            scope.spawn(move || {
                let times = milliseconds_until(end, hanoi, path);
                let median = times.median();
                let slowest = times.highest();
                let count = times.0.len();
                println!(
                    "{name} beside {clients} {kind}: {median:.1} ms, slowest of {count} {slowest:.1}"
                );
            });
        }
    });
}

fn milliseconds_until(end: Instant, hanoi: &Server, path: &str) -> Samples {
    let mut times = Vec::new();
    while Instant::now() < end {
        let start = Instant::now();
        client::get(hanoi, path);
        times.push(start.elapsed().as_secs_f64() * 1e3);
        sleep(Duration::from_millis(10));
    }
    Samples(times)
}
