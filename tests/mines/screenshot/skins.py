"""Renderers of the classic grey skin that share nothing with the reader."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gridsolve.mines.codes import FLAG, HIDDEN, MINE, SAFE
from tests.mines.formats.styles import around

QUESTION, EXPLODED, PRESSED = 20, 21, 22
READ_AS = {QUESTION: HIDDEN, EXPLODED: MINE, PRESSED: HIDDEN}
INKS = [None, "#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000", "#808080"]

# Bold pixel digits, 10 x 10, a row to a word.
PIXELS = {
    1: "....##.... ...###.... ..####.... .#####.... ...###.... ...###.... ...###.... "
    "...###.... .#######.. .#######..",
    2: ".########. ########## ###....### .......### .....####. ...#####.. .#####.... "
    "####...... ########## ##########",
    3: "#########. ########## .......### .......### ...######. ...######. .......### "
    ".......### ########## #########.",
    4: "..###.###. ..###.###. .###..###. .###..###. ########## ########## ......###. "
    "......###. ......###. ......###.",
    5: "########## ########## ###....... ###....... #########. ########## .......### "
    ".......### ########## #########.",
    6: ".########. #########. ###....... ###....... #########. ########## ###....### "
    "###....### ########## .########.",
    7: "########## ########## .......### .......### ......###. ......###. .....###.. "
    ".....###.. ....###... ....###...",
    8: ".########. ########## ###....### ###....### .########. .########. ###....### "
    "###....### ########## .########.",
    QUESTION: "...####... ..##..##.. ..##..##.. ......##.. .....##... ....##.... ....##.... "
    ".......... ....##.... ....##....",
}


SEGMENTS = {
    **{"a": (3, 1, 10, 4), "g": (3, 10, 10, 13), "d": (3, 19, 10, 22)},
    **{"f": (1, 3, 4, 11), "b": (9, 3, 12, 11), "e": (1, 12, 4, 20), "c": (9, 12, 12, 20)},
}
LIT = {
    **{"0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg"},
    **{"6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g"},
}


class Skin:
    """`bevel` and `line` are in pixels of a cell of `side`. `typeface` None means pixel digits."""

    def __init__(self, side, bevel, line, face, shade, *, typeface=None, boxed=False, inks=INKS):
        self.side, self.bevel, self.line = side, bevel, line
        self.face, self.shade = (face,) * 3, (shade,) * 3
        self.typeface, self.boxed, self.inks = typeface, boxed, inks

    def tile(self, code):
        tile = Image.new("RGB", (self.side,) * 2, "red" if code == EXPLODED else self.face)
        pen = ImageDraw.Draw(tile)
        last = self.side - 1
        if code in (HIDDEN, FLAG, QUESTION):
            self.raise_edges(pen, (0, 0, last, last), self.bevel)
        else:
            edge = last + self.line * (not self.boxed)
            pen.rectangle((0, 0, edge, edge), outline=self.shade, width=self.line)
        if code in PIXELS:
            self.write(pen, code)
        elif code == FLAG:
            pen.rectangle(self.at(8, 3, 8.9, 11), "black")
            pen.polygon(self.at(8.9, 3, 8.9, 7.9, 4, 5.4), "red")
            pen.rectangle(self.at(6, 10, 9.9, 11), "black")
            pen.rectangle(self.at(4, 11, 11.9, 12.9), "black")
        elif code in (MINE, EXPLODED, SAFE):
            pen.ellipse(self.at(4, 4, 12.9, 12.9), "black")
            for line in ((2, 8, 14, 8), (8, 2, 8, 14), (4, 4, 12, 12), (4, 12, 12, 4)):
                pen.line(self.at(*(at + 0.4 for at in line)), "black", self.side // 16)
            pen.rectangle(self.at(6, 6, 7.9, 7.9), "white")
        if code == SAFE:
            for line in ((2, 3, 14, 14), (2, 14, 14, 3)):
                pen.line(self.at(*line), "red", self.side // 10)
        return tile

    def at(self, *sixteenths):
        return [int(at * self.side / 16) for at in sixteenths]

    def write(self, pen, code):
        ink, text = ("black", "?") if code == QUESTION else (self.inks[code], str(code))
        if self.typeface:
            font = self.typeface(round(self.side * 0.8))
            middle = (self.side / 2 + 0.5,) * 2
            bold = self.side / 40 * (self.typeface == ImageFont.load_default)
            pen.text(middle, text, ink, font, "mm", stroke_width=bold)
            return
        for y, row in enumerate(PIXELS[code].split(), 3):
            for x, pixel in enumerate(row, 3):
                if pixel == "#":
                    left, top, right, bottom = self.at(x, y, x + 1, y + 1)
                    pen.rectangle((left, top, right - 1, bottom - 1), ink)

    def raise_edges(self, pen, box, width, sunken=False):
        light, dark = (self.shade, "white") if sunken else ("white", self.shade)
        for step in range(width):
            left, top, right, bottom = np.add(box, (step, step, -step, -step)).tolist()
            pen.line((left, bottom - 1, left, top, right - 1, top), light)
            pen.line((left + 1, bottom, right, bottom, right, top + 1), dark)

    def counter(self, number):
        panel = Image.new("RGB", (39 * 4, 23 * 4))
        pen = ImageDraw.Draw(panel)
        for place, digit in enumerate(f"{number:03}"):
            for name, (left, top, right, bottom) in SEGMENTS.items():
                box = [4 * at for at in (13 * place + left, top, 13 * place + right, bottom)]
                pen.rectangle(box, "red" if name in LIT[digit] else "#500000")
        return panel.resize(self.at(39, 23), Image.Resampling.BOX)

    def board(self, cells):
        tiles = {code: np.asarray(self.tile(code)) for code in np.unique(cells).tolist()}
        return Image.fromarray(np.vstack([np.hstack([tiles[c] for c in row]) for row in cells]))

    def window(self, cells, counter=None):
        """The board in a frame, under a panel with two counters and a button."""
        board = self.board(cells)
        left, top, rim = self.at(12, 55, 3)
        window = Image.new("RGB", (board.width + 2 * left, board.height + top + left), self.face)
        pen = ImageDraw.Draw(window)
        right = left + board.width + rim - 1
        self.raise_edges(pen, (0, 0, window.width - 1, window.height - 1), rim)
        self.raise_edges(
            pen, (left - rim, top - rim, right, top + board.height + rim - 1), rim, True
        )
        self.raise_edges(pen, (left - rim, *self.at(9), right, *self.at(45)), self.bevel, True)
        for x in (left + rim, right - self.at(46)[0]):
            pen.rectangle((x, *self.at(16), x + self.at(39)[0], *self.at(38)), "black")
        if counter is not None:
            window.paste(self.counter(counter), (left + rim, *self.at(16)))
        middle, half = window.width // 2, self.at(12)[0]
        button = middle - half, *self.at(15), middle + half, *self.at(39)
        self.raise_edges(pen, button, self.bevel)
        pen.circle((middle, *self.at(27)), half * 0.7, "yellow", "black")
        window.paste(board, (left, top))
        return window


SKINS = {
    "pixels": Skin(16, 2, 1, 192, 128),
    "light": Skin(24, 3, 2, 198, 128),
    "typeset": Skin(32, 4, 1, 189, 123, typeface=ImageFont.load_default),
    "boxed": Skin(20, 2, 1, 204, 140, typeface=ImageFont.load_default, boxed=True),
}


def game(rng, width, height, density=0.18, opened=0.5, *, is_lost=False):
    """A position in which every zero has opened its neighbours, with flags and question marks."""
    mines = rng.random((height, width)) < density
    clues = around(mines)
    is_open = ~mines & (rng.random(mines.shape) < opened)
    while (more := (around(is_open & (clues == 0)) > 0) & ~is_open).any():
        is_open |= more
    cells = np.where(is_open, clues, HIDDEN)
    chance = rng.random(mines.shape)
    if opened:
        cells[mines & (chance < 0.3)] = FLAG
        cells[~is_open & (chance > 0.95)] = QUESTION
    if is_lost:
        cells[mines & (cells != FLAG)] = MINE
        cells[~mines & ~is_open & (chance < 0.1)] = SAFE
        cells[tuple(np.argwhere(mines)[0])] = EXPLODED
    return cells


def as_read(cells):
    return np.vectorize(lambda code: READ_AS.get(code, code))(cells)


def on_desktop(rng, window):
    """Among text, coloured windows, a grey spreadsheet and noise."""
    width, height = window.width + 420, window.height + 260
    noise = rng.integers(0, 256, (height // 20, width // 20, 3), np.uint8)
    desktop = Image.fromarray(noise).resize((width, height), Image.Resampling.BICUBIC)
    pen = ImageDraw.Draw(desktop)
    pen.rectangle((5, 5, 185, height - 40), (192, 192, 192), "black")
    for at in range(5, height - 40, 18):
        pen.line((5, at, 185, at), (128, 128, 128))
    for at in range(5, 185, 18):
        pen.line((at, 5, at, height - 40), (128, 128, 128))
    pen.rectangle((200, 0, width, 90), "white")
    for y in range(0, 80, 13):
        pen.text((205, y), "1 2 3 the quick brown fox 4 5 6 " * 6, "black")
    pen.rectangle((0, height - 30, width, height), (200, 200, 200))
    desktop.paste(window, (int(rng.integers(190, 400)), int(rng.integers(70, 220))))
    return desktop


def saved(picture, zoom=1, resampling=Image.Resampling.BICUBIC, quality=None):
    """The bytes of a PNG or, given a quality, of a JPEG."""
    picture = picture.resize([round(side * zoom) for side in picture.size], resampling)
    file = io.BytesIO()
    if quality:
        picture.save(file, "JPEG", quality=quality)
    else:
        picture.save(file, "PNG", compress_level=0)
    return file.getvalue()
