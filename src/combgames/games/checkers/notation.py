"""Reading squares and moves, numeric or algebraic."""

import re
from collections.abc import Sequence

from combgames.core.errors import IllegalMoveError, UnreadableMoveError
from combgames.core.text import listed, show, tidy
from combgames.games.checkers.move import CheckersMove, Square
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import Rules

# Russian keyboards give letters that look the same as these.
_CYRILLIC = str.maketrans("асех", "acex")
_SQUARE = r"[a-wyz]\d{1,2}(?!\d)|\d{1,3}(?!\d)"
_ROUTE = re.compile(rf"(?:{_SQUARE})(?:(?:[-x:,> ]|to)*(?:{_SQUARE}))+")
_SHORTHAND = re.compile(r"([a-j])[-x: ]*([a-j]\d{1,2})")  # "gf4": from file g to f4


def illegal(sentence: str, *, code: str, **values: object) -> IllegalMoveError:
    """A refusal, whose sentence has a {place} for each value. A list reads as "a, b or c"."""
    words = {k: listed(v, "or") if isinstance(v, list) else v for k, v in values.items()}
    return IllegalMoveError(sentence.format(**words), code=code, values=values)


def find_square(rules: Rules, name: str) -> Square:
    """The square with a tidy name, in either notation. Raises `IllegalMoveError` if none has it."""
    size, variant = int(rules.size), rules.variant
    if re.fullmatch(r"\d{1,9}", name):
        number, last = int(name), size * size // 2
        if not 1 <= number <= last:
            raise IllegalMoveError(
                f"there is no square {number}: in {variant.name} checkers they go from 1 to {last}",
                code="no_such_square",
                values={"squares": last},
            )
        row, place = divmod(last - number if variant.reverse_numbering else number - 1, size // 2)
        bit = rules.bit(row, 2 * place) | rules.bit(row, 2 * place + 1)
    elif re.fullmatch(r"[a-z]\d{1,9}", name):
        row, column = size - int(name[1:]), ord(name[0]) - ord("a")
        if not (0 <= row < size and column < size):
            raise IllegalMoveError(
                f"{name} is off the board, which is {size} x {size}",
                code="no_such_cell",
                values={"last": f"{chr(ord('a') + size - 1)}{size}"},
            )
        bit = rules.bit(row, column)
        if not bit and variant.light_squares:
            sentence = "{square} is a dark square, and only the light ones are used"
            raise illegal(sentence, code="dark_square", square=name)
        if not bit:
            sentence = "{square} is a light square, and only the dark ones are used"
            raise illegal(sentence, code="light_square", square=name)
    else:
        sentence = f"{show(name)} is not a square"
        raise IllegalMoveError(sentence, code="not_a_move", values={"move": name})
    square: Square = rules.square(bit)
    return square


def standard_text(text: str) -> str:
    """Squares or a move in lower-case Latin letters, with plain dashes."""
    return tidy(text).translate(_CYRILLIC)


def read_routes(position: Position, text: str) -> list[tuple[Square, ...]]:
    """The squares that a typed move names. Shorthand has a reading for each piece on its file."""
    rules = position.rules
    body = standard_text(text).rstrip(".!? ")
    if re.fullmatch(r"\d{4}", body):
        body = f"{body[:2]}-{body[2:]}"
    if re.search(r"\d ?[-x:] ?\w+[ ,]+\w+ ?[-x:] ?[a-j]?\d", body):
        sentence = f"{show(text)} is more than one move: play them one at a time"
        raise UnreadableMoveError(sentence, code="several_moves", values={"text": text})
    if _ROUTE.fullmatch(body):
        names = re.findall(_SQUARE, body.replace("to", " "))
        return [tuple(find_square(rules, name) for name in names)]
    if shorthand := _SHORTHAND.fullmatch(body):
        column, end = ord(shorthand[1]) - ord("a"), find_square(rules, shorthand[2])
        starts = [start for start in rules.squares_in(position.own) if start.column == column]
        if not starts:
            raise illegal(
                "you have no piece on file {file}", code="no_piece_on_file", file=shorthand[1]
            )
        return [(start, end) for start in starts]
    example = str(rules.move(position.legal_paths()[0]))
    raise UnreadableMoveError(
        f"cannot read {show(text)}: type the squares, such as {example}",
        values={"text": text, "example": example},
    )


def routes_by_move(position: Position) -> dict[CheckersMove, list[tuple[Square, ...]]]:
    """Each legal move with all its routes, its own route first."""
    rules = position.rules
    captures = position.every_route()
    return {
        rules.move(path): [rules.move(c).route for c in captures if c.same_move(path)]
        or [rules.move(path).route]
        for path in position.legal_paths()
    }


def matching_moves(position: Position, text: str) -> list[CheckersMove]:
    """The legal moves that a text could mean, in an unfinished game.

    A whole route means that move alone. A capture may also leave out squares on its way, or
    list the pieces that it takes after its start and its end, as the Hub protocol does.
    """
    typed = read_routes(position, text)
    routes = routes_by_move(position)
    exact = [move for move in routes if any(route in typed for route in routes[move])]
    short = [
        move
        for move in routes
        if move.captured and any(abridges(t, route) for t in typed for route in routes[move])
    ]
    if not exact and not short:
        return [move for move in routes if _lists_victims(typed[0], move)]
    # Where captures are optional, only the sign tells a step from a capture with the same ends.
    says_capture = re.search("[x:]", standard_text(text)) is not None
    if says_capture and short and not any(move.captured for move in exact):
        return short
    return exact if exact and len(typed) == 1 else list(dict.fromkeys(exact + short))


def _lists_victims(typed: Sequence[Square], move: CheckersMove) -> bool:
    start, end, *taken = typed
    same_ends = (start, end) == (move.start, move.end)
    return same_ends and len(taken) == len(move.captured) and set(taken) == set(move.captured)


def abridges(typed: Sequence[Square], route: Sequence[Square]) -> bool:
    """Whether `typed` is `route` with some of its middle squares left out."""
    middle = iter(route[1:-1])
    same_ends = (typed[0], typed[-1]) == (route[0], route[-1])
    return same_ends and all(square in middle for square in typed[1:-1])
