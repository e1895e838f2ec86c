//! A server on a free loopback port, stopped when dropped.

use std::ffi::OsStr;
use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::programs;

pub struct Server {
    pub port: u16,
    child: Child,
}

impl Server {
    /// With its default limits and its default log, which goes to `/dev/null`.
    pub fn hanoi() -> Server {
        Server::hanoi_from(&programs::hanoi())
    }

    pub fn hanoi_from(binary: &OsStr) -> Server {
        Server::start(|port| {
            let mut command = Command::new(binary);
            command
                .args(["--host", "127.0.0.1", "--port", port])
                .env_remove("RUST_LOG");
            command
        })
    }

    pub fn start(command_for_port: impl FnOnce(&str) -> Command) -> Server {
        let free = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = free.local_addr().unwrap().port();
        drop(free);

        let mut command = command_for_port(&port.to_string());
        let child = command.stdout(Stdio::null()).spawn();
        let child = child.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let server = Server { port, child };

        let is_up = |_| {
            sleep(Duration::from_millis(20));
            TcpStream::connect(("127.0.0.1", port)).is_ok()
        };
        assert!((0..250).any(is_up), "{command:?} did not start");
        server
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    pub fn peak_resident_mib(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let kib = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        kib.unwrap().trim().parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Server {
    /// With SIGTERM, since SIGKILL would leave nginx's workers behind.
    fn drop(&mut self) {
        let _ = Command::new("sh")
            .args(["-c", &format!("kill {}", self.child.id())])
            .status();
        let _ = self.child.wait();
    }
}
