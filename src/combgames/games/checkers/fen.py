"""FEN: a position on one line, such as `W:W31,32,K45:B1-5`."""

import re

from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.text import show
from combgames.games.checkers.move import Square
from combgames.games.checkers.notation import find_square, standard_text
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import BLACK, COLOURS, WHITE, Rules
from combgames.games.checkers.setup import place_pieces

MAX_FEN_LENGTH = 2000

_COLOURS = {"w": WHITE, "b": BLACK, "r": BLACK}  # Black's pieces are red in America.
_TAG_OPENING = re.compile(r"""^\[? ?(?:fen\b)? ?["'“”]?""")
_TAG_CLOSING = ". \"'“”]"
_COUNTER = re.compile(r"[hf] ?\d+")  # the half-move and full-move counts that game sites add
_ITEM = re.compile(r"(k?)(?:([a-j]\d+)|(\d+)(?:-k?(\d+))?)")


def write_fen(position: Position) -> str:
    rules = position.rules
    fields = [COLOURS[position.colour][0]]
    kings = rules.squares_in(position.kings)
    for colour in (WHITE, BLACK):
        squares = rules.squares_in(position.of(colour))
        if rules.variant.algebraic:
            squares.sort(key=lambda square: (square.column, -square.row))
        elif rules.variant.reverse_numbering:
            squares.reverse()
        names = [f"K{square}" if square in kings else square.name for square in squares]
        fields.append(COLOURS[colour][0] + ",".join(names))
    return ":".join(fields)


def read_fen(rules: Rules, fen: object) -> Position:
    if not isinstance(fen, str):
        raise InvalidStateError(f"a FEN must be text, not {show(fen)}")
    if len(fen) > MAX_FEN_LENGTH:
        raise InvalidStateError(f"a FEN has at most {MAX_FEN_LENGTH:,} characters")
    try:
        return _read(rules, _TAG_OPENING.sub("", standard_text(fen)).rstrip(_TAG_CLOSING))
    except (IllegalMoveError, InvalidStateError) as error:
        raise InvalidStateError(f"bad FEN {show(fen)}: {error}") from None


def _read(rules: Rules, text: str) -> Position:
    turn, *fields = (field.strip() for field in text.split(":"))
    if turn not in _COLOURS:
        raise InvalidStateError("it must begin with the side to move, as in W:W31,32:B1,K2")
    pieces: dict[Square, tuple[int, bool]] = {}
    listed: set[int] = set()
    for field in fields:
        if not field or _COUNTER.fullmatch(field):
            continue
        if field[0] not in _COLOURS:
            raise InvalidStateError(f"{show(field)} must begin with W or B, to say whose it is")
        colour = _COLOURS[field[0]]
        if colour in listed:
            raise InvalidStateError(f"it has two lists for {COLOURS[colour]}")
        listed.add(colour)
        for square, is_king in _read_list(rules, field[1:]):
            if pieces.setdefault(square, (colour, is_king)) != (colour, is_king):
                raise InvalidStateError(f"square {square} is given two different pieces")
    for colour in {WHITE, BLACK} - listed:
        name = COLOURS[colour]
        raise InvalidStateError(f"it has no list for {name}; an empty one is written :{name[0]}")
    return place_pieces(rules, _COLOURS[turn], pieces)


def _read_list(rules: Rules, text: str) -> list[tuple[Square, bool]]:
    squares = []
    for word in re.findall("[^,; ]+", re.sub(r"(?<=[-k]) | (?=-)", "", text)):
        item = _ITEM.fullmatch(word)
        if item is None:
            raise InvalidStateError(
                f"{show(word.upper())} is not a square: write one such as 31, K45 or c3, "
                "and give the colour only once, before its list"
            )
        crown, algebraic, first, last = item.groups()
        names = [algebraic or first]
        if last:
            for end in first, last:
                find_square(rules, end)
            if int(first) > int(last):
                raise InvalidStateError(f"the range {word} runs backward")
            names = [str(number) for number in range(int(first), int(last) + 1)]
        squares += [(find_square(rules, name), bool(crown)) for name in names]
    return squares
