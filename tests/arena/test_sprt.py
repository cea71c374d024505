import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import attrs
import pytest

import combgames as cg
from combgames.arena.sprt import Hypotheses
from tests.arena.bots import crashes, first_move, last_move


def expected(elo):
    return 1 / (1 + 10 ** (-elo / 400))


@attrs.frozen
class Toss(cg.State[str]):
    """The first player says how the game ends."""

    said: str = ""
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return ["win", "draw", "loss"]

    def apply(self, move):
        return Toss(move)

    def ending(self):
        winners = {"win": cg.Player.FIRST, "draw": None, "loss": cg.Player.SECOND}
        return cg.Outcome(winners[self.said]) if self.said else None


def scoring(share, draws=0.3):
    weights = [share - draws / 2, draws, 1 - share - draws / 2]
    return lambda state, rng: rng.choices(state.legal_moves(), weights)[0]


def toss(elo, *gaps, **options):
    """The first seat is worth a tenth of the points."""
    new, old = scoring(expected(elo) + 0.1), scoring(expected(-elo) + 0.1)
    return cg.sprt(Toss(), new, old, *gaps, openings=[Toss()], **options)


@pytest.mark.parametrize(("elo", "is_better", "rate"), [(-60, False, 0.05), (60, True, 0.2)])
def test_each_error_is_about_as_rare_as_stated(elo, is_better, rate):
    """A test overshoots its bound, which leaves it somewhat safer than it says."""
    runs = [toss(elo, -60, 60, alpha=0.05, beta=0.2, seed=seed) for seed in range(300)]
    wrong = sum(run.accepted is not is_better for run in runs) / len(runs)
    assert rate / 4 <= wrong <= rate * 1.2
    assert sum(low <= elo <= high for low, high in (run.elo_interval for run in runs)) >= 285


def test_with_only_double_wins_and_losses_the_ratio_is_walds():
    low, high = expected(0), expected(10)
    walds = 70 * math.log(high / low) + 50 * math.log((1 - high) / (1 - low))
    assert Hypotheses(0, 10, 0.05, 0.05).llr([50, 0, 0, 0, 70]) == pytest.approx(walds)


@pytest.mark.parametrize("pairs", [[3, 9, 20, 14, 4], [0, 0, 30, 0, 0], [0, 0, 2, 5, 0], [0] * 5])
def test_the_ratio_is_that_of_the_best_fitting_chances_by_brute_force(pairs):
    def best_fit(quarters):  # among all chances in fortieths with this mean
        fits = []
        for b, d, e in product(range(41), repeat=3):
            c = (40 * quarters - b - 3 * d - 4 * e) / 2
            if min(chances := (40 - b - c - d - e, b, c, d, e)) >= 0:
                fits.append(math.prod((p / 40) ** n for p, n in zip(chances, pairs, strict=True)))
        return math.log(max(fits))

    llr = Hypotheses(0, 400 * math.log10(0.625 / 0.375), 0.05, 0.05).llr(pairs)
    assert llr == pytest.approx(best_fit(2.5) - best_fit(2), abs=0.06)


def test_it_tells_a_deeper_search_from_a_shallower_with_openings_of_its_own():
    deep, shallow = cg.AlphaBeta(3), cg.AlphaBeta(1)
    result = cg.sprt(cg.ConnectFour(), deep, shallow, 0, 200, seed=1)
    assert (result.accepted, result.interrupted) == (True, False)
    assert result.llr >= result.bounds[1] == pytest.approx(math.log(19))
    assert 0 < result.elo_interval[0] < result.elo
    begun = [game.record.state_at(game.opening_plies) for game in result.games]
    assert begun[::2] == begun[1::2]
    assert len({state.key() for state in begun}) == sum(result.pairs) == len(begun) / 2
    assert str(result).startswith(
        f"Passed after {len(begun)} games, which favour +200 Elo over +0."
    )
    assert pickle.loads(pickle.dumps(result)) == result
    assert cg.sprt(cg.ConnectFour(), shallow, deep, 0, 200, seed=1).accepted is False


def test_games_that_end_first_are_not_counted_first():
    def slow_to_lose(state, rng):
        if (move := scoring(0.6)(state, rng)) == "loss":
            random.Random(0).randbytes(300_000)
        return move

    def run(executor):
        options = {"openings": [Toss()], "seed": 1, "executor": executor}
        return cg.sprt(Toss(), slow_to_lose, scoring(0.5), 0, 50, **options)

    with ThreadPoolExecutor(4) as threads:
        assert run(threads) == run(None)


def test_replaying_the_same_games_proves_nothing():
    result = cg.sprt(Toss(), first_move, last_move, openings=[Toss(), Toss()])
    assert (result.accepted, result.interrupted, result.pairs) == (None, False, (0, 0, 0, 0, 1))
    assert len(result.games) < 100
    assert "Repeated games count once" in str(result)


def test_repeats_by_chance_are_counted():
    result = toss(0, games=200, seed=1)
    assert (result.accepted, sum(result.pairs), len(result.games)) == (None, 100, 200)
    assert str(result).startswith("Undecided after 200 games")


def test_a_crash_is_a_loss_and_is_shown():
    result = cg.sprt(cg.Nim([9, 10, 11]), crashes, first_move, 0, 200, seed=1)
    assert result.accepted is False
    assert "forfeits: new raised" in str(result)


@pytest.mark.parametrize("after", [1, 9])
def test_ctrl_c_keeps_the_pairs_so_far(after):
    def stop(progress):
        if progress.done == after:
            raise KeyboardInterrupt

    result = toss(0, progress=stop)
    assert (result.accepted, result.interrupted, len(result.games)) == (None, True, after - 1)
    assert str(result).startswith("Interrupted")


@pytest.mark.parametrize(
    "options", [{"elo1": 0}, {"elo0": math.nan}, {"alpha": 0}, {"beta": 5}, {"games": 1}]
)
def test_bad_arguments(options):
    with pytest.raises(cg.ArgumentError, match=next(iter(options))):
        cg.sprt(cg.TicTacToe(), "easy", "easy", **options)
