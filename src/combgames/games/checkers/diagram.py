"""A checkers board drawn as text: `w` and `b` are men, `W` and `B` kings."""

from combgames.core.arguments import require_player
from combgames.core.errors import InvalidStateError
from combgames.core.player import Player
from combgames.core.text import show
from combgames.games.checkers.move import Square
from combgames.games.checkers.position import Position
from combgames.games.checkers.rules import BLACK, WHITE, Rules
from combgames.games.checkers.setup import place_pieces
from combgames.grid.diagram import EMPTY_SYMBOLS, read_diagram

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
        pieces |= _read_row(rules, row, symbols.lower() if rules.goal_rows else symbols)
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
