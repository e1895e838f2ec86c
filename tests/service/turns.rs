//! The line in which searches wait.

use std::net::{Shutdown, TcpStream};

use crate::client::Reply;
use crate::searching::LARGEST_SEARCH;
use crate::server::Server;

const SEARCHES: usize = 120;

fn queue_searches(server: &Server) -> Vec<TcpStream> {
    let ask = |_| server.send_head("GET", LARGEST_SEARCH, &[]);
    (0..SEARCHES).map(ask).collect()
}

/// The log shows the order in which they were answered.
#[test]
fn a_small_search_does_not_wait_behind_large_ones() {
    let server = Server::start(&[]);
    let _large = queue_searches(&server);
    server.await_log("/count/10");

    let small = server.get("/count/7?pegs=4&from=7,6,5,4,3,2/1//");
    assert_eq!(small.status, 200);
    server.await_log("/count/7");

    let log = server.log();
    let place = log.iter().position(|line| line.contains("/count/7"));
    assert!(place.unwrap() < SEARCHES / 2);
}

#[test]
fn a_search_whose_client_has_left_the_line_is_not_run() {
    let server = Server::start(&[]);
    let _ahead = queue_searches(&server);
    server.await_log("/count/10");
    drop(server.send_head("GET", LARGEST_SEARCH, &["X-Request-Id: left"]));

    let line = server.await_log(r#"request_id="left""#);
    assert!(line.contains("status=499"), "{line}");
    assert!(line.contains("completed=false"), "{line}");
    assert!(line.contains("closed while this request waited"), "{line}");
}

#[test]
fn in_the_line_a_half_closed_search_is_told_why_and_a_half_closed_upload_is_judged() {
    let server = Server::start(&[]);
    let _ahead = queue_searches(&server);
    server.await_log("/count/10");

    let search = server.send_head("GET", LARGEST_SEARCH, &[]);
    search.shutdown(Shutdown::Write).unwrap();
    let upload = server.send("POST /verify/1 HTTP/1.0\r\nContent-Length: 4\r\n\r\nA->C");
    upload.shutdown(Shutdown::Write).unwrap();

    Reply::read(search).problem(503, &["keep it open"]);
    assert_eq!(Reply::read(upload).json()["verdict"], "optimal");
}
