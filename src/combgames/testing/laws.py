"""The laws that each position obeys by itself, and the fault that a broken law raises."""

from __future__ import annotations

import inspect
import math
import random
from collections.abc import Callable, Hashable, Iterable, Sequence, Sized
from contextlib import suppress
from itertools import islice
from numbers import Integral
from typing import Any, TypeVar

from combgames.core.errors import GameError, MoveError
from combgames.core.lazy_moves import how_many
from combgames.core.player import Outcome, Player
from combgames.core.state import State
from combgames.core.text import show
from combgames.drawing import Picture
from combgames.games.built_in import BuiltInState
from combgames.theory.normal_play import fields_of

T = TypeVar("T")

MAX_LISTED = 1000  # moves: a longer list is never walked

_SAMPLE = 50
_MAX_GENERATED = 1_000_000
_FIX_ORDER = "List the moves in an order that the position alone decides, as sorted() does."


class GameCheckError(GameError, AssertionError):
    """`check_game` found a broken law. The message gives the moves, the fault and advice.

    Attributes:
        moves: The shortest sequence of moves found that leads from the start to the fault.
    """

    def __init__(self, message: str, moves: tuple[Any, ...] = ()) -> None:
        super().__init__(message)
        self.moves = moves


class Fault(Exception):
    """What is wrong in one position. `move` is the move that shows it, if one does."""

    def __init__(self, what: str, advice: str, move: object = None) -> None:
        super().__init__(what)
        self.advice = advice
        self.move = move


def call(hook: Callable[..., T], *arguments: object) -> T:
    """Run the user's code, and make any exception a fault that names the call."""
    try:
        return hook(*arguments)
    except RecursionError as error:
        raise Fault(
            f"{hook.__name__} calls itself for ever.",
            "generate_moves and ending must not call legal_moves, is_terminal or outcome.",
        ) from error
    except Exception as error:
        raise Fault(
            f"{hook.__name__}({', '.join(map(show, arguments))}) raised "
            f"{type(error).__name__}: {error}",
            "It must work in every position that play can reach. Its traceback is above.",
        ) from error


def first_moves(state: State[Any]) -> list[Any]:
    """The legal moves, or the first of them if they are very many."""
    moves = call(state.legal_moves)
    return list(moves if how_many(moves) <= MAX_LISTED else islice(moves, _SAMPLE))


def some_moves(moves: Sequence[Any], count: int, rng: random.Random) -> list[Any]:
    """All the moves if they are few. Otherwise both ends, and some between."""
    if how_many(moves) <= count:
        return list(moves)
    places = {0, how_many(moves) - 1}
    while len(places) < count:
        places.add(rng.randrange(how_many(moves)))
    return [moves[place] for place in sorted(places)]


def is_legal(state: State[Any], move: object) -> bool:
    """Whether a move is legal, as far as that can be told without walking an enormous list."""
    moves = state.legal_moves()
    if isinstance(moves, range):
        return type(move) is int and move in moves
    walks = type(moves).__contains__ is Sequence.__contains__
    return move in (first_moves(state) if walks else moves)


def check_position(state: State[Any]) -> None:
    """Check a state, its list of moves, its outcome and its optional hooks."""
    check_value(state)
    _check_ending(state)
    moves = first_moves(state)
    _check_listing(state, moves)
    _check_notation(state, moves)
    _check_outcome(state, moves)
    _check_hooks(state, moves)


def check_move(state: State[Any], move: object) -> State[Any]:
    """Check one legal move, and return the state after it."""
    before = _snapshot(state)
    after = call(state.apply, move)
    if _snapshot(state) != before:
        raise Fault(
            f"apply({show(move)}) changed the state that it was called on.",
            "Leave self as it is, and return a new state: attrs.evolve(self, ...) makes one.",
        )
    if not isinstance(after, State):
        raise Fault(f"apply({show(move)}) returned {show(after)}.", "Return the next state.")
    # A next state that is no proper value is reported as such, once the move has been played.
    if is_hashable(after) and call(state.apply, move) != after:
        raise Fault(
            f"apply({show(move)}) gave two unequal states when it was called twice.",
            "Use no randomness and nothing outside the state, and give each field a type that is "
            "compared by value.",
        )
    count = call(state.count_captures, move)
    if not isinstance(count, Integral) or count < 0:
        raise Fault(f"count_captures({show(move)}) is {show(count)}.", "Return 0 or more.")
    call(state.clicks, move)
    if how_many(state.legal_moves()) <= MAX_LISTED:  # Reading a move may walk the whole list.
        _check_reading(state, move, after)
    return after


def _snapshot(state: State[Any]) -> object:
    hashed = is_hashable(state) and hash(state)
    return hashed, fields_of(state), how_many(call(state.legal_moves))


def _check_ending(state: State[Any]) -> None:
    ending = call(state.ending)
    if ending is not None:
        _require_outcome("ending", ending)
    elif not isinstance(state, BuiltInState):  # whose moves may be lazy
        _check_generated(call(state.generate_moves))


def _check_generated(moves: Any) -> None:
    """Look at what `generate_moves` gave before `legal_moves` tries to list all of it."""
    if isinstance(moves, set | frozenset):
        raise Fault("generate_moves() returned a set, whose order is not fixed.", _FIX_ORDER)
    if not isinstance(moves, Iterable):
        raise Fault(
            f"generate_moves() returned {show(moves)}.",
            "Return a list of moves, an empty one if there are none.",
        )

    def generate_moves() -> int:  # A generator runs only now, so a fault here has the hook's name.
        if isinstance(moves, Sized):
            return how_many(moves)
        return sum(1 for _ in islice(moves, _MAX_GENERATED + 1))

    if call(generate_moves) > _MAX_GENERATED and not isinstance(moves, range):
        raise Fault(
            f"generate_moves() gives more than {_MAX_GENERATED:,} moves, and may never stop.",
            "If there really are so many, return a range, which is never listed.",
        )


def _check_listing(state: State[Any], moves: list[Any]) -> None:
    seen = set()
    for move in moves:
        if move is None or not is_hashable(move):
            raise Fault(
                f"{show(move)} cannot be a move: a move is hashable, and is not None.",
                "Use numbers, text, tuples or an @attrs.frozen class.",
            )
        if move in seen:
            raise Fault(f"The move {show(move)} is listed twice.", "List each move once.")
        seen.add(move)
    for again in (first_moves(state), first_moves(state)):
        if again != moves:
            raise Fault(
                f"The moves were {show(moves)}, and then {show(again)}.",
                _FIX_ORDER
                if all(move in moves for move in again) and len(again) == how_many(moves)
                else "Let the position alone decide the moves, and change nothing while listing "
                "them. A class of moves needs @attrs.frozen too.",
            )


def _check_notation(state: State[Any], moves: list[Any]) -> None:
    written: dict[str, object] = {}
    for move in moves:
        text = call(state.format_move, move)
        if not isinstance(text, str) or not text.strip():
            raise Fault(f"format_move({show(move)}) is {show(text)}.", "Return text to type.")
        if written.setdefault(text, move) is not move:
            raise Fault(
                f"The moves {show(written[text])} and {show(move)} are both written {show(text)}.",
                "Make format_move say all that tells two moves apart.",
            )


def _check_reading(state: State[Any], move: object, after: State[Any]) -> None:
    text = state.format_move(move)
    read = call(state.parse_move, text)
    if read != move:
        raise Fault(
            f"The move {show(move)} is written {show(text)}, which is read as {show(read)}.",
            "Make parse_move undo format_move. The default parse_move does.",
        )
    if is_hashable(after) and call(state.play, move) != after:
        raise Fault(
            f"play({show(move)}) and apply({show(move)}) give different states.",
            "Put the rules in apply and leave play as it is. A move that is text must not be "
            "how another move is written.",
        )


def _check_outcome(state: State[Any], moves: list[Any]) -> None:
    if not moves and state.ending() is None:
        _require_outcome("when_stuck", call(state.when_stuck))
    over, outcome = call(state.is_terminal), call(state.outcome)
    if bool(over) == bool(moves) or (outcome is None) != bool(moves):
        raise Fault(
            f"The moves are {show(moves)}, but is_terminal() is {over} and outcome() is {outcome}.",
            "Leave those two as they are, and end the game with ending() or when_stuck().",
        )
    if outcome is not None:
        _require_outcome("outcome", outcome)


def _require_outcome(hook: str, outcome: object) -> None:
    if not (
        isinstance(outcome, Outcome)
        and isinstance(outcome.winner, Player | None)
        and isinstance(outcome.reason, str)
    ):
        unfinished = ", or None while the game goes on" if hook == "ending" else ""
        raise Fault(
            f"{hook}() returned {show(outcome)}.",
            f"Return Outcome(winner, reason), with a Player or None as the winner{unfinished}.",
        )


def _check_hooks(state: State[Any], moves: list[Any]) -> None:
    names = [call(state.player_name, player) for player in Player]
    if not all(isinstance(name, str) and name for name in names) or names[0] == names[1]:
        raise Fault(f"The players are called {show(names)}.", "Give each a name of its own.")
    key = call(state.key)
    if not is_hashable(key) or call(state.key) != key:
        raise Fault(
            f"key() returned {show(key)}, which cannot be looked up in a table.",
            "Return a hashable value, such as tuple(sorted(...)), and the same one each time.",
        )
    call(state.__str__)
    if type(state).picture is not State.picture:
        picture = call(state.picture)
        if not isinstance(picture, Picture):
            raise Fault(f"picture() returned {show(picture)}.", "Return a Picture.")
    if moves:
        score = call(state.evaluate)
        if not hasattr(score, "__float__") or math.isnan(score):
            raise Fault(f"evaluate() returned {show(score)}.", "Return a number: 0 is level.")
        _check_refusal(state)


def _check_refusal(state: State[Any]) -> None:
    nonsense = "no such move"
    try:
        reason = state.why_illegal(nonsense)
        if how_many(state.legal_moves()) <= MAX_LISTED:
            with suppress(MoveError):
                state.play(nonsense)
    except Exception as error:
        raise Fault(
            f"Refusing the move {nonsense!r} raised {type(error).__name__}: {error}",
            "why_illegal and parse_move are given whatever a player typed. Check its form first; "
            "parse_move refuses text by raising a MoveError.",
        ) from error
    if not isinstance(reason, str):
        raise Fault(
            f"why_illegal({nonsense!r}) returned {show(reason)}.",
            "Return text in every case: super().why_illegal(move) suits any.",
        )


# A state as a value: it is frozen, hashable, and equal to its copy

_FREEZE = "Write @attrs.frozen above the class, and build each new state with attrs.evolve."
_INSTEAD: dict[type, str] = {list: "a tuple", set: "a frozenset", bytearray: "bytes"}


def check_value(state: State[Any]) -> None:
    """Check what must hold before a state can go in a table."""
    name = type(state).__name__
    if _lacks_decorator(type(state)):
        raise Fault(f"{name} declares fields, but has no decorator to make them.", _FREEZE)
    for field, value in fields_of(state).items():
        if _can_assign(state, field, value):
            raise Fault(f"{name} is not frozen: its {field} can be assigned to.", _FREEZE)
        if (part := _changeable_part(value)) is not None:
            raise Fault(
                f"The field {field} holds a {type(part).__name__}, which can change: {show(part)}.",
                f"Use {_INSTEAD.get(type(part), 'a tuple or a frozen class')} instead, both in the "
                "start and in what apply builds.",
            )
    if type(state).__eq__ is object.__eq__ or not isinstance(state, Hashable):
        raise Fault(f"{name} is not compared and hashed by value.", _FREEZE)
    call(state.__hash__)
    turn = getattr(state, "turn", None)
    if not isinstance(turn, Player):
        raise Fault(
            f"Its turn is {show(turn) if hasattr(state, 'turn') else 'missing'}, not a Player.",
            "Declare `turn: Player = Player.FIRST`, and pass self.turn.other on in apply.",
        )


def _lacks_decorator(cls: type) -> bool:
    if {"__attrs_attrs__", "__dataclass_fields__", "__init__"} & vars(cls).keys():
        return False
    declared = inspect.get_annotations(cls).items()
    return any(name != "impartial" and "ClassVar" not in str(hint) for name, hint in declared)


def _can_assign(state: object, field: str, value: object) -> bool:
    try:
        setattr(state, field, value)
    except (AttributeError, TypeError):
        return False
    return True


def _changeable_part(value: object) -> object:
    """The innermost thing in a value that cannot be hashed, or None."""
    if is_hashable(value):
        return None
    parts: Iterable[object] = ()
    if isinstance(value, Hashable):  # It would be, but for something inside it.
        parts = value if isinstance(value, tuple) else fields_of(value).values()
    return next((_changeable_part(part) for part in parts if not is_hashable(part)), value)


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
