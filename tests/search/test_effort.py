"""Alpha-beta gives the same answers without its refinements, so these tests count its work."""

import pickle
import random
import tracemalloc
from contextlib import closing

import attrs
import pytest

import combgames as cg
from combgames.core.budget import Budget
from combgames.core.seam import seam
from combgames.search.negamax import Search
from combgames.search.scores import EXACT, WIN, Transpositions
from tests.search.graphs import Stairs, Uniform


def minimal_tree(width, depth):
    """The nodes that alpha-beta must visit at one depth (Knuth and Moore, 1975)."""
    return width ** ((depth + 1) // 2) + width ** (depth // 2) - 1


def least_nodes(width, depth):
    """The sum over every pass, and over each ply of a pass."""
    return sum(minimal_tree(width, ply) for top in range(depth) for ply in range(1, top + 2))


def deepen(search, depth):
    while search.depth < depth and not search.is_finished():
        search.deepen()


def material(state):
    return sum(1 if piece.player is state.turn else -1 for piece in state.pieces().values())


@pytest.mark.parametrize(("width", "depth"), [(2, 8), (3, 5), (7, 4)])
def test_with_the_best_move_first_it_visits_the_minimal_tree(width, depth):
    decision = cg.AlphaBeta(depth, evaluate=lambda state: 0, table=False).decide(Uniform(width))
    assert decision.nodes == least_nodes(width, depth)


def test_it_learns_which_moves_are_good_anywhere():
    def last_is_best(state):
        lead = sum(state.path[::2]) - sum(state.path[1::2])
        return -lead if len(state.path) % 2 else lead

    decision = cg.AlphaBeta(5, evaluate=last_is_best, table=False).decide(Uniform(6))
    assert decision.line == (5,) * 5
    assert decision.nodes < 1.6 * least_nodes(6, 5)


def test_each_pass_tries_first_what_the_last_found_best():
    def scattered(state):
        path = state.path
        gains = [random.Random(str(path[: ply + 1])).random() / 4**ply for ply in range(len(path))]
        lead = sum(gains[::2]) - sum(gains[1::2])
        return -lead if len(path) % 2 else lead

    decision = cg.AlphaBeta(5, evaluate=scattered).decide(Uniform(5))
    assert decision.nodes < 1.1 * least_nodes(5, 5)


def test_the_table_turns_a_tree_into_a_graph():
    decision = cg.AlphaBeta(depth=100, nodes=20_000).decide(Stairs(22))
    assert (decision.move, len(decision.line)) == (1, 15)
    assert cg.AlphaBeta(100, decision.nodes, table=False).decide(Stairs(22)).score == 0


def test_the_table_counts_a_win_from_its_own_position():
    cursor, table = seam(Stairs(7)).cursor(), Transpositions(4096)
    deepen(Search(cursor, Budget(), table, None, True), 20)
    cursor.push(0)  # Six are left, which is lost in four plies.
    assert table.find(cursor.fingerprint()).score == 4 - WIN


def test_the_table_keeps_its_entries_as_it_grows():
    table, fingerprints = Transpositions(1 << 16), range(0, 60_000, 7)
    for fingerprint in fingerprints:
        table.store(fingerprint, -fingerprint, EXACT, True, 200, fingerprint % 100)
    found = [(e.score, e.best) for e in map(table.find, fingerprints) if e is not None]
    assert len(found) > 0.95 * len(fingerprints)
    assert set(found) <= {(-fingerprint, fingerprint % 100) for fingerprint in fingerprints}
    assert table.find(1) is None


def test_a_full_bucket_keeps_the_deeper_entry_until_it_is_old():
    table = Transpositions(2)
    for fingerprint, depth in (1, 9), (2, 3), (3, 4), (4, 1):
        table.store(fingerprint, 0, EXACT, False, depth, 0)
    assert [number for number in range(1, 7) if table.find(number)] == [1, 4]
    for _ in range(3):
        table.begin_again()
    table.store(5, 0, EXACT, False, 1, 0)
    table.store(6, 0, EXACT, False, 1, 0)
    assert [number for number in range(1, 7) if table.find(number)] == [5, 6]


def test_an_entry_from_an_earlier_search_proves_nothing():
    table = Transpositions(16)
    table.store(1, WIN - 5, EXACT, False, 9, 7)
    table.store(2, 0, EXACT, False, 9, 7)
    table.begin_again()
    assert (table.find(1).bound, table.find(1).best) == (0, 7)
    assert (table.find(2).bound, table.find(2).guessed) == (EXACT, True)


def test_only_a_search_by_the_clock_keeps_its_table_and_a_copy_does_not():
    def nodes(strategy, variant="english"):
        with closing(cg.think(strategy, cg.Checkers(variant))) as decisions:
            return next(each.nodes for each in decisions if each.depth >= 6)

    counted, timed = cg.AlphaBeta(nodes=10**6, seconds=600), cg.AlphaBeta(seconds=600)
    fresh = nodes(counted)
    assert nodes(counted) == nodes(timed) == fresh > 2 * nodes(timed)
    assert nodes(pickle.loads(pickle.dumps(timed))) == fresh
    assert nodes(timed, "brazilian") == nodes(counted, "brazilian")


def test_a_selective_search_sees_at_its_horizon_that_one_of_two_men_must_be_lost():
    state = cg.Checkers("english", "W:WK22,29,30,31:B1,2,14,23")
    selective, full = (
        Search(seam(state).cursor(), Budget(), Transpositions(0), None, flag)
        for flag in (False, True)
    )
    selective.deepen()
    full.deepen()
    assert selective.score > full.score + 40


@pytest.mark.parametrize("options", [{"depth": 6}, {"seconds": 10}])
def test_a_short_search_makes_no_large_table(options):
    state = cg.TicTacToe.from_diagram("XOX/OXO/...")
    strategy = cg.AlphaBeta(**options)
    tracemalloc.start()
    strategy.decide(state)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300_000


# Each limit is a few percent over the count when it was set. None depends on learned weights.
OPEN_GAME = cg.Checkers("russian", "W:Wa1,c1,e1,b2,f2,c3,e3,g3,d4:Bb8,d8,f8,c7,g7,b6,d6,h6,g5")
GOMOKU = cg.Record(cg.TicTacToe(9, k=5), ["5 5", "4 4", "5 4", "5 6"]).state


@pytest.mark.parametrize(
    ("state", "strategy", "most"),
    [
        (OPEN_GAME, cg.AlphaBeta(5, evaluate=material), 1530),
        (cg.MiniCheckers(), cg.AlphaBeta(7), 3090),
        (cg.TicTacToe(), cg.AlphaBeta(9), 3330),
        (GOMOKU, cg.AlphaBeta(3), 1660),
    ],
    ids=["checkers", "mini checkers", "3x3", "9x9"],
)
def test_a_depth_costs_no_more_nodes_than_it_did(state, strategy, most):
    assert strategy.decide(state).nodes <= most


@pytest.mark.parametrize(
    ("state", "depth", "nodes"),
    [
        (cg.Checkers(cg.Variant(size=8, flying_kings=False)), 7, 4246),
        (GOMOKU, 5, 5637),
    ],
    ids=["checkers with no learned weights", "9x9"],
)
def test_selective_search_spends_what_it_did_when_its_strength_was_measured(state, depth, nodes):
    budget = Budget(2 * nodes)
    deepen(Search(seam(state).cursor(), budget, Transpositions(4096), None, False), depth)
    assert budget.done == pytest.approx(nodes, rel=0.03)


def test_with_no_depth_given_it_looks_further_for_the_same_nodes():
    selective, full = (cg.AlphaBeta(depth, 3000).decide(GOMOKU) for depth in (None, 9))
    assert selective.depth > full.depth


@attrs.frozen
class Brawl(Uniform):
    """As in Reversi, every move captures."""

    def count_captures(self, move):
        return 1 + move % 3

    def evaluate(self):
        return random.Random(str(self.path)).random()


@pytest.mark.parametrize("width", [1, 2, 10, 60])
def test_playing_out_captures_ends_though_every_move_captures(width):
    decision = cg.AlphaBeta(depth=1, nodes=3000).decide(Brawl(width))
    assert decision.nodes < 3000
    assert len(decision.line) > 1


@pytest.mark.parametrize("name", [4, 5, 7])
def test_the_levels_look_at_every_move_though_every_move_captures(name):
    assert cg.level(name).decide(Brawl(12), random.Random(0)).depth >= 1


def test_a_budget_too_small_for_a_long_list_samples_all_of_it():
    decision = cg.AlphaBeta(nodes=40, evaluate=lambda state: -state.path[0]).decide(Uniform(2000))
    assert decision.move > 1900
