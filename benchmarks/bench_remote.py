"""The bots against the arena, on loopback: a whole match, many in a row, and many at once."""

import json
import socket
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from benchmarks.harness import GRIDSOLVE, Row, duration, process_costs
from gridsolve import remote

MATCHES = 100
BOTS = 200
Address = tuple[str, int]


@contextmanager
def arena(*flags: str) -> Iterator[tuple[Address, int]]:
    """The address and the process id of an `arena lines`."""
    command = [GRIDSOLVE, "arena", "lines", "--port", "0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = int(process.stderr.readline().split(";")[0].rpartition(":")[2])
            yield ("127.0.0.1", port), process.pid
        finally:
            process.kill()


def one_match() -> Row:
    with arena() as ((host, port), _):
        (cost,) = process_costs([GRIDSOLVE, "bot", "lines", f"{host}:{port}", "--json"], runs=3)
    is_met = cost.seconds <= 4 and json.loads(cost.output)["wins"] == 50
    work = "50 rounds of 3dttt on loopback, the whole process"
    return Row(work, duration(cost.seconds), "", "", "at most 4 s", is_met)


def many_matches() -> Row:
    with arena("--seed", "1") as (address, _):
        matches = [remote.play_lines(address, seed=seed) for seed in range(MATCHES)]
    won = sum(match.won for match in matches)
    draws, losses = (sum(getattr(match, key) for match in matches) for key in ("draws", "losses"))
    ours = f"{won} won; {losses} rounds lost, {draws} drawn"
    is_met = won == MATCHES and not losses
    return Row(f"{MATCHES} matches of 3dttt in a row", ours, "", "", "no round lost", is_met)


def many_bots() -> Row:
    all_connected = threading.Barrier(BOTS, timeout=60)

    def play(address: Address) -> bool:
        def hold(match: remote.Match) -> None:
            if match.moves == 1:
                all_connected.wait()

        return remote.play_lines(address, progress=hold, wait=60).won

    with arena("--win", "1", "--clock", "60") as (address, _), ThreadPoolExecutor(BOTS) as pool:
        start = time.perf_counter()
        won = sum(pool.map(play, [address] * BOTS))
    ours = f"{won} won, in {duration(time.perf_counter() - start)}"
    return Row(f"{BOTS} bots in the arena at once, a round each", ours, "", "", "all", won == BOTS)


def flood(address: Address, noise: bytes, stop: threading.Event) -> None:
    """Send without ever reading, and come back when dropped."""
    while not stop.wait(0.05):
        with suppress(OSError), socket.create_connection(address, timeout=0.5) as client:
            while not stop.is_set():
                client.sendall(noise)


def peak_mebibytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def unruly_clients() -> Iterator[Row]:
    stop = threading.Event()
    with arena("--clock", "60") as (address, pid), ExitStack() as stack:
        command = [GRIDSOLVE, "bot", "lines", "{}:{}".format(*address), "--seed", "1"]
        (alone,), before = process_costs(command, runs=3), peak_mebibytes(pid)
        for _ in range(20):
            stack.enter_context(socket.create_connection(address))
        pool = stack.enter_context(ThreadPoolExecutor())
        stack.callback(stop.set)
        for noise in (b"x" * 4096, b"x\n" * 2048):
            pool.submit(flood, address, noise, stop)
        (crowded,) = process_costs(command, runs=3)
        growth = peak_mebibytes(pid) - before
    ratio = crowded.seconds / alone.seconds
    work = "A match beside 20 silent and 2 endless clients"
    peer = f"alone: {duration(alone.seconds)}"
    yield Row(work, duration(crowded.seconds), peer, f"{ratio:.2f}x", "at most 1.5x", ratio <= 1.5)
    yield Row(
        "The arena's growth meanwhile", f"{growth:.1f} MiB", "", "", "under 5 MiB", growth < 5
    )


def measure() -> Iterator[Row]:
    yield one_match()
    yield many_bots()
    yield from unruly_clients()
    yield many_matches()
