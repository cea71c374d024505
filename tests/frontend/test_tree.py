import math
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, strategies as st

import combgames as cg
from combgames.drawing import Inset, Line
from combgames.drawing.shapes import RED
from tests.games_for_tests import Corridor, Graph, Squares

FIRST, SECOND = cg.Player
# The values of the two-ply example in Russell and Norvig's Artificial Intelligence.
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
ENDING = cg.TicTacToe.from_diagram("XO./OX./X.O")

leaves = st.integers(-3, 3) | st.sampled_from([math.inf, -math.inf, 0.5])
subtrees = st.recursive(leaves, lambda part: st.lists(part, min_size=1, max_size=3), max_leaves=8)
trees = st.lists(subtrees, min_size=1, max_size=4)


def minimax(tree, best=max, other=min):
    return best(minimax(part, other, best) for part in tree) if isinstance(tree, list) else tree


def texts(tree):
    page = ElementTree.fromstring(tree._repr_svg_())
    return [element.text for element in page.iter("{http://www.w3.org/2000/svg}text")]


def test_the_textbook_example():
    tree = cg.alphabeta_tree(TEXTBOOK)
    assert (tree.value, tree.move, tree.visited, tree.nodes) == (3, 0, 11, 13)
    assert [(n.bound, n.value, n.order, n.window) for n in tree.root.children] == [
        ("=", 3, 2, (-math.inf, math.inf)),
        ("≤", 2, 6, (3, math.inf)),
        ("=", 2, 8, (3, math.inf)),
    ]
    assert {"≤2", "α=3", "β=∞", "11", "?"} <= set(texts(tree))
    crosses = [s for s in tree.picture().shapes if isinstance(s, Line) and s.stroke == RED]
    assert len(crosses) == 2 * str(tree).count("cut off") == 4


def test_best_first_order_visits_the_fewest_leaves_possible():
    # Knuth and Moore: b**ceil(d/2) + b**floor(d/2) - 1.
    tree = cg.alphabeta_tree([[[0] * 3] * 3] * 3)
    assert sum(not n.children and n.order is not None for n in tree.root.walk()) == 9 + 3 - 1


@given(trees)
def test_every_value_and_bound_is_true(lists):
    plain, pruned = cg.minimax_tree(lists), cg.alphabeta_tree(lists)
    assert plain.value == pruned.value == minimax(lists)
    assert plain.move == pruned.move
    assert (plain.visited, pruned.root.bound) == (plain.nodes, "=")
    for truth, node in zip(plain.root.walk(), pruned.root.walk(), strict=True):
        if node.order is not None:
            holds = {"=": truth.value == node.value}
            holds |= {"≥": truth.value >= node.value, "≤": truth.value <= node.value}
            assert holds[node.bound]
    orders = [node.order for node in pruned.root.walk() if node.order]
    assert orders == list(range(1, pruned.visited + 1))


@pytest.mark.parametrize("start", [ENDING, Squares(9), cg.Nim([1, 2]), Squares(0)])
def test_a_games_tree_agrees_with_the_solver_and_no_boards_overlap(start):
    for node in cg.minimax_tree(start).root.walk():
        winner = cg.solve(node.state).winner
        assert node.value == {start.turn: 1, None: 0, start.turn.other: -1}[winner]
    tree = cg.alphabeta_tree(start)
    picture = tree.picture()
    boards = [shape for shape in picture.shapes if isinstance(shape, Inset)]
    assert len(boards) == tree.nodes
    for a in boards:
        assert 0 <= a.x <= picture.width - a.width
        assert 0 <= a.y <= picture.height - a.height
        near = [b for b in boards if -b.width < b.x - a.x < a.width]
        assert [b for b in near if -b.height < b.y - a.y < a.height] == [a]


@pytest.mark.parametrize("start", [TEXTBOOK, [[[1, 2], [3, -math.inf]]], ENDING])
def test_a_tree_and_its_parts_print_on_any_console(start):
    tree = cg.alphabeta_tree(start)
    assert "cut off" in str(tree)
    assert f"{tree} {list(tree.root.walk())} {tree.picture()} {tree.picture().shapes}".isascii()


def test_numpy_values_and_depths():
    tree = cg.minimax_tree(Squares(9), depth=np.int8(1), evaluate=lambda state: np.uint8(200))
    assert [node.value for node in tree.root.children] == [-200, -200, math.inf]


def test_a_player_may_move_twice():
    nodes = (SECOND, (1,), None), (SECOND, (2, 3), None), (FIRST, (), FIRST), (FIRST, (), SECOND)
    assert cg.alphabeta_tree(Graph(nodes)).value == 1


def test_an_evaluation_is_for_the_mover_and_a_win_outweighs_it():
    tree = cg.minimax_tree(Squares(4), depth=1, evaluate=lambda state: -100 * state.counters)
    assert [node.value for node in tree.root.children] == [300, math.inf]
    assert tree.move == 4


def test_a_users_game_is_drawn_briefly_and_labels_stay_text():
    assert not any("Player.FIRST" in text for text in texts(cg.minimax_tree(Squares(2))))
    assert "<b>2&" in "".join(
        texts(cg.minimax_tree(Squares(2), label=lambda s: f"<b>{s.counters}&"))
    )


def test_the_whole_of_tic_tac_toe_is_counted():
    plain, pruned = cg.minimax_tree(cg.TicTacToe()), cg.alphabeta_tree(cg.TicTacToe())
    assert (plain.nodes, plain.visited, plain.value) == (549_946, 549_946, 0)  # published
    assert (pruned.nodes, pruned.visited, pruned.value) == (549_946, 18_297, 0)
    assert plain.root.children[-1].order == 549_946 - 59_705 + 1  # the games that open in a corner
    lines = str(plain).splitlines()
    assert (len(lines), lines[-1][:18]) == (2 + 1 + 9 + 72, "This shows 2 plies")


def textbook_trace(state, depth, alpha, beta, maximizer, trace):
    """Alpha-beta with nothing shared. It notes each position and window in the order met."""
    trace.append((state, (alpha, beta)))
    if outcome := state.outcome():
        return {maximizer: math.inf, None: 0, maximizer.other: -math.inf}[outcome.winner]
    if not depth:
        return state.evaluate() if state.turn is maximizer else -state.evaluate()
    values = []
    for move in state.legal_moves():
        values.append(textbook_trace(state.play(move), depth - 1, alpha, beta, maximizer, trace))
        if state.turn is maximizer:
            alpha = max(alpha, values[-1])
        else:
            beta = min(beta, values[-1])
        if alpha >= beta:
            break
    return max(values) if state.turn is maximizer else min(values)


@pytest.mark.parametrize(("root", "maximizer"), [("max", FIRST), ("MIN", SECOND)])
@pytest.mark.parametrize(("start", "depth"), [(cg.ConnectFour(), 4), (Squares(14), 5)])
def test_shared_subtrees_give_the_trace_of_a_plain_search(start, depth, root, maximizer):
    trace = []
    value = textbook_trace(start, depth, -math.inf, math.inf, maximizer, trace)
    tree = cg.alphabeta_tree(start, depth=depth, root=root)
    visited = [node for node in tree.root.walk() if node.order]
    assert [(node.state, node.window) for node in visited] == trace
    assert [node.order for node in visited] == list(range(1, len(trace) + 1))
    assert (tree.value, tree.visited) == (value, len(trace))
    assert tree.nodes == sum(cg.perft(start, plies) for plies in range(depth + 1))


@given(trees)
def test_min_may_move_first(lists):
    plain, pruned = cg.minimax_tree(lists, root="min"), cg.alphabeta_tree(lists, root="min")
    assert plain.value == pruned.value == minimax(lists, min, max)
    assert pruned.move == [minimax(part) for part in lists].index(pruned.value)


def test_the_key_names_the_sides_under_a_min_root():
    assert "MAX (O) points up" in "".join(texts(cg.minimax_tree(ENDING, depth=0, root="min")))


@pytest.mark.parametrize(
    "written",
    [
        {"A": {"B": [3, 5], "<C>": {"x": 2, "y": 9}}},
        {"A": [{"B": [3, 5]}, {"<C>": [{"x": 2}, {"y": 9}]}]},
    ],
)
def test_named_nodes(written):
    tree = cg.alphabeta_tree(written)
    assert (tree.value, tree.move) == (3, "B")
    assert [node.name for node in tree.root.walk()] == ["A", "B", None, None, "<C>", "x", "y"]
    assert {"A", "B", "<C>", "x", "y"} < set(texts(tree))
    assert str(tree).endswith("<C>: MIN <=2  alpha=3 beta=inf\n    x: 2\n    y: cut off")


def test_a_named_node_may_have_one_child_and_a_root_no_name():
    assert [n.name for n in cg.minimax_tree({"A": {"B": 1}}).root.walk()] == ["A", "B"]
    assert [n.name for n in cg.minimax_tree({"B": 1, "C": 2}).root.walk()] == [None, "B", "C"]


@pytest.mark.parametrize(
    ("start", "depth", "message"),
    [
        (cg.TicTacToe(), 3, "more than 32 leaves. Pass depth=1,"),
        (cg.Nim([33]), 1, "Start from a position with fewer moves"),
        (Corridor(-1), 11, "more than 10 plies deep. Pass depth=10,"),
        ([[0] * 32, 0], None, "Draw one branch"),
    ],
)
def test_only_drawing_is_limited(start, depth, message):
    tree = cg.alphabeta_tree(start, depth=depth)
    assert tree._repr_svg_() is None  # A notebook then shows the outline.
    with pytest.raises(cg.ArgumentError, match=message):
        tree.to_svg()


def test_the_largest_trees_that_fit():
    assert cg.minimax_tree([[0] * 31, 0]).to_svg()
    assert cg.minimax_tree(Corridor(-1), depth=10).to_svg()
    assert len(str(cg.minimax_tree(Corridor(-1), depth=200)).splitlines()) == 202


def test_counting_has_a_budget_and_reports():
    with pytest.raises(cg.BudgetError, match="smaller depth=, or a larger nodes="):
        cg.minimax_tree(cg.Nim([10**17]), depth=1)
    reports = []
    with pytest.raises(cg.BudgetError, match="in 500 steps"):
        cg.minimax_tree(cg.TicTacToe(), nodes=500, progress=reports.append)
    assert 500 <= reports[-1].done < 510


def self_containing():
    tree = []
    tree.append(tree)
    return tree


@pytest.mark.parametrize(
    ("tree", "options", "message"),
    [
        (Corridor(-1), {}, "more than 200 plies deep: pass a small depth="),
        (self_containing(), {}, "plies deep"),
        ([[1, 2], [3, "4"]], {}, r"tree\[1\]\[1\] must be a number"),
        ([[1], []], {}, r"tree\[1\] must be a number, or a list or dict that is not empty"),
        ({"A": {"B": 1, "C": {}}}, {}, r"tree\['A'\]\['C'\] must be a number"),
        ({"A": {1: 2, 3: 4}}, {}, r"a name in tree\['A'\] must be text, not 1"),
        ([1], {"root": "second"}, "root must be 'max' or 'min'"),
        ([math.nan], {}, "must be a number"),
        ([10**400], {}, "enormous"),
        ([1], {"depth": 1}, "for a game"),
        (ENDING, {"depth": -1}, "depth must be at least 0"),
        (ENDING, {"depth": 1, "evaluate": str}, "an evaluation must be a number"),
        (ENDING, {"label": "x"}, "label must be a function"),
        (cg.Record(ENDING), {}, "pass its .state"),
    ],
)
def test_refusals(tree, options, message):
    with pytest.raises(cg.ArgumentError, match=message):
        cg.alphabeta_tree(tree, **options)
