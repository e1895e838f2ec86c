//! The `hanoi` program: flags in, the library's service run, an exit code out.

mod cli;

use std::env;
use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener};
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;
use std::thread::available_parallelism;

use cli::config::{Command, Config};
use cli::log_queue::LogQueue;
use cli::{cgroup, healthcheck, logging, memory, signals, size};
use hanoi::Limits;
use socket2::{Domain, Socket, Type};
use tokio::runtime::{Builder, Runtime};

/// glibc's allocator keeps what each thread has freed for that thread, so sixteen workers can hold
/// many times what is in use. This one can be told to give it back at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FAILURE: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Connections that may wait to be accepted. With the usual 128, a burst must retry a second later.
const BACKLOG: i32 = 4096;

/// Open files besides the connections: the standard streams, the runtime's, and closing sockets.
const SPARE_FILES: u64 = 32;

fn main() -> ExitCode {
    // Freed memory goes back to the system at once, or two crowds in a row could pass the budget.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);

    let (config, address) = match read_settings() {
        Ok(settings) => settings,
        // Docker reserves 2, so a health check that cannot even start exits with 1.
        Err(message) if env::args_os().any(|word| word == "healthcheck") => {
            return fail(&message, FAILURE);
        }
        Err(message) => return fail(&message, BAD_USAGE),
    };

    let outcome = match config.command {
        Some(Command::Healthcheck) => healthcheck::probe(address),
        None => serve(&config, address),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => fail(&message, FAILURE),
    }
}

fn read_settings() -> Result<(Config, SocketAddr), String> {
    let config = Config::from_process()?;
    let address = config.address()?;
    Ok((config, address))
}

fn fail(message: &str, code: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "hanoi: {message}");
    ExitCode::from(code)
}

fn serve(config: &Config, address: SocketAddr) -> Result<(), String> {
    let mut limits = config.limits();
    let budget_source = memory::fit(&mut limits, cgroup::memory_limit(Path::new("/")));
    let listener =
        listen(address).map_err(|error| format!("cannot listen on {address}: {error}"))?;

    let cannot_start = |error| format!("cannot start: {error}");
    let runtime = runtime(limits.caps().workers).map_err(cannot_start)?;
    let log = LogQueue::start(limits.caps().log_bytes).map_err(cannot_start)?;
    logging::start(config.log_format, log.clone());
    fit_to_open_files(&mut limits);

    let served = runtime.block_on(async {
        let shutdown = signals::shutdown()?;
        tracing::info!(
            "memory budget {} ({budget_source}) for {}, {} worker threads, listening on http://{}",
            size::display(limits.memory_budget()),
            limits.caps(),
            runtime.metrics().num_workers(),
            listener.local_addr()?,
        );
        hanoi::serve(listener, limits, shutdown).await
    });

    // The requests that end with the runtime still get their lines.
    drop(runtime);
    log.finish();
    served.map_err(|error| format!("cannot serve: {error}"))
}

/// A worker for each processor, or as many as `TOKIO_WORKER_THREADS` says, up to `most_workers`.
fn runtime(most_workers: usize) -> io::Result<Runtime> {
    let wanted: NonZero<usize> = match env::var("TOKIO_WORKER_THREADS") {
        Ok(text) => text
            .parse()
            .map_err(|error| io::Error::other(format!("TOKIO_WORKER_THREADS: {error}")))?,
        Err(_) => available_parallelism().unwrap_or(NonZero::<usize>::MIN),
    };
    let workers = wanted.get().min(most_workers);

    Builder::new_multi_thread()
        .worker_threads(workers)
        // Searches and the reading of documents never run on more threads than this.
        .max_blocking_threads(workers.div_ceil(2))
        .enable_all()
        .build()
}

/// As `TcpListener::bind`, with a longer backlog.
fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Windows this would let two servers share the port.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;

    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

/// Raises the limit on open files, which is often 1,024. If it cannot, the connections must fit it.
fn fit_to_open_files(limits: &mut Limits) {
    let wanted = limits.caps().connections as u64 + SPARE_FILES;
    if let Ok(allowed) = rlimit::increase_nofile_limit(wanted)
        && allowed < wanted
    {
        let connections = allowed.saturating_sub(SPARE_FILES).max(1);
        tracing::warn!("the limit of {allowed} open files allows only {connections} connections");
        limits.max_connections = connections as u32;
    }
}
