"""The programs that the tic-tac-toe engine is measured against. They share none of its search."""

import numpy as np
from easyAI import Negamax, TranspositionTable, TwoPlayerGame

from gridsolve import lines
from gridsolve.lines.geometry import geometry_of, indices

WON = 10**6


class EasyCube(TwoPlayerGame):
    """3dttt for easyAI, on bitboards and with `unmake_move`, which is its quickest form."""

    def __init__(self, position: lines.Position) -> None:
        self.geometry = geometry_of(position.game)
        self.stones = [0, *position.bitboards]
        self.current_player = 1 if position.turn == "X" else 2

    def possible_moves(self) -> list[int]:
        return list(indices(self.geometry.full & ~(self.stones[1] | self.stones[2])))

    def make_move(self, move: int) -> None:
        self.stones[self.current_player] ^= 1 << move

    unmake_move = make_move

    def is_over(self) -> bool:
        return self.stones[1] | self.stones[2] == self.geometry.full

    def scoring(self) -> int:
        mine, theirs = (self.stones[side] for side in (self.current_player, self.opponent_index))
        return len(self.geometry.completed(mine)) - len(self.geometry.completed(theirs))

    def ttentry(self) -> tuple[int, int]:
        return self.stones[1], self.stones[2]


def easyai_value(position: lines.Position) -> int:
    search = Negamax(len(position.moves), tt=TranspositionTable())
    search(EasyCube(position))
    return round(search.alpha) * (1 if position.turn == "X" else -1)


class AlphaBeta(lines.Player):
    """Four plies of a `first` game, with the weights of the open lines at the leaves."""

    def __init__(self, game: lines.Game, seed: int, depth: int = 4) -> None:
        super().__init__("alpha-beta", seed=seed)
        self.geometry, self.depth, self.length = geometry_of(game), depth, game.length
        self.on_line = np.array(
            [[line >> cell & 1 for line in self.geometry.lines] for cell in range(game.size)]
        )

    def choices(self, position: lines.Position) -> list[tuple[int, ...]]:
        marks = np.array(list(position.cells))
        mine = self.on_line[marks == position.turn].sum(axis=0)
        theirs = self.on_line[marks != "."].sum(axis=0) - mine
        empty = np.flatnonzero(marks == ".")
        scores: dict[int, float] = {}
        for cell in empty[np.argsort(-self._leaves(mine, theirs, empty))]:
            floor = max(scores.values(), default=-np.inf) - 0.5  # Ties must come out exact.
            scores[cell] = self._after(mine, theirs, empty, cell, self.depth, floor, np.inf)
        top = max(scores.values())
        return [self.geometry.cells[cell] for cell, score in scores.items() if score == top]

    def _after(self, mine, theirs, empty, cell, depth, alpha, beta) -> float:
        mine = mine + self.on_line[cell]
        if mine.max() == self.length:
            return WON + depth
        return -self._score(theirs, mine, empty[empty != cell], depth - 1, -beta, -alpha)

    def _score(self, mine, theirs, empty, depth, alpha, beta) -> float:
        if not len(empty):
            return 0
        leaves = self._leaves(mine, theirs, empty)
        if depth == 1:
            return leaves.max()
        best = -np.inf
        for cell in empty[np.argsort(-leaves)]:
            best = max(best, self._after(mine, theirs, empty, cell, depth, max(alpha, best), beta))
            if best >= beta:
                break
        return best

    def _leaves(self, mine, theirs, empty):
        """The score after each move, all at once, in units of an empty line's weight."""
        my_weights, their_weights = (theirs == 0) << mine, (mine == 0) << theirs
        gains = my_weights + their_weights + WON * ((mine == self.length - 1) & (theirs == 0))
        scores = my_weights.sum() - their_weights.sum() + self.on_line[empty] @ gains
        return np.where(scores > WON // 2, WON + 1, scores)
