# cython: infer_types=True
"""What a supposed position is worth: the safety of its next move, or a fitted chance of winning.

The fitted chance is that safety times the output of a small network, which `tuning` trains by
self-play on the features listed in `describe`.
"""

import cython
from cython.cimports.gridsolve.grid.kernels.bits import lowest_bit, popcount
from cython.cimports.gridsolve.mines.kernels.evaluation import Outlook, next_safety
from cython.cimports.gridsolve.mines.kernels.knowledge import CLEAR, UNKNOWN, Knowledge
from cython.cimports.gridsolve.mines.kernels.mind import (
    FEATURES,
    FIRST_LAYER,
    SECOND_LAYER,
    Mind,
    Network,
)
from cython.cimports.gridsolve.mines.kernels.prospects import is_dead, promise
from cython.cimports.gridsolve.mines.kernels.survey import Survey, layout_count, risk_at
from cython.cimports.libc.math import log2, sqrt
from cython.cimports.libc.string import memcpy, memset

from gridsolve.grid.kernels import require_compiled

require_compiled(cython.compiled, __name__)

MOST_SAFE_CELLS = cython.declare(cython.int, 8)  # more are hardly better


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def look_around(mind: cython.pointer[Mind], survey: cython.pointer[Survey]) -> Outlook:
    """The survey's forced cells must have been settled."""
    known = cython.address(mind.known)
    outlook = cython.declare(Outlook)
    outlook.safe_count = 0
    for i in range(3):
        outlook.risks[i], outlook.cells[i] = 1, -1
    for i in range(mind.real_length, known.trail_length):
        outlook.safe_count += _is_live_safe(known, known.trail[i])
    if not known.unknown_count:
        outlook.safe_count = MOST_SAFE_CELLS
    if outlook.safe_count and not mind.network:
        return outlook
    for _ in range(min(survey.interior, 3)):
        _offer(cython.address(outlook), survey.interior_risk, -1)
    for place in range(survey.frontier.count):
        cell, risk = survey.frontier.cells[place], survey.risks[place]
        if 0 < risk < outlook.risks[2] and not is_dead(known, cell):
            _offer(cython.address(outlook), risk, cell)
    if outlook.risks[0] == 1:  # With no live cell, just one layout can be won.
        outlook.risks[0] = 1 - 1 / layout_count(survey)
    for i in range(1, 3):
        if outlook.risks[i] == 1:
            outlook.risks[i] = outlook.risks[i - 1]
    return outlook


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_live_safe(known: cython.pointer[Knowledge], cell: cython.int) -> cython.bint:
    return cell >= 0 and known.state[cell] == CLEAR and not is_dead(known, cell)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _offer(outlook: cython.pointer[Outlook], risk: cython.double, cell: cython.int) -> cython.void:
    for i in range(3):
        if risk < outlook.risks[i]:
            outlook.risks[i], risk = risk, outlook.risks[i]
            outlook.cells[i], cell = cell, outlook.cells[i]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def judge(
    mind: cython.pointer[Mind], survey: cython.pointer[Survey], outlook: cython.pointer[Outlook]
) -> cython.double:
    features = cython.declare(cython.float[FEATURES])
    if not mind.known.unknown_count and mind.network:
        return 1
    if mind.network:
        describe(mind, survey, outlook, features)
        return next_safety(outlook) * _run(mind.network, features)
    if outlook.safe_count:
        return 1 + mind.style.progress_bonus * (1 - 0.5 / outlook.safe_count)
    share = mind.style.second_share
    return 1 - (1 - share) * outlook.risks[0] - share * outlook.risks[1]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def describe(
    mind: cython.pointer[Mind],
    survey: cython.pointer[Survey],
    outlook: cython.pointer[Outlook],
    features: cython.p_float,
) -> cython.void:
    """Fill in `features`: safe cells 0-6, guesses 7-14, frontier 15-23, whole board 24-31."""
    known = cython.address(mind.known)
    memset(features, 0, FEATURES * cython.sizeof(cython.float))
    _describe_safe_cells(mind, survey, outlook, features)
    _describe_guesses(known, survey, outlook, features + 7)
    _describe_frontier(known, survey, features + 15)
    _describe_board(known, survey, features + 24)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_safe_cells(
    mind: cython.pointer[Mind],
    survey: cython.pointer[Survey],
    outlook: cython.pointer[Outlook],
    features: cython.p_float,
) -> cython.void:
    known = cython.address(mind.known)
    most_promise: cython.double = 0
    no_progress: cython.double = 1
    reach: cython.int = 0
    outward: cython.int = 0
    seen: cython.int = 0
    for i in range(mind.real_length, known.trail_length):
        cell = known.trail[i]
        if seen < MOST_SAFE_CELLS and _is_live_safe(known, cell):
            hope = promise(known, survey, cell)
            most_promise, no_progress = max(most_promise, hope), no_progress * (1 - hope)
            reach += popcount(known.unknowns[cell])
            outward += _interior_neighbours(known, cell)
            seen += 1
    features[0] = outlook.safe_count == 0
    features[1] = outlook.safe_count == 1
    features[2] = sqrt(min(outlook.safe_count, 2 * MOST_SAFE_CELLS))
    features[3] = most_promise
    features[4] = no_progress
    features[5] = sqrt(reach)
    features[6] = sqrt(outward)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_guesses(
    known: cython.pointer[Knowledge],
    survey: cython.pointer[Survey],
    outlook: cython.pointer[Outlook],
    features: cython.p_float,
) -> cython.void:
    """The three safest guesses, and how likely it is that one of them is needed and helps."""
    for i in range(3):
        features[i] = outlook.risks[i]
        if outlook.cells[i] >= 0:
            features[3 + i] = promise(known, survey, outlook.cells[i])
    features[6] = outlook.cells[0] < 0
    features[7] = 0 if outlook.safe_count else outlook.risks[0]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_frontier(
    known: cython.pointer[Knowledge], survey: cython.pointer[Survey], features: cython.p_float
) -> cython.void:
    cells: cython.int = 0
    outward: cython.int = 0
    doubt: cython.double = 0
    cramped: cython.double = 0
    cornered: cython.double = 0
    excess: cython.double = 0
    lows: cython.double = 0
    for place in range(survey.frontier.count):
        cell, risk = survey.frontier.cells[place], survey.risks[place]
        if known.state[cell] != UNKNOWN:
            continue
        room = popcount(known.unknowns[cell])
        variance = risk * (1 - risk)
        cells += 1
        doubt += variance
        cramped += variance if room <= 4 else 0
        cornered += variance if room <= 2 else 0
        excess += risk - 0.2
        lows += max(0.2 - risk, 0.0)
        outward += _interior_neighbours(known, cell) > 0
    features[0] = sqrt(cells)
    features[1] = doubt
    features[2] = cramped
    features[3] = cornered
    features[4] = excess
    features[5] = sqrt(lows)
    features[6] = sqrt(outward)
    features[7] = survey.patch_count
    features[8] = _likely_traps(known, survey)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _interior_neighbours(known: cython.pointer[Knowledge], cell: cython.int) -> cython.int:
    count: cython.int = 0
    mask: cython.uint = known.unknowns[cell]
    while mask:
        count += not known.clues[cell + known.steps[lowest_bit(mask)]]
        mask &= mask - 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _likely_traps(
    known: cython.pointer[Knowledge], survey: cython.pointer[Survey]
) -> cython.double:
    """Roughly how many frontier pairs will prove to be 50/50s."""
    count: cython.double = 0
    for place in range(survey.frontier.count):
        cell, risk = survey.frontier.cells[place], survey.risks[place]
        if known.state[cell] != UNKNOWN:
            continue
        right, below = cell + 1, cell + known.stride
        if known.unknowns[cell] & 0x10 and not (
            known.clues[cell] & 0x29 | known.clues[right] & 0x94
        ):
            count += risk * _mined(known, survey, cell, 0x29) * _mined(known, survey, right, 0x94)
        if known.unknowns[cell] & 0x40 and not (
            known.clues[cell] & 0x07 | known.clues[below] & 0xE0
        ):
            count += risk * _mined(known, survey, cell, 0x07) * _mined(known, survey, below, 0xE0)
    return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mined(
    known: cython.pointer[Knowledge],
    survey: cython.pointer[Survey],
    cell: cython.int,
    flanks: cython.uint,
) -> cython.double:
    chance: cython.double = 1
    while flanks:
        flank: cython.int = cell + known.steps[lowest_bit(flanks)]
        flanks &= flanks - 1
        if known.state[flank] == CLEAR:
            return 0
        if known.state[flank] == UNKNOWN:
            chance *= risk_at(survey, flank)
    return chance


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_board(
    known: cython.pointer[Knowledge], survey: cython.pointer[Survey], features: cython.p_float
) -> cython.void:
    bits = max(log2(survey.ways) + survey.exponent, 0.0)
    first: cython.int = known.stride + 1
    last: cython.int = known.size - known.stride - 2
    rim: cython.int = 0
    for x in range(known.width):
        rim += (known.state[first + x] == UNKNOWN) + (known.state[last - x] == UNKNOWN)
    for y in range(known.height):
        down: cython.int = y * known.stride
        rim += (known.state[first + down] == UNKNOWN) + (known.state[last - down] == UNKNOWN)
    features[0] = sqrt(known.unknown_count)
    features[1] = sqrt(known.mines_left)
    features[2] = sqrt(survey.interior)
    features[3] = (
        survey.interior_risk if survey.interior else known.mines_left / (known.unknown_count + 1.0)
    )
    features[4] = sqrt(bits)
    features[5] = 8 / (8 + bits)
    features[6] = sqrt(rim)
    features[7] = (
        _is_untouched(known, first)
        + _is_untouched(known, first + known.width - 1)
        + _is_untouched(known, last - known.width + 1)
        + _is_untouched(known, last)
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_untouched(known: cython.pointer[Knowledge], corner: cython.int) -> cython.int:
    return known.state[corner] == UNKNOWN and popcount(known.unknowns[corner]) == 3


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _run(network: cython.pointer[Network], features: cython.p_float) -> cython.double:
    """Two layers of rectified units, and a sum over the second layer and the features."""
    first = cython.declare(cython.float[FIRST_LAYER])
    second = cython.declare(cython.float[SECOND_LAYER])
    memcpy(first, network.first[FEATURES], cython.sizeof(first))
    memcpy(second, network.second[FIRST_LAYER], cython.sizeof(second))
    output: cython.float = network.last[SECOND_LAYER + FEATURES]
    for i in range(FEATURES):
        output += features[i] * network.last[SECOND_LAYER + i]
        for j in range(FIRST_LAYER):
            first[j] += features[i] * network.first[i][j]
    for i in range(FIRST_LAYER):
        active: cython.float = first[i] * (first[i] > 0)
        for j in range(SECOND_LAYER):
            second[j] += active * network.second[i][j]
    for i in range(SECOND_LAYER):
        output += second[i] * (second[i] > 0) * network.last[i]
    return max(output, 0.01)
