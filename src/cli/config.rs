//! Flags and variables to settings.

use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use clap::{Parser, Subcommand, value_parser};
use hanoi::{Limits, Listing, MAX_DISKS};

use super::logging::LogFormat;
use super::size;

// Each value is named after its variable, so that an error names both places it may come from.
/// Serves the Tower of Hanoi over HTTP. A flag wins over its variable.
#[derive(Parser)]
#[command(version, allow_negative_numbers = true, disable_help_subcommand = true)]
pub struct Config {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The IP address or host name to listen on
    #[arg(long, global = true, env = "HANOI_HOST", value_name = "HANOI_HOST")]
    #[arg(default_value = "127.0.0.1")]
    host: String,

    // Not HANOI_PORT, which Kubernetes sets to a URL for a Service named hanoi.
    // It is read as text, since clap would refuse a bad PORT even in `hanoi healthcheck --port 80`.
    /// The port to listen on; 0 takes a free one
    #[arg(long, global = true, env = "PORT", default_value = "8080")]
    port: String,

    /// The most disks in a puzzle
    #[arg(long, env = "HANOI_MAX_DISKS", value_name = "HANOI_MAX_DISKS")]
    #[arg(default_value_t = Limits::default().max_disks, value_parser = value_parser!(u8).range(..=i64::from(MAX_DISKS)))]
    max_disks: u8,

    /// The most moves in one response
    #[arg(long, env = "HANOI_MAX_MOVES", value_name = "HANOI_MAX_MOVES")]
    #[arg(default_value_t = Limits::default().max_moves, value_parser = value_parser!(u64).range(..=Listing::MAX_MOVES))]
    max_moves: u64,

    /// The largest body of a request, in bytes or as in 10M
    #[arg(long, env = "HANOI_MAX_BODY", value_name = "HANOI_MAX_BODY")]
    #[arg(default_value = size::display(Limits::default().max_body), value_parser = size::parse)]
    #[arg(allow_hyphen_values = true)]
    max_body: u64,

    /// The most downloads and uploads at once that are over 256 KiB
    #[arg(long, env = "HANOI_MAX_STREAMS", value_name = "HANOI_MAX_STREAMS")]
    #[arg(default_value_t = Limits::default().max_streams)]
    max_streams: u32,

    /// The most open connections; a small memory budget lowers it
    #[arg(
        long,
        env = "HANOI_MAX_CONNECTIONS",
        value_name = "HANOI_MAX_CONNECTIONS"
    )]
    #[arg(default_value_t = Limits::default().max_connections, value_parser = value_parser!(u32).range(1..))]
    max_connections: u32,

    /// The most resident memory, such as 64M [default: 128M, or what a smaller container allows]
    #[arg(long, env = "HANOI_MAX_MEMORY", value_name = "HANOI_MAX_MEMORY", value_parser = parse_budget)]
    #[arg(allow_hyphen_values = true)]
    max_memory: Option<u64>,

    /// Seconds that a client may make no progress, sending or reading
    #[arg(long, env = "HANOI_IDLE_TIMEOUT", value_name = "HANOI_IDLE_TIMEOUT")]
    #[arg(default_value_t = Limits::default().idle_timeout.as_secs(), value_parser = value_parser!(u64).range(1..))]
    idle_timeout: u64,

    /// Seconds to drain after SIGTERM or SIGINT
    #[arg(
        long,
        env = "HANOI_SHUTDOWN_TIMEOUT",
        value_name = "HANOI_SHUTDOWN_TIMEOUT"
    )]
    #[arg(default_value_t = Limits::default().shutdown_timeout.as_secs())]
    shutdown_timeout: u64,

    /// How to write the log; RUST_LOG filters it
    #[arg(long, env = "HANOI_LOG_FORMAT", value_name = "HANOI_LOG_FORMAT")]
    #[arg(default_value = "text", ignore_case = true)]
    pub log_format: LogFormat,
}

#[derive(Clone, Copy, Subcommand)]
pub enum Command {
    /// Exit with 0 if the server at the configured address answers
    Healthcheck,
}

impl Config {
    /// Reads the flags and variables, or says in one line what is wrong with them.
    /// After `--help` or `--version` it does not return.
    pub fn from_process() -> Result<Config, String> {
        Config::try_parse().map_err(|error| {
            if !error.use_stderr() {
                error.exit();
            }

            let text = error.to_string();
            let first_paragraph = text
                .trim_start_matches("error: ")
                .lines()
                .take_while(|line| !line.is_empty());
            first_paragraph.map(str::trim).collect::<Vec<_>>().join(" ")
        })
    }

    /// Of a name's addresses, the first IPv4 one is preferred: more clients can reach it.
    pub fn address(&self) -> Result<SocketAddr, String> {
        let Config { host, port, .. } = self;
        let port: u16 = port.parse().map_err(|_| {
            format!(
                "invalid value {port:?} for '--port <PORT>': it must be a number from 0 to 65535"
            )
        })?;

        let bad_host =
            |why: String| format!("invalid value {host:?} for '--host <HANOI_HOST>': {why}");
        let addresses = (&**host, port)
            .to_socket_addrs()
            .map_err(|error| bad_host(error.to_string()))?;
        addresses
            .min_by_key(SocketAddr::is_ipv6)
            .ok_or_else(|| bad_host("it has no address".into()))
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.max_disks = self.max_disks;
        limits.max_moves = self.max_moves;
        limits.max_body = self.max_body;
        limits.max_streams = self.max_streams;
        limits.max_connections = self.max_connections;
        limits.max_memory = self.max_memory;
        limits.idle_timeout = Duration::from_secs(self.idle_timeout);
        limits.shutdown_timeout = Duration::from_secs(self.shutdown_timeout);
        limits
    }
}

fn parse_budget(text: &str) -> Result<u64, String> {
    let bytes = size::parse(text)?;
    if bytes < Limits::LEAST_MEMORY {
        let least = size::display(Limits::LEAST_MEMORY);
        return Err(format!("it must be at least {least}"));
    }
    Ok(bytes)
}
