//! A plain HTTP/1.1 client, with a new connection for each request.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::server::Server;

const PATIENCE: Duration = Duration::from_secs(60);

/// The body of a GET, which must get 200, as it arrives.
pub fn open(server: &Server, path: &str) -> impl Read {
    let (status, body) = send(server, "GET", path, "");
    assert_eq!(status, 200, "{path}");
    body
}

pub fn get(server: &Server, path: &str) -> String {
    io::read_to_string(open(server, path)).unwrap()
}

/// The answer's status and body.
pub fn post(server: &Server, path: &str, body: &str) -> (u16, String) {
    let (status, answer) = send(server, "POST", path, body);
    (status, io::read_to_string(answer).unwrap())
}

fn send(server: &Server, method: &str, path: &str, body: &str) -> (u16, BufReader<TcpStream>) {
    let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_write_timeout(Some(PATIENCE)).unwrap();

    let head = format!(
        "{method} {path} HTTP/1.1\r\nHost: bench\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes()).unwrap();
    stream.write_all(body.as_bytes()).unwrap();

    let mut stream = BufReader::new(stream);
    let head: Vec<String> = (&mut stream)
        .lines()
        .map(Result::unwrap)
        .take_while(|line| !line.is_empty())
        .collect();
    let status = head[0].split(' ').nth(1).unwrap();
    (status.parse().unwrap(), stream)
}
