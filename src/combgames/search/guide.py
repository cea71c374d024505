"""A user's `evaluate` and `priors` as a guide for MCTS, with all that they give checked."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Mapping
from typing import Any

from combgames.core.cursor import ALL, Cursor
from combgames.core.errors import ArgumentError, BudgetError, MoveError
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.state_cursor import require_number
from combgames.core.text import show

MAX_GUIDED_MOVES = 100_000

_ROUNDING = 1e-6  # a net's value may pass 1 by this much


def ask(
    evaluate: Callable[[Any], Any] | None, priors: Callable[[Any], Any] | None, cursor: Cursor
) -> tuple[float | None, list[float]]:
    """The mover's expected points, if there is an `evaluate`, and the prior of each move."""
    state, count = cursor.state(), cursor.list_moves(ALL)
    if count > MAX_GUIDED_MOVES:
        raise BudgetError(
            f"MCTS with evaluate, priors or noise takes at most {MAX_GUIDED_MOVES:,} moves "
            f"in a position, and one has {count:,}"
        )
    points, weights = None, {}
    if evaluate is not None:
        value = evaluate(state)
        if isinstance(value, tuple | list):
            if len(value) != 2 or isinstance(value[0], Mapping):
                raise ArgumentError(
                    f"evaluate must give a value, or the pair (value, priors), not {show(value)}"
                )
            value, weights = value
        points = _points(value)
    if priors is not None and priors != evaluate:
        weights = priors(state)
    return points, _shares(state, list(map(cursor.move, range(count))), weights)


def _points(given: object) -> float:
    value = require_number("the value from evaluate", given)
    if abs(value) > 1 + _ROUNDING:
        raise ArgumentError(
            f"the value from evaluate must be from -1 to 1, not {show(value)}: "
            "math.tanh brings any score into that range"
        )
    return (max(-1.0, min(1.0, float(value))) + 1) / 2


def _shares(state: State[Any], moves: list[Any], weights: object) -> list[float]:
    """The weights in the order of `moves`, adding up to 1. With no weight at all, they are even."""
    if not isinstance(weights, Mapping):
        raise ArgumentError(
            f"priors must map moves to weights, as a dict does, and not be {show(weights)}"
        )
    places = {move: place for place, move in enumerate(moves)} if weights else {}
    shares = [0.0] * len(moves)
    for move, weight in weights.items():
        place = places[move if move in places else _legal(state, move)]
        if type(weight) is not float or not 0 <= weight < 1e300:
            weight = _weight(state.format_move(moves[place]), weight)
        shares[place] += weight
    return _normalized(shares)


def _legal(state: State[Any], move: object) -> Any:
    try:
        return seam(state).legal(move)
    except MoveError as error:
        raise ArgumentError(
            f"priors gave a weight to {show(move)}, which is no legal move in {show(state)}: "
            f"{error}"
        ) from None


def _weight(move: str, given: object) -> float:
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
