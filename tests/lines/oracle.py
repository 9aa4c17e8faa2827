"""Slow, plain twins of the engine, and random positions to try it on."""

import random
from functools import cache

from gridsolve.lines import Position
from gridsolve.lines.geometry import geometry_of, indices


def random_position(game, stones, seed):
    """A position of `stones` random moves, or fewer if the game ends first."""
    generator = random.Random(seed)
    position = Position(game=game)
    for _ in range(stones):
        if position.is_over:
            break
        position = position.play(generator.choice(position.moves))
    return position


@cache
def minimax(position):
    if position.is_over:
        return position.margin
    values = [minimax(position.play(move)) for move in position.moves]
    return max(values) if position.turn == "X" else min(values)


def sign(value):
    return (value > 0) - (value < 0)


def alpha_beta(position):
    """The value by plain null-window searches, with no bound but the rules."""
    geometry = geometry_of(position.game)
    ends_at_first = position.game.scoring == "first"

    @cache
    def reaches(mine, theirs, target):
        if ends_at_first and geometry.completed(theirs):
            return target <= -1
        if mine | theirs == geometry.full:
            return len(geometry.completed(mine)) - len(geometry.completed(theirs)) >= target
        moves = indices(geometry.full & ~(mine | theirs))
        return any(not reaches(theirs, mine | 1 << move, 1 - target) for move in moves)

    if position.is_over:
        return position.margin
    mine, theirs = position.bitboards[:: 1 if position.turn == "X" else -1]
    value = 0
    while reaches(mine, theirs, value + 1):
        value += 1
    while not reaches(mine, theirs, value):
        value -= 1
    return value if position.turn == "X" else -value


def turned(position, symmetry):
    cells = dict(zip(symmetry, position.cells, strict=True))
    return Position("".join(cells[index] for index in sorted(cells)), game=position.game)
