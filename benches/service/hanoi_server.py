"""Starts a server on loopback for the Python benchmarks, and watches it."""

import os
import resource
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

HOST = "127.0.0.1"
DEFAULT_BINARY = os.environ.get("HANOI", "target/release/hanoi")

# A server that its benchmark has forgotten ends by itself after this long.
MOST_SECONDS = 240

# The exit code of a benchmark that ran to its end, and found a promise broken.
PROMISE_BROKEN = 3


@dataclass
class Outcome:
    summary: str
    is_good: bool


@dataclass
class Server:
    port: int
    pid: int

    def url(self, path: str = "") -> str:
        return f"http://{HOST}:{self.port}{path}"

    def peak_resident_mib(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def metric(self, name: str) -> float:
        """The sum of a metric over all of its labels."""
        lines = fetch(self.port, "/metrics").decode().splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))


def fetch(port: int, path: str) -> bytes:
    connection = HTTPConnection(HOST, port, timeout=60)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        if response.status != 200:
            raise OSError(f"{path} got {response.status}")
        return response.read()
    finally:
        connection.close()


@contextmanager
def start_server(binary: str, flags: list[str], workers: int = 2) -> Iterator[Server]:
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]

    # `timeout` forks, so the shell tells the id that the server will have.
    command = ["timeout", "--kill-after=2", str(MOST_SECONDS)]
    command += ["sh", "-c", 'echo $$ && exec "$0" "$@" >/dev/null', binary]
    command += [f"--host={HOST}", f"--port={port}", *flags]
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


def allow_many_sockets() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
