import base64
import contextlib
import json
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsolve import limits, maze
from gridsolve.grid.errors import GridsolveError, InputError, LimitError
from gridsolve.maze.formats import FORMATS, looks_like_maze
from gridsolve.maze.formats.movingai import load_scenarios
from gridsolve.maze.formats.transcripts import latest_maze, latest_view
from tests.maze.formats import test_pictures, test_programs, test_text
from tests.maze.formats.carver import carve

MAP = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"
TMX = '<map><layer name="a" width="{}" height="2"><data encoding="csv">1,2,3,4</data></layer></map>'
CHUNK = {"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}
TILED = json.dumps({"layers": [{"type": "tilelayer", "chunks": [CHUNK, {**CHUNK, "x": 0}]}]})
WRITERS = test_text.BLOCKS | test_text.THIN | test_programs.FORMS | test_pictures.BLOCKS
SAMPLES = [MAP, TMX.format(2), TILED, *(write(carve(0, 3, 3)) for write in WRITERS.values())]
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "format": st.sampled_from(FORMATS),
        "width": st.sampled_from([1, 2, 7, 49, 10**20]),
        "height": st.sampled_from([1, 7, 10**20]),
        "depth": st.sampled_from([1, 7]),
        "dtype": st.sampled_from(["u8", "i16", "u64be", "bit", "bit-lsb", ""]),
        "offset": st.sampled_from([0, 1, 7, 10**20]),
        "layer": st.sampled_from([0, 1, "a"]),
        "json_key": st.sampled_from(["m", "a.0", ""]),
        "legend": st.sampled_from(["wall=#", "start=S,open=.", "goal=1"]),
    },
)


@st.composite
def damaged(draw):
    sample = draw(st.sampled_from(SAMPLES))
    data = bytearray(sample.encode() if isinstance(sample, str) else sample)
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(data)))
        pieces = st.binary(max_size=2) | st.sampled_from(
            [b"\n", b",", b"[]", b'"', b"-", b"9" * 30]
        )
        data[at : at + draw(st.sampled_from([0, 1, 9, 9999]))] = draw(pieces)
    return bytes(data)


@given(damaged(), st.just({}) | OPTIONS)
def test_only_our_errors_come_out(data, options):
    with contextlib.suppress(GridsolveError):
        route = maze.solve(maze.load(data, **options))
        assert route.found == (route.steps is not None)
    with contextlib.suppress(GridsolveError):
        latest_maze(data.decode("latin-1"))
        latest_view(data.decode(errors="replace"))
        load_scenarios(data)


@pytest.mark.parametrize(
    "text",
    [
        "[" * 200_000,
        "[" * 200_000 + "]" * 200_000,
        '{"a":' * 200_000,
        "m = " + "{" * 200_000 + "1,2",
        MAP.replace("height 2", "height 999999999"),
        TMX.format(999999999),
        TILED.replace("-2", "-2000000000"),
        "maze db 0FFFFFFFFFFh dup(1)",
        "00000000  01 02\n*\n00000002  01 02\n*\nffffffffff  01 02\n",
        "#" * 100_000 + "\n" + "# \n" * 5000,
    ],
    ids=lambda text: text[:12],
)
def test_the_absurd_is_refused(text):
    with pytest.raises(InputError):
        maze.Maze.parse(text)


def test_a_bomb_in_json_is_refused():
    bomb = base64.b64encode(zlib.compress(bytes(5_000_000))).decode()
    with limits(max_bytes=1_000_000), pytest.raises(LimitError):
        maze.Maze.parse(json.dumps({"terrain": bomb}))


def test_xml_entities_are_refused():
    with pytest.raises(InputError, match="entities"):
        maze.Maze.parse('<?xml version="1.0"?><!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>')


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (MAP.replace("...", ".."), "line 6: this row has 2 cells"),
        (MAP.replace("@", "!"), "line 5, column 2"),
        (MAP[:-4], "1 of its 2 rows"),
        (TMX.format(3), "4 tiles for 3 x 2 cells"),
        (TMX.format(2).replace("3", "x"), "damaged"),
        (TMX.format(2)[:-3], "bad XML"),
        (base64.b64encode(zlib.compress(bytes(range(200)))[:-30]).decode(), "cut short"),
    ],
)
def test_damage_is_named(text, complaint):
    with pytest.raises(InputError, match=complaint):
        maze.Maze.parse(text)


@pytest.mark.parametrize(
    "options",
    [{"width": 0}, {"width": "3"}, {"format": "gif89"}, {"dtype": 8}, {"legend": "#"}, {"size": 1}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        maze.Maze.parse("S.#\n#.E\n", **options)


def test_a_bad_scenario_line_is_named():
    with pytest.raises(InputError, match="line 3"):
        load_scenarios(b"version 1\n0\ta b.map\t3\t2\t0\t0\t2\t0\t4\n0\ta.map\t3\t2\t0\n")


@pytest.mark.parametrize(
    "line",
    [
        '"0"\t"a.map"\t"3"\t"2"\t"0"\t"1"\t"2"\t"0"\t"3.5"',
        "0.0\ta.map\t3.0\t2.0\t0.0\t1.0\t2.0\t0.0\t3.5",
        "0;a.map;3;2;0;1;2;0;3,5",
        "0, a.map, 3, 2, 0, 1, 2, 0, 3.5",
    ],
)
def test_scenarios_as_a_spreadsheet_saves_them(line):
    read = load_scenarios(f"version 1\n{line}\n".encode())
    assert (*read.starts[0], *read.goals[0], *read.lengths) == (0, 1, 2, 0, 3.5)


def test_tiled_xml_between_lines_with_angle_brackets():
    world = maze.Maze.parse(f"<me> look:\n{TMX.format(2)}\n> ")
    assert world.tiles.tolist() == [[1, 2], [3, 4]]


def test_telling_a_maze_from_other_things():
    assert looks_like_maze(carve(0).text().encode())
    assert looks_like_maze(MAP.encode())
    assert not looks_like_maze(b"001??\n012??\n01???\n00111\n")
    assert not looks_like_maze(b"\0\1\2")
