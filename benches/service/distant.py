"""A relay on loopback that makes a server seem far away."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from hanoi_server import HOST

ONE_WAY_SECONDS = 0.010


@asynccontextmanager
async def relay(port: int, bytes_a_second: float) -> AsyncIterator[str]:
    """Gives the URL of a link to `port`, with a round trip of 20 ms and this bandwidth."""

    async def connect(
        near_in: asyncio.StreamReader, near_out: asyncio.StreamWriter
    ) -> None:
        far_in, far_out = await asyncio.open_connection(HOST, port)
        with suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(
                carry(near_in, far_out, bytes_a_second),
                carry(far_in, near_out, bytes_a_second),
            )

    async with await asyncio.start_server(connect, HOST, 0) as listener:
        yield f"http://{HOST}:{listener.sockets[0].getsockname()[1]}"


async def carry(
    source: asyncio.StreamReader, target: asyncio.StreamWriter, bytes_a_second: float
) -> None:
    """One direction of the link. An empty piece is the end."""
    under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    async def deliver() -> None:
        while True:
            arrival, piece = await under_way.get()
            await asyncio.sleep(arrival - time.monotonic())
            if not piece:
                target.close()
                return
            target.write(piece)

    delivering = asyncio.create_task(deliver())
    link_is_free_at = 0.0
    while piece := await source.read(65536):
        departure = max(link_is_free_at, time.monotonic())
        link_is_free_at = departure + len(piece) / bytes_a_second
        under_way.put_nowait((link_is_free_at + ONE_WAY_SECONDS, piece))

    under_way.put_nowait((0, b""))
    await delivering
