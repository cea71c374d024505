import csv
import io
import math
import pickle
import sys
import threading
from collections import Counter
from xml.etree import ElementTree

import attrs
import numpy as np
import pytest

import combgames as cg
from tests.arena.bots import Announce, Counting, crashes, first_move, last_move
from tests.games_for_tests import Corridor

BOTS = {"random": cg.RandomMove(), "threat": cg.LineThreat(), "first": first_move}
PAIR = {"a": cg.RandomMove(), "b": cg.RandomMove()}


@pytest.fixture(scope="module")
def result():
    return cg.tournament(cg.TicTacToe(), BOTS, games=20, seed=1)


def test_each_pair_plays_games_with_seats_alternated(result):
    seats = Counter((game.first, game.second) for game in result.games)
    assert seats == {(a, b): 10 for a in BOTS for b in BOTS if a != b}
    assert len({game.seed for game in result.games}) == result.scheduled == 60
    assert not result.interrupted
    odd = cg.tournament(cg.TicTacToe(), PAIR, games=3)
    assert [game.first for game in odd.games] == ["a", "b", "a"]


def test_standings_agree_with_the_records(result):
    tally = Counter()
    for game, record in zip(result.games, result.records, strict=True):
        winner = record.outcome().winner
        for player, name in zip(cg.Player, (game.first, game.second), strict=True):
            tally[name, None if winner is None else winner is player] += 1
    for s in result.standings:
        assert [s.wins, s.draws, s.losses] == [tally[s.name, won] for won in (True, None, False)]
        assert s.score == (s.wins + s.draws / 2) / 40
        assert s.score_interval[0] < s.score < s.score_interval[1]
    assert result.standings[0] is result["threat"]
    assert sum(s.elo for s in result.standings) == pytest.approx(0, abs=1e-3)


def test_versus_is_the_tournament_that_the_two_would_play_alone(result):
    two = {name: BOTS[name] for name in ("random", "first")}
    alone = cg.tournament(cg.TicTacToe(), two, games=20, seed=1)
    assert set(alone.games) < set(result.games)
    gap = result.versus("first", "random")
    assert gap.score_interval == alone["first"].score_interval
    assert gap.elo == pytest.approx(alone["first"].elo - alone["random"].elo)
    assert gap.elo == pytest.approx(-result.versus("random", "first").elo)


def test_a_made_up_seed_replays_and_results_pickle():
    first = cg.tournament(cg.TicTacToe(), PAIR, games=6)
    assert cg.tournament(cg.TicTacToe(), PAIR, games=6, seed=first.seed) == first
    assert cg.tournament(cg.TicTacToe(), PAIR, games=6).seed != first.seed
    assert pickle.loads(pickle.dumps(first)) == first


def test_each_opening_is_played_from_both_sides_and_play_repeats_any_game():
    games = cg.tournament(cg.TicTacToe(), BOTS, games=8, seed=2, opening_plies=6).games
    for one, other in zip(games[::2], games[1::2], strict=True):
        assert (one.first, one.moves[:6]) == (other.second, other.moves[:6])
    assert len({game.moves[:6] for game in games}) == 12
    for game in games:
        opening = cg.Record(game.start, game.moves[:6])
        assert opening.outcome() is None
        assert cg.play(opening, BOTS[game.first], BOTS[game.second], seed=game.seed) == game.record


def test_each_game_gets_the_strategy_as_it_was_passed():
    bot = Counting()
    bot.seen.append("primed")
    games = cg.tournament(cg.TicTacToe(), {"a": bot, "b": bot}, games=6).games
    assert bot.seen == ["primed"]
    assert {str(move) for game in games for move in game.moves[:1]} == {"1 3"}
    assert len({game.moves for game in games}) == 1


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (crashes, "bad raised KeyError: 'no plan'"),
        (lambda state, rng: sys.exit(3), "bad raised SystemExit: 3"),
        (lambda state, rng: "9 9", "bad returned '9 9': there is no such row"),
        (lambda state, rng: None, "bad returned None"),
        (cg.XorNim(), "XorNim plays Nim, not TicTacToe"),
    ],
)
def test_a_faulty_bot_forfeits_and_the_rest_go_on(bot, reason):
    result = cg.tournament(cg.TicTacToe(), {**PAIR, "bad": bot}, games=4, seed=1)
    assert (result["bad"].losses, result["bad"].forfeits, result["a"].forfeits) == (8, 8, 0)
    assert Counter(game.ending for game in result.games) == {"forfeit": 8, "finished": 4}
    assert all(reason in game.reason for game in result.games if game.ending == "forfeit")
    assert reason in str(result)


def test_a_fault_in_the_rules_is_nobodys_forfeit_and_loses_no_games():
    @attrs.frozen
    class Broken(Announce):
        def apply(self, move):
            return super().apply(move) if move == "win" else 1 / 0

    with pytest.raises(cg.TournamentError, match="ZeroDivisionError") as caught:
        cg.tournament(Broken(), {"a": first_move, "b": last_move})
    assert [game.winner for game in caught.value.results.games] == ["a"]


def test_an_endless_game_is_stopped_visibly():
    result = cg.tournament(Corridor(-1), PAIR, games=2, max_plies=9)
    assert [(game.ending, game.record.plies) for game in result.games] == [("unfinished", 9)] * 2
    assert (result["a"].draws, result["a"].unfinished) == (2, 2)
    assert "2 games reached max_plies" in str(result)


@pytest.mark.parametrize("after", [1, 7])
def test_ctrl_c_keeps_the_finished_games(result, after):
    def stop(progress):
        assert (progress.total, progress.unit) == (60, "games")
        if progress.done == after:
            raise KeyboardInterrupt

    cut = cg.tournament(cg.TicTacToe(), BOTS, games=20, seed=1, progress=stop)
    assert cut.interrupted
    assert cut.games == result.games[:after]
    assert f"Interrupted after {after} of 60 games" in str(cut)


def test_ctrl_c_in_the_first_game_is_no_forfeit():
    def interrupted(state, rng):
        raise KeyboardInterrupt

    cut = cg.tournament(cg.TicTacToe(), {"a": interrupted, "b": first_move})
    assert cut.games == ()
    assert math.isnan(cut.versus("a", "b").score)
    assert "nan" not in str(cut) + cut.to_csv()
    assert cut.to_csv(per_game=True).count("\n") == 1


def test_the_progress_bar_shows_and_a_callbacks_error_is_its_own(capsys):
    cg.tournament(cg.TicTacToe(), PAIR, games=2, progress=True)
    assert "games" in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        cg.tournament(cg.TicTacToe(), PAIR, progress=lambda progress: 1 / 0)


def test_rows_and_csv_hold_the_same_numbers(result):
    best = result.rows()[0]
    assert (best["score_low"], best["score_high"]) == result["threat"].score_interval
    assert next(csv.DictReader(io.StringIO(result.to_csv()), quoting=csv.QUOTE_NONNUMERIC)) == best
    assert [row["plies"] for row in result.rows(per_game=True)] == [r.plies for r in result.records]


def test_names_stay_text():
    risky = ["=1+1", "+x", "-x", "@x", " =x", "\tx", "007", "1e5", "1-2", "TRUE"]
    safe = ['a,"b"\nc', "<b>&amp;", "2-ply", "Zoë 王"]
    result = cg.tournament(Announce(), dict.fromkeys(risky + safe, crashes), games=2)
    written = {"'" + name for name in risky} | set(safe)
    for per_game, column in (False, "name"), (True, "winner"):
        rows = list(csv.DictReader(io.StringIO(result.to_csv(per_game=per_game))))
        assert {row[column] for row in rows} == written
    assert not any(row["reason"].startswith("=") for row in rows)
    page = ElementTree.fromstring(result._repr_html_())
    assert "<b>&amp;" in [cell.text for cell in page.iter("td")]
    assert not list(page.iter("b"))
    assert 'a,"b"\\nc' in str(result)


class Locked(Counting):
    def __init__(self):
        self.lock = threading.Lock()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": cg.Nim}, "call the class"),
        ({"strategies": [first_move, last_move]}, "must be a dict"),
        ({"strategies": {"a": first_move}}, "at least 2"),
        ({"strategies": {"a": first_move, 2: last_move}}, "name must be some text"),
        ({"strategies": {"a": first_move, "b": cg.Perfect}}, "'b': pass a strategy"),
        ({"strategies": {"a": first_move, "b": Locked()}}, "'b' cannot be copied"),
        ({"games": 0}, "at least 1"),
        ({"games": 10**9}, "at most 10,000,000"),
        ({"games": 3, "opening_plies": 1}, "must be even"),
        ({"opening_plies": 9}, "too many"),
        ({"executor": 4}, "executor must be"),
        ({"seed": 0.5}, "seed must be"),
        ({"progress": "yes"}, "progress must be"),
    ],
)
def test_bad_arguments(change, message):
    with pytest.raises(cg.ArgumentError, match=message):
        cg.tournament(**{"start": cg.TicTacToe(), "strategies": PAIR, **change})


def test_numpys_scalars_give_the_same_tournament():
    options = {"games": 100, "seed": 1, "opening_plies": 1, "max_plies": 127}
    plain = cg.tournament(cg.TicTacToe(), BOTS, **options)
    small = {name: np.int8(value) for name, value in options.items()}
    bots = dict(zip(np.array(list(BOTS)), BOTS.values(), strict=True))
    result = cg.tournament(cg.TicTacToe(), bots, progress=np.False_, **small)
    assert result == plain
    assert result.to_csv(per_game=np.True_) == plain.to_csv(per_game=True)
    record = cg.play(cg.TicTacToe(), *PAIR.values(), seed=np.int8(1), max_plies=np.int8(4))
    assert record == cg.play(cg.TicTacToe(), *PAIR.values(), seed=1, max_plies=4)


def test_bad_names(result):
    with pytest.raises(cg.ArgumentError, match="the names are 'threat'"):
        result["Threat"]
    with pytest.raises(cg.ArgumentError, match="itself"):
        result.versus("first", "first")


def test_wins_by_forfeit_show():
    def broken(state, rng):
        return None

    bots = {"a": broken, "b": broken, "sound": cg.RandomMove()}
    result = cg.tournament(cg.TicTacToe(), bots, games=4, seed=1)
    counts = [(row["wins"], row["forfeit_wins"], row["forfeits"]) for row in result.rows()]
    assert counts == [(8, 8, 0), (2, 2, 6), (2, 2, 6)]
    assert "forfeit wins" in str(result)


def test_thinking_time_shows_and_is_no_part_of_equality(monkeypatch):
    now = 0.0

    def slow(state, rng):
        nonlocal now
        now += len(state.legal_moves()) * pace
        return state.legal_moves()[0]

    monkeypatch.setattr("time.perf_counter", lambda: now)
    bots = {"slow": slow, "quick": cg.RandomMove()}
    pace = 0
    instant = cg.tournament(cg.Nim([1, 1, 1]), bots, games=2, seed=1)
    pace = 0.5
    result = cg.tournament(cg.Nim([1, 1, 1]), bots, games=2, seed=1)
    assert [list(map(list, g.seconds)) for g in result.games] == [[[1.5, 0.5], [0]], [[0, 0], [1]]]
    times = [(row["mean_seconds"], row["longest_seconds"]) for row in result.rows(times=True)]
    assert times == [(1, 1.5), (0, 0)]
    assert result.rows(per_game=True, times=True)[0]["first_seconds"] == 2
    assert "1.000      1.500" in str(result)
    assert "mean s" not in str(instant)
    assert (result, result.to_csv()) == (instant, instant.to_csv())


def test_with_two_strategies_the_table_says_which_figure_is_the_gap():
    result = cg.tournament(cg.TicTacToe(), {"a": cg.RandomMove(), "b": "easy"}, games=20, seed=1)
    gap = result.versus("b", "a")
    assert gap.elo == pytest.approx(result["b"].elo - result["a"].elo)
    assert f"The gap: b minus a is {gap.elo:+.0f} Elo" in str(result)
    assert "Elo gap" in str(gap)
    assert "Elo gap" not in str(result["b"])
