use std::io::{BufReader, Write};

use crate::client::{self, Reply};
use crate::memory::Readers;
use crate::server::{Server, eventually};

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
        let mut stream = server.connect();
        client::send_head(
            &mut stream,
            "POST",
            "/verify/1",
            &["Transfer-Encoding: chunked"],
        );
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
    assert_eq!(
        client::begin(server.connect(), "HEAD", "/hanoi/32", &[])
            .0
            .status,
        200
    );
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

    let mut upload = server.connect();
    client::send_head(
        &mut upload,
        "POST",
        "/verify/1",
        &["Content-Length: 300000"],
    );
    server.await_metric("hanoi_streams_active", 1.0);
    drop(upload);
    is_free(2.0);
}

#[test]
fn at_the_cap_a_new_connection_replaces_the_one_that_has_stalled_longest() {
    let server = Server::start(&["--max-connections", "3"]);
    let _moving = Readers::start(vec![server.begin_download().1.into_inner()]);
    let (older, mut younger) = (server.connect(), server.connect());
    assert_eq!(server.get("/healthz").status, 200);
    assert_eq!(client::bytes_until_dropped(older), 0);
    client::send_head(&mut younger, "GET", "/count/3", &[]);
    assert_eq!(Reply::read(younger).status, 200);
    assert_eq!(server.metric("hanoi_streams_active"), Some(1.0));
    assert_eq!(
        server.metric(r#"hanoi_connections_dropped_total{reason="replaced"}"#),
        Some(1.0)
    );
}

#[test]
fn when_all_are_moving_a_new_connection_is_closed_until_one_ends() {
    let server = Server::start(&["--max-connections", "1"]);
    let moving = Readers::start(vec![server.begin_download().1.into_inner()]);
    assert_eq!(client::bytes_until_dropped(server.connect()), 0);
    drop(moving);
    eventually("room for a connection", || {
        let mut stream = server.connect();
        stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n").ok()?;
        (client::bytes_until_dropped(stream) > 0).then_some(())
    });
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
    let connection = |sent: &str| {
        let mut stream = BufReader::new(server.connect());
        stream.get_mut().write_all(sent.as_bytes()).unwrap();
        let head = Reply::read_head(&mut stream);
        (head.status, head.header("connection").map(str::to_owned))
    };
    let close = Some("close".to_owned());
    assert_eq!(
        connection("POST /verify/x HTTP/1.1\r\nContent-Length: 9\r\n\r\n"),
        (400, close)
    );
    assert_eq!(
        connection("POST /verify/1 HTTP/1.1\r\nContent-Length: 2\r\n\r\nno"),
        (422, None)
    );
    assert_eq!(connection("GET /hanoi/x HTTP/1.1\r\n\r\n"), (400, None));
}

#[test]
fn a_head_may_be_long_but_not_endless() {
    let server = Server::start(&[]);
    let status = |len: usize| {
        client::begin(
            server.connect(),
            "GET",
            "/count/3",
            &[&format!("X-Long: {}", "x".repeat(len))],
        )
        .0
        .status
    };
    assert_eq!(
        [700, 4000, 9000, 31_000, 70_000].map(status),
        [200, 200, 200, 200, 431]
    );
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

    let mut chunked = server.connect();
    client::send_head(
        &mut chunked,
        "POST",
        "/verify/1",
        &["Transfer-Encoding: chunked"],
    );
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
    let mut command = crate::server::program(&["--max-body", "1000000000000"]);
    command.env("TOKIO_WORKER_THREADS", "1");
    let server = Server::run(command);
    let (_, mut download) = server.begin_download();
    let mut upload = server.connect();
    client::send_head(
        &mut upload,
        "POST",
        "/verify/32",
        &["Content-Length: 1000000000000"],
    );
    let piping = std::thread::spawn(move || std::io::copy(&mut download, &mut upload));

    server.await_metric("hanoi_streams_active", 2.0);
    for _ in 0..20 {
        assert_eq!(server.get("/count/3?format=text").text(), "7\n");
    }
    assert!(!piping.is_finished());
}
