import pytest
from PIL import Image

from gridsolve.lines import Position

OPENING = "........./....X..../........O"
LATE = "X.O/.X./..O"


def test_best_prints_the_fixed_keys(cli):
    answer = cli("lines", "best", "XX./OO./...", "--game", "ttt", "--json").json
    assert answer == {
        "move": [2, 0],
        "value": 1,
        "exact": True,
        "values": None,
        "proved": None,
        "format": "string",
        "inferred": {},
        "warnings": [],
    }


def test_all_gives_a_value_for_each_empty_cell_from_xs_side(cli):
    answer = cli("lines", "best", LATE, "--game", "ttt", "--all", "--json").json
    assert answer["values"] == [None, -1, None, -1, None, 0, -1, -1, None]
    assert "*0" in cli("lines", "best", LATE, "--game", "ttt", "--all").out


def test_a_position_may_be_a_string_a_file_or_standard_input(cli, tmp_path):
    drawn = str(Position(OPENING))
    (tmp_path / "xo").write_text(drawn)
    runs = [
        cli("lines", "best", OPENING, "--all"),
        cli("lines", "best", drawn, "--all"),
        cli("lines", "best", tmp_path / "xo", "--all"),
        cli("lines", "best", "-", "--all", stdin=drawn),
    ]
    assert {(run.status, run.out) for run in runs} == {(0, runs[0].out)}
    assert runs[-1].err == "format: side-by-side\n"


@pytest.mark.parametrize("cells", ["." * 27, "/".join(["..."] * 9), "/".join(["." * 9] * 3)])
def test_dots_and_slashes_are_not_taken_for_a_path(cli, cells):
    assert cli("lines", "best", cells, "--json").json["value"] == 0


def test_a_recorded_match_gives_its_last_board(cli, shared):
    answer = cli("lines", "best", shared / "lines" / "3dttt-lost-match.txt", "--json").json
    assert (answer["move"], answer["value"]) == (None, 7 - 11)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["XXX" + "." * 24], "3 X and 0 O"),
        (["X.O"], "27 cells, not 3"),
        (["X.Q" + "." * 24], "column 3"),
        (["missing.txt"], "missing.txt"),
        (["XXXOOO...", "--game", "ttt"], "after the game's end"),
        ([OPENING, "--game", "go"], "unknown game"),
        ([OPENING, "--think", "0"], "--think"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, arguments, reason):
    run = cli("lines", "best", *arguments, "--json")
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert reason in run.err and run.json["error"]["message"]


def test_a_timeout_has_status_3(cli):
    assert cli("lines", "best", "." * 64, "--game", "qubic", "--timeout", "0.01").status == 3


def test_png_draws_the_board(cli, tmp_path):
    assert cli("lines", "best", OPENING, "--all", "--png", tmp_path / "a.png").status == 0
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.width > 9 * 64


def test_match_reports_for_the_first_player(cli):
    answer = cli("lines", "match", "ruthless", "house", "--games", 20, "--seed", 1, "--json").json
    assert (answer["wins"], answer["draws"], answer["losses"]) == (20, 0, 0)
    assert answer["margin"] >= 1


def test_play_takes_moves_hints_and_undo(cli):
    typed = "undo\n1,1\n1 1\n9,9\nnonsense\nhint\nundo\n00\nquit\n"
    run = cli("lines", "play", "--game", "ttt", "--seed", 1, stdin=typed)
    assert run.status == 0
    for complaint in ("no move of yours", "taken by X", "outside", "not 'nonsense'"):
        assert complaint in run.err
    assert "best move" in run.out
    assert Position.parse(run.out, game="ttt").cells == "X...O...."


def test_play_ends_with_the_verdict(cli):
    typed = "".join(f"{x},{y},{z}\n" for z in range(3) for y in range(3) for x in range(3))
    run = cli("lines", "play", "--side", "o", "--seed", 1, stdin=typed)
    assert (run.status, "game over: X wins" in run.out) == (0, True)
