"""Sends one crowd to a server on loopback, and reports its memory and its slowest health check.

    python3 benches/service/crowds.py never-read --sockets 40 --budget 16 --workers 16

A crowd can hang a machine. So it starts with 10 sockets and doubles, under `nice` and limits
on time and memory, and stops if the server or the kernel's sockets take too much memory.
The exit code is 3 if the server passes its budget, is late with a health check or leaves a
well-behaved client unanswered, and 1 if the crowd was stopped. It needs Linux and h2load.
"""

import argparse
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from crowd_clients import CROWDS, Crowd, Wave
from hanoi_server import (
    DEFAULT_BINARY,
    PROMISE_BROKEN,
    Outcome,
    Server,
    allow_many_sockets,
    fetch,
    start_server,
)

MOST_SECONDS = 120
MOST_CLIENT_MIB = 1024
MOST_SOCKET_MIB = 400

# The server's cap on connections at each budget, in MiB.
CONNECTION_CAPS = {16: 66, 48: 339, 128: 1024}

# A health check waits half a second for each capful of stalled clients ahead of it.
MOST_TIMES_THE_CAP = 4.5

# This crowd may pass the smallest budget, as docs/deployment.md says.
HOSTILE_HTTP2 = "withheld-windows"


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
    yield Wave(port, sockets, stall_seconds=5)


def limit_clients() -> None:
    allow_many_sockets()
    resource.setrlimit(resource.RLIMIT_AS, (MOST_CLIENT_MIB << 20,) * 2)
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("STOPPED: out of time"))
    signal.alarm(MOST_SECONDS)


def measure(server: Server, name: str, sockets: int | None, budget_mib: int) -> Outcome:
    clients, full_size = CROWDS[name]
    cap = CONNECTION_CAPS[budget_mib]
    sockets = sockets or min(full_size, int(MOST_TIMES_THE_CAP * cap))

    guard = Guard(server, most_resident_mib=3 * budget_mib)
    with check_health(server.port) as times:
        for wave in waves(server.port, sockets):
            outcome = guard.run(clients(wave))
            if not outcome.is_good:
                break

    resident = server.peak_resident_mib()
    slowest = max(times)
    is_excused = name == HOSTILE_HTTP2 and budget_mib == 16
    fits = resident <= budget_mib or is_excused
    is_healthy = slowest < (1 if sockets < cap else 3)
    return Outcome(
        f"{wave.sockets} sockets, {outcome.summary}, peak resident {resident:.1f} MiB, "
        f"kernel's sockets {guard.peak_socket_mib:.0f} MiB, "
        f"slowest /healthz {slowest * 1e3:.0f} ms",
        outcome.is_good and fits and is_healthy,
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("crowd", nargs="?", choices=CROWDS)
    task.add_argument("--list", action="store_true", help="name the crowds")
    parser.add_argument("--sockets", type=int, help="in place of the crowd's full size")
    parser.add_argument(
        "--budget", type=int, default=128, choices=CONNECTION_CAPS, help="in MiB"
    )
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument(
        "--hanoi",
        default=DEFAULT_BINARY,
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
        else start_server(args.hanoi, [f"--max-memory={args.budget}M"], args.workers)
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
