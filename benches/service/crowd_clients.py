"""The clients of each crowd.

A crowd is a generator that yields every few milliseconds. Its caller checks the machine
between yields, and can end the crowd at once by closing it.
"""

import re
import selectors
import socket
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from hanoi_server import HOST, Outcome, fetch

RECEIVE_BUFFER_BYTES = 4096
MOST_SENT_BYTES = 64_000
PAUSE_SECONDS = 0.01

HTTP2_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
HEADERS = 1
SETTINGS = 4
END_STREAM_AND_HEADERS = 5
MAX_CONCURRENT_STREAMS = 3
INITIAL_WINDOW_SIZE = 4


@dataclass
class Wave:
    port: int
    sockets: int
    stall_seconds: float


Crowd = Generator[None, None, Outcome]


def request(line: str, headers: str = "") -> bytes:
    return f"{line} HTTP/1.1\r\nHost: crowd\r\n{headers}\r\n".encode()


def frame(kind: int, flags: int, stream: int, payload: bytes) -> bytes:
    return struct.pack(">IBI", len(payload) << 8 | kind, flags, stream) + payload


def allowed_streams(port: int) -> int:
    """How many streams the server's first SETTINGS frame allows on a connection."""
    with socket.create_connection((HOST, port), timeout=10) as client:
        client.sendall(HTTP2_PREFACE + frame(SETTINGS, 0, 0, b""))
        with client.makefile("rb") as answer:
            length = int.from_bytes(answer.read(9)[:3], "big")
            settings = dict(struct.iter_unpack(">HI", answer.read(length)))
    return int(settings[MAX_CONCURRENT_STREAMS])


def connect(port: int) -> socket.socket:
    """Starts to connect a socket for which the kernel holds little, and nothing once closed."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    client.setblocking(False)
    with suppress(BlockingIOError):
        client.connect((HOST, port))
    return client


def answered(good: int, refused: int, requests: int) -> Outcome:
    """A well-behaved client may get a 503, but must never be cut or left without an answer."""
    summary = f"{good} of {requests} answered and {refused} refused"
    return Outcome(summary, good > 0 and good + refused == requests)


def stall(wave: Wave, opening: bytes) -> Crowd:
    """Clients that send these bytes, and then neither send nor read."""
    assert len(opening) <= MOST_SENT_BYTES
    connected = 0

    with ExitStack() as clients, selectors.DefaultSelector() as connecting:

        def send_openings(timeout: float) -> None:
            nonlocal connected
            for key, _ in connecting.select(timeout):
                connecting.unregister(key.fileobj)
                connected += 1
                # The server may have dropped this client already.
                with suppress(ConnectionError):
                    key.data.send(opening)

        for _ in range(wave.sockets):
            client = clients.enter_context(connect(wave.port))
            connecting.register(client, selectors.EVENT_WRITE, client)
            send_openings(0)
            yield

        end = time.monotonic() + wave.stall_seconds
        while time.monotonic() < end:
            send_openings(PAUSE_SECONDS)
            yield
    return Outcome(f"{connected} connected", is_good=True)


def withheld_windows(wave: Wave) -> Crowd:
    """Every stream that the server allows, each with a window of 100 bytes that never grows."""
    path = b"/hanoi/12"
    # In HPACK: GET, http, the path, and the authority "x".
    head = b"\x82\x86\x04" + bytes([len(path)]) + path + b"\x01\x01x"

    opening = HTTP2_PREFACE
    opening += frame(SETTINGS, 0, 0, struct.pack(">HI", INITIAL_WINDOW_SIZE, 100))
    for stream in range(1, 2 * allowed_streams(wave.port), 2):
        opening += frame(HEADERS, END_STREAM_AND_HEADERS, stream, head)
    return stall(wave, opening)


def never_read(wave: Wave) -> Crowd:
    return stall(wave, request("GET /hanoi/12") * 100)


def paused_uploads(wave: Wave) -> Crowd:
    head = request("POST /verify/20", "Content-Length: 200000\r\n")
    return stall(wave, head + b"A -> B\nB -> A\n" * 2500)


def unfinished_heads(wave: Wave) -> Crowd:
    return stall(wave, b"GET / HTTP/1.1\r\nX-Long: " + b"x" * 31_000)


def silent(wave: Wave) -> Crowd:
    return stall(wave, b"")


def downloads(wave: Wave) -> Crowd:
    """Clients that each read one long answer as fast as they can."""
    path = "/hanoi/16?format=text"
    body = fetch(wave.port, path)
    body_bytes_read: dict[socket.socket, int] = {}

    with ExitStack() as clients, selectors.DefaultSelector() as active:
        for _ in range(wave.sockets):
            client = clients.enter_context(connect(wave.port))
            active.register(client, selectors.EVENT_WRITE, client)

        while active.get_map():
            for key, _ in active.select(PAUSE_SECONDS):
                client = key.data
                piece = b""
                with suppress(ConnectionError):
                    if key.events == selectors.EVENT_WRITE:
                        client.send(request(f"GET {path}", "Connection: close\r\n"))
                        active.modify(client, selectors.EVENT_READ, client)
                        continue
                    piece = client.recv(65536)
                if not piece:
                    active.unregister(client)
                    client.close()
                elif client in body_bytes_read:
                    body_bytes_read[client] += len(piece)
                elif piece.startswith(b"HTTP/1.1 200 "):
                    body_bytes_read[client] = len(piece.partition(b"\r\n\r\n")[2])
            yield

    whole = list(body_bytes_read.values()).count(len(body))
    return answered(whole, 0, wave.sockets)


def h2load(wave: Wave, requests_each: int, path: str, *flags: str) -> Crowd:
    """Well-behaved HTTP/2 clients, each of which must get its 200 or a 503."""
    requests = wave.sockets * requests_each
    command = ["timeout", "60", "h2load", f"-c{wave.sockets}", f"-n{requests}"]
    # Its receive buffer cannot be set, so a 64 KiB window bounds what the kernel queues.
    command += [f"-m{requests_each}", "--connection-window-bits=16", *flags]
    command += [f"http://{HOST}:{wave.port}{path}"]

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            while process.poll() is None:
                time.sleep(PAUSE_SECONDS)
                yield
        finally:
            process.terminate()
        report = process.communicate()[0]

    # The status is counted when the head arrives, and success only at the body's end.
    counts = re.search(r"(\d+) succeeded.*?(\d+) 2xx.*?(\d+) 5xx", report, re.DOTALL)
    if not counts:
        return answered(0, 0, requests)
    succeeded, accepted, refused = map(int, counts.groups())
    return answered(min(succeeded, accepted), refused, requests)


def http2_requests(wave: Wave) -> Crowd:
    return h2load(wave, 32, "/hanoi/12")


def http2_uploads(wave: Wave) -> Crowd:
    with tempfile.NamedTemporaryFile() as body:
        body.write(fetch(wave.port, "/hanoi/16?format=text"))
        body.flush()
        return (yield from h2load(wave, 1, "/verify/16", "--data", body.name))


# Each crowd's clients, and its full number of sockets.
CROWDS: dict[str, tuple[Callable[[Wave], Crowd], int]] = {
    "http2-requests": (http2_requests, 250),
    "http2-uploads": (http2_uploads, 400),
    "downloads": (downloads, 200),
    "withheld-windows": (withheld_windows, 400),
    "never-read": (never_read, 2000),
    "paused-uploads": (paused_uploads, 4000),
    "unfinished-heads": (unfinished_heads, 4000),
    "silent": (silent, 4500),
}
