"""Boards as other programs write them, by code that shares nothing with the readers."""

import json
from string import ascii_lowercase

import numpy as np

HIDDEN, MINE, FLAG, SAFE = 9, 10, 11, 12


def around(marked):
    padded = np.pad(marked, 1).astype(int)
    height, width = marked.shape
    return sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3)) - marked


def position(seed, width=12, height=9, flags=True):
    """A game under way, with a patch of zeros, and its mines."""
    rng = np.random.default_rng(seed)
    mines = rng.random((height, width)) < 0.17
    x, y = rng.integers(width - 5), rng.integers(height - 5)
    mines[y : y + 6, x : x + 6] = False
    clues = around(mines)
    is_open = ~mines & (rng.random(mines.shape) < 0.2)
    is_open[y + 2, x + 2] = True
    while (more := (around(is_open & (clues == 0)) > 0) & ~is_open).any():
        is_open |= more
    cells = np.where(is_open, clues, HIDDEN)
    if flags:
        cells[mines & (rng.random(mines.shape) < 0.3)] = FLAG
    return cells, mines


def spelled(cells, hidden="?", zero="0", flag="F", mine="*"):
    symbols = [zero, *"12345678", hidden, mine, flag]
    return [[symbols[code] for code in row] for row in cells]


def joined(rows, separator="", edge=""):
    return "".join(edge + separator.join(row) + edge + "\n" for row in rows)


def boxed(rows):
    """Letters across, numbers down, a rule after every row."""
    width = len(rows[0])
    rule = "   " + "-" * (4 * width + 1) + "\n"
    head = "     " + "   ".join(ascii_lowercase[:width]) + "\n"
    lines = (f"{y:2} | " + " | ".join(row) + " |\n" + rule for y, row in enumerate(rows, 1))
    return head + rule + "".join(lines)


def unicode_box(rows):
    def rule(left, middle, right):
        return "   " + left + middle.join(["───"] * len(rows[0])) + right + "\n"

    head = "   " + "".join(f"{x:^4}".rjust(4) for x in range(len(rows[0]))).replace(" 0", "  0", 1)
    lines = [f"{y:2} │ " + " │ ".join(row) + " │\n" for y, row in enumerate(rows)]
    return f"{head}\n" + rule(*"┌┬┐") + rule(*"├┼┤").join(lines) + rule(*"└┴┘")


def framed(rows):
    width = len(rows[0])
    rule = "   +" + "-" * (2 * width + 1) + "+\n"
    head = "     " + " ".join(str(x % 10) for x in range(width)) + "\n"
    return head + rule + "".join(f"{y:2} | {' '.join(r)} |\n" for y, r in enumerate(rows)) + rule


def bare_frame(rows):
    rule = "+" + "-" * len(rows[0]) + "+\n"
    return rule + joined(rows, edge="|") + rule


def numbered(rows):
    head = "  " + "".join(f"{x:3}" for x in range(len(rows[0]))) + "\n"
    return head + "".join(
        f"{y:2}" + "".join(f"{c:>3}" for c in r) + "\n" for y, r in enumerate(rows)
    )


def chess(rows):
    foot = "   " + " ".join(ascii_lowercase[: len(rows[0])].upper()) + "\n"
    return "".join(f"{len(rows) - y:2} {' '.join(row)}\n" for y, row in enumerate(rows)) + foot


def run_together(rows):
    width = len(rows[0])
    tens = "    " + "".join(str(x // 10 or " ") for x in range(width)) + "\n"
    units = "    " + "".join(str(x % 10) for x in range(width)) + "\n"
    return (
        tens * (width > 10) + units + "".join(f"{y:2}: {''.join(r)}\n" for y, r in enumerate(rows))
    )


def all_sides(rows):
    head = "   " + " ".join(ascii_lowercase[: len(rows[0])]) + "\n"
    return head + "".join(f"{y:2} {' '.join(r)} {y}\n" for y, r in enumerate(rows, 1)) + head


def lettered_rows(rows):
    head = "   " + "".join(f"{x:<3}" for x in range(1, len(rows[0]) + 1)) + "\n"
    letters = ascii_lowercase.upper()
    return head + "".join(f"{letters[y]}  {'  '.join(row)}\n" for y, row in enumerate(rows))


def markdown(rows):
    width = len(rows[0])
    head = "|   | " + " | ".join(map(str, range(width))) + " |\n" + "|---" * (width + 1) + "|\n"
    return head + "".join(f"| {y} | {' | '.join(row)} |\n" for y, row in enumerate(rows))


def spreadsheet(rows):
    head = "," + ",".join(map(str, range(len(rows[0])))) + "\n"
    return head + "".join(f"{y},{','.join(row)}\n" for y, row in enumerate(rows))


def bracketed(rows):
    return "".join("".join(f"[{cell}]" for cell in row) + "\n" for row in rows)


LAYOUTS = {
    "dense": joined,
    "spaces": lambda rows: joined(rows, " "),
    "commas": lambda rows: joined(rows, ","),
    "commas and spaces": lambda rows: joined(rows, ", "),
    "semicolons": lambda rows: joined(rows, ";"),
    "tabs": lambda rows: joined(rows, "\t"),
    "bars": lambda rows: joined(rows, "|", "|"),
    "inner bars": lambda rows: joined(rows, " | "),
    "printed lists": lambda rows: "".join(f"{row}\n" for row in rows),
    "json": json.dumps,
    **{
        layout.__name__: layout
        for layout in (
            *(boxed, unicode_box, framed, bare_frame, numbered, chess, run_together),
            *(all_sides, lettered_rows, markdown, spreadsheet, bracketed),
        )
    },
}
ALPHABETS = {
    "plain": {},
    "H": {"hidden": "H"},
    "hash and dot": {"hidden": "#", "zero": "."},
    "hash and space": {"hidden": "#", "zero": " "},
    "dot": {"hidden": "."},
    "dash and dot": {"hidden": "-", "zero": "."},
    "underscore": {"hidden": "_"},
    "blank": {"hidden": " "},
    "x and dot": {"hidden": "x", "zero": "."},
    "blocks": {"hidden": "■", "zero": "·", "flag": "⚑"},
}
