//! `--max-memory`, at its smallest: who waits, who is dropped, and that every lease comes back.

use std::io::{BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, sleep};
use std::time::Duration;

use crate::client::{self, Reply};
use crate::http2;
use crate::searching::LARGEST_SEARCH;
use crate::server::{Server, eventually};

/// More connections than the smallest budget can serve at once.
const CROWD: usize = 120;

const DROPPED_FOR_MEMORY: &str = r#"hanoi_connections_dropped_total{reason="memory"}"#;

pub fn small_server(args: &[&str]) -> Server {
    Server::start(&[&["--max-memory", "16M"], args].concat())
}

fn crowd(server: &Server, method: &str, path: &str, headers: &[&str]) -> Vec<TcpStream> {
    let ask = |_| {
        let mut stream = server.connect();
        client::send_head(&mut stream, method, path, headers);
        stream
    };
    (0..CROWD).map(ask).collect()
}

/// Reads a little of each stream in turn, until it is dropped.
pub struct Readers(Arc<AtomicBool>);

impl Readers {
    pub fn start(mut streams: Vec<TcpStream>) -> Readers {
        let going = Arc::new(AtomicBool::new(true));
        let readers = Readers(going.clone());
        streams
            .iter()
            .for_each(|stream| stream.set_nonblocking(true).unwrap());
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 20];
            while going.load(Relaxed) {
                streams
                    .iter_mut()
                    .for_each(|stream| _ = stream.read(&mut buffer));
                sleep(Duration::from_millis(50));
            }
        });
        readers
    }
}

impl Drop for Readers {
    fn drop(&mut self) {
        self.0.store(false, Relaxed);
    }
}

#[test]
fn a_burst_waits_its_turn_and_is_served_whole() {
    let server = small_server(&[]);
    let expected = server.get("/hanoi/14").body;
    thread::scope(|scope| {
        for stream in crowd(&server, "GET", "/hanoi/14", &[]) {
            scope.spawn(|| assert!(Reply::read(stream).body == expected));
        }
    });
    assert_eq!(server.metric(DROPPED_FOR_MEMORY), None);
}

#[tokio::test(flavor = "multi_thread")]
async fn bursts_of_streams_and_of_uploads_are_served_whole() {
    let server = small_server(&[]);
    let moves = bytes::Bytes::from(server.get("/hanoi/13?format=text").body);
    let mut requests = tokio::task::JoinSet::new();
    for _ in 0..8 {
        let client = http2::client(&server).await;
        for stream in 0..32 {
            let (mut client, moves) = (client.clone(), moves.clone());
            requests.spawn(async move {
                if stream % 10 == 0 {
                    let answer = http2::post(&mut client, "/verify/13", [moves]).await;
                    assert!(answer.starts_with(br#"{"verdict":"optimal""#));
                } else {
                    assert!(http2::get_all(&mut client, "/hanoi/13?format=text").await == moves);
                }
            });
        }
    }
    assert_eq!(requests.join_all().await.len(), 256);
}

#[test]
fn the_longest_stalled_makes_room_and_a_moving_client_stays() {
    let server = small_server(&[]);
    let (_, stalest) = server.begin_download();
    let _moving = Readers::start(vec![server.begin_download().1.into_inner()]);
    sleep(Duration::from_millis(1500));
    assert_eq!(server.metric(DROPPED_FOR_MEMORY), None, "no one waits yet");

    let _paused = crowd(&server, "POST", "/verify/3", &["Content-Length: 99"]);
    server.await_metric("hanoi_streams_aborted_total", 1.0);
    client::bytes_until_dropped(stalest);
    assert_eq!(server.get("/hanoi/14").status, 200);
    assert!(server.metric(DROPPED_FOR_MEMORY) >= Some(1.0));
    assert_eq!(server.metric("hanoi_streams_active"), Some(1.0));
}

#[test]
fn when_all_are_moving_probes_are_answered_and_others_refused_after_the_timeout() {
    let server = small_server(&["--idle-timeout", "2"]);
    let _moving = Readers::start(crowd(&server, "GET", "/hanoi/32", &[]));
    eventually("a queue", || {
        server
            .metric("hanoi_leases_waiting")
            .filter(|&count| count > 1.0)
    });
    assert_eq!(server.get("/healthz").status, 200);
    assert_eq!(server.get("/count/3").json()["total_moves"], 7);

    let refused = eventually("a refusal", || {
        Some(server.get("/hanoi/3")).filter(|reply| reply.status != 200)
    });
    refused.problem(503, &["try again"]);
    assert_eq!(
        (refused.header("retry-after"), refused.header("connection")),
        (Some("1"), Some("close"))
    );

    // This client reads only once it has sent all.
    server
        .post("/verify/3", vec![b' '; 8_000_000])
        .problem(503, &["try again"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_http2_client_is_refused_after_the_timeout_when_all_are_moving() {
    let server = small_server(&["--idle-timeout", "2"]);
    for _ in 0..2 {
        let body = http2::get(&mut http2::client(&server).await, "/hanoi/32")
            .await
            .unwrap();
        tokio::spawn(http2::read(body, || Duration::from_millis(50)));
    }
    // The request is sent at once, as clients do that have prior knowledge.
    let request = axum::http::Request::get("http://test/hanoi/3")
        .body(())
        .unwrap();
    let (response, _) = http2::client(&server)
        .await
        .send_request(request, true)
        .unwrap();
    let response = response.await.unwrap();
    assert_eq!(
        (
            response.status().as_u16(),
            &response.headers()["retry-after"]
        ),
        (503, &1.into())
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn every_lease_comes_back_however_a_request_ends() {
    let server = small_server(&["--idle-timeout", "2", "--max-body", "500000"]);
    // A scrape counts its own leases.
    let at_rest = server.metric("hanoi_memory_leased_bytes").unwrap();
    assert_eq!(
        server.metric("hanoi_memory_budget_bytes"),
        Some(16.0 * 1024.0 * 1024.0)
    );

    server.get("/hanoi/16");
    server.get(LARGEST_SEARCH);
    server
        .post("/verify/3", vec![b' '; 300_000])
        .problem(422, &[]);
    server
        .post("/verify/3", vec![b' '; 600_000])
        .problem(413, &[]);
    server.get_with("/hanoi/3", &[&format!("X-Long: {}", "x".repeat(20_000))]);
    drop(crowd(&server, "GET", "/hanoi/32", &[]));
    drop(crowd(&server, "GET", LARGEST_SEARCH, &[]));
    server.await_metric("hanoi_connections_active", 1.0);

    let _never_reads = server.begin_download();
    let _unfinished = [
        format!("GET / HTTP/1.1\r\nX-Long: {}", "x".repeat(20_000)),
        "POST /verify/3 HTTP/1.1\r\nContent-Length: 99\r\n\r\nA->C".to_owned(),
    ]
    .map(|sent| {
        let mut stream = server.connect();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    });
    let mut client = http2::client(&server).await;
    drop(http2::get(&mut client, "/hanoi/32").await.unwrap());
    let _withheld = http2::get(&mut client, "/hanoi/32").await.unwrap();
    assert!(server.metric("hanoi_memory_leased_bytes").unwrap() > at_rest);

    server.await_metric("hanoi_connections_active", 1.0);
    server.await_metric("hanoi_memory_leased_bytes", at_rest);
    assert_eq!(server.metric("hanoi_leases_waiting"), Some(0.0));
}

#[test]
fn the_start_up_line_gives_the_budget_and_its_source() {
    let line = |args: &[&str]| Server::start(args).start_up_line.clone();
    assert!(line(&["--max-memory", "32768k"]).contains("32M (from --max-memory)"));
    // A container around the tests may lower either of these.
    for (args, budget) in [
        (&[][..], "128M (the default"),
        (
            &["--max-connections", "5120", "--max-streams", "1024"],
            "288M (the default",
        ),
    ] {
        let line = line(args);
        assert!(
            line.contains(budget) || line.contains("cgroup limit"),
            "{line}"
        );
    }
}

#[test]
fn a_busy_connection_makes_way_for_those_who_wait() {
    let server = small_server(&[]);
    let ask_until_told_to_close = || {
        let mut stream = BufReader::new(server.connect());
        let mut is_last = || {
            stream
                .get_mut()
                .write_all(b"HEAD /hanoi/3 HTTP/1.1\r\n\r\n")
                .unwrap();
            sleep(Duration::from_millis(50));
            Reply::read_head(&mut stream).header("connection") == Some("close")
        };
        (0..60).any(|_| is_last())
    };
    let told = thread::scope(|scope| {
        let clients: Vec<_> = (0..40)
            .map(|_| scope.spawn(ask_until_told_to_close))
            .collect();
        clients
            .into_iter()
            .map(|client| client.join().unwrap())
            .filter(|&was_told| was_told)
            .count()
    });
    assert!(told > 0 && server.metric(DROPPED_FOR_MEMORY).is_none());
}

/// The log shows the order in which they were answered.
#[test]
fn a_small_search_does_not_wait_behind_large_ones() {
    let server = Server::start(&[]);
    let _large = crowd(&server, "GET", LARGEST_SEARCH, &[]);
    server.await_log("/count/10");
    assert_eq!(
        server.get("/count/7?pegs=4&from=7,6,5,4,3,2/1//").status,
        200
    );
    server.await_log("/count/7");
    assert!(
        server
            .log()
            .iter()
            .position(|line| line.contains("/count/7"))
            < Some(CROWD / 2)
    );
}

#[test]
fn a_short_upload_is_served_beside_long_ones_that_hold_all_they_may() {
    let server = Server::start(&[]);
    let begin = |_| {
        let mut stream = server.connect();
        client::send_head(
            &mut stream,
            "POST",
            "/verify/20",
            &["Content-Length: 9000000"],
        );
        stream
            .set_write_timeout(Some(Duration::from_millis(50)))
            .unwrap();
        let _ = stream.write_all("A -> B\nB -> A\n".repeat(40_000).as_bytes());
        stream
    };
    let mut long: Vec<_> = (0..9).map(begin).collect();
    // They keep moving, until the server is gone.
    thread::spawn(move || {
        while long.iter_mut().any(|stream| stream.peer_addr().is_ok()) {
            long.iter_mut().for_each(|stream| _ = stream.write(b"\n"));
            sleep(Duration::from_millis(50));
        }
    });
    let moves = server.get("/hanoi/10?format=text").body;
    assert_eq!(
        server.post("/verify/10", moves).json()["verdict"],
        "optimal"
    );
    assert_eq!(server.metric(DROPPED_FOR_MEMORY), None);
}

#[tokio::test]
async fn a_long_head_on_http2_needs_memory_of_its_own() {
    let path = format!("http://test/hanoi/3?limit={}1", "0".repeat(9000));
    for (server, status) in [(Server::start(&[]), 200), (small_server(&[]), 503)] {
        let request = axum::http::Request::get(&path).body(()).unwrap();
        let (response, _) = http2::client(&server)
            .await
            .send_request(request, true)
            .unwrap();
        assert_eq!(response.await.unwrap().status(), status);
    }
}
