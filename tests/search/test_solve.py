import itertools
import pickle
import re
import subprocess
import sys
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from combgames.core.budget import Budget
from combgames.search.solver import Solver
from combgames.testing import states
from tests.games_for_tests import Corridor, Squares
from tests.search.graphs import Stairs, graphs, minimax, move_values

FIRST, SECOND = cg.Player


def agrees_with_minimax(state, table=True):
    values, best = move_values(state), minimax(state)
    solution = cg.solve(state, table=table)
    assert solution.winner is best[0]
    verdicts = cg.analyze(state, table=table)
    assert [(m, (v.winner, v.plies)) for m, v in verdicts.items()] == list(values.items())
    if values:
        assert values[solution.move] == values[cg.Perfect().choose(state)] == best


@settings(max_examples=300)
@given(graphs() | graphs(cycles=True), st.booleans())
def test_random_games_agree_with_minimax(state, table):
    agrees_with_minimax(state, table)


@given(st.sampled_from([(3, 3, 3), (2, 4, 3), (1, 8, 3), (3, 3, 2), (2, 2, 1)]), st.data())
def test_tictactoe_agrees_with_minimax(shape, data):
    agrees_with_minimax(data.draw(states(cg.TicTacToe(*shape))))


@pytest.mark.parametrize("seed", range(12))
def test_late_positions_of_larger_games_agree_with_minimax(seed):
    for start, earliest in (cg.TicTacToe(4), 9), (cg.MiniCheckers(True, True, 1), 20):
        record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed)
        agrees_with_minimax(record.state_at(max(record.plies - 4, min(record.plies, earliest))))


@pytest.mark.parametrize(
    ("shape", "winner"),
    [
        ((3, 3, 3), None),
        ((4, 4, 4), None),
        ((4, 5, 4), None),
        ((3, 4, 3), FIRST),
        ((4, 4, 3), FIRST),
        pytest.param((4, 6, 4), None, marks=pytest.mark.slow),
        pytest.param((5, 5, 4), None, marks=pytest.mark.slow),
        pytest.param((5, 6, 4), FIRST, marks=pytest.mark.slow),
        pytest.param((6, 6, 4), FIRST, marks=pytest.mark.slow),
    ],
)
def test_the_published_values_of_mnk_games(shape, winner):
    assert cg.solve(cg.TicTacToe(*shape)).winner is winner


@pytest.mark.slow
def test_who_wins_mini_checkers():
    assert cg.solve(cg.MiniCheckers()).winner is SECOND
    assert cg.solve(cg.MiniCheckers(True, True, 1)).winner is FIRST


@pytest.mark.slow
def test_perfect_wins_a_whole_game_of_mini_checkers():
    record = cg.play(cg.MiniCheckers(), cg.level("expert"), cg.Perfect(), seed=1)
    assert record.outcome().winner is SECOND


def test_the_published_figures_for_king_against_king():
    solver, results, longest = Solver(Budget()), Counter(), 0
    for black, white in itertools.permutations(range(1, 33), 2):
        state = cg.Checkers("english", f"B:WK{white}:BK{black}", draws=False)
        winner, plies = solver.result(state)
        results[winner] += 1
        if winner is FIRST:
            longest = max(longest, plies)
    assert (results, longest) == ({FIRST: 230, None: 654, SECOND: 108}, 11)


def test_the_lost_side_still_blocks():
    state = cg.Record(cg.TicTacToe(), ["2 2", "1 2", "3 1"]).state
    assert cg.solve(state).winner is FIRST
    strategies = cg.Perfect(), cg.AlphaBeta(), cg.MCTS(), cg.level("expert")
    moves = {cg.solve(state).move, *(strategy.choose(state) for strategy in strategies)}
    assert moves == {state.parse_move("1 3")}


def test_a_game_200_000_plies_deep():
    assert cg.analyze(Corridor(200_000)) == {1: cg.Verdict(SECOND, 200_000)}


def test_a_deep_game_with_transpositions_takes_linear_work():
    verdicts = cg.analyze(Stairs(9001), nodes=200_000)
    assert verdicts == {1: cg.Verdict(FIRST, 6001), 2: cg.Verdict(SECOND, 6000)}


def test_a_quick_win_is_found_in_a_game_too_large_to_finish():
    state = cg.Record(cg.TicTacToe(15, k=5), ["8 8", "1 1", "8 9", "1 3", "8 7", "1 15"]).state
    assert str(cg.solve(state, nodes=20_000).move) in {"8 6", "8 10"}
    shot = cg.Checkers("english", "W:WK18,K19,K29,K30:BK4")
    assert cg.solve(shot, nodes=50_000).winner is SECOND


def test_heap_games_are_answered_by_theory():
    solution = cg.solve(cg.Nim([10**17, 10**17 + 1]))
    assert (solution.winner, solution.move, solution.nodes) == (FIRST, cg.NimMove(1, 1), 0)
    assert cg.solve(cg.Subtraction.matches()).winner is SECOND
    assert cg.Perfect().choose(cg.Subtraction(10**18, [1, 2])) == cg.Take(1)
    with pytest.raises(cg.BudgetError, match="solve answers"):
        cg.analyze(cg.Nim([10**17]))


@given(st.lists(st.integers(1, 5), min_size=1, max_size=3), st.booleans())
def test_perfect_hurries_and_resists_in_small_heap_games(heaps, misere):
    state = cg.Nim(heaps, misere=misere)
    assert move_values(state)[cg.Perfect().choose(state)] == minimax(state)


def test_a_finished_game_has_a_result_and_no_move():
    assert (cg.solve(Squares(0)).winner, cg.solve(Squares(0)).move) == (SECOND, None)
    assert cg.analyze(Squares(0)) == {}


@pytest.mark.parametrize("state", [cg.Checkers(), cg.TicTacToe(7, k=5), Corridor(-1)], ids=type)
@pytest.mark.parametrize(
    "work", [cg.solve, cg.analyze, lambda s, nodes: cg.Perfect(nodes=nodes).choose(s)]
)
def test_an_unknown_result_is_an_error_and_not_a_draw(state, work):
    with pytest.raises(cg.BudgetError, match="after 1,000 nodes"):
        work(state, nodes=1000)


@pytest.mark.parametrize(
    "work", [cg.solve, cg.analyze, lambda s, **budget: cg.Perfect(**budget).choose(s)]
)
def test_a_line_of_play_must_fit_in_the_memory(work):
    with pytest.raises(cg.BudgetError, match=r"200,000 bytes of memory.*larger memory="):
        work(Corridor(-1), nodes=20_000, memory=2e5)


def test_the_default_limit_on_memory_gives_way_to_nodes(monkeypatch):
    monkeypatch.setattr("combgames.search.solver.DEFAULT_MEMORY", 100_000)
    with pytest.raises(cg.BudgetError, match="larger memory="):
        cg.solve(Corridor(5000))
    assert cg.solve(Corridor(5000), nodes=10**6).winner is SECOND


CAPPED = """
import resource, attrs, combgames as cg
from tests.games_for_tests import Corridor

@attrs.frozen
class Laden(Corridor):
    load: bytes = attrs.Factory(lambda: bytes(20_000))

    def apply(self, move):
        return Laden(self.steps - 1, self.turn.other)

resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))
cg.solve({}, nodes=10**9)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
@pytest.mark.parametrize(
    "start", ["Laden(-1)", pytest.param("cg.TicTacToe(100, k=9)", marks=pytest.mark.slow)]
)
def test_running_out_of_real_memory_is_a_budget_error(start, pytestconfig):
    command = [sys.executable, "-c", CAPPED.format(start)]
    ended = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert re.search("BudgetError: .* all the memory there is", ended.stderr)


def test_numpy_scalars_are_taken_as_budgets():
    np = pytest.importorskip("numpy")
    budget = {"nodes": np.int16(30_000), "memory": np.float32(1e9), "progress": np.False_}
    assert cg.solve(Stairs(21), table=np.False_, **budget) == cg.solve(Stairs(21), table=False)
    assert cg.analyze(Stairs(21), table=np.True_, **budget) == cg.analyze(Stairs(21))
    assert cg.Perfect(**budget) == cg.Perfect(nodes=30_000, memory=1e9, progress=False)


def test_no_name_in_a_subclass_of_perfect_changes_its_play():
    class Mine(cg.Perfect):
        memory = _memory = "mine"

        def _search(self):
            raise AssertionError

    assert (Mine().choose(Stairs(4)), Mine().memory) == (1, "mine")


def test_a_copy_of_perfect_keeps_its_limit_on_memory():
    perfect = cg.Perfect(memory=1000)
    for twin in pickle.loads(pickle.dumps(perfect)), attrs.evolve(perfect, nodes=10**6):
        with pytest.raises(cg.BudgetError, match="1,000 bytes"):
            twin.choose(Corridor(5000))


def test_the_table_saves_work():
    assert cg.solve(Stairs(21)).nodes * 3 < cg.solve(Stairs(21), table=False).nodes


def test_perfect_keeps_its_table_but_never_mixes_two_games():
    reports = []
    perfect = cg.Perfect(progress=reports.append)
    perfect.choose(Stairs(300))
    first_move = reports[-1].done
    assert perfect.choose(Stairs(300).play(1)) == 2
    reports.clear()
    assert perfect.choose(Stairs(300).play(1).play(2).play(1)) == 2
    assert all(report.done < first_move / 10 for report in reports)
    for shape in (3, 3, 3), (3, 3, 2), (1, 9, 3), (3, 3, 3):
        assert perfect.decide(cg.TicTacToe(*shape)) == cg.Perfect().decide(cg.TicTacToe(*shape))


def test_a_pickle_of_perfect_leaves_its_table_behind():
    perfect = cg.Perfect()
    before = pickle.dumps(perfect)
    perfect.choose(Stairs(300))
    assert pickle.dumps(perfect) == before
    assert pickle.loads(before).choose(Stairs(4)) == 1


def test_an_unhashable_game_is_refused_with_advice():
    @attrs.frozen
    class Listed(Squares):
        extra: list = attrs.Factory(list)

    for work in cg.solve, cg.analyze, cg.AlphaBeta().choose:
        with pytest.raises(cg.ArgumentError, match="check_game"):
            work(Listed(5))


@pytest.mark.parametrize(
    "options",
    [
        {"nodes": 0},
        {"nodes": 1.5},
        {"memory": 0},
        {"memory": "2 GB"},
        {"table": 0},
        {"progress": 1},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(cg.ArgumentError, match=next(iter(options))):
        cg.solve(Squares(5), **options)
