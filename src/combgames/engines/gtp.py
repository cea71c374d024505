"""GTP, the Go Text Protocol, version 2: playing against an engine that speaks it.

Cells are named as Hex and Othello name them, not as Go does: a1 is at the top, and i is a column.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, TypeAlias

from combgames.core.bits import members
from combgames.core.clock import Clock
from combgames.core.errors import ArgumentError, UnsupportedGameError
from combgames.core.player import PLAYERS, Player
from combgames.core.record import Record
from combgames.core.text import show
from combgames.engines.connection import EngineError, quoted
from combgames.engines.outside import OutsideEngine, Session
from combgames.games.hex.game import Hex, HexMove
from combgames.games.othello.game import Othello, OthelloMove
from combgames.grid.move import cell_name

# GTP has no depth, no fraction of a second, no set-up and no score. Some engines add their own.
_DEPTH = "combgames-depth", "param_wolve max_depth"
_MOVE_TIME = "combgames-move_time", "param_mohex max_time", "param_wolve max_time"
_SET_UP = "combgames-setup_board", "grhino-setup_board"
_ANALYSIS = "combgames-analysis"

_MAX_LINES = 1000  # in one response

GtpGame: TypeAlias = Hex | Othello

COLOURS = {Player.FIRST: "black", Player.SECOND: "white"}
CLEAR = "clear_board"

_MOST_POSITIONS = 30_000  # in a search for a game that reaches a position
_FEW_POSITIONS = 30  # the same, for an engine that could be given the position instead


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


# Moves in GTP's words, and the commands that bring a board to a position


def write_move(move: Any) -> str:
    return "swap-pieces" if move == HexMove.SWAP else str(move)


def read_move(state: GtpGame, text: str) -> Any:
    """Taking Black's side is the same choice as taking Black's stone, so both are our swap."""
    is_swap = text.lower() in ("swap-pieces", "swap-sides")
    return state.parse_move("swap" if is_swap else text)


class HexBoard:
    """What a Hex engine's board holds. Stones may be put on it in any order."""

    def __init__(self) -> None:
        self._held: Hex | None = None

    def new_game(self, record: Record[Hex]) -> None:
        self._held = None

    def commands_for(self, state: Hex) -> list[str]:
        """The commands that bring it to a position."""
        held, self._held = self._held, state
        commands = []
        if held is None or any(held.bits(side) & ~state.bits(side) for side in PLAYERS):
            held, commands = Hex(state.size), [CLEAR]
        # The colours take turns as far as they can, and end with the player who has just moved.
        last, other = (
            [f"play {COLOURS[side]} {cell}" for cell in _new_stones(held, state, side)]
            for side in (state.turn.other, state.turn)
        )
        backward = [play for pair in zip_longest(last, other) for play in pair if play]
        return commands + backward[::-1]

    def played(self, move: HexMove) -> None:
        # Engines differ on what a swap does to their board, so it is set up again, as HexGui does.
        self._held = None if self._held is None or move == HexMove.SWAP else self._held.apply(move)


def _new_stones(before: Hex, after: Hex, side: Player) -> Iterator[str]:
    for cell in reversed(members(after.bits(side) & ~before.bits(side))):
        yield cell_name(*divmod(cell, after.size))


class OthelloBoard:
    """What an Othello engine's board holds. GTP can change it only by playing moves.

    Args:
        set_up: The engine's own command for setting up a position, if it has one.
    """

    def __init__(self, start: Othello, set_up: str | None) -> None:
        self._start, self._set_up = start, set_up
        self._game = Record(start)
        self._is_held = False  # whether the engine has played that game

    def new_game(self, record: Record[Othello]) -> None:
        self._game = record if self._set_up or record.start == self._start else Record(self._start)
        self._is_held = False

    def commands_for(self, state: Othello) -> list[str]:
        """The commands that bring it to a position."""
        old, game = self._game, self._game_to(state)
        goes_on = self._is_held and (game.start, game.moves[: old.plies]) == (old.start, old.moves)
        self._game, self._is_held = game, True
        commands = [] if goes_on else [CLEAR]
        if not goes_on and game.start != self._start:
            cells = game.start.grid.diagram().replace("/", "").replace(".", "-")
            commands.append(f"{self._set_up} {cells} {'XO'[game.start.turn.value]}")
        moves = game.moves
        for ply in range(old.plies if goes_on else 0, game.plies):
            commands.append(f"play {COLOURS[game.state_at(ply).turn]} {moves[ply]}")
        return commands

    def played(self, move: OthelloMove) -> None:
        self._game = self._game.play(move)

    def _game_to(self, target: Othello) -> Record[Othello]:
        """A game that reaches a position, and that leaves the known one as late as it can."""
        seen: set[Othello] = set()
        most = _FEW_POSITIONS if self._set_up else _MOST_POSITIONS
        for undone in range(self._game.plies + 1):
            game = self._game.undo(undone)
            if (moves := _moves_between(game.state, target, seen, most)) is not None:
                for move in moves:
                    game = game.play(move)
                return game
        if self._set_up:
            return Record(target)
        raise UnsupportedGameError(
            "this engine can be told an Othello position only by the moves that lead to it, and "
            "none were found: pass a Record of the game to play, or as a tournament's opening"
        )


def _discs(state: Othello) -> int:
    return state.bits(Player.FIRST) | state.bits(Player.SECOND)


def _moves_between(
    state: Othello, target: Othello, seen: set[Othello], most: int
) -> list[OthelloMove] | None:
    """Search depth first. No disc ever leaves its cell, so only the target's cells are tried."""
    if state == target:
        return []
    cells = _discs(target)
    if _discs(state) & ~cells or state in seen or len(seen) >= most:
        return None
    seen.add(state)
    for move in state.legal_moves():
        if (
            move.row is None
            or move.column is None
            or cells >> move.row * state.size + move.column & 1
        ):
            rest = _moves_between(state.apply(move), target, seen, most)
            if rest is not None:
                return [move, *rest]
    return None
