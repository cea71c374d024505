import random
from collections import Counter

import pytest
from hypothesis import given, settings

import combgames as cg
from combgames.core._bits import Dice
from tests.games_for_tests import Corridor
from tests.search.graphs import graphs, minimax, move_values


@settings(max_examples=200)
@given(graphs())
def test_a_proven_result_is_the_true_one(state):
    decision = cg.MCTS(100_000).decide(state, random.Random(0))
    winner = minimax(state)[0]
    assert decision.proven
    assert decision.score == (0.5 if winner is None else winner is state.turn)
    assert move_values(state)[decision.move][0] is winner


def test_the_visits_add_up_and_a_seed_replays():
    state = cg.Checkers()
    decision = cg.MCTS(60).decide(state, random.Random(1))
    assert list(decision.visits) == list(state.legal_moves())
    assert sum(decision.visits.values()) == decision.simulations == 60
    assert decision.visits[decision.move] == max(decision.visits.values())
    assert decision == cg.MCTS(60).decide(state, random.Random(1))


@pytest.mark.parametrize("seed", range(5))
def test_it_never_passes_up_a_win_in_one(seed):
    assert cg.MCTS(1).choose(cg.Nim([40]), random.Random(seed)) == cg.NimMove(0, 40)


def test_it_copes_with_endless_games_and_enormous_lists_of_moves():
    assert cg.MCTS(3).decide(Corridor(-1)).score == 0.5
    assert cg.MCTS(5).decide(cg.Nim([10**17, 10**17])).simulations == 5


@pytest.mark.parametrize(
    "state", [cg.TicTacToe(), cg.MiniCheckers.from_diagram("b../.b./w.b/.w./w../...")], ids=type
)
def test_native_playouts_are_uniformly_random_games(state):
    def chances(state, known):
        if state not in known:
            known[state] = Counter()
            if state.is_terminal():
                known[state][state.outcome().winner] = 1
            for move in state.legal_moves():
                for winner, chance in chances(state.play(move), known).items():
                    known[state][winner] += chance / len(state.legal_moves())
        return known[state]

    cursor, dice = state._cursor(), Dice(1)
    played = Counter([*cg.Player, None][cursor.playout(dice)] for _ in range(4000))
    for winner, chance in chances(state, {}).items():
        assert played[winner] / 4000 == pytest.approx(chance, abs=0.025)


@pytest.mark.parametrize("options", [{"simulations": 0}, {"seconds": -1}, {"exploration": "1"}])
def test_bad_options_are_refused(options):
    with pytest.raises(cg.ArgumentError, match=next(iter(options))):
        cg.MCTS(**options)
