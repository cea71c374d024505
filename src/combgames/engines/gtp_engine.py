"""Playing against an engine that speaks GTP, the Go Text Protocol, version 2."""

import math
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from combgames.core.clock import Clock
from combgames.core.errors import ArgumentError, UnsupportedGameError
from combgames.core.record import Record
from combgames.core.text import show
from combgames.engines.connection import EngineError, quoted
from combgames.engines.gtp import CLEAR, COLOURS, GtpGame, HexBoard, OthelloBoard, read_move
from combgames.engines.outside import OutsideEngine, Session
from combgames.games.hex.game import Hex
from combgames.games.othello.game import Othello

# GTP has no depth, no fraction of a second, no set-up and no score. Some engines add their own.
_DEPTH = "combgames-depth", "param_wolve max_depth"
_MOVE_TIME = "combgames-move_time", "param_mohex max_time", "param_wolve max_time"
_SET_UP = "combgames-setup_board", "grhino-setup_board"
_ANALYSIS = "combgames-analysis"

_MAX_LINES = 1000  # in one response


class Refusal(EngineError):
    """The engine answered a command with "?"."""


class GtpSession(Session):
    _board: Any  # a HexBoard or an OthelloBoard
    _knows_time_control = False

    def command(self) -> Sequence[str]:
        command = self.settings.command
        return [*command, f"--mid={self.settings.depth}"] if self._has_depth_flag() else command

    def greet(self, state: GtpGame) -> None:
        self._known = set(self._ask("list_commands").split())
        self._pass_rules(state)
        try:
            for name, value in self.settings.options.items():
                self._ask(f"{name} {int(value) if isinstance(value, bool) else value}".strip())
            self._pass_limits()
        except Refusal as refusal:
            raise ArgumentError(f"the engine {refusal}") from None

    def _pass_rules(self, state: GtpGame) -> None:
        game, size = type(state).__name__, state.size
        try:
            if "set_game" in self._known:
                self._ask(f"set_game {game}")
            self._ask(f"boardsize {size}")
            if isinstance(state, Hex) and "param_game" in self._known:
                self._ask(f"param_game allow_swap {int(state.swap)}")
        except Refusal as refusal:
            raise UnsupportedGameError(
                f"the engine does not play {game} on {size}x{size}: it {refusal}"
            ) from None
        if isinstance(state, Hex):
            self._board = HexBoard()
        else:
            self._board = OthelloBoard(Othello(size), self._first_known(_SET_UP))

    def _pass_limits(self) -> None:
        depth, seconds = self.settings.depth, self.settings.seconds
        self._move_time = self._first_known(_MOVE_TIME)
        if depth and not self._has_depth_flag():
            self._ask(f"{self._require_known(_DEPTH, 'depth')} {depth}")
        if seconds and self._move_time:
            self._ask(f"{self._move_time} {seconds:f}")
        elif seconds:
            self._ask(f"{self._require_known(['time_settings'], 'time')} 0 {math.ceil(seconds)} 1")

    def new_game(self, record: Record[Any]) -> None:
        self._board.new_game(record)
        self._show(record.state)

    def set_up(self, state: GtpGame, clock: Clock | None) -> None:
        self._show(state)
        if clock is None:
            return
        left, stones = int(clock.left(state.turn)), 0
        if self._move_time:
            self._ask(f"{self._move_time} {self.settings.move_time(state, clock):f}")
        elif self.settings.seconds:
            left, stones = math.ceil(self.settings.move_time(state, clock) or 0), 1
        elif "time_settings" in self._known and not self._knows_time_control:
            self._ask(f"time_settings {max(left, 1)} 0 0")
            self._knows_time_control = True
        if "time_left" in self._known and not self._move_time:
            self._ask(f"time_left {COLOURS[state.turn]} {left} {stones}")

    def think(self, state: GtpGame) -> str:
        text = self._ask(f"genmove {COLOURS[state.turn]}")
        if text.lower() == "resign":
            raise EngineError("resigned")
        return text

    def played(self, move: Any) -> None:
        self._board.played(move)

    def analysis(self) -> Mapping[str, str]:
        lines = self._ask(_ANALYSIS).splitlines() if _ANALYSIS in self._known else []
        return dict(line.partition(" ")[::2] for line in lines)

    def read_move(self, state: GtpGame, text: str) -> Any:
        return read_move(state, text)

    def _show(self, state: GtpGame) -> None:
        for command in self._board.commands_for(state):
            try:
                self._ask(command)
            except Refusal as refusal:
                if command.startswith(_SET_UP):
                    raise UnsupportedGameError(f"the engine {refusal}") from None
                # Some engines must be told of a pass, and others have made it already.
                if not command.endswith(" pass"):
                    raise
            if command == CLEAR:
                self._knows_time_control = False

    def _ask(self, command: str) -> str:
        """The response to a command: "=" or "?", then text, and then an empty line."""
        self.connection.send(command)
        while not (first := self.connection.read()):
            pass
        if first[0] not in "=?":
            raise EngineError(f"answered {show(command)} with {quoted(first)}, which is not GTP")
        lines = [first[1:]]
        while line := self.connection.read():
            lines.append(line)
            if len(lines) > _MAX_LINES:
                raise EngineError(f"answered {show(command)} with over {_MAX_LINES:,} lines")
        text = "\n".join(lines).strip()
        if first[0] == "?":
            raise Refusal(f"refused {quoted(command)}, saying {quoted(text)}")
        return text

    def _first_known(self, commands: Sequence[str]) -> str | None:
        return next((each for each in commands if each.split()[0] in self._known), None)

    def _require_known(self, commands: Sequence[str], limit: str) -> str:
        command = self._first_known(commands)
        if command is None:
            raise ArgumentError(
                f"the engine has no known GTP command for a {limit}: "
                "set it in the engine's own way, with an argument in command or with options="
            )
        return command

    def _has_depth_flag(self) -> bool:
        """GRhino takes a depth only on its command line."""
        return bool(self.settings.depth) and Path(self.settings.command[0]).stem == "gtp-rhino"


class GtpEngine(OutsideEngine):
    """A program that plays Hex or Othello by GTP. It is a strategy, and a context manager.

    The program starts when it is first needed, and is ended by `close` or at the end of `with`.
    With no limit and no clock, it thinks for as long as it is set to.

    Args:
        command: The program and its arguments. No shell is used.
        seconds: The time for a move. Plain GTP has only whole seconds, so it may be rounded up.
        depth: The plies to look ahead, for GRhino, Wolve or `serve_gtp`.
        options: Commands to send when it starts, each with its last argument, such as
            `{"param_mohex max_games": 1000}`.
        timeout: How long it may take over any answer, beyond `seconds`, before it has hung.
            On a clock, it may think until its flag falls.
        folder: Where it runs, and where a relative path to the program starts.
    """

    _games = Hex, Othello
    _session_type = GtpSession
    _reserved = "#"

    def _rules(self, state: GtpGame) -> Hashable:
        return type(state), state.size, isinstance(state, Hex) and state.swap
