"""The strategy being graded: what it answers, and whether it would always answer so."""

from __future__ import annotations

import io
import pickle
import random
from collections.abc import Sequence
from types import FunctionType, ModuleType
from typing import Any

import attrs

from combgames.arena._referee import Foul, ask, fresh_copy
from combgames.core._state import State
from combgames.core._strategy import Strategy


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
            if (rng.getstate(), random.getstate()) != before:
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
