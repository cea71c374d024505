"""Whether a change made a bot stronger: the sequential probability ratio test.

Each opening is played from both sides, and the pair of games is one observation, of 0, 1/2, 1,
3/2 or 2 points. Taking them together cancels the luck of the opening. After each pair, the test
compares how likely the five counts are under each of two Elo gaps, and stops once the ratio is
far enough from 1.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs

from combgames.arena.openings import OpeningLike, level_openings, read_openings
from combgames.arena.play import play
from combgames.arena.results import UNRATED, gap_in_words, notes_on
from combgames.arena.schedule import TournamentGame, schedule
from combgames.arena.statistics import (
    Rating,
    Sample,
    course_of,
    difference,
    opening_of,
    points,
    score_for,
    weigh,
)
from combgames.arena.tournament import MAX_GAMES, open_venue, play_fixtures, require_executor
from combgames.core.arguments import require_real, require_whole, seed_or_new
from combgames.core.clock import Clock
from combgames.core.progress import ProgressOption
from combgames.core.record import Record
from combgames.core.state import State
from combgames.core.strategy import RandomMove, StrategyLike
from combgames.core.text import counted

if TYPE_CHECKING:
    from concurrent.futures import Executor

S = TypeVar("S", bound=State[Any])
S_co = TypeVar("S_co", bound=State[Any], covariant=True)

_SCORES = 0.0, 0.25, 0.5, 0.75, 1.0  # what a pair can give, as a share of its points
# A test stops just when its games look extreme, so the usual 1.96 deviations would hold the true
# gap only 90% of the time. This many hold it 95% of the time or more.
_DEVIATIONS = 2.5
_MAX_STEPS = 60
_MOST_PLIES = 8  # of an opening, until those of that length run out
_FEWEST_REPEATS = 20  # pairs in a row, before the bots are taken to have nothing new to show


@attrs.frozen(repr=False)
class SprtResult(Generic[S_co]):
    """What `sprt` found. It prints as a few lines.

    Attributes:
        accepted: True for `elo1`, False for `elo0`, and None if the games ran out first.
        elo: How far the new strategy is above the old. NaN if no pair was played.
        elo_interval: Its 95% confidence interval, which allows for when the test chose to stop.
        games: The games up to the decision, in pairs. The players are called "new" and "old".
        pairs: How many pairs gave the new strategy 0, 1/2, 1, 3/2 and 2 points.
        llr: The log of the likelihood ratio.
        bounds: Where `llr` accepts `elo0`, and where `elo1`.
        interrupted: Whether Ctrl-C stopped it.
        seed: The seed that plays it all again.
    """

    accepted: bool | None
    elo: float
    elo_interval: tuple[float, float]
    games: tuple[TournamentGame[S_co], ...]
    pairs: tuple[int, ...]
    llr: float
    bounds: tuple[float, float]
    elo0: float
    elo1: float
    interrupted: bool
    seed: int | str

    def __repr__(self) -> str:
        games = counted(len(self.games), "game")
        if self.accepted is None:
            stopped = "Interrupted" if self.interrupted else "Undecided"
            lines = [f"{stopped} after {games}, between {self.elo0:+g} and {self.elo1:+g} Elo."]
        else:
            likely, other = (self.elo1, self.elo0) if self.accepted else (self.elo0, self.elo1)
            verdict = "Passed" if self.accepted else "Failed"
            lines = [f"{verdict} after {games}, which favour {likely:+g} Elo over {other:+g}."]
        if self.games:
            low, high = self.bounds
            lines.append(gap_in_words("new", "old", self.elo, self.elo_interval))
            lines.append(f"The LLR is {self.llr:.2f}, and its bounds {low:.2f} and {high:.2f}.")
            lines.append(f"Pairs by points, from 0 to 2: {', '.join(map(str, self.pairs))}.")
        return "\n".join(lines + notes_on(self.games))


def sprt(
    start: S,
    new: StrategyLike,
    old: StrategyLike,
    elo0: float = 0,
    elo1: float = 10,
    *,
    alpha: float = 0.05,
    beta: float = 0.05,
    games: int = 100_000,
    openings: Iterable[OpeningLike] | None = None,
    clock: Clock | None = None,
    max_plies: int | None = 10_000,
    seed: int | str | None = None,
    executor: Executor | None = None,
    progress: ProgressOption = None,
) -> SprtResult[S]:
    """Play pairs of games until they tell whether `new` is `elo0` or `elo1` above `old`.

    The games are played as in `tournament`, whose other options these are. A seed gives the same
    result on any executor. Ctrl-C returns the result so far.

    Args:
        start: Where each game begins.
        new: The strategy with the change.
        old: The strategy without it.
        elo0: The gap at which the change should fail.
        elo1: The larger gap at which it should pass.
        alpha: The chance of passing at `elo0`.
        beta: The chance of failing at `elo1`.
        games: The most games to play. Pairs that only repeat earlier ones are not counted, and
            it stops undecided once the openings bring nothing new.
        openings: By default, a new level opening is made for each pair. It has a quarter of a
            random game's plies, at most 8, and more when those run out.

    Raises:
        TournamentError: A worker died, or the game's own code raised. It holds the games so far.
    """
    venue = open_venue(start, {"new": new, "old": old}, max_plies, clock)
    elo0 = _require_between("elo0", elo0, -1000, 1000)
    elo1 = _require_between("elo1", elo1, elo0, 1000)
    alpha, beta = _require_between("alpha", alpha, 0, 0.5), _require_between("beta", beta, 0, 0.5)
    games = require_whole("games", games, 2, MAX_GAMES) // 2 * 2
    seed = seed_or_new(seed)
    book = _varied_openings(start, seed) if openings is None else read_openings(start, openings)
    require_executor(executor)
    test = Hypotheses(elo0, elo1, alpha, beta)
    tally = _Tally(test)
    fixtures = schedule(["new", "old"], games, seed, book)
    played = play_fixtures(venue, fixtures, games, seed, executor, progress, tally.is_enough)
    llr = test.llr(tally.pairs)
    return SprtResult(
        test.verdict(llr),
        *elo_gap(tally.pairs),
        tuple(tally.games),
        tuple(tally.pairs),
        llr,
        test.bounds,
        elo0,
        elo1,
        interrupted=played.interrupted and not tally.is_over,
        seed=seed,
    )


class Hypotheses:
    """Two Elo gaps, and how much evidence each needs."""

    def __init__(self, elo0: float, elo1: float, alpha: float, beta: float) -> None:
        self._scores = score_for(elo0), score_for(elo1)
        self.bounds = math.log(beta / (1 - alpha)), math.log((1 - beta) / alpha)  # Wald's

    def llr(self, pairs: Sequence[int]) -> float:
        """The log of how much likelier these counts are at `elo1` than at `elo0`."""
        return _misfit(pairs, self._scores[0]) - _misfit(pairs, self._scores[1])

    def verdict(self, llr: float) -> bool | None:
        low, high = self.bounds
        return None if low < llr < high else llr >= high


def elo_gap(pairs: Sequence[int]) -> Rating:
    """The gap that these counts show, with its interval."""
    counts = zip(_SCORES, pairs, strict=True)
    samples = [Sample(score, games=2) for score, count in counts for _ in range(count)]
    return difference(weigh([samples]), _DEVIATIONS) if samples else UNRATED


def _misfit(pairs: Sequence[int], score: float) -> float:
    """The log likelihood that is lost by insisting that a pair gives `score` on average.

    A gap fixes only that average, so take the five chances that fit best while keeping it. By
    Lagrange's method, each is the observed share divided by `1 + tilt * (its score - score)`.
    The right tilt is where the loss is at its peak, which Newton's method finds.
    """
    counts = zip(pairs, _SCORES, strict=True)
    seen = [(count, each - score) for count, each in counts if count and each != score]
    tilt, low, high = 0.0, -1 / (1 - score), 1 / score  # Beyond these a chance is negative.
    for _ in range(_MAX_STEPS if seen else 0):
        slope = bend = 0.0
        for count, excess in seen:
            pull = excess / (1 + tilt * excess)
            slope += count * pull
            bend += count * pull * pull
        if abs(step := slope / bend) < 1e-6 or high - low < 1e-9:
            break
        low, high = (tilt, high) if step > 0 else (low, tilt)
        tilt = tilt + step if low < tilt + step < high else (low + high) / 2
    return sum(count * math.log1p(tilt * excess) for count, excess in seen)


class _Tally:
    """Counts pairs in the order of the schedule, since quick games are no fair sample.

    Bots that use no chance replay an opening move for move, which is no new evidence. So repeats
    are set aside until some opening has gone two ways.
    """

    def __init__(self, test: Hypotheses) -> None:
        self._test = test
        self.games: list[TournamentGame[Any]] = []
        self.pairs = [0] * len(_SCORES)
        self.is_over = False
        self._courses: dict[object, object] = {}  # of the first pair from each opening
        self._repeats: list[int] = []  # their half points
        self._in_a_row = 0
        self._varies = False

    def is_enough(self, played: Mapping[int, TournamentGame[Any]]) -> bool:
        """Count the games that have come in, by their numbers, and say whether to stop."""
        while not self.is_over:
            numbers = len(self.games), len(self.games) + 1
            if not all(number in played for number in numbers):
                break
            self._count([played[number] for number in numbers])
            is_stuck = self._in_a_row >= max(len(self._courses), _FEWEST_REPEATS)
            self.is_over = is_stuck or self._test.verdict(self._test.llr(self.pairs)) is not None
        return self.is_over

    def _count(self, pair: list[TournamentGame[Any]]) -> None:
        self.games += pair
        half_points = round(2 * sum(points(game, "new") for game in pair))
        course = [course_of(game) for game in pair]
        first = self._courses.setdefault(opening_of(pair[0]), course)
        self._varies |= first != course
        if first is course or self._varies:
            self.pairs[half_points] += 1
            self._in_a_row = 0
        else:
            self._repeats.append(half_points)
            self._in_a_row += 1
        while self._varies and self._repeats:
            self.pairs[self._repeats.pop()] += 1


def _varied_openings(start: S, seed: int | str) -> Iterator[Record[S]]:
    """Level openings of a quarter of a game at most, and longer ones when those run out."""
    rng, dice = random.Random(seed), RandomMove()
    lengths = [
        play(start, dice, dice, seed=rng.getrandbits(62), max_plies=4 * _MOST_PLIES).plies
        for _ in range(9)
    ]
    shortest = max(sorted(lengths)[4] // 4, 1)
    for plies in range(shortest, 2 * shortest + 3):
        yield from level_openings(start, plies, f"{seed}/{plies}")


def _require_between(name: str, value: object, low: float, high: float) -> float:
    wanted = f"a number above {low:g} and below {high:g}"
    return require_real(name, value, lambda x: low < x < high, wanted)
