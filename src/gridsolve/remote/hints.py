"""Defaults that are read from a server's instructions. The bots report each one as inferred."""

import re

from gridsolve.remote.questions import last_line
from gridsolve.remote.templates import AXES

REACH = 1 << 12  # of the text's start and of its end, which a large board may lie between
ALPHABETS = ("wasd", "uldr", "nwse", "khjl", "^<v>")  # each in the order up, left, down, right
WORDS = (("up", "left", "down", "right"), ("north", "west", "south", "east"))

_AXIS = r"[<\[]?(x|y|z|row|col(?:umn)?|layer)[>\]]?"
_NAMED_AXES = re.compile(rf"(?i)(?<!\w){_AXIS}(, ?| ){_AXIS}(?:\2{_AXIS})?(?!\w)")
_VERB = r"(?m)(?:^ *|[:,|/] +|[(\['\"`]|\b(?:or|type|send|use) )((?i:{}) )$"
_OPENS = re.compile(_VERB.format("open|reveal|dig|click|o|r"))
_MARKS = re.compile(_VERB.format("flag|mark|f|m"))
_LETTER_EXAMPLE = re.compile(r"(?i:e\.?g\.?|like|example|such as|as in)[ :,'\"]+([a-zA-Z])\d\d?\b")
_FROM_ONE = re.compile(
    r"(?i)[(\[]1 ?(?:-|\.\.|to) ?\d|\b(?:1|one)-(?:based|indexed)|\b(?:from|start\w* at) 1\b"
)
_FOUR_KEYS = re.compile(
    r"(?<!\w)(?=(\S)[/,| ]{0,2}(\S)[/,| ]{0,2}(\S)(?:,? or |[/,| ]{0,2})(\S)(?!\w))"
)
_ASKS_LENGTH = re.compile(r"(?i)\b(?:length|how (?:many|long|far)|number of (?:steps|moves))\b")
_ASKS_STEP = re.compile(
    r"(?i)\b(?:(?:one|single) (?:step|move|key|direction) "
    r"(?:at a time|(?:per|a|each) (?:line|turn))|step.by.step)"
)
_ASKS_ONE = re.compile(r"(?i)\b(?:step|move|direction)\b")
_ASKS_MANY = re.compile(r"(?i)\b(?:steps|moves|directions|path|route|solution|sequence|string)\b")
_PLACE = r"(?i)\b(?:{})\b[^\n\d]{{0,20}}?(\d{{1,6}}), ?(\d{{1,6}})"
_START = re.compile(_PLACE.format(r"start\w*|from|entrance|source|you are at"))
_GOAL = re.compile(_PLACE.format(r"goal|end|exit|target|finish|destination|to"))
_CORNERS = re.compile(r"(?is)\b(?:top|upper)[ -]?left\b.{0,80}?\b(?:bottom|lower)[ -]?right\b")
_NO_ROUTE = re.compile(
    r"(?i:no (?:path|route|way|solution)|unsolvable|unreachable|none)\b[^\n]{0,40}?"
    r"\b(?i:send|answer|reply|type|enter|print|say)(?: with)? ['\"`]?(-?\w+)"
)


def _ends_of(text: str) -> str:
    return text if len(text) <= 2 * REACH else f"{text[:REACH]}\n{text[-REACH:]}"


def cell_move(text: str, axes: int) -> str | None:
    """The last form of a move that the text spells out: "row,col", "open x y", "e.g. a5"."""
    text = _ends_of(text)
    forms = [(before, form) for before, form in _forms(text, axes) if not _MARKS.search(before)]
    if forms:
        before, form = forms[-1]
        verb = _OPENS.search(before)
        return verb[1] + form if verb else form
    if axes == 2 and (example := _LETTER_EXAMPLE.search(text)):
        return "A1" if example[1].isupper() else "a1"
    return None


def mark_move(text: str, move: str) -> str | None:
    """ "flag x y", or "a5f" beside "a5"."""
    text = _ends_of(text)
    if move in ("a1", "A1"):
        return move + "f" if re.search(r"\b[a-zA-Z]\d\d?f\b", text) else None
    verbs = ((_MARKS.search(before), form) for before, form in _forms(text, 2))
    return next((verb[1] + form for verb, form in verbs if verb), None)


def _forms(text: str, axes: int) -> list[tuple[str, str]]:
    """Each list of all the axes, as what stands before it on its line, and a template."""
    forms = []
    for found in _NAMED_AXES.finditer(text):
        names = [name.lower() for name in (found[1], found[3], found[4]) if name]
        if sorted(AXES[name] for name in names) == list(range(axes)):
            before = text[max(found.start() - 40, 0) : found.start()].rpartition("\n")[2]
            forms.append((before, found[2][0].join(f"{{{name}}}" for name in names)))
    return forms


def origin(text: str, first_label: str | None) -> int | None:
    if first_label in ("0", "1"):
        return int(first_label)
    return 1 if _FROM_ONE.search(_ends_of(text)) else None


def keys(text: str) -> str | None:
    """The alphabet that the text names: "w=up, a=left...", "wasd", "N/S/E/W", or the four words."""
    text = _ends_of(text)
    for words in WORDS:
        explained = [re.search(rf"(?i)\b(\w)['\"]?(?: ?[=:(]| -| for) ?{w}\b", text) for w in words]
        if all(explained):
            return "".join(found[1] for found in explained if found)
    for found in _FOUR_KEYS.finditer(text):
        named = "".join(found.groups())
        for alphabet in ALPHABETS:
            if sorted(named.lower()) == sorted(alphabet) and named.lower() not in ("news", "wads"):
                return alphabet.upper() if named.isupper() else alphabet
    for words in WORDS:
        if all(spelled := [re.search(rf"(?i)\b{word}\b", text) for word in words]):
            is_upper = all(found and found[0].isupper() for found in spelled)
            return ",".join(words).upper() if is_upper else ",".join(words)
    return None


def maze_move(text: str) -> str:
    text = _ends_of(text)
    if demands_steps(text):
        return "{step}"
    if _ASKS_LENGTH.search(text):
        return "{steps}"
    return (
        "{step}" if _ASKS_ONE.search(last_line(text)) and not _ASKS_MANY.search(text) else "{moves}"
    )


def demands_steps(text: str) -> bool:
    return bool(_ASKS_STEP.search(_ends_of(text)))


def no_route(text: str) -> str | None:
    found = _NO_ROUTE.search(_ends_of(text))
    return found[1] if found else None


def names_corners(text: str) -> bool:
    """Whether the route runs "from the top left to the bottom right"."""
    return bool(_CORNERS.search(_ends_of(text)))


def ends(text: str) -> list[tuple[int, int]] | None:
    """The start and the goal as x,y. They are read as row,column if the text speaks of rows."""
    text = _ends_of(text)
    found = [pattern.findall(text) for pattern in (_START, _GOAL)]
    if not all(found):
        return None
    places = [(int(each[-1][0]), int(each[-1][1])) for each in found]
    is_by_row = re.search(r"(?i)\b(?:row|y), ?(?:col|x\b)", text)
    return [(b, a) for a, b in places] if is_by_row else places
