"""A strategy behind Hub, version 2."""

import math
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TextIO

import attrs

from combgames.arena.play import Foul
from combgames.core.clock import Clock
from combgames.core.errors import ArgumentError, GameError, MoveError
from combgames.core.strategy import Decision, StrategyLike
from combgames.core.text import show
from combgames.engines.hub import Notation, message, read_message, variant_name
from combgames.engines.outside import EngineDecision
from combgames.engines.serving import (
    LEAST_TIME,
    Bot,
    Limits,
    even_share,
    require_game,
    serving,
    version,
)
from combgames.games.checkers.game import Checkers
from combgames.search.engine import SearchDecision

# Clients read a score over 90 as Scan means it: a win in 100 * (100 - score) plies.
_WIN = 100
_MOST_MEN = 80

_GRACE = 1  # seconds for the last search, so that commands can be piped in from a file


def serve_hub(
    strategy: StrategyLike,
    start: Checkers,
    input: Iterable[str] | None = None,
    output: TextIO | None = None,
    *,
    seed: int | str | None = None,
) -> None:
    """Answer Hub commands with a strategy's moves, until `quit` or the end of the input.

    The strategy thinks in a thread, so that `stop` and `ping` are heard. A bad command, or a
    strategy that raises, gets an `error` as its answer, and the session goes on.

    Args:
        strategy: Who moves. Our searches keep to the time that they are given.
        start: The rules, and the position until the other side sends one.
        input: The commands, a line each. By default, the standard input.
        output: Where the answers go. By default the standard output, and then whatever the
            strategy prints goes to the standard error.
        seed: The same seed and commands give the same moves, unless a time is set.
    """
    require_game("serve_hub", start, Checkers)
    bot = Bot(strategy, seed)
    with serving(bot, output) as answers:
        server = HubServer(bot, start, answers)
        try:
            for line in sys.stdin if input is None else input:
                command, arguments = read_message(line.removeprefix("\ufeff"))
                if command == "quit":
                    return
                server.hear(command, arguments)
        finally:
            server.end_search(_GRACE)


class HubServer:
    """The position, the limits, and the search that may be running."""

    def __init__(self, bot: Bot, start: Checkers, output: TextIO) -> None:
        self._bot, self._start, self._output = bot, start, output
        self._notation = Notation(start.variant)
        self._variant = self._wanted_variant = variant_name(start.variant)
        self._state: Checkers | None = start  # None after a position that could not be read
        self._limits, self._limits_are_used = Limits(), False
        self._search: threading.Thread | None = None
        self._is_open_ended = False
        self._stop, self._writing = threading.Event(), threading.Lock()
        self._commands: dict[str, Callable[[Mapping[str, str]], None]] = {
            "hub": self._hub,
            "set-param": self._set_param,
            "init": lambda arguments: self._say("ready"),
            "pos": self._pos,
            "level": self._level,
            "go": self._go,
        }

    def hear(self, command: str, arguments: Mapping[str, str]) -> None:
        """Act on a command. Hub says to ignore any that is unknown.

        Pondering is a search of the usual length, so `ponder-hit` has nothing to change.
        """
        if command == "ping":
            self._say("pong")
        elif command == "stop":
            self._stop.set()
        elif command in self._commands:
            self.end_search(None)
            try:
                self._commands[command](arguments)
            except GameError as error:
                self._say("error", message=error)

    def end_search(self, patience: float | None) -> None:
        """Let a search finish, if it will within so many seconds, and otherwise stop it."""
        if self._search is not None:
            self._search.join(0 if self._is_open_ended else patience)
            self._stop.set()
            self._search.join()

    def _say(self, answer: str, **arguments: object) -> None:
        with self._writing, suppress(BrokenPipeError):
            self._output.write(message(answer, **arguments) + "\n")
            self._output.flush()

    def _hub(self, arguments: Mapping[str, str]) -> None:
        self._say("id", name=self._bot.name, version=version())
        self._say("param", name="variant", value=self._variant, type="enum", values=self._variant)
        self._say("wait")

    def _set_param(self, arguments: Mapping[str, str]) -> None:
        if arguments.get("name") == "variant":
            self._wanted_variant = arguments.get("value", "")
            self._require_variant()

    def _require_variant(self) -> None:
        if self._wanted_variant != self._variant:
            raise ArgumentError(
                f"this engine plays {self._variant!r}, not {show(self._wanted_variant)}"
            )

    def _pos(self, arguments: Mapping[str, str]) -> None:
        self._state, state = None, self._start
        if "pos" in arguments:
            state = self._notation.read_position(arguments["pos"], state.draws)
        for text in arguments.get("moves", "").split():
            state = _playing_on(state)
            try:
                state = state.apply(self._notation.read_move(state, text))
            except MoveError as error:
                raise ArgumentError(f"cannot play {show(text)}: {error}") from None
        self._state = _playing_on(state)

    def _level(self, arguments: Mapping[str, str]) -> None:
        """The levels before one search add up, and hold until others are sent."""
        limits = Limits() if self._limits_are_used else self._limits
        names = "depth", "nodes", "move-time", "moves", "time", "inc"
        given = {name: _number(name, arguments[name]) for name in names if name in arguments}
        changes: dict[str, Any] = {
            name: max(int(given[name]), 1) for name in ("depth", "nodes") if name in given
        }
        if "infinite" in arguments:
            changes["seconds"] = math.inf
        if "move-time" in given:
            changes["seconds"] = max(given["move-time"], LEAST_TIME)
        if "time" in given:
            gain = max(given.get("inc", 0), 0)  # It comes before the move.
            left = max(given["time"] + gain, LEAST_TIME)
            if given.get("moves", 0) >= 1:
                changes["seconds"] = even_share(left, int(given["moves"]))
            else:
                changes["clock"] = Clock(left, gain)
        self._limits, self._limits_are_used = attrs.evolve(limits, **changes), False

    def _go(self, arguments: Mapping[str, str]) -> None:
        self._limits_are_used = True
        self._is_open_ended = "ponder" in arguments or self._limits.seconds == math.inf
        self._stop.clear()
        self._search = threading.Thread(target=self._think, daemon=True)
        self._search.start()

    def _think(self) -> None:
        """Every search ends with `done`, even one that fails, so that nobody waits for ever."""
        began, line = time.perf_counter(), []
        try:
            self._require_variant()
            if self._state is None or self._state.is_terminal():
                raise ArgumentError("there is no position with a move to play")
            for decision in self._bot.decisions(self._state, self._limits, self._stop.is_set):
                moves = getattr(decision, "line", None) or [decision.move]
                line = [self._notation.write_move(move) for move in moves]
                self._say(
                    "info",
                    depth=getattr(decision, "depth", None),
                    score=_score(decision),
                    nodes=getattr(decision, "nodes", None),
                    time=f"{time.perf_counter() - began:.3f}",
                    pv=" ".join(line),
                )
        except (GameError, Foul) as error:
            self._say("error", message=error)
        finally:
            self._say("done", **dict(zip(("move", "ponder"), line, strict=False)))


def _playing_on(state: Checkers) -> Checkers:
    """The other side is the referee. If it plays on in a draw, our counts begin again."""
    return Checkers(state.variant, state.fen(), state.draws) if state.is_terminal() else state


def _score(decision: Decision[Any]) -> str | None:
    """In men. A share of the points, as `MCTS` gives, has no place here."""
    if not isinstance(decision, SearchDecision | EngineDecision) or decision.score is None:
        return None
    size = abs(decision.score)
    size = _WIN - len(decision.line) / 100 if size == math.inf else min(size, _MOST_MEN)
    return f"{math.copysign(size, decision.score):.2f}"


def _number(name: str, text: str) -> float:
    with suppress(ValueError):
        if abs(float(text)) < 2**63:
            return float(text)
    raise ArgumentError(f"{name} must be a number, not {show(text)}")
