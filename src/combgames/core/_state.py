"""The base class of every game."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast

import attrs

from combgames.core._arguments import require_result
from combgames.core._cursor import Cursor
from combgames.core._errors import (
    AmbiguousMoveError,
    ArgumentError,
    GameOverError,
    IllegalMoveError,
    UnreadableMoveError,
)
from combgames.core._player import Outcome, Player
from combgames.core._scene import framed, mark_last_move, picture_of
from combgames.core._state_cursor import StateCursor
from combgames.core._steps import MAX_LISTED_RANGE, Clicks, Step, as_routes, by_number, follow
from combgames.core._text import listed, read_numbers, require_move_text, show, tidy
from combgames.drawing import Picture
from combgames.drawing._layout import text_picture

M = TypeVar("M")


@attrs.frozen
class TheoryAnswer(Generic[M]):
    """What a game's own theory says about an unfinished position, with no search.

    Attributes:
        mover_wins: Whether the player to move can force a win. Otherwise the opponent can.
        move: A winning move if there is one, else a move that keeps the game going.
        reason: The argument, for a learner.
        tree_size: About how many moves an exhaustive search would try. None forbids the search.
    """

    mover_wins: bool
    move: M
    reason: str
    tree_size: int | None


class State(ABC, Generic[M]):
    """A position with its rules: a complete, immutable value. `M` is the type of its moves.

    To write a game, subclass this with `@attrs.frozen`, give it a `turn` field, and define
    `generate_moves` and `apply`. The other hooks are optional.

    Attributes:
        turn: The player to move.
        impartial: Set this class attribute to True to declare that both players have the same
            moves and take turns, so that `grundy` and `Sum` accept the game.
    """

    __slots__ = ()

    impartial: ClassVar[bool] = False

    if TYPE_CHECKING:

        @property
        def turn(self) -> Player: ...

    # What a game must define.

    @abstractmethod
    def generate_moves(self) -> Iterable[M]:
        """Hook: the mover's moves, each once, in a fixed order. Not called after an `ending`.

        `legal_moves`, `is_terminal` and `outcome` all call it, so it must not call them.
        """

    @abstractmethod
    def apply(self, move: M) -> Self:
        """Hook: the state after a move that is known to be legal. Callers use `play`."""

    # What a game may define.

    def ending(self) -> Outcome | None:
        """Hook: the outcome if a rule has ended the game, such as a line made. Otherwise None."""
        return None

    def when_stuck(self) -> Outcome:
        """Hook: the outcome when the player to move has no move. By default that player loses."""
        return Outcome(self.turn.other, f"{self.player_name(self.turn)} has no move")

    def format_move(self, move: M) -> str:
        """Hook: a move as people write it, which `parse_move` reads. By default `str(move)`."""
        return str(move)

    def why_illegal(self, move: object) -> str:
        """Hook: the rule that an illegal move breaks. By default it lists the legal moves."""
        # Text is compared with notation, and a value with values: 4 may well be written "5".
        legal = (
            self._some_moves() if isinstance(move, str) else listed(map(show, self.legal_moves()))
        )
        return f"{show(move)} is not a legal move; the legal moves are {legal}"

    def player_name(self, player: Player) -> str:
        """Hook: what a side is called, such as "X" or "White"."""
        return f"Player {player.value + 1}"

    def evaluate(self) -> float:
        """Hook: how good an unfinished position looks for the player to move. 0 is level."""
        return 0.0

    def count_captures(self, move: M) -> int:
        """Hook: how many pieces a legal move takes. Search plays captures out before it judges."""
        return 0

    def key(self) -> Hashable:
        """Hook: a key shared by positions that are the same game for whoever is to move.

        Return the same key for mirror images, and the solver treats them as one.
        """
        return self

    def picture(self) -> Picture:
        """Hook: the position as shapes and targets. By default it is drawn as `str(self)`."""
        return text_picture(str(self))

    def clicks(self, move: M) -> Clicks:
        """Hook: the ids of the targets that enter a legal move, in order. By default, its text.

        For a move with several routes, return a list of such lists.
        """
        return [self.format_move(move)]

    # What every game gets.

    def legal_moves(self) -> Sequence[M]:
        """The legal moves, in a fixed order. Empty exactly when the game is over."""
        if (ending := self.ending()) is not None:
            require_result(self, "ending", ending, Outcome, "an Outcome or None")
            return ()
        moves = self.generate_moves()
        if isinstance(moves, range):
            return cast("Sequence[M]", moves)
        if type(moves) is not list:
            require_result(self, "generate_moves", moves, Iterable, "a list of moves")
        return tuple(moves)

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return not self.legal_moves()

    def outcome(self) -> Outcome | None:
        """Who won and why, or None while the game goes on."""
        if not self.is_terminal():
            return None
        outcome = self.ending() or self.when_stuck()
        require_result(self, "when_stuck", outcome, Outcome, "an Outcome")
        return outcome

    def describe(self) -> str:
        """One line on how the game stands, such as "X to move" or "Drawn: the board is full"."""
        outcome = self.outcome()
        if outcome is None:
            return f"{self.player_name(self.turn)} to move"
        if outcome.winner is None:
            return f"Drawn: {outcome.reason}"
        return f"{self.player_name(outcome.winner)} wins: {outcome.reason}"

    def play(self, move: M | str) -> Self:
        """The state after a move, given as itself or as text.

        Raises:
            MoveError: The move is unreadable, ambiguous or illegal, or the game is over.
        """
        return self._after(self._legal(move))

    def parse_move(self, text: str) -> M:
        """The legal move that `text` names. Letter case, spacing and the kind of dash are free.

        Raises:
            MoveError: The text is unreadable, ambiguous or illegal, or the game is over.
        """
        require_unfinished(self)
        return self._read_move(require_move_text(text))

    def _repr_svg_(self) -> str:
        return framed(picture_of(self), self.describe(), caption=True).to_svg()

    # What the built-in games replace with something faster or better worded.

    def _legal(self, move: object) -> M:
        """The game's own copy of a move that came from outside, as itself or as text."""
        moves = self.legal_moves()
        # Where the moves are themselves text, a move must not be taken for another's notation.
        if isinstance(move, str) and (isinstance(moves, range) or move not in moves):
            return self.parse_move(move)
        require_unfinished(self)
        # A range finds an int at once, but walks all its numbers to look for anything else.
        if (type(move) is int or not isinstance(moves, range)) and move in moves:
            found = moves[moves.index(move)]
            if isinstance(found, bool) == isinstance(move, bool):  # True == 1, but is no move
                return found
        raise IllegalMoveError(self.why_illegal(move))

    def _read_move(self, text: str) -> M:
        """Match text to a legal move: first exactly, then with more and more tolerance."""
        moves = self.legal_moves()
        if isinstance(moves, range) and len(moves) > MAX_LISTED_RANGE:
            return self._legal(read_numbers(text, 1, "a number")[0])
        for simplify in (str, tidy, _words):
            wanted = simplify(text)
            found = [move for move in moves if simplify(self.format_move(move)) == wanted]
            if len(found) == 1:
                return found[0]
            if found:
                choices = listed(map(self.format_move, found), "or")
                raise AmbiguousMoveError(f"{show(text)} could mean {choices}")
        # `str(move)` is read too, unless it is bare numbers, which could be another's notation.
        for move in moves if re.search(r"[^\W\d]", text) else ():
            if str(move) == text:
                return move
        if not text.strip():
            raise UnreadableMoveError(
                f"no move was given; the legal moves are {self._some_moves()}"
            )
        raise IllegalMoveError(self.why_illegal(text.strip()))

    def _after(self, move: M) -> Self:
        """`apply`, with a check that it did return a state."""
        after = self.apply(move)
        if type(after) is not type(self):
            require_result(self, "apply", after, State, "the next state")
        return after

    def _some_moves(self) -> str:
        return listed(map(self.format_move, self.legal_moves()))

    def _first_step(self) -> Step:
        """Where the entry of a move begins."""
        moves = self.legal_moves()
        if not isinstance(moves, tuple | list) and len(moves) > MAX_LISTED_RANGE:
            return by_number(moves)
        routes = [(route, move) for move in moves for route in as_routes(self.clicks(move))]
        return follow(routes, self.format_move)

    def _picture_after(self, before: Self, move: M) -> Picture:
        """The picture, showing the move that led here."""
        return mark_last_move(picture_of(self), before, move)

    def _cursor(self) -> Cursor:
        """A new cursor that stands on this position."""
        game = type(self)
        return StateCursor(
            self,
            game.evaluate is not State.evaluate,
            game.count_captures is not State.count_captures,
        )

    def _theory(self, quick: bool = False) -> TheoryAnswer[M] | None:
        """The answer for an unfinished position, in a game that a theory solves.

        It raises BudgetError if that takes too much work: if `quick`, more than about a second.
        """
        return None

    def _position_alone(self) -> Self:
        """This state without the draw counters and history that a solver ignores."""
        return self

    def _has_live_counters(self) -> bool:
        """Whether `_position_alone` drops something that could change the result."""
        return False


def _words(text: str) -> str:
    """Text without its brackets, quotes and commas, so that "1,2" matches "(1, 2)"."""
    spaced = re.sub(r"""[()\[\],;'"]""", " ", tidy(text))
    return " ".join(re.sub(r"\s*-\s*", "-", spaced).split())


def require_state(state: object) -> None:
    """Refuse what is not a state, with a word on the usual slips."""
    if not isinstance(state, State):
        advice = ""
        if isinstance(state, type) and issubclass(state, State):
            advice = f": call the class, as in {state.__name__}(...)"
        elif isinstance(getattr(state, "state", None), State):
            advice = ": pass its .state"
        elif callable(getattr(state, "to_svg", None)):
            advice = ": to draw it, call its own .to_svg()"
        raise ArgumentError(f"expected a game state, not {show(state)}{advice}")


def require_hashable(state: State[Any]) -> None:
    """Refuse a state that no table can hold."""
    try:
        hash((state, state.key()))
    except TypeError as error:
        raise ArgumentError(
            f"{type(state).__name__} and its key() must be hashable ({error}): "
            "combgames.testing.check_game says how to mend it"
        ) from None


def require_unfinished(state: State[Any]) -> None:
    """Refuse a state in which nobody can move."""
    outcome = state.outcome()
    if outcome is not None:
        raise GameOverError(f"the game is over: {outcome.reason}")
