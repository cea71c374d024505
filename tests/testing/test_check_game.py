import dataclasses
import itertools
import pickle
import random
import subprocess
import sys

import attrs
import pytest

import combgames as cg
from combgames.testing import GameCheckError, check_game
from tests.games_for_tests import Corridor, Graph, Squares

FIRST, SECOND = cg.Player


@attrs.frozen
class Pile(cg.State[int]):
    """A lawful game, which the tests break one hook at a time."""

    counters: int = 10
    turn: cg.Player = FIRST

    def generate_moves(self):
        return [take for take in (1, 2, 3) if take <= self.counters]

    def apply(self, move):
        return attrs.evolve(self, counters=self.counters - move, turn=self.turn.other)


def failure(start, **options):
    with pytest.raises(GameCheckError) as caught:
        check_game(start, **options)
    return caught.value


def broken(at=4, **hooks):
    """The class of Pile, with hooks that go wrong when `at` counters are left."""

    def hook(name):
        def method(self, *arguments):
            chosen = hooks[name] if self.counters == at else getattr(Pile, name)
            return chosen(self, *arguments)

        method.__name__ = name
        return method

    return type("Broken", (Pile,), {name: hook(name) for name in hooks})


def mutate(self, move):
    object.__setattr__(self, "counters", self.counters - move)
    return self


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"apply": mutate}, r"apply\(1\) changed the state"),
        ({"apply": lambda s, move: None}, "returned None"),
        ({"apply": lambda s, move: Pile(random.random())}, "two unequal states"),
        ({"apply": lambda s, move: 1 // (move - 2) and s}, r"apply\(2\) raised ZeroDivisionError"),
        ({"generate_moves": lambda s: [1, 2, 1]}, "1 is listed twice"),
        ({"generate_moves": lambda s: random.sample(range(50), 50)}, "order that the position"),
        ({"generate_moves": lambda s: {1, 2}}, "returned a set"),
        ({"generate_moves": lambda s: None}, "returned None"),
        ({"generate_moves": lambda s: [[1]]}, "a move is hashable"),
        ({"generate_moves": lambda s: [object()]}, "class of moves needs @attrs.frozen"),
        ({"format_move": lambda s, move: "take"}, "1 and 2 are both written 'take'"),
        ({"format_move": lambda s, move: move}, "Return text"),
        ({"parse_move": lambda s, text: 1}, "written '2', which is read as 1"),
        ({"play": lambda s, move: s}, "give different states"),
        ({"ending": lambda s: FIRST}, r"ending\(\) returned Player.FIRST"),
        ({"ending": lambda s: cg.Outcome(0, "won")}, "a Player or None as the winner"),
        ({"generate_moves": lambda s: [], "when_stuck": lambda s: None}, r"when_stuck\(\) ret"),
        ({"is_terminal": lambda s: True}, r"is_terminal\(\) is True"),
        ({"player_name": lambda s, player: "Sam"}, "a name of its own"),
        ({"evaluate": lambda s: float("nan")}, r"evaluate\(\) returned nan"),
        ({"count_captures": lambda s, move: None}, "Return 0 or more"),
        ({"why_illegal": lambda s, move: f"{move + 1}"}, "whatever a player typed"),
        ({"why_illegal": lambda s, move: None}, "Return text in every case"),
        ({"key": lambda s: [4]}, "cannot be looked up"),
        ({"picture": lambda s: "<svg/>"}, "Return a Picture"),
        ({"clicks": lambda s, move: move[0]}, r"clicks\(1\) raised TypeError"),
    ],
)
def test_each_fault_is_found_by_the_shortest_way(hooks, message):
    start = broken(**hooks)()
    with pytest.raises(GameCheckError, match=message) as caught:
        check_game(start)
    assert caught.value.moves == (3, 3)
    assert start.counters == 10


def test_the_whole_message():
    error = failure(broken(generate_moves=lambda s: [1, 1])())
    assert str(error).splitlines() == [
        "Broken breaks a law after 2 moves.",
        "  Start:    Broken(counters=10, turn=Player.FIRST)",
        "  Moves:    ['3', '3']",
        "  Position: Broken(counters=4, turn=Player.FIRST)",
        "  Fault:    The move 1 is listed twice.",
        "  Advice:   List each move once.",
    ]
    assert isinstance(error, AssertionError)
    assert isinstance(error, cg.GameError)
    assert pickle.loads(pickle.dumps(error)).moves == (3, 3)


def test_a_crash_keeps_its_traceback():
    assert isinstance(failure(broken(evaluate=lambda s: 1 / 0)()).__cause__, ZeroDivisionError)


def test_the_start_survives_an_apply_that_mutates():
    start = broken(at=10, apply=mutate)()
    assert failure(start).moves == ()
    assert start.counters == 10


def test_a_fault_beyond_the_nearest_positions_is_shortened():
    error = failure(broken(at=0, when_stuck=lambda s: None)(90), positions=40)
    assert sum(error.moves) == 90
    assert all(one + other > 3 for one, other in itertools.pairwise(error.moves))


def test_moves_that_do_not_matter_are_cut_out():
    @attrs.frozen
    class Tally(cg.State):
        played: tuple = ()
        turn: cg.Player = FIRST

        def generate_moves(self):
            return [0, 0] if self.played.count(7) == 5 else range(10)

        def apply(self, move):
            return Tally((*self.played, move), self.turn.other)

    assert failure(Tally()).moves == (7,) * 5


def test_moves_that_never_stop_coming():
    error = failure(broken(at=10, generate_moves=lambda s: itertools.count())())
    assert "may never stop" in str(error)


class Rules(cg.State):
    def generate_moves(self):
        return [0] if len(self.board) < 3 else []

    def apply(self, move):
        return type(self)([*self.board, move], self.turn.other)


class Undecorated(Rules):
    board: tuple = ()
    turn: cg.Player = FIRST


class Plain(Rules):
    def __init__(self, board=(), turn=FIRST):
        self.board, self.turn = board, turn


@attrs.define
class Thawed(Rules):
    board: tuple = ()
    turn: cg.Player = FIRST


@attrs.frozen
class Listed(Rules):
    board: tuple = ()
    turn: cg.Player = FIRST


@attrs.frozen
class Turnless(Rules):
    board: tuple = ()


@pytest.mark.parametrize(
    ("start", "plies", "message"),
    [
        (Undecorated(), 0, "@attrs.frozen"),
        (Plain(), 0, "Plain is not frozen"),
        (Thawed(), 0, "Thawed is not frozen"),
        (Listed(((1,), {2})), 0, "Use a frozenset"),
        (Listed(), 1, "The field board holds a list"),
        (Listed(turn=1), 0, "Its turn is 1"),
        (Turnless(), 0, "Its turn is missing"),
    ],
)
def test_a_state_that_is_no_value(start, plies, message):
    error = failure(start)
    assert message in str(error)
    assert len(error.moves) == plies


def test_a_field_left_out_of_equality():
    @attrs.frozen
    class NoRepeats(Pile):
        last: int = attrs.field(default=0, eq=False)

        def generate_moves(self):
            return [take for take in Pile.generate_moves(self) if take != self.last]

        def apply(self, move):
            return attrs.evolve(Pile.apply(self, move), last=move)

    assert "leave none out of equality" in str(failure(NoRepeats()))


@pytest.mark.parametrize(
    ("hooks", "message"),
    [
        ({"generate_moves": lambda s: [1 + s.turn.value]}, r"the moves are \(\d,\) in one case"),
        ({"apply": lambda s, move: attrs.evolve(s, counters=0)}, "the same player moves again"),
        ({"ending": lambda s: cg.Outcome(FIRST, "four")}, "won for the mover in"),
        ({"apply": lambda s, move: Pile(s.turn.value, s.turn.other)}, "matters who plays 1"),
    ],
)
def test_a_false_claim_to_be_impartial(hooks, message):
    game = broken(**hooks)
    check_game(game())
    game.impartial = True
    with pytest.raises(GameCheckError, match=f"declared impartial.*{message}"):
        check_game(game())


def test_an_impartial_game_may_keep_its_winner_in_a_field():
    @attrs.frozen
    class Remembers(Pile):
        impartial = True
        winner: cg.Player | None = None

        def apply(self, move):
            winner = self.turn if move == self.counters else None
            return attrs.evolve(Pile.apply(self, move), winner=winner)

        def ending(self):
            return self.winner and cg.Outcome(self.winner, "took the last one")

    assert check_game(Remembers()).exhaustive


@pytest.mark.parametrize("key", [lambda s: s.counters // 2, lambda s: min(s.counters, 8)])
def test_a_key_that_joins_different_games(key):
    assert "shares the key" in str(failure(type("Keyed", (Pile,), {"key": key})()))


def test_a_key_that_forgets_the_turn_of_a_partizan_game():
    hooks = {"key": lambda s: s.counters, "when_stuck": lambda s: cg.Outcome(FIRST, "always")}
    assert "shares the key" in str(failure(type("Keyed", (Pile,), hooks)()))


def test_a_key_may_miss_some_symmetries():
    hooks = {"key": lambda s: s.counters if s.counters % 2 else s}
    assert check_game(type("Keyed", (Pile,), hooks)()).exhaustive


def test_the_report_of_a_lawful_game():
    report = check_game(Corridor(5))
    assert repr(report) == "Corridor obeys the laws in 6 positions, which is all of them."
    assert not check_game(Squares(10_000), positions=30).exhaustive
    assert check_game(Squares(500), positions=50) == check_game(Squares(500), positions=50)


def test_a_frozen_dataclass_is_a_value_too():
    @dataclasses.dataclass(frozen=True)
    class Countdown(cg.State):
        left: int
        turn: cg.Player = FIRST

        def generate_moves(self):
            return ["tick"] * (self.left > 0)

        def apply(self, move):
            return Countdown(self.left - 1)

    assert "The turn never passed" in check_game(Countdown(3)).notes[0]


def test_endless_games():
    report = check_game(Corridor(-1), positions=100, max_plies=30)
    assert report.notes == ("2 of 2 random games had not ended after 30 plies.",)
    assert check_game(Graph(((FIRST, (1,), None), (SECOND, (0, 1), None)))).positions == 2


def test_enormous_lists_of_moves():
    hooks = {"generate_moves": lambda s: range(1, s.counters + 1), "impartial": True}
    huge = type("Huge", (Pile,), hooks)(10**18)
    for start in (huge, cg.Sum(huge, cg.Nim([10**17, 5]))):
        assert "over 1,000 moves" in check_game(start, positions=10, max_plies=5).notes[-1]


def test_wrong_arguments():
    with pytest.raises(cg.ArgumentError, match="call the class"):
        check_game(Pile)
    with pytest.raises(cg.ArgumentError, match="positions must be at least 1"):
        check_game(Pile(), positions=0)


def test_it_needs_neither_pytest_nor_hypothesis():
    program = """
import sys
sys.modules.update(pytest=None, hypothesis=None)
import combgames as cg
from combgames.testing import *
print(check_game(cg.Nim([1])))
states(cg.Nim([1]))
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "Nim obeys the laws" in run.stdout
    assert "install combgames with its 'hypothesis' extra" in run.stderr


@attrs.frozen
class Misspelt(cg.State[int]):
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return []

    def apply(self, move):
        return self

    def whenstuck(self):
        return cg.Outcome(None)


def test_lawful_slips_get_a_note():
    over, misspelt = check_game(Misspelt()).notes
    assert "over at the start" in over
    assert misspelt == "whenstuck is not a hook: should it be when_stuck?"


def test_a_hook_that_asks_whether_the_game_is_over_gets_advice():
    @attrs.frozen
    class Circular(Misspelt):
        def generate_moves(self):
            return [] if self.is_terminal() else [1]

    with pytest.raises(GameCheckError, match="must not call legal_moves, is_terminal"):
        check_game(Circular())
