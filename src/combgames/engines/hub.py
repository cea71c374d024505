"""Hub's way of writing a message, a position and a move.

The protocol knows only 10x10. On other boards we write as pydraughts does: a position is seen from
the side of the first player, who is "W", and squares that have no numbers are counted from a1.
"""

import re
from collections.abc import Iterable

from combgames.core.bits import members
from combgames.core.errors import IllegalMoveError, InvalidStateError
from combgames.core.player import Player
from combgames.core.state import require_unfinished
from combgames.core.text import listed, show, unreadable
from combgames.games.checkers.game import Checkers
from combgames.games.checkers.move import CheckersMove
from combgames.games.checkers.variant import Variant

_ARGUMENT = re.compile(r'([^\s="]+)(?:\s*=\s*(?:"([^"]*)"?|(\S*)))?')
_MOVE = re.compile(r"[0-9]{1,3}(-[0-9]{1,3}|(x[0-9]{1,3})+)")
_PIECES = {
    "w": (Player.FIRST, False),
    "W": (Player.FIRST, True),
    "b": (Player.SECOND, False),
    "B": (Player.SECOND, True),
}


def read_message(line: str) -> tuple[str, dict[str, str]]:
    """A line's command and arguments. A flag has empty text as its value."""
    command, rest, *_ = *line.split(maxsplit=1), "", ""
    return command, {name: quoted or bare for name, quoted, bare in _ARGUMENT.findall(rest)}


def message(command: str, **arguments: object) -> str:
    """A line, without the arguments that are None. `move_time` is written as move-time."""
    words = [command]
    for name, value in arguments.items():
        if value is not None:
            text = re.sub(r"\s", " ", str(value)).replace('"', "'")
            text = text if re.fullmatch("[^ =]+", text) else f'"{text}"'
            words.append(f"{name.replace('_', '-')}={text}")
    return " ".join(words)


def variant_name(variant: Variant) -> str:
    """Scan's name for the rules, where it has one."""
    if variant.name == "international":
        return "losing" if variant.misere else "normal"
    return f"{variant.name}-losing" if variant.misere else variant.name


class Notation:
    """Positions and moves on one variant's board."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        board, size = Checkers(variant), variant.size
        places = (board.square_at(row, column) for row in range(size) for column in range(size))
        squares = [square for square in places if square]
        self._squares = squares if variant.white_starts else squares[::-1]
        self._place_of_bit = {
            square.row * size + square.column: place for place, square in enumerate(self._squares)
        }
        from_a1 = sorted(squares, key=lambda square: (-square.row, square.column))
        self._numbers = {
            square.name: number if variant.algebraic else int(square.name)
            for number, square in enumerate(from_a1, 1)
        }
        self._names = {number: name for name, number in self._numbers.items()}

    def write_position(self, state: Checkers) -> str:
        """The turn, and then a letter for each square."""
        letters = ["e"] * len(self._squares)
        for letter, (player, kings) in _PIECES.items():
            for bit in members(state.bits(player, kings=kings)):
                letters[self._place_of_bit[bit]] = letter
        return "WB"[state.turn.value] + "".join(letters)

    def read_position(self, text: str, draws: bool) -> Checkers:
        if not re.fullmatch(f"[WB][wbWBe]{{{len(self._squares)}}}", text):
            raise InvalidStateError(
                f"a position is W or B and then {len(self._squares)} of the letters wbWBe, "
                f"not {show(text)}"
            )
        colours = dict(zip("WB", "WB" if self._variant.white_starts else "BW", strict=True))
        fields = [colours[text[0]]]
        for side, colour in colours.items():
            pieces = [
                f"K{square}" if letter == side else square.name
                for letter, square in zip(text[1:], self._squares, strict=True)
                if letter.upper() == side
            ]
            fields.append(colour + ",".join(pieces))
        return Checkers(self._variant, ":".join(fields), draws)

    def write_history(self, state: Checkers) -> tuple[str, str]:
        """The last position that cannot come again, and the kings' moves since."""
        past = state._past()
        first = Checkers(self._variant, past.fen) if past.king_moves else state
        moves = (self._numbered(move.split("-"), "-") for move in past.king_moves)
        return self.write_position(first), " ".join(moves)

    def write_move(self, move: CheckersMove) -> str:
        """A capture gives its start, its end, and then the pieces that it takes."""
        names = [square.name for square in (move.start, move.end, *move.captured)]
        return self._numbered(names, "x" if move.captured else "-")

    def read_move(self, state: Checkers, text: str) -> CheckersMove:
        """The pieces taken may come in any order, or be left out if there is no doubt."""
        require_unfinished(state)
        if not _MOVE.fullmatch(text):
            raise unreadable(text, "a move such as 32-28")
        start, end, *taken = (self._names.get(int(number)) for number in re.split("[-x]", text))
        fitting = [
            move
            for move in state.legal_moves()
            if move.start.name == start
            and move.end.name == end
            and bool(move.captured) == ("x" in text)
            and (not taken or set(taken) == {square.name for square in move.captured})
        ]
        if len(fitting) != 1:
            legal = listed(map(self.write_move, state.legal_moves()), "or")
            raise IllegalMoveError(
                f"the move must be {legal}", code="illegal", values={"move": text}
            )
        return fitting[0]

    def _numbered(self, names: Iterable[str], sign: str) -> str:
        return sign.join([str(self._numbers[name]) for name in names])
