"""The shell that makes a kernel's position into a `State`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, Protocol, Self, TypeVar

import attrs

from combgames.core.player import Player
from combgames.core.seam import seam
from combgames.games.built_in import BuiltInState


class KernelPosition(Protocol):
    """What the shell needs from a kernel. A position is equal by value, and never changed."""

    def player(self) -> Player: ...

    def is_over(self) -> bool: ...

    def legal_moves(self) -> Sequence[Any]: ...

    def after_listed(self, move: object) -> Self | None:
        """The next position if `move` is the very object that `legal_moves` gave. Else None."""


M = TypeVar("M")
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

    def generate_moves(self) -> Sequence[M]:
        return self.legal_moves()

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
