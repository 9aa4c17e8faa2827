"""An Expert move with its odds, from the request to the answer, through the real server."""

import http.client
import json
import statistics
import subprocess
import time
from collections.abc import Iterator
from urllib.parse import urlsplit

from benchmarks.harness import GRIDSOLVE, Row, duration

GAMES = 10
TARGET_SECONDS = 0.05


def measure() -> Iterator[Row]:
    command = [GRIDSOLVE, "web", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = urlsplit(server.stdout.readline().decode().strip())
            connection = http.client.HTTPConnection(address.netloc)
            timings = [seconds for _ in range(GAMES) for seconds in _game(connection)]
        finally:
            server.terminate()
    slow = statistics.quantiles(timings, n=100)[-1]
    yield Row(
        f"An Expert move with odds, {len(timings):,} moves",
        f"median {duration(statistics.median(timings))}, 99th percentile {duration(slow)}",
        "",
        "",
        f"under {duration(TARGET_SECONDS)}",
        slow < TARGET_SECONDS,
    )


def _game(connection: http.client.HTTPConnection) -> Iterator[float]:
    def post(path: str, question: dict) -> dict:
        connection.request("POST", f"/api/{path}", json.dumps(question))
        return json.load(connection.getresponse())

    game = post("games", {"width": 30, "height": 16, "total": 99})
    at = 3 * 30 + 3
    while True:
        start = time.perf_counter()
        game = post(f"games/{game['id']}/open", {"cells": [[at % 30, at // 30]], "odds": True})
        yield time.perf_counter() - start
        if game["state"] != "playing":
            return
        chances = game["odds"]["chances"]
        at = min((risk, at) for at, risk in enumerate(chances) if risk is not None)[1]
