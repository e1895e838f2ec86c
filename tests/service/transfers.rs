//! What only a socket shows of a download or an upload.

use std::io::{Read, Write};
use std::net::Shutdown;

use crate::client::{self, Reply};
use crate::searching::LARGEST_SEARCH;
use crate::server::Server;

#[test]
fn head_has_the_headers_of_get_and_no_body() {
    let server = Server::start(&[]);
    let (head, mut rest) = client::begin(server.connect(), "HEAD", "/hanoi/32?format=text", &[]);
    assert_eq!(rest.read(&mut [0]).unwrap(), 0);
    // 13 bytes a line, and the digits of 1 to 4,294,967,295.
    assert_eq!(
        head.length(),
        13 * 4_294_967_295 + 8_888_888_889 + 10 * 3_294_967_296
    );

    let (get, _) = server.begin_download();
    for name in ["content-length", "content-type", "etag"] {
        assert_eq!(head.header(name), Some(get.header(name).unwrap()));
    }
    for (name, value) in [
        ("x-total-count", "4294967295"),
        ("cache-control", "public, max-age=86400"),
        ("vary", "Accept"),
        ("x-accel-buffering", "no"),
        ("accept-ranges", "bytes"),
    ] {
        assert_eq!(head.header(name), Some(value));
        assert_eq!(get.header(name), Some(value));
    }
}

#[test]
fn a_client_that_half_closes_gets_its_whole_answer() {
    let server = Server::start(&[]);
    let answer = |request: &str| {
        let stream = server.send(request);
        stream.shutdown(Shutdown::Write).unwrap();
        Reply::read(stream)
    };

    let download = answer("GET /hanoi/20?format=arrow HTTP/1.0\r\n\r\n");
    assert_eq!(download.body.len(), 8 * ((1 << 20) - 1));

    let search = answer(&format!(
        "GET {LARGEST_SEARCH} HTTP/1.1\r\nHost: test\r\n\r\n"
    ));
    assert_eq!(search.status, 200);

    let upload = answer("POST /verify/1 HTTP/1.0\r\nContent-Length: 4\r\n\r\nA->C");
    assert_eq!(upload.json()["verdict"], "optimal");
}

#[test]
fn a_304_has_no_length() {
    let server = Server::start(&[]);
    let whole = server.get("/hanoi/3");
    let condition = format!("If-None-Match: {}", whole.header("etag").unwrap());
    for method in ["GET", "HEAD"] {
        let (head, _) = client::begin(server.connect(), method, "/hanoi/3", &[&condition]);
        assert_eq!(head.status, 304);
        assert_eq!(head.header("content-length"), None);
    }
}

#[test]
fn stray_slashes_at_either_end_of_a_path_change_nothing() {
    let server = Server::start(&[]);
    for path in ["/count/3/", "//count/3", "//count/3/"] {
        assert_eq!(server.get(path).json()["total_moves"], 7);
    }
    server.await_metric(
        r#"hanoi_requests_total{route="/count/{n}",status="200"}"#,
        3.0,
    );
}

#[test]
fn a_cut_download_resumes_from_another_process() {
    let first = Server::start(&[]);
    let second = Server::start(&[]);
    let path = "/hanoi/20?from=B&format=csv";
    let (head, mut stream) = client::begin(first.connect(), "GET", path, &[]);
    let mut body = vec![0; 100_003];
    stream.read_exact(&mut body).unwrap();
    drop(first);
    let _ = stream.read_to_end(&mut body);
    assert!((body.len() as u64) < head.length());

    let conditions = [
        format!("Range: bytes={}-", body.len()),
        format!("If-Range: {}", head.header("etag").unwrap()),
    ];
    let rest = second.get_with(path, &[&conditions[0], &conditions[1]]);
    assert_eq!(rest.status, 206);
    body.extend(rest.body);
    assert!(body == second.get(path).body);
}

#[test]
fn a_body_that_breaks_off_gets_no_verdict() {
    let server = Server::start(&[]);
    let mut stream = server.send_head("POST", "/verify/1", &["Content-Length: 100"]);
    stream.write_all(b"A->C\n").unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    Reply::read(stream).problem(400, &["could not be read to its end"]);
}
