//! The log, on standard output.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::Duration;
use std::{env, thread};

use tracing_subscriber::{fmt, prelude::*};

use super::log_filter;
use super::log_queue::LogQueue;
use super::log_text::{Clock, PlainFields};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Flushes the log when dropped.
pub struct Log(Arc<LogQueue>);

pub fn start(format: LogFormat) -> Result<Log, String> {
    let (filter, complaint) =
        log_filter::read(&env::var_os("RUST_LOG").unwrap_or_default().to_string_lossy());
    if let Some(complaint) = complaint {
        // Not in the log, which the rest of the filter may have turned off.
        let _ = writeln!(io::stderr(), "hanoi: {complaint}");
    }
    let queue = Arc::new(LogQueue::default());
    let writer = queue.clone();
    thread::Builder::new()
        .spawn(move || writer.write_out())
        .map_err(|error| format!("cannot start the log: {error}"))?;

    let lines = fmt::layer().with_writer(queue.clone()).with_timer(Clock).with_target(false);
    let coloured =
        io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let lines = match format {
        LogFormat::Text if coloured => lines.with_ansi(true).boxed(),
        LogFormat::Text => lines.with_ansi(false).fmt_fields(PlainFields).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(filter).with(lines).init();
    Ok(Log(queue))
}

impl Drop for Log {
    /// The output may be a full pipe that no one reads, so the wait is short.
    fn drop(&mut self) {
        self.0.flush_within(Duration::from_secs(1));
    }
}
