"""The alpha-beta strategy."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from combgames.core._arguments import require_flag, require_positive, require_whole
from combgames.core._errors import ArgumentError
from combgames.core._progress import ProgressOption, reporting, require_progress
from combgames.core._record import Record
from combgames.core._state import State, require_hashable
from combgames.core._strategy import Decision, Strategy, begin
from combgames.core._text import counted, show
from combgames.search._meter import UNLIMITED, Meter
from combgames.search._negamax import DECIDED, MAX_DEPTH, WIN, Search
from combgames.search._solve import require_nodes
from combgames.search._table import Table

M = TypeVar("M")

DEFAULT_NODES = 50_000
MAX_SLOTS = 1 << 20

_POINT = 10**6  # a user's evaluation is kept to six decimal places
_NODES_PER_SECOND = 3_000_000  # at most, roughly
_SHOWN_PLIES = 3


@attrs.frozen
class SearchDecision(Decision[M]):
    """What `AlphaBeta` decided.

    Attributes:
        score: The evaluation at the end of `line`, for the player to move now. It is infinite
            when the search found a forced win or loss, and 0 for a draw.
        line: The moves that it expects, starting with `move`.
        depth: The plies of the deepest pass that it finished.
        nodes: The positions that it visited.
    """

    score: float
    line: tuple[M, ...]
    depth: int
    nodes: int


@attrs.frozen
class AlphaBeta(Strategy):
    """Plays any game by looking ahead, deeper and deeper, until a limit is reached.

    With no limit given it visits 50,000 nodes. It stops early once the result is certain, and it
    never goes deeper than 200 plies. Only `seconds` makes its choice vary from run to run.

    Attributes:
        depth: The plies to look ahead, after which captures are played out. With a `depth` or an
            `evaluate`, every move gets the full depth. Without, unpromising moves in checkers and
            on large boards get less, which plays better in the same time.
        nodes: The most positions to visit.
        seconds: The most time to take.
        evaluate: A function from an unfinished state to how good it is **for the player to move
            in that state**. By default, the state's own `evaluate`.
        table: Whether to remember positions, in at most 25 MB.
        progress: True for a progress bar, or a function to call with a `Progress`.
    """

    depth: int | None = None
    nodes: int | None = attrs.field(default=None, converter=require_nodes)
    seconds: float | None = None
    evaluate: Callable[[Any], float] | None = None
    table: bool = attrs.field(default=True, kw_only=True)
    progress: ProgressOption = attrs.field(
        default=None, kw_only=True, converter=require_progress, repr=False
    )

    def __attrs_post_init__(self) -> None:
        if self.depth is not None:
            require_whole("depth", self.depth, 1)
        if self.seconds is not None:
            require_positive("seconds", self.seconds)
        if not (self.evaluate is None or callable(self.evaluate)):
            raise ArgumentError(f"evaluate must be a function, not {show(self.evaluate)}")
        require_flag("table", self.table, ArgumentError)

    def decide(self, state: State[M], rng: random.Random | None = None) -> SearchDecision[M]:
        begin(self, state, rng)
        return self._decide(state, 0.0, 0)

    def _decide(self, state: State[M], noise: float, noise_seed: int) -> SearchDecision[M]:
        """Decide with up to `noise` points of error in each evaluation."""
        require_hashable(state)
        nodes = self.nodes or (UNLIMITED if self.depth or self.seconds else DEFAULT_NODES)
        cursor = state._cursor()
        if self.evaluate is not None:
            cursor.point = _POINT
        # With one legal move, more thought would only use up the clock.
        depth = self.depth or (MAX_DEPTH if len(state.legal_moves()) > 1 else 1)
        with reporting(self.progress, "nodes", None if nodes == UNLIMITED else nodes) as report:
            meter = Meter(report, nodes, self.seconds and float(self.seconds))
            full_width = self.depth is not None or self.evaluate is not None
            search = Search(cursor, meter, Table(self._slots(nodes)), self.evaluate, full_width)
            search.noise, search.noise_seed = round(noise * int(cursor.point)), noise_seed
            search.deepen(min(int(depth), MAX_DEPTH))
        return _decision(state, search)

    def _slots(self, nodes: int) -> int:
        """A table no larger than the search can fill, since making one takes time."""
        if self.seconds is not None:
            nodes = min(nodes, math.ceil(min(self.seconds, 10) * _NODES_PER_SECOND))
        if self.depth is not None:
            nodes = min(nodes, 8 ** min(int(self.depth) + 1, 8))
        return min(1 << (nodes // 2).bit_length(), MAX_SLOTS) if self.table else 0


def _decision(state: State[M], search: Search) -> SearchDecision[M]:
    cursor, step = search.cursor, search.line
    record = Record(state)
    while step is not None:
        cursor.list_moves(step.scope)
        record = record.play(cursor.move(step.index))
        cursor.push(step.index)
        step = step.rest
    units, line = int(search.score), record.moves
    score = math.copysign(math.inf, units) if abs(units) >= DECIDED else units / int(cursor.point)
    reason = "It is the only legal move."
    if len(state.legal_moves()) > 1:
        reason = f"{_finding(record, search, score)}{_expectation(record)}"
    return SearchDecision(line[0], reason, score, line, search.depth, search.meter.done)


def _finding(line: Record[Any], search: Search, score: float) -> str:
    state, outcome = line.start, line.outcome()
    if outcome is not None and line.plies == 1:
        return f"It ends the game. {line.state.describe()}."
    if not search.depth:
        return "The budget ran out before every move had been looked at."
    looking = f"Looking {counted(search.depth, 'ply', 'plies')} ahead"
    if math.isinf(score):
        winner = state.player_name(state.turn if score > 0 else state.turn.other)
        plies = counted(WIN - abs(search.score), "ply", "plies")
        return f"{looking}, {winner} can force a win in {plies}."
    if search.is_proven or (outcome is not None and outcome.winner is None):
        return f"{looking}, best play leads to a draw."
    return f"{looking}, this move scores best: {score:+.2f} for {state.player_name(state.turn)}."


def _expectation(line: Record[Any]) -> str:
    steps = list(zip(line.states, line.moves, strict=False))[1 : 1 + _SHOWN_PLIES]
    replies = [f"{at.player_name(at.turn)} plays {at.format_move(move)}" for at, move in steps]
    return f" Expected next: {', then '.join(replies)}." if replies else ""
