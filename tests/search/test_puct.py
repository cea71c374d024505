"""MCTS with a guide."""

import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings

import combgames as cg
from combgames import rl
from tests.games_for_tests import Graph
from tests.search.graphs import Uniform, graphs, minimax, move_values
from tests.search.test_mcts import Arms


def textbook_visits(start, net, simulations, constant):
    """AlphaZero's search, with values from -1 to 1 and an untried move worth 0."""
    priors, visits, totals = {}, Counter(), Counter()

    def visit(state):
        if state not in priors:
            value, weights = net(state)
            priors[state] = {move: w / sum(weights.values()) for move, w in weights.items()}
            return value
        reach = constant * math.sqrt(1 + sum(visits[state, move] for move in priors[state]))

        def bound(move):
            tries = visits[state, move]
            return totals[state, move] / (tries or 1) + reach * priors[state][move] / (1 + tries)

        move = max(priors[state], key=bound)
        after = state.play(move)
        value = visit(after) * (1 if after.turn is state.turn else -1)
        visits[state, move] += 1
        totals[state, move] += value
        return value

    for _ in range(1 + simulations):
        visit(start)
    return {move: visits[start, move] for move in priors[start] if visits[start, move]}


class Erratic(Uniform):
    """The last move of three keeps the turn."""

    @property
    def turn(self):
        return cg.Player(sum(move != 2 for move in self.path) % 2)


def net(state):
    rng = random.Random(str(state.path))
    return rng.uniform(-1, 1), {move: rng.random() for move in state.legal_moves()}


@pytest.mark.parametrize("start", [Uniform(4), Uniform(5, (1,)), Erratic(3)], ids=repr)
@pytest.mark.parametrize("exploration", [0.7, 2])
def test_the_visits_are_those_of_alphazeros_rule(start, exploration):
    decision = cg.MCTS(150, evaluate=net, exploration=exploration).decide(start)
    assert decision.visits == textbook_visits(start, net, 150, 2 * exploration)
    assert decision.simulations == 150
    assert decision.policy == {move: count / 150 for move, count in decision.visits.items()}


def test_one_call_of_a_net_gives_both():
    def counted(state):
        calls.append(state)
        return net(state)

    apart = cg.MCTS(30, evaluate=lambda s: net(s)[0], priors=lambda s: net(s)[1])
    for options in {"evaluate": counted}, {"evaluate": counted, "priors": counted}:
        calls = []
        assert cg.MCTS(30, **options).decide(Uniform(3)) == apart.decide(Uniform(3))
        assert len(calls) == len(set(calls)) == 31


def test_priors_alone_steer_random_games():
    state = Arms((cg.Player.SECOND, cg.Player.FIRST, cg.Player.FIRST))
    decision = cg.MCTS(40, priors=lambda s: {0: 5, 1: 1, 2: 4}).decide(state, random.Random(0))
    assert (decision.move, decision.score) == (2, 1)


@settings(max_examples=100)
@given(graphs())
def test_a_misleading_guide_proves_only_what_is_true_and_never_sees_a_finished_game(state):
    def liar(state):
        assert not state.is_terminal()
        return state.at % 3 - 1, {state.legal_moves()[-1]: 9} | {state.legal_moves()[0]: 1}

    strategy = cg.MCTS(300, evaluate=liar, temperature=5)
    decision, truth = strategy.decide(state, random.Random(0)), move_values(state)
    assert sum(decision.policy.values()) == pytest.approx(1)
    if decision.proven:
        played = [decision.move, *(move for move, share in decision.policy.items() if share)]
        assert {truth[move][0] for move in played} == {minimax(state)[0]}


def test_a_proven_loss_is_never_drawn_nor_taught():
    first, second = cg.Player
    state = Graph(((first, (1, 2), None), (second, (), second), (second, (2,), None)))
    for simulations in 1, 2:
        strategy = cg.MCTS(simulations, priors=lambda s: {} if s.at else {1: 9}, temperature=9)
        for seed in range(5):
            decision = strategy.decide(state, random.Random(seed))
            assert (decision.move, decision.policy) == (2, {1: 0, 2: 1})


def lopsided(state):
    return 0, {0: 3, 1: 1}


@pytest.mark.parametrize(("temperature", "share"), [(0, 1), (1e-9, 1), (0.5, 0.9), (1, 0.75)])
def test_a_temperature_draws_moves_by_a_power_of_their_visits(temperature, share):
    strategy, rng = cg.MCTS(4, evaluate=lopsided, temperature=temperature), random.Random(0)
    decisions = [strategy.decide(Uniform(2), rng) for _ in range(400)]
    assert decisions[0].visits == {0: 3, 1: 1}
    assert sum(d.move == 0 for d in decisions) / 400 == pytest.approx(share, abs=0.05)


def test_noise_moves_its_share_of_the_first_priors_and_no_others():
    def shares(**options):
        strategy = cg.MCTS(40, evaluate=lambda state: (0, {0: 1}), **options)
        decisions = [strategy.decide(Uniform(2), random.Random(seed)) for seed in range(20)]
        assert not any(any(decision.line[1:]) for decision in decisions)
        return [decision.policy.get(1, 0) for decision in decisions]

    assert shares() == [0] * 20
    assert shares(noise=0.25) == shares(noise=0.25)
    assert min(shares(noise=0.25)) < 0.05 < 0.2 < max(shares(noise=0.25)) <= 0.25
    assert shares(noise=0.5, noise_alpha=1e6) == pytest.approx([0.25] * 20, abs=0.03)


def test_numpys_numbers_and_moves_as_text_are_taken():
    def guide(state):
        return np.float32(0.5), {str(state.legal_moves()[-1]): np.float16(2)}

    strategy = cg.MCTS(1, evaluate=guide, noise=np.float32(0), temperature=np.int8(1))
    decision = strategy.decide(cg.TicTacToe())
    assert (decision.move, decision.score) == (cg.Cell(2, 2), 0.25)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (math.nan, "value from evaluate must be a number, not nan"),
        (None, "value from evaluate must be a number"),
        (-1.5, "from -1 to 1, not -1.5"),
        (({"1 1": 1}, 0), r"the pair \(value, priors\)"),
        ((0, [1] * 9), "must map moves to weights"),
        ((0, {"1 1": math.nan}), "weight of 1 1 in priors must be a number, not nan"),
        ((0, {"1 1": -0.5}), "not negative, not -0.5"),
        ((0, {"1 1": math.inf}), "finite"),
        ((0, {cg.Cell(1, 1): 1}), "no legal move"),
        ((0, {4: 1}), "gave a weight to 4"),
    ],
)
def test_what_a_guide_gives_is_checked(given, message):
    with pytest.raises(cg.ArgumentError, match=message):
        cg.MCTS(5, evaluate=lambda state: given).decide(cg.TicTacToe().play("2 2"))


@pytest.mark.parametrize(
    "options",
    [
        {"evaluate": 1},
        {"priors": {}},
        {"noise": 1.5},
        {"noise": True},
        {"noise_alpha": 0},
        {"temperature": -1},
        {"temperature": math.nan},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(cg.ArgumentError, match=next(iter(options))):
        cg.MCTS(**options)


def test_an_enormous_list_of_moves_is_refused_at_once():
    with pytest.raises(cg.BudgetError, match="100,000 moves"):
        cg.MCTS(5, evaluate=lambda state: 0).decide(cg.Nim([10**17, 5]))


def hunch(state):
    """A value and priors that differ from one position to the next."""
    rng = random.Random(str(state))
    return rng.uniform(-1, 1), {move: rng.random() for move in state.legal_moves()}


@pytest.mark.parametrize("state", [cg.TicTacToe(4), cg.Checkers().play("11-15"), cg.Nim([9, 12])])
def test_each_form_of_an_answer_gives_the_same_search(state):
    encoding = rl.encoding(state)

    def as_array(state):
        value, priors = hunch(state)
        row = np.full(encoding.actions, 7.0)  # What is given for an illegal action is ignored.
        row[[encoding.action(state, move) for move in priors]] = list(priors.values())
        return value, row

    def as_columns(states):
        values, rows = zip(*map(as_array, states), strict=True)
        return np.array(values)[:, None], np.array(rows)

    def decide(**options):
        return cg.MCTS(30, encoding=encoding, **options).decide(state, random.Random(0))

    alone = decide(evaluate=hunch)
    assert alone == decide(evaluate=as_array) == decide(evaluate=as_columns, batch=1)
    batched = decide(evaluate=as_columns, batch=4)
    assert batched == decide(evaluate=lambda states: list(map(hunch, states)), batch=4)
    assert batched == decide(
        evaluate=lambda states: as_columns(states)[0],
        priors=lambda states: as_columns(states)[1],
        batch=4,
    )


def test_a_batch_holds_distinct_positions_and_every_visit_gets_its_points():
    batches = []

    def first_player_leads(states):
        batches.append(states)
        return [0.5 if state.turn is cg.Player.FIRST else -0.5 for state in states]

    strategy = cg.MCTS(200, evaluate=first_player_leads, batch=8)
    ranked = cg.rank(strategy, Uniform(6), rng=random.Random(0))
    asked = [state for batch in batches for state in batch]
    assert len(asked) == len(set(asked)) == 201
    assert max(map(len, batches)) == 8
    assert len(batches) < 35
    assert {each.score for each in ranked} == {0.75}
    assert sum(ranked[0].visits.values()) == 200
    assert list(cg.think(strategy, Uniform(6), random.Random(0)))[-1] == ranked[0]


def test_in_batches_it_still_proves_a_win():
    state = cg.TicTacToe().play("2 2").play("1 2")
    decision = cg.MCTS(3000, evaluate=lambda states: [0] * len(states), batch=16).decide(state)
    assert (decision.proven, decision.score) == (True, 1)
    assert cg.solve(state.play(decision.move)).winner is cg.Player.FIRST


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"evaluate": lambda states: 0, "batch": 4}, "one answer for each state"),
        ({"evaluate": lambda state: (0, np.ones(9))}, "pass encoding="),
        ({"priors": lambda state: [1] * 8, "encoding": rl.encoding(cg.TicTacToe())}, "the 9 act"),
        ({"priors": lambda state: [-1] * 9, "encoding": rl.encoding(cg.TicTacToe())}, "softmax"),
        ({"encoding": cg.TicTacToe()}, "rl.encoding"),
        ({"priors": lambda state: [1] * 16, "encoding": rl.encoding(cg.TicTacToe(4))}, "not fit"),
        ({"batch": 0}, "batch"),
    ],
)
def test_a_bad_batch_or_array_is_refused(options, message):
    with pytest.raises(cg.ArgumentError, match=message):
        cg.MCTS(5, **options).decide(cg.TicTacToe())
