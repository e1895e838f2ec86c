//! `--idle-timeout` over HTTP/1.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

use socket2::{Domain, Socket, Type};

use crate::client::{self, Reply, bytes_until_dropped};
use crate::server::{Server, eventually};

#[test]
fn a_client_that_stops_sending_is_dropped_wherever_it_stops() {
    let server = Server::start(&["--idle-timeout", "1"]);
    let stalled = [
        "",
        "GET /count/3 HTTP/1.1\r\nHo",
        "PRI * HTTP/2.0\r\n\r\nSM",
        "GET /count/3 HTTP/1.1\r\nHost: test\r\n\r\n",
        "GET /count/3 HTTP/1.1\r\nHost: test\r\n\r\nGET /cou",
        "POST /verify/3 HTTP/1.1\r\nHost: test\r\nContent-Length: 999999\r\n\r\nA->C\n",
    ]
    .map(|sent| server.send(sent));

    for stream in stalled {
        assert!(bytes_until_dropped(stream) < 1000);
    }
    server.await_metric("hanoi_streams_aborted_total", 1.0);
}

#[test]
fn a_head_that_never_ends_is_no_progress() {
    let server = Server::start(&["--idle-timeout", "1"]);
    let mut stream = server.send("GET / HTTP/1.1\r\nX-Slow: ");
    eventually("the connection to be dropped", || {
        stream.write_all(b"a").err()
    });
}

#[test]
fn a_client_that_stops_reading_is_dropped() {
    let server = Server::start(&["--idle-timeout", "1"]);
    let (_, mut stream) = server.begin_download();
    server.await_metric(r#"hanoi_connections_dropped_total{reason="stalled"}"#, 1.0);
    assert_eq!(server.metric("hanoi_streams_aborted_total"), Some(1.0));
    // A reset, and not a plain close, shows that the server's kernel has let go of its queue too.
    let end = io::copy(&mut (&mut stream).take(1 << 24), &mut io::sink());
    assert_eq!(end.unwrap_err().kind(), io::ErrorKind::ConnectionReset);
}

#[test]
fn a_stalled_upload_gets_408() {
    let server = Server::start(&["--idle-timeout", "1"]);
    let stream =
        server.send("POST /verify/3 HTTP/1.1\r\nHost: test\r\nContent-Length: 99\r\n\r\nA->C\n");
    let reply = Reply::read(stream);
    reply.problem(408, &["after 5 bytes"]);
    assert_eq!(reply.header("connection"), Some("close"));
}

#[test]
fn a_refused_upload_that_goes_silent_is_closed_long_before_the_timeout() {
    let server = Server::start(&["--idle-timeout", "600"]);
    let (head, _open) = client::begin(
        server.connect(),
        "POST",
        "/verify/x",
        &["Content-Length: 99"],
    );
    assert_eq!(head.status, 400);
    server.await_metric("hanoi_connections_active", 1.0);
}

#[cfg(target_os = "linux")]
#[test]
fn little_is_queued_for_a_client_that_does_not_read() {
    let server = Server::start(&[]);
    let (_, stalled) = server.begin_download();
    sleep(Duration::from_millis(500));
    // What arrives after the server is killed is what the two kernels held.
    drop(server);
    let queued = bytes_until_dropped(stalled);
    assert!((1..512 * 1024).contains(&queued), "{queued}");
}

/// It reads far less than one of the server's chunks within the timeout.
#[cfg(target_os = "linux")]
#[test]
fn a_slow_but_steady_reader_is_never_cut() {
    let server = Server::start(&["--idle-timeout", "2"]);
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(4096).unwrap();
    socket.connect(&server.address.into()).unwrap();
    let (head, mut stream) = client::begin(
        TcpStream::from(socket),
        "GET",
        "/hanoi/17?format=arrow",
        &[],
    );

    let mut start = vec![0; 50 * 2048];
    for piece in start.chunks_mut(2048) {
        stream.read_exact(piece).unwrap();
        sleep(Duration::from_millis(100));
    }
    assert_eq!(
        head.with_body(start.chain(stream)).body.len(),
        8 * ((1 << 17) - 1)
    );
}

#[test]
fn a_slow_but_steady_sender_is_never_cut() {
    let server = Server::start(&["--idle-timeout", "2"]);
    let mut stream = server.send_head("POST", "/verify/2", &["Content-Length: 14"]);
    for byte in b"A->B,A->C,B->C" {
        sleep(Duration::from_millis(300));
        stream.write_all(&[*byte]).unwrap();
    }
    assert_eq!(Reply::read(stream).json()["verdict"], "optimal");
}

#[test]
fn a_connection_in_use_outlives_the_timeout() {
    let server = Server::start(&["--idle-timeout", "2"]);
    let stream = server.connect();
    for _ in 0..8 {
        sleep(Duration::from_millis(500));
        assert_eq!(client::ask_and_stay(&stream).status, 200);
    }
}
