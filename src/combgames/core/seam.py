"""The seam: all that the library asks of a game beyond the public hooks.

`Seam` answers for any game from those hooks. A built-in game has a subclass that knows more.
None of this is on `State`, where a user's own helper could replace it by accident.

Every game loads this module, so search and drawing are imported only when they are asked for.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

import attrs

from combgames.core.lazy_moves import how_many
from combgames.core.player import Player
from combgames.core.state import MAX_LISTED_RANGE, State, legal_move, state_after

if TYPE_CHECKING:
    from combgames.core.budget import Budget
    from combgames.core.cursor import Cursor, Tablebase
    from combgames.core.steps import Route, Step
    from combgames.core.table_store import TableStore
    from combgames.drawing import Picture

M = TypeVar("M")

Past: TypeAlias = Sequence[tuple[Any, Any]]  # each earlier state, with the move made in it
Pieces: TypeAlias = Mapping[str, tuple[str, Player | None]]  # by place: each one's name and owner

_PLIES_GLANCED = 4
_MOVES_GLANCED = 64


@attrs.frozen
class Answer(Generic[M]):
    """What is known exactly about an unfinished position, with no search.

    Attributes:
        winner: Who wins with best play, or None for a draw.
        move: A move that keeps that result.
        reason: The argument, for a learner.
        tree_size: About how many moves an exhaustive search would try. None forbids the search.
        plies: The moves to the end, where that is known.
        margin: The winner's lead, where that is known in a game with a score.
    """

    winner: Player | None
    move: M
    reason: str
    tree_size: int | None
    plies: int | None = None
    margin: int | None = attrs.field(default=None, kw_only=True)


class Change(NamedTuple):
    """One thing that happens on the board in a move.

    Attributes:
        kind: "moved", "went" or "appeared".
        piece: What it happens to, such as "man", "king", "disc" or "counter".
        player: The piece's owner, or None if it is nobody's.
        places: Where, as the game names places. If it moved, each place on its way. A domino
            has both its cells.
        number: How many such pieces. Only a heap has more than one.
    """

    kind: Literal["moved", "went", "appeared"]
    piece: str
    player: Player | None
    places: tuple[str, ...]
    number: int = 1


def differences(before: Pieces, after: Pieces) -> list[Change]:
    """What went and then what appeared. A piece that was turned over does both."""
    went = [Change("went", *p, (at,)) for at, p in before.items() if after.get(at) != p]
    came = [Change("appeared", *p, (at,)) for at, p in after.items() if before.get(at) != p]
    return went + came


class Seam(Generic[M]):
    """A state as the library sees it. `class NimSeam(Seam, game=Nim)` serves that game."""

    # The evaluation at which a player expects 88% of the points.
    clear_lead = 1.0
    # How unevenly the levels err, from 0 to 1. A long game adds up every small difference in skill,
    # and there only uneven play keeps one level near the next.
    wandering = 0.5
    # Whether its players give a move and the reply to it one number, as in "1. 11-15 23-19".
    numbers_pairs = False
    # What a margin counts.
    margin_unit = "point"
    # Every game is known to come to an end with a margin. A user's game may have margins too.
    is_scored = False
    # Every game is known to end, however it is played.
    is_finite = False

    def __init__(self, state: State[M]) -> None:
        self.state = state

    def __init_subclass__(cls, game: type[State[Any]] | None = None) -> None:
        super().__init_subclass__()
        if game is not None:
            game._combgames_seam = cls

    def legal(self, move: object) -> M:
        """The game's own copy of a move that came from outside, as itself or as text."""
        return legal_move(self.state, move)

    def after(self, move: M) -> Any:
        """The state after a move that is known to be legal."""
        return state_after(self.state, move)

    def first_step(self) -> Step:
        """Where the entry of a move begins."""
        from combgames.core.steps import as_routes, by_number, follow

        state, moves = self.state, self.state.legal_moves()
        if not isinstance(moves, tuple | list) and how_many(moves) > MAX_LISTED_RANGE:
            return by_number(moves)
        routes = [(route, move) for move in moves for route in as_routes(state.clicks(move))]
        return follow(routes, state.format_move)

    def check_clicks(self, clicks: Route) -> None:
        """Raise the rule that the last of these clicks breaks, if the game can name it."""
        self.state.parse_move(" ".join(clicks))

    def in_words(self, move: M) -> str:
        """A legal move for someone who does not know the notation. It can follow "X chose"."""
        return self.state.format_move(move)

    def changes(self, move: M) -> list[Change]:
        """What a legal move does to the pieces, in the order that it happens."""
        return differences(self.pieces(), seam(self.after(move)).pieces())

    def pieces(self) -> Pieces:
        """What stands where. Of a user's game, only its picture's targets tell that."""
        from combgames.core.scene import picture_of

        targets = picture_of(self.state).targets
        return {target.id: (target.label or target.id, None) for target in targets}

    def picture_during(self, clicks: Route) -> Picture | None:
        """The picture part of the way through a move, if these clicks have changed it."""
        return None

    def picture_in_game(self, past: Past, show_last: bool) -> Picture:
        """The picture after these moves. A game whose picture would shrink keeps its room."""
        from combgames.core.scene import picture_of

        return self.picture_after(*past[-1]) if show_last else picture_of(self.state)

    def picture_after(self, before: Any, move: M) -> Picture:
        """The picture, showing the move that led here."""
        from combgames.core.scene import mark_last_move, picture_of

        return mark_last_move(picture_of(self.state), before, move)

    def cursor(self) -> Cursor:
        """A new cursor that stands on this position."""
        from combgames.core.state_cursor import StateCursor

        game = type(self.state)
        cursor = StateCursor(
            self.state,
            game.evaluate is not State.evaluate,
            game.count_captures is not State.count_captures,
        )
        cursor.scored = self.is_scored
        return cursor

    def solving_cursor(self, tables: Tablebase | None) -> Cursor:
        """The cursor for a proof, which may take its bounds from the game's endgame tables."""
        return self.cursor()

    def patience(self) -> float:
        """How many positions the solver's default budget proves, against the usual number."""
        return 1.0

    def usual_lapses(self) -> tuple[float, ...]:
        """Those of levels 1 to 9, spaced so that each is a fair step above the last."""
        return 1.0, 0.78, 0.64, 0.52, 0.40, 0.31, 0.245, 0.185, 0.12

    def natural_moves(self) -> int:
        """How many of the most promising moves a beginner might think of."""
        return 8

    def how_to_solve_more(self) -> str:
        """A sentence for someone whose budget ran out, if the game has an easier form."""
        return ""

    def theory(self, budget: Budget) -> Answer[M] | None:
        """The answer for an unfinished position, in a game that a theory solves.

        It raises BudgetError if that takes more work than the budget allows.
        """
        found = first_to_split(self.state)
        return None if found is None else found._combgames_theory(self.state, budget)

    def is_misere(self) -> bool:
        """Whether the game is known to reverse the result of normal play."""
        return False

    def has_whole_key(self) -> bool:
        """Whether `key()` holds the rules too, and so means the same in every search."""
        return False

    def with_turn(self, turn: Player) -> Any:
        """The position with this player to move, or the state itself if none can be made."""
        import dataclasses

        state: Any = self.state
        replace: Any = attrs.evolve if attrs.has(type(state)) else dataclasses.replace
        try:
            return replace(state, turn=turn)
        except (TypeError, ValueError):
            return state

    def tablebase(self, store: TableStore) -> Tablebase | None:
        """A view of the endgame tables in a store, in a game that can have them."""
        return None

    def position_alone(self) -> State[M]:
        """This position in a game whose rules never look at the moves that led to it."""
        return self.state

    def under_earlier_rules(self) -> State[M] | None:
        """This state by the rules of an earlier release, for a game that was saved under them."""
        return None


def seam(state: State[M]) -> Seam[M]:
    """The seam of any state."""
    found: Seam[M] = (state._combgames_seam or Seam)(state)
    return found


# Positions that fall into parts, as far as a seam needs to know them. The rest is theory's.


class Splits(ABC):
    """A position that is the sum of its parts: a `Divisible` one, or a `Sum`."""

    __slots__ = ()

    _combgames_is_sum: ClassVar[bool] = False

    @abstractmethod
    def split(self) -> Iterable[State[Any]]:
        """Hook: positions whose sum is the same game as this one."""

    @staticmethod
    @abstractmethod
    def _combgames_theory(state: State[Any], budget: Budget) -> Any:
        """`Seam.theory` for a position that splits, or that play soon splits."""


def ends_normally(game: type[State[Any]]) -> bool:
    """Whether a game surely ends only when the mover has no move, and so loses."""
    hooks = game.ending, game.when_stuck, game.outcome
    return hooks == (State.ending, State.when_stuck, State.outcome)


def first_to_split(state: State[Any]) -> Splits | None:
    """This position if it splits, or else one that a glance along a user's game finds."""
    if isinstance(state, Splits):
        return state
    game = type(state)
    if game._combgames_seam is not None or not ends_normally(game):
        return None
    for _ in range(_PLIES_GLANCED):
        moves = state.legal_moves()[:_MOVES_GLANCED]
        places = sorted({0, len(moves) // 2, len(moves) - 1}) if moves else []
        options = [state_after(state, moves[place]) for place in places]
        for option in options:
            if isinstance(option, Splits):
                return option
        if not options:
            break
        state = options[0]
    return None
