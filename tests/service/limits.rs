use std::io::Write;

use crate::client::{self, Reply};
use crate::server::{Server, eventually};

#[test]
fn long_bodies_beyond_the_cap_are_refused_and_short_ones_served() {
    let server = Server::start(&["--max-streams", "1"]);
    let download = server.begin_download();
    // An arrow is 8 bytes, so 32,768 of them are the longest body that needs no slot.
    let refused = server.get("/hanoi/20?format=arrow&limit=32769");
    refused.problem(503, &["limit of 1"]);
    assert_eq!(refused.header("retry-after"), Some("1"));
    server.post("/verify/1", vec![b' '; 256 * 1024 + 1]).problem(503, &[]);
    assert_eq!(
        client::begin(server.connect(), "POST", "/verify/1", &["Transfer-Encoding: chunked"])
            .0
            .status,
        503
    );
    assert_eq!(server.metric("hanoi_streams_refused_total"), Some(3.0));

    assert_eq!(server.get("/hanoi/20?format=arrow&limit=32768").status, 200);
    assert_eq!(server.get_with("/hanoi/32", &["Range: bytes=-100"]).status, 206);
    assert_eq!(client::begin(server.connect(), "HEAD", "/hanoi/32", &[]).0.status, 200);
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
    server.post("/verify/1", vec![b' '; 300_000]).problem(422, &[]);
    is_free(0.0);
    assert_eq!(server.begin_download().0.status, 200);
    is_free(1.0);

    let mut upload = server.connect();
    client::send_head(&mut upload, "POST", "/verify/1", &["Content-Length: 300000"]);
    server.await_metric("hanoi_streams_active", 1.0);
    drop(upload);
    is_free(2.0);
}

#[test]
fn connections_beyond_the_cap_are_closed_until_one_ends() {
    let server = Server::start(&["--max-connections", "2"]);
    let (first, _second) = (server.begin_download(), server.begin_download());
    assert_eq!(client::bytes_until_dropped(server.connect()), 0);
    drop(first);
    eventually("room for a connection", || {
        let mut stream = server.connect();
        stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n").ok()?;
        (client::bytes_until_dropped(stream) > 0).then_some(())
    });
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
    client::send_head(&mut chunked, "POST", "/verify/1", &["Transfer-Encoding: chunked"]);
    chunked.write_all(b"6\r\nA -> C\r\n5\r\n     \r\n").unwrap();
    Reply::read(chunked).problem(413, &["11 bytes", "10"]);
}

#[test]
fn a_client_that_sends_all_before_it_reads_learns_why_it_was_refused() {
    let server = Server::start(&["--max-body", "10"]);
    server.post("/verify/1", vec![b' '; 30_000_000]).problem(413, &["30000000 bytes"]);
}

/// The server has one worker here, so it answers only if the busy request gives way.
#[test]
fn a_fast_download_or_upload_does_not_keep_the_worker() {
    let mut command = crate::server::program(&["--max-body", "1000000000000"]);
    command.env("TOKIO_WORKER_THREADS", "1");
    let server = Server::run(command);
    let (_, mut download) = server.begin_download();
    let mut upload = server.connect();
    client::send_head(&mut upload, "POST", "/verify/32", &["Content-Length: 1000000000000"]);
    let piping = std::thread::spawn(move || std::io::copy(&mut download, &mut upload));

    server.await_metric("hanoi_streams_active", 2.0);
    for _ in 0..20 {
        assert_eq!(server.get("/count/3?format=text").text(), "7\n");
    }
    assert!(!piping.is_finished());
}
