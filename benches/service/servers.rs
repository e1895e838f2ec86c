//! Starts each server on a free loopback port, and stops it when dropped.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

pub struct Server {
    pub port: u16,
    child: Child,
}

impl Server {
    /// The release build with its default limits, and logs off.
    pub fn hanoi() -> Server {
        Server::start(|port| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
            command.args(["--host", "127.0.0.1", "--port", port]).env("RUST_LOG", "off");
            command
        })
    }

    pub fn reference() -> Server {
        Server::start(|port| {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["reference", port]);
            command
        })
    }

    /// nginx serving `folder`, with the settings for sending files that Debian ships.
    pub fn nginx(folder: &Path) -> Server {
        Server::start(|port| {
            let config = format!(
                "daemon off; master_process off; pid nginx.pid; events {{}}
                 http {{
                     sendfile on; tcp_nopush on; access_log off;
                     client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
                     server {{ listen 127.0.0.1:{port}; root .; }}
                 }}"
            );
            fs::write(folder.join("nginx.conf"), config).unwrap();
            let mut command = Command::new("nginx");
            command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder);
            command
        })
    }

    fn start(command: impl FnOnce(&str) -> Command) -> Server {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut command = command(&port.to_string());
        let child = command
            .stdout(Stdio::null())
            .spawn()
            .unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let server = Server { port, child };
        let is_up = |_| {
            sleep(Duration::from_millis(20));
            TcpStream::connect(("127.0.0.1", port)).is_ok()
        };
        assert!((0..250).any(is_up), "{command:?} did not start");
        server
    }

    pub fn peak_resident_mib(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        kib.unwrap().trim().parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
