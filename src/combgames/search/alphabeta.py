"""The alpha-beta strategy."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from combgames.core.arguments import (
    check_function,
    require_flag,
    require_nodes,
    require_seconds,
    require_whole,
)
from combgames.core.budget import UNLIMITED, Budget
from combgames.core.cursor import ALL, LIKELY, Cursor
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.lazy_moves import how_many
from combgames.core.progress import ProgressOption, reporting, require_progress
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State, require_hashable
from combgames.core.strategy import Strategy, begin
from combgames.core.table_store import TableStore, require_endgames
from combgames.core.text import counted
from combgames.search.engine import (
    Engine,
    Question,
    Result,
    SearchDecision,
    decides_by_results,
    expectation,
)
from combgames.search.negamax import MAX_DEPTH, PROBABLE_WIN, Plan, Ranking, Search
from combgames.search.ordering import NO_MOVE, History
from combgames.search.scores import DECIDED, WIN, Transpositions, lead_in, plies_in

M = TypeVar("M")

DEFAULT_NODES = 50_000
MAX_SLOTS = 1 << 20

_POINT = 10**6  # a user's evaluation is kept to six decimal places
_MANY_MOVES = 36  # with more, a ranking keeps to the likely ones if there are enough


def _require_depth(depth: int | None) -> int | None:
    return None if depth is None else require_whole("depth", depth, 1)


def _require_table(table: bool) -> bool:
    return require_flag("table", table, ArgumentError)


def _require_quiescence(quiescence: bool) -> bool:
    return require_flag("quiescence", quiescence, ArgumentError)


class _Experience:
    """What the last search by the clock learned. It is lent to one search at a time."""

    def __init__(self) -> None:
        self._by_rules: dict[object, tuple[Transpositions, History]] = {}

    @contextmanager
    def lent_to(self, search: Search) -> Iterator[None]:
        # A search with a count for its limit starts afresh, so that it can be repeated.
        budget = search.budget
        if not search.prunes or budget.seconds == math.inf or budget.nodes != UNLIMITED:
            yield
            return
        rules = search.cursor.rules_key()
        search.table, search.history = self._by_rules.pop(rules, (search.table, search.history))
        search.table.begin_again()
        try:
            yield
        finally:
            self._by_rules = {rules: (search.table, search.history)}

    def __reduce__(self) -> tuple[Any, ...]:
        return _Experience, ()  # A copy or a pickle starts afresh.


@attrs.frozen
class AlphaBeta(Engine):
    """Plays any game by looking ahead, deeper and deeper, until a limit is reached.

    With no limit given it visits 50,000 nodes. It stops early once the result is certain, and it
    never goes deeper than 200 plies. Only `seconds` makes its choice vary from run to run. In a
    game with a score, of the moves that it sees to the same result it takes the best margin.

    At the horizon it plays out captures, until those of a user's game have branched into 32 lines.
    With no `evaluate` of yours it also plays out forced blocks and passes, and in tic-tac-toe on
    more than 36 cells it looks only within two cells of the marks. Where it spends less on some
    moves it may miss a win within its depth, but checkers with five pieces is searched in full.

    Attributes:
        depth: The plies to look ahead, after which captures are played out. With a `depth` or an
            `evaluate`, every move gets the full depth. Without, unpromising moves in checkers and
            on large boards get less, which plays better in the same time.
        nodes: The most positions to visit.
        seconds: The most time to take.
        evaluate: A function from an unfinished state to how good it is **for the player to move
            in that state**. By default, the state's own `evaluate`. It may give any real number,
            which is kept to six decimal places, and to within a billion of 0.
        table: Whether to remember positions, in about 25 MB at most. Limited only by time, it
            keeps them from one move to the next.
        quiescence: Whether to play captures out before it evaluates. With False it is plain
            minimax in any game, as an answer key needs: of equal moves it takes the first, and of
            two forced wins the quicker.
        progress: True for a progress bar, or a function to call with a `Progress`.
        endgames: An `Endgames` to look positions up in. The search builds no table, so call its
            `build` or `probe` first. A win there that it cannot make sure of scores a million,
            less its plies.
    """

    depth: int | None = attrs.field(default=None, converter=_require_depth)
    nodes: int | None = attrs.field(default=None, converter=require_nodes)
    seconds: float | None = attrs.field(default=None, converter=require_seconds)
    evaluate: Callable[[Any], float] | None = attrs.field(default=None, validator=check_function)
    table: bool = attrs.field(default=True, kw_only=True, converter=_require_table)
    quiescence: bool = attrs.field(
        default=True, kw_only=True, converter=_require_quiescence, repr=False
    )
    progress: ProgressOption = attrs.field(
        default=None, kw_only=True, converter=require_progress, repr=False
    )
    endgames: TableStore | None = attrs.field(
        default=None, kw_only=True, converter=require_endgames, repr=False
    )
    _combgames_experience: _Experience = attrs.field(
        factory=_Experience, init=False, eq=False, repr=False
    )

    if TYPE_CHECKING:

        def decide(self, state: State[M], rng: random.Random | None = None) -> SearchDecision[M]:
            """A move for the player to move, with its score, its line and the reason for it."""

    def choose(self, state: State[M], rng: random.Random | None = None) -> M:
        """A move for the player to move. A forced one needs no score, and so no search."""
        rng = begin(self, state, rng)
        if decides_by_results(self) and how_many(moves := state.legal_moves()) == 1:
            return moves[0]
        return Strategy.choose(self, state, rng)

    def _combgames_as_reviewer(self, endgames: TableStore) -> Engine:
        return attrs.evolve(self, endgames=endgames)

    @contextmanager
    def _combgames_budget(self, is_timed: bool) -> Iterator[Budget]:
        nodes = self.nodes or (None if self.depth or self.seconds or is_timed else DEFAULT_NODES)
        with reporting(self.progress, "nodes", nodes) as report:
            yield Budget(nodes, self.seconds and float(self.seconds), report=report)

    def _combgames_results(self, question: Question[Any], budget: Budget) -> Iterator[Result]:
        return look_ahead(self, question, budget)


def look_ahead(
    options: AlphaBeta, question: Question[Any], budget: Budget, whim: float = 0.0, seed: int = 0
) -> Iterator[Result]:
    """A result for each depth. It may prefer a move that is up to `whim` points below the best."""
    search = _new_search(options, question.state, budget)
    search.whim, search.whim_seed = math.ceil(whim * int(search.cursor.point)), seed
    if question.top is not None:
        search.ranking = _ranking(search.cursor, question.top, question.pinned)
    with options._combgames_experience.lent_to(search):
        while True:
            search.deepen()
            yield partial(_decisions, question.state, search)
            if search.is_finished() or budget.is_out_of_time():
                return


def _new_search(options: AlphaBeta, state: State[Any], budget: Budget) -> Search:
    require_hashable(state)
    cursor = seam(state).cursor()
    cursor.plain = options.evaluate is not None or not options.quiescence
    if options.evaluate is not None:
        cursor.point = _POINT
    slots = min(1 << (int(budget.left()) // 2).bit_length(), MAX_SLOTS) if options.table else 0
    full_width = options.depth is not None or cursor.plain
    search = Search(cursor, budget, Transpositions(slots), options.evaluate, full_width)
    search.quiescence = options.quiescence
    search.last_depth = min(options.depth or MAX_DEPTH, MAX_DEPTH)
    if options.endgames is not None:
        search.endgames = seam(state).tablebase(options.endgames)
    return search


def _ranking(cursor: Cursor, top: int, pinned: Sequence[Any]) -> Ranking:
    scope = LIKELY if cursor.count_moves() > _MANY_MOVES else ALL
    moves = list(map(cursor.move, range(cursor.list_moves(scope))))
    if len(moves) < top + len(pinned) or any(move not in moves for move in pinned):
        scope, moves = ALL, list(map(cursor.move, range(cursor.list_moves(ALL))))
    return Ranking(scope, top, moves.index(pinned[0]) if pinned else NO_MOVE)


def _decisions(state: State[M], search: Search) -> list[SearchDecision[M]]:
    if search.ranking is None:
        return [_scored(state, search, search.line, search.score, True)]
    ranked = search.ranking.moves
    if not ranked:
        raise BudgetError(
            "the budget ran out before every move had been looked at: "
            "pass a larger nodes= or seconds="
        )
    return [
        _scored(state, search, each.line, each.score, each.score == ranked[0].score)
        for each in ranked
    ]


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
    if how_many(state.legal_moves()) > 1:
        reason = _finding(record, search, score, units, is_best) + expectation(record)
    margin = abs(lead_in(units)) if search.is_exact and cursor.scored else None
    nodes = search.budget.done
    return SearchDecision(line[0], reason, score, line, search.depth, nodes, margin=margin)


def _finding(line: Record[Any], search: Search, score: float, units: int, is_best: bool) -> str:
    state, outcome = line.start, line.outcome()
    if outcome is not None and line.plies == 1:
        return f"It ends the game. {line.state.describe()}."
    if not search.depth:
        return "The budget ran out before every move had been looked at."
    looking = f"Looking {counted(search.depth, 'ply')} ahead"
    if search.is_exact and search.cursor.scored:
        looking = "Looking to the end"
    looking += " and in the endgame tables" if search.used_endgames else ""
    after = "" if is_best else "after this move "
    winner = state.player_name(state.turn if score > 0 else state.turn.other)
    if margin := abs(lead_in(units)):
        lead = f"{'' if search.is_exact else 'at least '}{counted(margin, seam(state).margin_unit)}"
        return f"{looking}, {after}{winner} can force a win by {lead}."
    if math.isinf(score):
        plies = counted(plies_in(units), "ply")
        within = "within" if search.cursor.foresees else "in"  # Foresight only bounds the length.
        return f"{looking}, {after}{winner} can force a win {within} {plies}."
    if search.used_endgames and 0 < PROBABLE_WIN - abs(score) < WIN - DECIDED:
        return f"{looking}, {after}{winner} is probably winning."
    if search.is_proven or (outcome is not None and outcome.winner is None):
        return f"{looking}, {after}best play leads to a draw."
    scores = "scores best:" if is_best and not search.whim else "scores"
    return f"{looking}, this move {scores} {score:+.2f} for {state.player_name(state.turn)}."
