"""An outside program as a strategy: all that does not depend on its protocol."""

from __future__ import annotations

import os
import random
import shutil
import threading
import time
import weakref
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar, Self, TypeAlias, TypeVar

import attrs

from combgames.arena.play import OUT_OF_TIME, Remote
from combgames.core.arguments import native, require_positive, require_whole
from combgames.core.clock import Clock, require_clock
from combgames.core.errors import ArgumentError, MoveError, UnreadableMoveError
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.strategy import Decision, begin
from combgames.core.text import show
from combgames.engines.connection import Connection, EngineError, quoted
from combgames.search.engine import expectation

M = TypeVar("M")
N = TypeVar("N", int, float)
Option: TypeAlias = str | float | bool | os.PathLike[str]

_UNUSED = random.Random(0)  # An engine draws on no generator of ours, and a new one is slow.


@attrs.frozen
class EngineDecision(Decision[M]):
    """What an outside engine decided. Whatever it did not report is None.

    Attributes:
        score: Its evaluation for the player to move, in its own units. Hub's unit is a man.
        line: The moves that it expects, starting with `move`, as far as they are legal.
        depth: The plies that it looked ahead.
        nodes: The positions that it visited.
    """

    score: float | None
    line: tuple[M, ...]
    depth: int | None
    nodes: int | None


@attrs.frozen
class Settings:
    """What the user asked of an engine."""

    command: tuple[str, ...]
    seconds: float | None
    depth: int | None
    options: dict[str, str | bool]
    timeout: float
    folder: Path | None

    def move_time(self, state: State[Any], clock: Clock | None) -> float | None:
        """The seconds for this move, when it is we who share out the clock."""
        if clock is None:
            return self.seconds
        share = clock.share(state.turn)
        return min(share, self.seconds or share)


class Session:
    """One run of an engine, for one set of rules. Each protocol has a subclass.

    Attributes:
        holder: Gives the strategy that is using it, or None once that is gone.
    """

    def __init__(self, settings: Settings, rules: Hashable) -> None:
        self.settings, self.rules = settings, rules
        self.holder: Callable[[], object] = lambda: None
        self.connection = Connection(self.command(), settings.folder)

    def command(self) -> Sequence[str]:
        return self.settings.command

    def greet(self, state: Any) -> None:
        """Shake hands, and pass on the rules and the options."""
        raise NotImplementedError

    def new_game(self, record: Record[Any]) -> None:
        """Begin a game, of which so much has been played."""
        raise NotImplementedError

    def set_up(self, state: Any, clock: Clock | None) -> None:
        """Give it the position and its limits."""
        raise NotImplementedError

    def think(self, state: Any) -> str:
        """Its move, in its own words."""
        raise NotImplementedError

    def played(self, move: Any) -> None:
        """Its move was legal."""

    def analysis(self) -> Mapping[str, str]:
        """What it said of that move, by Hub's names: score, pv, depth and nodes."""
        raise NotImplementedError

    def read_move(self, state: Any, text: str) -> Any:
        """The legal move that it means, or else a `MoveError`."""
        raise NotImplementedError


class OutsideEngine(Remote):
    """A strategy that asks a program for its moves.

    A tournament plays each game with a copy. Copies share a list of sessions: each holds one for
    as long as it lives, and then leaves it running for the next.
    """

    _games: ClassVar[tuple[type, ...]]
    _session_type: ClassVar[type[Session]]
    _reserved: ClassVar[str]  # a character that the protocol cannot carry in an option
    _failure: str | None  # how it failed while it got ready for a game

    def __init__(
        self,
        command: Sequence[str | os.PathLike[str]],
        *,
        seconds: float | None = None,
        depth: int | None = None,
        options: Mapping[str, Option] | None = None,
        timeout: float = 60,
        folder: str | os.PathLike[str] | None = None,
    ) -> None:
        home = None if folder is None else _require_folder(folder)
        self._settings = Settings(
            _require_command(command, home),
            None if seconds is None else require_positive("seconds", seconds),
            None if depth is None else require_whole("depth", depth, 1),
            _require_options({} if options is None else options, self._reserved),
            require_positive("timeout", timeout),
            home,
        )
        self.name = Path(self._settings.command[0]).name
        self.__setstate__({})

    def _rules(self, state: Any) -> Hashable:
        """What a session is told only once. Other rules need another process."""
        raise NotImplementedError

    def choose(
        self, state: State[M], rng: random.Random | None = None, clock: Clock | None = None
    ) -> M:
        """The engine's move."""
        with self._talking(state, clock) as session:
            return self._move(session, state, clock)

    def decide(
        self, state: State[M], rng: random.Random | None = None, clock: Clock | None = None
    ) -> EngineDecision[M]:
        """The engine's move, with its score and line if it gives them.

        Raises:
            EngineError: It failed. The next question starts it again.
            ArgumentError: It refused an option or a limit.
            UnsupportedGameError: It cannot play this game, or be told this position.
        """
        with self._talking(state, clock) as session:
            move = self._move(session, state, clock)
            session.connection.allow(self._settings.timeout)
            said = session.analysis()
            line = _line(session, state, move, said.get("pv", "").split())
        score = _number(float, said.get("score"))
        reason = f"{self.name} chose it"
        if score is not None:
            reason += f", and scores it {score:+.2f} for {state.player_name(state.turn)}"
        depth, nodes = _number(int, said.get("depth")), _number(int, said.get("nodes"))
        return EngineDecision(
            move, f"{reason}.{expectation(line)}", score, line.moves, depth, nodes
        )

    def prepare(self, record: Record[Any], clock: Clock | None = None) -> None:
        # A process that has died since its last game has not lost this one.
        for _ in range(1 + len(self._sessions)):
            self._failure = None
            try:
                with self._talking(record.state, clock) as session:
                    session.new_game(record)
                return
            except EngineError as error:
                self._failure = str(error)  # It loses when its turn comes.

    def close(self) -> None:
        """End the engine's process, and those of a tournament. If asked again, it starts anew."""
        with self._sharing:
            ours = [
                session
                for session in self._sessions
                if not self._is_copy or session.holder() in (self, None)
            ]
            self._sessions[:] = [session for session in self._sessions if session not in ours]
        for session in ours:
            session.connection.quit()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {list(self._settings.command)}>"

    def __getstate__(self) -> dict[str, Any]:
        local = "seconds", "_sessions", "_sharing", "_busy", "_failure", "_is_copy"
        return {name: value for name, value in vars(self).items() if name not in local}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._sessions: list[Session] = []
        self._sharing, self._busy = threading.Lock(), threading.Lock()
        self._failure = None
        self._is_copy = False

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__(self.__getstate__())
        twin._sessions, twin._sharing, twin._is_copy = self._sessions, self._sharing, True
        return twin

    @contextmanager
    def _talking(self, state: State[Any], clock: Clock | None) -> Iterator[Session]:
        """A session that is ready. If anything goes wrong, even Ctrl-C, its process is ended."""
        begin(self, state, _UNUSED, *self._games)
        require_clock(clock)
        with self._busy:
            if failure := self._failure:
                self._failure = None
                raise EngineError(failure)
            # No command of GTP's surely takes a clock away, so that counts as a rule.
            session, is_new = self._take_session((self._rules(state), clock is None))
            try:
                session.connection.allow(self._settings.timeout)
                if is_new:
                    session.greet(state)
                yield session
            except BaseException as error:
                session.connection.kill()
                error.add_note(f"The engine is {list(self._settings.command)}")
                raise

    def _take_session(self, rules: Hashable) -> tuple[Session, bool]:
        """Our own session, or one that a copy has left, or else a new one."""
        with self._sharing:
            self._sessions[:] = [each for each in self._sessions if each.connection.is_open()]
            ours = [each for each in self._sessions if each.holder() is self]
            free = ours or [each for each in self._sessions if each.holder() is None]
            if free and free[0].rules == rules:
                free[0].holder = weakref.ref(self)
                return free[0], False
            if free:
                free[0].connection.quit()
            session = self._session_type(self._settings, rules)
            session.holder = weakref.ref(self)
            self._sessions.append(session)
            return session, True

    def _move(self, session: Session, state: State[M], clock: Clock | None) -> M:
        connection, settings = session.connection, self._settings
        connection.forget_errors()
        session.set_up(state, clock)
        if clock is None:
            connection.allow((settings.seconds or 0) + settings.timeout)
        else:
            connection.allow(clock.left(state.turn), OUT_OF_TIME)
        text = session.think(state)
        self.seconds = time.perf_counter() - connection.began
        try:
            move: M = session.read_move(state, text)
        except UnreadableMoveError:
            raise EngineError(f"answered {quoted(text)}, which is no move") from None
        except MoveError as error:
            raise EngineError(f"played {quoted(text)}, which is illegal: {error}") from error
        session.played(move)
        return move


def _line(session: Session, state: State[M], move: M, texts: list[str]) -> Record[State[M]]:
    """The engine's line, if it starts with its move. A slip in it costs no game."""
    line = Record(state)
    with suppress(MoveError):
        for text in texts:
            line = line.play(session.read_move(line.state, text))
    return line if line.moves[:1] == (move,) else Record(state).play(move)


def _number(kind: type[N], text: str | None) -> N | None:
    with suppress(ValueError):
        return kind(text or "")
    return None


def _require_folder(folder: object) -> Path:
    if not isinstance(folder, str | os.PathLike) or not Path(folder).expanduser().is_dir():
        raise ArgumentError(f"folder must be a folder that exists, not {show(folder)}")
    return Path(folder).expanduser().absolute()


def _require_command(command: object, folder: Path | None) -> tuple[str, ...]:
    """The command, with the program's whole path."""
    if not (
        isinstance(command, list | tuple)
        and command
        and all(isinstance(part, str | os.PathLike) and "\0" not in str(part) for part in command)
    ):
        raise ArgumentError(
            "command must be a list of texts, the program and then each argument, such as "
            f"['./scan', 'hub'], not {show(command)}"
        )
    name, *arguments = map(os.fspath, command)
    name = os.path.expanduser(name)
    here = os.path.join(folder or os.getcwd(), name)
    is_path = os.path.dirname(name) or isinstance(command[0], os.PathLike)
    program = shutil.which(here if is_path else name)
    if program is None:
        where = f"at {here}" if is_path else f"called {name!r} on the PATH"
        raise ArgumentError(f"there is no program that can be run {where}")
    return os.path.abspath(program), *arguments


def _require_options(options: object, reserved: str) -> dict[str, str | bool]:
    if not isinstance(options, Mapping):
        raise ArgumentError(f"options must be a dict of names and values, not {show(options)}")
    checked: dict[str, str | bool] = {}
    for name, given in options.items():
        value = native(given)
        is_named = isinstance(name, str) and name.strip()
        if not (is_named and isinstance(value, str | int | float | os.PathLike)):
            raise ArgumentError(
                "an option needs a name, and text, a number, a flag or a path as its value, "
                f"not {show(name)}: {show(value)}"
            )
        checked[name] = value if isinstance(value, bool) else str(value)
        if reserved in (text := f"{name} {value}") or not text.isprintable():
            raise ArgumentError(
                f"the option {show(name)} cannot be sent: the protocol has no way to write "
                f"{reserved} or a control character"
            )
    return checked
