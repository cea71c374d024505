"""Hex, against counts worked out with OpenSpiel and a plain reading of the rules."""

import math
import random
from collections import Counter
from functools import cache
from itertools import pairwise, product

import pytest

import combgames as cg
from combgames.core.bits import Dice
from combgames.core.seam import seam
from combgames.games.hex.playout import _black_is_joined

BLACK, WHITE = cg.Player
PERFT = [9, 72, 504, 3_024, 15_120, 54_720, 146_880, 207_360, 120_960]
STEPS = (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)


def after(start, moves):
    return cg.Record(start, moves.split()).state


def random_game(start, seed):
    return cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed)


def is_joined(board, player):
    stones = {(r, c) for r, row in enumerate(board) for c, s in enumerate(row) if s is player}
    reached = [cell for cell in stones if cell[player.value] == 0]
    for row, column in reached:
        reached += {(row + down, column + right) for down, right in STEPS} & stones - set(reached)
    return any(cell[player.value] == len(board) - 1 for cell in reached)


@cache
def truth(state):
    """The winner and the plies, by trying everything."""
    if state.is_terminal():
        return state.outcome().winner, 0
    results = [truth(state.play(move)) for move in state.legal_moves()]
    wins = [plies for winner, plies in results if winner is state.turn]
    return (
        (state.turn, min(wins) + 1) if wins else (state.turn.other, max(r[1] for r in results) + 1)
    )


@cache
def positions(start):
    found, layer = {start}, {start}
    while layer:
        layer = {state.play(move) for state in layer for move in state.legal_moves()}
        found |= layer
    return sorted(found, key=repr)


@pytest.mark.parametrize(
    "depth", [*range(1, 7), *(pytest.param(d, marks=pytest.mark.slow) for d in (7, 8, 9))]
)
def test_perft(depth):
    assert cg.perft(cg.Hex(3), depth) == PERFT[depth - 1]


@pytest.mark.parametrize(
    ("size", "winning"),
    [(3, "c1 a2 b2 c2 a3"), pytest.param(4, "d1 c2 b3 a4", marks=pytest.mark.slow)],
)
def test_the_winning_first_moves(size, winning):
    start = cg.Hex(size)
    wins = [m for m in start.legal_moves() if cg.solve(start.play(m)).winner is BLACK]
    assert list(map(str, wins)) == winning.split()


@pytest.mark.parametrize("size", [2, 3])
def test_the_pie_rule_gives_white_the_game(size):
    assert cg.solve(cg.Hex(size, swap=True)).winner is WHITE


@pytest.mark.parametrize("size", [2, 5, 11, 19])
def test_a_game_ends_at_the_first_chain(size):
    for seed in range(60 // size):
        record = random_game(cg.Hex(size, swap=True), seed)
        end, winner = record.state, record.outcome().winner
        assert is_joined(end.board, winner)
        assert not any(is_joined(record.undo().state.board, player) for player in cg.Player)
        chain = [(cell.row, cell.column) for cell in end.winning_chain()]
        assert {end.board[row][column] for row, column in chain} == {winner}
        assert (chain[0][winner.value], chain[-1][winner.value]) == (0, size - 1)
        assert all((b[0] - a[0], b[1] - a[1]) in STEPS for a, b in pairwise(chain))
        assert record.undo().state.winning_chain() is None


def test_the_moves_are_the_empty_cells_in_order():
    for state in random_game(cg.Hex(7), 1).states[:-1]:
        board = state.board
        empty = [cell for cell in product(range(7), repeat=2) if board[cell[0]][cell[1]] is None]
        assert [(move.row, move.column) for move in state.legal_moves()] == empty


def test_a_long_list_of_moves_acts_as_a_tuple_does():
    moves = cg.Hex().play("b1").legal_moves()
    listed = tuple(moves)
    assert (moves, moves[-1], moves[2:4], len(moves)) == (listed, listed[-1], listed[2:4], 120)
    assert next(reversed(moves)) == listed[-1] == moves[moves.index(cg.HexMove(10, 10))]
    for place in (0, 1), (0, 14), (10**30, 0), (-1, 0), ([], 0), (None, None):
        assert cg.HexMove(*place) not in moves


def test_the_text_board_and_the_outcome():
    end = after(cg.Hex(3), "c1 a1 b2 b1 a3")
    assert str(end).splitlines() == [
        " a b c",
        "1 O O X",
        " 2 . X .",
        "  3 X . .",
        "Black (X) joins top and bottom, White (O) left and right",
        "Black wins: Black has joined top and bottom",
    ]
    assert after(cg.Hex(2), "a1 a2 b2 b1").outcome().code == "joined_left_and_right"


def test_a_swap_mirrors_the_stone():
    opened = cg.Hex(3, swap=True).play("B 1")
    assert opened.legal_moves()[-1] == cg.HexMove.SWAP
    swapped = opened.play(" Swap ")
    assert (swapped.diagram(), swapped.turn) == (".../O../...", BLACK)
    assert list(map(str, swapped.legal_moves())) == ["a1", "b1", "c1", "b2", "c2", "a3", "b3", "c3"]
    assert cg.MoveEntry(opened).click("swap").move == cg.HexMove.SWAP


@pytest.mark.parametrize(
    ("state", "move", "code", "words"),
    [
        (cg.Hex().play("k11"), "K 11", "occupied", "k11 is taken"),
        (cg.Hex(), "l1", "no_such_cell", "a1 to k11"),
        (cg.Hex(19), "a20", "no_such_cell", "a1 to s19"),
        (cg.Hex(), cg.HexMove(-1, 0), "no_such_cell", "a1 to k11"),
        (cg.Hex(), "pass", "no_passing", "no passing"),
        (cg.Hex().play("a1"), cg.HexMove.SWAP, "no_swap_rule", "without the swap rule"),
        (cg.Hex(swap=True), "swap", "cannot_swap", "White's first move"),
        (after(cg.Hex(swap=True), "a1 swap"), "swap", "cannot_swap", "White's first move"),
        (after(cg.Hex(swap=True), "a1 a2 a3"), "swap", "cannot_swap", "White's first move"),
        (cg.Hex(), (0, 0), "not_a_move", "not a move of Hex"),
        (cg.Hex(), "a1 a2", "unreadable", "such as a1"),
    ],
)
def test_a_refusal_names_the_rule(state, move, code, words):
    with pytest.raises(cg.MoveError, match=words) as caught:
        state.play(move)
    assert (caught.value.code, str(caught.value)) == (code, state.why_illegal(move))


@pytest.mark.parametrize("arguments", [(1,), (20,), (5.0,), ("5",), (True,), (5, "no"), (5, 1)])
def test_other_rules_are_refused(arguments):
    with pytest.raises(cg.InvalidStateError, match="must be"):
        cg.Hex(*arguments)


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize("size", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_every_position_loads_and_is_solved_as_trying_everything_solves_it(size, swap):
    for cells, turn in product(product("XO.", repeat=size * size), cg.Player):
        state = cg.Hex.from_diagram("".join(cells), swap, turn)
        assert cg.Hex.from_diagram(str(state), swap) == eval(repr(state), {"Hex": cg.Hex}) == state
        winners = [player for player in cg.Player if is_joined(state.board, player)]
        assert winners == ([state.outcome().winner] if state.is_terminal() else [])
        assert cg.solve(state).winner is truth(state)[0]
        assert not winners or seam(state).cursor().winner() == winners[0].value


def test_a_handicap_wins_at_once_with_few_stones_down():
    state = cg.Hex.from_diagram("X..../X..../...../X..../X....", turn=BLACK)
    assert (str(cg.solve(state).move), cg.analyze(state)[cg.HexMove(2, 0)].plies) == ("a3", 1)
    assert cg.from_json(cg.to_json(state)) == state
    assert str(cg.level("hard").choose(cg.Hex.from_diagram(state.diagram(), turn=WHITE))) == "a3"


@pytest.mark.parametrize("size", [2, 3, 11, 19])
@pytest.mark.parametrize("opening", ["b1", "b1 swap"])
def test_a_position_is_read_back(size, opening):
    states = random_game(after(cg.Hex(size, swap=True), opening), 1).states
    for state in states[:3] + states[-3:]:
        assert cg.Hex.from_diagram(str(state), swap=True) == state
        assert cg.Hex.from_diagram(state.diagram(), swap=True) == state


@pytest.mark.parametrize(
    ("diagram", "words"),
    [
        ("X", "2 to 19 rows"),
        ("/".join(["." * 20] * 20), "2 to 19 rows"),
        ("..../..../....", "must be square"),
    ],
)
def test_a_malformed_diagram_is_refused(diagram, words):
    with pytest.raises(cg.InvalidStateError, match=words):
        cg.Hex.from_diagram(diagram)


def test_a_key_is_shared_by_a_half_turn_and_by_a_swap_and_by_nothing_else():
    start = cg.Hex(5)
    assert after(start, "b1 c2").key() == after(start, "d5 c4").key()
    assert start.play("b1").key() == after(cg.Hex(5, swap=True), "b1 swap").key()
    assert start.play("b1").key() != cg.Hex(5, swap=True).play("b1").key()
    assert len({start.play(move).key() for move in start.legal_moves()}) == 13


def test_the_solver_agrees_with_trying_everything():
    endings = [random_game(cg.Hex(4), seed).state_at(8) for seed in (0, 1, 2)]
    for state in [*positions(cg.Hex(2, True)), *positions(cg.Hex(3))[::40], *endings]:
        for move, verdict in ({} if state.is_terminal() else cg.analyze(state)).items():
            winner, plies = truth(state.play(move))
            assert (verdict.winner, verdict.plies) == (winner, plies + 1)


@pytest.mark.parametrize("start", [cg.Hex(2), cg.Hex(2, True), after(cg.Hex(3), "a1 b2 c2")])
def test_a_playout_wins_as_often_as_a_random_game(start):
    @cache
    def chance(state):
        if state.is_terminal():
            return state.outcome().winner is BLACK
        return sum(chance(state.play(m)) for m in state.legal_moves()) / len(state.legal_moves())

    cursor, dice = seam(start).cursor(), Dice(1)
    wins = Counter(cursor.playout(dice) for _ in range(5000))
    assert wins[0] / 5000 == pytest.approx(chance(start), abs=0.02)


def test_the_walk_along_the_edges_finds_the_winner_of_a_full_board():
    rng, rules = random.Random(1), cg.Hex(7)._position.rules
    for _ in range(200):
        board = [rng.choices([BLACK, WHITE], k=7) for _ in range(7)]
        marks = rules.blank.copy()
        for row, column in product(range(7), repeat=2):
            marks[rules.spot(row, column)] = board[row][column].value + 1
        assert _black_is_joined(marks, rules.width) == is_joined(board, BLACK)


def test_bridges_count_for_more_than_touching_stones_and_are_mended():
    start = cg.Hex(7)
    bridged, touching = after(start, "d4 a1 e2 g7"), after(start, "d4 a1 e3 g7")
    assert bridged.evaluate() > touching.evaluate()
    entered = after(start, "d4 b3 e2 f4 c6 d3")
    for name in ("medium", "hard"):
        assert str(cg.level(name).choose(entered, random.Random(1))) == "e3"


def test_a_selective_search_claims_no_false_win():
    claims = 0
    for seed in range(12):
        state = random_game(cg.Hex(6), seed).undo(8).state
        decision = cg.AlphaBeta(nodes=300).decide(state)
        if math.isinf(decision.score):
            claims += 1
            assert (cg.solve(state).winner is state.turn) == (decision.score > 0)
    assert claims > 3


def test_a_search_with_a_depth_tries_every_move():
    assert cg.AlphaBeta(1).decide(cg.Hex(7)).nodes >= 49


def test_the_expert_swaps_a_strong_opening_and_offers_none():
    start, expert, rng = cg.Hex(swap=True), cg.level("expert"), random.Random(1)
    openings = ["a1", "c1", "c3", "f6", "h8", "k1"]
    swapped = [o for o in openings if expert.choose(start.play(o), rng) == cg.HexMove.SWAP]
    assert swapped == ["c3", "f6", "h8", "k1"]
    opening = expert.choose(start, rng)
    assert opening.row in (0, 1, 9, 10) or opening.column in (0, 10)


def test_the_hard_level_swaps_a_strong_opening_but_for_a_rare_lapse():
    state, hard = cg.Hex(swap=True).play("h8"), cg.level("hard")
    moves = [hard.choose(state, random.Random(seed)) for seed in range(10)]
    assert moves.count(cg.HexMove.SWAP) >= 9


def test_the_picture_shows_the_chain_and_the_last_stone():
    record = cg.Record(cg.Hex(3, swap=True), ["b1", "swap", "a1", "b2", "b1", "c2"])
    at = {target.id: pytest.approx(target.centre) for target in record.state.picture().targets}
    *_, chain, dot = cg.to_picture(record).shapes
    assert list(chain.points) == [at["a2"], at["b2"], at["c2"]]
    assert (dot.x, dot.y) == at["c2"]
    dot = cg.to_picture(record.undo(4)).shapes[-1]
    assert (dot.x, dot.y) == at["a2"]
