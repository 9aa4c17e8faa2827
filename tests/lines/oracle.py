"""Slow, plain twins of the engine, and random positions to try it on."""

import random
from functools import cache

from gridsolve.lines import Position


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
