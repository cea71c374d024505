"""Opponents of ten strengths, for any game.

They are all one player, whose attention wanders. Each move is made with a lapse, from 0 to 1, and
the lower the level, the larger its lapses tend to be. The larger the lapse, the fewer positions it
looks at, and the more it misjudges the moves that it sees. The expert has none.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from typing import Any, TypeVar

import attrs

from combgames.core.arguments import native
from combgames.core.budget import Budget
from combgames.core.cursor import Cursor
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.lazy_moves import how_many
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import Decision
from combgames.core.table_store import TableStore
from combgames.core.text import listed, show, tidy
from combgames.search.alphabeta import AlphaBeta, look_ahead
from combgames.search.engine import Engine, Question, Result
from combgames.search.lapses import glance, miscount
from combgames.search.mcts import MCTS, simulate
from combgames.search.perfect import solve_moves
from combgames.search.solver import Solver

M = TypeVar("M")

_TOP = 10

# These, and each game's `usual_lapses`, were fitted to the matches of benchmarks/levels.py.
_MEAN_WANDER = 1.4
_DEPTH_WANDERING = 0.25  # at least: at a steady depth, a level would hang on its being odd or even
# An oversight has the chance of the lapse to some power, so a grave one needs a large lapse.
_FORGETS = 2  # It has no exact answer, from a theory or from the solver.
_GLANCES = 8  # It does not even look at the reply.

_THEORY_NODES = 1_000_000  # about a second
_NODES_PER_MOVE = 50  # added for a ranking, so that even a weak level scores every move
_POSITIONS_PER_NODE = 8  # of an endgame table, for the same time
_MOST_DRAWS_TRIED = 100


@attrs.frozen(repr=False)
class Level(Engine):
    """What `level` returns."""

    number: int
    title: str | None = attrs.field(default=None, eq=False)  # if it was asked for by name
    effort: int = 1_000_000  # roughly the microseconds of a search with no lapse, uncompiled
    # A review has tables to offer, and has already tried to solve what it asks about.
    endgames: TableStore | None = None
    solves: bool = True

    @property  # type: ignore[misc]
    def name(self) -> str:
        return self.title or f"level {self.number}"

    def __repr__(self) -> str:
        return f"level({self.title or self.number!r})"

    def nodes_in(self, state: State[Any]) -> int:
        """Its budget in the game of `state`, with no lapse."""
        return self._nodes_for(seam(state).cursor())

    def _nodes_for(self, cursor: Cursor) -> int:
        return max(self.effort // int(cursor.node_cost()), 1)

    def _combgames_as_reviewer(self, endgames: TableStore) -> Engine:
        return attrs.evolve(self, endgames=endgames, solves=False)

    def _combgames_budget(self, is_timed: bool) -> AbstractContextManager[Budget]:
        return nullcontext(Budget())  # Each way of thinking is given its own share.

    def _combgames_results(self, question: Question[Any], budget: Budget) -> Iterator[Result]:
        game, is_playing = seam(question.state), question.top is None
        usual, cursor = (*game.usual_lapses(), 0.0)[self.number - 1], game.cursor()
        wander = question.rng.expovariate(1 / _MEAN_WANDER) if is_playing else 1.0
        lapse = _lapse(usual, game.wandering, wander)
        haste = _lapse(usual, max(game.wandering, _DEPTH_WANDERING), wander)
        thinking = _Thinking(self, question, budget, lapse, haste, cursor, self._nodes_for(cursor))
        return thinking.play() if is_playing else thinking.rank()


def _lapse(usual: float, wandering: float, wander: float) -> float:
    """The lapse for one move. Part of it is steady, and the share `wandering` is not."""
    return min(usual * (1 - wandering + wandering * wander), 1.0)


@attrs.frozen
class _Thinking:
    """A level at work on one question."""

    level: Level
    question: Question[Any]
    budget: Budget
    lapse: float
    haste: float  # the lapse, as it shortens a search
    cursor: Cursor
    nodes: int  # with no lapse

    def play(self) -> Iterator[Result]:
        question, is_informed = self.question, self.cursor.informed
        luck = question.rng.random()
        forgets = luck < self.lapse**_FORGETS
        if is_informed and luck < self.lapse**_GLANCES:
            yield [glance(question, self._whim(), self.budget)].copy
        elif not (is_informed and forgets) and (decision := self._follow_theory(forgets)):
            yield [decision].copy
        elif is_informed:
            # The search goes first, so that there is a good move to give if the time runs out.
            for result in map(cache, self._look_ahead(self._whim())):
                yield result
            found = result()[0]
            if not forgets and math.isfinite(found.score) and (exact := self._solve([found.move])):
                yield [exact].copy
        elif not forgets and (exact := self._solve(self._shuffled_moves())):
            yield [exact].copy
        else:
            yield from self._sample()

    def rank(self) -> Iterator[Result]:
        if self.cursor.informed:
            return self._look_ahead(0.0)
        if self.level.solves:
            with suppress(BudgetError), self.budget.at_most(self._shrunk(self.nodes)):
                return iter([solve_moves(Solver(self.budget), self.question).copy])
        return self._sample()

    def _shrunk(self, nodes: int, by: float = 1.0) -> int:
        """A lapse takes its share of the digits, and so about that share of the plies."""
        return round(math.pow(nodes, 1 - self.haste * by))

    def _whim(self) -> float:
        """The most points by which it misjudges a move. The expert's are just enough to vary."""
        leads = 0.03 + 0.3 * self.lapse + 2.7 * self.lapse**3
        return leads * seam(self.question.state).clear_lead

    def _follow_theory(self, forgets: bool) -> Decision[Any] | None:
        """The move that a theory of the game gives, or one near it."""
        budget, known = self.budget, None
        with suppress(BudgetError), budget.at_most(_THEORY_NODES):
            known = seam(self.question.state).theory(budget)
        if known is None:
            return None
        sight = self._shrunk(self.nodes)
        if forgets and (miss := miscount(self.question, known.move, budget, sight)):
            return miss
        return Decision(known.move, known.reason)

    def _look_ahead(self, whim: float) -> Iterator[Result]:
        """Alpha-beta. The first ply has a budget of its own, so that every move gets a look."""
        question, budget = self.question, self.budget
        if question.top is None:
            nodes = self._shrunk(self.nodes)
            first_ply = max(nodes, self.nodes // 8)
        else:
            first_ply = self.nodes + _NODES_PER_MOVE * how_many(question.state.legal_moves())
            nodes = self._shrunk(first_ply)
        options = AlphaBeta(endgames=self.level.endgames)
        seed = question.rng.getrandbits(61) if whim else 0
        passes, end = look_ahead(options, question, budget, whim, seed), int(budget.done) + nodes
        with budget.at_most(first_ply):
            yield next(passes)
        with budget.at_most(max(end - int(budget.done), 0)):
            yield from passes

    def _sample(self) -> Iterator[Result]:
        """Random games, where there is no evaluation. A lapse leaves enough to tell moves apart."""
        games = 2 * how_many(self.question.state.legal_moves()) + self._shrunk(self.nodes)
        with self.budget.at_most(games):
            yield from simulate(MCTS(), self.question, self.budget, self._shrunk(self.nodes, 0.25))

    def _shuffled_moves(self) -> Sequence[Any]:
        moves = list(self.question.state.legal_moves()[:_MOST_DRAWS_TRIED])
        self.question.rng.shuffle(moves)
        return moves

    def _solve(self, liked: Sequence[Any]) -> Decision[Any] | None:
        """The solver's move, if it is cheap to find. To keep a draw, a `liked` one comes first."""
        state, solver = self.question.state, Solver(self.budget)
        nodes = self.level._nodes_for(seam(state).solving_cursor(None))
        # A position so large that a search must be selective can seldom be solved.
        nodes = self._shrunk(nodes // 8 + 1 if self.cursor.selective else nodes * 2 // 3 + 1)
        if (positions := solver.nodes_for_tables(state)) <= _POSITIONS_PER_NODE * nodes:
            nodes += positions
        decision = None
        with suppress(BudgetError), self.budget.at_most(nodes):
            answer = solver.good(state)
            if answer.winner is not state.turn.other:  # Any move keeps a loss.
                decision = Decision(answer.move, answer.reason)
            if answer.winner is not None:
                answer = solver.best(state)
                return Decision(answer.move, answer.reason)
            for move in liked:
                if solver.winner(seam(state).after(move)) is None:
                    return Decision(move, f"{answer.reason} This move keeps the draw.")
        return decision


_NAMES = {"easy": 2, "medium": 4, "hard": 7, "expert": _TOP}
_LEVELS = {str(number): Level(number) for number in range(1, _TOP + 1)}
_LEVELS |= {name: Level(number, name) for name, number in _NAMES.items()}

LEVELS = tuple(_NAMES)
"""The names that `level` takes, weakest first."""


def level(name: int | str) -> Level:
    """An opponent for any game, from 1 to 10, or "easy", "medium", "hard" or "expert".

    The names are levels 2, 4, 7 and 10, as a level's `number` tells. A number may be given as text,
    such as "7". No level overlooks a win in one, unless it lies amid more than 10,000 moves.

    Each works to a budget of nodes, not of time, so a seed replays its games on any machine. The
    expert takes about two seconds uncompiled, and much less compiled. In a game of yours it tries
    up to 50,000 moves, so it takes longer if one costs more than 40 microseconds.
    """
    name = native(name)
    text = show(name) if isinstance(name, int) else name
    found = _LEVELS.get(tidy(text).removeprefix("level ")) if isinstance(text, str) else None
    if found is None:
        names = listed(map(repr, LEVELS), "or")
        raise ArgumentError(f"the level must be {names}, or from 1 to 10, not {show(name)}")
    return found
