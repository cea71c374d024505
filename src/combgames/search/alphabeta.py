"""The alpha-beta strategy."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

import attrs

from combgames.core.arguments import require_flag, require_positive, require_whole
from combgames.core.budget import UNLIMITED, Budget
from combgames.core.cursor import ALL, LIKELY, Cursor
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State, require_hashable
from combgames.core.strategy import Decision, Strategy, begin
from combgames.core.table_store import TableStore, require_endgames
from combgames.core.text import counted, show
from combgames.search.negamax import DECIDED, MAX_DEPTH, PROBABLE_WIN, WIN, Plan, Ranking, Search
from combgames.search.ordering import NO_MOVE
from combgames.search.solve import require_nodes
from combgames.search.transpositions import Transpositions

M = TypeVar("M")
Stop: TypeAlias = Callable[[], object]

DEFAULT_NODES = 50_000
MAX_SLOTS = 1 << 20

_POINT = 10**6  # a user's evaluation is kept to six decimal places
_SHOWN_PLIES = 3
_MANY_MOVES = 36  # with more, a ranking keeps to the likely ones if there are enough


def require_seconds(seconds: float | None) -> float | None:
    return None if seconds is None else require_positive("seconds", seconds)


def check_function(strategy: object, field: attrs.Attribute[Any], value: object) -> None:
    if not (value is None or callable(value)):
        raise ArgumentError(f"{field.name} must be a function, not {show(value)}")


def _require_depth(depth: int | None) -> int | None:
    return None if depth is None else require_whole("depth", depth, 1)


def _require_table(table: bool) -> bool:
    return require_flag("table", table, ArgumentError)


@attrs.frozen
class SearchDecision(Decision[M]):
    """What `AlphaBeta` decided.

    Attributes:
        score: The evaluation at the end of `line`, for the player to move now. It is infinite
            when the search found a forced win or loss, and 0 for a draw. At depth 0 it may be
            no more than the evaluation of the position itself.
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
        table: Whether to remember positions, in about 25 MB at most.
        progress: True for a progress bar, or a function to call with a `Progress`.
        endgames: An `Endgames` to look positions up in. The search builds no table, so call its
            `build` or `probe` first. A win there that a draw counter might stop scores a million,
            less its plies.
    """

    depth: int | None = attrs.field(default=None, converter=_require_depth)
    nodes: int | None = attrs.field(default=None, converter=require_nodes)
    seconds: float | None = attrs.field(default=None, converter=require_seconds)
    evaluate: Callable[[Any], float] | None = attrs.field(default=None, validator=check_function)
    table: bool = attrs.field(default=True, kw_only=True, converter=_require_table)
    progress: ProgressOption = attrs.field(
        default=None, kw_only=True, converter=require_progress, repr=False
    )
    endgames: TableStore | None = attrs.field(
        default=None, kw_only=True, converter=require_endgames, repr=False
    )

    def decide(self, state: State[M], rng: random.Random | None = None) -> SearchDecision[M]:
        begin(self, state, rng)
        with searching(self, state) as search:
            search.deepen(_last_depth(self))
        return _decision(state, search)

    def choose(self, state: State[M], rng: random.Random | None = None) -> M:
        """A move for the player to move. A forced one needs no score, and so no search."""
        begin(self, state, rng)
        if type(self).decide is AlphaBeta.decide and len(state.legal_moves()) == 1:
            return state.legal_moves()[0]
        return Strategy.choose(self, state, rng)


@contextmanager
def searching(options: AlphaBeta, state: State[Any], stop: Stop | None = None) -> Iterator[Search]:
    """A search that is ready to deepen, with its budget and its progress bar."""
    require_hashable(state)
    nodes = options.nodes or (UNLIMITED if options.depth or options.seconds else DEFAULT_NODES)
    cursor = seam(state).cursor()
    if options.evaluate is not None:
        cursor.point = _POINT
        cursor.plain = True
    table = Transpositions(min(1 << (nodes // 2).bit_length(), MAX_SLOTS) if options.table else 0)
    full_width = options.depth is not None or options.evaluate is not None
    with reporting(options.progress, "nodes", None if nodes == UNLIMITED else nodes) as report:
        budget = Budget(nodes, options.seconds and float(options.seconds), None, stop, report)
        search = Search(cursor, budget, table, options.evaluate, full_width)
        if options.endgames is not None:
            search.endgames = seam(state).tablebase(options.endgames)
        yield search


def _last_depth(options: AlphaBeta) -> int:
    return min(options.depth or MAX_DEPTH, MAX_DEPTH)


def look_ahead(
    options: AlphaBeta, state: State[M], stop: Stop | None, noise: float = 0.0, noise_seed: int = 0
) -> Iterator[SearchDecision[M]]:
    """The decision at each depth, or only the last if there is no `stop`, and so nobody watching.

    Each evaluation has up to `noise` points of error.
    """
    with searching(options, state, stop) as search:
        search.noise, search.noise_seed = round(noise * int(search.cursor.point)), noise_seed
        for depth in range(1, _last_depth(options)) if stop is not None else ():
            search.deepen(depth)
            if search.is_finished():
                break
            yield _decision(state, search)
            if search.budget.is_out_of_time():
                return
        search.deepen(_last_depth(options))
    yield _decision(state, search)


def rank_by_search(
    options: AlphaBeta, state: State[M], top: int, pinned: Sequence[M] = ()
) -> list[SearchDecision[M]]:
    """The `top` moves, best first. One move may be `pinned`, to be among them as an extra."""
    with searching(options, state) as search:
        search.ranking = ranking = _ranking(search.cursor, top, pinned)
        search.deepen(_last_depth(options))
    if not ranking.moves:
        raise BudgetError(
            "the budget ran out before every move had been looked at: "
            "pass a larger nodes= or seconds="
        )
    return [
        _scored(state, search, ranked.line, ranked.score, ranked.score == ranking.moves[0].score)
        for ranked in ranking.moves
    ]


def _ranking(cursor: Cursor, top: int, pinned: Sequence[Any]) -> Ranking:
    scope = LIKELY if cursor.count_moves() > _MANY_MOVES else ALL
    moves = list(map(cursor.move, range(cursor.list_moves(scope))))
    if len(moves) < top + len(pinned) or any(move not in moves for move in pinned):
        scope, moves = ALL, list(map(cursor.move, range(cursor.list_moves(ALL))))
    return Ranking(scope, top, moves.index(pinned[0]) if pinned else NO_MOVE)


def _decision(state: State[M], search: Search) -> SearchDecision[M]:
    return _scored(state, search, search.line, search.score, True)


def _scored(
    state: State[M], search: Search, step: Plan | None, units: int, is_best: bool
) -> SearchDecision[M]:
    cursor, record = search.cursor, Record(state)
    while step is not None:
        cursor.list_moves(step.scope)
        record = record.play(cursor.move(step.index))
        cursor.push(step.index)
        step = step.rest
    line = record.moves
    for _ in line:
        cursor.pop()
    score = math.copysign(math.inf, units) if abs(units) >= DECIDED else units / int(cursor.point)
    reason = "It is the only legal move."
    if len(state.legal_moves()) > 1:
        reason = _finding(record, search, score, WIN - abs(units), is_best) + expectation(record)
    return SearchDecision(line[0], reason, score, line, search.depth, search.budget.done)


def _finding(line: Record[Any], search: Search, score: float, plies: int, is_best: bool) -> str:
    state, outcome = line.start, line.outcome()
    if outcome is not None and line.plies == 1:
        return f"It ends the game. {line.state.describe()}."
    if not search.depth:
        return "The budget ran out before every move had been looked at."
    looking = f"Looking {counted(search.depth, 'ply', 'plies')} ahead"
    looking += " and in the endgame tables" if search.used_endgames else ""
    after = "" if is_best else "after this move "
    winner = state.player_name(state.turn if score > 0 else state.turn.other)
    if math.isinf(score):
        return f"{looking}, {after}{winner} can force a win in {counted(plies, 'ply', 'plies')}."
    if search.used_endgames and 0 < PROBABLE_WIN - abs(score) < WIN - DECIDED:
        return f"{looking}, {after}{winner} is winning, unless the draw counters end it first."
    if search.is_proven or (outcome is not None and outcome.winner is None):
        return f"{looking}, {after}best play leads to a draw."
    scores = "scores best:" if is_best else "scores"
    return f"{looking}, this move {scores} {score:+.2f} for {state.player_name(state.turn)}."


def expectation(line: Record[Any]) -> str:
    """A sentence on the first few replies in a line, if it has any."""
    steps = list(zip(line.states, line.moves, strict=False))[1 : 1 + _SHOWN_PLIES]
    replies = [f"{at.player_name(at.turn)} plays {at.format_move(move)}" for at, move in steps]
    return f" Expected next: {', then '.join(replies)}." if replies else ""
