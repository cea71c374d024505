"""Hub, version 2: playing against an engine that speaks it.

The protocol knows only 10x10. On other boards we write as pydraughts does: a position is seen from
the side of the first player, who is "W", and squares that have no numbers are counted from a1.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any

from combgames.core.bits import members
from combgames.core.clock import Clock
from combgames.core.errors import (
    ArgumentError,
    IllegalMoveError,
    InvalidStateError,
    UnsupportedGameError,
)
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.state import require_unfinished
from combgames.core.text import listed, show, unreadable
from combgames.engines.connection import EngineError, quoted
from combgames.engines.outside import OutsideEngine, Session
from combgames.games.checkers.game import Checkers
from combgames.games.checkers.move import CheckersMove
from combgames.games.checkers.variant import Variant

_DEFAULT_SECONDS = 1
_ANSWERS = {"id", "param", "wait", "ready", "info", "done", "pong", "error"}
_MAX_UNKNOWN = 10_000  # lines in a row. Hub says to ignore them, but so many are rubbish.

_ARGUMENT = re.compile(r'([^\s="]+)(?:\s*=\s*(?:"([^"]*)"?|(\S*)))?')
_MOVE = re.compile(r"[0-9]{1,3}(-[0-9]{1,3}|(x[0-9]{1,3})+)")
_PIECES = {
    "w": (Player.FIRST, False),
    "W": (Player.FIRST, True),
    "b": (Player.SECOND, False),
    "B": (Player.SECOND, True),
}


class HubSession(Session):
    def greet(self, state: Checkers) -> None:
        self._notation = Notation(state.variant)
        self.connection.send("hub")
        declared = {
            arguments.get("name", ""): arguments
            for answer, arguments in self._answers_until("wait")
            if answer == "param"
        }
        options = self._variant_option(state, declared) | self.settings.options
        for name, value in options.items():
            if name not in declared:
                known = listed(map(repr, declared), most=30) if declared else "none"
                raise ArgumentError(f"the engine has no option {show(name)}: it has {known}")
            text = str(value).lower() if isinstance(value, bool) else value
            self.connection.send(message("set-param", name=name, value=text))
        self.connection.send("init")
        for answer, arguments in self._answers_until("ready"):
            if answer == "error":
                said = quoted(arguments.get("message", ""))
                raise ArgumentError(f"the engine refused its settings, saying {said}")

    def _variant_option(
        self, state: Checkers, declared: Mapping[str, Mapping[str, str]]
    ) -> dict[str, str]:
        if "variant" not in declared or "variant" in self.settings.options:
            return {}
        name = variant_name(state.variant)
        if name not in (offered := declared["variant"].get("values", name).split()):
            raise UnsupportedGameError(
                f"the engine does not play {name!r}, only {listed(map(repr, offered))}. "
                "If it has another name for these rules, pass options={'variant': name}"
            )
        return {"variant": name}

    def new_game(self, record: Record[Any]) -> None:
        # Its tables may take a while to clear, which must not be on its clock.
        self.connection.send("new-game", "ping")
        for _ in self._answers_until("pong"):
            pass

    def set_up(self, state: Checkers, clock: Clock | None) -> None:
        position, moves = self._notation.write_history(state)
        self.connection.send(message("pos", pos=position, moves=moves or None))
        depth = self.settings.depth
        if depth:
            self.connection.send(f"level depth={depth}")
        if self.settings.seconds:
            self.connection.send(f"level move-time={self.settings.move_time(state, clock):f}")
        elif clock is not None:
            # Hub adds the increment before a move, and our clock after one.
            left = clock.left(state.turn)
            gain = min(clock.increment, left)
            self.connection.send(f"level time={left - gain:f}" + (f" inc={gain:f}" if gain else ""))
        elif not depth:
            self.connection.send(f"level move-time={_DEFAULT_SECONDS}")

    def think(self, state: Checkers) -> str:
        self.connection.send("go think")
        self._said: dict[str, str] = {}
        for answer, arguments in self._answers_until("done"):
            if answer == "error":
                raise EngineError(f"reported the error {quoted(arguments.get('message', ''))}")
            if answer == "info":
                self._said |= arguments
        move = arguments.get("move", "")
        if not self._line_starts_with(move):
            self._said["pv"] = f"{move} {arguments.get('ponder', '')}"
        return move

    def _line_starts_with(self, move: str) -> bool:
        """Whether the last line that it gave is about this move."""
        first, *_ = *self._said.get("pv", "").split(maxsplit=1), ""
        return sorted(first.split("x")) == sorted(move.split("x"))

    def analysis(self) -> Mapping[str, str]:
        return self._said

    def read_move(self, state: Checkers, text: str) -> CheckersMove:
        return self._notation.read_move(state, text)

    def _answers_until(self, last: str) -> Iterator[tuple[str, dict[str, str]]]:
        answer, unknown = "", 0
        while answer != last:
            line = self.connection.read()
            answer, arguments = read_message(line)
            unknown = 0 if answer in _ANSWERS else unknown + 1
            if unknown > _MAX_UNKNOWN:
                raise EngineError(f"kept printing lines such as {quoted(line)}, which is not Hub")
            yield answer, arguments


class HubEngine(OutsideEngine):
    """A program that plays checkers by Hub 2, as Scan does. It is a strategy and a context manager.

    The program starts when it is first needed, and is ended by `close` or at the end of `with`.
    With no limit and no clock, it has a second for each move.

    Args:
        command: The program and its arguments. No shell is used.
        seconds: The time for a move.
        depth: The plies to look ahead.
        options: Values for its parameters, such as `{"book": False}`. The game sets "variant".
        timeout: How long it may take over any answer, beyond `seconds`, before it has hung.
            On a clock, it may think until its flag falls.
        folder: Where it runs, and where a relative path to the program starts.
    """

    _games = (Checkers,)
    _session_type = HubSession
    _reserved = '"'

    def _rules(self, state: Checkers) -> Hashable:
        return state.variant


# Messages, positions and moves in Hub's words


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
