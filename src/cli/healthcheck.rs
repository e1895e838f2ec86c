//! `hanoi healthcheck`, for an image that has no curl.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

/// For connecting, and again for the answer. It is long enough for a server with a crowd at its
/// door.
const PATIENCE: Duration = Duration::from_secs(4);

pub fn probe(mut address: SocketAddr) -> Result<(), String> {
    // A server that listens on every address is asked on loopback.
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }

    match answer(address) {
        Ok(answer) if answer.split(' ').nth(1) == Some("200") => Ok(()),
        Ok(answer) => Err(format!(
            "{address} answered {:?}",
            answer.lines().next().unwrap_or_default()
        )),
        Err(error) => Err(format!("no answer from {address}: {error}")),
    }
}

fn answer(address: SocketAddr) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;

    let mut answer = String::new();
    stream.take(4096).read_to_string(&mut answer)?;
    Ok(answer)
}
