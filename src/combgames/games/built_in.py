"""What every built-in game supplies, and the list of them."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Self, TypeVar

from combgames._exports import HOMES
from combgames.core.errors import IllegalMoveError
from combgames.core.seam import Seam
from combgames.core.state import State, require_unfinished
from combgames.core.text import as_value, require_move_text, show
from combgames.games.saved_form import Node, Schema

M = TypeVar("M")


class BuiltInState(State[M]):
    """A state whose moves are read and checked by its seam, in the game's own words."""

    __slots__ = ()

    # Makes a state that is not yet frozen. Filling that in, and then setting its `__class__`, is
    # several times quicker than a frozen class's constructor.
    _combgames_blank: ClassVar[type[Any]]

    def play(self, move: M | str) -> Self:
        return self.apply(self._combgames_seam(self).legal(move))

    def parse_move(self, text: str) -> M:
        require_unfinished(self)
        move: M = self._combgames_seam(self).read(require_move_text(text))
        return move


class BuiltInSeam(Seam[M], ABC):
    """The seam of a built-in game.

    Attributes:
        saved_as: The value of "game" in a saved file.
        saved_entries: The JSON Schema of each entry that `save` writes.
        optional_entries: Those among them that it may leave out.
        schema_parts: Schemas that the entries refer to by name.
    """

    saved_as: ClassVar[str]
    saved_entries: ClassVar[Mapping[str, Schema]]
    optional_entries: ClassVar[tuple[str, ...]] = ()
    schema_parts: ClassVar[Mapping[str, Schema]] = {}

    def __init_subclass__(cls, game: type[BuiltInState[Any]] | None = None) -> None:
        super().__init_subclass__(game=game)
        if game is not None:
            plain = {n: getattr(object, n) for n in ("__init__", "__setattr__", "__delattr__")}
            body = {"__slots__": (), "__module__": __name__, **plain}
            game._combgames_blank = type(f"Blank{game.__name__}", (game,), body)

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

    @abstractmethod
    def save(self) -> dict[str, Any]:
        """The state as plain data. A state in it, or a tuple of them, is saved in its turn."""

    @staticmethod
    @abstractmethod
    def load(saved: Node) -> State[Any]:
        """The state again. Whatever `save` has ever written, this must read."""

    @staticmethod
    @abstractmethod
    def samples() -> list[Any]:
        """A few small starts that cover the game's options. The laws are tested on them."""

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
