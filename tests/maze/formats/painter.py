"""Pictures of carved mazes, as people's programs draw them."""

import io

from PIL import Image, ImageDraw


def paint(
    carved,
    wall=2,
    corridor=14,
    margin=0,
    ink="black",
    paper="white",
    page=None,
    marks=("lime", "red"),
    title=None,
):
    """Walls and corridors in turn, with a dot on each marker. `page` is the margin's colour."""

    def edge(at):
        return margin + (at + 1) // 2 * wall + at // 2 * corridor

    size = edge(carved.width) + margin, edge(carved.height) + margin
    picture = Image.new("RGBA", size, page or paper)
    pen = ImageDraw.Draw(picture)
    for y, row in enumerate(carved.rows):
        for x, tile in enumerate(row):
            box = edge(x), edge(y), edge(x + 1) - 1, edge(y + 1) - 1
            pen.rectangle(box, ink if tile == "#" else paper)
            if tile in "SE":
                inset = corridor // 5
                dot = box[0] + inset, box[1] + inset, box[2] - inset, box[3] - inset
                (pen.ellipse if inset else pen.rectangle)(dot, marks["SE".index(tile)])
    if title:
        pen.text((margin, 4), title, ink, font_size=margin // 2)
    return picture


def stroke(carved, pitch=20, width=3, margin=15, border=None):
    """Each wall a line of its own, with flat ends and so with notched corners."""
    size = carved.width // 2 * pitch, carved.height // 2 * pitch
    picture = Image.new("RGB", (size[0] + 2 * margin + 1, size[1] + 2 * margin + 1), "white")
    pen = ImageDraw.Draw(picture)
    for y, row in enumerate(carved.rows):
        for x, tile in enumerate(row):
            if tile == "#" and (x + y) % 2:
                is_outer = x in (0, carved.width - 1) or y in (0, carved.height - 1)
                corners = x // 2, y // 2, (x + 1) // 2, (y + 1) // 2
                line = [margin + pitch * at for at in corners]
                pen.line(line, "black", border if border and is_outer else width)
    return picture


def scaled(picture, factor, how=Image.Resampling.LANCZOS):
    return picture.resize((round(picture.width * factor), round(picture.height * factor)), how)


def saved(picture, format="PNG", mode=None, **options):
    file = io.BytesIO()
    mode = mode or ("RGB" if format in ("JPEG", "BMP") else picture.mode)
    picture.convert(mode).save(file, format, **options)
    return file.getvalue()
