"""The cursor for any `State`, built on its public methods and hooks."""

from __future__ import annotations

import enum
import math
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any, Final, final

from combgames.core.arguments import native
from combgames.core.bits import Dice, scramble
from combgames.core.cursor import ALL, FORCING, MAX_EVALUATION, MAX_PLAYOUT, NOBODY, Cursor
from combgames.core.errors import ArgumentError, InvalidStateError
from combgames.core.lazy_moves import how_many
from combgames.core.player import Player
from combgames.core.state import State, state_after
from combgames.core.text import show
from combgames.core.words import i64

_POINT: Final = 10**6  # evaluations are kept to six decimal places
_USUAL: Final = 10**9  # no evaluation below this needs to be cut short
_MAX_SERIALS: Final = 200_000
_MOST_WEIGHED: Final = 10_000  # objects in one key
_EXCHANGE_WIDTH: Final = 32  # in some games, such as Reversi, every move captures
_USUAL_IS_TERMINAL: Final[object] = State.is_terminal
_FIRST: Final[object] = Player.FIRST
_SECOND: Final[object] = Player.SECOND


def require_number(name: str, value: Any) -> Any:
    """Python's own number for what a user's function gave. A narrower type would overflow."""
    number = value if type(value) is float else native(value)
    if not isinstance(number, int):
        try:
            number = number.__float__()
        except (AttributeError, TypeError, ValueError):
            number = math.nan
    if number != number:
        raise ArgumentError(f"{name} must be a number, not {show(value)}")
    return number


def to_units(score: Any, point: i64) -> i64:
    """Turn a user's evaluation into the whole number that a search works with."""
    if isinstance(score, float) and -_USUAL < score < _USUAL:  # These two ways make no objects.
        return math.floor(score * float(point) + 0.5)
    if isinstance(score, int) and -_USUAL < score < _USUAL:
        whole: i64 = score
        return whole * point
    scaled = require_number("an evaluation", score) * int(point)
    units: int = round(max(-MAX_EVALUATION, min(MAX_EVALUATION, scaled)))
    return units


def _number(player: object) -> i64:
    if player is not _FIRST and player is not _SECOND:
        raise InvalidStateError(f"a turn or a winner must be a Player, not {show(player)}")
    return 0 if player is _FIRST else 1


def _count(moves: Sequence[Any]) -> i64:
    return len(moves) if type(moves) is tuple else how_many(moves)


def _deep_size(value: object) -> int:
    """The bytes that a value holds, apart from what it shares with the whole program."""
    objsize = import_module("objsize")  # It takes longer to load than most searches to run.
    parts = objsize.traverse_bfs(value, filter_func=_is_own, exclude_modules_globals=False)
    return sum(map(sys.getsizeof, islice(parts, _MOST_WEIGHED)))


def _is_own(part: object) -> bool:
    return not isinstance(part, (type, enum.Enum, FunctionType, ModuleType))


@final
class _Frame:
    def __init__(self, state: Any) -> None:
        self.state = state
        self.turn: i64 = _number(state.turn)
        self.known: Sequence[Any] | None = None
        self.listed: Sequence[Any] = ()

    def legal(self) -> Sequence[Any]:
        if self.known is None:
            self.known = self.state.legal_moves()
        return self.known

    def is_over(self) -> bool:
        """A game may know without listing its moves, which a search never needs at a leaf."""
        if self.known is None and type(self.state).is_terminal is not _USUAL_IS_TERMINAL:
            return bool(self.state.is_terminal())
        return not self.legal()


@final
class StateCursor(Cursor):
    """A stack of states. It never copies a list of moves, which may be lazy and enormous."""

    def __init__(self, state: Any, informed: bool, has_captures: bool) -> None:
        top = _Frame(state)
        super().__init__(top.turn)
        self.has_evaluation = informed
        self.point = _POINT
        self.has_captures = has_captures
        if has_captures:
            self.exchange_width = _EXCHANGE_WIDTH
        self.top = top
        self.below: list[_Frame] = []
        # Python's hashes collide (-1 and -2) and differ between processes, so states are numbered.
        self.serials: dict[object, int] = {}
        self.issued = 0

    def is_over(self) -> bool:
        return self.top.is_over()

    def winner(self) -> i64:
        outcome = self.top.state.outcome()
        self.scored = self.scored or outcome.margin is not None
        if outcome.winner is None or (self.least_margin and self.margin() < self.least_margin):
            return NOBODY
        return _number(outcome.winner)

    def margin(self) -> i64:
        return int(self.top.state.outcome().margin or 0)

    def list_moves(self, scope: i64) -> i64:
        top = self.top
        if scope != FORCING:
            top.listed = top.legal()
        elif self.has_captures:
            top.listed = [move for move in top.legal() if top.state.count_captures(move)]
        else:
            return 0
        return _count(top.listed)

    def push(self, index: i64) -> None:
        after = _Frame(state_after(self.top.state, self.top.listed[index]))
        self.below.append(self.top)
        self.top = after
        self.turn = after.turn

    def pop(self) -> None:
        self.top = self.below.pop()
        self.turn = self.top.turn

    def move(self, index: i64) -> Any:
        return self.top.listed[index]

    def state(self) -> Any:
        return self.top.state

    def key(self) -> object:
        return self.top.state.key()

    def rules_key(self) -> object:
        return type(self.top.state)

    def fingerprint(self) -> i64:
        if len(self.serials) >= _MAX_SERIALS:
            self.serials.clear()
        self.issued += 1
        return scramble(self.serials.setdefault(self.top.state, self.issued))

    def evaluate(self) -> i64:
        return to_units(self.top.state.evaluate(), _POINT) if self.informed else 0

    @property
    def informed(self) -> bool:
        return self.has_evaluation

    def promise(self, index: i64) -> i64:
        if not self.has_captures:
            return 0
        return min(max(int(self.top.state.count_captures(self.move(index))), 0), 1000)

    def is_quiet(self) -> bool:
        top = self.top
        return not (self.has_captures and all(map(top.state.count_captures, top.legal())))

    def node_cost(self) -> i64:
        return 35 + min(_count(self.top.legal()), 1000)

    def position_bytes(self) -> i64:
        return 300 + _deep_size(self.key())

    def playout(self, dice: Dice) -> i64:
        """A state may be large and slow, so this keeps none, and watches the clock."""
        if self.is_over():
            return self.winner()
        is_out_of_time = self.is_out_of_time
        self.push(dice.below(self.list_moves(ALL)))
        for _ in range(MAX_PLAYOUT - 1):
            if self.is_over() or (is_out_of_time is not None and is_out_of_time()):
                break
            self.push(dice.below(self.list_moves(ALL)))
            self.below.pop()
        winner: i64 = self.winner() if self.is_over() else NOBODY
        self.pop()
        return winner
