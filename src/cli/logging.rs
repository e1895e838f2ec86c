//! The log's format and filter.

use std::env;
use std::fmt::{self, Debug};
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use tracing::field::Field;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::format::{Writer, debug_fn};
use tracing_subscriber::prelude::*;

use super::log_queue::LogQueue;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Sends all of this process's log to `queue`.
pub fn start(format: LogFormat, queue: Arc<LogQueue>) {
    let refuses_colours = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(queue)
        .with_target(false)
        .with_ansi(io::stdout().is_terminal() && !refuses_colours);

    let lines = match format {
        LogFormat::Text => lines.fmt_fields(debug_fn(write_field)).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry()
        .with(filter())
        .with(lines)
        .init();
}

/// Writes ` name=value`. The library's own way styles each field even without colours, which is
/// slow.
fn write_field(line: &mut Writer<'_>, field: &Field, value: &dyn Debug) -> fmt::Result {
    if field.name() != "message" {
        line.write_char(' ')?;
        line.write_str(field.name())?;
        line.write_char('=')?;
    }
    write!(line, "{value:?}")
}

/// The filter in `RUST_LOG`, less the entries that cannot be read.
fn filter() -> Targets {
    let variable = env::var_os("RUST_LOG").unwrap_or_default();
    let text = variable.to_string_lossy().replace(' ', "");
    let (readable, unreadable): (Vec<_>, Vec<_>) =
        text.split(',').partition(|entry| is_readable(entry));

    let used = if readable.is_empty() {
        "info".to_owned()
    } else {
        readable.join(",")
    };

    // This goes to standard error, since the rest of the filter may have turned the log off.
    if !text.is_empty() && !unreadable.is_empty() {
        let _ = writeln!(
            io::stderr(),
            "hanoi: cannot read {unreadable:?} in RUST_LOG, so using {used:?}. An entry is a level \
             (off, error, warn, info, debug or trace), or as in hanoi=debug"
        );
    }
    used.parse().unwrap_or_default()
}

/// The library would take a mistyped level for the name of a crate, and then log nothing else.
fn is_readable(entry: &str) -> bool {
    let is_level = |text: &str| !text.is_empty() && text.parse::<LevelFilter>().is_ok();
    match entry.split_once('=') {
        Some((_, level)) => is_level(level),
        None => is_level(entry) || entry == "hanoi" || entry.starts_with("hanoi::"),
    }
}
