"""Checkers, in the four standard variants and any made from their rules."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Self, final

import attrs

from combgames.core._arguments import require_flag, require_whole
from combgames.core._errors import InvalidStateError
from combgames.core._player import Player
from combgames.core._text import counted
from combgames.games.checkers._board_state import BoardState
from combgames.games.checkers._diagram import read_board
from combgames.games.checkers._endgames import ENDGAMES, clock, expired
from combgames.games.checkers._fen import read_fen, write_fen
from combgames.games.checkers._position import Position, set_up
from combgames.games.checkers._rules import Rules
from combgames.games.checkers._setup import make_rules, start_position
from combgames.games.checkers._variant import STANDARD_VARIANTS, Variant


@attrs.frozen
class Past:
    """All that a state remembers, in a form that can be saved.

    Attributes:
        fen: The position after the last capture or man's move, or else the first position.
        endgame_plies: For each of `ENDGAMES`, how long it had lasted by then.
        king_moves: The moves since.
    """

    fen: str
    endgame_plies: tuple[int, ...]
    king_moves: tuple[str, ...]


@final
@attrs.frozen(init=False, repr=False)
class Checkers(BoardState):
    """Checkers, or draughts. A player with no move loses.

    The counters and positions that lead to a draw are part of the state, so the same pieces
    reached in another way may be another state. `fen()` gives the pieces and the turn alone.

    Args:
        variant: "english" (or "american"), "russian", "brazilian", "international", or a
            `Variant`.
        fen: The position, such as `"W:W21-32:B1-12"`. By default, the start.
        draws: Whether repetition and the variant's move counts draw the game.
    """

    def __init__(
        self, variant: str | Variant = "english", fen: str | None = None, draws: bool = True
    ) -> None:
        rules = _rules(variant, draws)
        self._start_at(start_position(rules) if fen is None else read_fen(rules, fen))

    @classmethod
    def from_diagram(
        cls,
        diagram: str | Sequence[str],
        turn: Player | None = None,
        *,
        variant: str | Variant,
        draws: bool = True,
    ) -> Checkers:
        """The position that a diagram such as `str(state)` shows, with White at the bottom.

        `w` and `b` are men, and `W` and `B` kings. A row has every square, or only its dark ones.
        Without `turn`, a line such as "Black to move" says who moves, and otherwise the first
        player does. The `variant` must be given, since a board does not show it.
        """
        return cls._of(read_board(_rules(variant, draws), diagram, turn))

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._position.rules.variant

    @property
    def draws(self) -> bool:
        """Whether repetition and move counts draw the game."""
        return self._position.rules.draws

    def fen(self) -> str:
        """The turn and the pieces in standard FEN, which has no place for the draw counters."""
        return write_fen(self._position)

    def _reason(self, winner: Player | None) -> str:
        position = self._position
        if winner is not None:
            return super()._reason(winner)
        if position.is_repeated():
            return "the same position has arisen three times"
        if position.is_at_king_move_limit():
            plies = counted(position.king_plies, "ply", "plies")
            return f"only kings have moved, with no capture, for {plies}"
        return expired(position.clocks)

    def _position_alone(self) -> Self:
        if self.is_terminal():
            return self
        now = self._position
        return self._of(
            set_up(_rules(self.variant, False), now.colour, now.own, now.enemy, now.kings)
        )

    def _has_live_counters(self) -> bool:
        return bool(self._position.king_plies or self._position.clocks)

    def _past(self) -> Past:
        """What `_resume` needs to make this state again."""
        line = [self._position]
        while line[-1].previous is not None:
            line.append(line[-1].previous)
        line.reverse()
        clocks = [clock(line[0].clocks, endgame) for endgame in range(len(ENDGAMES))]
        return Past(
            write_fen(line[0]),
            tuple(max(shown - 1, 0) for shown in clocks),
            tuple(_king_move(before, after) for before, after in pairwise(line)),
        )

    @classmethod
    def _resume(cls, variant: str | Variant, draws: bool, past: Past) -> Checkers:
        """The state with a given past, which is checked against the rules."""
        state = cls(variant, past.fen, draws)
        position = state._position
        for endgame, plies in enumerate(past.endgame_plies):
            most = ENDGAMES[endgame][0] if clock(position.clocks, endgame) else 0
            plies = require_whole("the plies of this ending", plies, 0, most, InvalidStateError)
            position.clocks += plies << (8 * endgame)
        for move in past.king_moves:
            state = state.play(move)
        return state

    def __repr__(self) -> str:
        is_standard = self.variant in STANDARD_VARIANTS.values()
        arguments = [repr(self.variant.name if is_standard else self.variant)]
        if self._position != start_position(self._position.rules):
            arguments.append(f"fen={self.fen()!r}")
        if not self.draws:
            arguments.append("draws=False")
        call = f"Checkers({', '.join(arguments)})"
        same = self == Checkers(self.variant, self.fen(), self.draws)
        return call if same else f"<{call} with its draw counters running>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Checkers._resume, (self.variant, self.draws, self._past())


def _rules(variant: str | Variant, draws: bool) -> Rules:
    variant = variant if isinstance(variant, Variant) else Variant.named(variant)
    return make_rules(variant, require_flag("draws", draws), True, 0)


def _king_move(before: Position, after: Position) -> str:
    start, end = before.own & ~after.enemy, after.enemy & ~before.own
    return f"{before.rules.square(start)}-{before.rules.square(end)}"
