"""Playing against an engine that speaks Hub, version 2."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from combgames.core.clock import Clock
from combgames.core.errors import ArgumentError, UnsupportedGameError
from combgames.core.record import Record
from combgames.core.text import listed, show
from combgames.engines.connection import EngineError, quoted
from combgames.engines.hub import Notation, message, read_message, variant_name
from combgames.engines.outside import OutsideEngine, Session
from combgames.games.checkers.game import Checkers
from combgames.games.checkers.move import CheckersMove

_DEFAULT_SECONDS = 1
_ANSWERS = {"id", "param", "wait", "ready", "info", "done", "pong", "error"}
_MAX_UNKNOWN = 10_000  # lines in a row. Hub says to ignore them, but so many are rubbish.


class HubSession(Session):
    def greet(self, state: Checkers) -> None:
        self._notation = Notation(state.variant)
        self.connection.send("hub")
        declared = {
            arguments.get("name", ""): arguments
            for answer, arguments in self._answers_until("wait")
            if answer == "param"
        }
        options = self._variant_option(state, declared) | self.settings.options
        for name, value in options.items():
            if name not in declared:
                known = listed(map(repr, declared), most=30) if declared else "none"
                raise ArgumentError(f"the engine has no option {show(name)}: it has {known}")
            text = str(value).lower() if isinstance(value, bool) else value
            self.connection.send(message("set-param", name=name, value=text))
        self.connection.send("init")
        for answer, arguments in self._answers_until("ready"):
            if answer == "error":
                said = quoted(arguments.get("message", ""))
                raise ArgumentError(f"the engine refused its settings, saying {said}")

    def _variant_option(
        self, state: Checkers, declared: Mapping[str, Mapping[str, str]]
    ) -> dict[str, str]:
        if "variant" not in declared or "variant" in self.settings.options:
            return {}
        name = variant_name(state.variant)
        if name not in (offered := declared["variant"].get("values", name).split()):
            raise UnsupportedGameError(
                f"the engine does not play {name!r}, only {listed(map(repr, offered))}. "
                "If it has another name for these rules, pass options={'variant': name}"
            )
        return {"variant": name}

    def new_game(self, record: Record[Any]) -> None:
        # Its tables may take a while to clear, which must not be on its clock.
        self.connection.send("new-game", "ping")
        for _ in self._answers_until("pong"):
            pass

    def set_up(self, state: Checkers, clock: Clock | None) -> None:
        position, moves = self._notation.write_history(state)
        self.connection.send(message("pos", pos=position, moves=moves or None))
        depth = self.settings.depth
        if depth:
            self.connection.send(f"level depth={depth}")
        if self.settings.seconds:
            self.connection.send(f"level move-time={self.settings.move_time(state, clock):f}")
        elif clock is not None:
            # Hub adds the increment before a move, and our clock after one.
            left = clock.left(state.turn)
            gain = min(clock.increment, left)
            self.connection.send(f"level time={left - gain:f}" + (f" inc={gain:f}" if gain else ""))
        elif not depth:
            self.connection.send(f"level move-time={_DEFAULT_SECONDS}")

    def think(self, state: Checkers) -> str:
        self.connection.send("go think")
        self._said: dict[str, str] = {}
        for answer, arguments in self._answers_until("done"):
            if answer == "error":
                raise EngineError(f"reported the error {quoted(arguments.get('message', ''))}")
            if answer == "info":
                self._said |= arguments
        move = arguments.get("move", "")
        if not self._line_starts_with(move):
            self._said["pv"] = f"{move} {arguments.get('ponder', '')}"
        return move

    def _line_starts_with(self, move: str) -> bool:
        """Whether the last line that it gave is about this move."""
        first, *_ = *self._said.get("pv", "").split(maxsplit=1), ""
        return sorted(first.split("x")) == sorted(move.split("x"))

    def analysis(self) -> Mapping[str, str]:
        return self._said

    def read_move(self, state: Checkers, text: str) -> CheckersMove:
        return self._notation.read_move(state, text)

    def _answers_until(self, last: str) -> Iterator[tuple[str, dict[str, str]]]:
        answer, unknown = "", 0
        while answer != last:
            line = self.connection.read()
            answer, arguments = read_message(line)
            unknown = 0 if answer in _ANSWERS else unknown + 1
            if unknown > _MAX_UNKNOWN:
                raise EngineError(f"kept printing lines such as {quoted(line)}, which is not Hub")
            yield answer, arguments


class HubEngine(OutsideEngine):
    """A program that plays checkers by Hub 2, as Scan does. It is a strategy and a context manager.

    The program starts when it is first needed, and is ended by `close` or at the end of `with`.
    With no limit and no clock, it has a second for each move.

    Args:
        command: The program and its arguments. No shell is used.
        seconds: The time for a move.
        depth: The plies to look ahead.
        options: Values for its parameters, such as `{"book": False}`. The game sets "variant".
        timeout: How long it may take over any answer, beyond `seconds`, before it has hung.
            On a clock, it may think until its flag falls.
        folder: Where it runs, and where a relative path to the program starts.
    """

    _games = (Checkers,)
    _session_type = HubSession
    _reserved = '"'

    def _rules(self, state: Checkers) -> Hashable:
        return state.variant
