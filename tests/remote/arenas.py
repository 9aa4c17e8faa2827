"""An arena on a free loopback port, in a thread of the test."""

import asyncio
import threading
from contextlib import contextmanager, suppress

from gridsolve.remote.arena.serving import listen, serve


@contextmanager
def open_arena(arena, tell=lambda text: None):
    loop = asyncio.new_event_loop()
    listener = listen("127.0.0.1", 0)
    address = listener.getsockname()
    stop = asyncio.Event()

    async def serve_until_stopped():
        serving = asyncio.create_task(serve(arena.venue(), listener, tell))
        await stop.wait()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve_until_stopped())

    thread = threading.Thread(target=run)
    thread.start()
    try:
        yield address
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
