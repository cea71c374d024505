"""`value`, against search and against the rules alone."""

import dataclasses

import attrs
import pytest
from hypothesis import given, strategies as st

import combgames as cg
from tests import starts
from tests.games_for_tests import Corridor, Graph, Squares
from tests.theory.oracles import Wythoff
from tests.theory.partizan.definitions import ByRules, Tree, trees, value_of

LEFT, RIGHT = cg.Player
built_in = starts.domineering(3) | starts.hackenbush(5) | starts.toads_and_frogs(8)


@given(trees.map(Tree) | built_in.map(ByRules))
def test_left_wins_moving_second_exactly_when_the_value_is_at_least_zero(state):
    value = cg.value(state)
    winners = {turn: cg.solve(attrs.evolve(state, turn=turn)).winner for turn in cg.Player}
    assert (value >= 0, value <= 0) == (winners[RIGHT] is LEFT, winners[LEFT] is RIGHT)
    assert winners == {turn: value.winner(turn) for turn in cg.Player}


@given(trees, starts.players)
def test_a_users_game_has_the_value_of_its_tree(tree, turn):
    assert cg.value(Tree(tree, turn)) == value_of(tree)


@pytest.mark.parametrize(
    "states",
    [starts.domineering(4), starts.hackenbush(6), starts.toads_and_frogs(10)],
    ids=["domineering", "hackenbush", "toads and frogs"],
)
@given(data=st.data())
def test_each_games_shortcuts_agree_with_its_rules(states, data):
    state = data.draw(states.filter(lambda state: len(state.legal_moves()) < 7))
    assert cg.value(state) == cg.value(ByRules(state))


@pytest.mark.parametrize(
    "state", [cg.Nim([3, 4]), cg.Octal.kayles([6]), cg.Subtraction(9, [2, 3]), Wythoff(3, 4)]
)
def test_an_impartial_game_is_its_nimber_whether_or_not_it_says_so(state):
    assert cg.value(state) == cg.value(ByRules(state)) == cg.Value(f"*{cg.grundy(state)}")


def test_large_and_deep_positions():
    assert str(cg.value(cg.Nim([10**17]))) == f"*{10**17}"
    assert str(cg.value(Corridor(3001))) == "*"
    assert cg.value(cg.Hackenbush("B" + "R" * 2999)) * 2**2999 == 1
    assert cg.value(cg.Domineering(2500, 1)) == 1250
    assert cg.value(cg.ToadsAndFrogs("T" + "." * 4999)) == 4999


def test_a_dataclass_serves_too():
    @dataclasses.dataclass(frozen=True)
    class Cake(cg.State[int]):
        slices: int
        turn: cg.Player = LEFT

        def generate_moves(self):
            return [1] if self.slices and self.turn is LEFT else []

        def apply(self, move):
            return Cake(self.slices - 1, self.turn.other)

    assert cg.value(Cake(3)) == 3


class Misere(Squares):
    def apply(self, move):
        return type(self)(self.counters - move, self.turn.other)

    def when_stuck(self):
        return cg.Outcome(self.turn)


class Drawn(Misere):
    def when_stuck(self):
        return cg.Outcome(None)


class Cyclic(Squares):
    def apply(self, move):
        return Cyclic(3 - self.counters, self.turn.other)


class Twice(Squares):
    def apply(self, move):
        return Twice(self.counters - move, self.turn)


@pytest.mark.parametrize(
    ("state", "why"),
    [
        (Misere(3), "misère"),
        (cg.Nim([2], misere=True), "misère"),
        (Drawn(3), "draw"),
        (cg.TicTacToe(), "no draws"),
        (Cyclic(1), "cyclic"),
        (Twice(2), "twice in a row"),
        (cg.Sum(cg.Domineering(2), Twice(2)), "twice in a row"),
        (Graph(((LEFT, (), RIGHT),)), "`turn` must be a field"),
    ],
)
def test_a_game_with_no_value_is_told_why(state, why):
    with pytest.raises(cg.UnsupportedGameError, match=why):
        cg.value(state)


@pytest.mark.parametrize("state", [Corridor(-1), cg.Domineering(8)])
def test_the_budget_ends_the_work_and_progress_is_reported(state):
    seen = []
    with pytest.raises(cg.BudgetError, match="budget of 500,000 steps"):
        cg.value(state, budget=500_000, progress=seen.append)
    assert 0 < seen[0].done <= seen[-1].done <= 500_000
