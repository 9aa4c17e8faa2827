"""What every practice server is made of.

A host is a generator that does no input or output. It yields each `Ask`, is sent the `Reply`, and
returns its last words. So one host serves a socket, standard input and a test alike.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

SHORTEST_LINE_LIMIT = 1 << 12


class Ask(NamedTuple):
    text: str
    is_repeat: bool = False  # The move was refused, and its clock runs on.


class Reply(NamedTuple):
    line: str  # without its LF
    seconds: float  # since the move's clock started


Host: TypeAlias = Generator[Ask, Reply, str]


@dataclass(frozen=True)
class Venue:
    """`new_host` is given each client's number, from 0. `clock` is the seconds for a move."""

    new_host: Callable[[int], Host]
    clock: float
    too_slow: str = "\nToo slow.\n"
    line_limit: int = SHORTEST_LINE_LIMIT


def advance(host: Host, reply: Reply | None) -> Ask | str:
    """The next question, or the last words."""
    try:
        return next(host) if reply is None else host.send(reply)
    except StopIteration as end:
        return str(end.value)


def client_seed(seed: int | None, client: int) -> int | None:
    """Each client gets its own games, and the same ones whenever the arena has this seed."""
    return None if seed is None else (seed + client * 0x9E3779B97F4A7C15) % 2**64
