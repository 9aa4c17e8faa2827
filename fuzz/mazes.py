"""Fuzz the maze readers with atheris: nothing but a GridsolveError may come out.

    python fuzz/mazes.py CORPUS -runs=3000 -max_len=1500

CORPUS is a scratch folder, which is seeded with a small maze in each format. The first byte of an
input picks the options of `load`, and the rest is the file. Other arguments go to libFuzzer.
Instrumented, the process grows by half a megabyte a run, so repeat short rounds on one corpus.
Keep each finding as a test in tests/maze/formats/test_bad_input.py.
"""

import contextlib
import importlib
import pkgutil
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["gridsolve.grid", "gridsolve.maze.formats"]):
    from gridsolve import GridsolveError, limits, maze
    from gridsolve.maze import formats
    from gridsolve.maze.formats.movingai import load_scenarios

    # Readers are imported on demand, which would be too late to instrument them.
    for module in pkgutil.iter_modules(formats.__path__):
        importlib.import_module(f"{formats.__name__}.{module.name}")

OPTIONS = [
    *({"format": name} for name in formats.FORMATS),
    *({"dtype": name} for name in ("u8", "i16", "u64be", "bit", "bit-lsb")),
    *({"width": 7}, {"height": 7}, {"depth": 7}, {"width": 7, "height": 7}, {"offset": 7}),
    *({"layer": 1}, {"json_key": "m"}, {"legend": "wall=#"}, {"dtype": "bit", "width": 7}),
]
NO_OPTIONS = b"\xff"


def read_and_solve(data):
    options = OPTIONS[data[0]] if data and data[0] < len(OPTIONS) else {}
    with limits(max_cells=100_000, max_bytes=1_000_000):
        with contextlib.suppress(GridsolveError):
            world = maze.load(data[1:], **options)
            str(world)
            maze.solve(world).to_dict()
        with contextlib.suppress(GridsolveError):
            load_scenarios(data[1:])


def seed(corpus):
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    from tests.maze.formats.test_bad_input import SAMPLES

    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(SAMPLES):
        data = sample.encode() if isinstance(sample, str) else sample
        (corpus / f"seed-{number}").write_bytes(NO_OPTIONS + data)


if __name__ == "__main__":
    seed(Path(sys.argv[1]))
    atheris.Setup(sys.argv, read_and_solve)
    atheris.Fuzz()
