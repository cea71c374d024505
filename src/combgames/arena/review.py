"""Going over a game: how each move compares with the best one.

A move is judged exactly if the solver knows the result before and after it. Otherwise a search
scores it against the best of the other moves. The game is gone through from its end, where solving
is cheapest, and so that what came later can clear a sacrifice that the search took for a loss.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

import attrs

from combgames.arena.review_report import Judgement, Review, ReviewedMove
from combgames.core.arguments import require_positive
from combgames.core.budget import UNLIMITED, Budget
from combgames.core.errors import ArgumentError, BudgetError
from combgames.core.player import Player
from combgames.core.progress import ProgressOption, reporting
from combgames.core.record import Record
from combgames.core.seam import Answer, seam
from combgames.core.state import State, require_hashable
from combgames.core.strategy import StrategyLike
from combgames.core.table_store import TableStore, require_endgames
from combgames.core.text import counted, show
from combgames.search.alphabeta import AlphaBeta, rank_by_search
from combgames.search.analysis import exact_line, require_judge, require_rankable, search_of
from combgames.search.level import Level, level, nodes_at
from combgames.search.mcts import MCTS, rank_by_sampling
from combgames.search.perfect import Perfect
from combgames.search.solve import require_nodes
from combgames.search.solver import MOST_NODES, Solver, solving_budget

S = TypeVar("S", bound=State[Any])
S_co = TypeVar("S_co", bound=State[Any], covariant=True)

# The least loss for each judgement, as a share of the points.
_FAULTS: dict[Judgement, float] = {"blunder": 0.3, "mistake": 0.2, "inaccuracy": 0.1}

_SOLVE_EFFORTS = 2  # the expert's moves that a cheap solve may cost
_SECOND_LOOK = 4  # times the nodes, before the default search calls a move a fault
_FAILURES = 2  # solves in a row, after which the earlier positions get only a glance
_GLANCE = 50  # times fewer nodes
_POSITIONS_PER_NODE = 8  # of an endgame table, for the work of one node of search
_ASKED_FOR = 5_000_000  # positions of a table, if `endgames` is given: three kings against two
_LINE = 12  # plies of an exact line


class HasRecord(Protocol[S_co]):
    """Such as a `PdnGame`, which lies in a layer above."""

    @property
    def record(self) -> Record[S_co]: ...


def review(
    game: Record[S] | HasRecord[S],
    strategy: StrategyLike | None = None,
    *,
    endgames: TableStore | None = None,
    nodes: int | None = None,
    scale: float | None = None,
    progress: ProgressOption = None,
) -> Review[S]:
    """Judge every move of a game, exactly where that is cheap, and by a search elsewhere.

    Args:
        game: A `Record` or a `PdnGame`, finished or not.
        strategy: The judge where nothing is known exactly: `AlphaBeta`, `MCTS` or a level. By
            default it is the expert's search, with a longer look at each fault. `Perfect` solves
            every position, on its own budget.
        endgames: The `Endgames` to look in and add to. By default only the smallest checkers tables
            are built, in memory.
        nodes: The budget for solving each position. By default it is about 40,000.
        scale: The evaluation at which a player expects 88% of the points. Give it if your
            `evaluate` does not count about 1 for a clear lead, such as a man in checkers.
        progress: True for a progress bar, or a function to call with a `Progress` of moves.

    Raises:
        BudgetError: The strategy's budget is too small to score every move of a position.
        PdnError: The game cannot be replayed.
    """
    record = game if isinstance(game, Record) else getattr(game, "record", None)
    if not isinstance(record, Record):
        advice = ": review one game at a time" if hasattr(game, "__iter__") else ""
        advice = ": parse_pdn and read_pdn read PDN" if isinstance(game, str) else advice
        raise ArgumentError(f"expected a Record or a PdnGame, not {show(game)}{advice}")
    require_hashable(record.start)
    player = None if strategy is None else require_judge(strategy)
    endgames = require_endgames(endgames)
    if isinstance(player, AlphaBeta) and endgames is not None:
        player = attrs.evolve(player, endgames=endgames)
    elif isinstance(player, AlphaBeta | Perfect) and endgames is None:
        endgames = player.endgames
    truth = _Truth(record.start, player, require_nodes(nodes), endgames)
    judge = _Judge(player, None if scale is None else require_positive("scale", scale), truth.store)
    states, moves = record.states, record.moves
    reviewed: list[ReviewedMove[S]] = []
    with reporting(progress, "moves", record.plies) as report:
        known_after = truth.of(record.state) if moves else None
        hindsight = None
        for ply in range(record.plies, 0, -1):
            state, move, after = states[ply - 1], moves[ply - 1], states[ply]
            known = truth.of(state)
            if known_after is not None:
                hindsight = _points(after.turn, known_after.winner)
            if known is not None and known_after is not None:
                reviewed.append(_judge_exactly(ply, state, move, known, known_after, truth.line))
            else:
                if hindsight is None:
                    hindsight = judge.value(after)
                later = hindsight if after.turn is state.turn else 1 - hindsight
                played, other = judge.compare(state, move, later)
                hindsight = max(later, other.score if other else 0)
                reviewed.append(_estimate(ply, state, played, other, later, truth.aside(after)))
            known_after = known
            report(len(reviewed))
    return Review(game, record, tuple(reversed(reviewed)))


def _points(player: Player, winner: Player | None) -> float:
    return 0.5 if winner is None else float(winner is player)


def _judgement(loss: float) -> Judgement:
    return next((name for name, least in _FAULTS.items() if loss >= least), "good")


# What is known exactly


class _Truth:
    """Exact results for the positions of one game, asked for from its end backwards."""

    def __init__(
        self, start: State[Any], strategy: object, nodes: int | None, endgames: TableStore | None
    ) -> None:
        self.insists = isinstance(strategy, Perfect)
        if isinstance(strategy, Perfect):
            nodes = nodes or strategy.nodes or MOST_NODES
        self.nodes = nodes or _SOLVE_EFFORTS * nodes_at(level("expert"), start)
        self.store = endgames or TableStore()
        self.most_built = max(_POSITIONS_PER_NODE * self.nodes, _ASKED_FOR if endgames else 0)
        self.solver = Solver(Budget(memory=solving_budget().memory), endgames=self.store)
        self.failures = 0
        self.unconfirmed: dict[State[Any], Player] = {}

    def of(self, state: State[Any]) -> Answer[Any] | None:
        """The result, unless it is dear to find, or is a win that the draw counters may forbid."""
        if (outcome := state.outcome()) is not None:
            return Answer(outcome.winner, None, "", None, 0)
        nodes = self.nodes if self.failures < _FAILURES else self.nodes // _GLANCE + 1
        try:
            with self.solver.budget.at_most(nodes + self._room_for_tables(state)):
                answer = self.solver.good(state)
        except BudgetError:
            if self.insists:
                raise
            self.failures += 1
            return None
        self.failures = 0
        with suppress(BudgetError), self.solver.budget.at_most(self.nodes):
            answer = self.solver.best(state)
        if answer.winner is not None and answer.ignored_counters:
            self.unconfirmed[state] = answer.winner
            return None
        return answer

    def _room_for_tables(self, state: State[Any]) -> int:
        """The budget for the endgame tables that are missing, if they are small enough."""
        positions = self.solver.nodes_for_tables(state)
        return 2 * positions if positions <= self.most_built else 0

    def line(self, state: State[Any], move: Any) -> tuple[Any, ...]:
        with self.solver.budget.at_most(self.nodes):
            return exact_line(self.solver, state, move, _LINE).moves

    def aside(self, state: State[Any]) -> str:
        if state not in self.unconfirmed:
            return ""
        winner = state.player_name(self.unconfirmed[state])
        return f" Ignoring the draw counters, {winner} can then force a win."


def _judge_exactly(
    ply: int,
    state: S,
    move: Any,
    before: Answer[Any],
    after: Answer[Any],
    line_from: Callable[[S, Any], tuple[Any, ...]],
) -> ReviewedMove[S]:
    score, best_score = _points(state.turn, after.winner), _points(state.turn, before.winner)
    plies = None if after.plies is None else after.plies + 1
    is_timed = before.winner is not None and plies is not None and before.plies is not None
    is_best = score == best_score and (not is_timed or plies == before.plies)
    best = move if is_best else before.move
    better, opponent = state.format_move(best), state.player_name(state.turn.other)
    if len(state.legal_moves()) == 1:
        comment = _FORCED
    elif score < best_score:
        now = "the game is drawn" if plies == 1 else "best play now leads to a draw"
        if not score:
            now = f"{opponent} {'has won' if plies == 1 else 'can now force a win'}"
            if (then := seam(state).after(move)).turn is not state.turn and plies != 1:
                now += f", starting with {then.format_move(after.move)}"
        result = "win" if best_score == 1 else "draw"
        keeps = f"wins{_within(before.plies)}" if best_score == 1 else "keeps the draw"
        comment = f"It throws away a {result}: {now}. Instead, {better} {keeps}."
    elif score == 0.5:
        comment = "It keeps the draw."
    elif score == 1 and is_best:
        comment = "It wins the game." if plies == 1 else f"It forces a win{_within(plies)}."
    elif score == 1:
        comment = f"It still wins{_within(plies)}, but {better} wins{_within(before.plies)}."
    else:
        longer = "" if is_best else f", but {better} holds out longer"
        comment = f"{opponent} can force a win whatever is played{longer}."
    judgement = "best" if is_best else _judgement(best_score - score)
    line = line_from(state, best)
    return ReviewedMove(ply, state, move, line, score, best_score, judgement, True, comment)


_FORCED = "It is the only legal move."


def _within(plies: int | None) -> str:
    return "" if plies is None else f" in {counted(plies, 'ply', 'plies')}"


# What a search estimates


@attrs.frozen
class _Option:
    """A move as a search sees it."""

    line: tuple[Any, ...]
    score: float  # the mover's expected share of the points
    merit: float  # the search's own score, which still tells two moves apart in a won game


@attrs.frozen
class _Judge:
    strategy: AlphaBeta | MCTS | Perfect | Level | None
    scale: float | None
    endgames: TableStore

    def value(self, state: State[Any]) -> float:
        """The mover's expected share of the points in an unfinished position."""
        return self._options(state, (), 1)[0].score

    def compare(self, state: State[Any], move: Any, later: float) -> tuple[_Option, _Option | None]:
        """The move played and the best of the others. `later` is what the game showed it worth."""
        for effort in (1, _SECOND_LOOK) if self.strategy is None else (1,):
            options = self._options(state, (move,), effort)
            played = next(option for option in options if option.line[0] == move)
            other = next((option for option in options if option is not played), None)
            if other is None or _judgement(other.score - max(played.score, later)) == "good":
                break
        return played, other

    def _options(self, state: State[Any], pinned: tuple[Any, ...], effort: int) -> list[_Option]:
        """The `pinned` move, if there is one, and the best of the others. The better is first."""
        require_rankable(state)
        strategy = self.strategy
        if isinstance(strategy, MCTS):
            return _sample(attrs.evolve(strategy, noise=0), state, pinned, UNLIMITED)
        if not isinstance(strategy, AlphaBeta):
            player = strategy if isinstance(strategy, Level) else level("expert")
            if not seam(state).cursor().informed:
                return _sample(MCTS(UNLIMITED), state, pinned, effort * nodes_at(player, state))
            strategy = search_of(attrs.evolve(player, effort=effort * player.effort), state)
            strategy = attrs.evolve(strategy, endgames=self.endgames)
        scale = self.scale or (1.0 if strategy.evaluate else seam(state).clear_lead)
        return [
            _Option(found.line, (1 + math.tanh(found.score / scale)) / 2, found.score)
            for found in rank_by_search(strategy, state, 1, pinned)
        ]


def _sample(mcts: MCTS, state: State[Any], pinned: tuple[Any, ...], plies: int) -> list[_Option]:
    """MCTS hardly looks at a move that it dislikes, so each of the two gets a search of its own."""
    ranked = rank_by_sampling(mcts, state, random.Random(0), plies)
    if not pinned:
        return [_Option(ranked[0].line, ranked[0].score, ranked[0].score)]
    others = [found.move for found in ranked if found.move not in pinned]
    options = []
    for move in [*pinned, *others[:1]]:
        after = seam(state).after(move)
        if (outcome := after.outcome()) is not None:
            line, score = (move,), _points(state.turn, outcome.winner)
        else:
            [reply] = _sample(mcts, after, (), plies)
            line = (move, *reply.line)
            score = reply.score if after.turn is state.turn else 1 - reply.score
        options.append(_Option(line, score, score))
    return sorted(options, key=lambda option: -option.score)


def _estimate(
    ply: int, state: S, played: _Option, other: _Option | None, later: float, aside: str
) -> ReviewedMove[S]:
    # Hindsight only acquits: it cannot show that the other moves were any better.
    is_suspect = other is not None and _judgement(other.score - played.score) != "good"
    score = max(played.score, later) if is_suspect or later == 1 else played.score
    move = played.line[0]
    if other is None or played.merit >= other.merit or score > other.score:
        comment = _FORCED if other is None else "The search finds nothing better."
        if is_suspect:
            comment = "It looks bad at first, but what follows shows that it is sound."
        return ReviewedMove(
            ply, state, move, played.line, score, score, "best", False, comment + aside
        )
    judgement, better = _judgement(other.score - score), state.format_move(other.line[0])
    comment = f"It is nearly as good as {better}."
    if judgement != "good":
        comment = (
            f"{_harm(Record(state, played.line), Record(state, other.line))}"
            f"{state.player_name(state.turn)}'s expected score is about {score:.0%}, "
            f"against {other.score:.0%} after {better}."
        )
    return ReviewedMove(
        ply, state, move, other.line, score, other.score, judgement, False, comment + aside
    )


def _harm(played: Record[Any], best: Record[Any]) -> str:
    """What goes wrong after a move, as far as any game can say."""
    mover, outcome = played.start.turn, played.outcome()
    if outcome is not None and played.plies == 1:
        return f"It ends the game. {played.describe()}. "
    after, lead, best_lead = played.state_at(1), _net_captures(played), _net_captures(best)
    if (missed := best.outcome()) is not None and missed.winner is mover:
        return "It misses a way to win the game. "
    if lead >= 0 and best_lead > lead:
        return f"It misses a chance to gain {counted(best_lead - lead, 'piece')}. "
    if played.plies < 2 or after.turn is mover:
        return ""
    answer = f"{after.player_name(after.turn)} can answer {after.format_move(played.moves[1])}"
    if outcome is not None and outcome.winner is mover.other:
        return f"{answer}, and go on to win. "
    if lead < min(best_lead, 0):
        return f"{answer}, and gain {counted(-lead, 'piece')}. "
    return f"{answer}. "


def _net_captures(line: Record[Any]) -> int:
    """The pieces that the first mover takes along a line, less those that he loses."""
    return sum(
        int(state.count_captures(move)) * (1 if state.turn is line.start.turn else -1)
        for state, move in zip(line.states, line.moves, strict=False)
    )
