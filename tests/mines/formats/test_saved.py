"""Boards that could be taken for smaller or other ones, by what stands in or round them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from gridsolve import AmbiguousInputError, InputError
from gridsolve.mines import Board, load
from gridsolve.mines.formats.writing import board_bytes

HEX = "           \n111        \n191        \n111        \n           \n"
ONE_LINERS = [
    "1HH/HHH/HH1",
    "xxx 121",
    "xx 11",
    "03 02 00 02 00 00 02 00",
    "9x9:4,4,m00b7d48a3e0231c419200",
    "https://puzz.link/p?mines/3/2/i121",
    "?b=32&m=k0",
]
SURROUNDINGS = ["My board\n{}\n", "{}\nMove> ", "```\n{}\n```\n", "> {}\n"]


def read(text, **options):
    return load(text.encode(), **options)


@pytest.mark.parametrize("surrounding", SURROUNDINGS)
@pytest.mark.parametrize("text", ONE_LINERS)
def test_a_board_on_one_line_among_other_lines(text, surrounding):
    assert read(surrounding.format(text)) == read(text)


@pytest.mark.parametrize("text", [*ONE_LINERS, "||:boom:||||:two:||||:boom:||\n:one::two::one:"])
def test_upper_case(text):
    assert read(text.upper()) == read(text)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("[view]\nUUU\n121", "???/121"),
        ("NaN,1,-1\n0,1,-1\n1,2,-1\n-1,-1,-1", "?1?/01?/12?/???"),
        (" 111\t1\n 191\t9\n 111    1\n", "011100001/01?10000?/011100001"),
        ("xx 11  ", "??/11"),
        ("> 1??\n> ???\n", "1??/???"),
        ("    \n1221\n9999\n", "0000/1221/????"),
        ("####\n1221\n    \n", "????/1221/0000"),
        (" \n1\n9\n", "0/1/?"),
        ("9\n \n9\n", "?/0/?"),
        ("???\n121\n   \n", "???/121"),
        ("#### BOARD ####\n###############\n111111111111111", "?" * 15 + "/" + "1" * 15),
    ],
)
def test_the_rows_that_are_read(text, plain):
    assert str(read(text)) == plain.replace("/", "\n")


@pytest.mark.parametrize(
    ("text", "complaint", "line", "column"),
    [
        ("1 ? ? :\n1 ? ? 1\n? ? ? ?", "':'", 1, 7),
        ("1,?,?,1\n?,?,?,?\n?,1,1,:", "':'", 3, 7),
        ("1 ? ? 1\n1 ? ? :\n? ? ? ?\n? 1 1 ?", "':'", 2, 7),
        ("????????????\n????test????", "'t'", 2, 5),
        ("%    \n 111 \n 191 \n", "'%'", 1, 1),
        ("  +  \n 111 \n 191 \n", "'\\+'", 1, 3),
        ("-1---\n--+--\n---1-", "'\\+'", 2, 3),
        ("Board: 1??/???/??1", "'r'", 1, 4),
        ("Title\n1??/?Z?", "'Z'", 2, 6),
        ("> 1??\n> ?Z?", "'Z'", 2, 4),
        ("\t 111\n\t 19Z\n\t1111", "'Z'", 2, 5),
        (" 111\n1\t91\n 111", "a tab", 2, 2),
    ],
)
def test_a_mistyped_row_is_never_dropped(text, complaint, line, column):
    with pytest.raises(InputError, match=complaint) as caught:
        read(text)
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"\t{row}\n" for row in HEX.splitlines()),
        HEX.replace("\n", "\t\n"),
        HEX.replace("1     ", "1\t").replace(" " * 8, "\t"),
    ],
    ids=["indent", "trailing", "for spaces"],
)
def test_tabs_in_the_hex_form(text):
    board = read(text)
    assert board == read(HEX)
    assert "tabs" in board.inferred


def test_an_indent_that_could_be_zeros_is_pointed_out():
    assert "zero=space" in read("  1?\n  11").inferred["margin"]
    assert str(read("  1?\n  11", legend="zero=space")) == "001?\n0011"


def test_the_width_restores_rows_that_have_no_space_left():
    assert str(read("91\n11\n1\n", width=3)) == "?10\n110\n100"


@pytest.mark.parametrize(("text", "format"), [("9 9\n1 1", "hex"), ("x .\n1 1", "minesolve")])
def test_a_named_format_makes_every_space_a_cell(text, format):
    assert str(read(text, format=format)) == "?0?\n101"


def test_asks_whether_two_cases_of_x_differ():
    with pytest.raises(AmbiguousInputError, match="hidden=X"):
        read("XxX\n121")


@pytest.mark.parametrize(
    "text",
    [
        "mines: 2\n???\n121",
        "Mines = 2\n\n? ? ?\n1 2 1",
        "???\n121\n2 mines\n",
        "# Total mines: 2\n???/121",
        "MINES: 2\n[[-1,-1,-1],[1,2,1]]",
    ],
)
def test_a_line_that_only_states_the_total(text):
    board = read(text)
    assert (board, board.inferred["total"], board.warnings) == (
        Board.parse("3x2x2\nHHH\n121"),
        2,
        (),
    )
    overridden = read(text, total=3)
    assert (overridden.total, overridden.inferred.get("total")) == (3, None)


@pytest.mark.parametrize("heading", ["Mines left: 2", "mines: 2\nmines: 3"])
def test_a_total_in_doubt_is_not_used(heading):
    board = read(f"{heading}\n???\n121")
    assert board.total is None
    assert "--mines" in board.warnings[0]


def test_the_total_is_written_back():
    assert board_bytes(read("2 mines\n???\n121"), mines=[(0, 0)]) == b"mines: 2\nm??\n121\n"


@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2), elements=st.integers(0, 12)))
def test_any_position_reads_back_under_its_total(cells):
    board = Board(cells, total=np.isin(cells, (10, 11)).sum())
    assert read(f"mines: {board.total}\n{board}\n") == board
