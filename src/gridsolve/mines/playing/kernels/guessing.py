# cython: infer_types=True
"""How a player chooses. What is provably right comes first, and judgement last:

1. a cell that is proved safe;
2. a sealed region, searched alone, since nothing elsewhere can help with it;
3. an unavoidable 50/50, which costs the same now as later;
4. the move that wins most layouts, once they are few enough to search;
5. cells that are either such a 50/50 or safe;
6. the best score from looking ahead.
"""

import cython
from cython.cimports.gridsolve.mines.playing.kernels.candidates import (
    demoted,
    enlist,
    fill_pool,
    is_above,
    safest_cell,
    shortlist,
)
from cython.cimports.gridsolve.mines.playing.kernels.endgame import begin_search, best_opening
from cython.cimports.gridsolve.mines.playing.kernels.guessing import IMPOSSIBLE, SETTLED_MORE, STUCK
from cython.cimports.gridsolve.mines.playing.kernels.knowledge import compare_clues, retire_clues
from cython.cimports.gridsolve.mines.playing.kernels.listing import (
    is_sealed,
    list_board,
    list_region,
)
from cython.cimports.gridsolve.mines.playing.kernels.lookahead import look_ahead
from cython.cimports.gridsolve.mines.playing.kernels.mind import (
    ENDGAME,
    FIFTY_FIFTY,
    LIKELY_PROGRESS,
    LOOK_AHEAD,
    MOST_CANDIDATES,
    REGION,
    SAFEST,
    Candidate,
    Choice,
    Mind,
)
from cython.cimports.gridsolve.mines.playing.kernels.survey import (
    risk_at,
    settle_forced,
    take_survey,
)
from cython.cimports.gridsolve.mines.playing.kernels.traps import weigh_traps

from gridsolve.grid.kernels import require_compiled

require_compiled(cython.compiled, __name__)

LONGEST_RECOUNTED_FRONTIER = cython.declare(cython.int, 2000)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def reconsider(mind: cython.pointer[Mind]) -> cython.int:
    """After `deduce`, try harder. The answer is SETTLED_MORE, STUCK or IMPOSSIBLE."""
    known, survey = cython.address(mind.known), cython.address(mind.plies[0].survey)
    if compare_clues(known):
        return SETTLED_MORE
    retire_clues(known)
    mind.real_length = known.trail_length
    if not take_survey(cython.address(mind.surveyor), known, survey):
        return IMPOSSIBLE
    return SETTLED_MORE if settle_forced(known, survey) else STUCK


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def choose_guess(mind: cython.pointer[Mind], choice: cython.pointer[Choice]) -> cython.int:
    """For a position with unknown cells, in which `reconsider` has just found nothing."""
    known, ply = cython.address(mind.known), cython.address(mind.plies[0])
    survey, end = cython.address(ply.survey), cython.address(mind.end)
    mind.note_count = 0
    if not mind.style.candidates:
        cell = safest_cell(known, survey)
        choice[0] = Choice(cell, SAFEST, 1 - risk_at(survey, cell))
        return 0
    if survey.is_exact and _search_a_region(mind, choice):
        return 0
    survey_options(mind)
    is_owed: cython.bint = ply.candidate_count > 0 and survey.is_exact
    is_even: cython.bint = is_owed and not is_above(ply.candidates[0].safety, 0.5)
    may_search: cython.bint = survey.is_exact and not is_even
    if may_search and list_board(end, known, survey) and _search(mind, ENDGAME, choice):
        return 0
    if not is_owed:
        shortlist(mind, ply, mind.style.candidates)
    reason = judge_candidates(mind)
    best = ply.candidates[0]
    choice[0] = Choice(best.cell, FIFTY_FIFTY if is_owed else reason, best.score)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def survey_options(mind: cython.pointer[Mind]) -> cython.int:
    """Fill the real position's pool and its shields. The owed cells are left as its candidates."""
    fill_pool(cython.address(mind.known), mind.plies)
    least_counted = mind.style.least_counted_trap if may_look_ahead(mind) else 1
    return weigh_traps(mind, mind.plies, least_counted)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def may_look_ahead(mind: cython.pointer[Mind]) -> cython.bint:
    survey = cython.address(mind.plies[0].survey)
    return survey.is_exact and survey.frontier.count <= LONGEST_RECOUNTED_FRONTIER


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _search_a_region(mind: cython.pointer[Mind], choice: cython.pointer[Choice]) -> cython.bint:
    known, survey = cython.address(mind.known), cython.address(mind.plies[0].survey)
    for i in range(survey.patch_count):
        patch = survey.patches + i
        if (
            is_sealed(known, survey, patch)
            and list_region(cython.address(mind.end), known, survey, patch)
            and _search(mind, REGION, choice)
        ):
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _search(
    mind: cython.pointer[Mind], reason: cython.int, choice: cython.pointer[Choice]
) -> cython.bint:
    """Search the layouts just listed. False if that takes too much work."""
    end = cython.address(mind.end)
    wins: cython.int = 0
    begin_search(end, mind.style.endgame_work)
    bit = best_opening(end, cython.address(wins))
    if bit >= 0:
        choice[0] = Choice(
            end.cells[bit], reason, wins / cython.cast(cython.double, end.layout_count)
        )
    return bit >= 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def judge_candidates(mind: cython.pointer[Mind]) -> cython.int:
    """Put the best candidate first, and give the reason.

    Look one move ahead from each, then further from fewer, which come ever closer.
    """
    if not (mind.style.depth and may_look_ahead(mind)):
        return LIKELY_PROGRESS
    ply = cython.address(mind.plies[0])
    _rescore(mind, ply.candidate_count, 1)
    finalists, margin = mind.style.finalists, mind.style.margin
    for depth in range(2, mind.style.depth + 1):
        close: cython.int = 1
        needed = ply.candidates[0].score * (1 - margin)
        while close < min(ply.candidate_count, finalists):
            if ply.candidates[close].score < needed:
                break
            close += 1
        if close > 1:
            _rescore(mind, close, depth)
        finalists, margin = finalists // 2, margin / 3
    return LOOK_AHEAD


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _rescore(mind: cython.pointer[Mind], count: cython.int, depth: cython.int) -> cython.int:
    """Keep the first `count` candidates, and put them in the order of their new scores."""
    ply = cython.address(mind.plies[0])
    ply.candidate_count = 0
    for i in range(count):
        candidate = ply.candidates[i]
        is_last_look: cython.bint = depth == mind.style.depth and i > 0 and not mind.notes
        score_candidate(
            mind, cython.address(candidate), depth, ply.candidates[0].score if is_last_look else 0
        )
        enlist(ply, candidate, MOST_CANDIDATES)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def score_candidate(
    mind: cython.pointer[Mind],
    candidate: cython.pointer[Candidate],
    depth: cython.int,
    to_beat: cython.double,
) -> cython.int:
    """A dead cell only risks the game for what could be assumed for nothing: that it is safe."""
    look_ahead(mind, 0, candidate, depth, 1, to_beat)
    if candidate.is_dead:
        candidate.score = demoted(candidate.score)
    return 0
