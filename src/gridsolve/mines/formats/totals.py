"""The mine total, where the words round a board state one."""

import re

import numpy as np
from numpy.typing import NDArray

from gridsolve.mines.codes import FLAG
from gridsolve.mines.formats.reading import Reading

_MINES = r"(?:mines?|bombs?)"
_LEFT = r"left|remaining|remain|to go"
_STATEMENT = (
    rf"(?i)(?<![\w.,/-])(?P<before>\d{{1,9}}) (?:hidden )?(?:mines|bombs)\b(?! ?[:=])"
    rf"(?P<still> (?:{_LEFT}))?"
    rf"|(?P<prefix>(?:{_LEFT})[ _]?)?(?:\b|(?<=_)|(?<=num)|(?<=total)){_MINES}"
    rf"(?:[ _]?(?:count|total|(?P<suffix>{_LEFT})))?[\"']? {{0,3}}[:=] {{0,8}}"
    r"(?P<after>\d{1,9})(?: ?/ ?(?P<out_of>\d{1,9}))?\b"
)
_ALL_MINES = rf"(?:(?:total|num|number of)[ _]?)?{_MINES}(?:[ _](?:count|total))?"
_DECLARATION = (
    rf"(?im)^[#\t ]*+(?:{_ALL_MINES}[\t ]*+[:=][\t ]*+([0-9]{{1,18}})"
    rf"|([0-9]{{1,18}})[\t ]++{_MINES}(?: in (?:all|total))?)[\t .]*+$"
)


def declared_total(text: str) -> int | None:
    """The total on a line that says nothing else, such as `mines: 10`, unless another differs."""
    if not any(word in text for word in ("ine", "INE", "omb", "OMB")):
        return None
    totals = {int(after or before) for after, before in re.findall(_DECLARATION, text)}
    return totals.pop() if len(totals) == 1 else None


def with_declared_total(reading: Reading, total: int) -> Reading:
    """The line is kept for writing the board back."""
    spelling = reading.spelling and reading.spelling._replace(heading=f"mines: {total}\n")
    return reading._replace(total=total, spelling=spelling).noting(total=total)


def stated_total(text: str, cells: NDArray[np.uint8]) -> int | None:
    """The last total that `text` states. Mines "left" are those that have no flag yet."""
    lowered = text.lower()
    if "mine" not in lowered and "bomb" not in lowered:
        return None
    for line in reversed(lowered.split("\n")):
        matches = list(re.finditer(_STATEMENT, line)) if "mine" in line or "bomb" in line else []
        if matches:
            match = matches[-1]
            if match["out_of"]:
                return int(match["out_of"])
            is_rest = match["still"] or match["prefix"] or match["suffix"]
            flags = int(np.count_nonzero(cells == FLAG)) if is_rest else 0
            return int(match["before"] or match["after"]) + flags
    return None
