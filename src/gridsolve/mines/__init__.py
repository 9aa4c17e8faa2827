"""Minesweeper: solutions, exact odds, hints and play.

clue        an open cell's number: how many of its eight neighbours are mines
hidden      a cell that is not open, not a known mine and not flagged
total       the number of mines on the board, known ones included
constraint  what one clue says of its hidden neighbours
frontier    the hidden cells that touch a clue
box         frontier cells that touch the same clues
group       boxes that are linked, directly or not, by clues
solution    a choice of mine or safe for every hidden cell that meets every clue and the total
forced      the same in every solution
layout      where the mines of a game really are
"""

from typing import TYPE_CHECKING

from gridsolve.grid.lazy import lazy_exports

if TYPE_CHECKING:
    from gridsolve.mines.board import Board
    from gridsolve.mines.counting.chances import Odds, odds
    from gridsolve.mines.counting.tracker import OddsTracker
    from gridsolve.mines.formats import load
    from gridsolve.mines.logic.solving import Solution, solve
    from gridsolve.mines.playing.dealing import new
    from gridsolve.mines.playing.game import Game
    from gridsolve.mines.playing.players import Player, player
    from gridsolve.mines.playing.runs import Run, play
    from gridsolve.mines.teaching.hints import Hint, hint

__all__ = [
    "Board",
    "Game",
    "Hint",
    "Odds",
    "OddsTracker",
    "Player",
    "Run",
    "Solution",
    "hint",
    "load",
    "new",
    "odds",
    "play",
    "player",
    "solve",
]
__getattr__, __dir__ = lazy_exports(
    __name__,
    {
        "board": ["Board"],
        "counting.chances": ["Odds", "odds"],
        "playing.dealing": ["new"],
        "formats": ["load"],
        "playing.game": ["Game"],
        "teaching.hints": ["Hint", "hint"],
        "playing.players": ["Player", "player"],
        "playing.runs": ["Run", "play"],
        "logic.solving": ["Solution", "solve"],
        "counting.tracker": ["OddsTracker"],
    },
)
