"""The moves of a bot that names cells: as the user gave them, or as the server's words suggest."""

from typing import Any

from gridsolve.grid.cells import whole_number
from gridsolve.remote import hints
from gridsolve.remote.settings import optional_text
from gridsolve.remote.templates import CellTemplate


class CellSpeller:
    """`inferred` is the bot's own record of guesses, which this adds to."""

    def __init__(
        self,
        move: str | None,
        origin: int | None,
        axes: int,
        inferred: dict[str, Any],
        mark_move: str | None = None,
    ) -> None:
        self._origin = None if origin is None else whole_number(origin, "--origin", 0)
        self._axes = axes
        self._inferred = inferred
        self._mark_move = mark_move
        self._move = self._template(move, self._origin, "--move")
        self._mark = self._template(mark_move, self._origin, "--mark-move")

    @property
    def can_mark(self) -> bool:
        return self._mark is not None

    def settle(self, text: str, usual: str, first_label: str | None = None) -> None:
        """With no --move, take it from the text that came with the first board."""
        if self._move is not None:
            return
        move = self._inferred["move"] = hints.cell_move(text, self._axes) or usual
        origin = self._origin
        if origin is None and (origin := hints.origin(text, first_label)) is not None:
            self._inferred["origin"] = origin
        self._move = self._template(move, origin, "--move")
        if self._mark_move is None and (mark_move := hints.mark_move(text, move)):
            self._mark_move = self._inferred["mark_move"] = mark_move
        self._mark = self._template(self._mark_move, origin, "--mark-move")

    def spell(self, cell: tuple[int, ...], sides: tuple[int, ...]) -> str:
        assert self._move is not None
        return self._move.fill(cell, sides)

    def spell_mark(self, cell: tuple[int, ...], sides: tuple[int, ...]) -> str:
        assert self._mark is not None
        return self._mark.fill(cell, sides)

    def _template(self, text: str | None, origin: int | None, flag: str) -> CellTemplate | None:
        text = optional_text(text, flag)
        return None if text is None else CellTemplate(text, origin, self._axes, flag)
