# cython: infer_types=True
"""A player's mind for boards of one size, as Python sees it. One thread may use it at a time."""

from typing import Any

import cython
import numpy as np
from cython.cimports.gridsolve.mines.playing.kernels.candidates import (
    fill_pool,
    first_impression,
    safest_cell,
    shortlist,
)
from cython.cimports.gridsolve.mines.playing.kernels.census import close_census
from cython.cimports.gridsolve.mines.playing.kernels.endgame import (
    begin_search,
    best_opening,
    open_endgame,
    wins_by_opening,
)
from cython.cimports.gridsolve.mines.playing.kernels.frontier import append, open_list, place_of
from cython.cimports.gridsolve.mines.playing.kernels.guessing import (
    IMPOSSIBLE,
    SETTLED_MORE,
    STUCK,
    choose_guess,
    judge_candidates,
    may_look_ahead,
    reconsider,
    score_candidate,
    survey_options,
)
from cython.cimports.gridsolve.mines.playing.kernels.knowledge import (
    ABSENT,
    CLEAR,
    MINED,
    UNKNOWN,
    deduce,
    forget,
    open_knowledge,
    settle,
    show,
)
from cython.cimports.gridsolve.mines.playing.kernels.listing import (
    is_sealed,
    list_board,
    list_region,
)
from cython.cimports.gridsolve.mines.playing.kernels.mind import (
    MOST_CANDIDATES,
    MOST_NOTES,
    MOST_PLIES,
    Candidate,
    Choice,
    Mind,
    Network,
    Note,
    Style,
)
from cython.cimports.gridsolve.mines.playing.kernels.stock import Stock
from cython.cimports.gridsolve.mines.playing.kernels.survey import (
    open_survey,
    open_surveyor,
    risk_at,
)
from cython.cimports.gridsolve.mines.playing.kernels.traps import weigh_traps
from cython.cimports.libc.string import memcpy
from numpy.typing import NDArray

from gridsolve.grid.clock import checkpoint
from gridsolve.grid.kernels import require_compiled
from gridsolve.mines import codes

require_compiled(cython.compiled, __name__)

MINE = cython.declare(cython.int, codes.MINE)
SAFE = cython.declare(cython.int, codes.SAFE)


@cython.no_gc  # The collector could free the stock before `__dealloc__` reads it.
@cython.cclass
class Thinker:
    def __init__(
        self, width: cython.int, height: cython.int, style: Style, network: bytes | None
    ) -> None:
        if style.depth >= MOST_PLIES or max(style.candidates, style.replies) > MOST_CANDIDATES:
            raise ValueError("this style looks further than there is room for")
        stock: Stock = Stock()
        mind = cython.cast(cython.pointer[Mind], stock.take(1, cython.sizeof(Mind)))
        self.stock = stock
        self.mind = mind
        mind.style = style
        open_knowledge(cython.address(mind.known), stock, width, height)
        size = mind.known.size
        open_surveyor(cython.address(mind.surveyor), stock, size)
        open_endgame(cython.address(mind.end), stock, style.endgame_layouts)
        for i in range(max(style.depth, 1) + 1):
            open_survey(cython.address(mind.plies[i].survey), stock, size)
            open_list(cython.address(mind.plies[i].pool), stock, size)
            mind.plies[i].shields = cython.cast(cython.p_double, stock.take(size, 8))
        if network is not None:
            if len(network) != cython.sizeof(Network):
                raise ValueError("the network has another shape")
            mind.network = cython.cast(cython.pointer[Network], stock.take(1, len(network)))
            memcpy(mind.network, cython.cast(cython.p_char, network), len(network))

    def __dealloc__(self) -> None:
        if self.mind:
            close_census(cython.address(self.mind.surveyor.census))

    @cython.cfunc
    def _place(self, cell: cython.int) -> tuple:
        return cell % self.mind.known.stride - 1, cell // self.mind.known.stride - 1

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def _cell(self, x: cython.int, y: cython.int) -> cython.int:
        if not (0 <= x < self.mind.known.width and 0 <= y < self.mind.known.height):
            raise IndexError((x, y))
        return (y + 1) * self.mind.known.stride + x + 1

    def study(self, screen: cython.const[cython.uchar][:, ::1], total: cython.int) -> bool:
        """Settle all that can be proved. False if no layout fits. A `total` of -1 is not known."""
        mind, known = self.mind, cython.address(self.mind.known)
        if screen.shape[0] != known.height or screen.shape[1] != known.width:
            raise ValueError("the screen has another size")
        with cython.nogil:
            _read_screen(mind, cython.address(screen[0, 0]), total)
        status: cython.int = SETTLED_MORE
        while status == SETTLED_MORE:
            checkpoint()
            with cython.nogil:
                status = reconsider(mind) if deduce(known) else IMPOSSIBLE
        return status == STUCK

    def safe_cells(self) -> list[tuple[int, int]]:
        """The hidden cells that are proved safe, in reading order."""
        known = cython.address(self.mind.known)
        return [self._place(cell) for cell in range(known.size) if known.state[cell] == CLEAR]

    def unknown_count(self) -> int:
        return self.mind.known.unknown_count

    def is_exact(self) -> bool:
        return self.mind.plies[0].survey.is_exact

    def risk(self, x: cython.int, y: cython.int) -> float:
        cell = self._cell(x, y)
        if self.mind.known.state[cell] != UNKNOWN:
            return float(self.mind.known.state[cell] == MINED)
        return risk_at(cython.address(self.mind.plies[0].survey), cell)

    # The methods below need a position with unknown cells and no safe one.

    def safest(self) -> tuple[int, int]:
        mind = self.mind
        return self._place(
            safest_cell(cython.address(mind.known), cython.address(mind.plies[0].survey))
        )

    def guess(self) -> tuple[tuple[int, int], int, float]:
        """The cell, the number of the reason, and the cell's score by that reason's measure."""
        choice = cython.declare(Choice)
        with cython.nogil:
            choose_guess(self.mind, cython.address(choice))
        return self._place(choice.cell), choice.reason, choice.score

    def appraise(self, x: cython.int, y: cython.int) -> dict[str, Any]:
        """An unknown cell as a `Candidate`, looked at as deeply as the player's own finalists."""
        mind, cell = self.mind, self._cell(x, y)
        ply = cython.address(mind.plies[0])
        mind.note_count = 0
        negligible, mind.style.negligible = mind.style.negligible, 0
        try:
            with cython.nogil:
                fill_pool(cython.address(mind.known), ply)
                if place_of(cython.address(ply.pool), cell) < 0:
                    ply.shields[ply.pool.count] = 1
                    append(cython.address(ply.pool), cell)
                weigh_traps(mind, ply, mind.style.least_counted_trap if may_look_ahead(mind) else 1)
                candidate: Candidate = first_impression(
                    mind, ply, place_of(cython.address(ply.pool), cell)
                )
                if may_look_ahead(mind):
                    score_candidate(mind, cython.address(candidate), max(mind.style.depth, 1), 0)
        finally:
            mind.style.negligible = negligible
        owed = [ply.candidates[i].cell for i in range(ply.candidate_count)]
        fields: dict = candidate
        return fields | {"is_owed": cell in owed, "is_counted": may_look_ahead(mind)}

    def win_chance(self, x: cython.int, y: cython.int) -> float | None:
        """The chance of winning the game by opening an unknown cell, if search can tell."""
        mind, cell = self.mind, self._cell(x, y)
        survey = cython.address(mind.plies[0].survey)
        if survey.is_exact and list_board(
            cython.address(mind.end), cython.address(mind.known), survey
        ):
            return _searched_chance(mind, cell)
        return None

    def region_chance(self, x: cython.int, y: cython.int) -> float | None:
        """The chance of clearing the sealed region that the cell lies in, if there is one."""
        mind, cell = self.mind, self._cell(x, y)
        known, survey = cython.address(mind.known), cython.address(mind.plies[0].survey)
        place = place_of(cython.address(survey.frontier), cell)
        for i in range(survey.patch_count if survey.is_exact else 0):
            patch = survey.patches + i
            if (
                patch.first <= place < patch.last
                and is_sealed(known, survey, patch)
                and list_region(cython.address(mind.end), known, survey, patch)
            ):
                return _searched_chance(mind, cell)
        return None

    def best_region_chance(self, x: cython.int, y: cython.int) -> float | None:
        """The same for the best cell of that region."""
        if self.region_chance(x, y) is None:
            return None
        end = cython.address(self.mind.end)
        wins: cython.int = 0
        begin_search(end, self.mind.style.endgame_work)
        bit = best_opening(end, cython.address(wins))
        return None if bit < 0 else wins / cython.cast(cython.double, end.layout_count)

    def best_score(self) -> float:
        """The highest score among the cells that are not certain 50/50s."""
        mind = self.mind
        ply = cython.address(mind.plies[0])
        with cython.nogil:
            survey_options(mind)
            for i in range(ply.candidate_count):
                ply.shields[place_of(cython.address(ply.pool), ply.candidates[i].cell)] = 1
            shortlist(mind, ply, max(mind.style.candidates, 1))
            judge_candidates(mind)
        return self.appraise(*self._place(ply.candidates[0].cell))["score"]

    def keep_notes(self) -> None:
        """From now on, note each position that the look-ahead judges. For the tuner."""
        notes = self.stock.take(MOST_NOTES, cython.sizeof(Note))
        self.mind.notes = cython.cast(cython.pointer[Note], notes)

    def notes(self) -> tuple[bytes, list[dict[str, Any]], float]:
        """Of the last guess: the `Note`s, the candidates, and the chance to survive all traps."""
        mind = self.mind
        notes = cython.cast(cython.p_char, mind.notes)[: mind.note_count * cython.sizeof(Note)]
        candidates = [mind.plies[0].candidates[i] for i in range(mind.plies[0].candidate_count)]
        return notes, candidates, mind.plies[0].trap_survival

    def order_of_events(self) -> NDArray[np.intc]:
        """The cells as they were opened or proved mines, each by its place in reading order."""
        known = cython.address(self.mind.known)
        order = np.empty(known.trail_length, np.intc)
        places: cython.int[::1] = order
        count: cython.int = 0
        for i in range(known.trail_length):
            cell: cython.int = max(known.trail[i], ~known.trail[i])
            if known.trail[i] < 0 or known.state[cell] == MINED:
                places[count] = (cell // known.stride - 1) * known.width + cell % known.stride - 1
                count += 1
        return order[:count]

    def screen(self) -> NDArray[np.uint8]:
        """What is known as a board's codes, with the mines that are proved."""
        known = cython.address(self.mind.known)
        screen = np.full((known.height, known.width), codes.HIDDEN, np.uint8)
        cells: cython.uchar[:, ::1] = screen
        for y in range(known.height):
            for x in range(known.width):
                cell: cython.int = (y + 1) * known.stride + x + 1
                if known.state[cell] == MINED:
                    cells[y, x] = MINE
                elif known.state[cell] != UNKNOWN:
                    cells[y, x] = known.needs[cell]
                    for way in range(8):
                        cells[y, x] += known.state[cell + known.steps[way]] == MINED
        return screen


@cython.cfunc
def _searched_chance(mind: cython.pointer[Mind], cell: cython.int) -> float | None:
    end = cython.address(mind.end)
    bit: cython.int = 0
    while end.cells[bit] != cell:
        bit += 1
    with cython.nogil:
        begin_search(end, 4 * mind.style.endgame_work)
        wins = wins_by_opening(end, bit)
    return None if wins < 0 else wins / cython.cast(cython.double, end.layout_count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_screen(
    mind: cython.pointer[Mind], screen: cython.p_const_uchar, total: cython.int
) -> cython.void:
    """A flag is only someone's belief, so its cell stays unknown."""
    known = cython.address(mind.known)
    forget(known, total)
    for y in range(known.height):
        for x in range(known.width):
            code: cython.int = screen[y * known.width + x]
            cell: cython.int = (y + 1) * known.stride + x + 1
            if code <= 8:
                settle(known, cell, CLEAR)
                show(known, cell, code)
            elif code in (MINE, SAFE):
                settle(known, cell, MINED if code == MINE else ABSENT)
    if total < 0:
        # One cell in five is a mine, in a world so large that any number of them fits the board.
        known.unseen = max(5 * known.unknown_count, 500)
        known.mines_left = (known.unknown_count + known.unseen) // 5
