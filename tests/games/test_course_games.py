"""The six games on the public API, against brute force, published values and two peers."""

import ast
import inspect
import random
import re
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import combgames as cg
from combgames.testing import check_game

BLACK, WHITE = cg.Player
GAMES = [cg.Amazons, cg.Breakthrough, cg.Clobber, cg.Cram, cg.Isolation, cg.Konane]
DOCS = Path(__file__).resolve().parents[2] / "docs"


def random_diagrams(rows, columns, pieces, count):
    rng = random.Random(1)
    for _ in range(count):
        cells = "".join(rng.sample(pieces.ljust(rows * columns, "."), rows * columns))
        yield "/".join(cells[row * columns :][:columns] for row in range(rows))


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_one_short_file_that_imports_nothing_private(game):
    source = inspect.getsource(inspect.getmodule(game))
    lines = [
        node for node in ast.parse(source).body if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    assert [ast.unparse(n) for n in lines if "combgames" in ast.unparse(n)] == [
        "import combgames as cg"
    ]
    assert len(source.splitlines()) <= 55


def test_the_manual_shows_clobber_as_it_is():
    assert inspect.getsource(cg.Clobber) in (DOCS / "grid-games.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_obeys_the_laws_and_its_symmetry_is_true(game):
    assert check_game(game(4, 5), positions=40).positions
    state = cg.play(game(4, 5), cg.RandomMove(), cg.RandomMove(), seed=1).undo(3).state
    for grid in state.grid.symmetries(game.symmetry):
        image = game(grid=grid, turn=state.turn)
        assert (image.key(), cg.perft(image, 3)) == (state.key(), cg.perft(state, 3))
    if game.colours_alike:
        swapped = state.grid.diagram().translate(str.maketrans("XO", "OX"))
        image = game.from_diagram(swapped, turn=state.turn.other)
        assert (image.key(), cg.perft(image, 3)) == (state.key(), cg.perft(state, 3))
        assert game(grid=state.grid, turn=state.turn.other).key() != state.key()


@pytest.mark.parametrize(
    ("start", "counts"),
    [(cg.Breakthrough(), [22, 484, 11_132]), (cg.Amazons(), [2176]), (cg.Clobber(), [49, 2116])],
)
def test_perft_is_that_of_openspiel(start, counts):
    assert [cg.perft(start, depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [(101,), (4, 10**9), (0,), ("4",)])
def test_a_size_out_of_range_is_refused(game, size):
    with pytest.raises(cg.InvalidStateError, match="must be"):
        game(*size)


def test_breakthrough_ends_on_the_far_row_or_with_the_last_pawn():
    state = cg.Breakthrough.from_diagram("OO./X../..O/...")
    assert list(map(str, state.legal_moves())) == ["a2-b1"]
    assert state.play("a2xb1").outcome() == cg.Outcome(BLACK, "Black has broken through")
    assert cg.Breakthrough(grid=state.grid, turn=WHITE).play("c3-c4").outcome().winner is WHITE
    assert cg.Breakthrough.from_diagram(".../.O./X../...").play("a3-b2").outcome().winner is BLACK


@cache
def isolation_wins(free, own, other):
    """Whether the mover wins. A knight that is not yet placed is None."""
    return any(
        not isolation_wins(free - {cell}, other, cell)
        for cell in free
        if own is None or abs((cell[0] - own[0]) * (cell[1] - own[1])) == 2
    )


@pytest.mark.parametrize("size", [(2, 3), (3, 3), (3, 4), (2, 6)])
def test_isolation_is_solved_as_brute_force_solves_it(size):
    start, cells = cg.Isolation(*size), frozenset(product(*map(range, size)))
    for move in start.legal_moves():
        white_wins = isolation_wins(cells - set(move), None, *move)
        assert (cg.solve(start.play(move)).winner is WHITE) == white_wins


def test_isolation_has_one_knight_each():
    with pytest.raises(cg.InvalidStateError, match="one knight"):
        cg.Isolation.from_diagram("XX./..O")


@cache
def cram_nimber(free):
    dominoes = ({(r, c), (r + down, c + 1 - down)} for r, c in free for down in (0, 1))
    return cg.mex(cram_nimber(free - domino) for domino in dominoes if domino <= free)


def test_cram_has_the_nimbers_of_brute_force_and_of_its_octal_game():
    for state in cg.Cram(), *map(cg.Cram.from_diagram, random_diagrams(4, 4, "#####", 12)):
        assert cg.grundy(state) == cram_nimber(frozenset(state.grid.cells(cg.Grid.EMPTY)))
    assert [cg.grundy(cg.Cram(1, n)) for n in range(1, 41)] == list(cg.nim_sequence("0.07")[1:41])


def test_a_domino_is_typed_or_clicked_from_either_end():
    start = cg.Cram()
    assert start.parse_move("b1 a1") == cg.MoveEntry(start, ["b1", "a1"]).move == ((0, 0), (0, 1))


@pytest.mark.parametrize(
    ("game", "diagram", "value"),
    [
        (cg.Clobber, "XO", "*"),
        (cg.Clobber, "XXO", "^"),
        (cg.Clobber, "OOX", "v"),
        (cg.Clobber, "XXXO", "^^*"),
        # These were computed with cgt-py.
        (cg.Amazons, "X.#./...O", "{2, {3|1}|-2, {-1|-3}}"),
        (cg.Konane, "XO.O./...../O.XO./.X..O", "3/2"),
    ],
)
def test_known_values(game, diagram, value):
    assert cg.value(game.from_diagram(diagram)) == cg.Value(value)


def test_a_value_is_remembered_for_its_own_side_and_its_own_rules():
    class Diagonal(cg.Clobber):
        def generate_moves(self):
            return self.grid.steps(self.turn, captures=cg.Grid.DIAGONAL)

    starts = [
        cg.Clobber.from_diagram(row, turn=turn) for row in ("XXO", "XOO") for turn in cg.Player
    ]
    values = [cg.value(start) for start in [*starts, Diagonal.from_diagram("XXO")]]
    assert list(map(str, values)) == ["^", "^", "v", "v", "0"]


@pytest.mark.parametrize(
    ("game", "boards"), [(cg.Clobber, (3, 3, "XXXOOO")), (cg.Amazons, (2, 4, "XO##"))]
)
def test_regions_add_up_to_the_whole(game, boards):
    class Whole(cg.GridGame):
        generate_moves, apply = game.generate_moves, game.apply

    for diagram in random_diagrams(*boards, 15):
        assert cg.value(game.from_diagram(diagram)) == cg.value(Whole.from_diagram(diagram))


@pytest.mark.parametrize(
    "start", [cg.Breakthrough(6, 4), cg.Isolation(), cg.Amazons(4), cg.Konane(5)]
)
def test_an_evaluation_beats_having_none(start):
    players = {"own": cg.AlphaBeta(1), "none": cg.AlphaBeta(1, evaluate=lambda state: 0)}
    best = cg.tournament(start, players, games=20, seed=1, opening_plies=4).standings[0]
    assert (best.name, best.score > 0.6) == ("own", True)


@pytest.mark.peer
@pytest.mark.parametrize(
    ("start", "rules"),
    [
        (cg.Breakthrough(), "breakthrough"),
        (cg.Breakthrough(6, 5), "breakthrough(rows=6,columns=5)"),
        (cg.Clobber(), "clobber"),
        (cg.Clobber(4, 3), "clobber(rows=4,columns=3)"),
    ],
)
def test_random_games_in_step_with_openspiel(start, rules):
    """It counts rows from the bottom, and starts there as we do from the top: the names agree."""
    import pyspiel

    rng, game = random.Random(1), pyspiel.load_game(rules)
    for _ in range(200):
        ours, theirs = start, game.new_initial_state()
        while not theirs.is_terminal():
            actions = {theirs.action_to_string(a).rstrip("*"): a for a in theirs.legal_actions()}
            assert set(actions) == {str(move).replace("-", "") for move in ours.legal_moves()}
            text = rng.choice(sorted(actions))
            ours = ours.play(text)
            theirs.apply_action(actions[text])
        assert theirs.returns()[ours.outcome().winner.value] == 1


@pytest.mark.peer
def test_amazons_in_step_with_openspiel():
    """Each third of a move is an action there, which is the number of a cell."""
    import pyspiel

    def whole_moves(state, thirds=3):
        if thirds == 1:
            return [(divmod(action, 10),) for action in state.legal_actions()]
        children = ((divmod(a, 10), state.child(a)) for a in state.legal_actions())
        return [
            (cell, *rest) for cell, child in children for rest in whole_moves(child, thirds - 1)
        ]

    rng = random.Random(1)
    for _ in range(10):
        ours, theirs = cg.Amazons(), pyspiel.load_game("amazons").new_initial_state()
        while not theirs.is_terminal():
            assert list(ours.legal_moves()) == sorted(whole_moves(theirs))
            move = rng.choice(ours.legal_moves())
            ours = ours.play(move)
            for row, column in move:
                theirs.apply_action(10 * row + column)
        assert theirs.returns()[ours.outcome().winner.value] == 1


@pytest.mark.peer
@pytest.mark.parametrize(
    ("name", "boards"),
    [("Amazons", (3, 3, "XO##")), ("Amazons", (2, 5, "XXO##")), ("Konane", (4, 5, "XO" * 5))],
)
def test_values_are_those_of_cgt_py(name, boards):
    import cgt_py

    for diagram in random_diagrams(*boards, 40):
        theirs = getattr(cgt_py, name)(diagram.lower().replace("/", "|")).canonical_form
        text = re.fullmatch(r"CanonicalForm\('(.*)'\)", str(theirs))[1]
        assert cg.value(getattr(cg, name).from_diagram(diagram)) == cg.Value(text)
