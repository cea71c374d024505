"""Openings for a match: making level ones, and reading those that a user brings."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from combgames.core.arguments import require_whole, seed_or_new
from combgames.core.budget import Budget
from combgames.core.errors import ArgumentError, BudgetError, GameError
from combgames.core.record import Record
from combgames.core.seam import seam
from combgames.core.state import State, require_hashable, require_state, require_unfinished
from combgames.core.strategy import random_move
from combgames.core.text import counted, show

S = TypeVar("S", bound=State[Any])
OpeningLike: TypeAlias = Record[Any] | State[Any] | str | Sequence[Any]

MAX_OPENINGS = 100_000
MAX_OPENING_PLIES = 1000

_LEVEL = 0.3  # of a clear lead: the side that is ahead expects 65% of the points at most
_TRIES = 1000  # random games in a row that may end too soon, or bring nothing new
_POOL, _KEPT = 32, 8  # with so many lopsided for each level one, the best few are taken
_SOLVING_NODES = 300  # enough for tic-tac-toe


def openings(start: S, count: int, plies: int, *, seed: int | str | None = None) -> list[Record[S]]:
    """Random openings that a short search finds level, no two of which lead to the same position.

    Level means that the search of the level "hard" gives neither side over 65% of the points. In
    a game with hardly any such positions, such as Nim, it takes those that are furthest from being
    decided. Positions are the same if their `key()` is, as mirror images are.

    Args:
        start: Where each begins.
        count: How many to make, at most 100,000.
        plies: How many moves each has, at most 1,000.
        seed: The same seed gives the same openings, and a larger `count` only adds to them.

    Raises:
        ArgumentError: It could not find so many. The message says how many it found.
    """
    require_state(start)
    require_unfinished(start)
    count = require_whole("count", count, 1, MAX_OPENINGS)
    plies = require_whole("plies", plies, 0, MAX_OPENING_PLIES)
    found = list(islice(level_openings(start, plies, seed_or_new(seed)), count))
    if len(found) < count:
        raise ArgumentError(
            f"found {counted(len(found), 'level opening')} of {counted(plies, 'ply')}, "
            f"not {count:,}: ask for fewer, or change plies"
        )
    return found


def level_openings(start: S, plies: int, seed: int | str) -> Iterator[Record[S]]:
    """Level openings, made as they are read, until no more can be found."""
    require_hashable(start)
    rng = random.Random(seed)
    lopsided: list[tuple[tuple[float, int], Record[S]]] = []
    level = 0
    for opening in _distinct_openings(start, plies, rng):
        lead = _lead(opening.state, random.Random(rng.getrandbits(62)))
        if lead[0] <= _LEVEL:
            level += 1
            yield opening
            continue
        lopsided.append((lead, opening))
        # Level ones are rare: positions are won for somebody, or the evaluation has its own scale.
        if len(lopsided) >= _POOL * (level + 1):
            yield from _most_level(lopsided)[:_KEPT]
            lopsided = []
    if not level:
        yield from _most_level(lopsided)


def random_opening(start: S, plies: int, rng: random.Random) -> Record[S] | None:
    """Random moves that leave the game unfinished, if such moves can be found."""
    for _ in range(_TRIES):
        state, moves = start, list[Any]()
        while not state.is_terminal():
            if len(moves) == plies:
                return Record(start, moves)
            moves.append(random_move(state, rng))
            state = state.apply(moves[-1])
    return None


def read_openings(start: State[Any], given: Iterable[OpeningLike]) -> list[Record[Any]]:
    """A record for each of a user's openings. Moves are played from `start`."""
    if isinstance(given, str | Mapping | set | frozenset) or not isinstance(given, Iterable):
        raise ArgumentError(
            f"openings must be a list of records, move strings or positions, not {show(given)}"
        )
    records = []
    for number, opening in enumerate(islice(given, MAX_OPENINGS + 1), 1):
        try:
            records.append(_read_opening(start, opening))
        except GameError as error:
            error.args = (f"opening {number}: {error}",)
            raise
    require_whole("the number of openings", len(records), 1, MAX_OPENINGS)
    return records


def _read_opening(start: State[Any], opening: OpeningLike) -> Record[Any]:
    if isinstance(opening, Record):
        record = opening
    else:
        record = Record(opening) if isinstance(opening, State) else Record(start, opening)
    if type(record.start) is not type(start):
        games = type(record.start).__name__, type(start).__name__
        raise ArgumentError("it is a game of {}, not of {}".format(*games))
    if (outcome := record.outcome()) is not None:
        raise ArgumentError(f"it leaves nothing to play, since {outcome.reason}")
    return record


def _distinct_openings(start: S, plies: int, rng: random.Random) -> Iterator[Record[S]]:
    seen, misses = set(), 0
    while misses < _TRIES and (opening := random_opening(start, plies, rng)) is not None:
        misses += 1
        if (key := opening.state.key()) not in seen:
            seen.add(key)
            misses = 0
            yield opening


def _lead(state: State[Any], rng: random.Random) -> tuple[float, int]:
    """How far either side is ahead, in clear leads. Of two forced wins, the longer sorts first."""
    # Tournaments that make no openings need no search.
    from combgames.search.analysis import rank
    from combgames.search.mcts import MCTSDecision
    from combgames.search.solver import Solver

    with suppress(BudgetError):
        if Solver(Budget(_SOLVING_NODES)).winner(state) is None:
            return 0.0, 0
    try:
        [best] = rank("hard", state, 1, rng=rng)
    except BudgetError:
        return 0.0, 0  # With so many moves to choose from, the search sees no lead.
    if not isinstance(best, MCTSDecision):
        lead = best.score / seam(state).clear_lead
    elif 0 < best.score < 1:
        lead = math.log(best.score / (1 - best.score)) / 2
    else:
        lead = math.inf
    return abs(lead), -len(best.line)


def _most_level(pool: list[tuple[tuple[float, int], Record[S]]]) -> list[Record[S]]:
    return [opening for _, opening in sorted(pool, key=lambda entry: entry[0])]
