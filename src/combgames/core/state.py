"""The base class of every game."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast

from combgames.core.arguments import native, require_result
from combgames.core.errors import (
    AmbiguousMoveError,
    ArgumentError,
    GameOverError,
    IllegalMoveError,
    UnreadableMoveError,
)
from combgames.core.lazy_moves import how_many
from combgames.core.player import Outcome, Player
from combgames.core.text import as_value, listed, read_numbers, require_move_text, show, tidy

if TYPE_CHECKING:
    from combgames.core.steps import Clicks
    from combgames.drawing import Picture

    def _attribute(getter: Callable[[Any], Player]) -> Player:
        """As `property`, but pyright too lets a game override it with a field."""


M = TypeVar("M")
S = TypeVar("S", bound="State[Any]")

MAX_LISTED_RANGE = 1000


# Users subclass this, so any new name here could collide with one of theirs. See `seam.py`.
class State(ABC, Generic[M]):
    """A position with its rules: a complete, immutable value. `M` is the type of its moves.

    To write a game, subclass this with `@attrs.frozen`, give it a `turn` field, and define
    `generate_moves` and `apply`. The other hooks are optional.

    Attributes:
        turn: The player to move.
        impartial: Set this class attribute to True to declare that both players have the same
            moves and take turns, so that `grundy` accepts the game.
    """

    __slots__ = ()

    impartial: ClassVar[bool] = False
    _combgames_seam: ClassVar[Any] = None

    if TYPE_CHECKING:

        @_attribute
        def turn(self) -> Player: ...

    # What a game must define.

    @abstractmethod
    def generate_moves(self) -> Iterable[M]:
        """Hook: the mover's moves, each once, in a fixed order. Not called after an `ending`.

        A move is any hashable value but None. A `range` is never listed, so it may be enormous.
        `legal_moves`, `is_terminal` and `outcome` all call this, so it must not call them.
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
        name = self.player_name(self.turn)
        reason = f"{name} has no move"
        return Outcome(self.turn.other, reason, code="no_move", values={"player": name})

    def format_move(self, move: M) -> str:
        """Hook: a move as people write it, which `parse_move` reads. By default `str(move)`."""
        return str(move)

    def why_illegal(self, move: object) -> str:
        """Hook: the rule that `move`, a value or text, breaks. By default it lists the moves."""
        # Text is compared with notation, and a value with values: 4 may well be written "5".
        legal = some_moves(self) if isinstance(move, str) else listed(map(show, self.legal_moves()))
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
        from combgames.drawing.layout import text_picture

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
        return announce(self, outcome) if outcome else f"{self.player_name(self.turn)} to move"

    def play(self, move: M | str) -> Self:
        """The state after a move, given as itself or as text.

        Raises:
            MoveError: The move is unreadable, ambiguous or illegal, or the game is over.
        """
        return state_after(self, legal_move(self, move))

    def parse_move(self, text: str) -> M:
        """The legal move that `text` names. Letter case, spacing and the kind of dash are free.

        The text may have up to 1,000 characters.

        Raises:
            MoveError: The text is unreadable, ambiguous or illegal, or the game is over.
        """
        require_unfinished(self)
        return match_text(self, require_move_text(text))

    def _repr_svg_(self) -> str:
        from combgames.core.scene import framed, picture_of

        return framed(picture_of(self), self.describe(), caption=True).to_svg()


def announce(state: State[Any], outcome: Outcome) -> str:
    """An outcome as one line, with the winner called as this game calls it."""
    if outcome.winner is None:
        return f"Drawn: {outcome.reason}"
    return f"{state.player_name(outcome.winner)} wins: {outcome.reason}"


def legal_move(state: State[M], move: object) -> M:
    """The game's own copy of a move that came from outside, as itself or as text."""
    moves = state.legal_moves()
    # Where the moves are themselves text, a move must not be taken for another's notation.
    if isinstance(move, str) and (isinstance(moves, range) or move not in moves):
        return state.parse_move(move)
    if not moves:
        require_unfinished(state)
    return find_move(state, moves, move)


def state_after(state: S, move: Any) -> S:
    """`apply`, with a check that it did return a state."""
    after = state.apply(move)
    if type(after) is not type(state):
        require_result(state, "apply", after, State, "the next state")
    return after


def require_state(state: object) -> None:
    """Refuse what is not a state, with a word on the usual slips."""
    if not isinstance(state, State):
        advice = ""
        if isinstance(state, type) and issubclass(state, State):
            advice = f": call the class, as in {state.__name__}(...)"
        elif isinstance(getattr(state, "state", None), State):
            advice = ": pass its .state"
        elif hasattr(state, "thermograph"):
            advice = ": to play it, write Sum(value)"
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
        raise game_over(outcome)


def game_over(outcome: Outcome) -> GameOverError:
    """The error for a move after the end."""
    values = {"outcome": {"code": outcome.code, "values": outcome.values}}
    return GameOverError(f"the game is over: {outcome.reason}", code="game_over", values=values)


# Finding the legal move that was meant, in any game, from its moves and their text


def some_moves(state: State[M]) -> str:
    """The first few legal moves, for a message."""
    return listed(map(state.format_move, state.legal_moves()))


def find_move(state: State[M], moves: Sequence[M], move: object) -> M:
    """The game's own copy of a move, among its legal `moves`."""
    move = native(move)
    # A range finds an int at once, but walks all its numbers to look for anything else.
    if (type(move) is int or not isinstance(moves, range)) and move in moves:
        found = moves[moves.index(move)]
        if isinstance(native(found), bool) == isinstance(move, bool):  # True == 1, but is no move
            return found
    raise _refusal(state, move)


def match_text(state: State[M], text: str) -> M:
    """Match text to a legal move: first exactly, then with more and more tolerance."""
    moves = state.legal_moves()
    if isinstance(moves, range) and how_many(moves) > MAX_LISTED_RANGE:
        (number,) = read_numbers(text, 1, "a number", example=str(moves[0]))
        return find_move(state, state.legal_moves(), number)
    for simplify in (str, tidy, _words):
        wanted = simplify(text)
        found = [move for move in moves if simplify(state.format_move(move)) == wanted]
        if len(found) == 1:
            return found[0]
        if found:
            choices = [state.format_move(move) for move in found]
            message = f"{show(text)} could mean {listed(choices, 'or')}"
            raise AmbiguousMoveError(
                message, code="ambiguous", values={"text": text, "moves": choices}
            )
    # `str(move)` is read too, unless it is bare numbers, which could be another's notation.
    for move in moves if re.search(r"[^\W\d]", text) else ():
        if str(move) == text:
            return move
    if not text.strip():
        raise UnreadableMoveError(
            f"no move was given; the legal moves are {some_moves(state)}",
            code="unreadable",
            values={"text": text, "example": state.format_move(moves[0])},
        )
    raise _refusal(state, text.strip())


def _refusal(state: State[M], move: object) -> IllegalMoveError:
    """The error in a user's game, whose own sentence has no code."""
    return IllegalMoveError(
        state.why_illegal(move), code="illegal", values={"move": as_value(move)}
    )


def _words(text: str) -> str:
    """Text without its brackets, quotes and commas, so that "1,2" matches "(1, 2)"."""
    spaced = re.sub(r"""[()\[\],;'"]""", " ", tidy(text))
    return " ".join(re.sub(r"\s*-\s*", "-", spaced).split())
