"""One call that checks the laws of any game."""

from __future__ import annotations

import copy
import random
from collections.abc import Hashable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

import attrs

from combgames.core.arguments import require_seed, require_whole
from combgames.core.budget import Budget
from combgames.core.errors import BudgetError
from combgames.core.lazy_moves import how_many, pick
from combgames.core.state import State, require_state
from combgames.core.text import counted, show
from combgames.core.walk import Walk
from combgames.testing.laws import (
    MAX_LISTED,
    Fault,
    GameCheckError,
    check_move,
    check_position,
    check_value,
    first_moves,
    is_legal,
    some_moves,
)
from combgames.testing.sameness import (
    NODES_FOR_SPLITS,
    check_equals,
    check_impartial,
    check_impartial_move,
    check_key,
    check_split,
    check_turn_passes,
    why_no_value,
    with_other_mover,
)

Moves = tuple[Any, ...]

_MOVES_NEAR_START = 24  # how many of a position's moves are played
_MOVES_FURTHER_ON = 6
_KEY_COMPARISONS = 300
_KEY_PLIES = 40

_NODES_FOR_SHORTENING = 100_000  # moves replayed
_COST_OF_A_CHECK = 100


@attrs.frozen(repr=False)
class CheckReport:
    """What `check_game` looked at, in a game that passed. It shows as a few sentences.

    Attributes:
        game: The name of the game's class.
        positions: How many different positions were checked.
        exhaustive: Whether those are all that play can reach.
        notes: What could not be checked, and what is lawful but may be a slip.
    """

    game: str
    positions: int
    exhaustive: bool
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        extent = ", which is all of them" if self.exhaustive else ""
        summary = f"{self.game} obeys the laws in {counted(self.positions, 'position')}{extent}."
        return "\n".join([summary, *self.notes])


def check_game(
    start: State[Any], *, positions: int = 1000, max_plies: int = 500, seed: int | str | None = 0
) -> CheckReport:
    """Check that a game obeys the laws that the solver, the searches and the frontends rely on.

    It checks the positions nearest the start, and then those of random games. In each it plays up
    to 24 of the moves, and tries the optional hooks, `key()`, `split()` and any claim to be
    `impartial`. It needs neither pytest nor Hypothesis, and leaves `start` as it is.

    Args:
        start: Where the game begins. A small board gives the shortest reports.
        positions: About how many positions to check. The time taken is in proportion.
        max_plies: Where a game that goes on is cut off. An endless game is no fault.
        seed: The same seed checks the same positions.

    Raises:
        GameCheckError: A law is broken. The message has the shortest sequence of moves found that
            shows it, and advice. The error is an `AssertionError`, so it fails a test.
    """
    __tracebackhide__ = True  # pytest then points at the user's own line.
    require_state(start)
    positions = require_whole("positions", positions, 1)
    max_plies = require_whole("max_plies", max_plies)
    explorer = Explorer(start, random.Random(require_seed(seed)))
    exhaustive = False
    try:
        exhaustive = explorer.nearest_first((positions + 1) // 2, max_plies)
        if not exhaustive:
            explorer.at_random((positions + 1) // 2, max_plies)
    except Failure as caught:
        failure = caught
    else:
        notes = tuple(_notes(explorer, max_plies))
        return CheckReport(type(start).__name__, len(explorer.checked), exhaustive, notes)
    failure = shorten(explorer, failure)
    raise _error(explorer, failure) from failure.fault.__cause__


def _notes(explorer: Explorer, max_plies: int) -> list[str]:
    start, notes = explorer.start, []
    if start.is_terminal():
        notes.append("The game is over at the start: should ending() give None while it goes on?")
    hooks = [name for name in vars(State) if not name.startswith("_")]
    for name in vars(type(start)):
        for hook in get_close_matches(name, hooks, 1, 0.88):
            if getattr(type(start), hook) is getattr(State, hook) and hook not in vars(type(start)):
                notes.append(f"{name} is not a hook: should it be {hook}?")
    if explorer.unfinished:
        games = f"{explorer.unfinished:,} of {counted(explorer.games, 'random game')}"
        notes.append(f"{games} had not ended after {counted(max_plies, 'ply')}.")
    if len(explorer.checked) > 1 and not explorer.turn_passes:
        notes.append("The turn never passed: should apply give self.turn.other?")
    if explorer.most_moves > MAX_LISTED:
        notes.append(f"Typed moves were not tried in positions with over {MAX_LISTED:,} moves.")
    if start.impartial and with_other_mover(start) is None:
        notes.append("The players' moves were not compared, because turn is not a field.")
    if refusal := why_no_value(start):
        notes.append(refusal)
    return notes


def _error(explorer: Explorer, failure: Failure) -> GameCheckError:
    line, fault = failure.line, failure.fault
    states = follow(explorer, line)
    texts = [_text(state, move) for state, move in zip(states, line, strict=False)]
    rows = {"Start": _repr(explorer.start)}
    if line:
        rows |= {"Moves": repr(texts), "Position": _repr(states[-1])}
    rows |= {"Fault": str(fault), "Advice": fault.advice}
    when = f"after {counted(len(line), 'move')}" if line else "at the start"
    heading = f"{type(explorer.start).__name__} breaks a law {when}."
    lines = [heading, *(f"  {label + ':':<10}{text}" for label, text in rows.items())]
    return GameCheckError("\n".join(lines), line)


def _text(state: State[Any], move: object) -> str:
    try:
        return state.format_move(move)
    except Exception:
        return show(move)


def _repr(state: State[Any]) -> str:
    try:
        text = repr(state)
    except Exception:
        return show(state)
    return text if len(text) <= 500 else text[:500] + "..."


# Walking a game in search of a fault, and then finding a shorter way to it


@attrs.define(eq=False)
class Failure(Exception):
    """A fault, with the moves that lead from the start to its position."""

    line: Moves
    fault: Fault


class Explorer:
    """Checks positions, and remembers them so as to compare each with those before."""

    def __init__(self, start: State[Any], rng: random.Random) -> None:
        self.start = start
        self.rng = rng
        self.checked: dict[State[Any], State[Any]] = {}
        self.games = 0
        self.unfinished = 0
        self.most_moves = 0
        self.turn_passes = False
        self._by_key: dict[Hashable, State[Any]] = {}
        self._comparisons = 0
        self._for_splits = Budget(NODES_FOR_SPLITS)

    def fresh_start(self) -> State[Any]:
        """A copy of the start, since a faulty game may change the one that it is given."""
        try:
            return copy.deepcopy(self.start)
        except Exception:  # It holds what cannot be copied, such as a generator.
            return self.start

    def nearest_first(self, positions: int, max_plies: int) -> bool:
        """Check the positions nearest the start. True if they are the whole game."""
        walk = Walk(self.fresh_start(), repeats=True)  # Equal states are compared with each other.
        whole, moves_left = True, positions * _MOVES_FURTHER_ON
        for state, place in walk:
            if len(self.checked) >= positions or moves_left <= 0:
                return False
            line = walk.routes.moves(place)
            options = self._visit(line, state, _MOVES_NEAR_START)
            moves_left -= len(options)
            if len(line) < max_plies:
                for move, after in options:
                    walk.follow(place, move, after)
            elif options:
                whole = False
            whole = whole and len(options) in (0, how_many(state.legal_moves()))
        return whole

    def at_random(self, positions: int, max_plies: int) -> None:
        """Play random games until they have passed through this many positions."""
        self._comparisons = 0
        self._for_splits = Budget(NODES_FOR_SPLITS)
        while positions > 0:
            state, line = self.fresh_start(), list[Any]()
            while True:
                self._visit(line, state, _MOVES_FURTHER_ON)
                moves = state.legal_moves()
                if not moves or len(line) == max_plies:
                    break
                move = pick(moves, self.rng)
                state = self._play(line, state, move)
                line.append(move)
            positions -= len(line) + 1
            self.games += 1
            self.unfinished += bool(moves)

    def failure_at(self, line: Moves, state: State[Any], suspect: object) -> Failure | None:
        """Check one more position, being sure to play the suspect move if it is legal there."""
        self._comparisons = 0
        self._for_splits = Budget(NODES_FOR_SPLITS)
        try:
            self._visit(line, state, _MOVES_FURTHER_ON, suspect)
        except Failure as failure:
            return failure
        return None

    def _visit(
        self, line: Moves | list[Any], state: State[Any], tries: int, suspect: object = None
    ) -> list[tuple[Any, State[Any]]]:
        """Check a position. If it is new, check some moves too, and return them with results."""
        try:
            check_value(state)
            if state in self.checked:
                check_equals(state, self.checked[state])
                return []
            self._check(state)
        except Fault as fault:
            raise Failure(tuple(line), fault) from None
        moves = some_moves(state.legal_moves(), tries, self.rng)
        if suspect is not None and suspect not in moves and is_legal(state, suspect):
            moves.append(suspect)
        options = [(move, self._play(line, state, move)) for move in moves]
        self.checked[state] = state
        return options

    def _check(self, state: State[Any]) -> None:
        check_position(state)
        self.most_moves = max(self.most_moves, how_many(state.legal_moves()))
        if state.impartial:
            check_impartial(state)
        check_split(state, self._for_splits)
        earlier = self._by_key.setdefault(state.key(), state)
        if earlier != state:
            # Once the long comparisons are spent, one ply is still compared.
            self._comparisons += 1
            plies = _KEY_PLIES if self._comparisons <= _KEY_COMPARISONS else 1
            check_key(state, earlier, self.rng, plies)

    def _play(self, line: Moves | list[Any], state: State[Any], move: object) -> State[Any]:
        try:
            after = check_move(state, move)
            check_turn_passes(state, move, after)
            if state.impartial and _is_sound(after):
                check_impartial_move(state, move, after)
        except Fault as fault:
            fault.move = move
            raise Failure(tuple(line), fault) from None
        self.turn_passes |= getattr(after, "turn", None) is not state.turn
        return after


def _is_sound(state: State[Any]) -> bool:
    try:
        check_value(state)
    except Fault:
        return False
    return True


def shorten(explorer: Explorer, failure: Failure) -> Failure:
    """Try each way of shortening the line for as long as the shorter lines fail too."""
    budget = Budget(_NODES_FOR_SHORTENING)
    with suppress(BudgetError):
        for shorter_lines in (_short_cuts, _deletions, _mergers, _deletions):
            lines = shorter_lines(failure.line, follow(explorer, failure.line))
            while (line := next(lines, None)) is not None:
                states, checked = follow(explorer, line), len(explorer.checked)
                if len(states) > len(line) and (
                    shorter := explorer.failure_at(line, states[-1], failure.fault.move)
                ):
                    failure, lines = shorter, shorter_lines(line, states)
                budget.spend(len(states) + _COST_OF_A_CHECK * (len(explorer.checked) - checked))
    return failure


def follow(explorer: Explorer, line: Moves) -> list[State[Any]]:
    """The states along a line, as far as its moves can be played."""
    states = [explorer.fresh_start()]
    with suppress(Exception):  # A game that is known to be faulty may raise anything.
        for move in line:
            if not is_legal(states[-1], move):
                break
            states.append(states[-1].apply(move))
    return states


def _short_cuts(line: Moves, states: list[State[Any]]) -> Iterator[Moves]:
    """The shortest way to the end of the line that keeps to the line's own states."""
    with suppress(Exception):  # The last state may be no proper value.
        ways = {state: line[:ply] for ply, state in reversed(list(enumerate(states)))}
        for state, played in zip(states, line, strict=False):
            for move in (played, *first_moves(state)):
                after = state.apply(move)
                if after in ways and len(ways[state]) + 1 < len(ways[after]):
                    ways[after] = (*ways[state], move)
        if len(ways[states[-1]]) < len(line):
            yield ways[states[-1]]


def _deletions(line: Moves, states: list[State[Any]]) -> Iterator[Moves]:
    """The line without a run of its moves, long runs first."""
    for power in reversed(range(len(line).bit_length())):
        cut = 2**power
        for at in range(0, len(line) - cut + 1, max(cut // 2, 1)):
            yield line[:at] + line[at + cut :]


def _mergers(line: Moves, states: list[State[Any]]) -> Iterator[Moves]:
    """The line with any one move in place of two."""
    with suppress(Exception):
        for at, state in enumerate(states[: max(len(line) - 1, 0)]):
            for move in first_moves(state):
                yield (*line[:at], move, *line[at + 2 :])
