import subprocess
import sys
from collections import Counter

import attrs
import pytest

import combgames as cg
from tests.arena.bots import first_move, last_move
from tests.games_for_tests import Squares

PAIR = {"a": first_move, "b": last_move}


def test_checkers_openings_are_even_in_men_after_a_deeper_look():
    def men(state):
        pieces = [part.count(",") + 1 for part in state.fen().split(":")[1:3]]
        return (pieces[0] - pieces[1]) * (1 if state.turn is cg.Player.SECOND else -1)

    made = cg.openings(cg.Checkers(), 12, 8, seed=1)
    assert {opening.plies for opening in made} == {8}
    assert len({opening.state for opening in made}) == 12
    assert {cg.AlphaBeta(4, evaluate=men).decide(opening.state).score for opening in made} == {0}


@pytest.mark.parametrize(
    ("start", "plies", "count"),
    [(cg.Othello(), 2, 3), (cg.TicTacToe(), 1, 3), (cg.TicTacToe(), 2, 5)],
)
def test_mirror_images_count_once(start, plies, count):
    """Othello has the diagonal, parallel and perpendicular. Of tic-tac-toe's 12, 5 are drawn."""
    assert len(cg.openings(start, count, plies, seed=1)) == count
    with pytest.raises(cg.ArgumentError, match=f"found {count} level openings of {plies} pl"):
        cg.openings(start, count + 1, plies, seed=1)


def test_none_is_won_in_a_game_that_has_draws():
    made = cg.openings(cg.TicTacToe(), 10, 4, seed=1)
    assert {cg.solve(opening.state).winner for opening in made} == {None}


@pytest.mark.parametrize("start", [cg.Nim([5, 7, 9, 11]), cg.Nim([10**10, 10**9]), Squares(100)])
def test_a_game_with_no_level_position_still_gets_openings(start):
    made = cg.openings(start, 5, 2, seed=1)
    assert len({opening.state.key() for opening in made}) == 5
    for state in (opening.state for opening in made):
        assert not any(state.play(move).is_terminal() for move in state.legal_moves()[:100])


@attrs.frozen
class Tug(cg.State[int]):
    """Only the first two pulls count, and the evaluation is in hundredths, and never 0."""

    pulls: tuple = ()
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return range(20) if len(self.pulls) < 2 else [0] * (len(self.pulls) < 500)

    def apply(self, move):
        return Tug((*self.pulls, move), self.turn.other)

    def evaluate(self):
        return (100 * (self.pulls[0] - self.pulls[1]) + 50) * (-1) ** self.turn.value


def test_an_evaluation_may_have_its_own_scale():
    made = cg.openings(Tug(), 16, 2, seed=1)
    assert max(abs(opening.moves[0] - opening.moves[1]) for opening in made) <= 4


def test_a_seed_gives_the_same_openings_in_any_process_and_more_only_adds():
    code = "import combgames as cg; print(cg.openings(cg.ConnectFour(), 3, 4, seed='a'))"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.strip() == repr(cg.openings(cg.ConnectFour(), 5, 4, seed="a")[:3])
    assert printed.strip() != repr(cg.openings(cg.ConnectFour(), 3, 4, seed="b"))


def test_a_tournament_plays_each_kind_of_opening_from_both_sides():
    start = cg.ConnectFour()
    book = [cg.Record(start, ["1", "2"]), ["3"], start.play("7"), "4 4 5"]
    games = cg.tournament(start, PAIR, openings=iter(book)).games
    begun = [cg.Record(game.start, game.moves[: game.opening_plies]) for game in games]
    expected = [book[0], cg.Record(start, ["3"]), cg.Record(book[2]), cg.Record(start, [*"445"])]
    assert begun[::2] == begun[1::2] == expected
    assert [game.first for game in games] == ["a", "b"] * 4
    for opening, game in zip(begun, games, strict=True):
        assert cg.play(opening, PAIR[game.first], PAIR[game.second]) == game.record


def test_more_games_go_round_the_openings_again_and_repeats_prove_nothing():
    book = [cg.Nim([size, 2]) for size in range(1, 7)]
    once = cg.tournament(cg.Nim([1]), PAIR, openings=book)
    thrice = cg.tournament(cg.Nim([1]), PAIR, openings=book, games=36)
    assert Counter(game.start for game in thrice.games) == dict.fromkeys(book, 6)
    assert thrice["a"].score_interval == pytest.approx(once["a"].score_interval)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"openings": "4 4"}, "must be a list"),
        ({"openings": []}, "at least 1"),
        ({"openings": [["4"], ["4", "9"]]}, "opening 2: ply 2"),
        ({"openings": [[*"1212121"]]}, "opening 1: it leaves nothing to play"),
        ({"openings": [cg.Othello()]}, "a game of Othello, not of ConnectFour"),
        ({"openings": [4]}, "opening 1: moves must be"),
        ({"openings": [["4"]], "games": 3}, "must be even"),
        ({"openings": [["4"]], "opening_plies": 2}, "not both"),
    ],
)
def test_a_bad_opening_is_named_before_any_game(options, message):
    with pytest.raises(cg.GameError, match=message):
        cg.tournament(cg.ConnectFour(), PAIR, **options)
