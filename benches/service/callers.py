"""Many ordinary callers at once, made with real clients. None may fail, wait or be dropped.

    python3 benches/service/callers.py            # every scenario, in about five minutes
    python3 benches/service/callers.py pipes burst

The exit code is 3 if a scenario fails. It needs Linux, curl, node, go with Debian's
golang-golang-x-net-dev, and the packages in requirements.txt.
"""

import argparse
import asyncio
import os
import ssl
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import httpx
from distant import relay
from hanoi_server import (
    DEFAULT_BINARY,
    PROMISE_BROKEN,
    Outcome,
    Server,
    allow_many_sockets,
    fetch,
    start_server,
)

HERE = Path(__file__).parent
SCRATCH = tempfile.TemporaryDirectory()
COMMANDS = {"Go": [f"{SCRATCH.name}/caller"], "node": ["node", f"{HERE}/caller.mjs"]}
TOKEN = {"Authorization": "Bearer " + "x" * 4500}
OPTIMAL = b'"verdict":"optimal"'

# httpx would otherwise load every certificate again for each client.
TLS = ssl.create_default_context()

Outcomes = AsyncIterator[Outcome]


def httpx_client(base: str, http2: bool) -> httpx.AsyncClient:
    return httpx.AsyncClient(
        base_url=base,
        http1=not http2,
        http2=http2,
        verify=TLS,
        trust_env=False,
        timeout=60,
    )


async def timed(call: Awaitable[httpx.Response]) -> float:
    """The seconds until a whole answer, which must be a success."""
    start = time.monotonic()
    (await call).raise_for_status()
    return time.monotonic() - start


def tally(
    client: str, good: int, count: int, slowest: float, most: float = 60
) -> Outcome:
    summary = f"{client}, {good} of {count} good, slowest {slowest:.2f} s"
    return Outcome(summary, good == count and slowest < most)


async def output(*command: str) -> bytes:
    process = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
    printed, _ = await process.communicate()
    return printed


async def run(
    client: str, scenario: str, server: Server, count: int, most: float = 60
) -> Outcome:
    """Runs a scenario of caller.go or caller.mjs."""
    printed = await output(*COMMANDS[client], scenario, server.url(), str(count))
    good, slowest = printed.split()
    return tally(client, int(good), count, float(slowest), most)


def curl(*arguments: str) -> list[str]:
    return ["curl", "--silent", "--show-error", "--noproxy", "*", *arguments]


async def keep(server: Server, count: int) -> Outcomes:
    """HTTP/2 clients that each keep a connection, and ask twice a second with a long token."""
    for client in COMMANDS:
        yield await run(client, "keep", server, count, most=1)

    async def ask(number: int) -> float:
        # One Python process would keep its own calls waiting at the others' pace.
        await asyncio.sleep(5 * number / count)
        async with httpx_client(server.url(), http2=True) as client:
            times = []
            for _ in range(3):
                times.append(await timed(client.get("/hanoi/3", headers=TOKEN)))
                await asyncio.sleep(5)
            return max(times)

    times = await asyncio.gather(*map(ask, range(count)))
    yield tally("httpx", len(times), count, max(times), most=1)


@asynccontextmanager
async def idle_pool(
    server: Server, count: int
) -> AsyncIterator[Callable[[], Awaitable[int]]]:
    """Opens aiohttp connections. Gives a function that uses them all, and counts the 200s."""
    sessions = [
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(keepalive_timeout=100))
        for _ in range(count)
    ]

    async def ask(session: aiohttp.ClientSession) -> bool:
        async with session.get(server.url("/count/3")) as response:
            await response.read()
            return response.status == 200

    async def ask_all() -> int:
        return sum(await asyncio.gather(*map(ask, sessions)))

    try:
        await ask_all()
        yield ask_all
    finally:
        for session in sessions:
            await session.close()


async def idle(server: Server, count: int) -> Outcomes:
    """Idle keep-alive connections, beside a download that is paused and one that is slow."""
    url = server.url("/hanoi/30")
    # Nothing reads the first one's output.
    paused = await asyncio.create_subprocess_exec(*curl(url), stdout=subprocess.PIPE)
    slow = await asyncio.create_subprocess_exec(
        *curl("--limit-rate", "20k", url), stdout=subprocess.DEVNULL
    )

    async with idle_pool(server, count) as ask_all:
        await asyncio.sleep(10)
        still_open = server.metric("hanoi_connections_active")
        downloads = server.metric("hanoi_streams_active")
        answered = await ask_all()

    for download in (paused, slow):
        download.terminate()
        await download.communicate()

    # Beside the pool there are the two downloads, and the scrape itself.
    kept = int(still_open) - 3
    summary = (
        f"aiohttp, {kept} of {count} kept for 10 s; curl, {downloads:.0f} of 2 go on"
    )
    yield Outcome(summary, kept == answered == count and downloads == 2)


async def uploads(server: Server, count: int) -> Outcomes:
    """Uploads of 5 MB at 50 KB/s, and short POSTs beside them."""
    moves = Path(SCRATCH.name, "moves")
    moves.write_bytes(fetch(server.port, "/hanoi/18?format=text"))
    short_bodies = {
        "/verify/1": b"A -> C",
        "/verify/13": fetch(server.port, "/hanoi/13?format=text"),
    }

    command = curl(
        "--limit-rate", "50k", "--data-binary", f"@{moves}", server.url("/verify/18")
    )
    start = time.monotonic()
    verdicts = asyncio.gather(*(output(*command) for _ in range(count)))

    times = []
    async with httpx_client(server.url(), http2=False) as client:
        while not verdicts.done():
            for path, body in short_bodies.items():
                times.append(await timed(client.post(path, content=body)))
            await asyncio.sleep(0.5)

    optimal = sum(OPTIMAL in verdict for verdict in await verdicts)
    yield tally("curl", optimal, count, time.monotonic() - start, most=150)
    yield Outcome(
        f"httpx, {len(times)} tiny and 150 KB POSTs, "
        f"median {statistics.median(times):.3f} s, slowest {max(times):.2f} s",
        max(times) < 1,
    )


async def pipes(server: Server, count: int) -> Outcomes:
    """Downloads that are piped into /verify as they arrive, over HTTP/2."""
    for client in COMMANDS:
        yield await run(client, "pipe", server, count)

    pipe = 'curl "$@" "$0/hanoi/18?format=text" | curl "$@" -X POST -T - "$0/verify/18"'
    flags = curl("--http2-prior-knowledge")[1:]
    start = time.monotonic()
    verdicts = await asyncio.gather(
        *(output("sh", "-c", pipe, server.url(), *flags) for _ in range(count))
    )
    optimal = sum(OPTIMAL in verdict for verdict in verdicts)
    yield tally("curl", optimal, count, time.monotonic() - start)


async def burst(server: Server, count: int) -> Outcomes:
    """HTTP/2 requests that are all made in the same instant."""
    for client in COMMANDS:
        yield await run(client, "burst", server, count)


async def distant_upload(server: Server, disks: int) -> Outcomes:
    """A fresh httpx client uploads over a 20 ms round trip, by HTTP/2 and by HTTP/1."""
    moves = fetch(server.port, f"/hanoi/{disks}?format=text")

    async def seconds(base: str, http2: bool) -> float:
        async with httpx_client(base, http2) as client:
            return await timed(client.post(f"/verify/{disks}", content=moves))

    # The relay has no slow start, so on the faster link HTTP/1 needs only one round trip, which
    # HTTP/2's first window of 64 KiB can never match. That figure is given, and not demanded.
    for megabits, least_ratio in ((100, 0.5), (1000, 0)):
        async with relay(server.port, megabits * 1e6 / 8) as base:
            ratios = [
                await seconds(base, False) / await seconds(base, True) for _ in range(7)
            ]
        ratio = statistics.median(ratios)
        summary = f"{len(moves) / 1e6:.1f} MB at {megabits} Mbit/s, {ratio:.2f} of HTTP/1's speed"
        yield Outcome(summary, ratio >= least_ratio)


async def together(server: Server, count: int) -> Outcomes:
    """A long download beside 300 HTTP/2 clients and the idle connections."""
    figures = "%{size_download} %header{content-length} %{speed_download}"
    async with idle_pool(server, count) as ask_all:
        keeping = asyncio.create_task(run("Go", "keep", server, 300, most=1))
        await asyncio.sleep(1)
        printed = await output(
            *curl("-o", os.devnull, "-w", figures, server.url("/hanoi/24"))
        )
        yield await keeping
        answered = await ask_all()

    received, length, speed = map(int, printed.split())
    yield Outcome(
        f"curl, {received} of {length} bytes at {speed / 1e6:.0f} MB/s",
        received == length,
    )
    yield Outcome(f"aiohttp, {answered} of {count} answered again", answered == count)


@dataclass
class Trial:
    scenario: Callable[[Server, int], Outcomes]
    flags: list[str]
    size: int


SMALLEST = ["--max-memory=16M"]
TRIALS = [
    Trial(keep, [], 300),
    Trial(keep, SMALLEST, 20),
    Trial(idle, [], 1000),
    Trial(idle, SMALLEST, 60),
    Trial(uploads, [], 20),
    Trial(uploads, SMALLEST, 2),
    Trial(pipes, [], 20),
    Trial(pipes, SMALLEST, 2),
    Trial(burst, [], 2000),
    Trial(burst, SMALLEST, 100),
    Trial(distant_upload, [], 16),
    Trial(distant_upload, [], 18),
    Trial(together, ["--max-connections=2048"], 1000),
]


async def passes(trial: Trial, binary: str) -> bool:
    print(f"{trial.scenario.__name__} {trial.size}", *trial.flags)
    with start_server(binary, trial.flags) as server:
        outcomes = [outcome async for outcome in trial.scenario(server, trial.size)]

        dropped = server.metric("hanoi_connections_dropped_total")
        resident = server.peak_resident_mib()
        fits = resident * 2**20 <= server.metric("hanoi_memory_budget_bytes")
        summary = f"{dropped:.0f} connections dropped, peak resident {resident:.1f} MiB"
        outcomes.append(Outcome(summary, dropped == 0 and fits))

    for outcome in outcomes:
        print(f"  {outcome.summary}{'' if outcome.is_good else '  FAILED'}", flush=True)
    return all(outcome.is_good for outcome in outcomes)


def build_go_caller() -> None:
    debian_packages = {"GO111MODULE": "off", "GOPATH": "/usr/share/gocode"}
    command = ["go", "build", "-o", *COMMANDS["Go"], f"{HERE}/caller.go"]
    subprocess.run(command, env=os.environ | debian_packages, check=True)


def main() -> None:
    names = sorted({trial.scenario.__name__ for trial in TRIALS})
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenarios", nargs="*", default=names, help=", ".join(names))
    parser.add_argument("--hanoi", default=DEFAULT_BINARY, help="the binary to start")
    args = parser.parse_args()
    if unknown := set(args.scenarios) - set(names):
        parser.error(f"there is no scenario {unknown.pop()}")

    allow_many_sockets()
    build_go_caller()
    chosen = [trial for trial in TRIALS if trial.scenario.__name__ in args.scenarios]
    results = [asyncio.run(passes(trial, args.hanoi)) for trial in chosen]
    sys.exit(0 if all(results) else PROMISE_BROKEN)


if __name__ == "__main__":
    main()
