//! HTTP/1.1 by hand, so that a test can send anything, and stop anywhere.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;

use crate::server::PATIENCE;

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn read_head(stream: &mut impl BufRead) -> Reply {
        let mut lines = stream.lines().map(Result::unwrap);
        let status_line = lines.next().expect("an answer");
        let status = status_line.split(' ').nth(1).unwrap().parse().unwrap();

        let mut headers = Vec::new();
        for line in lines.take_while(|line| !line.is_empty()) {
            let (name, value) = line.split_once(": ").unwrap();
            headers.push((name.to_lowercase(), value.to_owned()));
        }
        Reply {
            status,
            headers,
            body: Vec::new(),
        }
    }

    /// Reads until the server closes, and holds the body to its announced length.
    pub fn read(stream: TcpStream) -> Reply {
        let mut stream = BufReader::new(stream);
        Reply::read_head(&mut stream).with_body(stream)
    }

    pub fn with_body(mut self, mut stream: impl Read) -> Reply {
        stream.read_to_end(&mut self.body).unwrap();
        let announced = if self.status == 304 { 0 } else { self.length() };
        assert_eq!(self.body.len() as u64, announced);
        self
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let mut values = self
            .headers
            .iter()
            .filter(|(found, _)| found == name)
            .map(|(_, value)| value.as_str());
        let value = values.next();
        assert_eq!(values.next(), None, "{name} is repeated");
        value
    }

    pub fn length(&self) -> u64 {
        self.header("content-length")
            .expect("a length")
            .parse()
            .unwrap()
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.body.clone()).unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Asserts that this is a problem with this status whose detail holds each of `parts`.
    pub fn problem(&self, status: u16, parts: &[&str]) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        assert_eq!(
            self.header("content-type"),
            Some("application/problem+json")
        );
        assert!(self.header("x-request-id").is_some());

        let problem = self.json();
        assert_eq!(problem["status"], status);
        assert!(problem["title"].is_string());

        let detail = problem["detail"].as_str().unwrap();
        assert!(detail.len() < 320, "{detail}");
        for part in parts {
            assert!(detail.contains(part), "{part:?} in {detail}");
        }
        problem
    }
}

pub fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

pub fn send_head(stream: &mut TcpStream, method: &str, path: &str, headers: &[&str]) {
    let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
    let head =
        format!("{method} {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n");
    stream.write_all(head.as_bytes()).unwrap();
}

pub fn begin(
    mut stream: TcpStream,
    method: &str,
    path: &str,
    headers: &[&str],
) -> (Reply, BufReader<TcpStream>) {
    send_head(&mut stream, method, path, headers);
    let mut stream = BufReader::new(stream);
    (Reply::read_head(&mut stream), stream)
}

pub fn request(
    address: SocketAddr,
    method: &str,
    path: &str,
    headers: &[&str],
    body: &[u8],
) -> Reply {
    let mut stream = connect(address);
    let length = format!("Content-Length: {}", body.len());
    send_head(&mut stream, method, path, &[headers, &[&length]].concat());
    stream.write_all(body).unwrap();
    Reply::read(stream)
}

/// Asks for a head alone, on a connection that stays open.
pub fn ask_and_stay(stream: &TcpStream) -> Reply {
    let request = b"HEAD /count/3 HTTP/1.1\r\nHost: test\r\n\r\n";
    (&mut &*stream).write_all(request).unwrap();
    Reply::read_head(&mut BufReader::new(stream))
}

/// Reads until the server closes or resets the connection, and counts the bytes before that.
pub fn bytes_until_dropped(stream: impl Read) -> u64 {
    const PLENTY: u64 = 1 << 28;
    let mut limited = stream.take(PLENTY);
    if let Err(error) = io::copy(&mut limited, &mut io::sink()) {
        assert_eq!(
            error.kind(),
            ErrorKind::ConnectionReset,
            "the server kept the connection"
        );
    }
    assert_ne!(limited.limit(), 0, "the server kept sending");
    PLENTY - limited.limit()
}
