"""Sends one crowd of clients to a server on loopback, and checks its health all the while.

Usage: crowds.py PORT NAME. With no arguments it lists the names. It needs Linux and h2load, and
fails if a health check does, or if a well-behaved client is not served.
"""

import resource
import socket
import struct
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HOST = "127.0.0.1"
STAY_SECONDS = 4
LARGEST_SEARCH = "/count/10?pegs=4&from=10,9,8,7,6,5,4,3,2/1//&to=D"


def request(line: str, headers: str = "") -> bytes:
    return f"{line} HTTP/1.1\r\nHost: crowd\r\n{headers}\r\n".encode()


def fetch(port: int, path: str) -> bytes:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        f"http://{HOST}:{port}{path}", timeout=10
    ) as response:
        return bytes(response.read())


def frame(kind: int, flags: int, stream: int, payload: bytes) -> bytes:
    return struct.pack(">IBI", len(payload) << 8 | kind, flags, stream) + payload


def all_streams(path: str, window: int) -> bytes:
    """An HTTP/2 client's opening, with a hundred requests."""
    get_over_http, path_is, authority_is = b"\x82\x86", b"\x04", b"\x01"
    head = (
        get_over_http
        + path_is
        + bytes([len(path)])
        + path.encode()
        + authority_is
        + b"\x01x"
    )
    settings = frame(4, 0, 0, struct.pack(">HI", 4, window))
    requests = b"".join(frame(1, 5, stream, head) for stream in range(1, 200, 2))
    return b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + settings + requests


def stall(clients: int, sent: bytes) -> Callable[[int], None]:
    """Clients that send these bytes, and then neither send nor read."""

    def crowd(port: int) -> None:
        sockets = []
        for _ in range(clients):
            sockets.append(socket.create_connection((HOST, port), timeout=10))
            try:
                sockets[-1].sendall(sent)
            except ConnectionError:
                pass  # The server may drop such a client.
        time.sleep(STAY_SECONDS)
        for client in sockets:
            client.close()

    return crowd


def h2load(flags: str, requests: int, path: str) -> Callable[[int], None]:
    """Well-behaved clients, each of which must get its 200."""

    def crowd(port: int) -> None:
        command = [
            "h2load",
            *flags.split(),
            f"-n{requests}",
            f"http://{HOST}:{port}{path}",
        ]
        with tempfile.NamedTemporaryFile() as body:
            if path.startswith("/verify"):
                body.write(fetch(port, "/hanoi/16?format=text"))
                body.flush()
                command += ["-d", body.name]
            report = subprocess.run(
                command, check=False, capture_output=True, text=True, timeout=300
            ).stdout
        if f"{requests} succeeded" not in report or f"{requests} 2xx" not in report:
            sys.exit(report)

    return crowd


CROWDS = {
    "http2-bursts": h2load("-c250 -m32", 8000, "/hanoi/12"),
    "http2-full-bursts": h2load("-c250 -m100", 25000, "/hanoi/10"),
    "http2-uploads": h2load("-c400", 400, "/verify/16"),
    "http2-shared-uploads": h2load("-c20 -m20", 400, "/verify/16"),
    "downloads": h2load("--h1 -c400", 400, "/hanoi/18"),
    "searches": h2load("--h1 -c300", 300, LARGEST_SEARCH),
    "http2-no-window": stall(400, all_streams("/hanoi/12", 0)),
    "http2-small-window": stall(400, all_streams("/hanoi/12", 100)),
    "never-read": stall(4000, request("GET /hanoi/12")),
    "never-read-pipelined": stall(4000, request("GET /hanoi/12") * 200),
    "many-short-requests": stall(4000, request("HEAD /hanoi/3") * 1000),
    "paused-uploads": stall(
        4000,
        request("POST /verify/20", "Content-Length: 200000\r\n") + b"A -> B\n" * 8600,
    ),
    "unfinished-heads": stall(4000, request("GET /", "X-Long: " + "x" * 31000)[:-2]),
    "silent": stall(4500, b""),
}


def queued_bytes(port: int) -> int:
    """What the kernel holds for the server's clients."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return sum(
        int(row[4].split(":")[0], 16) for row in rows if row[1].endswith(f":{port:04X}")
    )


def main(port: int, name: str) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    slowest, most_queued, began = 0.0, 0, time.monotonic()
    with ThreadPoolExecutor() as pool:
        crowd = pool.submit(CROWDS[name], port)
        while not crowd.done():
            start = time.monotonic()
            fetch(port, "/healthz")
            slowest = max(slowest, time.monotonic() - start)
            most_queued = max(most_queued, queued_bytes(port))
            time.sleep(0.1)
        crowd.result()
    print(
        f"slowest health check {slowest * 1e3:.0f} ms, send queues {most_queued / 2**20:.1f} MiB, "
        f"over {time.monotonic() - began:.1f} s"
    )


if __name__ == "__main__":
    if len(sys.argv) == 3:
        main(int(sys.argv[1]), sys.argv[2])
    else:
        print("\n".join(CROWDS))
