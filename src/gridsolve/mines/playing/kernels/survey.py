# cython: infer_types=True
"""The risk of every unknown cell: each group is counted, then all are weighed by the total."""

import cython
from cython.cimports.gridsolve.grid.kernels.bits import lowest_bit
from cython.cimports.gridsolve.mines.counting.kernels.counter import box_odds
from cython.cimports.gridsolve.mines.counting.kernels.tally import (
    COUNTED,
    IMPRECISE,
    NO_SOLUTION,
    TOO_WIDE,
    Tally,
    Weighing,
)
from cython.cimports.gridsolve.mines.counting.kernels.weighing import weigh
from cython.cimports.gridsolve.mines.playing.kernels.census import look_up, make_room, open_census
from cython.cimports.gridsolve.mines.playing.kernels.frontier import (
    MOST_BOXES,
    MOST_CLUES,
    open_list,
    open_tracer,
    place_of,
    trace_group,
)
from cython.cimports.gridsolve.mines.playing.kernels.knowledge import (
    CLEAR,
    MINED,
    UNKNOWN,
    Knowledge,
    settle,
)
from cython.cimports.gridsolve.mines.playing.kernels.stock import Stock
from cython.cimports.gridsolve.mines.playing.kernels.survey import Patch, Survey, Surveyor
from cython.cimports.libc.math import ldexp

from gridsolve.grid.kernels import require_compiled

require_compiled(cython.compiled, __name__)


@cython.cfunc
@cython.exceptval(-1, check=False)
def open_survey(survey: cython.pointer[Survey], stock: Stock, size: cython.int) -> cython.int:
    open_list(cython.address(survey.frontier), stock, size)
    survey.risks = cython.cast(cython.p_double, stock.take(size, cython.sizeof(cython.double)))
    survey.patches = cython.cast(cython.pointer[Patch], stock.take(size // 2, cython.sizeof(Patch)))
    return 0


@cython.cfunc
@cython.exceptval(-1, check=False)
def open_surveyor(surveyor: cython.pointer[Surveyor], stock: Stock, size: cython.int) -> cython.int:
    open_tracer(cython.address(surveyor.tracer), stock, size)
    open_census(cython.address(surveyor.census), stock)
    groups = size // 2  # Each has a clue and a cell of its own.
    surveyor.tallies = cython.cast(cython.pointer[Tally], stock.take(groups, cython.sizeof(Tally)))
    pointers = stock.take(groups, cython.sizeof(cython.p_void))
    surveyor.weighed = cython.cast(cython.pointer[cython.pointer[Tally]], pointers)
    surveyor.outsides = cython.cast(cython.p_double, stock.take(size, cython.sizeof(cython.double)))
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def take_survey(
    surveyor: cython.pointer[Surveyor],
    known: cython.pointer[Knowledge],
    survey: cython.pointer[Survey],
) -> cython.int:
    """1 if some layout fits what is known, else 0. `deduce` must have run, and succeeded."""
    make_room(cython.address(surveyor.census))
    survey.frontier.count = survey.patch_count = surveyor.tracer.clues.count = 0
    surveyor.tracer.is_cut = False
    for word in range(known.size // 64 + 1):
        clues = known.active[word]
        while clues:
            clue: cython.int = word * 64 + lowest_bit(clues)
            clues &= clues - 1
            if (
                not known.unknowns[clue]
                or place_of(cython.address(surveyor.tracer.clues), clue) >= 0
            ):
                continue
            if _add_patch(surveyor, known, survey, clue) == NO_SOLUTION:
                return 0
    survey.interior = known.unknown_count - survey.frontier.count
    survey.is_exact = not surveyor.tracer.is_cut
    if _weigh_patches(surveyor, known, survey) == NO_SOLUTION:
        return 0
    odds = cython.declare(cython.double[MOST_BOXES])
    for i in range(survey.patch_count):
        box_odds(surveyor.tallies + i, odds)
        for place in range(survey.patches[i].first, survey.patches[i].last):
            survey.risks[place] = odds[surveyor.tracer.boxes[place]]
    return 1


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _add_patch(
    surveyor: cython.pointer[Surveyor],
    known: cython.pointer[Knowledge],
    survey: cython.pointer[Survey],
    clue: cython.int,
) -> cython.int:
    """Count the clue's group, or as much of it as can be counted."""
    tracer = cython.address(surveyor.tracer)
    tally: cython.pointer[Tally] = surveyor.tallies + survey.patch_count
    first, first_clue = survey.frontier.count, tracer.clues.count
    most_clues: cython.int = MOST_CLUES
    status: cython.int = TOO_WIDE
    while status == TOO_WIDE:
        survey.frontier.count, tracer.clues.count = first, first_clue
        trace_group(tracer, known, cython.address(survey.frontier), clue, most_clues)
        status = look_up(cython.address(surveyor.census), cython.address(tracer.group), tally)
        most_clues = tracer.group.constraints // 2
    if status == COUNTED:
        tally.outside = surveyor.outsides + first + survey.patch_count
        surveyor.weighed[survey.patch_count] = tally
        most: cython.int = tally.fewest + tally.length - 1
        survey.patches[survey.patch_count] = Patch(
            first, survey.frontier.count, tally.fewest, most, tally.weights[0]
        )
        survey.patch_count += 1
    return status


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _weigh_patches(
    surveyor: cython.pointer[Surveyor],
    known: cython.pointer[Knowledge],
    survey: cython.pointer[Survey],
) -> cython.int:
    whole = cython.declare(Weighing)
    status = weigh(
        cython.address(surveyor.census.work),
        surveyor.weighed,
        survey.patch_count,
        survey.interior + known.unseen,
        known.mines_left,
        cython.address(whole),
    )
    if status == IMPRECISE:  # Do without the total.
        survey.is_exact = False
        whole = Weighing(1, 0, (known.mines_left + 0.5) / (known.unknown_count + known.unseen + 1))
        for i in range(survey.frontier.count + survey.patch_count):
            surveyor.outsides[i] = 1
    survey.ways, survey.exponent = whole.ways, whole.exponent
    survey.interior_risk = whole.interior_odds
    return status


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def settle_forced(known: cython.pointer[Knowledge], survey: cython.pointer[Survey]) -> cython.bint:
    """Settle each cell whose risk is 0 or 1. False if there is none."""
    before = known.trail_length
    for place in range(survey.frontier.count):
        risk = survey.risks[place]
        if risk == 0 or risk == 1:
            settle(known, survey.frontier.cells[place], MINED if risk else CLEAR)
    if survey.interior and (survey.interior_risk == 0 or survey.interior_risk == 1):
        for cell in range(known.size):
            if known.state[cell] == UNKNOWN and place_of(cython.address(survey.frontier), cell) < 0:
                settle(known, cell, MINED if survey.interior_risk else CLEAR)
        survey.interior = 0
    return known.trail_length > before


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def layout_count(survey: cython.pointer[Survey]) -> cython.double:
    return ldexp(survey.ways, survey.exponent)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def share_of(part: cython.pointer[Survey], whole: cython.pointer[Survey]) -> cython.double:
    """The chance of the supposition that led from the survey `whole` to the survey `part`."""
    return min(ldexp(part.ways / whole.ways, part.exponent - whole.exponent), 1.0)
