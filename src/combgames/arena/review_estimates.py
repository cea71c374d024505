"""The moves of a review that only a search can judge.

A move is worth what the position after it turned out to be worth, with all that the rest of the
game showed. It is set against the best of the other moves, as a search sees that. So hindsight
clears a sacrifice, and it brings a loss back to the move where it could have been avoided.
"""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from typing import Any, TypeVar

import attrs

from combgames.arena.review_report import (
    FORCED,
    Judgement,
    ReviewedMove,
    judgement_of,
    name_move,
    points,
)
from combgames.core.budget import Budget
from combgames.core.cursor import ALL
from combgames.core.record import Record
from combgames.core.seam import Answer, seam
from combgames.core.state import State
from combgames.core.text import counted
from combgames.search.analysis import require_rankable
from combgames.search.engine import Engine, Question, SearchDecision, conclusion
from combgames.search.ordering import NO_MOVE, winning_index

S = TypeVar("S", bound=State[Any])

# When a move turns out worse than the search thought, the other moves were likely overrated too.
_SHARED_SURPRISE = 0.5


@attrs.frozen
class _Option:
    """A move as a search sees it."""

    line: tuple[Any, ...]
    score: float  # the mover's expected share of the points
    merit: tuple[float, float]  # the search's score and lead, which tell two winning moves apart


@attrs.frozen
class Estimator:
    """Judges moves by `engines`. Each after the first takes another look at a seeming fault."""

    engines: Sequence[Engine]
    scale: float  # the evaluation that is worth 88% of the points

    def value(self, state: State[Any]) -> float:
        """The mover's expected share of the points in an unfinished position."""
        return self._options(self.engines[0], state, ())[0].score

    def judge(
        self,
        ply: int,
        state: S,
        move: Any,
        score: float,
        before: Answer[Any] | None,
        after: Answer[Any] | None,
    ) -> ReviewedMove[S]:
        """A move that turned out to be worth `score`, with any results known round it."""
        if require_rankable(state) == 1:
            is_exact = after is not None
            return ReviewedMove(ply, state, move, (move,), score, score, "best", is_exact, FORCED)
        for engine in self.engines:
            options = self._options(engine, state, (move,))
            played = next(option for option in options if option.line[0] == move)
            other = next((option for option in options if option is not played), played)
            rival = other.score - _SHARED_SURPRISE * max(played.score - score, 0)
            if before is not None or judgement_of(rival - score) == "good":
                break
        if before is not None:
            rival = points(state.turn, before.winner)
            score = rival if before.move == move else min(score, rival)
            if score < rival and other.line[0] != before.move:
                other = _Option((before.move,), rival, other.merit)
        judgement, comment = _verdict(state, played, other, score, rival, before, after)
        line, best_score = (played.line, score) if judgement == "best" else (other.line, rival)
        # If the result is known both before and after, then it is the margin that is in doubt.
        return ReviewedMove(
            ply, state, move, line, score, max(score, best_score), judgement, False, comment
        )

    def _options(self, engine: Engine, state: State[Any], pinned: tuple[Any, ...]) -> list[_Option]:
        """The `pinned` move, if there is one, and the best of the others."""
        require_rankable(state)
        found = conclusion(engine, Question(state, random.Random(0), 1, pinned))
        if isinstance(found[0], SearchDecision):
            return list(map(self._searched, found))
        if not pinned:
            return [_Option(found[0].line, found[0].score, (found[0].score, 0))]
        # Sampling hardly looks at a move that it dislikes, so each gets a search of its own.
        others = [each.move for each in found if each.move not in pinned]
        return [self._sampled(engine, state, move) for move in [*pinned, *others[:1]]]

    def _searched(self, found: SearchDecision[Any]) -> _Option:
        lead = math.copysign(found.margin or 0, found.score)
        score = (1 + math.tanh(found.score / self.scale)) / 2
        return _Option(found.line, score, (found.score, lead))

    def _sampled(self, engine: Engine, state: State[Any], move: Any) -> _Option:
        after = seam(state).after(move)
        if (outcome := after.outcome()) is not None:
            line, score = (move,), points(state.turn, outcome.winner)
        else:
            [reply] = self._options(engine, after, ())
            line = (move, *reply.line)
            score = reply.score if after.turn is state.turn else 1 - reply.score
        return _Option(line, score, (score, 0))


def _verdict(
    state: State[Any],
    played: _Option,
    other: _Option,
    score: float,
    rival: float,
    before: Answer[Any] | None,
    after: Answer[Any] | None,
) -> tuple[Judgement, str]:
    mover, opponent = state.player_name(state.turn), state.player_name(state.turn.other)
    judgement, better = judgement_of(rival - score), name_move(state, other.line[0])
    if (winning := _win_in_one(state, played.line[0])) is not None:
        allows = f"It lets {opponent} win at once with {winning}"
        if _win_in_one(state, other.line[0]) is not None:
            return "best", f"{allows}, and the search finds no defence."
        if before is None or rival:
            return "blunder", f"{allows}, which {better} prevents."
        return "good", f"{allows}. The game is lost anyway, but {better} holds out longer."
    proven = ""
    if after is not None:
        proven = "Best play after it is a draw. "
        if after.winner is not None:
            proven = f"After it {state.player_name(after.winner)} can force a win. "
    if judgement == "good":
        if played.merit >= other.merit:
            return "best", f"{proven}The search finds nothing better."
        if score <= rival:
            return "good", f"{proven}The search estimates that {better} is only a little better."
        if judgement_of(other.score - played.score) == "good":
            return "best", f"{proven}The search finds nothing that turns out better."
        return "best", f"{proven}The search doubts it, but what follows shows that it is sound."
    harm = _harm(Record(state, played.line), Record(state, other.line))
    if after is not None:
        estimate = f"The search estimates {mover}'s score at {rival:.0%} after {better}."
        return judgement, harm + proven + estimate
    estimate = f"The search estimates {mover}'s score at {score:.0%}"
    if before is not None:
        keeps = "keeps the draw" if before.winner is None else "forces a win"
        return judgement, f"{harm}{estimate}, where {better} {keeps}."
    return judgement, f"{harm}{estimate}, against {rival:.0%} after {better}."


def _win_in_one(state: State[Any], move: Any) -> str | None:
    """The opponent's reply that ends the game with a win, if a move allows one."""
    after = seam(state).after(move)
    if after.turn is state.turn or after.is_terminal():
        return None
    cursor = seam(after).cursor()
    index = winning_index(cursor, cursor.list_moves(ALL), Budget())
    return None if index == NO_MOVE else name_move(after, cursor.move(index))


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
    answer = f"{after.player_name(after.turn)} can answer {name_move(after, played.moves[1])}"
    if outcome is not None and outcome.winner is mover.other:
        return f"{answer}, and go on to win. "
    if lead < min(best_lead, 0):
        return f"{answer}, and gain {counted(-lead, 'piece')}. "
    return f"{answer}. "


def _net_captures(line: Record[Any]) -> int:
    """The pieces that the first mover takes along a line, less those that he loses."""
    return sum(
        int(state.count_captures(move)) * (1 if state.turn is line.start.turn else -1)
        for state, move in line._past()
    )
