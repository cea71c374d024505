"""Positions to and from text, as a FEN or a diagram, and the checks on one from outside."""

import re
from collections.abc import Mapping
from functools import lru_cache

from combgames.core.arguments import require_player
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import Player
from combgames.core.text import show
from combgames.games.checkers.move import Square
from combgames.games.checkers.notation import find_square, standard_text
from combgames.games.checkers.position import Position, set_up
from combgames.games.checkers.rules import BLACK, COLOURS, WHITE, Rules
from combgames.grid.diagram import EMPTY_SYMBOLS, read_diagram

make_rules = lru_cache(maxsize=64)(Rules)


def start_position(rules: Rules) -> Position:
    rows = rules.variant.home_rows or rules.half - 1
    homes = rules.rows(rules.size - rows, rules.size), rules.rows(0, rows)
    first = rules.first_colour
    return set_up(rules, first, homes[first], homes[1 - first], 0)


def place_pieces(rules: Rules, mover: int, pieces: Mapping[Square, tuple[int, bool]]) -> Position:
    """The position with the given colour, and crown or none, on each square."""
    sides, kings = [0, 0], 0
    for square, (colour, is_king) in pieces.items():
        bit = rules.bit(square.row, square.column)
        if not is_king and bit & rules.crowning_row(colour):
            raise InvalidStateError(
                f"{COLOURS[colour]}'s man on {square} stands on its crowning row, "
                "so it must be a king"
            )
        sides[colour] |= bit
        kings |= bit if is_king else 0
    if not pieces:
        raise InvalidStateError("there is no piece on the board")
    return set_up(rules, mover, sides[mover], sides[1 - mover], kings)


# FEN: a position on one line, such as `W:W31,32,K45:B1-5`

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
        return _read_fields(rules, _TAG_OPENING.sub("", standard_text(fen)).rstrip(_TAG_CLOSING))
    except (IllegalMoveError, InvalidStateError) as error:
        raise InvalidStateError(f"bad FEN {show(fen)}: {error}") from None


def _read_fields(rules: Rules, text: str) -> Position:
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


# Diagrams: `w` and `b` are men, `W` and `B` kings

_PIECES = {"w": (WHITE, False), "b": (BLACK, False), "W": (WHITE, True), "B": (BLACK, True)}


def write_diagram(position: Position) -> str:
    """The board with its coordinates: ranks and files, or each row's square numbers beside it."""
    rules = position.rules
    size = int(rules.size)
    lines = []
    for row in range(size):
        drawn = " ".join(_symbol(position, rules.bit(row, column)) for column in range(size))
        if rules.variant.algebraic:
            lines.append(f"{size - row:>{len(str(size))}} {drawn}".rstrip())
        else:
            squares = rules.squares_in(rules.rows(row, row + 1))
            numbers = "  ".join(square.name.rjust(2) for square in squares)
            lines.append(f"{drawn}   {'' if rules.bit(row, 0) else '  '}{numbers}")
    if rules.variant.algebraic:
        lines.append(" " * len(str(size)) + " " + " ".join("abcdefghij"[:size]))
    return "\n".join(lines)


def _symbol(position: Position, bit: int) -> str:
    if not bit & (position.own | position.enemy):
        return "." if bit else " "
    letter = "w" if bit & position.of(WHITE) else "b"
    return letter.upper() if bit & position.kings else letter


def read_board(rules: Rules, diagram: object, turn: Player | None) -> Position:
    """The position in a diagram whose rows show every square, or only those played on."""
    rows, status = read_diagram(diagram)
    if len(rows) != rules.size:
        raise InvalidStateError(f"the diagram must have {rules.size} rows, not {len(rows)}")
    pieces: dict[Square, tuple[int, bool]] = {}
    for row, symbols in enumerate(rows):
        # With no kings in the game, a capital is a man too.
        pieces |= _read_row(rules, row, symbols if rules.crowning_row(WHITE) else symbols.lower())
    return place_pieces(rules, _mover(rules, status.lower(), turn), pieces)


def _read_row(rules: Rules, row: int, symbols: str) -> dict[Square, tuple[int, bool]]:
    place = f"row {row + 1} from the top"
    used, unused = ("light", "dark") if rules.variant.light_squares else ("dark", "light")
    if len(symbols) not in (rules.size, rules.half):
        raise InvalidStateError(
            f"{place} must show {rules.size} squares, or the {rules.half} {used} ones, "
            f"not {len(symbols)}"
        )
    columns = [c for c in range(rules.size) if len(symbols) == rules.size or rules.bit(row, c)]
    pieces = {}
    for column, symbol in zip(columns, symbols, strict=True):
        if symbol in EMPTY_SYMBOLS:
            continue
        if symbol not in _PIECES:
            raise InvalidStateError(
                f"{place} has {show(symbol)}: draw w and b for men, W and B for kings, "
                "and a dot for no piece"
            )
        if not rules.bit(row, column):
            corner = unused if rules.mirrored else used
            raise InvalidStateError(f"{place} has a piece on a {unused} square; a1 is {corner}")
        pieces[rules.square(rules.bit(row, column))] = _PIECES[symbol]
    return pieces


def _mover(rules: Rules, status: str, turn: Player | None) -> int:
    if turn is not None:
        return rules.players.index(require_player("turn", turn))
    for colour, name in (WHITE, "white"), (BLACK, "black"):
        if status.startswith(f"{name} to") or (rules.misere and status.startswith(f"{name} wins")):
            return colour
        if status.startswith(f"{name} wins"):
            return 1 - colour
    return rules.first_colour
