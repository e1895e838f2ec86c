//! The cap on connections: below it no one is dropped, and at it the right one is.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::thread::{self, sleep};
use std::time::Duration;

use crate::client::{Reply, ask_and_stay, bytes_until_dropped};
use crate::server::{Server, eventually};

/// Longer than the server's grace for a connection that does not move.
const LONG_PAUSE: Duration = Duration::from_millis(1200);

fn idle_connection(server: &Server) -> TcpStream {
    let stream = server.connect();
    assert_eq!(ask_and_stay(&stream).status, 200);
    stream
}

/// Reads more than the kernels can have queued, which shows that the download still goes on.
fn assert_goes_on(download: &mut impl Read) {
    const BYTES: u64 = 20_000_000;
    let read = io::copy(&mut download.take(BYTES), &mut io::sink());
    assert_eq!(read.unwrap(), BYTES);
}

#[test]
fn below_the_cap_nothing_is_closed_or_cut() {
    let server = Server::small(&[]);
    let (_, mut paused) = server.begin_download();
    let idle: Vec<_> = (0..60).map(|_| idle_connection(&server)).collect();
    sleep(LONG_PAUSE);

    assert_eq!(server.get("/hanoi/16").status, 200);
    for stream in &idle {
        assert_eq!(ask_and_stay(stream).status, 200);
    }
    assert_goes_on(&mut paused);
}

#[test]
fn at_the_cap_the_longest_idle_connection_goes_before_any_transfer() {
    let server = Server::start(&["--max-connections", "3"]);
    let (_, mut paused) = server.begin_download();
    sleep(LONG_PAUSE);
    let older = idle_connection(&server);
    sleep(Duration::from_millis(100));
    let younger = idle_connection(&server);

    assert_eq!(server.dropped("replaced"), 1.0);
    assert_eq!(bytes_until_dropped(older), 0);
    assert_eq!(ask_and_stay(&younger).status, 200);
    assert_goes_on(&mut paused);
}

#[test]
fn at_the_cap_with_none_idle_the_longest_stalled_transfer_goes() {
    let server = Server::start(&["--max-connections", "2"]);
    let (_, older) = server.begin_download();
    sleep(LONG_PAUSE);
    let (_, mut younger) = server.begin_download();

    assert_eq!(server.dropped("replaced"), 1.0);
    bytes_until_dropped(older);
    assert_goes_on(&mut younger);
}

#[test]
fn when_all_are_moving_a_new_connection_waits_until_one_ends() {
    let server = Server::start(&["--max-connections", "1"]);
    let (_, mut moving) = server.begin_download();
    let waiting = server.send_head("GET", "/count/3", &[]);

    for _ in 0..30 {
        moving.read_exact(&mut vec![0; 1 << 20]).unwrap();
        sleep(Duration::from_millis(40));
    }
    waiting.set_nonblocking(true).unwrap();
    let nothing_yet = waiting.peek(&mut [0]).unwrap_err();
    assert_eq!(nothing_yet.kind(), ErrorKind::WouldBlock);
    waiting.set_nonblocking(false).unwrap();

    drop(moving);
    assert_eq!(Reply::read(waiting).status, 200);
}

#[test]
fn a_busy_connection_is_asked_to_close_for_one_that_waits() {
    let server = Server::start(&["--max-connections", "1"]);
    let busy = idle_connection(&server);
    let waiting = server.send_head("GET", "/count/3", &[]);

    eventually("a last answer", || {
        ask_and_stay(&busy).header("connection").map(drop)
    });
    drop(busy);
    assert_eq!(Reply::read(waiting).status, 200);
}

#[test]
fn a_client_that_still_sends_a_refused_upload_is_not_replaced() {
    let server = Server::start(&["--max-connections", "1"]);
    let mut refused = server.send_head("POST", "/verify/x", &["Content-Length: 3000000"]);
    let waiting = server.send_head("GET", "/count/3", &[]);

    for _ in 0..30 {
        refused.write_all(&vec![b' '; 100_000]).unwrap();
        sleep(Duration::from_millis(40));
    }
    assert_eq!(Reply::read(refused).status, 400);
    assert_eq!(Reply::read(waiting).status, 200);
}

#[test]
fn a_burst_past_the_cap_waits_its_turn_and_is_served_whole() {
    let server = Server::small(&[]);
    let moves = server.get("/hanoi/13").body;
    thread::scope(|scope| {
        for _ in 0..150 {
            scope.spawn(|| assert!(server.get("/hanoi/13").body == moves));
        }
    });
}

#[test]
fn a_client_that_closes_within_its_first_word_leaves_no_socket() {
    let server = Server::start(&[]);
    let streams = ["P", "PR", "PRI * HTTP/2", "GE"].map(|sent| server.send(sent));
    server.await_metric("hanoi_connections_active", 5.0);

    drop(streams);
    server.await_metric("hanoi_connections_active", 1.0);
}

#[test]
fn a_health_check_gets_past_a_silent_crowd() {
    let server = Server::small(&[]);
    let _crowd: Vec<_> = (0..150).map(|_| server.connect()).collect();
    assert_eq!(server.get("/healthz").status, 200);
}
