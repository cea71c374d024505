"""The intervals, against simulated games whose true odds are known."""

import math
import random

import pytest

import combgames as cg
from combgames.arena.results import head_to_head, standings_of
from combgames.arena.schedule import schedule
from combgames.arena.statistics import Evidence
from tests.arena.bots import Announce, first_move, last_move

TRIALS = 300


def expected(gap):
    return 1 / (1 + 10 ** (-gap / 400))


def simulate(elos, games, rng, drawish=0.0, bias=0.0):
    """Games with Elo's odds on average. `bias` is how far an opening may favour one seat."""
    played = []
    for fixture in schedule(list(elos), games, 0):
        first, second = fixture.first, fixture.second
        score = expected(elos[first] - elos[second])
        if first < second:
            opening = rng.uniform(-bias, bias)
        score += opening * min(score, 1 - score)
        draw = drawish * 2 * min(score, 1 - score)
        odds = score - draw / 2, draw, 1 - score - draw / 2
        (winner,) = rng.choices([first, None, second], odds)
        moves = opening, rng.random()
        heading = first, second, fixture.round, ""
        played.append(cg.TournamentGame(*heading, None, 1, moves, winner, "finished", ""))
    return played


def covers(interval, truth):
    return interval[0] <= truth <= interval[1]


@pytest.mark.parametrize(
    ("elos", "games", "options"),
    [
        ({"a": 50, "b": -50}, 60, {}),
        ({"a": 30, "b": -30}, 100, {"drawish": 0.7}),
        ({"a": 30, "b": -30}, 100, {"bias": 1.0}),
        ({"a": 200, "b": 0, "c": -200}, 40, {"drawish": 0.3}),
        ({"a": 350, "b": 150, "c": -100, "d": -400}, 20, {}),
    ],
)
def test_95_percent_intervals_cover_the_truth_about_95_percent_of_the_time(elos, games, options):
    rng = random.Random(1)
    scores, ratings, gaps = [], [], []
    for _ in range(TRIALS):
        played = simulate(elos, games, rng, **options)
        for s in standings_of(list(elos), played):
            odds = [expected(elos[s.name] - elos[other]) for other in elos if other != s.name]
            scores.append(covers(s.score_interval, sum(odds) / len(odds)))
            ratings.append(covers(s.elo_interval, elos[s.name]))
        gaps.append(covers(head_to_head("a", "b", played).elo_interval, elos["a"] - elos["b"]))
    for hits in scores, ratings, gaps:
        assert 0.92 <= sum(hits) / len(hits) <= 0.985


def test_coverage_holds_through_real_tournaments_of_a_game_with_few_possible_records():
    def bot(skill):
        return lambda state, rng: "win" if rng.random() < skill else "loss"

    bots = {"a": bot(0.8), "b": bot(0.5)}
    results = [cg.tournament(Announce(), bots, games=50, seed=seed) for seed in range(200)]
    hits = sum(covers(result["a"].score_interval, (0.8 + 0.5) / 2) for result in results)
    assert 0.92 <= hits / 200 <= 0.985


def test_the_interval_is_wilsons():
    # Newcombe (1998), Statistics in Medicine 17: 81 of 263, and 0 of 20.
    assert Evidence(81 / 263, 263, 263, 263).interval() == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Evidence(0, 20, 20, 20).interval() == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_clean_sweep_leaves_doubt_and_sets_no_ceiling():
    best, worst = standings_of(["a", "b"], simulate({"a": 5000, "b": 0}, 20, random.Random(1)))
    assert best.score_interval == pytest.approx((20 / (20 + 1.96**2), 1), abs=1e-4)
    assert 0 < best.elo_interval[0] < best.elo < best.elo_interval[1] == math.inf
    assert worst.elo_interval[0] == -math.inf


def test_a_run_of_draws_leaves_room_for_a_rare_win():
    best, _ = standings_of(["a", "b"], simulate({"a": 0, "b": 0}, 100, random.Random(1), drawish=1))
    # A bot that wins 3% of its games and draws the rest shows this one time in twenty.
    assert 0.515 < best.score_interval[1] < 0.54


@pytest.mark.parametrize("start", [cg.TicTacToe(), Announce()])
def test_repeating_a_game_proves_nothing_more(start):
    bots = {"a": first_move, "b": last_move}
    once, often = (cg.tournament(start, bots, games=games) for games in (2, 200))
    for field in "score_interval", "elo", "elo_interval":
        assert getattr(often["a"], field) == pytest.approx(getattr(once["a"], field), abs=1e-3)
    assert often["a"].score_interval[0] < 0.5
    assert "Repeated games count once" in str(often)
    assert "Repeated" not in str(once)


def test_ratings_converge_on_the_true_ones():
    elos = {"a": 300, "b": 50, "c": -100, "d": -250}
    standings = standings_of(list(elos), simulate(elos, 4000, random.Random(1), drawish=0.5))
    assert {s.name: s.elo for s in standings} == pytest.approx(elos, abs=10)
