//! The memory budget: the caps that it gives, and the pools for uploads at its smallest.

use std::io::Write;
use std::net::TcpStream;
use std::thread::{self, sleep};
use std::time::Duration;

use crate::client::Reply;
use crate::server::{Server, eventually};

/// An upload that has announced `len` bytes, and has sent none yet.
fn announce(server: &Server, len: usize) -> TcpStream {
    server.send_head("POST", "/verify/1", &[&format!("Content-Length: {len}")])
}

/// Sends the last `len` bytes of an upload, which end in the one move that solves its puzzle.
fn complete(mut upload: TcpStream, len: usize) {
    let rest = "\n".repeat(len - 4) + "A->C";
    upload.write_all(rest.as_bytes()).unwrap();
    assert_eq!(Reply::read(upload).json()["verdict"], "optimal");
}

const LONG: usize = 2_000_000;

/// As many long uploads as the smallest budget holds, in the order in which they were admitted.
fn fill_long_pool(server: &Server) -> [TcpStream; 2] {
    [1.0, 2.0].map(|admitted| {
        let upload = announce(server, LONG);
        server.await_metric("hanoi_streams_active", admitted);
        upload
    })
}

#[test]
fn the_start_up_line_gives_the_budget_its_source_and_its_caps() {
    let line = |args: &[&str]| Server::start(args).start_up_line.clone();
    let smallest = line(&["--max-memory", "16384k"]);
    for part in [
        "16M (from --max-memory)",
        "66 connections",
        "2 long uploads",
    ] {
        assert!(smallest.contains(part), "{smallest}");
    }

    let raised = ["--max-connections", "2048", "--max-streams", "1024"];
    for (args, expected) in [
        (
            &[][..],
            "128M (the default for these limits) for 1024 connections",
        ),
        (
            &raised,
            "384M (the default for these limits) for 2048 connections",
        ),
    ] {
        // A container around the tests may lower either of these.
        let line = line(args);
        assert!(
            line.contains(expected) || line.contains("cgroup limit"),
            "{line}"
        );
    }
}

#[test]
fn the_default_budget_has_room_for_any_limit_on_connections() {
    for connections in [1, 1024, 1025, 4096, 100_000] {
        let mut limits = ::hanoi::Limits::default();
        limits.max_connections = connections;
        assert_eq!(limits.caps().connections, connections as usize);
    }
}

#[test]
fn paused_long_uploads_stay_while_shorter_ones_are_served() {
    let server = Server::small(&[]);
    let paused = fill_long_pool(&server);

    complete(announce(&server, 4), 4);
    complete(announce(&server, 150_000), 150_000);
    assert_eq!(server.metric("hanoi_leases_waiting"), Some(0.0));

    // Longer than an upload may stall while others wait.
    sleep(Duration::from_secs(4));
    for upload in paused {
        complete(upload, LONG);
    }
}

#[test]
fn an_upload_that_waits_takes_the_place_of_the_one_that_has_stalled_longest() {
    let server = Server::small(&[]);
    let [mut first, second] = fill_long_pool(&server);
    sleep(Duration::from_millis(500));
    first.write_all(b"\n").unwrap();

    complete(announce(&server, LONG), LONG);
    Reply::read(second).problem(503, &["stalled after 0 bytes", "other uploads waited"]);
    complete(first, LONG - 1);
    assert_eq!(server.dropped("memory"), 1.0);
}

#[test]
fn past_the_waiting_room_an_upload_gets_503_at_once() {
    let server = Server::small(&[]);
    let moving = fill_long_pool(&server);
    thread::spawn(move || {
        while moving
            .iter()
            .all(|mut upload| upload.write_all(b"\n").is_ok())
        {
            sleep(Duration::from_millis(100));
        }
    });
    let _waiting: Vec<_> = (0..10).map(|_| announce(&server, LONG)).collect();
    server.await_metric("hanoi_leases_waiting", 10.0);

    let refused = Reply::read(announce(&server, LONG));
    refused.problem(503, &["too many uploads"]);
    assert_eq!(refused.header("retry-after"), Some("1"));
    complete(announce(&server, 150_000), 150_000);
}

#[test]
fn a_burst_of_short_uploads_waits_its_turn_and_is_judged() {
    let server = Server::start(&[]);
    let uploads: Vec<_> = (0..200).map(|_| announce(&server, 150_000)).collect();
    thread::scope(|scope| {
        for upload in uploads {
            scope.spawn(|| complete(upload, 150_000));
        }
    });
}

#[test]
fn a_list_past_its_first_2_mib_gives_most_of_its_memory_back() {
    let server = Server::small(&[]);
    let moves = server.get("/hanoi/18?format=text").body;
    let length = format!("Content-Length: {}", moves.len());
    let mut upload = server.send_head("POST", "/verify/18", &[&length]);
    let leased = || server.metric("hanoi_memory_leased_bytes");
    eventually("a lease", || leased().filter(|&bytes| bytes > 2e6));

    let (start, rest) = moves.split_at(3_000_000);
    upload.write_all(start).unwrap();
    eventually("a smaller lease", || leased().filter(|&bytes| bytes < 3e5));

    upload.write_all(rest).unwrap();
    assert_eq!(Reply::read(upload).json()["verdict"], "optimal");
}

#[test]
fn every_lease_comes_back_however_an_upload_ends() {
    let server = Server::small(&["--idle-timeout", "2", "--max-body", "2M"]);
    assert_eq!(
        server.metric("hanoi_memory_budget_bytes"),
        Some(16_777_216.0)
    );

    complete(announce(&server, 100_000), 100_000);
    server
        .post("/verify/3", vec![b' '; 300_000])
        .problem(422, &[]);

    let mut too_long = server.send_head("POST", "/verify/3", &["Transfer-Encoding: chunked"]);
    write!(too_long, "300000\r\n{}", " ".repeat(0x30_0000)).unwrap();
    Reply::read(too_long).problem(413, &[]);

    let [left, timed_out] = fill_long_pool(&server);
    drop(announce(&server, LONG));
    drop(left);
    Reply::read(timed_out).problem(408, &[]);

    server.await_metric("hanoi_memory_leased_bytes", 0.0);
    server.await_metric("hanoi_leases_waiting", 0.0);
}
