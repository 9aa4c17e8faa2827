"""Mock Minesweeper servers in the styles of contest tasks."""

import json
import random
import re
import string

from tests.remote.servers import FLAG


class Field:
    def __init__(self, width, height, total, chance, *, floods=True, spares_first=True):
        self.width, self.height, self.total = width, height, total
        self.chance, self.floods, self.spares_first = chance, floods, spares_first
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        self.mines, self.clues, self.flags = set(), {}, set()
        self.has_exploded = False

    def around(self, x, y):
        near = ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return [(a, b) for a, b in near if 0 <= a < self.width and 0 <= b < self.height]

    def can_open(self, cell):
        return cell in self.cells and cell not in self.clues

    def open(self, cell):
        if not self.mines:
            spared = self.around(*cell) if self.spares_first else []
            places = [other for other in self.cells if other not in spared]
            self.mines = set(self.chance.sample(places, self.total))
        self.has_exploded = cell in self.mines
        waiting = [] if self.has_exploded else [cell]
        while waiting:
            here = waiting.pop()
            self.clues[here] = sum(near in self.mines for near in self.around(*here))
            if self.floods and not self.clues[here]:
                waiting += [near for near in self.around(*here) if near not in self.clues]

    @property
    def is_cleared(self):
        return len(self.clues) + self.total == len(self.cells)

    @property
    def is_over(self):
        return self.is_cleared or self.has_exploded

    def rows(self, hidden, zero=0, mine="*", flag="F"):
        def symbol(cell):
            if self.has_exploded and cell in self.mines:
                return mine
            if cell in self.clues:
                return self.clues[cell] or zero
            return flag if cell in self.flags else hidden

        return [[symbol((x, y)) for x in range(self.width)] for y in range(self.height)]

    def text(self, hidden, gap=" ", **symbols):
        return "".join(gap.join(map(str, row)) + "\n" for row in self.rows(hidden, **symbols))


def numbers(line):
    return tuple(map(int, re.findall(r"\d+", line)))


def boxed(wire):
    """Blank hidden cells, moves `a1` and `a1f`, every mine to be flagged, "play again?"."""
    chance = random.Random(3)

    def draw(field):
        rule = "   " + "-" * 65 + "\n"
        text = "     " + "   ".join(string.ascii_lowercase[:16]) + "   \n" + rule
        for y, row in enumerate(field.rows(" ", mine="X"), 1):
            text += f"{y:2} |" + "".join(f" {cell} |" for cell in row) + "\n" + rule
        return text + "\n"

    while True:
        field = Field(16, 16, 30, chance)
        text = draw(field) + "Name column and row (eg. a5); to flag, add 'f' (eg. a5f).\n\n"
        while not field.has_exploded:
            line = wire.ask(f"{text}Enter the cell ({30 - len(field.flags)} mines left): ")
            letter, row, mark = re.fullmatch(r"([a-p])(\d+)(f?)", line).groups()
            cell = (ord(letter) - 97, int(row) - 1)
            if mark:
                field.flags ^= {cell}
            else:
                field.open(cell)
            if field.flags == field.mines:
                return wire.send(f"\n\nYou Win. {FLAG}\n{draw(field)}")
            text = "\n\n" + draw(field)
        if wire.ask(f"\nGame Over\n\n{draw(field)}Play again? (y/n): ") != "y":
            return None


def underscores(wire, seed=5, total=10, secret=FLAG):
    """`row,col`, no reprint after a bad move, and the door shown to a loser."""
    field = Field(9, 9, total, random.Random(seed))
    wire.send(f"=== SWEEP ===\nThe flag looks like CTF{{some_text}}.\nThere are {total} mines.\n")
    while not field.is_over:
        board = "".join(f"{y} {row}\n" for y, row in enumerate(field.text("_").splitlines()))
        line = wire.ask(f"  0 1 2 3 4 5 6 7 8\n{board}Enter row,col: ")
        while not (re.fullmatch(r"\d,\d", line) and field.can_open(numbers(line)[::-1])):
            line = wire.ask("Invalid move\nEnter row,col: ")
        field.open(numbers(line)[::-1])
    wire.send(f"Here you go: {secret}\n" if field.is_cleared else "BOOM\n")


def lettered_rows(wire):
    field = Field(9, 6, 5, random.Random(1))
    while not field.is_over:
        rows = zip("abcdef", field.text("_").splitlines(keepends=True), strict=True)
        board = "  1 2 3 4 5 6 7 8 9\n" + "".join(f"{letter} {row}" for letter, row in rows)
        letter, number = wire.ask(board + "Cell (e.g. b3): ")
        cell = (int(number) - 1, "abcdef".index(letter))
        assert field.can_open(cell)
        field.open(cell)
    wire.send(FLAG if field.is_cleared else "Boom")


def many_rounds(wire, rounds=12, forgives=True):
    chance, wins = random.Random(7), 0
    while wins < rounds:
        field = Field(9, 9, 10, chance)
        while not field.is_over:
            field.open(numbers(wire.ask(f"10 mines\n{field.text('_')}> ")))
        wins += field.is_cleared
        wire.send("You win\n" if field.is_cleared else "Boom\n")
        if not (field.is_cleared or forgives):
            return
    wire.send(FLAG)


def in_json(wire):
    """One object a line, with no prompt; moves in JSON too."""
    chance, wins = random.Random(2), 0
    while wins < 3:
        field = Field(8, 8, 8, chance)
        while not field.is_over:
            move = json.loads(wire.ask(json.dumps({"board": field.rows(-2), "mines": 8}) + "\n"))
            field.open((move["x"], move["y"]))
        wins += field.is_cleared
        wire.send(json.dumps({"status": "won" if field.is_cleared else "dead"}) + "\n")
    wire.send(json.dumps({"flag": FLAG}) + "\n")


def behind_a_menu(wire):
    """A name, a menu that returns after a loss, growing boards, and one prompt for everything."""
    chance = random.Random(11)
    assert wire.ask(" __  __\n|  \\/  |\n|_|\\/|_|\n\nWhat is your name?\n> ") == "ada"
    while wire.ask("\n1) Rules\n2) Play\n3) Quit\n> ") == "2":
        for level, (side, total) in enumerate([(5, 5), (8, 12), (11, 20)], 1):
            field = Field(side, side, total, chance, spares_first=False)
            wire.send(f"Level {level}: {side}x{side}, {total} mines\n")
            while not field.is_over:
                field.open(numbers(wire.ask(field.text("#", zero=".") + "> ")))
            if field.has_exploded:
                wire.send("Ouch.\n")
                break
        else:
            return wire.send(FLAG + "\n")
    return None


def bare(wire):
    """No total, no flood fill, no prompt, no word between games."""
    chance, wins = random.Random(4), 0
    while wins < 2:
        field = Field(7, 6, 5, chance, floods=False)
        while not field.is_over:
            field.open(numbers(wire.ask(field.text("?", gap=""))))
        wins += field.is_cleared
    wire.send(FLAG + "\n")


def two_prompts(wire):
    """Labels from 1, colours, a cleared screen, box drawing; each answer is read by one recv."""
    chance = random.Random(6)
    while True:
        field = Field(10, 7, 9, chance)
        while not field.is_over:
            text = "\x1b[2J\x1b[H\x1b]0;title\x07Mines: 9\n    "
            text += "".join(f"{x:^3}" for x in range(1, 11)) + "\n   ┌" + "─" * 30 + "┐\n"
            for y, row in enumerate(field.rows("■", zero=" "), 1):
                text += f"{y:2} │" + "".join(f" \x1b[32m{cell}\x1b[0m " for cell in row) + "│\n"
            answers = []
            for prompt in (text + "   └" + "─" * 30 + "┘\nRow: ", "Column: "):
                wire.send(prompt)
                answers.append(int(wire.connection.recv(100) or 0) - 1)
            field.open((answers[1], answers[0]))
        if field.is_cleared:
            return wire.send(f"\x1b[1m{FLAG}\x1b[0m\n")
        wire.ask("You lose.\nPress Enter to continue...")


def with_commands(wire):
    """Verbs; a flag is only acknowledged; every mine must be flagged; praise for each move."""
    chance = random.Random(8)
    text = "Commands:\n  open <row> <col>\n  flag <row> <col>\nIf you hit a mine you lose.\n"
    while True:
        field = Field(9, 6, 7, chance)
        text += "7 bombs are hidden.\n" + field.text("-")
        while not field.has_exploded:
            line = wire.ask(text + "$ ")
            if line.startswith("flag "):
                field.flags ^= {numbers(line)[::-1]}
                text = "ok\n"
            else:
                assert line.startswith("open ")
                field.open(numbers(line)[::-1])
                text = "Nice!\n" + field.text("-")
            if field.is_cleared and field.flags == field.mines:
                return wire.send(FLAG + "\n")
        text = "You hit a mine. New game.\n"
