//! The log, on standard output. A thread of its own writes it, so a full pipe stops nothing.

use std::fmt::Debug;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;
use std::{env, thread};

use tracing::{Dispatch, field::Field};
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::format::{Writer, debug_fn};
use tracing_subscriber::fmt::{self, MakeWriter};
use tracing_subscriber::prelude::*;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Flushes the log when dropped.
pub struct Log(Option<WorkerGuard>);

pub fn start(format: LogFormat, memory_budget: u64) -> Log {
    let dropped = Arc::new(OnceLock::new());
    let warnings = dispatch(
        format,
        Targets::new().with_default(LevelFilter::WARN),
        io::stdout,
    );
    let output = Output {
        lines: BufWriter::new(io::stdout()),
        dropped: dropped.clone(),
        reported: 0,
        warnings,
    };
    let lines = (memory_budget >> 15).min(4096) as usize;
    let (queue, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(lines)
        .finish(output);
    dropped.get_or_init(|| queue.error_counter());
    dispatch(format, filter(), queue).init();
    Log(Some(guard))
}

fn dispatch(
    format: LogFormat,
    filter: Targets,
    writer: impl for<'a> MakeWriter<'a> + Send + Sync + 'static,
) -> Dispatch {
    let coloured =
        io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let lines = fmt::layer()
        .with_writer(writer)
        .with_target(false)
        .with_ansi(coloured);
    let lines = match format {
        // The library's own fields are styled even without colours, which is slower.
        LogFormat::Text => lines.fmt_fields(debug_fn(field)).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry()
        .with(filter)
        .with(lines)
        .into()
}

fn field(line: &mut Writer<'_>, field: &Field, value: &dyn Debug) -> std::fmt::Result {
    if field.name() != "message" {
        [" ", field.name(), "="]
            .iter()
            .try_for_each(|part| line.write_str(part))?;
    }
    write!(line, "{value:?}")
}

/// The library would take a mistyped level for the name of a crate, and then log nothing else.
fn filter() -> Targets {
    let text = env::var_os("RUST_LOG")
        .unwrap_or_default()
        .to_string_lossy()
        .replace(' ', "");
    let is_readable = |entry: &&str| {
        let level = entry.split_once('=').map_or(*entry, |(_, level)| level);
        !level.is_empty() && level.parse::<LevelFilter>().is_ok()
            || entry.starts_with("hanoi") && level == *entry
    };
    let (readable, unreadable): (Vec<_>, Vec<_>) = text.split(',').partition(is_readable);
    let used = if readable.is_empty() {
        "info".to_owned()
    } else {
        readable.join(",")
    };
    if !text.is_empty() && !unreadable.is_empty() {
        // Not in the log, which the rest of the filter may have turned off.
        let advice =
            "An entry is a level (off, error, warn, info, debug or trace), or as in hanoi=debug";
        let _ = writeln!(
            io::stderr(),
            "hanoi: cannot read {unreadable:?} in RUST_LOG, so using {used:?}. {advice}"
        );
    }
    used.parse().unwrap_or_default()
}

/// Writes the lines that the queue had room for, and says how many it had none for.
struct Output {
    lines: BufWriter<Stdout>,
    dropped: Arc<OnceLock<ErrorCounter>>,
    reported: usize,
    /// Writes past the queue, where a warning could be dropped too.
    warnings: Dispatch,
}

impl Write for Output {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let total = self.dropped.get().map_or(0, ErrorCounter::dropped_lines);
        if let dropped @ 1.. = total - std::mem::replace(&mut self.reported, total) {
            let warn = || {
                tracing::warn!(
                    dropped,
                    "log lines were dropped, since the output was too slow"
                )
            };
            tracing::dispatcher::with_default(&self.warnings, warn);
        }
        self.lines.write(line)
    }

    /// Lines gather during the pause, so a busy server writes many at a time.
    fn flush(&mut self) -> io::Result<()> {
        self.lines
            .flush()
            .inspect(|()| thread::sleep(Duration::from_millis(1)))
    }
}

impl Drop for Log {
    /// The guard may itself print, to a full pipe that no one reads, so it is not waited for long.
    fn drop(&mut self) {
        let (guard, (done, is_done)) = (self.0.take(), mpsc::channel::<()>());
        let _ = thread::Builder::new().spawn(move || drop((guard, done)));
        let _ = is_done.recv_timeout(Duration::from_secs(1));
    }
}
