"""Standings, against figures that can be worked out by hand."""

import math

import attrs
import pytest

import combgames as cg
from combgames.arena.results import head_to_head, repeating_pairs, standings_of

Z = 1.959964


def match(one, other, results, *, ending="finished"):
    """Games that all differ, with `one` scoring each of `results`: "1", "=" or "0"."""
    games = []
    for number, result in enumerate(results):
        seats = (other, one) if number % 2 else (one, other)
        winner = {"1": one, "=": None, "0": other}[result]
        heading = *seats, number // 2, "", None, 0
        games.append(cg.TournamentGame(*heading, (number,), winner, ending, ""))
    return games


def elo(score):
    return 400 * math.log10(score / (1 - score))


def wilson(score, games):
    """The roots of (score - p)^2 = Z^2 p (1 - p) / games."""
    a, b, c = 1 + Z * Z / games, -2 * score - Z * Z / games, score * score
    return tuple((-b + sign * math.sqrt(b * b - 4 * a * c)) / (2 * a) for sign in (-1, 1))


# Rounds in the proportions that independent games at 75% would give.
TEXTBOOK = "11" * 9 + "10" * 3 + "01" * 3 + "00"


def test_independent_decisive_games_get_the_textbook_intervals():
    games = match("a", "b", TEXTBOOK * 50)
    low, high = wilson(0.75, 1600)
    best, worst = standings_of(["b", "a"], games)
    assert (best.name, best.score, worst.score) == ("a", 0.75, 0.25)
    assert best.score_interval == pytest.approx((low, high), abs=1e-4)
    assert worst.score_interval == pytest.approx((1 - high, 1 - low), abs=1e-4)
    gap = head_to_head("a", "b", games)
    assert gap.elo_interval == pytest.approx((elo(low), elo(high)), abs=0.1)
    # Each is half of the gap from the average, and the gap's variance is 1 / (n p q).
    reach = Z * 400 / math.log(10) / math.sqrt(1600 * 0.75 * 0.25) / 2
    assert best.elo_interval == pytest.approx((best.elo - reach, best.elo + reach), abs=0.05)


def test_each_strategy_is_given_one_imagined_draw():
    games = match("a", "b", "1110")
    assert head_to_head("a", "b", games).elo == pytest.approx(elo(3.5 / 5))
    assert standings_of(["a", "b"], games)[0].elo == pytest.approx(elo(3.5 / 5) / 2, abs=1e-3)
    # With two opponents, a quarter of a point in half a game against each.
    games += match("a", "c", "1110") + match("b", "c", "1100")
    assert standings_of(list("abc"), games)[0].elo == pytest.approx(
        elo(3.25 / 4.5) * 2 / 3, abs=1e-3
    )


def test_a_round_whose_games_go_together_is_worth_one_game():
    best, _ = standings_of(["a", "b"], match("a", "b", "11111100" * 200))
    assert best.score_interval == pytest.approx(wilson(0.75, 800), abs=2e-4)
    reach = Z * 400 / math.log(10) / math.sqrt(800 * 0.75 * 0.25) / 2
    assert best.elo_interval == pytest.approx((best.elo - reach, best.elo + reach), abs=0.1)


def test_a_draw_is_half_a_point_to_each():
    assert head_to_head("a", "b", match("a", "b", "1==1")).elo == pytest.approx(elo(3.5 / 5))
    assert [standing.score for standing in standings_of(["a", "b"], match("a", "b", "1==1"))] == [
        0.75,
        0.25,
    ]


def test_one_even_round_is_not_taken_for_a_lack_of_scatter():
    low, high = standings_of(["a", "b"], match("a", "b", "10"))[0].score_interval
    assert (low, high) == pytest.approx(wilson(0.5, 2))


def test_only_an_unbroken_chain_of_points_bounds_a_rating():
    def bounded(games):
        return {
            s.name: tuple(map(math.isfinite, s.elo_interval))
            for s in standings_of(list("abc"), games)
        }

    above = match("a", "b", "11") + match("b", "c", "11")
    ladder = {"a": (True, False), "b": (False, False), "c": (False, True)}
    assert bounded(above + match("a", "c", "11")) == ladder
    assert set(bounded(above + match("a", "c", "1=")).values()) == {(True, True)}


def test_a_sweep_has_a_gap_inside_its_interval():
    gap = head_to_head("b", "a", match("a", "b", "11" * 5))
    assert gap.elo == pytest.approx(elo(0.5 / 11))
    assert gap.elo_interval == pytest.approx((-math.inf, elo(wilson(0, 10)[1])))


def test_forfeits_and_unfinished_games_are_counted_for_whom_they_concern():
    games = match("a", "b", "110", ending="forfeit") + match("a", "c", "=", ending="unfinished")
    games += match("b", "c", "1==0")
    counts = [
        (s.name, s.games, s.wins, s.draws, s.losses, s.forfeits, s.unfinished, s.score)
        for s in standings_of(["idle", "b", "c", "a"], games)[:3]
    ]
    assert counts == [
        ("a", 4, 2, 1, 1, 1, 1, 2.5 / 4),
        ("c", 5, 1, 3, 1, 0, 1, 2.5 / 5),
        ("b", 7, 2, 2, 3, 2, 0, 3 / 7),
    ]


def test_ties_keep_their_order_and_whoever_has_not_played_is_last():
    names = ["idle", "z", "a", "b", "y"]
    standings = standings_of(names, match("a", "z", "10") + match("b", "y", "11"))
    assert [s.name for s in standings] == ["b", "z", "a", "y", "idle"]


def test_games_that_differ_are_not_taken_for_repeats():
    assert repeating_pairs(match("a", "b", "1111")) == []
    twice = [game for _ in range(2) for game in match("a", "b", "11")]
    assert repeating_pairs(twice) == [("a", "b")]


def test_the_same_moves_with_another_winner_are_no_repeat():
    won, lost = match("a", "b", "11"), [attrs.evolve(g, round=1) for g in match("a", "b", "00")]
    assert repeating_pairs(won + lost) == []


def test_each_opening_counts_once_however_often_it_comes_up():
    def openings(times):
        rounds = [(opening, match("a", "b", "10" if opening else "11")) for opening in range(3)]
        return [
            attrs.evolve(game, round=number, opening_plies=1, moves=(opening, game.first))
            for number, (opening, games) in enumerate(rounds * times)
            for game in games
        ]

    once, often = (head_to_head("a", "b", openings(times)) for times in (1, 20))
    assert often.score_interval == pytest.approx(once.score_interval)
