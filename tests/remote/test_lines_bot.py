import itertools
import sys
import time
from functools import partial

import pytest

from gridsolve import InputError, RemoteError, remote
from tests.remote import cube_server
from tests.remote.cube_server import SECRET, cube
from tests.remote.servers import FLAG, serving


def test_wins_with_no_options_and_takes_the_flag_without_braces():
    with serving(partial(cube, win=5)) as address:
        match = remote.play_lines(address)
    assert (match.won, match.wins, match.draws, match.losses) == (True, 5, 0, 0)
    assert match.flag == SECRET
    assert match.moves == 5 * 14
    assert str(match).endswith("\n" + SECRET)


def test_plays_a_program_that_never_flushes_and_writes_its_flag_to_stderr():
    match = remote.play_lines(exec=[sys.executable, cube_server.__file__])
    assert (match.wins, match.flag) == (2, SECRET)


@pytest.mark.parametrize(
    "faults",
    [{"piece": 1}, {"piece": 7, "crlf": True}, {"echo": True}, {"echo": True, "crlf": True}],
)
def test_survives_the_wire(faults):
    with serving(partial(cube, win=1, secret=FLAG), **faults) as address:
        match = remote.play_lines(address)
    assert (match.wins, match.moves, match.flag) == (1, 14, FLAG)


def test_repeats_a_move_that_was_refused_once():
    turns = itertools.count()
    with serving(partial(cube, win=1, refuses=lambda cell: next(turns) in (0, 6))) as address:
        match = remote.play_lines(address)
    assert (match.won, match.moves) == (True, 16)


def test_takes_another_cell_when_one_is_always_refused():
    refused = []

    def refuses(cell):
        refused.append(cell)
        return cell == refused[0] and len(refused) < 10

    with serving(partial(cube, win=1, refuses=refuses)) as address:
        assert remote.play_lines(address).won
    assert refused[3] != refused[0]


def test_gives_up_when_every_move_is_refused():
    with serving(cube) as address, pytest.raises(RemoteError, match=r"refused 12 .*check --move"):
        remote.play_lines(address, move="{x} {y} {z}")


def recorded_turns(shared, name):
    """What the server sent before each move."""
    first, *rest = (shared / "lines" / name).read_text().split(cube_server.PROMPT)
    return [first, *(part.partition("\n")[2] for part in rest)]


def test_reads_the_recording_of_a_lost_match(shared):
    *turns, last = recorded_turns(shared, "3dttt-lost-match.txt")

    def replay(wire):
        for turn in turns:
            wire.ask(turn + cube_server.PROMPT)
        wire.send(last)

    with serving(replay) as address:
        match = remote.play_lines(address, player="greedy")
    assert (match.won, match.wins, match.draws, match.losses) == (False, 0, 0, 5)
    assert match.flag is None
    assert str(match).endswith("Play better!")


@pytest.mark.parametrize(
    "last_sent",
    ["Winning Rows: 1", "You've won 1", "rounds...", "again\n\n", "again\n\n x 0   1   2 "],
)
def test_a_cut_after_a_won_round_is_no_win(shared, last_sent):
    turns = recorded_turns(shared, "3dttt-first-two-rounds.txt")

    def replay(wire):
        for turn in turns[:14]:
            wire.ask(turn + cube_server.PROMPT)
        wire.send(turns[14].partition(last_sent)[0] + last_sent)

    with serving(replay) as address, pytest.raises(RemoteError, match="closed the connection"):
        remote.play_lines(address, player="greedy")


def test_too_slow_is_a_lost_match():
    def impatient(wire):
        wire.ask(cube_server.draw({}) + cube_server.PROMPT)
        wire.send("\nMust go faster...\n")

    with serving(impatient) as address:
        match = remote.play_lines(address)
    assert not match.won
    assert match.last_words.endswith("Must go faster...")


@pytest.mark.parametrize(
    ("ours", "theirs", "legend"), [("O", "X", None), ("X", "O", None), ("@", "%", "X=@,O=%")]
)
def test_plays_second_at_plain_tic_tac_toe(ours, theirs, legend):
    triples = [
        (0, 1, 2),
        (3, 4, 5),
        (6, 7, 8),
        (0, 3, 6),
        (1, 4, 7),
        (2, 5, 8),
        (0, 4, 8),
        (2, 4, 6),
    ]

    def first_free_cell(wire):
        cells = [*"123456789"]
        while not any({cells[i] for i in triple} == {ours} for triple in triples):
            cells[next(i for i, cell in enumerate(cells) if cell.isdigit())] = theirs
            board = "---+---+---\n".join(" {} | {} | {}\n".format(*cells[i:]) for i in (0, 3, 6))
            cells[cells.index(wire.ask(board + "Pick a square (1-9): "))] = ours
        wire.send(f"You win! {FLAG}\n")

    with serving(first_free_cell) as address:
        match = remote.play_lines(address, legend=legend, seed=1)
    assert (match.flag, match.wins) == (FLAG, 1)
    assert match.inferred == {"game": "ttt", "move": "{index}", "origin": 1}


@pytest.mark.parametrize("rate", [0, 0.001, 1.01, -1, float("nan"), "half"])
def test_refuses_a_win_rate_that_cannot_win(rate):
    with pytest.raises(InputError, match="--win-rate"):
        remote.play_lines(exec="never-started", win_rate=rate)


def test_refuses_a_low_win_rate_where_no_draw_can_be_forced():
    with pytest.raises(InputError, match="each loss cancels a win"):
        remote.play_lines(exec="never-started", game="qubic", win_rate=0.3)


def test_a_server_that_has_lost_its_flag_is_still_beaten():
    with serving(partial(cube, win=1, secret="Sorry...the flag file is missing")) as address:
        match = remote.play_lines(address)
    assert (match.won, match.flag) == (True, None)


def test_a_template_with_no_z_means_a_flat_board():
    with serving(lambda wire: wire.ask("X X .\nO O .\n. . .\n> ")) as address:
        assert remote.play_lines(address, move="{row} {col}", dry_run=True).move == "0 2"


def test_the_first_layer_of_a_cube_is_no_flat_board():
    def halting(wire):
        first, label, rest = cube_server.draw({}).partition(" x 0   1   2    z=1")
        wire.send(first)
        time.sleep(0.9)
        wire.ask(label + rest + cube_server.PROMPT)

    with serving(halting) as address:
        assert remote.play_lines(address, dry_run=True).inferred["game"] == "3dttt"


def test_the_flag_follows_any_congratulation(shared):
    turns = recorded_turns(shared, "3dttt-first-two-rounds.txt")

    def replay(wire):
        for turn in turns[:14]:
            wire.ask(turn + cube_server.PROMPT)
        wire.send(turns[14].partition("again")[0] + "again\n\nCongratulations!\nopen sesame\n")

    with serving(replay) as address:
        assert remote.play_lines(address, player="greedy").flag == "open sesame"
