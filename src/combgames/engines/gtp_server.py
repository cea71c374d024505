"""A strategy behind GTP, the Go Text Protocol, version 2."""

import inspect
import re
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TextIO

import attrs

from combgames.arena.play import Foul
from combgames.core.clock import Clock
from combgames.core.errors import InvalidStateError, MoveError, UnreadableMoveError
from combgames.core.player import PLAYERS, Player
from combgames.core.strategy import Decision, StrategyLike
from combgames.engines.gtp import COLOURS, GtpGame, read_move, write_move
from combgames.engines.serving import (
    LEAST_TIME,
    Bot,
    Limits,
    even_share,
    require_game,
    serving,
    version,
)
from combgames.games.hex.game import Hex
from combgames.games.othello.game import Othello, OthelloMove

_IGNORED = re.compile(r"#.*|[\x00-\x08\x0a-\x1f\x7f\ufeff]")  # a comment, or a control character


def serve_gtp(
    strategy: StrategyLike,
    start: Hex | Othello,
    input: Iterable[str] | None = None,
    output: TextIO | None = None,
    *,
    seed: int | str | None = None,
) -> None:
    """Answer GTP commands with a strategy's moves, until `quit` or the end of the input.

    A bad command, or a strategy that raises, gets an error as its answer, and the session goes on.

    Args:
        strategy: Who moves. Our searches keep to the time that they are given.
        start: The game, its swap rule, and the board until the other side clears or resizes it.
        input: The commands, a line each. By default, the standard input.
        output: Where the answers go. By default the standard output, and then whatever the
            strategy prints goes to the standard error.
        seed: The same seed and commands give the same moves, unless a time is set.
    """
    require_game("serve_gtp", start, Hex, Othello)
    bot = Bot(strategy, seed)
    server = GtpServer(bot, start)
    with serving(bot, output) as answers, suppress(BrokenPipeError):
        for line in sys.stdin if input is None else input:
            if not (words := _IGNORED.sub("", line).split()):
                continue
            number = words.pop(0) if re.fullmatch("[0-9]+", words[0]) else ""
            try:
                sign, text = "=", server.answer(*words)
            except (Failure, Foul) as failure:
                sign, text = "?", str(failure)
            answers.write(f"{sign}{number} {text}\n\n")
            answers.flush()
            if words[:1] == ["quit"] and sign == "=":
                return


class Failure(Exception):
    """A command cannot be carried out. Controllers expect the specification's own messages."""


@attrs.define
class Timer:
    """One player's time: the main time, and then periods, each for so many stones."""

    left: float
    period: float = 0
    period_stones: int = 0
    stones: int = 0  # still to be played in this period, or 0 in the main time

    def limits(self) -> Limits:
        if self.left <= 0 and self.period_stones:
            self.left, self.stones = self.period, self.period_stones
        if self.stones:
            return Limits(seconds=even_share(self.left, self.stones))
        spare = self.period / self.period_stones if self.period_stones else 0
        return Limits(clock=Clock(max(self.left + spare, LEAST_TIME), spare))

    def spend(self, seconds: float) -> None:
        self.left -= seconds
        if self.stones:
            self.stones -= 1
            if not self.stones:
                self.left = 0


class GtpServer:
    """The board, and a method for each command, which takes its arguments as text."""

    def __init__(self, bot: Bot, start: GtpGame) -> None:
        self._bot, self._game = bot, type(start).__name__
        self._states = [start]  # one more for each move, so that it can be undone
        self._time_control: Timer | None = None
        self._timers: dict[Player, Timer] = {}
        self._depth: int | None = None
        self._move_time: float | None = None
        self._decision: Decision[Any] | None = None
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: bot.name,
            "version": version,
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": lambda: None,
            "boardsize": self._boardsize,
            "clear_board": self._clear_board,
            "komi": self._komi,
            "play": self._play,
            "genmove": self._genmove,
            "reg_genmove": lambda colour: self._think(_player(colour)),
            "undo": self._undo,
            "time_settings": self._time_settings,
            "time_left": self._time_left,
            "final_score": self._final_score,
            "showboard": lambda: f"\n{self._state}",
            "list_games": lambda: self._game,
            "set_game": self._set_game,
            "combgames-depth": self._set_depth,
            "combgames-move_time": self._set_move_time,
            "combgames-analysis": self._analysis,
        }
        if isinstance(start, Hex):
            self._commands["hexgui-analyze_commands"] = lambda: "string/Analysis/combgames-analysis"
            self._commands["param_game"] = self._param_game
        else:
            self._commands["combgames-setup_board"] = self._setup_board

    def answer(self, name: str = "", *arguments: str) -> str:
        if name not in self._commands:
            raise Failure("unknown command")
        try:
            inspect.signature(self._commands[name]).bind(*arguments)
        except TypeError:
            raise Failure("syntax error") from None
        return self._commands[name](*arguments) or ""

    @property
    def _state(self) -> GtpGame:
        return self._states[-1]

    def _boardsize(self, width: str, height: str | None = None) -> None:
        size, state = _whole(width), self._state
        if height is not None and _whole(height) != size:  # HexGui sends both.
            raise Failure("unacceptable size")
        try:
            self._states = [Hex(size, state.swap) if isinstance(state, Hex) else Othello(size)]
        except InvalidStateError:
            raise Failure("unacceptable size") from None
        self._reset_timers()

    def _clear_board(self) -> None:
        self._boardsize(str(self._state.size))

    def _komi(self, komi: str) -> None:
        """GTP requires it, but neither game has one."""
        _seconds(komi.removeprefix("-"))

    def _set_game(self, name: str) -> None:
        if name.lower() != self._game.lower():
            raise Failure("unsupported game")

    def _param_game(self, name: str, value: str) -> None:
        if name != "allow_swap" or value not in ("0", "1"):
            raise Failure("syntax error")
        self._states = [Hex._set_up(each.grid, value == "1", each.turn) for each in self._states]

    def _setup_board(self, cells: str, turn: str) -> None:
        size = self._state.size
        if not re.fullmatch(f"[-XO]{{{size * size}}} [XO]", f"{cells} {turn}"):
            raise Failure("syntax error")
        rows = re.findall("." * size, cells.replace("-", "."))
        self._states = [Othello.from_diagram(rows, PLAYERS[turn == "O"])]

    def _turn_of(self, player: Player) -> GtpGame:
        """The position with this player to move. HexGui sets one up by playing out of turn."""
        state = self._state
        if state.turn is player or state.is_terminal():
            return state
        if isinstance(state, Hex):
            return Hex._set_up(state.grid, state.swap, player)
        if state.moves_for(state.turn):
            raise Failure("illegal move")
        return state.apply(OthelloMove.PASS)  # Some controllers send no passes.

    def _play(self, colour: str, text: str) -> None:
        state, word = self._turn_of(_player(colour)), text.lower()
        # When players swap sides, the stones stay as they are.
        is_idle = (
            word == "swap-sides"
            if isinstance(state, Hex)
            else word == "pass" and state.is_terminal()
        )
        try:
            self._states.append(
                state if is_idle or word == "resign" else state.apply(read_move(state, text))
            )
        except UnreadableMoveError:
            raise Failure("syntax error") from None
        except MoveError:
            raise Failure("illegal move") from None

    def _genmove(self, colour: str) -> str:
        player, began = _player(colour), time.perf_counter()
        text = self._think(player)
        self._play(colour, text)
        if player in self._timers:
            self._timers[player].spend(time.perf_counter() - began)
        return text

    def _think(self, player: Player) -> str:
        state, self._decision = self._turn_of(player), None
        if state.is_terminal():
            return "resign" if isinstance(state, Hex) else "pass"
        limits = self._timers[player].limits() if player in self._timers else Limits()
        limits = attrs.evolve(limits, depth=self._depth, seconds=self._move_time or limits.seconds)
        [self._decision] = deque(self._bot.decisions(state, limits), maxlen=1)
        return write_move(self._decision.move)

    def _undo(self) -> None:
        if len(self._states) == 1:
            raise Failure("cannot undo")
        self._states.pop()

    def _final_score(self) -> str:
        outcome = self._state.outcome()
        if outcome is None:
            raise Failure("cannot score")
        if outcome.winner is None:
            return "0"
        return f"{'BW'[outcome.winner.value]}+{outcome.margin or ''}"

    def _time_settings(self, main: str, period: str, stones: str) -> None:
        timer = Timer(_seconds(main), _seconds(period), _whole(stones))
        if not timer.period:
            timer.period_stones = 0
        is_unlimited = not timer.period_stones and (timer.period or not timer.left)
        self._time_control = None if is_unlimited else timer
        self._reset_timers()

    def _reset_timers(self) -> None:
        control = self._time_control
        self._timers = {player: attrs.evolve(control) for player in PLAYERS} if control else {}

    def _time_left(self, colour: str, seconds: str, stones: str = "0") -> None:
        control = self._time_control or Timer(0)
        timer = attrs.evolve(control, left=_seconds(seconds), stones=_whole(stones))
        self._timers[_player(colour)] = timer

    def _set_depth(self, plies: str) -> None:
        self._depth = _whole(plies) or None

    def _set_move_time(self, seconds: str) -> None:
        self._move_time = _seconds(seconds) or None

    def _analysis(self) -> str:
        """What the strategy said of its last move."""
        said = {name: getattr(self._decision, name, None) for name in ("score", "depth", "nodes")}
        said["pv"] = " ".join(map(write_move, getattr(self._decision, "line", ()))) or None
        return "\n".join(f"{name} {value}" for name, value in said.items() if value is not None)


def _player(colour: str) -> Player:
    for player, name in COLOURS.items():
        if colour.lower() in (name, name[0]):
            return player
    raise Failure("syntax error")


def _whole(text: str) -> int:
    if not re.fullmatch("[0-9]{1,10}", text):
        raise Failure("syntax error")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < 2**31:
            return float(text)
    raise Failure("syntax error")
