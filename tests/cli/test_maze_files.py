"""Each real file, through the command, with its published or independently computed answer."""

import json
import lzma
import zlib

import numpy as np
import pytest

from gridsolve import maze

XCTF = "ddsssddddsssdssdddddsssddddsssaassssdddsddssddwddssssssdddssssdddss"
MICE = "RULUURRRRRDDLULLDDRDRDRUURRDDRRULUURULURRDRRDDLDLDRRURUUUURRRDR"
GENERATOR_MD5 = "a046b1e6ce76f4010fdf756bb523e2d3"
ANSWERS = [
    ("ctf/nctf2017.txt", "--keys .O0o", {"moves": "o0oo00O000oooo..OO", "unique": True}),
    ("ctf/nctf2017.txt", "--wall * --start 0,0 --goal #", {"steps": 18}),
    ("ctf/buuctf_5x5.txt", "--keys 1324", {"moves": "222441144222"}),
    ("ctf/xctf_reverse_re3.txt", "--keys wasd", {"moves": XCTF}),
    ("ctf/xctf_reverse_re3.txt", "--keys wasd --hash md5 --wall 0 --start 3 --goal 4 --width 15",
     {"hash": "aeea66fcac7fa80ed8f79f38ad5bb953"}),
    ("ctf/isitdtu2020.hex", "", {"moves": "LLDRRDLLLDRDLDDDRRULURRULURRDDDLDR"}),
    ("ctf/isitdtu2020.hex", "--width 8 --start 3,0 --goal 4,7", {"steps": 34}),
    ("ctf/fcsc2021_ventriglisse.png", "--ice --keys NOSE", {"moves": "NSONENON"}),
    ("text/blocks_greyctf.txt", "", {"moves": "DDDDRRRRUUUURRDDRRDDL", "unique": True}),
    ("text/plusminus_astar.txt", "", {"steps": 120, "unique": True}),
    ("text/box_mazy_mice.txt", "", {"moves": MICE, "start": [0, 3], "goal": [17, 1]}),
    ("text/micromouse_apec2018.txt", "", {"steps": 86, "unique": False}),
    ("pictures/mazegenerator_5.png", "", {"moves": "RDDLDD", "start": [2, 0], "goal": [2, 4]}),
    ("pictures/mazegenerator_20.png", "--hash md5", {"steps": 104, "hash": GENERATOR_MD5}),
    ("pictures/maze_63423.jpg", "", {"moves": "RRULLUURRRRU"}),
    ("pictures/maze_63423.jpg", "--start 29,214 --goal 210,23", {"steps": 468}),
    ("pixel/tiny.png", "", {"steps": 15, "start": [3, 0], "goal": [7, 9]}),
    ("pixel/small.png", "", {"steps": 44, "start": [1, 0], "goal": [13, 14]}),
    ("pixel/normal.png", "", {"steps": 308, "start": [3, 0], "goal": [31, 40]}),
    ("pixel/braid200.png", "", {"steps": 596, "start": [97, 0], "goal": [185, 200]}),
    ("pixel/logo.png", "", {"steps": 1788, "start": [99, 0], "goal": [151, 288]}),
    ("pixel/combo400.png", "", {"steps": 1008, "start": [303, 0], "goal": [395, 400]}),
    ("pixel/braid2k.png", "", {"steps": 4572, "start": [1456, 0], "goal": [692, 2000]}),
    ("pixel/perfect2k.png", "", {"steps": 24668, "start": [1009, 0], "goal": [1897, 2000]}),
    ("pixel/perfect4k.png", "", {"steps": 62544, "start": [3513, 0], "goal": [3441, 4000]}),
    ("pixel/combo6k.png", "", {"steps": 19194, "start": [9, 0], "goal": [5983, 6000]}),
    ("pixel/wikimedia_small.png", "--format pixels", {"steps": 10031, "goal": [1801, 1794]}),
    ("pixel/wikimedia_small.png", "--start 2,0 --goal 1801,1794", {"steps": 10031}),
    ("pixel/wikimedia_large.png", "--start 0,0", {"steps": 783736, "goal": [4001, 3999]}),
    ("../seeds/arcane-map.json", "--start 11,523 --goal 309,597 --open 6",
     {"steps": 7660, "unique": True}),
]  # fmt: skip
# Width, height, how many ids are not zero, and their sum.
TILED = {
    **{
        f"tiled_{name}.tmx": (100, 100, 161, 5963)
        for name in ("csv", "base64", "base64_gzip", "base64_zlib", "base64_zstandard")
    },
    "tiled_xml.tmx": (100, 100, 70, 3188),
    "tiled_base64_zlib_infinite.tmx": (64, 64, 2304, 41472),
    "tiled_flipped.tmx": (2, 2, 4, 12),
    "tiled_group_layers.tmx": (8, 8, 9, 189),
    **{
        f"{name}.json": (8, 6, 48, 1176)
        for name in ("all_layer_types", "b64", "b64_gzip", "b64_zlib", "b64_zstd")
    },
    "infinite_map.json": (8, 8, 48, 1176),
    "infinite_map_b64.json": (16, 16, 48, 1176),
}
MOVINGAI = {
    "maze512-1-0": (512, 512),
    "maze512-32-9": (512, 512),
    "8room_000": (512, 512),
    "random512-10-0": (512, 512),
    "arena": (49, 49),
    "den011d": (247, 167),
    "Berlin_0_256": (256, 256),
}


@pytest.mark.parametrize(("name", "flags", "answer"), ANSWERS)
def test_solve(cli, shared, name, flags, answer):
    result = cli("maze", "solve", shared / "mazes" / name, "--json", *flags.split()).json
    assert {key: result.get(key) for key in answer} == answer


@pytest.mark.parametrize("name", TILED)
def test_show_tiled(cli, shared, name):
    shown = cli("maze", "show", shared / "mazes/tiled" / name, "--json").json
    tiles = {int(tile): count for tile, count in shown["tiles"].items() if tile != "0"}
    total = sum(tile * count for tile, count in tiles.items())
    assert (shown["width"], shown["height"], sum(tiles.values()), total) == TILED[name]


def test_tiled_ids_are_in_their_places(shared):
    def ids(name, **options):
        return maze.load(shared / "mazes/tiled" / name, **options).tiles.astype("<u4")

    assert zlib.crc32(ids("tiled_base64_zstandard.tmx").tobytes()) == 0x2FE17F2F
    assert zlib.crc32(ids("tiled_xml.tmx").tobytes()) == 0xDEB8EEEB
    assert ids("infinite_map.json")[:6].ravel().tolist() == list(range(1, 49))
    assert ids("tiled_group_layers.tmx", layer="tile-3")[0, 3] == 48
    assert ids("tiled_group_layers.tmx", layer=1)[3, 3] == 6


def test_the_arcane_world_as_blob_and_as_tiled(cli, shared):
    for name in ("arcane-map.json", "arcane-world-tiled.json"):
        shown = cli("maze", "show", shared / "seeds" / name, "--json").json
        assert (shown["width"], shown["height"]) == (512, 768)
    terrain = json.loads((shared / "seeds/arcane-map.json").read_text())["terrain"]
    alone = maze.Maze.parse(terrain)
    assert np.array_equal(alone.tiles, maze.load(shared / "seeds/arcane-map.json").tiles)


@pytest.mark.parametrize("name", MOVINGAI)
def test_movingai(cli, shared, name):
    path = shared / f"mazes/movingai/{name}.map.xz"
    lines = lzma.decompress(path.with_suffix(".scen.xz").read_bytes()).decode().splitlines()
    *_, x, y, to_x, to_y, length = lines[len(lines) // 2].split()
    route = cli("maze", "solve", path, "--start", f"{x},{y}", "--goal", f"{to_x},{to_y}", "--json")
    assert route.json["cost"] == pytest.approx(float(length), abs=0.006)
    assert maze.load(path).tiles.shape[::-1] == MOVINGAI[name]
    some = "\n".join(lines[:1] + lines[1::97])
    assert cli("maze", "scen", path, "-", "--json", stdin=some).json["mismatches"] == 0


@pytest.mark.parametrize(
    "name", ["tiled/tilesheet.tsx", "tiled/tileset.json", "movingai/arena.map.scen.xz"]
)
def test_what_is_no_map_is_refused_in_one_line(cli, shared, name):
    outcome = cli("maze", "show", shared / "mazes" / name)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)


def test_the_reading_flags(cli):
    data = b"\xff" * 16 + np.array([2, 0, 1, 1, 0, 3], ">u2").tobytes() + b"\xff"
    flags = "--offset 0x10 --dtype u16be --width 3 --height 2 --legend wall=1,start=3,goal=2"
    assert cli("maze", "solve", "-", *flags.split(), stdin=data).out.endswith("\nLUL\n")
    refusal = cli("maze", "show", "-", "--max-cells", 5, "--json", stdin="S.#\n#.E\n")
    assert refusal.json["error"]["kind"] == "limit"
