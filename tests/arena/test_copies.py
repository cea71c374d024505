"""Each game's copy of a bot is cheap, and still its own."""

import copy
import functools
import pickle
from collections import Counter, defaultdict
from types import SimpleNamespace

import attrs
import numpy as np
import pytest

import combgames as cg
from combgames.arena.copies import Original
from tests.arena.bots import first_move
from tests.games_for_tests import Squares

REBUILT = Counter()


class Dear(Squares):
    def __reduce__(self):
        REBUILT["states"] += 1
        return Dear, (self.counters, self.turn)


class Keeper(cg.Strategy):
    def __init__(self, data):
        self.data = data

    def choose(self, state, rng=None):
        return first_move(state, rng)


@pytest.mark.parametrize("entry", [1, (np.float32(0.5), "a"), [0.5], {1: 0.5}])
@pytest.mark.parametrize("wrap", [lambda bot: bot, lambda bot: functools.partial(bot.choose)])
def test_the_states_in_a_table_are_never_rebuilt(entry, wrap):
    bot = Keeper({Dear(n): copy.copy(entry) for n in range(50)})
    REBUILT.clear()
    cg.tournament(Squares(5), {"a": wrap(bot), "b": first_move}, games=10)
    assert REBUILT["states"] == 0


def test_a_table_of_values_is_not_gone_through_for_each_game(monkeypatch):
    start = cg.TicTacToe()
    table = {(start.play(move), n): move for move in start.legal_moves() for n in range(100)}
    original = Original(Keeper(table), "bot", (cg.State, cg.Cell))
    monkeypatch.setattr(cg.Cell, "__reduce__", None)
    first, second = original.copy().data, original.copy().data
    assert first == second == table
    assert first is not second
    assert all(a is b for a, b in zip(first, table, strict=True))


class Scratch(cg.State):
    """A bot's own board, which it changes in place."""

    def __init__(self):
        self.seen = []

    generate_moves = apply = None


@attrs.frozen
class Frozen:
    seen: list


@pytest.mark.parametrize(
    ("data", "memory"),
    [
        ([1, 2], lambda data: data),
        ({1: [1]}, lambda data: data[1]),
        ({1: (0, [1])}, lambda data: data[1][1]),
        (defaultdict(list), lambda data: data[1]),
        ([SimpleNamespace(seen=[])], lambda data: data[0].seen),
        ([Frozen([])], lambda data: data[0].seen),
        ([Scratch()], lambda data: data[0].seen),
        ([bytearray()], lambda data: data[0]),
    ],
)
def test_no_copy_sees_what_another_remembered(data, memory):
    original = Original(Keeper(data), "bot", (cg.State, int))
    before = list(memory(copy.deepcopy(data)))
    for _ in range(2):
        memory(original.copy().data).append(7)
    assert list(memory(original.copy().data)) == before


def test_a_table_with_two_names_is_still_one_table_after_a_journey():
    table = {Squares(1): 1}
    original = Original(Keeper([table, table]), "bot", (cg.State, int))
    for bot in original.copy(), pickle.loads(pickle.dumps(original)).copy():
        assert bot.data[0] is bot.data[1] is not table
        assert bot.data[0] == table


def test_a_bot_may_ask_to_be_shared():
    class Shared(Keeper):
        def __deepcopy__(self, memo):
            return self

    bot = Shared({})
    assert Original(bot, "bot", ()).copy() is bot
