"""Finding the legal move that was meant, in any game, from its moves and their text."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from combgames.core.arguments import native
from combgames.core.errors import AmbiguousMoveError, IllegalMoveError, UnreadableMoveError
from combgames.core.lazy_moves import how_many
from combgames.core.text import as_value, listed, read_numbers, show, tidy

M = TypeVar("M")

MAX_LISTED_RANGE = 1000


class Notated(Protocol[M]):
    """The part of a state that knows its moves."""

    def legal_moves(self) -> Sequence[M]: ...
    def format_move(self, move: M) -> str: ...
    def why_illegal(self, move: object) -> str: ...


def some_moves(state: Notated[M]) -> str:
    """The first few legal moves, for a message."""
    return listed(map(state.format_move, state.legal_moves()))


def find_move(state: Notated[M], moves: Sequence[M], move: object) -> M:
    """The game's own copy of a move, among its legal `moves`."""
    move = native(move)
    # A range finds an int at once, but walks all its numbers to look for anything else.
    if (type(move) is int or not isinstance(moves, range)) and move in moves:
        found = moves[moves.index(move)]
        if isinstance(native(found), bool) == isinstance(move, bool):  # True == 1, but is no move
            return found
    raise _refusal(state, move)


def match_text(state: Notated[M], text: str) -> M:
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


def _refusal(state: Notated[M], move: object) -> IllegalMoveError:
    """The error in a user's game, whose own sentence has no code."""
    return IllegalMoveError(
        state.why_illegal(move), code="illegal", values={"move": as_value(move)}
    )


def _words(text: str) -> str:
    """Text without its brackets, quotes and commas, so that "1,2" matches "(1, 2)"."""
    spaced = re.sub(r"""[()\[\],;'"]""", " ", tidy(text))
    return " ".join(re.sub(r"\s*-\s*", "-", spaced).split())
