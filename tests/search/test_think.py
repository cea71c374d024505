import random
import threading
from itertools import count

import pytest

import combgames as cg
from combgames.core.budget import Budget
from tests.games_for_tests import Corridor, Squares
from tests.search.graphs import Uniform


def even(state):
    return 0, {}


THINKERS = [
    cg.AlphaBeta(4),
    cg.AlphaBeta(nodes=300),
    cg.MCTS(12),
    cg.MCTS(40, evaluate=even, noise=0.5, temperature=1),
    cg.level("easy"),
    cg.level("medium"),
    cg.RandomMove(),
]


@pytest.mark.parametrize("strategy", THINKERS, ids=type)
@pytest.mark.parametrize("state", [cg.MiniCheckers(), cg.TicTacToe(), Squares(90), cg.Nim([5, 9])])
def test_left_to_finish_it_ends_as_decide_does_and_draws_the_same_numbers(strategy, state):
    for seed in range(2):
        one, other = random.Random(seed), random.Random(seed)
        thoughts = list(cg.think(strategy, state, one))
        assert thoughts[-1] == strategy.decide(state, other)
        assert one.random() == other.random()
        assert all(thought.move in state.legal_moves() for thought in thoughts)


def test_alpha_beta_tells_each_depth_as_a_search_to_that_depth_would():
    state = cg.Checkers()
    assert list(cg.think(cg.AlphaBeta(4), state)) == [
        cg.AlphaBeta(depth).decide(state) for depth in (1, 2, 3, 4)
    ]
    thoughts = list(cg.think(cg.level("hard"), state, random.Random(0)))
    assert [thought.depth for thought in thoughts[:3]] == [1, 2, 3]


def test_mcts_tells_now_and_then():
    thoughts = list(cg.think(cg.MCTS(200), cg.TicTacToe(4), random.Random(0)))
    counts = [thought.simulations for thought in thoughts]
    assert counts == sorted(set(counts))
    assert 8 <= len(counts) < 100
    assert counts == [sum(thought.visits.values()) for thought in thoughts]


def test_any_other_strategy_is_asked_once_and_only_when_it_is_read():
    asked = []

    class Booked(cg.AlphaBeta):
        def decide(self, state, rng=None):
            asked.append(state)
            return cg.Decision(1, "From the book.")

    thoughts = cg.think(Booked(), Corridor(5), stop=lambda: True)
    assert not asked
    assert list(thoughts) == [cg.Decision(1, "From the book.")]
    assert [thought.move for thought in cg.think(lambda state, rng: 4, Squares(5))] == [4]
    assert list(cg.think(cg.Perfect(), Squares(20))) == [cg.Perfect().decide(Squares(20))]


ENDLESS = [cg.AlphaBeta(60), cg.MCTS(10**9), cg.MCTS(10**9, evaluate=even), cg.Perfect()]


@pytest.mark.parametrize("strategy", [*ENDLESS, cg.level("expert")], ids=type)
@pytest.mark.parametrize("state", [cg.Checkers(), Uniform(5)], ids=type)
@pytest.mark.parametrize("patience", [0, 12])
def test_a_stop_ends_any_search_with_a_legal_move_and_no_thread(strategy, state, patience):
    asked, threads = count(), threading.active_count()

    def stop():
        assert threading.active_count() == threads
        return next(asked) >= patience

    assert list(cg.think(strategy, state, stop=stop))[-1].move in state.legal_moves()
    assert next(asked) < patience + 20


@pytest.mark.parametrize("strategy", ENDLESS[:3], ids=type)
def test_a_stop_between_two_decisions_adds_no_work(strategy):
    event, thoughts = threading.Event(), []
    for thought in cg.think(strategy, cg.MiniCheckers(), stop=event.is_set):
        thoughts.append(thought)
        if len(thoughts) == 3:
            event.set()
    assert len(thoughts) == 3


def test_a_stop_inside_a_pass_keeps_what_was_found():
    evaluated = []

    def evaluate(state):
        evaluated.append(state)
        return state.evaluate()

    strategy, state = cg.AlphaBeta(60, evaluate=evaluate), cg.MiniCheckers()
    *_, before, last = cg.think(strategy, state, stop=lambda: len(evaluated) > 300)
    assert last.depth >= before.depth >= 2
    assert len(evaluated) < 620


def test_perfect_says_when_it_had_to_guess():
    [thought] = cg.think(cg.Perfect(), cg.Checkers(), stop=lambda: True)
    assert "guess" in thought.reason


def test_bad_arguments_are_refused_before_anything_is_read():
    for stop in threading.Event(), True, lambda state: True:
        with pytest.raises(cg.ArgumentError, match="stop must be a function of no arguments"):
            cg.think(cg.AlphaBeta(), cg.TicTacToe(), stop=stop)
    with pytest.raises(cg.GameOverError):
        cg.think(cg.AlphaBeta(), Corridor(0))
    with pytest.raises(cg.ArgumentError, match="rng"):
        cg.think(cg.MCTS(), cg.TicTacToe(), 3)


@pytest.mark.parametrize("strategy", ["expert", cg.Perfect()], ids=str)
@pytest.mark.parametrize("state", [cg.Hackenbush("GBR" * 160), cg.Amazons(6, 6)], ids=type)
def test_a_stop_that_comes_before_the_search_begins_still_gives_a_move(strategy, state):
    assert list(cg.think(strategy, state, stop=lambda: True))[-1].move in state.legal_moves()


def test_after_quick_work_a_budget_looks_at_once_when_slow_work_begins():
    asked = []
    budget = Budget(stop=lambda: asked.append(budget.done))
    with budget.at_most(10**6):
        for _ in range(50_000):
            budget.tick()
    assert len(asked) < 25_000
    budget.tick()
    assert asked[-1] == 50_001
