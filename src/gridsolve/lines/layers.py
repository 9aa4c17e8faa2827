"""A board as text: its layers side by side, with coordinates."""

from collections.abc import Callable, Sequence

from gridsolve.lines.game import Game, box_of

GAP = "    "
PAGE_WIDTH = 100


def layers_text(
    game: Game, labels: Sequence[str], paint: Callable[[int, str], str] = lambda index, text: text
) -> str:
    """One label to a cell. `paint(index, text)` may add colour once the text has its width.

    Layers that would not fit the page side by side are stacked.
    """
    width, height, depth = box_of(game)
    room = max(len(str(width - 1)), *map(len, labels))
    margin = len(str(height - 1))
    span = margin + 1 + width * (room + 1)

    def block(z: int) -> list[str]:
        title = [f"{' ' * (margin + 1 + room)}z={z}".ljust(span)] if len(game.sides) == 3 else []
        header = " " * (margin + 1) + "".join(f" {x:>{room}}" for x in range(width))
        starts = (((z * height) + y) * width for y in range(height))
        rows = (
            f"{y:>{margin}} "
            + "".join(" " + paint(i, labels[i].rjust(room)) for i in range(start, start + width))
            for y, start in enumerate(starts)
        )
        return [*title, header, *rows]

    blocks = [block(z) for z in range(depth)]
    if depth * (span + len(GAP)) > PAGE_WIDTH:
        return "\n\n".join("\n".join(row.rstrip() for row in rows) for rows in blocks)
    return "\n".join(GAP.join(parts).rstrip() for parts in zip(*blocks, strict=True))
