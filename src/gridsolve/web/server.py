"""Serving the page, on loopback only."""

import mimetypes
import socket
from types import FrameType

import uvicorn
from starlette.applications import Starlette

from gridsolve.grid.errors import InputError

HOST = "127.0.0.1"
USUAL_PORT = 8642


def listen(port: int | None) -> socket.socket:
    """A socket on `port`; with none named, on the usual one so that links last, or else any."""
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise InputError(f"cannot listen on port {port}: {error.strerror}") from None
    # Inherited by each connection. Without it every answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


class Server(uvicorn.Server):
    """Runs until Ctrl-C, which also cancels the work in hand."""

    def __init__(self, app: Starlette) -> None:
        # Windows may have ".js" registered as plain text, which browsers refuse for modules.
        mimetypes.add_type("text/javascript", ".js")
        super().__init__(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none"))
        self._jobs = app.state.jobs

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        for abandoned in list(self._jobs):
            abandoned.set()
        super().handle_exit(sig, frame)
