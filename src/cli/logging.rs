//! The log: standard output, through a bounded queue that drops lines rather than block serving.

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Flushes the log when dropped.
pub struct Log(Option<WorkerGuard>);

pub fn start(format: LogFormat) -> Result<Log, String> {
    let directives =
        env::var("RUST_LOG").ok().filter(|text| !text.is_empty()).unwrap_or("info".to_owned());
    let filter: Targets = directives
        .replace(' ', "")
        .parse()
        .map_err(|error| format!("invalid value {directives:?} for RUST_LOG: {error}"))?;
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(8192).finish(io::stdout());

    let lines = fmt::layer().with_writer(writer).with_target(false);
    let coloured =
        io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let lines = match format {
        LogFormat::Text => lines.with_ansi(coloured).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(filter).with(lines).init();
    Ok(Log(Some(guard)))
}

impl Drop for Log {
    /// When the queue is full, the guard complains on the very pipe that is full, and waits there
    /// for ever. So another thread drops it, and we wait for that thread only briefly.
    fn drop(&mut self) {
        let (guard, (done, finished)) = (self.0.take(), mpsc::channel::<()>());
        thread::spawn(move || drop((guard, done)));
        let _ = finished.recv_timeout(Duration::from_secs(1));
    }
}
