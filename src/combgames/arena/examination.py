"""The parties to a grading: the candidate, a judge of its moves, and a challenger to beat it."""

from __future__ import annotations

import functools
import io
import pickle
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import attrs

from combgames.arena.copies import fresh_copy
from combgames.arena.play import Foul, Remote, ask
from combgames.arena.report import Result, SeatGrade
from combgames.core.errors import BudgetError
from combgames.core.lazy_moves import how_many
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.strategy import Strategy
from combgames.core.text import counted
from combgames.core.walk import Walk
from combgames.search.level import level
from combgames.search.solver import Solver, solving_budget

M = TypeVar("M")

_MAX_COMPARED_MOVES = 50
_TRIAL_GAMES = 4
_TRIAL_PLIES = 300
_NODES_PER_MOVE = 1000
_LOST_ANYWAY = " Even perfect play loses from this seat."


@attrs.frozen
class Answer:
    """A legal move, or else the foul that came in its place."""

    move: Any = None
    foul: str | None = None


class Candidate:
    """One copy of the strategy answers everywhere, so that its tables go on saving time."""

    def __init__(self, strategy: Strategy, seed: int | str, tries: int) -> None:
        self._strategy = strategy
        self._bot = self.fresh()
        self._unused = _contents(self._bot)
        self._seed = seed
        self._tries = tries
        self._answers: dict[State[Any], list[Answer]] = {}
        self._seeds: dict[State[Any], str] = {}
        self._wavered = False
        self.gambled: set[State[Any]] = set()  # where it drew random numbers

    def fresh(self) -> Strategy:
        """A copy of the strategy as it was passed."""
        return fresh_copy(self._strategy, self._strategy.name)

    def answers(self, state: State[Any]) -> list[Answer]:
        """The different answers that it gives here. It is asked on the first call only."""
        if state not in self._answers:
            self._seeds[state] = f"{self._seed}/{len(self._seeds)}"
            rng = random.Random(self._seeds[state])
            before = rng.getstate(), random.getstate()  # Many a first bot ignores its rng.
            found = self._answers[state] = []
            for _ in range(self._tries):
                if (given := answer(self._bot, state, rng)) not in found:
                    found.append(given)
            self._wavered |= len(found) > 1
            drew = (rng.getstate(), random.getstate()) != before
            if self._bot.gambled if isinstance(self._bot, Remote) else drew:
                self.gambled.add(state)
        return self._answers[state]

    def has_memory(self) -> bool:
        """Whether answering has changed it. What a copy would leave out does not count."""
        return _contents(self._bot) != self._unused

    def repeats(self, states: Sequence[State[Any]]) -> bool:
        """Whether a new copy, asked about these positions in this order, answers as before."""
        bot = self.fresh()
        same = all(
            [answer(bot, state, random.Random(self._seeds[state]))] == self._answers[state]
            for state in states
        )
        self._wavered |= not same
        return same

    def varies(self) -> bool:
        """Whether there is any sign that its move depends on more than the position."""
        return bool(self.gambled) or self._wavered or self.has_memory()


def answer(bot: Strategy, state: State[Any], rng: random.Random) -> Answer:
    """What a bot does when it is asked for a move."""
    try:
        return Answer(ask(bot, state, rng))
    except Foul as foul:
        return Answer(foul=str(foul))


class _DataPickler(pickle.Pickler):
    def persistent_id(self, part: object) -> int | None:
        # Local classes and lambdas cannot be pickled, and only the data matters here.
        return id(part) if isinstance(part, type | FunctionType | ModuleType) else None


def _contents(bot: Strategy) -> object:
    """A value that is equal at two moments only if the bot's data is the same."""
    file = io.BytesIO()
    try:
        _DataPickler(file).dump(bot)
    except Exception:
        return object()
    return file.getvalue()


class Judge:
    """Perfect play's opinion of many positions, from one table and one budget.

    Its methods raise `BudgetError` when the nodes last allowed run out.
    """

    def __init__(self, nodes: int, heartbeat: Callable[[int], object]) -> None:
        self._solver = Solver(solving_budget(report=heartbeat))
        self._nodes = nodes
        self._winner = functools.cache(self._solver.winner)

    def allow(self, nodes: int) -> None:
        self._solver.budget.nodes = self._solver.budget.done + nodes

    @property
    def nodes_left(self) -> int:
        return self._nodes - self._solver.nodes

    def result(self, state: State[Any], player: Player) -> Result:
        """What best play brings `player` from here."""
        winner = self._winner(state)
        return "draw" if winner is None else "win" if winner is player else "loss"

    def good_move(self, state: State[M]) -> M:
        """A move that keeps the result."""
        return self._solver.good(state).move

    def good_moves(self, state: State[M]) -> tuple[M, ...]:
        """The moves known to keep the result, or just one if there are too many to compare."""
        moves, winner = state.legal_moves(), self._winner(state)
        one, found = self.good_move(state), []
        for move in moves if how_many(moves) <= _MAX_COMPARED_MOVES else [one]:
            with suppress(BudgetError):
                if move == one or self._winner(state.apply(move)) is winner:
                    found.append(move)
        return tuple(found)


@attrs.frozen
class Challenger:
    """Looks for a game that the candidate loses as `seat`."""

    candidate: Candidate
    judge: Judge
    start: State[Any]
    seat: Player

    def try_every_line(self, seed: str) -> SeatGrade[Any]:
        """Follow the candidate's answers and all the opponent's moves, shortest lines first."""
        walk = Walk(self.start)
        for state, place in walk:
            moves, foul = self._options(state)
            outcome = state.outcome()
            if foul or (outcome and outcome.winner is self.seat.other):
                record = Record(self.start, walk.routes.moves(place))
                if self.candidate.has_memory() and not self._repeats(record.states):
                    return self.try_some_games(seed)
                return self._beaten(record, foul)
            for move in moves:
                walk.follow(place, move, state.apply(move))
        if self.candidate.has_memory():
            return self.try_some_games(seed)
        met = list(reversed(walk.places))
        if not self.candidate.gambled.isdisjoint(met) or not self._repeats(met):
            return self._unknown(
                "No opponent beats the moves that it gave, but its moves can vary."
            )
        return SeatGrade(False, None, "It cannot be beaten: every line was tried.")

    def try_some_games(self, seed: str) -> SeatGrade[Any]:
        """Play fresh copies against an opponent that takes any win that it can prove."""
        rng = random.Random(seed)
        for _ in range(_TRIAL_GAMES):
            bot, record = self.candidate.fresh(), Record(self.start)
            while record.plies < _TRIAL_PLIES and not record.state.is_terminal():
                if record.state.turn is not self.seat:
                    record = record.play(self._attack(record.state, rng))
                elif (given := answer(bot, record.state, rng)).foul:
                    return self._beaten(record, given.foul)
                else:
                    record = record.play(given.move)
            if (outcome := record.outcome()) and outcome.winner is self.seat.other:
                return self._beaten(record, None)
        games = f"{_TRIAL_GAMES} trial games of up to {_TRIAL_PLIES} plies"
        return self._unknown(f"It lost none of {games}, which proves little.")

    def _options(self, state: State[Any]) -> tuple[list[Any], str | None]:
        """The moves that can happen here, and the candidate's foul if it makes one."""
        if state.is_terminal() or state.turn is not self.seat:
            return list(state.legal_moves()), None
        answers = self.candidate.answers(state)
        return [a.move for a in answers], next((a.foul for a in answers if a.foul), None)

    def _repeats(self, states: Sequence[State[Any]]) -> bool:
        own = [state for state in states if not state.is_terminal() and state.turn is self.seat]
        return self.candidate.repeats(own)

    def _attack(self, state: State[Any], rng: random.Random) -> Any:
        if how_many(moves := state.legal_moves()) == 1:
            return moves[0]
        with suppress(BudgetError):
            if self._result(state) == "loss":
                return self.judge.good_move(state)
        return level("medium").choose(state, rng)

    def _result(self, state: State[Any]) -> Result | None:
        """What best play brings the candidate's side, if that is quick to find."""
        self.judge.allow(_NODES_PER_MOVE)
        with suppress(BudgetError):
            return self.judge.result(state, self.seat)
        return None

    def _beaten(self, record: Record[Any], foul: str | None) -> SeatGrade[Any]:
        if foul:
            reason = f"It forfeits at ply {record.plies + 1}, where it {foul.rstrip('.')}."
            return SeatGrade(True, record, reason)
        plies = counted(record.plies, "ply", "plies")
        return SeatGrade(True, record, f"It can be beaten in {plies}.{self._excuse()}")

    def _unknown(self, reason: str) -> SeatGrade[Any]:
        return SeatGrade(None, None, f"Not known. {reason}{self._excuse()}")

    def _excuse(self) -> str:
        return _LOST_ANYWAY if self._result(self.start) == "loss" else ""
