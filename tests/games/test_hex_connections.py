"""What Hex proves with no search, against trying everything and against MoHex's results."""

import json
import math
import random
from itertools import product

import pytest

import combgames as cg
from combgames.core.budget import Budget
from combgames.core.cursor import NEVER
from combgames.core.seam import seam
from combgames.games.hex.circuit import FACTORS, Circuit, wiring_of
from combgames.games.hex.evaluation import Survey, learned_weights
from combgames.games.hex.inferior import Filling
from combgames.games.hex.must_play import Foresight
from combgames.search.ordering import History
from combgames.search.proof import FOREVER
from combgames.search.proof_numbers import ProofNumbers
from combgames.search.proof_table import ProofTable
from tests.games.test_hex import BLACK, WHITE, after, truth


def outlook(state, own=NEVER, other=NEVER, fills=False):
    """The moves worth trying, and the plies of the first one's win and of the others' loss."""
    board = state._position
    found = Foresight(Survey(board.rules, learned_weights()), 16).outlook(board, own, other, fills)
    return [board.rules.moves[spot] for spot in found.spots], found.win_plies, found.loss_plies


def names(moves):
    return " ".join(sorted(map(str, moves)))


def ending(size, empty, seed):
    """A position that nobody wins in one, whose empty cells lie near each other."""
    rng, cells = random.Random(seed), list(product(range(size), repeat=2))
    while True:
        middle = rng.choice(cells)
        holes = sorted(cells, key=lambda cell: math.dist(cell, middle) + 2 * rng.random())[:empty]
        diagram = "".join("." if cell in holes else rng.choice("XO") for cell in cells)
        states = [cg.Hex.from_diagram(diagram, turn=turn) for turn in cg.Player]
        if not any(
            s.is_terminal() or any(s.play(m).is_terminal() for m in s.legal_moves()) for s in states
        ):
            return rng.choice(states)


ENDINGS = [(size, 7, range(12)) for size in (3, 4, 5, 7)] + [
    pytest.param(size, 10, range(20), marks=pytest.mark.slow) for size in (4, 5, 6)
]


@pytest.mark.parametrize(("size", "empty", "seeds"), ENDINGS)
def test_all_that_is_foreseen_is_so(size, empty, seeds):
    for seed, fills, limit in product(seeds, (False, True), (4, NEVER)):
        state = ending(size, empty, seed)
        moves, win_plies, loss_plies = outlook(state, limit, limit, fills)
        worths = {}
        for move in state.legal_moves():
            winner, plies = truth(state.play(move))
            worths[move] = NEVER - plies - 1 if winner is state.turn else plies + 1 - NEVER
        best, best_listed = max(worths.values()), max(map(worths.get, moves), default=-NEVER)
        if win_plies != NEVER:
            assert best_listed >= NEVER - win_plies
        elif best > 0:
            assert best_listed > 0 if fills else best_listed == best
        else:
            assert best <= max(best_listed, loss_plies - NEVER)
    truth.cache_clear()


@pytest.mark.parametrize(("size", "empty", "seeds"), ENDINGS)
def test_the_solver_finds_every_length_and_the_fastest_win(size, empty, seeds):
    for seed in seeds:
        state = ending(size, empty, seed)
        truths = {move: truth(state.play(move)) for move in state.legal_moves()}
        assert {m: (v.winner, v.plies - 1) for m, v in cg.analyze(state).items()} == truths
        winner, plies = truth(state)
        assert truths[cg.Perfect().choose(state)] == (winner, plies - 1)
        for table in (True, False):
            solution = cg.solve(state, table=table)
            assert solution.winner is truths[solution.move][0] is winner
    truth.cache_clear()


@pytest.mark.parametrize(
    "diagram", ["..../XO../X.OX/....", "X.../...O/..X./....", "O.../X..X/X.../...O"]
)
def test_a_proof_promises_no_quicker_win_than_there_is(diagram):
    # Black wins each in 10 plies, as a search with no connections finds.
    state = cg.Hex.from_diagram(diagram)
    proof = ProofNumbers(seam(state).cursor(), ProofTable(), History(), True)
    proof.ask(BLACK.value, FOREVER)
    proof.work(Budget(), 100_000)
    assert 10 <= proof.answer <= len(state.legal_moves())


def test_a_bridge_to_each_side_wins():
    assert outlook(cg.Hex(3).play("b2")) == ([], NEVER, 4)
    assert names(outlook(cg.Hex(3))[0]) in {"b2", "c1", "a3"}


def test_a_threat_leaves_only_the_cells_that_all_its_ways_need():
    # Black's b2 is joined to the top by b1 or c1, and threatens to go on down.
    moves, win_plies, _ = outlook(cg.Hex(4).play("b2"), own=1)
    assert win_plies == NEVER
    assert cg.HexMove(2, 1) in moves
    assert len(moves) < 8


def test_two_cells_between_a_stone_and_its_side_are_captured():
    board = cg.Hex(7).play("d2")._position
    filling = Filling(board)
    filling.fill()
    assert names(board.rules.moves[spot] for spot in filling.captured_by(0)) == "d1 e1"
    assert not {"d1", "e1"} & set(map(str, outlook(cg.Hex(7).play("d2"), fills=True)[0]))


@pytest.mark.parametrize("size", [11, 13])
def test_a_line_of_bridges_on_an_open_board_wins_in_the_plies_foreseen(size):
    rows = [["."] * size for _ in range(size)]
    for row in range(1, size, 2):
        rows[row][size - 3 - row // 2] = "X"
    state = cg.Hex.from_diagram(["".join(row) for row in rows], turn=WHITE)
    plies = -seam(state).cursor().foresee()
    record = cg.play(state, cg.AlphaBeta(nodes=1), cg.RandomMove(), seed=1)
    assert record.outcome().winner is BLACK
    assert record.plies <= plies < 2 * size


def test_a_search_sees_a_win_long_before_the_end():
    decision = cg.AlphaBeta(nodes=20).decide(after(cg.Hex(7), "d4 a1 e2 b1"))
    assert decision.score == math.inf
    assert cg.AlphaBeta(depth=2).decide(after(cg.Hex(6), "c4 a1 d2 b1")).score < math.inf


@pytest.mark.parametrize("swap", [pytest.param(False, marks=pytest.mark.slow), True])
def test_the_winning_openings_of_4x4(swap):
    start, winning = cg.Hex(4, swap), {"d1", "c2", "b3", "a4"}
    for move in start.legal_moves()[:8]:  # A half turn gives the rest.
        solution = cg.solve(start.play(move))
        assert (solution.winner is BLACK) == (str(move) in winning and not swap)
        assert (solution.move == cg.HexMove.SWAP) == (str(move) in winning and swap)


def test_a_hard_opening_takes_few_nodes():
    assert cg.solve(cg.Hex(6).play("a1"), nodes=40_000).winner is WHITE


@pytest.mark.shared
def test_the_results_are_those_of_mohex(shared):
    reference = json.loads((shared / "reference/hex.json").read_text())
    for size, winning in reference["winning_openings"].items():
        start = cg.Hex(int(size))
        wins = [m for m in start.legal_moves() if cg.solve(start.play(m)).winner is BLACK]
        assert list(map(str, wins)) == winning
    for position in reference["positions"]:
        state = after(cg.Hex(position["size"]), position["moves"])
        assert state.player_name(cg.solve(state).winner).lower() == position["winner"]


@pytest.mark.parametrize("size", [2, 5, 8])
def test_a_circuit_obeys_kirchhoff(size):
    state = cg.play(cg.Hex(size), cg.RandomMove(), cg.RandomMove(), seed=1, max_plies=size).state
    factors = learned_weights().own
    assert len(factors) == FACTORS
    circuit = Circuit(wiring := wiring_of(size), factors)
    circuit.measure(state._position, 1)
    circuit.trace()
    inflow = [0.0] * len(circuit.voltages)
    for wire, conductance in zip(wiring.wires, circuit.conductances, strict=True):
        current = conductance * (circuit.voltages[wire.start] - circuit.voltages[wire.end])
        inflow[wire.start] -= current
        inflow[wire.end] += current
    whole = circuit.conductance
    assert inflow == pytest.approx([0] * size**2 + [-whole, whole], abs=1e-7)
    assert sum(circuit.shares) == pytest.approx(1)


@pytest.mark.parametrize("size", [4, 11, 14])
def test_the_score_is_the_same_from_either_end_and_for_either_colour(size):
    state = cg.play(cg.Hex(size), cg.RandomMove(), cg.RandomMove(), seed=2, max_plies=size).state
    rows = state.diagram().split("/")
    turned = cg.Hex.from_diagram([row[::-1] for row in rows[::-1]])
    columns = [
        "".join(column).translate(str.maketrans("XO", "OX")) for column in zip(*rows, strict=True)
    ]
    exchanged = cg.Hex.from_diagram(columns, turn=state.turn.other)
    assert state.evaluate() == exchanged.evaluate() == turned.evaluate() != 0
