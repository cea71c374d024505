"""A user's `evaluate` and `priors` as a guide for MCTS, with all that they give checked."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Mapping
from typing import Any, Final, final

from combgames.core.errors import ArgumentError, MoveError
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.state_cursor import require_number
from combgames.core.text import show
from combgames.core.words import i64

_ROUNDING: Final = 1e-6  # a net's value may pass 1 by this much


@final
class Guide:
    """It asks about one position at a time, or about a `batch` of them at once."""

    def __init__(
        self,
        evaluate: Callable[[Any], Any] | None,
        priors: Callable[[Any], Any] | None,
        batch: int | None,
        encoding: Any,
    ) -> None:
        self.evaluate = evaluate
        self.priors = None if priors == evaluate else priors
        self.is_batched = batch is not None
        self.batch: i64 = batch or 1
        self.encoding = encoding

    def ask(self, states: list[Any]) -> list[tuple[float | None, list[float]]]:
        """For each state, the mover's expected points if there is an `evaluate`, and the priors."""
        answers: list[tuple[Any, Any]] = [(0, {})] * len(states)
        if self.evaluate is not None:
            answers = self._evaluations(self.evaluate, states)
        weights = [answer[1] for answer in answers]
        if self.priors is not None and self.is_batched:
            weights = _one_each("priors", self.priors(states), len(states))
        elif self.priors is not None:
            weights = [self.priors(state) for state in states]
        return [
            (None if self.evaluate is None else _points(answer[0]), self._shares(state, given))
            for state, answer, given in zip(states, answers, weights, strict=True)
        ]

    def _evaluations(
        self, evaluate: Callable[[Any], Any], states: list[Any]
    ) -> list[tuple[Any, Any]]:
        if not self.is_batched:
            return [_value_and_priors(evaluate(state)) for state in states]
        given, count = evaluate(states), len(states)
        if isinstance(given, tuple) and len(given) == 2:  # The values, and then the priors.
            values = [_alone(value) for value in _one_each("evaluate", given[0], count)]
            return list(zip(values, _one_each("evaluate", given[1], count), strict=True))
        return [_value_and_priors(_alone(each)) for each in _one_each("evaluate", given, count)]

    def _shares(self, state: State[Any], weights: Any) -> list[float]:
        """The weights in the order of the moves, adding up to 1. With none, they are even."""
        if type(weights) is not list and isinstance(weights, Mapping):
            return _normalized(_by_move(state, weights))
        if self.encoding is None:
            raise ArgumentError(
                f"priors must map moves to weights, as a dict does, and not be {show(weights)}: "
                "for an array over actions, pass encoding="
            )
        row = _as_list(weights)
        if row is None or len(row) != self.encoding.actions:
            raise ArgumentError(
                f"priors must have a weight for each of the {self.encoding.actions:,} actions, "
                f"and not be {show(weights)}"
            )
        actions = self.encoding._legal_actions(state)
        return _normalized([_weight(state, at, row[action]) for at, action in enumerate(actions)])


def _as_list(given: Any) -> list[Any] | None:
    """A list, a tuple, or an array of any library, as a list of Python's own numbers."""
    items = given if type(given) is list or not hasattr(given, "tolist") else given.tolist()
    if isinstance(items, tuple):
        return list(items)
    return items if isinstance(items, list) else None


def _one_each(name: str, given: object, count: int) -> list[Any]:
    answers = _as_list(given)
    if answers is None or len(answers) != count:
        raise ArgumentError(
            f"with batch=, {name} must give one answer for each state, {count:,} in all, "
            f"and not {show(given)}"
        )
    return answers


def _alone(value: object) -> object:
    """A net's values often come as a column, with each in a row of its own."""
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _value_and_priors(given: Any) -> tuple[Any, Any]:
    if not isinstance(given, tuple | list):
        return given, {}
    if len(given) != 2 or isinstance(given[0], Mapping):
        raise ArgumentError(
            f"evaluate must give a value, or the pair (value, priors), not {show(given)}"
        )
    return given[0], given[1]


def _points(given: object) -> float:
    if isinstance(given, float) and -1.0 <= given <= 1.0:
        return (given + 1.0) / 2.0
    value = require_number("the value from evaluate", given)
    if abs(value) > 1 + _ROUNDING:
        raise ArgumentError(
            f"the value from evaluate must be from -1 to 1, not {show(value)}: "
            "math.tanh brings any score into that range"
        )
    return (max(-1.0, min(1.0, float(value))) + 1) / 2


def _by_move(state: State[Any], weights: Mapping[Any, Any]) -> list[float]:
    moves = state.legal_moves()
    places = {move: place for place, move in enumerate(moves)} if weights else {}
    shares = [0.0] * len(moves)
    for move, weight in weights.items():
        place = places[move if move in places else _legal(state, move)]
        shares[place] += _weight(state, place, weight)
    return shares


def _legal(state: State[Any], move: object) -> Any:
    try:
        return seam(state).legal(move)
    except MoveError as error:
        raise ArgumentError(
            f"priors gave a weight to {show(move)}, which is no legal move in {show(state)}: "
            f"{error}"
        ) from None


def _weight(state: State[Any], place: int, given: object) -> float:
    if isinstance(given, float) and 0.0 <= given < 1e300:
        return given
    move = state.format_move(state.legal_moves()[place])
    weight = require_number(f"the weight of {move} in priors", given)
    if not 0 <= weight < 1e300:
        advice = ": take the softmax of a net's logits" if weight < 0 else ""
        raise ArgumentError(
            f"the weight of {move} in priors must be finite and not negative, "
            f"not {show(weight)}{advice}"
        )
    return float(weight)


def _normalized(weights: list[float]) -> list[float]:
    total = math.fsum(weights)
    return [weight / total if total else 1 / len(weights) for weight in weights]


def with_noise(
    priors: list[float], share: float, alpha: float | None, rng: random.Random
) -> list[float]:
    """Mix in a draw from a Dirichlet distribution, so that self-play tries what the net doubts."""
    alpha = alpha or min(1.0, 10 / len(priors))
    noise = _normalized([rng.gammavariate(alpha, 1) for _ in priors])
    return [(1 - share) * prior + share * blur for prior, blur in zip(priors, noise, strict=True)]
