"""A mock of the 3dttt server, from its recordings. Run as a program, it never flushes."""

import itertools
import random
import sys

CELLS = [(x, y, z) for z in range(3) for y in range(3) for x in range(3)]
LINES = [
    (a, b, c)
    for a, b, c in itertools.combinations(CELLS, 3)
    if all(p + r == 2 * q for p, q, r in zip(a, b, c, strict=True))
]
PROMPT = "Choose Wisely (x,y,z): "
SECRET = "The flag is: noughts and crosses in a box"


def count(stones, side):
    return sum(all(stones.get(cell) == side for cell in line) for line in LINES)


def draw(stones):
    text = ""
    for z in range(3):
        text += f" x 0   1   2    z={z}\ny\n"
        for y in range(3):
            a, b, c = (stones.get((x, y, z), " ") for x in range(3))
            text += f"{y}  {a} | {b} | {c} \n" + ("  ---+---+---\n" if y < 2 else "\n\n")
    return text + "".join(f"{side} Winning Rows: {count(stones, side)}\n" for side in "XO")


def at_random(stones, chance):
    return chance.choice([cell for cell in CELLS if cell not in stones])


def cube(wire, *, win=2, lose=5, secret=SECRET, refuses=lambda cell: False, reply=at_random):
    chance = random.Random(1)
    text, lead = "Welcome\n\nPlay well and play fast....\n\n", 0
    while -lose < lead < win:
        stones = {}
        while len(stones) < 27:
            line = wire.ask(text + draw(stones) + PROMPT)
            free = {"{},{},{}".format(*cell): cell for cell in CELLS if cell not in stones}
            while line not in free or refuses(free[line]):
                line = wire.ask(PROMPT)
            stones[free[line]], text = "X", ""
            if len(stones) < 27:
                stones[reply(stones, chance)] = "O"
        margin = count(stones, "X") - count(stones, "O")
        lead += (margin > 0) - (margin < 0)
        again = "Let's play again" if lead > -lose else ""
        text = f"{draw(stones)}You've won {lead} rounds...{again}\n\n"
    wire.send(text + (f"Just kidding...congrats!\n{secret}\n\n" if lead > 0 else "Play better!\n"))


class Console:
    def send(self, text):
        sys.stderr.write(text)

    def ask(self, text):
        return input(text)


if __name__ == "__main__":
    cube(Console())
