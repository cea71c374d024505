import math
import time

import attrs
import pytest

import combgames as cg
from combgames.arena.play import Forfeit, Remote
from tests.arena.bots import first_move
from tests.arena.pools import processes

FIRST, SECOND = cg.Player


class Outside(Remote):
    """Like an engine in another process: it is told the clock, and says how long it took."""

    closed = 0

    def __init__(self, seconds, fault=None):
        self.seconds, self.fault, self.told = seconds, fault, []

    def choose(self, state, rng=None, clock=None):
        self.told.append(clock)
        if self.fault:
            raise Forfeit(self.fault)
        return state.legal_moves()[0]

    def close(self):
        Outside.closed += 1


def test_a_player_whose_flag_falls_loses_and_the_late_move_is_not_played():
    slow, quick = Outside(4), Outside(0.5)
    record = cg.play(cg.Othello(), quick, slow, clock=cg.Clock(10, increment=1))
    assert [clock.seconds for clock in slow.told] == [(10.5, 10), (11, 7), (11.5, 4)]
    assert record.plies == 5
    assert record.outcome() == cg.Outcome(FIRST, "White ran out of time")
    assert (record.outcome().code, record.outcome().values) == ("time", {"player": "White"})


def test_an_ordinary_bot_is_timed_by_the_wall():
    def dawdles(state):
        time.sleep(0.02)
        return state.legal_moves()[0]

    record = cg.play(cg.TicTacToe(), first_move, dawdles, clock=cg.Clock((1000, 0.01)))
    assert (record.plies, record.outcome().winner) == (1, FIRST)


def test_each_game_of_a_tournament_begins_with_a_full_clock():
    bots, clock = {"slow": Outside(4), "quick": Outside(0)}, cg.Clock(10)
    with processes(1) as pool:
        result = cg.tournament(cg.Othello(), bots, games=4, clock=clock, executor=pool)
    assert [len(game.moves) for game in result.games] == [4, 5, 4, 5]
    assert (result["slow"].forfeits, result["quick"].wins) == (4, 4)
    assert "4 forfeits: slow ran out of time" in str(result)
    for game in result.games:
        assert game.record == cg.play(game.start, bots[game.first], bots[game.second], clock=clock)


def test_an_outside_engine_may_forfeit_one_game_with_a_cause():
    bots = {"ours": first_move, "theirs": Outside(0, "printed rubbish")}
    record = cg.play(cg.TicTacToe(), *bots.values())
    assert record.describe() == "X wins: O printed rubbish"
    assert (record.outcome().code, record.outcome().values) == ("foul", {"player": "O"})
    game = cg.tournament(cg.TicTacToe(), bots, games=1).games[0]
    assert (game.ending, game.reason, game.record) == ("forfeit", "theirs printed rubbish", record)


@pytest.mark.parametrize(
    "work",
    [
        lambda bot, stop: cg.tournament(cg.Nim([2]), {"a": bot, "b": "easy"}, progress=stop),
        lambda bot, stop: cg.grade(bot, cg.Nim([2]), progress=stop),
    ],
)
def test_a_copy_that_owns_a_process_is_closed_however_the_work_ends(work, monkeypatch):
    monkeypatch.setattr(Outside, "closed", 0)
    with pytest.raises(ZeroDivisionError):
        work(Outside(0), lambda progress: 1 / 0)
    assert Outside.closed == 1


class Method(cg.Strategy):
    def decide(self, state, time_left):
        return cg.Decision(1, time_left())


class BookFirst(cg.AlphaBeta):
    def decide(self, state, rng=None, clock=None):
        return cg.Decision(1, clock.left(state.turn) if clock else math.inf)


@pytest.mark.parametrize(
    "bot",
    [
        lambda state, time_left: cg.Decision(1, time_left()),
        lambda state, time_left, rng: cg.Decision(rng.choice([1]), time_left()),
        lambda state, dice, clock: cg.Decision(1, clock.left(state.turn) if clock else math.inf),
        Method(),
        BookFirst(),
    ],
)
def test_a_bot_is_told_the_time_if_it_asks(bot, monkeypatch):
    told = []
    monkeypatch.setattr(cg.Decision, "__init__", noting(cg.Decision.__init__, told))
    for clock in cg.Clock((5, 1000)), None:
        assert cg.play(cg.Subtraction(2), first_move, bot, clock=clock).plies == 2
    assert told == [pytest.approx(1000, abs=100), math.inf]


def noting(init, told):
    def noted(self, move, reason):
        told.append(reason)
        init(self, move, reason)

    return noted


@pytest.mark.parametrize(
    "search", [cg.AlphaBeta(), cg.AlphaBeta(50), cg.MCTS(), cg.MCTS(10**9), cg.Perfect()]
)
def test_our_searches_keep_to_their_share(search, monkeypatch):
    """Left alone, some of these would never end. The flag is far off, so no timing is tested."""
    monkeypatch.setattr(cg.Clock, "share", lambda clock, player: 0.002)
    totals = set()
    search = attrs.evolve(search, progress=lambda progress: totals.add(progress.total))
    record = cg.play(cg.Othello(), search, search, clock=cg.Clock(1000), max_plies=2)
    assert (record.plies, record.outcome()) == (2, None)
    assert not totals & {50_000, 1000}  # The clock takes the place of the default limits.


@pytest.mark.parametrize("search", [cg.AlphaBeta(2), cg.AlphaBeta(nodes=100), "medium"])
def test_a_limit_that_was_given_still_holds(search):
    def game(clock):
        return cg.play(cg.Othello(), search, search, clock=clock, seed=1, max_plies=6)

    assert game(cg.Clock(10**6)) == game(None)


@pytest.mark.parametrize("clock", [60, (60, 1), cg.Clock((0, 1))])
def test_a_bad_clock_is_refused(clock):
    with pytest.raises(cg.ArgumentError, match="Clock"):
        cg.play(cg.TicTacToe(), "easy", "easy", clock=clock)
