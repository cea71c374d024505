"""The bases of a built-in game's state and of its seam, and the list of those games."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

import attrs

from combgames._exports import HOMES
from combgames.core.errors import IllegalMoveError
from combgames.core.player import Player
from combgames.core.seam import Seam, seam
from combgames.core.state import State, require_unfinished
from combgames.core.text import as_value, require_move_text, show
from combgames.games.saved_form import FLAG, PLAYER, Node, Schema, save_entry

M = TypeVar("M")


class BuiltInState(State[M]):
    """A state whose moves are read and checked by its seam, in the game's own words.

    It defines `generate_moves`, or else `legal_moves`, if those are cached or lazy.
    """

    __slots__ = ()

    # Makes a state that is not yet frozen. Filling that in, and then setting its `__class__`, is
    # several times quicker than a frozen class's constructor.
    _combgames_blank: ClassVar[type[Any]]

    def generate_moves(self) -> Iterable[M]:
        return self.legal_moves()

    def play(self, move: M | str) -> Self:
        return self.apply(self._combgames_seam(self).legal(move))

    def parse_move(self, text: str) -> M:
        require_unfinished(self)
        move: M = self._combgames_seam(self).read(require_move_text(text))
        return move


class KernelPosition(Protocol):
    """What the shell needs from a kernel. A position is equal by value, and never changed."""

    def player(self) -> Player: ...

    def is_over(self) -> bool: ...

    def legal_moves(self) -> Sequence[Any]: ...

    def after_listed(self, move: object) -> Self | None:
        """The next position if `move` is the very object that `legal_moves` gave. Else None."""


P = TypeVar("P", bound=KernelPosition)


@attrs.frozen(init=False, repr=False)
class KernelState(BuiltInState[M], Generic[M, P]):
    """A state whose rules run in a kernel."""

    _position: P

    def __init_subclass__(cls) -> None:
        # Search runs on the kernel, so it would silently ignore a subclass's rules.
        if not cls.__module__.startswith("combgames."):
            raise TypeError(
                f"{cls.__mro__[1].__name__} cannot be subclassed: to change its rules, "
                "write a State that holds one in a field"
            )
        super().__init_subclass__()

    @property
    def turn(self) -> Player:
        """The player to move."""
        return self._position.player()

    def legal_moves(self) -> Sequence[M]:
        return self._position.legal_moves()

    def is_terminal(self) -> bool:
        return self._position.is_over()

    def play(self, move: M | str) -> Self:
        position = self._position.after_listed(move)
        if position is None:
            position = self._position.after_listed(seam(self).legal(move))
        # The hottest path of the public API, so `_of` is written out.
        game = type(self)
        state = game._combgames_blank()
        state._position = position
        state.__class__ = game
        return state  # type: ignore[no-any-return]

    def apply(self, move: M) -> Self:
        return self.play(move)

    def evaluate(self) -> float:
        cursor = seam(self).cursor()
        return int(cursor.evaluate()) / int(cursor.point)

    def _start_at(self, position: P) -> None:
        object.__setattr__(self, "_position", position)

    @classmethod
    def _of(cls, position: P) -> Self:
        state = cls._combgames_blank()
        state._position = position
        state.__class__ = cls
        return state  # type: ignore[no-any-return]


class BuiltInSeam(Seam[M], ABC):
    """The seam of a built-in game.

    Attributes:
        saved_as: The value of "game" in a saved file.
        saved_entries: The JSON Schema of each entry that `save` writes. By default each is an
            attribute of the state, and an argument of its constructor.
        optional_entries: Those among them that it may leave out.
        schema_parts: Schemas that the entries refer to by name.
    """

    game: ClassVar[Any]
    saved_as: ClassVar[str]
    saved_entries: ClassVar[Mapping[str, Schema]]
    optional_entries: ClassVar[tuple[str, ...]] = ()
    schema_parts: ClassVar[Mapping[str, Schema]] = {}

    def __init_subclass__(cls, game: Any = None) -> None:
        super().__init_subclass__(game=game)
        if game is not None:
            plain = {n: getattr(object, n) for n in ("__init__", "__setattr__", "__delattr__")}
            body = {"__slots__": (), "__module__": __name__, **plain}
            game._combgames_blank = type(f"Blank{game.__name__}", (game,), body)
            cls.game = game

    def legal(self, move: object) -> M:
        if isinstance(move, str):
            return self.state.parse_move(move)
        require_unfinished(self.state)
        return self.check(move)

    @abstractmethod
    def check(self, move: object) -> M:
        """The game's own copy of a move in an unfinished game, or an error that names the rule."""

    @abstractmethod
    def read(self, text: str) -> M:
        """The legal move that text names, in an unfinished game."""

    def save(self) -> dict[str, Any]:
        """The state as plain data. A state in it, or a tuple of them, is saved in its turn."""
        return {name: save_entry(getattr(self.state, name)) for name in self.saved_entries}

    @classmethod
    def load(cls, saved: Node) -> Any:
        """The state again. Whatever `save` has ever written, this must read."""
        saved.exactly(*cls.saved_entries)
        arguments = {name: cls.load_entry(name, saved.entry(name)) for name in cls.saved_entries}
        # A flag or a player is right once it is read, so a fault may be in one entry alone.
        suspects = [name for name, kind in cls.saved_entries.items() if kind not in (FLAG, PLAYER)]
        with (saved.entry(suspects[0]) if len(suspects) == 1 else saved).blamed():
            return cls.game(**arguments)

    @classmethod
    def load_entry(cls, name: str, saved: Node) -> Any:
        return saved.read(cls.saved_entries[name])

    def count_heaps(self) -> int:
        """How many heaps and parts the state holds, since a record keeps every state's."""
        return 0


@cache
def built_in_games() -> dict[type[State[Any]], type[BuiltInSeam[Any]]]:
    """Every built-in game, with its seam. Asking loads them all."""
    exported = [
        getattr(import_module(home), name)
        for name, home in HOMES.items()
        if home.startswith("combgames.games.")
    ]
    games = [each for each in exported if isinstance(each, type) and issubclass(each, State)]
    return {game: game._combgames_seam for game in games}


def whole_in_move(name: str, value: Any) -> int:
    """A number in a move, of any size: the rules have better words for one out of range."""
    if not isinstance(value, bool):
        with suppress(TypeError):
            return operator.index(value)
    message = f"{name} must be a whole number, not {show(value)}"
    raise IllegalMoveError(message, code="not_a_move", values={"move": as_value(value)})


def not_a_move(move: object, game: str, advice: str) -> IllegalMoveError:
    """The error for an object of the wrong type."""
    message = f"{show(move)} is not a move of {game}: give {advice}"
    return IllegalMoveError(message, code="not_a_move", values={"move": as_value(move)})
