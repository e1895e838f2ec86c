//! Runs the binary on a free port.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::client::{self, Reply};

/// Far longer than anything should take. It turns a hang into a failure, and measures nothing.
pub const PATIENCE: Duration = Duration::from_secs(20);

pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

pub fn program(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    for (name, _) in std::env::vars_os() {
        let is_setting = name.to_string_lossy().starts_with("HANOI_");
        if is_setting || name == "PORT" || name == "RUST_LOG" {
            command.env_remove(name);
        }
    }
    command.args(args);
    command
}

pub struct Server {
    pub address: SocketAddr,
    pub child: Child,
    pub start_up_line: String,
    log: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub fn start(args: &[&str]) -> Server {
        Server::run(program(args))
    }

    /// With the smallest memory budget, whose caps a test can reach.
    pub fn small(args: &[&str]) -> Server {
        Server::start(&[&["--max-memory", "16M"], args].concat())
    }

    pub fn run(command: Command) -> Server {
        let (server, stdout) = Server::with_unread_log(command);
        let log = server.log.clone();
        thread::spawn(move || {
            for line in stdout.lines().map_while(Result::ok) {
                log.lock().unwrap().push(line);
            }
        });
        server
    }

    pub fn with_unread_log(mut command: Command) -> (Server, BufReader<ChildStdout>) {
        let mut child = command
            .args(["--port", "0"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();

        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut lines = (&mut stdout).lines().map(Result::unwrap);
        let start_up_line = lines
            .find(|line| line.contains("listening on"))
            .expect("a start");
        let (_, address) = start_up_line.split_once("http://").unwrap();

        let server = Server {
            address: address.trim_end_matches(['"', '}']).parse().unwrap(),
            child,
            start_up_line,
            log: Arc::default(),
        };
        (server, stdout)
    }

    pub fn connect(&self) -> TcpStream {
        client::connect(self.address)
    }

    /// A new connection on which exactly this has been sent.
    pub fn send(&self, text: &str) -> TcpStream {
        let mut stream = self.connect();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// A new connection on which a request has been sent as far as its head.
    pub fn send_head(&self, method: &str, path: &str, headers: &[&str]) -> TcpStream {
        let mut stream = self.connect();
        client::send_head(&mut stream, method, path, headers);
        stream
    }

    pub fn get(&self, path: &str) -> Reply {
        self.get_with(path, &[])
    }

    pub fn get_with(&self, path: &str, headers: &[&str]) -> Reply {
        client::request(self.address, "GET", path, headers, b"")
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        client::request(self.address, "POST", path, &[], body.as_ref())
    }

    /// A download of many gigabytes, read as far as its head.
    pub fn begin_download(&self) -> (Reply, BufReader<TcpStream>) {
        client::begin(self.connect(), "GET", "/hanoi/32?format=text", &[])
    }

    pub fn metric(&self, series: &str) -> Option<f64> {
        let exposition = self.get("/metrics").text();
        exposition
            .lines()
            .find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
    }

    pub fn await_metric(&self, series: &str, value: f64) {
        eventually(&format!("{series} {value}"), || {
            (self.metric(series) == Some(value)).then_some(())
        });
    }

    /// How many connections the server has ended for this reason.
    pub fn dropped(&self, reason: &str) -> f64 {
        let series = format!(r#"hanoi_connections_dropped_total{{reason="{reason}"}}"#);
        self.metric(&series).unwrap_or(0.0)
    }

    pub fn log(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }

    pub fn await_log(&self, part: &str) -> String {
        eventually(part, || {
            self.log().into_iter().find(|line| line.contains(part))
        })
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id());
        let status = Command::new("sh").args(["-c", &kill]).status();
        assert!(status.unwrap().success());
    }

    #[cfg(unix)]
    pub fn stop_with(mut self, signal: &str) -> std::process::ExitStatus {
        self.signal(signal);
        self.await_exit()
    }

    #[cfg(unix)]
    pub fn await_exit(&mut self) -> std::process::ExitStatus {
        eventually("the server to exit", || self.child.try_wait().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
