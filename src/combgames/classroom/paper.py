"""The test that everyone sits, and the script that each bot leaves of it."""

from __future__ import annotations

import copy
import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import islice
from statistics import fmean
from typing import Any, TypeAlias

import attrs

from combgames.arena.copies import Original, dismiss
from combgames.arena.grade import difficulty, some_positions
from combgames.arena.grade_report import Mistake, Result
from combgames.arena.openings import MAX_OPENING_PLIES, OpeningLike, level_openings, read_openings
from combgames.arena.play import Reply, reply
from combgames.arena.schedule import Fixture, TournamentGame, Venue, schedule
from combgames.arena.tournament import entrants
from combgames.classroom.bots import NOT_LOADED, Bot, Runner
from combgames.classroom.process import SubmissionError, Terms, pack
from combgames.classroom.submissions import Submission
from combgames.classroom.watchdog import MAX_OUTPUT
from combgames.core.arguments import require_whole
from combgames.core.errors import ArgumentError, BudgetError, GameError
from combgames.core.lazy_moves import how_many
from combgames.core.record import Record
from combgames.core.state import State, require_hashable, require_state, require_unfinished
from combgames.core.strategy import Strategy, StrategyLike, random_move
from combgames.core.walk import Routes
from combgames.search.as_strategy import as_strategy
from combgames.search.solver import Solver, solving_budget

Opponents: TypeAlias = StrategyLike | Iterable[StrategyLike] | Mapping[str, StrategyLike]
Played: TypeAlias = Sequence[tuple[TournamentGame[Any], SubmissionError | None]]

MAX_GAMES = 100_000
MAX_POSITIONS = 10_000

_MAX_OPENINGS = 200  # in a longer match they come round again
_ENOUGH_LINES = 1e6  # of so many openings, nobody learns a useful share
_LONGEST_OPENING = 12
_TRIAL_GAMES = 40

_CANDIDATES = 20  # for each question that is wanted
_BUDGETS = 1000, 4000  # the nodes for a candidate: the larger only if the smaller finds too few
_MAX_MOVES = 200  # in a candidate
_OWN_NODES = 5_000_000  # for a position that the lecturer chose
_OWN_MOVES = 10_000


@attrs.frozen
class Script:
    """What one submission did.

    Attributes:
        player: Its name in the games, which no opponent has.
        played: Each game, with the error that forfeited it if there was one.
        answers: One for each question.
        output: The start of what it printed.
        printed_more: Whether that is not all.
        problem: Why it could not be loaded.
        isolation: What its process was under, if it had one.
    """

    player: str
    played: Played
    answers: Sequence[Reply]
    output: str
    printed_more: bool
    problem: str | None
    isolation: tuple[str, ...] | None


@attrs.frozen
class Settings:
    """All that the lecturer chose that decides a mark, but for the seed. Each is checked."""

    start: State[Any]
    against: Mapping[str, Strategy]
    games: int
    opening_plies: int | None
    max_plies: int
    positions: int | Sequence[Record[Any]]
    terms: Terms

    def close(self) -> None:
        """End the process of any opponent that has one."""
        for opponent in self.against.values():
            dismiss(opponent)


@attrs.frozen
class Paper:
    """The settings, and all that the seed makes of them."""

    settings: Settings
    seed: int | str
    openings: Sequence[Record[Any]]
    questions: Sequence[Question]

    def sit(self, submission: Submission, stop_file: str | None = None) -> Script:
        settings, name = self.settings, submission.name
        while name in settings.against:
            name += " (submission)"
        with closing(Runner(submission, settings.terms, stop_file=stop_file)) as runner:
            runner.start(settings.start)
            bot, played = Bot(runner, is_copy=True), []
            players = entrants(settings.against, settings.start, least=1)
            players[name] = Original(bot, name, ())
            venue = Venue(settings.start, players, settings.opening_plies or 0, settings.max_plies)
            for blank in self._fixtures():
                first, second = blank.first or name, blank.second or name
                fixture = attrs.evolve(blank, first=first, second=second)
                played.append(_play(venue, fixture, name, runner))
            answers = self._answers(bot)
        output = runner.output[:MAX_OUTPUT].decode(errors="replace").replace("\r\n", "\n")
        error, more = str(runner.final_error), len(runner.output) > MAX_OUTPUT
        problem = error if error.startswith(NOT_LOADED) else None
        return Script(name, played, answers, output, more, problem, runner.isolation)

    def _answers(self, bot: Bot) -> list[Reply]:
        """It meets each position as it would a new game."""
        rng = random.Random(self.seed)
        return [reply(copy.deepcopy(bot), each.record.state, rng) for each in self.questions]

    def _fixtures(self) -> list[Fixture]:
        """The student's name is left blank, so that everyone has the same seeds."""
        fixtures: list[Fixture] = []
        for number, name in enumerate(self.settings.against):
            turn = number * self.settings.games // 2 % max(len(self.openings), 1)
            openings = [*self.openings[turn:], *self.openings[:turn]]
            fixtures += schedule(["", name], self.settings.games, self.seed, openings)
        return sorted(fixtures, key=lambda fixture: fixture.round)


def _play(
    venue: Venue, fixture: Fixture, name: str, runner: Runner
) -> tuple[TournamentGame[Any], SubmissionError | None]:
    runner.last_error = None
    if (error := runner.final_error) is None:
        return venue.game(fixture, venue.play(fixture)), runner.last_error
    # It forfeits even a game that would have ended before its turn.
    unplayed = venue.game(fixture, attrs.evolve(venue, max_plies=0).play(fixture))
    winner = fixture.second if fixture.first == name else fixture.first
    return attrs.evolve(unplayed, winner=winner, ending="forfeit", reason=f"{name} {error}"), error


def require_settings(
    start: State[Any],
    against: Opponents,
    games: int,
    terms: Terms,
    opening_plies: int | None = None,
    max_plies: int = 1000,
    positions: int | Iterable[OpeningLike] = 0,
) -> Settings:
    require_state(start)
    require_unfinished(start)
    pack(start)
    opponents = entrants(_opponents(against), start, least=1)
    if (games := require_whole("games", games, 2, MAX_GAMES)) % 2:
        raise ArgumentError(f"games must be even, to play as many from each seat, not {games}")
    if opening_plies is not None:
        opening_plies = require_whole("opening_plies", opening_plies, 0, MAX_OPENING_PLIES)
    return Settings(
        start,
        {name: opponent.copy() for name, opponent in opponents.items()},
        games,
        opening_plies,
        require_whole("max_plies", max_plies, 1),
        _positions(start, positions),
        terms,
    )


def set_paper(settings: Settings, seed: int | str) -> Paper:
    start, positions = settings.start, settings.positions
    openings: Iterable[Record[Any]] = ()
    if settings.opening_plies is None and (plies := _opening_plies(start)):
        count = min(settings.games // 2 * len(settings.against), _MAX_OPENINGS)
        openings = islice(level_openings(start, plies, seed), count)
    if isinstance(positions, int):
        questions = find_questions(start, positions, seed)
    else:
        questions = own_questions(positions)
    return Paper(settings, seed, list(openings), list(questions))


def _opening_plies(start: State[Any]) -> int:
    """Enough that openings cannot be learned, but at most a third of a game of random moves."""
    if type(start).__hash__ is None:  # Then no two openings can be told to differ.
        raise ArgumentError(f"{type(start).__name__} must be hashable, or pass opening_plies=")
    rng, games = random.Random(0), list[list[float]]()
    for _ in range(_TRIAL_GAMES):
        state, choices = start, list[float]()
        while len(choices) < 3 * _LONGEST_OPENING and not state.is_terminal():
            choices.append(math.log(how_many(state.legal_moves())))
            state = state.apply(random_move(state, rng))
        games.append(choices)
    most = int(fmean(map(len, games)) / 3)
    for plies in range(most):
        if fmean(sum(choices[:plies]) for choices in games) >= math.log(_ENOUGH_LINES):
            return plies
    return most


def _positions(start: State[Any], positions: Any) -> int | list[Record[Any]]:
    if isinstance(positions, State | Record):
        positions = [positions]
    if not isinstance(positions, Iterable):
        return require_whole("positions", positions, 0, MAX_POSITIONS)
    try:
        records = read_openings(start, positions)
    except GameError as error:
        error.args = (str(error).replace("opening", "position", 1),)
        raise
    require_whole("the number of positions", len(records), 1, MAX_POSITIONS)
    return records


def _opponents(against: Any) -> Mapping[str, StrategyLike]:
    if isinstance(against, Mapping):
        named = dict(against)
    else:
        several = isinstance(against, Iterable) and not isinstance(against, str)
        named, seen = {}, Counter[str]()
        for bot in map(as_strategy, against if several else [against]):
            seen[bot.name] += 1
            named[bot.name if seen[bot.name] == 1 else f"{bot.name} #{seen[bot.name]}"] = bot
    require_whole("the number of opponents", len(named), 1)
    return named


# Positions in which every bot is compared with perfect play. They are solved once, for all.


@attrs.frozen
class Question:
    """The way to a position, and the result of each legal move there in turn."""

    record: Record[Any]
    results: Sequence[Result]

    def mistake(self, given: Reply) -> Mistake[Any] | None:
        state, results = self.record.state, self.results
        moves, best = state.legal_moves(), min(results, key=("win", "draw", "loss").index)
        after = None if given.foul else results[moves.index(given.move)]
        if after == best:
            return None
        better = tuple(move for move, result in zip(moves, results, strict=True) if result == best)
        routes = Routes(self.record.start)
        place = routes.extend(0, self.record.moves)
        return Mistake(state, given.move, better, best, after, given.foul, routes, place)


def mistakes_in(
    questions: Sequence[Question], answers: Sequence[Reply]
) -> tuple[Mistake[Any], ...]:
    """The simplest first."""
    found = (question.mistake(given) for question, given in zip(questions, answers, strict=True))
    return tuple(sorted(filter(None, found), key=difficulty))


def own_questions(records: Sequence[Record[Any]]) -> Iterator[Question]:
    """The lecturer's positions, solved. None is left out."""
    for number, record in enumerate(records, 1):
        require_hashable(record.state)
        if record.state.legal_moves()[_OWN_MOVES:]:
            raise ArgumentError(f"position {number} has more than {_OWN_MOVES:,} moves")
        if (results := _solve(Solver(solving_budget()), record.state, _OWN_NODES)) is None:
            raise ArgumentError(
                f"position {number} is not solved in {_OWN_NODES:,} nodes: choose a later one"
            )
        yield Question(record, results)


def find_questions(start: State[Any], count: int, seed: int | str) -> Iterator[Question]:
    """Up to `count` positions in which a mistake can be made."""
    if not count:
        return
    rng = random.Random(seed)
    require_hashable(start)
    found = some_positions(start, _CANDIDATES * max(count, 10), rng)
    waiting = [state for state in found.places if not state.legal_moves()[_MAX_MOVES:]]
    rng.shuffle(waiting)
    solver, asked = Solver(solving_budget()), 0
    for nodes in _BUDGETS:
        unsolved = []
        for state in waiting:
            if (results := _solve(solver, state, nodes)) is None:
                unsolved.append(state)
            elif len(set(results)) > 1:
                yield Question(Record(start, found.routes.moves(found.places[state])), results)
                if (asked := asked + 1) == count:
                    return
        waiting = unsolved
    if not asked:
        raise ArgumentError(
            "no position of this game was found that is quick to solve and allows a mistake: "
            "leave out positions=, or pass a list of your own"
        )


def _solve(solver: Solver, state: State[Any], nodes: int) -> list[Result] | None:
    results: dict[object, Result] = {state.turn: "win", None: "draw", state.turn.other: "loss"}
    with suppress(BudgetError), solver.budget.at_most(nodes):
        return [results[solver.winner(state.apply(move))] for move in state.legal_moves()]
    return None
