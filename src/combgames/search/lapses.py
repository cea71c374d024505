"""How a level moves when its attention fails: by the look of a move, or by a near miss."""

from __future__ import annotations

import math
from typing import TypeVar

from combgames.core.budget import Budget
from combgames.core.cursor import ALL, NOBODY, Cursor
from combgames.core.lazy_moves import how_many
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import Decision
from combgames.search.alphabeta import AlphaBeta, look_ahead
from combgames.search.engine import Question
from combgames.search.ordering import NO_MOVE, winning_index

M = TypeVar("M")

_NOTICED = 400  # the most moves that catch the eye at all
_TEMPTING = 2 / 3  # of the natural ones, the share that may be chosen
_NEAR = 2  # places in the list of moves


def glance(question: Question[M], whim: float, budget: Budget) -> Decision[M]:
    """One of the better-looking natural moves, and within `whim` points of the best-looking.

    It gives no thought to the reply, so it walks into a capture or leaves a threat unanswered.
    """
    game, rng = seam(question.state), question.rng
    cursor = game.cursor()
    count = int(cursor.list_moves(ALL))
    if count == 1:
        return Decision(cursor.move(0), "It is the only legal move.")
    if (win := _win_at_once(question.state, budget)) is not None:
        return win
    noticed = rng.sample(range(min(count, 1 << 30)), min(count, _NOTICED))
    natural = sorted(noticed, key=cursor.promise, reverse=True)[: game.natural_moves()]
    looks = {index: _looks(cursor, index) for index in natural}
    natural.sort(key=looks.__getitem__, reverse=True)
    tempting = natural[: math.ceil(len(natural) * _TEMPTING)]
    chosen = max(tempting, key=lambda index: looks[index] + whim * rng.random())
    return Decision(cursor.move(chosen), "It looks good at a glance, with no thought of the reply.")


def _looks(cursor: Cursor, index: int) -> float:
    """The points that a move seems to be worth to its maker."""
    mover = cursor.turn
    cursor.push(index)
    if not cursor.is_over():
        points = int(cursor.evaluate()) / int(cursor.point) * (1 if cursor.turn == mover else -1)
    elif cursor.winner() == NOBODY:
        points = 0.0
    else:
        points = math.inf if cursor.winner() == mover else -math.inf
    cursor.pop()
    return points


def miscount(question: Question[M], right: M, budget: Budget, nodes: int) -> Decision[M] | None:
    """A move near the `right` one, such as a counter too many, that `nodes` do not show to lose."""
    state, moves = question.state, question.state.legal_moves()
    if seam(state).after(right).is_terminal():
        return None
    if how_many(moves) <= _NOTICED and (win := _win_at_once(state, budget)) is not None:
        return win
    place = moves.index(right)
    nearby = range(max(place - _NEAR, 0), min(place + _NEAR + 1, how_many(moves)))
    for other in question.rng.sample(nearby, len(nearby)):
        if other != place and not _is_seen_to_lose(question, moves[other], budget, nodes):
            reason = "It could not work the position out, and sees nothing wrong with this move."
            return Decision(moves[other], reason)
    return None


def _is_seen_to_lose(question: Question[M], move: M, budget: Budget, nodes: int) -> bool:
    mover, after = question.state.turn, seam(question.state).after(move)
    if (outcome := after.outcome()) is not None:
        return outcome.winner is mover.other
    if how_many(after.legal_moves()) > _NOTICED:
        return False
    with budget.at_most(nodes):
        *_, result = look_ahead(AlphaBeta(), Question(after, question.rng), budget)
    return bool(result()[0].score == (-math.inf if after.turn is mover else math.inf))


def _win_at_once(state: State[M], budget: Budget) -> Decision[M] | None:
    """Not even a beginner overlooks this."""
    cursor = seam(state).cursor()
    index = winning_index(cursor, cursor.list_moves(ALL), budget)
    if index == NO_MOVE:
        return None
    move = cursor.move(index)
    return Decision(move, f"It ends the game. {seam(state).after(move).describe()}.")
