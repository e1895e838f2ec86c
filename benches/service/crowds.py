"""Sends one crowd to a server on loopback, and reports its memory and its slowest health check.

    python3 benches/service/crowds.py never-read --sockets 40 --budget 16 --workers 16

A crowd can hang a machine. So it starts with 10 sockets and doubles, under `nice` and limits
on time and memory, and stops if the server or the kernel's sockets take too much memory.
The exit code is 3 if the server passes its budget, fails a health check or leaves a
well-behaved client unanswered, and 1 if the crowd was stopped. It needs Linux and h2load.
"""

import argparse
import os
import resource
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from crowd_clients import CROWDS, HOST, Crowd, Outcome, Wave, fetch

MOST_SECONDS = 120
MOST_CLIENT_MIB = 1024
MOST_SOCKET_MIB = 400
PROMISE_BROKEN = 3


@dataclass
class Server:
    port: int
    pid: int

    def peak_resident_mib(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


@contextmanager
def start_server(binary: str, budget_mib: int, workers: int) -> Iterator[Server]:
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    # `timeout` forks, so the shell tells the id that the server will have.
    command = ["timeout", "--kill-after=2", str(MOST_SECONDS)]
    command += ["sh", "-c", 'echo $$ && exec "$0" "$@" >/dev/null', binary]
    command += [f"--host={HOST}", f"--port={port}", f"--max-memory={budget_mib}M"]
    variables = os.environ | {"TOKIO_WORKER_THREADS": str(workers), "RUST_LOG": "info"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=variables) as process:
        try:
            assert process.stdout
            server = Server(port, int(process.stdout.readline()))
            await_health(port)
            yield server
        finally:
            process.terminate()


def await_health(port: int) -> None:
    for _ in range(250):
        with suppress(ConnectionError):
            fetch(port, "/healthz")
            return
        time.sleep(0.02)
    sys.exit("the server did not start")


@contextmanager
def check_health(port: int) -> Iterator[list[float]]:
    """Collects the seconds that each check takes. One that fails takes forever."""
    times: list[float] = []
    done = threading.Event()

    def check() -> None:
        while not (times and done.wait(0.05)):
            start = time.monotonic()
            try:
                fetch(port, "/healthz")
                times.append(time.monotonic() - start)
            except (OSError, HTTPException):
                times.append(float("inf"))

    thread = threading.Thread(target=check)
    thread.start()
    try:
        yield times
    finally:
        done.set()
        thread.join()


def socket_mib() -> float:
    """What the kernel holds for all of the machine's TCP sockets."""
    pages = Path("/proc/net/sockstat").read_text().split(" mem ")[1].split()[0]
    return int(pages) * resource.getpagesize() / 2**20


@dataclass
class Guard:
    server: Server
    most_resident_mib: int
    peak_socket_mib: float = 0

    def run(self, crowd: Crowd) -> Outcome:
        with closing(crowd):
            while True:
                self.check()
                try:
                    next(crowd)
                except StopIteration as end:
                    outcome: Outcome = end.value
                    return outcome

    def check(self) -> None:
        self.peak_socket_mib = max(self.peak_socket_mib, socket_mib())
        if self.peak_socket_mib > MOST_SOCKET_MIB:
            sys.exit(f"STOPPED: sockets hold {self.peak_socket_mib:.0f} MiB")
        if (resident := self.server.peak_resident_mib()) > self.most_resident_mib:
            sys.exit(f"STOPPED: the server holds {resident:.0f} MiB")


def waves(port: int, sockets: int) -> Iterator[Wave]:
    size = 10
    while size < sockets:
        yield Wave(port, size, stall_seconds=0.1)
        size *= 2
    # Long enough for the server to drop stalled clients and admit others.
    yield Wave(port, sockets, stall_seconds=2)


def limit_clients() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_CLIENT_MIB << 20,) * 2)
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("STOPPED: out of time"))
    signal.alarm(MOST_SECONDS)


def measure(server: Server, name: str, sockets: int | None, budget_mib: int) -> Outcome:
    clients, full_size = CROWDS[name]
    guard = Guard(server, most_resident_mib=2 * budget_mib)
    with check_health(server.port) as times:
        for wave in waves(server.port, sockets or full_size):
            outcome = guard.run(clients(wave))
            if not outcome.is_good:
                break
    resident, slowest = server.peak_resident_mib(), max(times)
    return Outcome(
        f"{wave.sockets} sockets, {outcome.summary}, peak resident {resident:.1f} MiB, "
        f"kernel's sockets {guard.peak_socket_mib:.0f} MiB, "
        f"slowest /healthz {slowest * 1e3:.0f} ms",
        outcome.is_good and resident <= budget_mib and slowest < float("inf"),
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("crowd", nargs="?", choices=CROWDS)
    task.add_argument("--list", action="store_true", help="name the crowds")
    parser.add_argument("--sockets", type=int, help="in place of the crowd's full size")
    parser.add_argument("--budget", type=int, default=128, help="in MiB")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument(
        "--hanoi",
        default=os.environ.get("HANOI", "target/release/hanoi"),
        help="the binary to start; by default $HANOI, or the release build",
    )
    parser.add_argument(
        "--running",
        type=int,
        nargs=2,
        metavar=("PORT", "PID"),
        help="use this server, which has that budget and those workers",
    )
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    if args.list:
        print("\n".join(CROWDS))
        return
    os.nice(10)
    with (
        nullcontext(Server(*args.running))
        if args.running
        else start_server(args.hanoi, args.budget, args.workers)
    ) as server:
        # Only now, since the server reserves far more address space than it uses.
        limit_clients()
        outcome = measure(server, args.crowd, args.sockets, args.budget)
    print(f"{args.crowd}, {args.budget}M, {args.workers} workers: {outcome.summary}")
    if not outcome.is_good:
        print("FAILED")
        sys.exit(PROMISE_BROKEN)


if __name__ == "__main__":
    main()
