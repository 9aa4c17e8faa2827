"""Hosts over TCP, many at once. A client costs bounded memory and time, whatever it does."""

import asyncio
import itertools
import socket
import time
from collections.abc import Callable
from contextlib import suppress

from gridsolve.grid.errors import InputError
from gridsolve.remote.arena.hosts import Ask, Reply, Venue, advance

MAX_CLIENTS = 900  # Many systems give a process 1,024 open files.
FREE_REPEATS = 100
THROTTLE_SECONDS = 0.01
PARTING_SECONDS = 1.0
PARTING_READS = 16


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address[:2], family=family, backlog=MAX_CLIENTS)
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"cannot listen on {host}:{port}: {cause.lower()}") from None


async def serve(venue: Venue, listener: socket.socket, tell: Callable[[str], object]) -> None:
    """Serve until cancelled. `tell` gets a line on each client that leaves."""
    numbers = itertools.count()
    present: set[int] = set()

    async def welcome(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        number = next(numbers)
        present.add(number)
        try:
            if len(present) <= MAX_CLIENTS:
                tell(f"client {number}: {await _attend(venue, number, reader, writer)}")
        except asyncio.CancelledError:  # The arena is closing; asyncio would print a traceback.
            pass
        finally:
            present.remove(number)
            writer.transport.abort()

    server = await asyncio.start_server(
        welcome, sock=listener, limit=venue.line_limit, backlog=MAX_CLIENTS
    )
    try:
        await asyncio.Future()
    finally:
        server.close()


async def _attend(
    venue: Venue, number: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> str:
    writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    writer.transport.set_write_buffer_limits(0)
    try:
        last_words, ending = await _converse(venue, number, reader, writer), "the match ended"
    except TimeoutError:
        last_words, ending = venue.too_slow, "too slow"
    except asyncio.LimitOverrunError:
        last_words, ending = "\nThat line is too long.\n", "sent too long a line"
    except (asyncio.IncompleteReadError, OSError):
        return "left"
    with suppress(OSError):
        await _part(last_words, reader, writer)
    return ending


async def _converse(
    venue: Venue, number: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> str:
    host = venue.new_host(number)
    reply, asked_at, repeats = None, 0.0, 0
    # In a thread, so that an opponent's search or a large maze holds up no other client.
    while isinstance(ask := await asyncio.to_thread(advance, host, reply), Ask):
        asked_at, repeats = (asked_at, repeats + 1) if ask.is_repeat else (time.monotonic(), 0)
        if repeats > FREE_REPEATS:  # A client that sends only nonsense must not take the processor.
            await asyncio.sleep(THROTTLE_SECONDS)
        if (seconds_left := asked_at + venue.clock - time.monotonic()) <= 0:
            raise TimeoutError  # A client whose lines are all queued never meets the timer below.
        async with asyncio.timeout(seconds_left):
            writer.write(ask.text.encode())
            await writer.drain()
            line = await reader.readuntil(b"\n")
        reply = Reply(line[:-1].decode(errors="replace"), time.monotonic() - asked_at)
    return ask


async def _part(text: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Closing on unread input resets the connection, which can cost the client these words."""
    async with asyncio.timeout(PARTING_SECONDS):
        writer.write(text.encode(errors="replace"))
        await writer.drain()
        writer.write_eof()
        for _ in range(PARTING_READS):
            if not await reader.read(1 << 16):
                break
