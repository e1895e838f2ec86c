//! `--max-streams`, `--max-body`, and the limits on a request's head.

use std::io::{BufReader, Write};

use crate::client::{self, Reply};
use crate::server::Server;

#[test]
fn long_bodies_beyond_the_cap_are_refused_and_short_ones_served() {
    let server = Server::start(&["--max-streams", "1"]);
    let download = server.begin_download();
    // An arrow is 8 bytes, so 32,768 of them are the longest body that needs no slot.
    let refused = server.get("/hanoi/20?format=arrow&limit=32769");
    refused.problem(503, &["limit of 1"]);
    assert_eq!(refused.header("retry-after"), Some("1"));
    server
        .post("/verify/1", vec![b' '; 256 * 1024 + 1])
        .problem(503, &[]);

    let chunked = |len: usize| {
        let mut stream = server.send_head("POST", "/verify/1", &["Transfer-Encoding: chunked"]);
        let body = format!("A->C\n{}", "\n".repeat(len - 5));
        stream
            .write_all(format!("{len:x}\r\n{body}\r\n0\r\n\r\n").as_bytes())
            .unwrap();
        Reply::read(stream).status
    };
    assert_eq!(
        [7, 256 * 1024, 256 * 1024 + 1].map(chunked),
        [200, 200, 503]
    );
    assert_eq!(server.metric("hanoi_streams_refused_total"), Some(3.0));

    assert_eq!(server.get("/hanoi/20?format=arrow&limit=32768").status, 200);
    assert_eq!(
        server.get_with("/hanoi/32", &["Range: bytes=-100"]).status,
        206
    );
    let (head, _) = client::begin(server.connect(), "HEAD", "/hanoi/32", &[]);
    assert_eq!(head.status, 200);
    assert_eq!(server.post("/verify/1", "A->C").status, 200);
    drop(download);
}

/// Other kernels would take the whole body into their own queue.
#[cfg(target_os = "linux")]
#[test]
fn a_reader_that_stalls_on_a_body_of_one_large_chunk_keeps_its_slot() {
    let server = Server::start(&["--max-streams", "1"]);
    let path = "/hanoi/20?format=arrow&limit=125000";
    let (head, stalled) = client::begin(server.connect(), "GET", path, &[]);
    server.get(path).problem(503, &[]);
    assert_eq!(head.with_body(stalled).body.len(), 1_000_000);
    assert_eq!(server.get(path).status, 200);
}

#[test]
fn a_slot_comes_back_however_its_request_ends() {
    let server = Server::start(&["--max-streams", "1"]);
    let is_free = |aborted: f64| {
        server.await_metric("hanoi_streams_active", 0.0);
        assert_eq!(server.metric("hanoi_streams_aborted_total"), Some(aborted));
        assert_eq!(server.get("/hanoi/16").status, 200);
    };
    is_free(0.0);
    let unreadable = server
        .post("/verify/1", vec![b' '; 300_000])
        .problem(422, &[]);
    assert_eq!(unreadable["title"], "Unprocessable Content");
    is_free(0.0);
    assert_eq!(server.begin_download().0.status, 200);
    is_free(1.0);

    let upload = server.send_head("POST", "/verify/1", &["Content-Length: 300000"]);
    server.await_metric("hanoi_streams_active", 1.0);
    drop(upload);
    is_free(2.0);
}

#[test]
fn a_compressed_body_is_415() {
    let server = Server::start(&[]);
    let post = |coding: &str| {
        client::request(
            server.address,
            "POST",
            "/verify/1",
            &[&format!("Content-Encoding: {coding}")],
            b"A->C",
        )
    };
    for coding in ["gzip", "identity, BR", "zstd"] {
        post(coding).problem(415, &["Content-Encoding", "uncompressed"]);
    }
    assert_eq!([post("identity").status, post("utf-8").status], [200, 200]);
}

#[test]
fn only_a_refusal_that_leaves_the_upload_unread_closes_the_connection() {
    let server = Server::start(&[]);
    let answer = |line: &str, rest: &str| {
        let stream = server.send(&format!("{line} HTTP/1.1\r\nHost: test\r\n{rest}"));
        Reply::read_head(&mut BufReader::new(stream))
    };

    let unread = answer("POST /verify/x", "Content-Length: 9\r\n\r\n");
    assert_eq!(unread.status, 400);
    assert_eq!(unread.header("connection"), Some("close"));

    let read = answer("POST /verify/1", "Content-Length: 2\r\n\r\nno");
    assert_eq!(read.status, 422);
    assert_eq!(read.header("connection"), None);

    let no_upload = answer("GET /hanoi/x", "\r\n");
    assert_eq!(no_upload.status, 400);
    assert_eq!(no_upload.header("connection"), None);
}

fn status_with(server: &Server, headers: &[&str]) -> u16 {
    let (head, _) = client::begin(server.connect(), "GET", "/count/3", headers);
    head.status
}

#[test]
fn a_head_may_be_long_but_not_endless() {
    let server = Server::start(&[]);
    let status = |len| status_with(&server, &[&format!("X-Long: {}", "x".repeat(len))]);
    assert_eq!(
        [700, 9000, 32_000, 70_000].map(status),
        [200, 200, 200, 431]
    );
}

#[test]
fn a_head_may_have_100_headers() {
    let server = Server::start(&[]);
    // The client adds Host and Connection.
    assert_eq!(status_with(&server, &["X-Many: 1"; 98]), 200);
    assert_eq!(status_with(&server, &["X-Many: 1"; 99]), 431);
}

#[test]
fn http_1_1_needs_exactly_one_host() {
    let server = Server::start(&[]);
    let answer = |version: &str, hosts: &str| {
        let head = format!("GET /count/3 HTTP/{version}\r\n{hosts}Connection: close\r\n\r\n");
        Reply::read(server.send(&head))
    };

    answer("1.1", "").problem(400, &["Host"]);
    answer("1.1", "Host: a\r\nHost: a\r\n").problem(400, &["Host"]);
    answer("1.0", "Host: a\r\nHost: b\r\n").problem(400, &["Host"]);
    assert_eq!(answer("1.1", "Host: a\r\n").status, 200);
    assert_eq!(answer("1.0", "").status, 200);
}

#[test]
fn the_cap_on_a_body_may_have_a_unit() {
    let server = Server::start(&["--max-body", "10M"]);
    let status = |len: usize| {
        let headers = [&format!("Content-Length: {len}"), "Expect: 100-continue"];
        let (head, _) = client::begin(server.connect(), "POST", "/verify/1", &headers);
        head.status
    };
    assert_eq!([10_485_760, 10_485_761].map(status), [100, 413]);
}

#[test]
fn a_body_over_the_cap_is_413() {
    let server = Server::start(&["--max-body", "10"]);
    assert_eq!(server.post("/verify/1", "A -> C    ").status, 200);
    let (announced, _) = client::begin(
        server.connect(),
        "POST",
        "/verify/1",
        &["Content-Length: 11", "Expect: 100-continue"],
    );
    assert_eq!(announced.status, 413);

    let mut chunked = server.send_head("POST", "/verify/1", &["Transfer-Encoding: chunked"]);
    chunked.write_all(b"6\r\nA -> C\r\n5\r\n     \r\n").unwrap();
    assert_eq!(
        Reply::read(chunked).problem(413, &["11 bytes", "at most 10"])["title"],
        "Content Too Large"
    );
}

#[test]
fn a_client_that_sends_all_before_it_reads_learns_why_it_was_refused() {
    let server = Server::start(&["--max-body", "10"]);
    server
        .post("/verify/1", vec![b' '; 30_000_000])
        .problem(413, &["30000000 bytes"]);
}

/// The server has one worker here, so it answers only if the busy request gives way.
#[test]
fn a_fast_download_or_upload_does_not_keep_the_worker() {
    let mut command = crate::server::program(&["--max-body", "1000G"]);
    command.env("TOKIO_WORKER_THREADS", "1");
    let server = Server::run(command);
    let (_, mut download) = server.begin_download();
    let mut upload = server.send_head("POST", "/verify/32", &["Content-Length: 1000000000000"]);
    let piping = std::thread::spawn(move || std::io::copy(&mut download, &mut upload));

    server.await_metric("hanoi_streams_active", 2.0);
    for _ in 0..20 {
        assert_eq!(server.get("/count/3?format=text").text(), "7\n");
    }
    assert!(!piping.is_finished());
}
