"""Checkers for beginners: a race with men only on a 6x6 board, and a simple opponent."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar, cast, final

import attrs

from combgames.core.arguments import require_flag, require_whole
from combgames.core.cursor import Cursor
from combgames.core.errors import InvalidStateError
from combgames.core.player import Outcome, Player
from combgames.core.strategy import Decision, Strategy, begin
from combgames.core.text import counted
from combgames.games.checkers.board_state import BoardSeam, BoardState
from combgames.games.checkers.game import Checkers
from combgames.games.checkers.move import CheckersMove
from combgames.games.checkers.race import RaceCursor, RaceRules
from combgames.games.checkers.rules import BLACK, COLOURS, WHITE
from combgames.games.checkers.setup import read_board, start_position, write_diagram
from combgames.games.checkers.variant import Variant
from combgames.games.saved_form import FLAG, PLAYER, TEXT, Node, list_of, save_player, whole_from

_MEN = 6

_make_rules = lru_cache(RaceRules)


@final
@attrs.frozen(init=False, repr=False)
class MiniCheckers(BoardState):
    """Checkers on 6x6 with six men a side, no kings and no backward moves. White starts.

    You win with three men in the enemy's home rows, or when the enemy has fewer than three men
    or no move. Black wins with best play under the default rules, and White with all three changed.

    Args:
        forced_capture: A player who can capture must do so.
        multi_jump: A capture goes on while it can. Otherwise a turn is one jump.
        goal_rows: How many of the far rows are the goal: 2 or 1.
    """

    def __init__(
        self, forced_capture: bool = False, multi_jump: bool = False, goal_rows: int = 2
    ) -> None:
        self._start_at(start_position(_rules(forced_capture, multi_jump, goal_rows)))

    @classmethod
    def from_diagram(
        cls,
        diagram: str | Sequence[str],
        turn: Player | None = None,
        *,
        forced_capture: bool = False,
        multi_jump: bool = False,
        goal_rows: int = 2,
    ) -> MiniCheckers:
        """The position that a diagram such as `str(state)` shows, with `w` and `b` for the men.

        A row has all six squares, or only its three dark ones. Without `turn`, a line such as
        "Black to move" says who moves, and otherwise White does.

        Raises:
            InvalidStateError: The diagram is malformed, or shows what the rules do not allow.
        """
        position = read_board(_rules(forced_capture, multi_jump, goal_rows), diagram, turn)
        if position.has_won(WHITE) and position.has_won(BLACK):
            raise InvalidStateError("White and Black cannot both have won")
        for colour, name in enumerate(COLOURS):
            if int(position.of(colour)).bit_count() > _MEN:
                raise InvalidStateError(f"{name} has more than the six men of the start")
        return cls._of(position)

    @property
    def forced_capture(self) -> bool:
        """Whether a player who can capture must do so."""
        return self._position.rules.forced_capture

    @property
    def multi_jump(self) -> bool:
        """Whether a capture goes on while it can."""
        return self._position.rules.multi_jump

    @property
    def goal_rows(self) -> int:
        """How many of the far rows are the goal."""
        return self._race.goal_rows

    @property
    def _race(self) -> RaceRules:
        return cast(RaceRules, self._position.rules)

    def diagram(self) -> str:
        """The dark squares on one line, such as `"bbb/bbb/.../.../www/www"`."""
        ranks = write_diagram(self._position).splitlines()[:-1]
        return "/".join(rank[1:].replace(" ", "") for rank in ranks)

    def _outcome(self, winner: Player | None) -> Outcome:
        assert winner is not None
        if self._race.has_arrived(winner.value, self._position.of(winner.value)):
            name = self.player_name(winner)
            if self.goal_rows == 1:
                reason = f"{name} has three men in the last row"
                return Outcome(winner, reason, code="last_row_reached", values={"player": name})
            reason = f"{name} has three men in the enemy's home rows"
            return Outcome(winner, reason, code="home_rows_reached", values={"player": name})
        if self._position.has_won(winner.value):
            name = self.player_name(winner.other)
            reason = f"{name} has fewer than three men"
            return Outcome(winner, reason, code="too_few_men", values={"player": name})
        return super()._outcome(winner)

    def _options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("forced_capture", "multi_jump", "goal_rows")}

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value}" for name, value in self._options().items())
        if self._position == start_position(self._position.rules):
            return f"MiniCheckers({options})"
        return f"MiniCheckers.from_diagram({self.diagram()!r}, {self.turn!r}, {options})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.diagram(), self.turn, self._options())


@attrs.frozen
class CaptureFirst(Strategy):
    """Plays `MiniCheckers` and `Checkers`: the largest capture, ties at random, else any move."""

    def decide(
        self, state: MiniCheckers | Checkers, rng: random.Random | None = None
    ) -> Decision[CheckersMove]:
        rng = begin(self, state, rng, MiniCheckers, Checkers)
        moves = state.legal_moves()
        most = max(len(move.captured) for move in moves)
        move = rng.choice([move for move in moves if len(move.captured) == most])
        if most:
            return Decision(move, f"It captures {counted(most, 'piece')}, and no move takes more.")
        return Decision(move, "There is nothing to capture, so any move will do.")


class MiniCheckersSeam(BoardSeam, game=MiniCheckers):
    state: MiniCheckers
    saved_as = "mini_checkers"
    saved_entries: ClassVar = {
        "forced_capture": FLAG,
        "multi_jump": FLAG,
        "goal_rows": whole_from(1, 2),
        "board": list_of(
            TEXT | {"pattern": "^[wb.]{3}$"},
            minItems=6,
            maxItems=6,
            description="The dark squares of each rank, from rank 6 down.",
        ),
        "turn": PLAYER,
    }

    def cursor(self) -> Cursor:
        return RaceCursor(self.state._position, self.state._of)

    def save(self) -> dict[str, Any]:
        board, turn = self.state.diagram().split("/"), save_player(self.state.turn)
        return {**self.state._options(), "board": board, "turn": turn}

    @staticmethod
    def load(saved: Node) -> MiniCheckers:
        forced_capture, multi_jump, goal_rows, board, turn = saved.exactly(
            "forced_capture", "multi_jump", "goal_rows", "board", "turn"
        )
        return MiniCheckers.from_diagram(
            [row.matching("[wb.]{3}", "three of w, b and dots") for row in board.items()],
            turn.player(),
            forced_capture=forced_capture.flag(),
            multi_jump=multi_jump.flag(),
            goal_rows=goal_rows.whole(),
        )


def _restore(diagram: str, turn: Player, options: dict[str, Any]) -> MiniCheckers:
    return MiniCheckers.from_diagram(diagram, turn, **options)


def _rules(forced_capture: bool, multi_jump: bool, goal_rows: int) -> RaceRules:
    variant = Variant(
        name="mini",
        size=6,
        algebraic=True,
        men_capture_backward=False,
        forced_capture=forced_capture,
        majority_capture=False,
    )
    return _make_rules(
        variant,
        require_flag("multi_jump", multi_jump),
        require_whole("goal_rows", goal_rows, 1, 2, InvalidStateError),
    )
