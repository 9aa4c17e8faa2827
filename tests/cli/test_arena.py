import re
import signal
import socket
import subprocess
import sys

import pytest

from gridsolve import remote
from gridsolve.cli.arena import arena
from gridsolve.remote.arena import maze, mines

ARENA = [sys.executable, "-m", "gridsolve", "arena"]


@pytest.mark.parametrize("puzzle", ["lines", "mines", "maze"])
def test_a_bot_wins_on_stdio(puzzle):
    command = [*ARENA, puzzle, "--stdio", "--rounds", "2", "--flag", "flag{x}", "--seed", "1"]
    match = getattr(remote, f"play_{puzzle}")(exec=command, wait=60)
    assert (match.flag, match.wins) == ("flag{x}", 2)


def test_stdio_reads_a_pipe_to_its_end():
    done = subprocess.run([*ARENA, "lines", "--stdio"], input=b"1,1,1\nno\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert (done.stdout.count(b"z=2\n"), done.stdout.count(b"Choose Wisely")) == (2, 3)


def test_stdio_has_a_clock():
    command = [*ARENA, "lines", "--stdio", "--clock", "0.05"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.read().endswith(b"\nMust go faster...\n")


def test_listens_on_loopback_and_stops_quietly_at_ctrl_c():
    command = [*ARENA, "lines", "--port", "0", "--win", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.match(r"listening on 127\.0\.0\.1:(\d+)", process.stderr.readline())[1])
            with socket.create_connection(("127.0.0.1", port)):
                assert remote.play_lines(("127.0.0.1", port)).won
                process.send_signal(signal.SIGINT)
                assert process.stderr.read() == "gridsolve: interrupted\n"
        finally:
            process.kill()


def test_a_taken_port(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("arena", "maze", "--port", taken.getsockname()[1])
    assert run.status == 2
    assert "address already in use" in run.err


@pytest.mark.parametrize(
    "arguments",
    [
        "lines --stdio --opponent nobody",
        "lines --stdio --lose 0",
        "lines --stdio --port 1",
        "lines --stdio --clock 0",
        "mines --stdio --size 3x3 --mines 9",
        "maze --stdio --size 1x9",
    ],
)
def test_bad_rules_are_refused_at_once(cli, arguments):
    run = cli("arena", *arguments.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(("name", "styles"), [("mines", mines.STYLES), ("maze", maze.STYLES)])
def test_every_style_is_offered(name, styles):
    (option,) = (option for option in arena.commands[name].params if option.name == "style")
    assert list(option.type.choices) == list(styles)
