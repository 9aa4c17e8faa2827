"""`.board` files (MINESWEEPER-BOARD v0.1): the real layout, the player's view, or both."""

import re

from gridsolve.grid.errors import InputError
from gridsolve.mines.codes import FLAG, HIDDEN, MINE, SAFE
from gridsolve.mines.formats.dealt import check_size
from gridsolve.mines.formats.meanings import decode
from gridsolve.mines.formats.reading import Given, Reading
from gridsolve.mines.formats.sections import rows_after
from gridsolve.mines.formats.symbols import grid_of_rows
from gridsolve.mines.formats.text import without_emoji_marks

# `#` and the cross are flags that the end of the game showed to be wrong.
_MEANINGS = {
    **dict.fromkeys("U?⬜❓", (HIDDEN,)),
    **dict.fromkeys("F🚩", (FLAG,)),
    **dict.fromkeys("X@*💥💣", (MINE,)),
    **dict.fromkeys("#❌", (SAFE,)),
}


def is_board_file(text: str) -> bool:
    return ("[" in text and bool(re.search(r"(?mi)^[ \t]*\[(?:view|real)\]", text))) or (
        "MINESWEEPER-BOARD" in text[:200]
    )


def read_board_file(text: str, given: Given) -> Reading:
    """The view; where there is none, the real board with its mines shown.

    A section may have been copied without the lines above it.
    """
    text = without_emoji_marks(text)
    width, height, total = (_field(name, text) for name in ("columns", "rows", "mines"))
    if width is not None and height is not None:
        check_size(width, height)
    view, real = (_section(name, text, width, height, given) for name in ("view", "real"))
    shown = view or real
    if shown is None:
        raise InputError("a .board file needs a [view] or a [real] section")
    if view and real and view.cells.shape != real.cells.shape:
        raise InputError("the [view] and the [real] section differ in size")
    return shown._replace(
        total=total,
        layout=real.cells == MINE if real else None,
        spelling=shown.spelling and shown.spelling._replace(heading=_heading(shown, total)),
    )


def _heading(shown: Reading, total: int | None) -> str:
    if total is None:
        return "[view]\n"
    height, width = shown.cells.shape
    return (
        f"# MINESWEEPER-BOARD v0.1\n# Render: {_render(shown)}\nrows: {height}\n"
        f"columns: {width}\nmines: {total}\ngame_mode: classic\n[view]\n"
    )


def _render(reading: Reading) -> str:
    symbols = reading.spelling.legend if reading.spelling else ()
    return "ascii" if "".join(symbols).isascii() else "emoji"


def _field(name: str, text: str) -> int | None:
    match = re.search(rf"(?mi)^[ \t]*{name}[ \t]*:(.*)$", text)
    if match is None:
        return None
    if not re.fullmatch(r"[0-9]{1,18}", match[1].strip()):
        line = text.count("\n", 0, match.start()) + 1
        raise InputError(f"'{name}:' must be a whole number", line)
    return int(match[1].strip())


def _section(
    name: str, text: str, width: int | None, height: int | None, given: Given
) -> Reading | None:
    match = re.search(rf"(?mi)^[ \t]*\[{name}\][ \t]*$", text)
    if match is None:
        return None
    return decode(grid_of_rows(*rows_after(text, match.end(), width, height)), given, _MEANINGS)
