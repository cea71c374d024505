"""Hypothesis strategies for any game. Hypothesis is imported when one is first asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from combgames.core.arguments import require_whole
from combgames.core.errors import require_extra
from combgames.core.lazy_moves import how_many
from combgames.core.record import Record
from combgames.core.state import State, require_state, require_unfinished

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

M = TypeVar("M")
S = TypeVar("S", bound=State[Any])


def moves(state: State[M]) -> SearchStrategy[M]:
    """A Hypothesis strategy for the legal moves of a state. It never lists a lazy sequence.

    Raises:
        GameOverError: There are none.
    """
    require_state(state)
    require_unfinished(state)
    legal = state.legal_moves()
    indices: SearchStrategy[int] = _strategies().integers(0, how_many(legal) - 1)
    return indices.map(lambda index: legal[index])


def records(start: S | SearchStrategy[S], *, max_plies: int = 100) -> SearchStrategy[Record[S]]:
    """A Hypothesis strategy for games played from `start`.

    Some are finished, and some have moves to redo. They shrink to fewer and earlier moves.

    Args:
        start: A state, or a Hypothesis strategy for one.
        max_plies: The most moves in a record.
    """
    st = _strategies()
    most = require_whole("max_plies", max_plies)
    starts: Any = start
    if not isinstance(start, st.SearchStrategy):
        require_state(start)
        starts = st.just(start)

    def played(draw: DrawFn) -> Record[S]:
        record: Record[S] = Record(draw(starts))
        for _ in range(draw(st.integers(0, most))):
            legal = record.state.legal_moves()
            if not legal:
                # Most draws outlast a short game, and its middle must come up too.
                return record.undo(draw(st.just(0) | st.integers(0, record.plies)))
            record = record.play(legal[draw(st.integers(0, how_many(legal) - 1))])
        return record

    strategy: SearchStrategy[Record[S]] = st.composite(played)()
    return strategy


def states(start: S | SearchStrategy[S], *, max_plies: int = 100) -> SearchStrategy[S]:
    """A Hypothesis strategy for the states that play can reach from `start`, finished ones too.

    Args:
        start: A state, or a Hypothesis strategy for one.
        max_plies: The most moves from the start.
    """
    return records(start, max_plies=max_plies).map(lambda record: record.state)


def _strategies() -> Any:
    return require_extra("hypothesis.strategies", extra="hypothesis", purpose="this")
