"""A frame for mock servers on loopback, and the ways in which a wire misbehaves.

A script is a function of a `Wire`. The mocks share no code with the package.
"""

import socket
import threading
import time
from contextlib import contextmanager, suppress

FLAG = "CTF{th3_r34l_0ne}"


class Wire:
    """`piece` bytes go in a packet; `crlf` and `echo` are what a terminal in between would do."""

    def __init__(self, connection, *, piece=None, crlf=False, echo=False):
        self.connection = connection
        self.piece, self.crlf, self.echo = piece, crlf, echo
        self.lines = connection.makefile("rb")

    def send(self, text):
        data = text if isinstance(text, bytes) else text.encode()
        data = data.replace(b"\n", b"\r\n") if self.crlf else data
        size = self.piece or len(data) or 1
        for start in range(0, len(data), size):
            self.connection.sendall(data[start : start + size])
            if self.piece:
                time.sleep(1e-5)

    def ask(self, text=""):
        self.send(text)
        line = self.lines.readline().decode(errors="replace")
        if not line:
            raise EOFError
        if self.echo:
            self.send(line)
        return line.removesuffix("\n")

    def idle(self):
        """Say nothing until the client leaves."""
        self.lines.read()


@contextmanager
def serving(*scripts, tls=None, **faults):
    """The address of a server that runs one script for each client, and the last for the rest."""
    listener = socket.create_server(("127.0.0.1", 0))
    address = listener.getsockname()
    is_done = threading.Event()
    failures = []

    def attend(connection, script):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with tls.wrap_socket(connection, server_side=True) if tls else connection as secured:
            wire = Wire(secured, **faults)
            with wire.lines:
                script(wire)

    def accept():
        waiting = list(scripts)
        while (connection := listener.accept()[0]) and not is_done.is_set():
            try:
                with suppress(OSError, EOFError):
                    attend(connection, waiting.pop(0) if len(waiting) > 1 else waiting[0])
            except Exception as error:
                failures.append(error)
        connection.close()

    thread = threading.Thread(target=accept, daemon=True)
    thread.start()
    try:
        yield f"127.0.0.1:{address[1]}"
    finally:
        is_done.set()
        socket.create_connection(address).close()
        thread.join(10)
        listener.close()
    if failures:
        raise failures[0]
