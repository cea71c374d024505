"""One game between two strategies, and asking for a move when they may crash or cheat."""

import random
import time
from typing import Any, TypeVar

import attrs

from combgames.core.arguments import require_seed, require_whole
from combgames.core.clock import Clock, require_clock
from combgames.core.errors import MoveError, with_code_of
from combgames.core.player import Outcome, Player
from combgames.core.record import Record, StrategyMoveError
from combgames.core.seam import seam
from combgames.core.state import State
from combgames.core.strategy import Strategy, StrategyLike
from combgames.core.text import show
from combgames.drawing.layout import shortened
from combgames.search.as_strategy import as_strategy, choose_on_clock

M = TypeVar("M")
S = TypeVar("S", bound=State[Any])

OUT_OF_TIME = "ran out of time"

_MAX_CAUSE = 300


def play(
    start: S | Record[S],
    first: StrategyLike,
    second: StrategyLike,
    *,
    seed: int | str | None = None,
    clock: Clock | None = None,
    max_plies: int | None = 100_000,
) -> Record[S]:
    """Play a game from `start`, a state or a record to continue, and return its record.

    `first` moves for `Player.FIRST` and `second` for `Player.SECOND`, whoever is to move at the
    start. The same seed gives the same game. After `max_plies` more moves the game is left
    unfinished: the record's `outcome()` is None.

    With a `clock`, a player whose flag falls loses, and the late move is not played.

    Raises:
        StrategyMoveError: A strategy returned an illegal move. The error carries the record.
    """
    record = start if isinstance(start, Record) else Record(start)
    seats = {Player.FIRST: as_strategy(first), Player.SECOND: as_strategy(second)}
    rng, clock = random.Random(require_seed(seed)), require_clock(clock)
    last = None if max_plies is None else record.plies + require_whole("max_plies", max_plies)
    for strategy in seats.values():
        prepare(strategy, record, clock)
    while record.plies != last and record.outcome() is None:
        state = record.state
        strategy, began = seats[state.turn], time.perf_counter()
        try:
            move = _choose(strategy, state, rng, clock)
            clock = clock and press(clock, state.turn, thinking_time(strategy, began))
        except Forfeit as cause:
            return record.end(forfeited(state, str(cause)))
        try:
            record = record.play(move)
        except MoveError as error:
            refusal = StrategyMoveError(
                f"{strategy.name}, playing {state.player_name(state.turn)}, returned "
                f"{show(move)} at ply {record.plies + 1}: {error}",
                strategy=strategy.name,
                record=record,
            )
            raise with_code_of(error, refusal) from error
    return record


class Foul(Exception):
    """A strategy gave no legal move. The message is what it did, such as "raised KeyError: 3"."""


class Forfeit(Foul):
    """A foul that loses the game even in `play`, such as a fallen flag or a dead engine."""


class Remote(Strategy):
    """A strategy that thinks in another process, and so must tell us about its last move.

    To be told the time, define `choose(self, state, rng=None, clock=None)`. To lose one game,
    raise `Forfeit` with the cause, such as "crashed" or `OUT_OF_TIME`.

    Attributes:
        seconds: The time that it took, which is what its clock is charged.
        gambled: Whether it drew on its `rng`.
    """

    seconds = 0.0
    gambled = False

    def prepare(self, record: Record[Any], clock: Clock | None = None) -> None:
        """Get ready, off the clock, to go on with this game. An error here is the caller's."""

    def close(self) -> None:
        """End its process, and those of its copies. If it is asked again, it starts a new one."""


def prepare(strategy: Strategy, record: Record[Any], clock: Clock | None = None) -> None:
    """Tell a strategy in another process of the game so far, if there is more to play."""
    if isinstance(strategy, Remote) and record.outcome() is None:
        strategy.prepare(record, clock)


def ask(strategy: Strategy, state: State[M], rng: random.Random, clock: Clock | None = None) -> M:
    """The strategy's move, in the game's own form.

    Raises:
        Foul: It raised, called `sys.exit`, or returned an illegal move.
    """
    try:
        move = _choose(strategy, state, rng, clock)
    except Foul:
        raise
    except (Exception, SystemExit) as error:
        raise Foul(f"raised {describe_error(error)}") from error
    try:
        return seam(state).legal(move)
    except Exception as error:  # Not only MoveError: an array raises when compared with a move.
        raise Foul(shortened(f"returned {show(move)}: {error}", _MAX_CAUSE)) from error


def _choose(strategy: Strategy, state: State[M], rng: random.Random, clock: Clock | None) -> Any:
    return choose_on_clock(strategy, state, rng, clock) if clock else strategy.choose(state, rng)


def thinking_time(strategy: Strategy, began: float) -> float:
    """The seconds that a strategy took over the move that it has just made."""
    return strategy.seconds if isinstance(strategy, Remote) else time.perf_counter() - began


def press(clock: Clock, player: Player, seconds: float) -> Clock:
    """The clock after a move. It raises `Forfeit` if the flag fell first."""
    clock = clock.press(player, seconds)
    if clock.flagged is not None:
        raise Forfeit(OUT_OF_TIME)
    return clock


def forfeited(state: State[Any], cause: str) -> Outcome:
    """The outcome when the player to move loses by a foul."""
    name = state.player_name(state.turn)
    return Outcome(
        state.turn.other,
        f"{name} {cause}",
        code="time" if cause == OUT_OF_TIME else "foul",
        values={"player": name},
    )


@attrs.frozen
class Reply:
    """A legal move, or else the foul that came in its place."""

    move: Any = None
    foul: str | None = None


def reply(strategy: Strategy, state: State[Any], rng: random.Random) -> Reply:
    """What a strategy does when it is asked for a move."""
    try:
        return Reply(ask(strategy, state, rng))
    except Foul as foul:
        return Reply(foul=str(foul))


def describe_error(error: BaseException) -> str:
    """An error's kind and message, on one line."""
    message = " ".join(str(error).split())
    return shortened(f"{type(error).__name__}: {message}".removesuffix(": "), _MAX_CAUSE)
