//! The `hanoi` program: flags in, the library's service run, an exit code out.

mod cli;

use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener};
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;

use cli::config::{Command, Config};
use cli::{cgroup, healthcheck, logging, memory, signals};
use socket2::{Domain, Socket, Type};
use tokio::runtime::{Builder, Runtime};

/// glibc's allocator keeps what each thread has freed for that thread, so sixteen workers can hold
/// many times what is in use. This one can be told to give it back at once.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Memory that one pool has freed must not stay resident while another takes more.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    // Docker reserves 2, so a health check that cannot even start exits with 1.
    let bad_usage = if std::env::args_os().any(|argument| argument == "healthcheck") {
        1
    } else {
        2
    };
    let settings = Config::from_process().and_then(|config| Ok((config.address()?, config)));
    let outcome = match settings {
        Err(message) => return fail(&message, bad_usage),
        Ok((
            address,
            Config {
                command: Some(Command::Healthcheck),
                ..
            },
        )) => healthcheck::probe(address),
        Ok((address, config)) => serve(&config, address),
    };
    outcome.map_or_else(|message| fail(&message, 1), |()| ExitCode::SUCCESS)
}

fn fail(message: &str, code: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "hanoi: {message}");
    ExitCode::from(code)
}

fn serve(config: &Config, address: SocketAddr) -> Result<(), String> {
    let mut limits = config.limits();
    let fit = memory::fit(&mut limits, cgroup::memory_limit(Path::new("/")));
    let listener = listen(address, fit.receive_queue)
        .map_err(|error| format!("cannot listen on {address}: {error}"))?;
    let _log = logging::start(config.log_format, limits.memory_budget());
    make_room_for(limits.max_connections);

    // Dropped before the log, so that the requests it cuts still get their lines.
    let runtime =
        runtime(limits.memory_budget()).map_err(|error| format!("cannot start: {error}"))?;
    let serving = async {
        let shutdown = signals::shutdown()?;
        let (workers, address) = (runtime.metrics().num_workers(), listener.local_addr()?);
        tracing::info!(
            "{}, {workers} worker threads, listening on http://{address}",
            fit.description
        );
        hanoi::serve(listener, limits, shutdown).await
    };
    runtime
        .block_on(serving)
        .map_err(|error| format!("cannot serve: {error}"))
}

/// The allocator keeps some memory for each worker, so there is at most one for each 8M of the budget.
fn runtime(memory_budget: u64) -> io::Result<Runtime> {
    let asked = std::env::var("TOKIO_WORKER_THREADS")
        .ok()
        .map(|text| text.parse::<NonZero<usize>>());
    let asked = asked
        .transpose()
        .map_err(|error| io::Error::other(format!("TOKIO_WORKER_THREADS: {error}")))?;
    let wanted = asked
        .or(std::thread::available_parallelism().ok())
        .map_or(1, usize::from);
    let workers = wanted.min((memory_budget >> 23) as usize);
    // Searches and the reading of documents never run on more than half as many threads.
    let mut builder = Builder::new_multi_thread();
    builder
        .worker_threads(workers)
        .max_blocking_threads(workers.div_ceil(2))
        .enable_all()
        .build()
}

/// As `TcpListener::bind`, whose backlog of 128 makes clients in a burst wait a second to retry.
fn listen(address: SocketAddr, receive_queue: Option<u64>) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Windows this would let two servers share the port.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    if let Some(bytes) = receive_queue {
        // Connections inherit this. Linux doubles it, to allow for its own records.
        socket.set_recv_buffer_size(bytes as usize / 2)?;
    }
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    Ok(socket.into())
}

/// The usual soft limit of 1,024 open files is below the default cap on connections.
fn make_room_for(connections: u32) {
    let wanted = u64::from(connections) + 64;
    if rlimit::increase_nofile_limit(wanted).is_ok_and(|allowed| allowed < wanted) {
        tracing::warn!("the limit on open files is too low for {connections} connections");
    }
}
