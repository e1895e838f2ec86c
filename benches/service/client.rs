//! One plain client for every server, which does as little as it can.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::servers::Server;

/// Sends a request, and returns the lines of its answer's head with the stream at the body's start.
pub fn begin(
    server: &Server,
    method: &str,
    path: &str,
    body: &[u8],
) -> (Vec<String>, BufReader<TcpStream>) {
    let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let head = format!(
        "{method} {path} HTTP/1.1\r\nHost: bench\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes()).and_then(|()| stream.write_all(body)).unwrap();

    let mut stream = BufReader::with_capacity(1024, stream);
    let head: Vec<String> =
        (&mut stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    assert!(head[0].contains(" 200 ") || head[0].contains(" 422 "), "{path}: {}", head[0]);
    (head, stream)
}

/// The same with the body's length in place of the head.
pub fn send(server: &Server, method: &str, path: &str, body: &[u8]) -> (u64, BufReader<TcpStream>) {
    let (head, stream) = begin(server, method, path, body);
    let length = head
        .iter()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    (length.unwrap(), stream)
}

pub fn text(server: &Server, method: &str, path: &str, body: &[u8]) -> String {
    io::read_to_string(send(server, method, path, body).1).unwrap()
}

/// Reads and discards while `go_on`, and counts the bytes.
pub fn discard(mut stream: impl Read, go_on: impl Fn() -> bool) -> u64 {
    let (mut buffer, mut total) = (vec![0; 256 * 1024], 0);
    while let read @ 1.. = stream.read(&mut buffer).unwrap()
        && go_on()
    {
        total += read as u64;
    }
    total
}

/// Megabytes a second over one whole download.
pub fn download_rate(server: &Server, path: &str) -> f64 {
    let start = Instant::now();
    let (length, stream) = send(server, "GET", path, b"");
    assert_eq!(discard(stream, || true), length);
    length as f64 / start.elapsed().as_secs_f64() / 1e6
}
