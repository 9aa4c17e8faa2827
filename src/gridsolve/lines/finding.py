"""Whole boards, found among banners, prompts and boards that were cut short."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from gridsolve.lines.game import Game, GameLike, as_game, box_of
from gridsolve.lines.rows import LAYER_LABEL, RULES, STONES, Row, rows_in

MOST_LINES_BETWEEN_ROWS = 3
MOST_LINES_BETWEEN_LAYERS = 12
NUMBERED = "1"  # Stands for empty cells that show their own number.


class Drawn(NamedTuple):
    """A board in a text: its cells in the text form, its layout, and where it lies.

    `end` is the offset just past its last row. `rival` is what the cells would be if each line
    were a layer, where the spacing leaves that open.
    """

    cells: str
    format: str
    rows: Sequence[Row]
    end: int
    rival: str | None = None


def find_board(text: str, game: GameLike = "3dttt") -> Drawn | None:
    """The latest complete board in clean text."""
    boards = find_boards(text, game)
    return boards[-1] if boards else None


def find_boards(text: str, game: GameLike = "3dttt") -> list[Drawn]:
    """Every complete board in clean text, in order."""
    return Page(text, as_game(game)).boards()


class Page:
    """A text, with those of its lines that could be rows."""

    def __init__(self, text: str, game: Game) -> None:
        self.game = game
        self.lines = text.split("\n")
        self.ends = list(accumulate(len(line) + 1 for line in self.lines))
        self.rows = rows_in(self.lines, game)

    def boards(self) -> list[Drawn]:
        """Each way of drawing is tried in turn; a later one gets only the lines left over."""
        found: list[Drawn] = []
        for rows in self._rows_by_style():
            is_other_size = bool(found) and len(found[0].rows[0].cells) != len(rows[0].cells)
            if is_other_size and all(set(row.cells) <= set(RULES) for row in rows):
                continue
            ends = [board.rows[-1].line for board in found]
            fresh = []
            for board in self._boards_of(rows):
                next_one = bisect_left(ends, board.rows[0].line)
                if next_one == len(ends) or found[next_one].rows[0].line > board.rows[-1].line:
                    fresh.append(board)
            found = sorted(found + fresh, key=lambda board: board.end)
        return found

    def _rows_by_style(self) -> list[list[Row]]:
        """Rows of one size and one mark for an empty cell, the likeliest style first."""
        marks = [{NUMBERED if c.isdecimal() else c for c in row.cells} for row in self.rows]
        styles: dict[tuple[str, int], list[Row]] = defaultdict(list)
        beside_stones = set()
        for empty in sorted(set(" ").union(*marks) - set(STONES)):
            for row, used in zip(self.rows, marks, strict=True):
                if used <= {empty, *STONES}:
                    styles[empty, len(row.cells)].append(row)
                    if empty in used and len(used) > 1:
                        beside_stones.add((empty, len(row.cells)))

        def doubt(style: tuple[str, int]) -> tuple[bool, bool, bool, int]:
            empty, size = style
            may_be_rules = empty in RULES
            return (
                style not in beside_stones,
                may_be_rules,
                empty == " ",
                size if may_be_rules else -size,
            )

        return [styles[style] for style in sorted(styles, key=doubt)]

    def _boards_of(self, rows: list[Row]) -> Iterator[Drawn]:
        count = self.game.size // len(rows[0].cells)
        start = 0
        while start + count <= len(rows):
            floor = rows[start - 1].line + 1 if start else 0
            board = self._board(rows[start : start + count], floor, is_alone=len(rows) == count)
            if board:
                yield board
            start += count if board else 1

    def _board(self, rows: list[Row], floor: int, is_alone: bool) -> Drawn | None:
        """The board that `rows` make, if they belong together. Its titles start at `floor`."""
        width, height, depth = box_of(self.game)
        size = len(rows[0].cells)
        above = "\n".join(self.lines[max(floor, rows[0].line - 5) : rows[0].line])
        labels = [int(label) for label in LAYER_LABEL.findall(above)][-depth:]
        has_titles = len(labels) == depth
        spacings = {row.spacing for row in rows}
        is_beside = size == width * depth and (height != depth or spacings != {"together"})
        rival = None
        if depth > 1 and is_beside and len(rows) > 1:
            format, layers = "side-by-side", self._beside(rows)
            if "unclear" in spacings and height == depth and not has_titles:
                rival = self._text([cell for row in rows for cell in row.cells])
        elif len(rows) == 1:
            format, labels = "string", []
            layers = [] if self._is_in_drawing(rows[0]) else [list(rows[0].cells)]
        else:
            groups = _chunks(rows, len(rows) // depth)
            format, layers = "stacked", self._stacked(groups, is_alone)
            labels = self._labels(groups, floor) if layers else []
        if not layers or (cells := self._text(_in_order(layers, labels))) is None:
            return None
        return Drawn(cells, format, rows, self.ends[rows[-1].line] - 1, rival)

    def _is_in_drawing(self, row: Row) -> bool:
        """Whether a line that has the cells of a whole board shares its bars with a neighbour."""
        around = self.lines[max(0, row.line - 1) : row.line + 2]
        is_one_row = self.game.size == self.game.sides[0] * box_of(self.game)[2]
        return (
            not is_one_row
            and "|" in self.lines[row.line]
            and sum("|" in line for line in around) > 1
        )

    def _beside(self, rows: list[Row]) -> list[list[str]]:
        width, _, depth = box_of(self.game)
        if not self._is_even([rows]):
            return []
        return [
            [cell for row in rows for cell in row.cells[z * width : (z + 1) * width]]
            for z in range(depth)
        ]

    def _stacked(self, groups: list[list[Row]], is_alone: bool) -> list[list[str]]:
        """Layers belong together if the same parts them. A lone board may be spaced by hand."""
        gaps = [self._between(upper[-1], lower[0]) for upper, lower in pairwise(groups)]
        if not self._is_even(groups) or any(len(gap) > MOST_LINES_BETWEEN_LAYERS for gap in gaps):
            return []
        shapes = {tuple(not line.strip() for line in gap) for gap in gaps}
        wordings = {sum(map(_has_words, gap)) for gap in gaps}
        if len(wordings) > 1 or (len(shapes) > 1 and not is_alone):
            return []
        return [[cell for row in group for cell in row.cells] for group in groups]

    def _is_even(self, groups: list[list[Row]]) -> bool:
        """Whether the rows within each layer are evenly spaced, with only rules between them."""
        pairs = [pair for group in groups for pair in pairwise(group)]
        steps = {lower.line - upper.line - 1 for upper, lower in pairs}
        if len(steps) > 1 or max(steps, default=0) > MOST_LINES_BETWEEN_ROWS:
            return False
        return not any(_has_words(line) for pair in pairs for line in self._between(*pair))

    def _between(self, upper: Row, lower: Row) -> list[str]:
        start = upper.line + 1
        return self.lines[start : min(lower.line, start + MOST_LINES_BETWEEN_LAYERS + 1)]

    def _labels(self, groups: list[list[Row]], floor: int) -> list[int]:
        """The number that stands above or beside each stacked layer that has one."""
        labels = []
        for group in groups:
            start, floor = max(floor, group[0].line - 5), group[-1].line + 1
            labels += LAYER_LABEL.findall("\n".join(self.lines[start:floor]))[-1:]
        return [int(label) for label in labels]

    def _text(self, cells: list[str]) -> str | None:
        """The text form, unless numbers in the cells are not those of a numbered board."""
        width, height, _ = box_of(self.game)
        numbers = [(index, int(cell)) for index, cell in enumerate(cells) if cell.isdecimal()]
        is_numbered = any(
            all(number == index % period + first for index, number in numbers)
            for period in (self.game.size, width * height)
            for first in (0, 1)
        )
        if not cells or not is_numbered:
            return None
        return "".join(cell if cell in STONES else "." for cell in cells)


def _in_order(layers: list[list[str]], labels: list[int]) -> list[str]:
    """The cells, lowest label first. Labels out of step show layers of different boards."""
    steps = {after - before for before, after in pairwise(labels)}
    if len(labels) == len(layers) > 1 and steps not in ({1}, {-1}):
        return []
    is_reversed = len(labels) == len(layers) and steps == {-1}
    return [cell for layer in (layers[::-1] if is_reversed else layers) for cell in layer]


def _chunks(rows: list[Row], size: int) -> list[list[Row]]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def _has_words(line: str) -> bool:
    return re.search(r"[^\W\d_]{2}", line) is not None
