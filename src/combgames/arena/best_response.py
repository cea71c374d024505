"""Whether a bot can be beaten: its policy, position by position, and the best response to it."""

from __future__ import annotations

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import attrs

from combgames.arena.copies import contents, dismiss, fresh_copy
from combgames.arena.grade_report import SeatGrade
from combgames.arena.play import Remote, Reply, reply
from combgames.core.errors import BudgetError
from combgames.core.lazy_moves import how_many
from combgames.core.player import Player
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.strategy import Strategy
from combgames.core.text import counted
from combgames.core.walk import Walk
from combgames.search.level import level
from combgames.search.solver import Solver

_TRIAL_GAMES = 4
_TRIAL_PLIES = 300
_NODES_PER_MOVE = 1000
_LOST_ANYWAY = " Even perfect play loses from this seat."


class Policy:
    """What a bot plays where. One copy replies everywhere, so its tables go on saving time."""

    def __init__(self, strategy: Strategy, seed: int | str, tries: int) -> None:
        self._strategy = strategy
        self._copies: list[Strategy] = []
        self._bot = self.fresh()
        self._unused = contents(self._bot)
        self._seed = seed
        self._tries = tries
        self._replies: dict[State[Any], list[Reply]] = {}
        self._seeds: dict[State[Any], str] = {}
        self._wavered = False
        self.gambled: set[State[Any]] = set()  # where it drew random numbers

    def fresh(self) -> Strategy:
        """A copy of the strategy as it was passed."""
        self._copies.append(fresh_copy(self._strategy, self._strategy.name))
        return self._copies[-1]

    def close(self) -> None:
        for bot in self._copies:
            dismiss(bot)

    def replies(self, state: State[Any]) -> list[Reply]:
        """The different replies that it gives here. It is asked on the first call only."""
        if state not in self._replies:
            self._seeds[state] = f"{self._seed}/{len(self._seeds)}"
            rng = random.Random(self._seeds[state])
            before = rng.getstate(), random.getstate()  # Many a first bot ignores its rng.
            found = self._replies[state] = []
            for _ in range(self._tries):
                if (given := reply(self._bot, state, rng)) not in found:
                    found.append(given)
            self._wavered |= len(found) > 1
            drew = (rng.getstate(), random.getstate()) != before
            if self._bot.gambled if isinstance(self._bot, Remote) else drew:
                self.gambled.add(state)
        return self._replies[state]

    def has_memory(self) -> bool:
        """Whether answering has changed it. What a copy would leave out does not count."""
        return contents(self._bot) != self._unused

    def repeats(self, states: Sequence[State[Any]]) -> bool:
        """Whether a new copy, asked about these positions in this order, answers as before."""
        bot = self.fresh()
        same = all(
            [reply(bot, state, random.Random(self._seeds[state]))] == self._replies[state]
            for state in states
        )
        self._wavered |= not same
        return same

    def varies(self) -> bool:
        """Whether there is any sign that its move depends on more than the position."""
        return bool(self.gambled) or self._wavered or self.has_memory()


@attrs.frozen
class BestResponse:
    """Looks for a game that the bot loses as `seat`."""

    policy: Policy
    solver: Solver
    start: State[Any]
    seat: Player

    def try_every_line(self, seed: str) -> SeatGrade[Any]:
        """Follow the bot's answers and all the opponent's moves, shortest lines first."""
        walk = Walk(self.start)
        for state, place in walk:
            moves, foul = self._options(state)
            outcome = state.outcome()
            if foul or (outcome and outcome.winner is self.seat.other):
                record = Record(self.start, walk.routes.moves(place))
                if self.policy.has_memory() and not self._repeats(record.states):
                    return self.try_some_games(seed)
                return self._beaten(record, foul)
            for move in moves:
                walk.follow(place, move, state.apply(move))
        if self.policy.has_memory():
            return self.try_some_games(seed)
        met = list(reversed(walk.places))
        if not self.policy.gambled.isdisjoint(met) or not self._repeats(met):
            return self._unknown(
                "No opponent beats the moves that it gave, but its moves can vary."
            )
        return SeatGrade(False, None, "It cannot be beaten: every line was tried.")

    def try_some_games(self, seed: str) -> SeatGrade[Any]:
        """Play fresh copies against an opponent that takes any win that it can prove."""
        rng = random.Random(seed)
        for _ in range(_TRIAL_GAMES):
            bot, record = self.policy.fresh(), Record(self.start)
            while record.plies < _TRIAL_PLIES and not record.state.is_terminal():
                if record.state.turn is not self.seat:
                    record = record.play(self._attack(record.state, rng))
                elif (given := reply(bot, record.state, rng)).foul:
                    return self._beaten(record, given.foul)
                else:
                    record = record.play(given.move)
            if (outcome := record.outcome()) and outcome.winner is self.seat.other:
                return self._beaten(record, None)
        games = f"{_TRIAL_GAMES} trial games of up to {_TRIAL_PLIES} plies"
        return self._unknown(f"It lost none of {games}, which proves little.")

    def _options(self, state: State[Any]) -> tuple[list[Any], str | None]:
        """The moves that can happen here, and the bot's foul if it makes one."""
        if state.is_terminal() or state.turn is not self.seat:
            return list(state.legal_moves()), None
        replies = self.policy.replies(state)
        return [r.move for r in replies], next((r.foul for r in replies if r.foul), None)

    def _repeats(self, states: Sequence[State[Any]]) -> bool:
        own = [state for state in states if not state.is_terminal() and state.turn is self.seat]
        return self.policy.repeats(own)

    def _attack(self, state: State[Any], rng: random.Random) -> Any:
        if how_many(moves := state.legal_moves()) == 1:
            return moves[0]
        if self._is_lost(state):
            with suppress(BudgetError), self.solver.budget.at_most(_NODES_PER_MOVE):
                return self.solver.good(state).move
        return level("medium").choose(state, rng)

    def _is_lost(self, state: State[Any]) -> bool:
        """Whether it is quick to prove that the bot's side loses against best play."""
        with suppress(BudgetError), self.solver.budget.at_most(_NODES_PER_MOVE):
            return self.solver.winner(state) is self.seat.other
        return False

    def _beaten(self, record: Record[Any], foul: str | None) -> SeatGrade[Any]:
        if foul:
            reason = f"It forfeits at ply {record.plies + 1}, where it {foul.rstrip('.')}."
            return SeatGrade(True, record, reason)
        plies = counted(record.plies, "ply")
        return SeatGrade(True, record, f"It can be beaten in {plies}.{self._excuse()}")

    def _unknown(self, reason: str) -> SeatGrade[Any]:
        return SeatGrade(None, None, f"Not known. {reason}{self._excuse()}")

    def _excuse(self) -> str:
        return _LOST_ANYWAY if self._is_lost(self.start) else ""
