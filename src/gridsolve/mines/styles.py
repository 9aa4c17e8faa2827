"""The built-in players: one way of choosing, with more or less of it switched on."""

import threading
from dataclasses import asdict, dataclass

from gridsolve.grid.errors import LimitError
from gridsolve.mines.kernels.thinker import Thinker
from gridsolve.mines.setups import check_name

REASONS = ("safest", "likely-progress", "look-ahead", "fifty-fifty", "region", "endgame")
LARGEST_KEPT = 1_000_000  # cells


@dataclass(frozen=True, kw_only=True)
class Style:
    """Every budget counts work, never time, so a position always gets the same move."""

    version: int = 1  # raised whenever a change can alter a move; results files record it
    candidates: int = 0  # cells to consider; 0 just takes the safest
    cutoff: float = 0.88  # of the best first impression, below which a cell is not considered
    promise_weight: float = 0.2  # of the chance of progress, in a first impression
    trap_weight: float = 0.9  # how much of a likely 50/50's toll is believed
    least_counted_trap: float = 0.01  # a 50/50 less likely than this is only estimated
    second_share: float = 0.2  # of the second-safest cell, in the safety of the next move
    progress_bonus: float = 0.0  # for a position that has safe cells
    negligible: float = 0.01  # the chance of the highest clues, which are not supposed one by one
    depth: int = 0  # moves to look ahead
    finalists: int = 1  # candidates that are followed past the first move...
    margin: float = 0.0  # ...if they score within this share of the best
    replies: int = 1  # guesses tried in a supposed position
    endgame_layouts: int = 1000  # the most that are searched
    endgame_work: int = 2_000_000  # for one search, in layouts handled
    is_fitted: bool = False  # whether the network judges supposed positions


STYLES = {
    "safest": Style(),
    "fast": Style(candidates=1, least_counted_trap=0.1, endgame_layouts=100),
    "strong": Style(candidates=12, depth=1, progress_bonus=0.03),
    "best": Style(candidates=12, depth=1, progress_bonus=0.03, endgame_layouts=5000),
}


_latest = threading.local()


def thinker_for(player: str, width: int, height: int, total: int | None) -> Thinker:
    """This thread's thinker, which is kept between calls because it remembers counted groups."""
    key = STYLES[check_name(player, STYLES, "player")], width, height
    if width * height > LARGEST_KEPT:
        return new_thinker(*key)
    if getattr(_latest, "key", None) != key:
        _latest.thinker = new_thinker(*key)
        _latest.key = key
    thinker: Thinker = _latest.thinker
    return thinker


def new_thinker(style: Style, width: int, height: int, network: bytes | None = None) -> Thinker:
    try:
        return Thinker(width, height, asdict(style), network)
    except MemoryError:
        raise LimitError(f"there is not enough memory to play {width} x {height} cells") from None
