"""Othello's own solver for endings, against minimax and the published FFO problems."""

import functools
import random

import pytest

import combgames as cg
from combgames.core.budget import Budget
from combgames.core.seam import seam
from combgames.games.othello.endgame import Endgame
from tests.games_for_tests import every_state


@functools.cache
def minimax(state):
    """The mover's final lead, from the public rules alone."""
    if not state.is_terminal():
        return max(-minimax(state.apply(move)) for move in state.legal_moves())
    lead = state.discs(state.turn) - state.discs(state.turn.other)
    empty = sum(row.count(None) for row in state.board)
    return lead + empty if lead > 0 else lead - empty if lead < 0 else 0


def ending(size, empty, seed):
    """A position from a random game with so many empty cells, or its end if that comes sooner."""
    rng, state = random.Random(seed), cg.Othello(size)
    while sum(map(state.discs, cg.Player)) < size * size - empty and not state.is_terminal():
        state = state.apply(rng.choice(state.legal_moves()))
    return state


def lead(state, low=-65, high=65, budget=None):
    return seam(state).cursor().solve_ending(low, high, budget or Budget())


@pytest.mark.parametrize("size", [4, 6, 8])
@pytest.mark.parametrize("empty", [0, 1, 2, 3, 5, 7, 8])
def test_the_lead_is_that_of_minimax(size, empty):
    for seed in range(12 if empty < 7 else 4):
        state = ending(size, empty, seed)
        assert lead(state) == minimax(state)
        if outcome := state.outcome():
            assert outcome.margin == seam(state).cursor().margin() == abs(minimax(state))


@pytest.mark.parametrize("seed", range(4))
def test_outside_the_window_it_gives_a_true_bound(seed):
    state, rng = ending(6, 8, seed), random.Random(seed)
    truth, cursor = minimax(state), seam(state).cursor()
    for _ in range(40):
        low = truth + rng.randint(-8, 6)
        high = low + rng.randint(1, 6)
        found = cursor.solve_ending(low, high, Budget())
        assert found == truth or truth < found <= low or high <= found < truth


@pytest.mark.parametrize("size", [4, 6, 8])
def test_no_line_of_play_turns_a_disc_that_is_called_stable(size):
    called_stable = 0
    for seed in range(10):
        start = ending(size, 5, seed)
        board = start._position
        stable = Endgame(board.rules)._stable(board.own, board.empty)
        called_stable += bool(stable)
        for later in every_state(start):
            assert not stable & ~later._position.discs(start.turn)
    assert called_stable > 3


def test_white_wins_the_smallest_board_by_10():
    assert lead(cg.Othello(4)) == -10  # 11 discs to 3, as published, and two empty cells


@pytest.mark.parametrize("seed", range(6))
def test_a_position_is_worth_as_much_as_its_best_move(seed):
    """With 13 empty cells every kind of search takes part, and minimax would be too slow."""
    state = ending(6 + 2 * (seed % 2), 13 if cg.COMPILED or seed == 0 else 9, seed)
    assert lead(state) == max(-lead(state.apply(move)) for move in state.legal_moves())


def test_a_table_that_may_not_grow_gives_the_same_answer():
    state, cursors = ending(8, 11, 3), {}
    for memory in (None, 10_000):
        cursors[memory] = cursor = seam(state).cursor()
        assert cursor.solve_ending(-65, 65, Budget(memory=memory)) == lead(state)
    assert (
        cursors[10_000].endgame.small_table.slots == 256 < cursors[None].endgame.small_table.slots
    )


def test_it_ends_with_its_budget_and_what_it_kept_is_still_true():
    state = ending(8, 11, 1)
    cursor, budget = seam(state).cursor(), Budget(100)
    cursor.solve_ending(-65, 65, budget)
    assert (budget.spent, budget.done) == (True, 100)
    assert cursor.solve_ending(-65, 65, Budget()) == lead(state)
    stopped = Budget(stop=lambda: stopped.done > 50)
    lead(ending(8, 50, 1), budget=stopped)
    assert stopped.interrupted


@pytest.mark.shared
@pytest.mark.parametrize("number", range(1, 21 if cg.COMPILED else 3))
def test_each_move_of_an_ffo_problem_has_its_published_lead(shared, number):
    lines = (shared / "reference" / "othello_endings.obf").read_text().splitlines()
    position, *scores = lines[number - 1].rstrip("; ").split(";")
    state = cg.Othello.from_diagram(position)
    for move, score in (each.split(":") for each in scores):
        assert -lead(state.play(move)) == int(score)
