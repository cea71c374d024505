import math
import random
import time
import tracemalloc
from collections import Counter

import attrs
import numpy as np
import pytest
from hypothesis import given, settings

import combgames as cg
from combgames.core.bits import Dice
from combgames.core.seam import seam
from tests.games_for_tests import Corridor, Graph
from tests.search.graphs import Uniform, graphs, minimax, move_values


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


def test_it_plays_the_most_visited_move_and_not_a_lucky_one():
    for seed in range(12):
        decision = cg.MCTS(50).decide(cg.TicTacToe(), random.Random(seed))
        assert decision.visits[decision.move] == max(decision.visits.values())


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

    cursor, dice = seam(state).cursor(), Dice(1)
    played = Counter([*cg.Player, None][cursor.playout(dice)] for _ in range(4000))
    for winner, chance in chances(state, {}).items():
        assert played[winner] / 4000 == pytest.approx(chance, abs=0.025)


@pytest.mark.parametrize("options", [{"simulations": 0}, {"seconds": -1}, {"exploration": "1"}])
def test_bad_options_are_refused(options):
    with pytest.raises(cg.ArgumentError, match=next(iter(options))):
        cg.MCTS(**options)


def test_numpys_numbers_are_taken_as_options():
    strategy = cg.MCTS(np.uint8(200), np.float32(60), exploration=np.float16(0.5))
    assert repr(strategy) == repr(cg.MCTS(200, 60.0, exploration=0.5))
    assert strategy.decide(cg.TicTacToe(4)).simulations == 200


@attrs.frozen
class Arms(cg.State[int]):
    """The first move picks an arm. Its result is fixed, but comes too late to be proven."""

    winners: tuple
    again: bool = False  # whether the first player makes every move
    arm: int | None = None
    left: int = 30

    @property
    def turn(self):
        return cg.Player(0 if self.again else self.left % 2)

    def generate_moves(self):
        return range(len(self.winners) if self.left else 0)

    def apply(self, move):
        return Arms(self.winners, self.again, move if self.arm is None else self.arm, self.left - 1)

    def when_stuck(self):
        return cg.Outcome(self.winners[self.arm], "it was settled by the first move")


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("exploration", [0.7, 2])
def test_the_visits_are_those_of_the_uct_rule(exploration, again):
    rewards, visits = [0, 1, 0.5], [1, 1, 1]
    while (total := sum(visits)) < 100:
        bounds = [
            reward + exploration * math.sqrt(math.log(total) / count)
            for reward, count in zip(rewards, visits, strict=True)
        ]
        visits[bounds.index(max(bounds))] += 1
    state = Arms((cg.Player.SECOND, cg.Player.FIRST, None), again)
    decision = cg.MCTS(100, exploration=exploration).decide(state, random.Random(0))
    assert (list(decision.visits.values()), decision.move, decision.score) == (visits, 1, 1)


def test_it_spends_nothing_more_on_a_proven_loss_and_never_plays_one():
    first, second = cg.Player
    nodes = ((first, (1, 2), None), (second, (), second), (second, (2,), None))
    for seed in range(4):
        assert cg.MCTS(1).choose(Graph(nodes), random.Random(seed)) == 2
    assert cg.MCTS(20, exploration=9).decide(Graph(nodes), random.Random(0)).visits[1] == 1


def test_the_line_of_a_proven_win_is_won():
    state = cg.TicTacToe.from_diagram("XO./.X./..O")
    decision = cg.MCTS(10_000).decide(state, random.Random(0))
    assert cg.Record(state, decision.line).outcome().winner is state.turn


def test_when_all_is_lost_it_holds_out_longest():
    first, second = cg.Player
    nodes = [
        (first, (3, 1, 2), None),
        (second, (2,), None),
        (first, (3,), None),
        (first, (), second),
    ]
    assert cg.MCTS().choose(Graph(tuple(nodes)), random.Random(0)) == 1


def test_the_clock_is_heeded_inside_a_random_game():
    @attrs.frozen
    class Slow(Uniform):
        def apply(self, move):
            made.append(move)
            time.sleep(0.005)
            return Slow(self.width, (*self.path, move))

    made = []
    assert cg.MCTS(seconds=0.05).choose(Slow(2)) in (0, 1)
    assert len(made) <= 12


def test_a_random_game_keeps_none_of_its_states():
    @attrs.frozen
    class Heavy(Corridor):
        load: bytes = attrs.field(factory=lambda: bytes(100_000))

        def apply(self, move):
            return Heavy(self.steps - 1, self.turn.other)

    tracemalloc.start()
    decision = cg.MCTS(1).decide(Heavy(1000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000
    assert decision.score == 0


def test_the_score_of_a_forced_move_is_searched():
    decision = cg.MCTS(seconds=60).decide(Corridor(9))
    assert (decision.proven, decision.score) == (True, 1)
