"""Ways of playing that need no search. Each gives the moves that it likes equally, as indices.

`mine` and `theirs` are the bitboards of the side to move and of the other.
"""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from gridsolve.lines.geometry import Geometry, indices

Habit: TypeAlias = Callable[[Geometry, int, int], list[int]]


def any_cell(geometry: Geometry, mine: int, theirs: int) -> list[int]:
    return list(indices(geometry.full & ~(mine | theirs)))


def by_priority(geometry: Geometry, mine: int, theirs: int) -> list[int]:
    """The centre, the other layers' centres, the corners, the other layers' corners, the rest."""

    def rank(index: int) -> int:
        x, y, z = _places(geometry, index)
        if x == y == "middle":
            return 4 if z == "middle" else 3
        if x == y == "end":
            return 1 if z == "middle" else 2
        return 0

    return _largest({index: rank(index) for index in any_cell(geometry, mine, theirs)})


def by_weight(geometry: Geometry, mine: int, theirs: int) -> list[int]:
    """The largest sum of the weights of both sides' open lines."""
    sums = dict.fromkeys(any_cell(geometry, mine, theirs), 0)
    for index in sums:
        for line in geometry.through[index]:
            if not line & theirs:
                sums[index] += 1 << (line & mine).bit_count()
            if not line & mine:
                sums[index] += 1 << (line & theirs).bit_count()
    return _largest(sums)


def like_the_house(geometry: Geometry, mine: int, theirs: int) -> list[int]:
    """The opponent of the 3dttt server: the first of its six rules that applies.

    The server shuffles its favourite cells each round and takes the first that is free. That is a
    uniform choice among the free ones at every move, so no order needs to be kept.
    """
    gains, losses = _completing(geometry, mine, theirs), _completing(geometry, theirs, mine)
    for lines in (losses, gains):
        if max(lines.values(), default=0) >= 2:
            return _largest(lines)
    free = any_cell(geometry, mine, theirs)
    return list(gains or losses) or [i for i in free if _is_favourite(geometry, i)] or free


def _completing(geometry: Geometry, stones: int, blockers: int) -> dict[int, int]:
    """For each empty cell that would complete lines, how many."""
    counts: dict[int, int] = {}
    for line in geometry.lines:
        if not line & blockers and (missing := line & ~stones).bit_count() == 1:
            index = missing.bit_length() - 1
            counts[index] = counts.get(index, 0) + 1
    return counts


def _is_favourite(geometry: Geometry, index: int) -> bool:
    """The centre, the corners and the centres of the faces."""
    places = _places(geometry, index)[: len(geometry.game.sides)]
    return "middle" not in places or places.count("end") <= len(places) - 2


def _places(geometry: Geometry, index: int) -> list[str]:
    """Where a cell lies along x, y and z. A flat board is a middle layer."""
    along = zip(geometry.cells[index], geometry.game.sides, strict=True)
    return [*("end" if at in (0, side - 1) else "middle" for at, side in along), "middle"][:3]


def _largest(scores: Mapping[int, int]) -> list[int]:
    top = max(scores.values())
    return [index for index, score in scores.items() if score == top]
