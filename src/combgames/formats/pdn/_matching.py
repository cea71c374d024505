"""From the text of a move to the legal moves that it may mean."""

import enum
import re
from functools import lru_cache

from combgames.core._errors import MoveError
from combgames.games.checkers._checkers import Checkers
from combgames.games.checkers._move import Square
from combgames.games.checkers._notation import find_square, matching_moves, standard_text
from combgames.games.checkers._position import Position
from combgames.games.checkers._rules import Path, Rules


class View(enum.Enum):
    """How a file's squares lie on our board."""

    USUAL = enum.auto()
    ROTATED = enum.auto()  # English in letters, with the first player on ranks 1 to 3
    MIRRORED = enum.auto()  # numbered from the other side, as in Italian


def square_names(text: str) -> list[str]:
    """The squares that a move names. The shorthand `gf4` names only one."""
    body = standard_text(text)
    return [body[:2], body[2:]] if body.isdecimal() else re.findall(r"[a-j]?\d+", body)


@lru_cache(maxsize=8192)
def _read(rules: Rules, text: str, view: View) -> tuple[str, int, int, int]:
    """A move's text in the usual view, how many squares it names, and the bits of its ends."""
    try:
        squares = [_seen(rules, find_square(rules, name), view) for name in square_names(text)]
    except LookupError:
        squares = []
    if len(squares) < 2:
        return text, 0, 0, 0
    sign = "x" if re.search("[x:]", standard_text(text)) else "-"
    start, end = (rules.bit(square.row, square.column) for square in (squares[0], squares[-1]))
    return sign.join(square.name for square in squares), len(squares), start, end


def _seen(rules: Rules, square: Square, view: View) -> Square:
    last = rules.size - 1
    if view is View.ROTATED:
        square = rules.square(rules.bit(last - square.row, last - square.column))
    elif view is View.MIRRORED:
        column = (last - square.column) ^ 1
        square = rules.square(rules.bit(square.row, column))
    return square


def meanings(position: Position, text: str, view: View) -> list[tuple[Path, bool]]:
    """Each move that a text may mean, and whether another fits the text better."""
    rules = position.rules
    usual, squares, start, end = _read(rules, text, view)
    paths = position.legal_paths()
    if squares:
        paths = [path for path in paths if path.start == start and path.end == end]
    if squares == 2 and len(paths) == 1:  # nearly every move
        return [(paths[0], False)]
    if not paths:
        return []
    if len(paths) == 1 and str(rules.move(paths[0])) == usual:
        return [(paths[0], False)]
    try:
        best = matching_moves(position, usual)
    except MoveError:
        return []
    # "a1:d4" is the whole route of one jump, but may be short for a longer capture too.
    fits = [(path, rules.move(path) not in best) for path in paths]
    return fits if squares == 2 else [(path, worse) for path, worse in fits if not worse]


def why_not(position: Position, text: str, view: View) -> str:
    """Why a text is not exactly one legal move."""
    try:
        Checkers._of(position).parse_move(_read(position.rules, text, view)[0])
    except MoveError as error:
        return str(error)
    return "this is not written as a move in PDN"
