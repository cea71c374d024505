import functools
import itertools
import pickle
import random
from xml.etree import ElementTree

import attrs
import numpy as np
import pytest
from hypothesis import given, strategies as st

import combgames as cg
from tests.arena.bots import Counting, crashes, first_move
from tests.games_for_tests import Corridor, Graph, Squares, every_state

FIRST, SECOND = cg.Player
LATE = cg.TicTacToe.from_diagram("X../.O./..X")


@functools.cache
def minimax(state):
    """The value for the first player, worked out apart from the solver."""
    if state.is_terminal():
        return {FIRST: 1, None: 0, SECOND: -1}[state.outcome().winner]
    best = max if state.turn is FIRST else min
    return best(minimax(state.play(move)) for move in state.legal_moves())


def check(mistake):
    state = mistake.state
    keep = [move for move in state.legal_moves() if minimax(state.play(move)) == minimax(state)]
    words = ["draw", "win", "loss"] if state.turn is FIRST else ["draw", "loss", "win"]
    assert list(mistake.better) == keep
    assert mistake.move not in keep
    assert mistake.before == words[minimax(state)]
    assert mistake.after == words[minimax(state.play(mistake.move))]
    assert mistake.record.state == state


@pytest.fixture(scope="module")
def naive():
    return cg.grade(first_move, cg.TicTacToe())


def test_the_first_free_cell_makes_1869_mistakes_in_4520_positions(naive):
    assert (len(naive.mistakes), naive.positions, naive.unknown) == (1869, 4520, 0)
    assert (naive.sampled, naive.varies, naive.perfect) == (False, False, False)
    assert "first_move made 1,869 mistakes in the game's 4,520 positions" in str(naive)
    for mistake in naive.mistakes:
        check(mistake)
    choices = [len(mistake.state.legal_moves()) for mistake in naive.mistakes]
    assert choices == sorted(choices)


def test_the_games_that_beat_it_are_real_and_shortest(naive):
    for player, seat, plies in (FIRST, naive.as_first, 6), (SECOND, naive.as_second, 5):
        record = seat.record
        assert (seat.beaten, record.plies, record.outcome().winner) == (True, plies, player.other)
        for state, move in zip(record.states, record.moves, strict=False):
            assert state.turn is not player or move == first_move(state, None)


def test_perfect_makes_none():
    result = cg.grade(cg.Perfect(), cg.TicTacToe())
    assert (result.mistakes, result.positions, result.perfect) == ((), 4520, True)
    assert result.as_first.beaten is result.as_second.beaten is False


@st.composite
def graphs(draw):
    """Games with no cycles, in which a player may move twice."""
    size = draw(st.integers(2, 9))
    nodes = []
    for at in range(size):
        later = st.sets(st.integers(at + 1, size - 1), min_size=not at) if at + 1 < size else None
        moves = () if later is None else tuple(sorted(draw(later)))
        turn, winner = (draw(st.sampled_from([FIRST, SECOND, *more])) for more in ([], [None]))
        nodes.append((turn, moves, winner))
    return Graph(tuple(nodes))


@given(graphs())
def test_agrees_with_brute_force_on_any_game(start):
    def reachable(state):
        moves = state.legal_moves()
        return {state}.union(*(reachable(state.play(m)) for m in moves)) if moves else set()

    def can_lose(state, seat):
        if state.is_terminal():
            return state.outcome().winner is seat.other
        moves = state.legal_moves()[: 1 if state.turn is seat else None]
        return any(can_lose(state.play(move), seat) for move in moves)

    result = cg.grade(first_move, start)
    wrong = {s for s in reachable(start) if minimax(s.play(first_move(s, None))) != minimax(s)}
    assert result.positions == len(reachable(start))
    assert {mistake.state for mistake in result.mistakes} == wrong
    for mistake in result.mistakes:
        check(mistake)
    assert result.as_first.beaten is can_lose(start, FIRST)
    assert result.as_second.beaten is can_lose(start, SECOND)


def test_among_equally_simple_mistakes_the_smallest_heap_and_then_the_nearest_come_first():
    heaps = [m.state.heap for m in cg.grade(first_move, cg.Subtraction(20, [1, 2])).mistakes]
    assert heaps == sorted(heaps)
    assert set(heaps) == set(range(2, 21, 3))
    order = [
        (len(m.state.legal_moves()), m.record.plies)
        for m in cg.grade(first_move, Squares(30)).mistakes
    ]
    assert order == sorted(order)


def test_losing_a_lost_game_is_no_mistake():
    result = cg.grade(cg.OptimalSubtraction(), cg.Subtraction.matches())
    assert (result.perfect, result.as_first.beaten, result.as_second.beaten) == (True, True, False)
    assert "Even perfect play loses" in result.as_first.reason


@pytest.mark.parametrize(
    ("bot", "cause"),
    [(crashes, "raised KeyError: 'no plan'"), (lambda s, rng: 3, "returned 3: 3 is not a legal")],
)
def test_a_crash_or_an_illegal_move_is_a_mistake_with_its_cause(bot, cause):
    result = cg.grade(bot, Squares(5))
    assert len(result.mistakes) == result.positions == 6
    assert all(m.move is None and m.better and m.error.startswith(cause) for m in result.mistakes)
    assert (result.as_first.beaten, result.as_first.record.plies) == (True, 0)
    assert cause in result.as_second.reason


def test_a_sample_is_seeded_and_says_so():
    def sampled(seed):
        return cg.grade(first_move, cg.TicTacToe(), max_positions=4519, sample=50, seed=seed)

    result = sampled(1)
    assert (result.sampled, result.positions) == (True, 50)
    assert "in a sample of 50 positions" in str(result)
    assert result == sampled(1) != sampled(2)
    for mistake in result.mistakes:
        check(mistake)
    assert not cg.grade(first_move, Corridor(9), max_positions=9).sampled


def test_enormous_lists_of_moves_are_never_listed():
    start = cg.Nim([10**17, 10**17 + 5])
    result = cg.grade(first_move, start, sample=20)
    assert result.mistakes
    for mistake in result.mistakes:
        assert len(set(mistake.state.play(mistake.better[0]).heaps)) == 1
    clean = cg.grade(cg.XorNim(), start, sample=20)
    assert (clean.mistakes, clean.perfect, clean.as_first.beaten) == ((), None, None)


def test_what_cannot_be_solved_is_never_counted_as_correct():
    result = cg.grade(first_move, Corridor(-1), max_positions=10, sample=5, nodes=100)
    assert (result.positions, result.unknown, result.perfect) == (0, 5, None)
    assert result.as_first.beaten is None
    assert "could not be graded" in str(result)
    some = cg.grade(cg.Perfect(), LATE, nodes=20)
    assert (some.sampled, some.perfect) == (False, None)
    assert some.unknown > 0
    everywhere = cg.grade(first_move, LATE).positions
    assert some.positions + some.unknown == everywhere
    assert f"in {some.positions} of the {everywhere} positions" in str(some)


def test_a_sample_shares_its_budget_and_comes_back_to_the_hard_positions():
    result = cg.grade(first_move, Squares(300), max_positions=0, sample=100, nodes=8000)
    assert (result.positions, result.unknown) == (100, 0)


def test_checkers_is_graded_by_its_own_draw_rules():
    """Two kings beat one, but hardly ever within four plies."""

    @functools.cache
    def minimax(state):
        if outcome := state.outcome():
            return 0 if outcome.winner is None else 1 if outcome.winner is state.turn else -1
        return max(-minimax(state.play(move)) for move in state.legal_moves())

    rules = attrs.evolve(cg.Checkers().variant, king_move_limit=4)
    start = cg.Checkers(rules, fen="B:WK23:BK10,K11")
    result = cg.grade(first_move, start)
    unfinished = [state for state in every_state(start) if not state.is_terminal()]
    spoilt = {s for s in unfinished if -minimax(s.play(s.legal_moves()[0])) < minimax(s)}
    assert (result.sampled, result.positions) == (False, len(unfinished))
    assert {mistake.state for mistake in result.mistakes} == spoilt != set()


@pytest.mark.parametrize("source", ["rng", "global", "counter"])
def test_a_bot_that_can_vary_is_never_called_perfect(source):
    calls = itertools.count()

    def lucky(state, rng):
        good = [m for m in state.legal_moves() if minimax(state.play(m)) == minimax(state)]
        if source == "counter":
            return good[next(calls) % len(good)]
        return (rng if source == "rng" else random).choice(good)

    result = cg.grade(lucky, LATE)
    assert (result.mistakes, result.varies, result.perfect) == ((), True, None)
    assert result.as_second.beaten is None


def test_more_tries_find_every_position_where_chance_can_go_wrong():
    def unlucky(state, rng):
        return min(state.legal_moves(), key=lambda m: minimax(state.play(m)) == minimax(state))

    often, once = (cg.grade(cg.RandomMove(), LATE, tries=tries) for tries in (60, 1))
    assert len(once.mistakes) < len(often.mistakes) == len(cg.grade(unlucky, LATE).mistakes)
    for mistake in often.mistakes:
        check(mistake)


def test_a_memory_is_noticed_even_if_no_move_shows_it():
    class Diarist(Counting):
        def choose(self, state, rng=None):
            self.seen.append(state)
            return first_move(state, rng)

    result = cg.grade(Diarist(), Corridor(4))
    assert (result.mistakes, result.varies, result.perfect) == ((), True, None)


def test_a_bot_with_a_memory_is_left_unchanged_and_really_loses_the_game_shown():
    bot = Counting()
    result = cg.grade(bot, LATE)
    assert (bot.seen, result.varies) == ([], True)
    record = result.as_second.record
    for state, move in zip(record.states, record.moves, strict=False):
        assert state.turn is FIRST or bot.choose(state) == move


def test_pictures_keep_names_as_text_and_a_long_game_pickles():
    def bot(state, rng):
        return 1

    bot.__name__ = "<b>&bot"
    result = cg.grade(bot, cg.Subtraction(1500, [1, 2]))
    page = ElementTree.fromstring(result._repr_svg_())
    assert "<b>&bot made" in "".join(page.itertext())
    assert "turning a win into a loss" in result.mistakes[0]._repr_svg_()
    assert pickle.loads(pickle.dumps(result)).mistakes[0].record.state.heap == 2


def test_numpys_scalars_give_the_same_grade():
    options = {"max_positions": 100, "sample": 100, "tries": 2, "seed": 1, "nodes": 127}
    small = {name: np.int8(value) for name, value in options.items()}
    result = cg.grade(cg.RandomMove(), LATE, progress=np.False_, **small)
    assert result == cg.grade(cg.RandomMove(), LATE, **options)


def test_progress_counts_positions():
    reports = []
    cg.grade(first_move, Squares(5), progress=reports.append)
    assert reports[-1] == cg.Progress(6, 6, "positions")


@attrs.frozen
class Unhashable(Squares):
    notes: list = attrs.field(factory=list)

    def key(self):
        return self.counters


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"strategy": LATE, "start": first_move}, "the strategy comes first"),
        ({"start": Unhashable(3)}, "must be hashable"),
        ({"start": Squares(0)}, "the game is over"),
        ({"sample": 0}, "sample must be at least 1"),
        ({"tries": 1.5}, "tries must be a whole number"),
        ({"nodes": 0}, "nodes must be at least 1"),
        ({"max_positions": -1}, "max_positions must be at least 0"),
    ],
)
def test_bad_arguments(change, message):
    with pytest.raises(cg.GameError, match=message):
        cg.grade(**{"strategy": first_move, "start": LATE, **change})
