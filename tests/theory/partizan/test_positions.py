"""`value`, against search and against the rules alone."""

import dataclasses
import itertools
from contextlib import suppress

import attrs
import pytest
from hypothesis import given, strategies as st

import combgames as cg
from combgames.testing import check_game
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


@attrs.frozen
class ClobberByColour(cg.State):
    """One row of Clobber: a stone takes a neighbour of the other colour."""

    left: int
    right: int
    turn: cg.Player = LEFT

    def generate_moves(self):
        return captures(*(self.left, self.right)[:: 1 if self.turn is LEFT else -1])

    def apply(self, move):
        start, end = move
        if self.turn is LEFT:
            return ClobberByColour(self.left ^ start ^ end, self.right ^ end, RIGHT)
        return ClobberByColour(self.left ^ end, self.right ^ start ^ end, LEFT)


def captures(own, other):
    stones = [1 << cell for cell in range(8) if own >> cell & 1]
    return [(stone, end) for stone in stones for end in (stone >> 1, stone << 1) if end & other]


def from_the_movers_side(make, own, other, moves=captures):
    def generate_moves(self):
        return moves(getattr(self, own), getattr(self, other))

    def apply(self, move):
        stones = getattr(self, other) ^ move[1], getattr(self, own) ^ move[0] ^ move[1]
        return type(self)(*stones, self.turn.other)

    fields = {"__annotations__": {own: int, other: int, "turn": cg.Player}, "turn": LEFT}
    body = fields | {"generate_moves": generate_moves, "apply": apply}
    return make(type("Row", (cg.State,), body))


@pytest.mark.parametrize("make", [attrs.frozen, dataclasses.dataclass(frozen=True)])
@pytest.mark.parametrize("names", [("mine", "theirs"), ("a", "b")])
def test_pieces_kept_from_the_movers_side_never_get_a_wrong_value(make, names):
    game = from_the_movers_side(make, *names)
    for cells in itertools.product("xo.", repeat=4):
        left, right = (sum(1 << n for n, c in enumerate(cells) if c == side) for side in "xo")
        with suppress(cg.UnsupportedGameError):
            assert cg.value(game(left, right)) == cg.value(ClobberByColour(left, right))
    assert cg.value(ClobberByColour(0b011, 0b100)) == cg.Value("^")
    xxo = game(0b011, 0b100)
    for ask in cg.value, cg.simplify, cg.Sum:
        with pytest.raises(cg.GameError, match="such as `left` and `right`"):
            ask(xxo)
    assert "such as `left` and `right`" in repr(check_game(xxo))
    assert not check_game(ClobberByColour(0b011, 0b100)).notes


def test_nor_do_they_when_only_the_opponent_could_move():
    def rightwards(own, other):
        return [(start, end) for start, end in captures(own, other) if end > start]

    with pytest.raises(cg.UnsupportedGameError, match="does not change who moves"):
        cg.value(from_the_movers_side(attrs.frozen, "a", "b", rightwards)(0b10, 0b01))


@pytest.mark.parametrize("names", [("my_pawns", "their_pawns"), ("own", "other"), ("me", "you")])
def test_nor_when_the_turn_also_sets_the_direction(names):
    @attrs.frozen
    class Pawns(from_the_movers_side(attrs.frozen, *names)):
        def generate_moves(self):
            return [(a, b) for a, b in super().generate_moves() if (b > a) == (self.turn is LEFT)]

    with pytest.raises(cg.UnsupportedGameError, match=f"`{names[1]}` changes hands"):
        cg.value(Pawns(0b01, 0b10))


def test_a_partizan_game_has_a_value_where_the_players_happen_to_be_alike():
    def make():
        @attrs.frozen
        class Coins(cg.State[int]):
            coins: int
            most: int = 3
            turn: cg.Player = LEFT

            def generate_moves(self):
                if not self.coins:
                    return []
                return [n for n in (1, self.most if self.turn is LEFT else 2) if n <= self.coins]

            def apply(self, move):
                return Coins(self.coins - move, self.most, self.turn.other)

        return Coins

    assert [str(cg.value(make()(coins))) for coins in (0, 1)] == ["0", "*"]


def test_the_same_moves_with_other_effects_are_partizan():
    @attrs.frozen
    class Paint(cg.State[int]):
        cells: tuple
        turn: cg.Player = LEFT

        def generate_moves(self):
            return [n for n, cell in enumerate(self.cells) if cell is None]

        def apply(self, move):
            return Paint((*self.cells[:move], self.turn, *self.cells[move + 1 :]), self.turn.other)

    assert cg.value(Paint((None,) * 3)) == cg.Value("*")
