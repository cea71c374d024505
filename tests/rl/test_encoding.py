"""Arrays and actions, against the games' own rules."""

import dataclasses
import itertools
import os
import pickle
import random
import subprocess
import sys
from collections import defaultdict

import attrs
import numpy as np
import pytest

import combgames as cg
from combgames import rl
from combgames.games.built_in import built_in_games
from tests.games_for_tests import every_state
from tests.rl.games import STARTS, Chomp, Row

EACH = pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)


def some_states(start, games=2):
    players = cg.RandomMove(), cg.RandomMove()
    return [s for n in range(games) for s in cg.play(start, *players, seed=n, max_plies=40).states]


def test_every_built_in_game_is_among_the_starts():
    assert set(built_in_games()) <= {type(start) for start in STARTS.values()}


@EACH
def test_legal_moves_and_actions_match_one_to_one(start):
    encoding = pickle.loads(pickle.dumps(rl.encoding(start)))
    rl.check_encoding(encoding, positions=40)
    for state in some_states(start)[::4]:
        seen, mask = encoding.observe(state), encoding.mask(state)
        assert (seen.shape, mask.shape) == (encoding.shape, (encoding.actions,))
        assert set(np.unique(seen)) <= {0, 1}
        moves = [encoding.move(state, action) for action in np.flatnonzero(mask)]
        assert sorted(map(repr, moves)) == sorted(map(repr, state.legal_moves()))
        in_order = [encoding.move(state, action) for action in encoding._legal_actions(state)[:20]]
        assert in_order == list(state.legal_moves()[:20])
        for move in moves[:3]:
            assert encoding.move(state, encoding.action(state, state.format_move(move))) == move


@pytest.mark.parametrize(
    ("start", "classes"),
    [
        (cg.TicTacToe(), 765),  # published
        (cg.Nim([2, 3, 3]), 19),  # the multisets of three sizes up to 3, but for 3, 3, 3
        (cg.TicTacToe(2, 3, k=3), None),
        (cg.Hex(2, swap=True), None),
        (cg.Domineering(3, 4), None),
        (cg.Octal.kayles([6]), None),
        (cg.Kalah(2, 3), None),
        (cg.ToadsAndFrogs("TT..FF"), None),
        (cg.Hackenbush("BRG", "RBG"), None),
        (Chomp((3, 3, 3)), 13),  # as many as it has keys
        (Row((None,) * 3), 7),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_table_by_canonical_form_never_mixes_up_two_moves(start, classes):
    """What a Q-table needs: one entry always leads to one entry."""
    encoding, states = rl.encoding(start), every_state(start)
    forms = {state: encoding.canonical(state) for state in states}
    leads_to = defaultdict(set)
    for state, (key, permutation) in forms.items():
        for move in state.legal_moves():
            entry = key, permutation[encoding.action(state, move)]
            leads_to[entry].add(forms[state.play(move)][0])
    assert all(len(keys) == 1 for keys in leads_to.values())
    assert classes in (None, len({key for key, _ in forms.values()}))


@attrs.frozen
class Doors(cg.State[str]):
    """Either door takes a counter. The lucky one gives another turn, and moves if it is used."""

    counters: int = 4
    lucky: str = "left"
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return ["left", "right"] if self.counters else []

    def apply(self, move):
        if move != self.lucky:
            return Doors(self.counters - 1, self.lucky, self.turn.other)
        return Doors(self.counters - 1, "right" if move == "left" else "left", self.turn)

    def key(self):
        return self.counters


def test_a_symmetry_tells_a_move_that_keeps_the_turn_from_one_that_does_not():
    encoding, entries = rl.encoding(Doors()), defaultdict(set)
    for state in every_state(Doors()):
        key, permutation = encoding.canonical(state)
        for move in state.legal_moves():
            entries[key, permutation[encoding.action(state, move)]].add(move == state.lucky)
    assert [len(keeps_turn) for keeps_turn in entries.values()] == [1] * 8


def test_positions_with_one_key_but_unlike_moves_are_no_symmetry():
    class Heaps(Chomp):
        def key(self):
            return sum(attrs.astuple(self)[0])

        def apply(self, move):
            return Heaps(*attrs.astuple(super().apply(move), recurse=False))

    encoding = rl.encoding(Heaps((3, 3, 3)))
    for state in every_state(Heaps((3, 3, 3))):
        for _, permutation in encoding.symmetries(state):
            assert sorted(permutation) == list(range(encoding.actions))


@dataclasses.dataclass(frozen=True)
class Word(cg.State[int]):
    """The first player drops one letter, and the second one or two."""

    letters: str = "abcde"
    turn: cg.Player = cg.Player.FIRST
    note: int = dataclasses.field(default=0, compare=False)

    def generate_moves(self):
        return range(1, min(self.turn.value + 1, len(self.letters)) + 1)

    def apply(self, move):
        return Word(self.letters[:-move], self.turn.other, self.note + 1)


def test_the_facts_of_a_users_game_are_its_letters_and_whose_turn_it_is():
    encoding = rl.encoding(Word())
    # Five letters in place, "a" and "" whole, "turn is the mover", and each player's turn.
    assert encoding.shape == (10,)
    assert encoding.observe(Word(note=9)).tolist() == [1] * 7 + [0] * 3
    views = {encoding.observe(state).tobytes() for state in every_state(Word())}
    assert len(views) == len(every_state(Word()))


def test_a_field_that_equality_ignores_is_no_fact():
    @attrs.frozen
    class Noted(Doors):
        note: int = attrs.field(default=0, eq=False)

        def apply(self, move):
            return Noted(*attrs.astuple(super().apply(move)), self.note + 1)

    assert rl.encoding(Noted()).shape == rl.encoding(Doors()).shape


@pytest.mark.parametrize(
    ("start", "other"),
    [
        (Word(), Word("abcdx")),
        (Word("ab"), Word("ab", cg.Player.SECOND)),
        (cg.Nim([3]), cg.Nim([1, 1])),
        (cg.Nim([3]), cg.Nim([3], misere=True)),
        (cg.Subtraction(9, [1, 2]), cg.Subtraction(9, [1, 3])),
        (cg.Subtraction(9), cg.Subtraction(9, misere=True)),
        (cg.Octal("0.77", [4]), cg.Octal("0.07", [4])),
        (cg.Sum(cg.Nim([2]), cg.Nim([2])), cg.Sum(cg.Nim([2]), cg.Nim([3]))),
        (cg.Sum(cg.Nim([2]), cg.Nim([2])), cg.Sum(cg.Nim([2]))),
    ],
)
def test_a_position_from_another_game_is_refused(start, other):
    with pytest.raises(cg.ArgumentError, match="does not fit"):
        rl.encoding(start).mask(other)


def test_a_users_game_in_a_sum_is_encoded_for_either_player_moving_twice():
    start = cg.Sum(Word("ab"), cg.Nim([2]))
    encoding = rl.encoding(start)
    for state in every_state(start):
        assert encoding.mask(state).sum() == len(state.legal_moves())


@pytest.mark.parametrize(
    ("start", "count"), [(cg.ConnectFour(), 2), (cg.TicTacToe(4), 8), (cg.Hex(4), 2)]
)
def test_a_game_played_through_a_symmetry_shows_its_image(start, count):
    encoding = rl.encoding(start)
    record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=3, max_plies=6)
    images = encoding.symmetries(record.state)
    assert len(images) == count
    for seen, permutation in images:
        twin = start
        for state, move in zip(record.states, record.moves, strict=False):
            twin = twin.play(encoding.move(twin, permutation[encoding.action(state, move)]))
        assert np.array_equal(encoding.observe(twin), seen)


def ones(state):
    return np.argwhere(rl.encoding(state).observe(state)).tolist()


@pytest.mark.parametrize(
    ("state", "shape", "actions", "places", "move", "action"),
    [
        (cg.TicTacToe(2, 3).play("1 2"), (2, 3, 2), 6, [[0, 1, 1]], "2 1", 3),
        (cg.ConnectFour().play("1").play("3"), (6, 7, 2), 7, [[5, 0, 0], [5, 2, 1]], "7", 6),
        (cg.Othello(4), (4, 4, 2), 17, [[1, 1, 1], [1, 2, 0], [2, 1, 0], [2, 2, 1]], "a2", 4),
        (cg.Hex(3).play("b1"), (3, 3, 2), 9, [[1, 0, 1]], "c2", 7),
        (cg.Hex(2, swap=True), (2, 2, 3), 5, [], "b1", 1),
        (cg.Nim([5, 2]), (2, 3), 10, [[0, 0], [0, 2], [1, 1]], "2 2", 6),
        (cg.Subtraction(6, [2, 5, 9]), (1, 3), 2, [[0, 0], [0, 1]], "5", 1),
        (cg.Octal.kayles([4]), (4, 3), 36, [[0, 0]], "1 2 1", 7),
        (cg.ToadsAndFrogs("T.F.").play("1"), (1, 4, 2), 4, [[0, 1, 0], [0, 2, 1]], "3", 1),
        (cg.Hackenbush("BG", turn=cg.Player.SECOND), (2, 3), 2, [[0, 1], [1, 2]], "2", 1),
        (cg.Domineering.from_diagram("#./#."), (2, 2, 2), 4, [[0, 1, 0], [1, 1, 0]], "1 2", 1),
        (cg.Sum(cg.Nim([2]), cg.Nim([1])), (3,), 3, [[0], [2]], "2: 1 1", 2),
        (cg.Checkers("english", "B:WK32:B1"), (8, 8, 4), 1536, [[0, 1, 3], [7, 6, 0]], "1-5", 1019),
        (Row((None, None)), (9,), 2, [[0], [1], [2], [3]], "1", 1),
    ],
    ids=lambda value: type(value).__name__,
)
def test_the_documented_layouts_never_change(state, shape, actions, places, move, action):
    encoding = rl.encoding(state)
    assert (encoding.shape, encoding.actions) == (shape, actions)
    assert (ones(state), encoding.action(state, move)) == (places, action)


@pytest.mark.parametrize("variant", cg.VARIANTS)
def test_in_checkers_either_side_starts_at_the_bottom(variant):
    start = cg.Checkers(variant)
    encoding = rl.encoding(start)
    for state in start, start.play(start.legal_moves()[0]):
        seen = encoding.observe(state)
        assert (seen[-1, :, 0].sum(), seen[0, :, 2].sum()) == (start.size // 2,) * 2


def test_two_captures_with_the_same_ends_have_two_actions():
    state = cg.Checkers("english", "B:W6,7,14,15:B2")
    encoding = rl.encoding(state)
    actions = [encoding.action(state, move) for move in ("2x9x18", "2x11x18")]
    assert sorted(actions) == [30 * 32 + 14, 32 * 32]


def test_a_users_layout_is_the_same_in_every_process():
    program = """
import attrs, combgames as cg
@attrs.frozen
class Words(cg.State):
    left: frozenset = frozenset(["ant", "bee", "cat", "dog"])
    turn: cg.Player = cg.Player.FIRST
    def generate_moves(self): return sorted(self.left)
    def apply(self, move): return Words(self.left - {move}, self.turn.other)
print(cg.rl.encoding(Words()).observe(Words().play("bee")))
"""
    for seed in "12":
        command = [sys.executable, "-c", program]
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        assert subprocess.check_output(command, env=environment, text=True) == "[1 0 1 1 1 0 1]\n"


@pytest.mark.parametrize(
    "start", [cg.Nim([10**12]), cg.Octal.kayles([10**9]), cg.Subtraction(10**9, range(1, 10**8))]
)
def test_too_many_actions_are_refused_at_once(start):
    with pytest.raises(cg.UnsupportedGameError, match="limits are 100,000"):
        rl.encoding(start)


@pytest.mark.parametrize("limit", ["MAX_POSITIONS", "MAX_MOVES"])
def test_a_large_users_game_is_told_what_to_pass(limit, monkeypatch):
    monkeypatch.setattr(f"combgames.rl.users_games.{limit}", 50)
    with pytest.raises(cg.UnsupportedGameError, match="observe=, actions=, action="):
        rl.encoding(Row((None,) * 7))


def test_wrong_states_moves_and_actions_are_named():
    state = cg.TicTacToe().play("2 2")
    encoding = rl.encoding(state)
    for other in cg.TicTacToe(4), cg.TicTacToe(k=2), cg.Nim([3]):
        with pytest.raises(cg.ArgumentError, match="does not fit"):
            encoding.observe(other)
    with pytest.raises(cg.ArgumentError, match="does not fit"):
        rl.encoding(cg.Nim([3])).mask(cg.Nim([4]))
    with pytest.raises(cg.IllegalMoveError, match=r"^that cell is taken"):
        encoding.action(state, cg.Cell(1, 1))
    with pytest.raises(cg.IllegalMoveError, match="action 4 is not legal"):
        encoding.move(state, 4)
    for action in -1, 9, 1.0, True, None:
        with pytest.raises(cg.ArgumentError, match="the action must be"):
            encoding.move(state, action)


def see(state):
    return [0 if cell is None else 1 if cell is state.turn else -1 for cell in state.cells]


CALLS = itertools.count()
OWN = {
    "observe": see,
    "actions": 4,
    "action": lambda state, move: move,
    "symmetries": lambda state: [(see(state)[::-1], [3, 2, 1, 0])],
}


def test_an_encoding_of_ones_own():
    encoding = rl.encoding(Row(), **OWN)
    rl.check_encoding(encoding)
    assert encoding.observe(Row().play(0)).tolist() == [-1, 0, 0, 0]
    assert encoding.canonical(Row().play(0))[0] == encoding.canonical(Row().play(3))[0]


def test_minus_zero_makes_the_same_key_as_zero():
    def signed(state):
        return np.array([cell is not None for cell in state.cells]) * [1.0, -1.0][state.turn.value]

    encoding = rl.encoding(Row(), **OWN | {"observe": signed, "symmetries": None})
    assert encoding.canonical(Row())[0] == encoding.canonical(Row(turn=cg.Player.SECOND))[0]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"action": lambda state, move: move // 2}, "both have the action"),
        ({"action": lambda state, move: move + 1}, "at most 3"),
        ({"action": lambda state, move: {}[move]}, "it raised KeyError"),
        ({"observe": lambda state: [abs(x) for x in see(state)]}, "leaves something out"),
        ({"observe": lambda state: [2 * x for x in see(state)]}, "bounds="),
        ({"observe": lambda state: [0, *filter(None, see(state))], "symmetries": None}, "shape"),
        ({"observe": lambda state: [random.random()] * 4}, "another array each time"),
        ({"observe": lambda state: None}, "array of numbers"),
        ({"symmetries": lambda state: [(see(state)[::-1], range(4))]}, "permutation is wrong"),
        ({"symmetries": lambda state: [(see(state), [0, 0, 1, 2])]}, "each of the 4 actions once"),
        (
            {
                "action": lambda state, move: next(CALLS) % 3 * 4 + move,
                "actions": 12,
                "symmetries": None,
            },
            "another number",
        ),
        ({"action": None}, "needs observe="),
        ({"bounds": (1, 0)}, "the lower first"),
    ],
)
def test_the_checker_finds_the_usual_slips(slip, message):
    with pytest.raises(cg.ArgumentError, match=message):
        rl.check_encoding(rl.encoding(Row(), **OWN | slip))


@pytest.mark.parametrize("game", [cg.ConnectFour(), cg.Kalah(), cg.Breakthrough(6, 6)])
def test_a_misere_game_has_the_games_own_arrays(game):
    own, misere = rl.encoding(game), rl.encoding(cg.Misere(game))
    rl.check_encoding(misere, positions=10)
    state = game.play(game.legal_moves()[0])
    assert np.array_equal(misere.observe(cg.Misere(state)), own.observe(state))
    assert np.array_equal(misere.mask(cg.Misere(state)), own.mask(state))
    assert misere.canonical(cg.Misere(state))[0] == own.canonical(state)[0]
    with pytest.raises(cg.ArgumentError, match="does not fit"):
        misere.observe(state)


@pytest.mark.parametrize("rule", [{"forced_capture": True}, {"multi_jump": True}, {"goal_rows": 1}])
def test_an_encoding_of_mini_checkers_is_for_its_own_rules(rule):
    encoding = rl.encoding(cg.MiniCheckers(**rule))
    assert encoding.mask(pickle.loads(pickle.dumps(cg.MiniCheckers(**rule)))).any()
    with pytest.raises(cg.ArgumentError, match="does not fit"):
        encoding.mask(cg.MiniCheckers())
