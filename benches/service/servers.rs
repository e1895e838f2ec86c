//! Starts each server on a free loopback port, and stops it when dropped.

use std::ffi::OsStr;
use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::client;

pub struct Server {
    pub port: u16,
    child: Child,
}

impl Server {
    /// The release build with its default limits, and logs off.
    pub fn hanoi() -> Server {
        Server::hanoi_with(&[])
    }

    pub fn hanoi_with(variables: &[(&str, &str)]) -> Server {
        Server::program(env!("CARGO_BIN_EXE_hanoi"), variables)
    }

    /// The earlier release that `HANOI_BASELINE` names.
    pub fn baseline() -> Option<Server> {
        std::env::var_os("HANOI_BASELINE").map(|path| Server::program(path, &[]))
    }

    fn program(path: impl AsRef<OsStr>, variables: &[(&str, &str)]) -> Server {
        Server::start(|port| {
            let mut command = Command::new(path);
            command.args(["--host", "127.0.0.1", "--port", port]);
            command.env("RUST_LOG", "off").envs(variables.iter().copied());
            command
        })
    }

    /// With the headers that `hanoi` sends for `path`.
    pub fn reference(hanoi: &Server, path: &str) -> Server {
        let headers = client::begin(hanoi, "HEAD", path, b"").0[1..].join("\n");
        Server::start(|port| {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["reference", port, &headers]);
            command
        })
    }

    fn nginx(folder: &Path, setting: &str) -> Server {
        Server::start(|port| {
            // Only root may use `user`. Others get a warning, and their own rights.
            let config = format!(
                "daemon off; user root; worker_processes auto; pid {port}.pid; events {{}}
                 http {{
                     {setting} access_log off; keepalive_requests 1000000000;
                     client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
                     server {{ listen 127.0.0.1:{port}; root .; }}
                 }}"
            );
            fs::write(folder.join(format!("{port}.conf")), config).unwrap();
            let mut command = Command::new("nginx");
            command.args(["-e", "stderr", "-c", &format!("{port}.conf"), "-p"]).arg(folder);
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

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    pub fn peak_resident_mib(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        kib.unwrap().trim().parse::<f64>().unwrap() / 1024.0
    }
}

impl Drop for Server {
    /// With SIGTERM, since SIGKILL would leave nginx's workers behind.
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status();
        let _ = self.child.wait();
    }
}

/// nginx in both of its good settings, serving copies of our answers from cached files.
pub struct Rival {
    servers: [Server; 2],
    folder: Folder,
}

impl Rival {
    pub fn start() -> Rival {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("nginx");
        fs::create_dir_all(&folder).unwrap();
        let servers = ["sendfile on; tcp_nopush on;", "sendfile off; output_buffers 2 1m;"]
            .map(|setting| Server::nginx(&folder, setting));
        Rival { servers, folder: Folder(folder) }
    }

    /// Makes `/copy` hold what `hanoi` answers for `path`, and counts the bytes.
    pub fn copy(&self, hanoi: &Server, path: &str) -> u64 {
        let mut file = fs::File::create(self.folder.0.join("copy")).unwrap();
        let bytes = std::io::copy(&mut client::send(hanoi, "GET", path, b"").1, &mut file).unwrap();
        file.sync_all().unwrap();
        bytes
    }

    /// The server that is faster by the median of three tries.
    pub fn best(&self, rate: impl Fn(&Server, &str) -> f64) -> &Server {
        let typical = |server| crate::median((0..3).map(|_| rate(server, "/copy")).collect());
        let [first, second] = &self.servers;
        if typical(first) > typical(second) { first } else { second }
    }
}

/// Removed after the servers that use it have stopped.
struct Folder(PathBuf);

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
