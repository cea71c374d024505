"""Who plays whom, from which opening and with which seed, and the playing of those games."""

from __future__ import annotations

import random
import time
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, cycle
from typing import Any, Generic, Literal, TypeAlias, TypeVar

import attrs

from combgames.arena.copies import Original
from combgames.arena.openings import random_opening
from combgames.arena.play import Foul, Remote, ask, forfeited, prepare, press, thinking_time
from combgames.core.clock import Clock
from combgames.core.errors import ArgumentError
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.text import counted

S_co = TypeVar("S_co", bound=State[Any], covariant=True)
Ending: TypeAlias = Literal["finished", "forfeit", "unfinished"]
Times: TypeAlias = tuple[Sequence[float], Sequence[float]]
# All that a worker sends back: the moves, the winner, the ending, its reason, times and margin.
Report: TypeAlias = tuple[tuple[Any, ...], str | None, Ending, str, Times, int | None]


@attrs.frozen
class TournamentGame(Generic[S_co]):
    """One game of a tournament. In a notebook it displays its last position.

    Attributes:
        first: The name of the strategy that moved for `Player.FIRST`.
        second: The name of the other.
        round: From 0. In a round, each pair plays one opening from both sides.
        seed: Given this seed and the opening, `play` plays the game again.
        start: The state before the opening.
        opening_plies: How many of the moves are the opening.
        moves: The moves from `start`.
        winner: The winner's name, or None if the game was drawn or left unfinished.
        ending: "finished" by the rules, lost by "forfeit", or "unfinished" at `max_plies`.
        reason: Why it ended. For a forfeit, the error, the illegal move or the fallen flag.
        seconds: The time of each legal move of `first`, and of `second`. Equality ignores it.
        margin: The winner's lead, if the game has a score and was finished by its rules.
    """

    first: str
    second: str
    round: int
    seed: str
    start: S_co = attrs.field(repr=False)
    opening_plies: int = attrs.field(repr=False)
    moves: tuple[Any, ...] = attrs.field(repr=False)
    winner: str | None
    ending: Ending
    reason: str
    seconds: Times = attrs.field(factory=lambda: ((), ()), eq=False, repr=False)
    margin: int | None = attrs.field(default=None, repr=False)

    @property
    def record(self) -> Record[S_co]:
        """The game with all its states. It is replayed on each use, so that none are stored."""
        record = Record(self.start, self.moves)
        if self.ending != "forfeit":
            return record
        loser = self.second if self.winner == self.first else self.first
        return record.end(forfeited(record.state, self.reason.removeprefix(f"{loser} ")))

    def _repr_svg_(self) -> str:
        return self.record._repr_svg_()


@attrs.frozen
class Fixture:
    """A game that is still to be played."""

    number: int
    round: int
    first: str
    second: str
    seed: str
    opening_seed: str
    opening: Record[Any] | None = None  # in place of a random one


def schedule(
    names: Sequence[str], games: int, seed: int | str, openings: Iterable[Record[Any]] = ()
) -> Iterator[Fixture]:
    """The games round by round, so that a tournament that is cut short is still balanced.

    Each round takes the next of the `openings`, and the first again when they run out.
    """
    number, book = 0, cycle(openings)
    for round, played in enumerate(range(0, games, 2)):
        opening = next(book, None)
        for one, other in combinations(names, 2):
            # Seeds come from the names, so a newcomer changes none of the other games.
            opening_seed = repr((seed, round, *sorted([one, other])))
            for first, second in [(one, other), (other, one)][: games - played]:
                game_seed = repr((seed, round, first, second))
                yield Fixture(number, round, first, second, game_seed, opening_seed, opening)
                number += 1


@attrs.frozen
class Venue:
    """All that a worker needs to play fixtures."""

    start: State[Any]
    strategies: Mapping[str, Original]
    opening_plies: int
    max_plies: int | None
    clock: Clock | None = None

    def play(self, fixture: Fixture) -> Report:
        """Play one game between fresh copies. An error in the game's own rules is no forfeit."""
        names = fixture.first, fixture.second
        seats = [self.strategies[name].copy() for name in names]
        opening = self._opening(fixture)
        state, moves = (opening.state, list(opening.moves)) if opening else (self.start, [])
        last = None if self.max_plies is None else len(moves) + self.max_plies
        rng, clock = random.Random(fixture.seed), self.clock
        times = array("f"), array("f")
        for strategy in seats:
            if isinstance(strategy, Remote):  # A record is too dear for the quickest games.
                prepare(strategy, opening or Record(state), clock)
        while (outcome := state.outcome()) is None:
            if len(moves) == last:
                reason = f"stopped after {counted(len(moves), 'ply')}"
                return tuple(moves), None, "unfinished", reason, times, None
            seat, began = state.turn.value, time.perf_counter()
            try:
                move = ask(seats[seat], state, rng, clock)
                spent = thinking_time(seats[seat], began)
                clock = clock and press(clock, state.turn, spent)
            except Foul as foul:
                reason = f"{names[seat]} {foul}"
                return tuple(moves), names[1 - seat], "forfeit", reason, times, None
            moves.append(move)
            times[seat].append(spent)
            state = state.apply(move)
        winner = None if outcome.winner is None else names[outcome.winner.value]
        return tuple(moves), winner, "finished", outcome.reason, times, outcome.margin

    def game(self, fixture: Fixture, report: Report) -> TournamentGame[Any]:
        """The game that a report describes."""
        start, plies = self.start, self.opening_plies
        if fixture.opening is not None:
            start, plies = fixture.opening.start, fixture.opening.plies
        first, second, round, seed = fixture.first, fixture.second, fixture.round, fixture.seed
        return TournamentGame(first, second, round, seed, start, plies, *report)

    def _opening(self, fixture: Fixture) -> Record[Any] | None:
        if fixture.opening is not None or not self.opening_plies:
            return fixture.opening
        found = random_opening(self.start, self.opening_plies, random.Random(fixture.opening_seed))
        if found is None:
            raise ArgumentError(
                f"opening_plies={self.opening_plies} is too many: every random opening that was "
                "tried ended the game"
            )
        return found
