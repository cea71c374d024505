"""Can a strategy be beaten from the start?"""

from __future__ import annotations

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

import attrs

from combgames.arena._candidate import Candidate, answer
from combgames.arena._judge import Judge, Result
from combgames.arena._positions import Routes
from combgames.core._errors import BudgetError
from combgames.core._player import Player
from combgames.core._record import Record
from combgames.core._state import State
from combgames.core._text import counted
from combgames.search._level import level

S_co = TypeVar("S_co", bound=State[Any], covariant=True)

_TRIAL_GAMES = 4
_TRIAL_PLIES = 300
_NODES_PER_MOVE = 1000
_LOST_ANYWAY = " Even perfect play loses from this seat."


@attrs.frozen
class SeatGrade(Generic[S_co]):
    """Whether a strategy can be beaten from the start, playing one side.

    In a notebook it displays the end of the game that beats it.

    Attributes:
        beaten: True if `record` beats it, False if no opponent can, and None if neither is known.
        record: A game that it loses, or that ends where it crashes or moves illegally. It is a
            shortest one if every position was listed and the strategy keeps no memory.
        reason: What was established, and how.
    """

    beaten: bool | None
    record: Record[S_co] | None
    reason: str

    def _repr_svg_(self) -> str | None:
        return None if self.record is None else self.record._repr_svg_()


@attrs.frozen
class Challenger:
    """Looks for a game that the candidate loses as `seat`."""

    candidate: Candidate
    judge: Judge
    start: State[Any]
    seat: Player

    def try_every_line(self, seed: str) -> SeatGrade[Any]:
        """Follow the candidate's answers and all the opponent's moves, shortest lines first."""
        routes, places = Routes(self.start), {self.start: 0}
        queue = [self.start]
        for state in queue:
            moves, foul = self._options(state)
            outcome = state.outcome()
            if foul or (outcome and outcome.winner is self.seat.other):
                record = routes.record(places[state])
                if self.candidate.has_memory() and not self._repeats(record.states):
                    return self.try_some_games(seed)
                return self._beaten(record, foul)
            for move in moves:
                if (after := state.apply(move)) not in places:
                    places[after] = routes.extend(places[state], [move])
                    queue.append(after)
        if self.candidate.has_memory():
            return self.try_some_games(seed)
        if not self.candidate.gambled.isdisjoint(queue) or not self._repeats(queue[::-1]):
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
        if len(moves := state.legal_moves()) == 1:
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
