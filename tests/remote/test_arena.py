import queue
import re
import socket
from contextlib import ExitStack, suppress
from itertools import pairwise

import pytest

from gridsolve import lines, remote
from gridsolve.remote.arena import maze, mines
from gridsolve.remote.arena.hosts import Ask, Reply, advance
from gridsolve.remote.arena.lines import PROMPT, LinesArena
from tests.remote.arenas import open_arena
from tests.remote.cube_server import CELLS
from tests.remote.servers import FLAG


class Recorded(lines.Player):
    """Plays O as the recording shows."""

    def __init__(self, recording):
        super().__init__()
        marks = "".join(map("".join, re.findall(r"(?m)^\d  (.) \| (.) \| (.) $", recording)))
        boards = [marks[start : start + 27] for start in range(0, len(marks), 27)]
        self.replies = (
            cell
            for before, after in pairwise(boards)
            for cell, old, new in zip(CELLS, before, after, strict=True)
            if (old, new) == (" ", "O")
        )

    def choices(self, position):
        return [next(self.replies)]


@pytest.mark.parametrize("name", ["3dttt-first-two-rounds.txt", "3dttt-lost-match.txt"])
def test_lines_reproduces_the_recordings(shared, name):
    recording = (shared / "lines" / name).read_bytes().decode()
    host = LinesArena(flag=FLAG).host(Recorded(recording))
    transcript = advance(host, None).text
    for move in re.findall(r"\): (.+)\n", recording):
        said = advance(host, Reply(move, 1.0))
        transcript += f"{move}\n{said.text if isinstance(said, Ask) else said}"
    ours, theirs = transcript.split("\n"), recording.split("\n")
    del ours[2:6], theirs[2:6]  # the paragraph that explains the picture, in each one's own words
    assert ours == theirs


@pytest.mark.parametrize("line", ["1,1,1\r", "1,1,1 ", "1 1 1", "3,0,0", "", "0,0,0", "１,1,1"])
def test_lines_repeats_only_the_prompt_after_a_bad_move(line):
    host = LinesArena(flag=FLAG).host(lines.player("random", seed=4))
    advance(host, None)
    advance(host, Reply("0,0,0", 0))
    assert advance(host, Reply(line, 0)) == Ask(PROMPT, is_repeat=True)


def test_lines_is_won_by_the_bot_and_lost_by_a_weak_player():
    with open_arena(LinesArena(flag="no braces here", win=4, lose=2, seed=1)) as address:
        won = remote.play_lines(address, seed=1)
        lost = remote.play_lines(address, player="random", seed=1)
    assert (won.won, won.wins, won.losses, won.flag) == (True, 4, 0, "no braces here")
    assert (lost.won, lost.losses - lost.wins, lost.flag) == (False, 2, None)


def test_the_plain_bot_is_caught_and_the_blending_one_is_not():
    with open_arena(LinesArena(flag=FLAG, win=3, clock=20, detect=True, seed=1)) as address:
        plain = remote.play_lines(address, seed=1)
        blending = remote.play_lines(address, delay=(0.02, 0.05), win_rate=0.6, seed=1)
    assert not plain.won
    assert re.search("inhuman: your accuracy .* your timing", plain.last_words)
    assert (blending.flag, blending.losses) == (FLAG, 0)
    assert blending.draws > 0


@pytest.mark.parametrize("style", mines.STYLES)
def test_mines_is_won_with_no_flags(style):
    arena = mines.MinesArena(flag=FLAG, style=style, size=(12, 7), mines=14, lose=50, seed=2)
    with open_arena(arena) as address:
        match = remote.play_mines(address)
    assert (match.flag, match.wins, match.warnings) == (FLAG, 3, ())


def test_mines_is_lost_after_enough_explosions():
    with open_arena(mines.MinesArena(flag=FLAG, size=(9, 9), mines=50, lose=3, seed=1)) as address:
        match = remote.play_mines(address)
    assert (match.won, match.wins, match.losses) == (False, 0, 3)


@pytest.mark.parametrize("style", maze.STYLES)
def test_maze_is_won_with_no_flags(style):
    with open_arena(maze.MazeArena(flag=FLAG, style=style, size=(7, 5), seed=3)) as address:
        match = remote.play_maze(address)
    assert (match.flag, match.wins, match.warnings) == (FLAG, 5, ())


@pytest.mark.parametrize("style", ["blocks", "thin", "png", "length"])
@pytest.mark.parametrize("answer", ["", "U", "RRRRRRRRDDDDDDDD", "0", "?"])
def test_maze_takes_no_wrong_answer(style, answer):
    host = maze.MazeArena(flag=FLAG, style=style, size=(5, 5), seed=3).venue().new_host(0)
    advance(host, None)
    assert advance(host, Reply(answer, 0)) == "Wrong. Game over.\n"


def read_until(client, ending):
    text = b""
    while not text.endswith(ending) and (data := client.recv(1 << 16)):
        text += data
    return text


def test_holds_200_clients_and_serves_a_bot_meanwhile():
    with open_arena(LinesArena(flag=FLAG, win=1, clock=300)) as address, ExitStack() as stack:
        clients = [stack.enter_context(socket.create_connection(address)) for _ in range(200)]
        assert remote.play_lines(address).flag == FLAG
        for client in clients:
            read_until(client, PROMPT.encode())
            client.sendall(b"1,1,1\n")
        assert all(b"| X |" in read_until(client, PROMPT.encode()) for client in clients)


def test_a_silent_client_is_told_so_in_the_original_words():
    arena = LinesArena(flag=FLAG, clock=0.05)
    with open_arena(arena) as address, socket.create_connection(address) as client:
        assert read_until(client, b"never").endswith(PROMPT.encode() + b"\nMust go faster...\n")


@pytest.mark.parametrize(
    ("noise", "ending"), [(b"x" * 4096, "too long a line"), (b"x\n" * 2048, "too slow")]
)
def test_an_endless_client_that_never_reads_is_dropped(noise, ending):
    endings = queue.Queue()
    arena = LinesArena(flag=FLAG, clock=0.3)
    with open_arena(arena, endings.put) as address, socket.create_connection(address) as client:
        with suppress(OSError):
            while True:
                client.sendall(noise)
        assert ending in endings.get(timeout=30)
