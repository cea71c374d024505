"""One game between two strategies."""

import random
from typing import Any, TypeVar

from combgames.core._arguments import require_seed, require_whole
from combgames.core._errors import MoveError, StrategyMoveError
from combgames.core._player import Player
from combgames.core._record import Record
from combgames.core._state import State
from combgames.core._strategy import StrategyLike, as_strategy
from combgames.core._text import show

S = TypeVar("S", bound=State[Any])


def play(
    start: S | Record[S],
    first: StrategyLike,
    second: StrategyLike,
    *,
    seed: int | str | None = None,
    max_plies: int | None = 100_000,
) -> Record[S]:
    """Play a game from `start`, a state or a record to continue, and return its record.

    `first` moves for `Player.FIRST` and `second` for `Player.SECOND`, whoever is to move at the
    start. The same seed gives the same game. After `max_plies` more moves the game is left
    unfinished: the record's `outcome()` is None.

    Raises:
        StrategyMoveError: A strategy returned an illegal move. The error carries the record.
    """
    record = start if isinstance(start, Record) else Record(start)
    seats = {Player.FIRST: as_strategy(first), Player.SECOND: as_strategy(second)}
    rng = random.Random(require_seed(seed))
    last = None if max_plies is None else record.plies + require_whole("max_plies", max_plies)
    while record.plies != last and not record.state.is_terminal():
        state = record.state
        strategy = seats[state.turn]
        move = strategy.choose(state, rng)
        try:
            record = record.play(move)
        except MoveError as error:
            raise StrategyMoveError(
                f"{strategy.name}, playing {state.player_name(state.turn)}, returned "
                f"{show(move)} at ply {record.plies + 1}: {error}",
                strategy=strategy.name,
                record=record,
            ) from error
    return record
