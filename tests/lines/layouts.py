"""The ways in which servers and write-ups draw a board. Each takes rows as `[z][y]` strings."""

import json


def nested(position, empty):
    width, height, depth = (*position.game.sides, 1)[:3]
    cells = iter(position.cells.replace(".", empty))
    return [
        ["".join(next(cells) for _ in range(width)) for _ in range(height)] for _ in range(depth)
    ]


def ruled(layer):
    rows = [" " + " | ".join(row) + " " for row in layer]
    return f"\n{'+'.join(['---'] * len(layer[0]))}\n".join(rows).split("\n")


def tight(layer):
    rows = ["|".join(row) for row in layer]
    return f"\n{'-' * len(rows[0])}\n".join(rows).split("\n")


def long_ruled(layer):
    """For three columns the rule has nine dashes: as many as a layer has cells."""
    rows = [" | ".join(row) for row in layer]
    rule = "-" * len(rows[0])
    return [rule, *(line for row in rows for line in (row, rule))]


def tall(layer):
    padding, rule = ("|".join([fill * 5] * len(layer[0])) for fill in " _")
    rows = ["|".join(f"  {cell}  " for cell in row) for row in layer]
    drawn = [line for row in rows for line in (padding, row, rule)]
    return [*drawn[:-1], padding]


def boxed(layer):
    rule = "  +" + "---+" * len(layer[0])
    rows = [f"{y} | " + " | ".join(row) + " |" for y, row in enumerate(layer)]
    return [rule, *(line for row in rows for line in (row, rule))]


def unicode_boxed(layer):
    return [line.replace("|", "│").replace("-+", "─┼").replace("--", "──") for line in boxed(layer)]


def framed(layer):
    rule = "+" + "-" * len(layer[0]) + "+"
    return [rule, *(f"|{row}|" for row in layer), rule]


def wide_framed(layer):
    return [f"| {' '.join(row)} |" for row in layer]


def headed(layer):
    heading = "  " + " ".join(str(x) for x in range(len(layer[0])))
    return [heading, *(f"{y} {' '.join(row)}" for y, row in enumerate(layer))]


def lettered(layer):
    heading = "   " + "   ".join(str(x + 1) for x in range(len(layer[0])))
    return [heading, *(f"{'ABCD'[y]}  {' | '.join(row)}" for y, row in enumerate(layer))]


def spaced(layer):
    return [" ".join(row) for row in layer]


def compact(layer):
    return list(layer)


def lower_case(layer):
    return [" ".join(row.lower()) for row in layer]


WITH_BLANKS = (
    ruled,
    long_ruled,
    tall,
    tight,
    boxed,
    unicode_boxed,
    framed,
    wide_framed,
    headed,
    lettered,
)
WITH_MARKS = (*WITH_BLANKS, spaced, compact, lower_case)


def stacked(blocks, title):
    return "\n\n".join(
        "\n".join([title.format(z)] * bool(title) + block) for z, block in enumerate(blocks)
    )


def side_by_side(blocks, title):
    span = max(map(len, blocks[0])) + 6
    blocks = [[title.format(z)] * bool(title) + block for z, block in enumerate(blocks)]
    return "\n".join("".join(part.ljust(span) for part in row) for row in zip(*blocks, strict=True))


def as_json(layers):
    return json.dumps({"board": [[list(row) for row in layer] for layer in layers]})
