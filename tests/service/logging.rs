//! The log as a whole: its filter, and an output that stalls.

use std::io::{self, BufRead, BufReader};
use std::process::{ChildStdout, Stdio};

use serde_json::Value;

use crate::client::ask_and_stay;
use crate::server::{Server, program};

/// More lines than the pipe and the queue before it hold.
const REQUESTS: u64 = 4000;

/// A server whose log no one has read while it answered all of [`REQUESTS`].
fn with_full_log() -> (Server, BufReader<ChildStdout>) {
    let command = program(&["--max-memory", "16M", "--log-format", "json"]);
    let (server, log) = Server::with_unread_log(command);

    let stream = server.connect();
    for _ in 0..REQUESTS {
        assert_eq!(ask_and_stay(&stream).status, 200);
    }
    (server, log)
}

#[test]
fn every_line_is_written_or_counted_as_dropped() {
    let (_server, log) = with_full_log();

    let mut lines = log.lines();
    let mut written = 0;
    let mut dropped = 0;
    while written + dropped < REQUESTS {
        let line: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        written += u64::from(line["message"] == "request");
        dropped += line["dropped"].as_u64().unwrap_or(0);
    }
    assert!(dropped > 0);
    assert_eq!(written + dropped, REQUESTS);
}

#[cfg(unix)]
#[test]
fn a_full_log_neither_stops_the_exit_nor_ends_in_anything_but_json() {
    for is_read_during_exit in [false, true] {
        let (mut server, log) = with_full_log();
        server.signal("TERM");
        if is_read_during_exit {
            std::thread::sleep(std::time::Duration::from_millis(400));
        } else {
            server.await_exit();
        }

        let text = io::read_to_string(log).unwrap();
        assert!(server.await_exit().success());
        assert!(text.ends_with('\n'));
        for line in text.lines() {
            assert!(serde_json::from_str::<Value>(line).is_ok(), "{line}");
        }
    }
}

/// Whether a server with this filter logs at debug level, and what it says on standard error.
fn run_with_filter(filter: &str) -> (bool, String) {
    let mut command = program(&[]);
    command.env("RUST_LOG", filter).stderr(Stdio::piped());
    let mut server = Server::run(command);

    server.get("/healthz");
    server.get("/count/3");
    server.await_log("/count/3");
    let logs_debug = server.log().iter().any(|line| line.contains("DEBUG"));

    let stderr = server.child.stderr.take().unwrap();
    drop(server);
    (logs_debug, io::read_to_string(stderr).unwrap())
}

#[test]
fn a_filter_that_can_be_read_is_used_in_silence() {
    assert_eq!(run_with_filter("warn, hanoi"), (true, String::new()));
    assert_eq!(run_with_filter(""), (false, String::new()));
}

#[test]
fn a_filter_that_cannot_be_read_is_reported_and_the_rest_of_it_used() {
    for (filter, unread, should_log_debug) in [
        ("warning", "warning", false),
        ("inof", "inof", false),
        ("info,", "[\"\"]", false),
        ("hanoi=loud", "hanoi=loud", false),
        ("hanoi=debug,inof", "inof", true),
    ] {
        let (logs_debug, complaint) = run_with_filter(filter);
        assert_eq!(logs_debug, should_log_debug, "{filter}");
        assert_eq!(complaint.lines().count(), 1, "{complaint}");
        assert!(complaint.contains("RUST_LOG"), "{complaint}");
        assert!(complaint.contains(unread), "{complaint}");
    }
}
