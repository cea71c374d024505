"""Othello, against counts worked out with OpenSpiel and a plain reading of the rules."""

import random
import re
from functools import cache
from itertools import product

import numpy as np
import pytest

import combgames as cg
from combgames.games.othello.kernel import bit_at
from combgames.games.othello.search import stable_discs

BLACK, WHITE = cg.Player
PERFT = [4, 12, 56, 244, 1_396, 8_200, 55_092, 390_216, 3_005_288]
MUST_PASS = cg.Record(cg.Othello(4), ["b1", "c1", "d3", "a1"]).state


def random_game(size, seed):
    return cg.play(cg.Othello(size), cg.RandomMove(), cg.RandomMove(), seed=seed)


def discs_of(state):
    cells = product(range(state.size), repeat=2)
    board = state.board
    return {(r, c): board[r][c] for r, c in cells}


def turned_by(discs, cell, player):
    turned = []
    for down, right in set(product((-1, 0, 1), repeat=2)) - {(0, 0)}:
        run, at = [], (cell[0] + down, cell[1] + right)
        while discs.get(at) is player.other:
            run.append(at)
            at = at[0] + down, at[1] + right
        turned += run if discs.get(at) is player else []
    return turned


def options(discs, player):
    return [cell for cell in discs if discs[cell] is None and turned_by(discs, cell, player)]


@pytest.mark.parametrize(
    "depth", [*range(1, 7), *(pytest.param(d, marks=pytest.mark.slow) for d in (7, 8, 9))]
)
def test_perft(depth):
    assert cg.perft(cg.Othello(), depth) == PERFT[depth - 1]


def test_the_start():
    start = cg.Othello()
    assert list(map(str, start.legal_moves())) == ["d3", "c4", "f5", "e6"]
    assert (start.turn, start.size, start.board[3][3], start.board[3][4]) == (
        BLACK,
        8,
        WHITE,
        BLACK,
    )
    assert str(cg.Othello(4).play("b1")).splitlines() == [
        "  a b c d",
        "1 . X . .",
        "2 . X X .",
        "3 . X O .",
        "4 . . . .",
        "Black (X) 4, White (O) 1",
        "White to move",
    ]


@pytest.mark.parametrize("size", [4, 6, 8])
def test_games_follow_the_rules_cell_by_cell(size):
    for seed in range(200 // size**2):
        record = random_game(size, seed)
        for state, move, after in zip(record.states, record.moves, record.states[1:], strict=False):
            discs, cell = discs_of(state), (move.row, move.column)
            legal = [(move.row, move.column) for move in state.legal_moves()]
            assert legal == (options(discs, state.turn) or [(None, None)])
            if move != cg.OthelloMove.PASS:
                discs |= dict.fromkeys([cell, *turned_by(discs, cell, state.turn)], state.turn)
            assert (discs_of(after), after.turn) == (discs, state.turn.other)
            assert after.is_terminal() == (not options(discs, BLACK) + options(discs, WHITE))


def test_the_outcome_gives_the_count():
    wipe_out = cg.Record(
        cg.Othello(), ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"]
    ).outcome()
    assert wipe_out == cg.Outcome(BLACK, "Black has 13 discs to White's 0", margin=64)
    assert wipe_out.code == "more_discs"
    assert wipe_out.values == {"player": "Black", "discs": 13, "other": "White", "other_discs": 0}
    drawn = cg.Othello.from_diagram("XXXX/XXXX/OOOO/OOOO").outcome()
    assert drawn == cg.Outcome(None, "each side has 8 discs", margin=0)
    assert drawn.values == {"discs": 8}


@pytest.mark.parametrize("text", ["D3", " d 3\r\n", "d-3", "d,3", "(d3)", "3d", "ｄ３", "d3."])
def test_a_move_is_read_as_people_type_it(text):
    assert cg.Othello().parse_move(text) == cg.OthelloMove(2, 3)


def test_numpy_numbers_will_do():
    move = cg.OthelloMove(np.int8(2), np.uint64(3))
    assert cg.Othello(np.int64(8)).play(move) == cg.Othello().play("d3")


@pytest.mark.parametrize(
    ("state", "move", "code", "words"),
    [
        (cg.Othello(), "d4", "occupied", "d4 is taken"),
        (cg.Othello(), "a1", "must_outflank", "a1 would not; Black can play d3, c4, f5 or e6"),
        (cg.Othello(), "PASS", "cannot_pass", "only when no disc can be placed"),
        (cg.Othello(), cg.OthelloMove.PASS, "cannot_pass", "only when no disc can be placed"),
        (cg.Othello(6), "g1", "no_such_cell", "a1 to f6"),
        (cg.Othello(6), "a0", "no_such_cell", "a1 to f6"),
        (cg.Othello(), cg.OthelloMove(10**50, 0), "no_such_cell", "a1 to h8"),
        (cg.Othello(), cg.OthelloMove(2.0, 3), "not_a_move", "not a move of Othello"),
        (cg.Othello(), cg.HexMove(2, 3), "not_a_move", "not a move of Othello"),
        (cg.Othello(), "3 4", "unreadable", "such as d3"),
        (cg.Othello(), "swap", "unreadable", "such as d3"),
        (MUST_PASS, "a4", "must_pass", "Black cannot outflank a disc from any cell"),
    ],
)
def test_a_refusal_names_the_rule(state, move, code, words):
    with pytest.raises(cg.MoveError, match=words) as caught:
        state.play(move)
    assert (caught.value.code, str(caught.value)) == (code, state.why_illegal(move))


@pytest.mark.parametrize("size", [0, 2, 5, 7, 10, 8.0, "8", True, None])
def test_other_sizes_are_refused(size):
    with pytest.raises(cg.InvalidStateError, match="size must be"):
        cg.Othello(size)


@pytest.mark.parametrize("size", [4, 6, 8])
def test_every_position_of_a_game_is_read_back(size):
    for seed in range(1000 // size**3):
        for state in random_game(size, seed).states:
            assert cg.Othello.from_diagram(str(state)) == state
            assert cg.Othello.from_diagram(state.diagram()) == state


@pytest.mark.parametrize(
    "diagram",
    [
        [".b..", ".bb.", ".bw.", "...."],
        "- ● - -\r\n- ● ● -\r\n- ● ○ -\r\n- - - -\r\nO to move",
        "-X---XX--XO----- O",
        ".x...xx..xo.....",
        ".*.. .**. .*O. .... O",
        ".X.. .XX. .XO. .... White to move",
        "-X---XX--XO----- O; A1:+2; C1:-4;",
        "1 * X - - 1\n2 - X X - 2\n3 * X O - 3\n4 - - - - 4",
    ],
)
def test_other_ways_to_draw_a_board(diagram):
    assert cg.Othello.from_diagram(diagram) == cg.Othello(4).play("b1")


@pytest.mark.parametrize("text", ["pass", "PA", "pa", "--", " –– ", "—"])
def test_a_pass_is_read_as_programs_write_it(text):
    assert MUST_PASS.parse_move(text) == cg.OthelloMove.PASS


def test_the_movers_letter_may_be_a_star():
    assert cg.Othello.from_diagram(".*.. .**. .*O. .... *").turn is BLACK


def test_any_position_loads_and_is_played_by_the_rules():
    rng = random.Random(1)
    for size in [4, 6, 8] * 10:
        cells = "".join(rng.choices("XO.", [1, 1, rng.choice([0.2, 1, 9])], k=size * size))
        state = cg.Othello.from_diagram(cells, rng.choice([BLACK, WHITE]))
        assert state.diagram().replace("/", "").startswith(cells)
        assert cg.from_json(cg.to_json(state)) == cg.Othello.from_diagram(str(state)) == state
        for player in cg.Player:
            placings = [(move.row, move.column) for move in state.moves_for(player)]
            assert placings == options(discs_of(state), player)
        if cells.count(".") < 7:
            assert cg.solve(state).winner is true_winner(state)


@pytest.mark.shared
def test_the_ffo_problems_load_with_the_moves_that_they_list(shared):
    for line in (shared / "reference/othello_endings.obf").read_text().splitlines():
        listed = {move.lower() for move in re.findall(r"([A-H][1-8]):", line)}
        assert listed == set(map(str, cg.Othello.from_diagram(line).legal_moves()))


def test_the_turn_can_be_given():
    assert cg.Othello.from_diagram(MUST_PASS.diagram(), WHITE) == MUST_PASS.play("pass")


@pytest.mark.parametrize(
    ("diagram", "words"),
    [
        ("..../.OX./.XO./..../Red to move", "not Black or White"),
        (".../.../...", "4, 6 or 8 rows"),
        ("..../.OX./.XO./...", "row 4 has 3 cells"),
        ("..../.OX./.XQ./....", "row 3 has 'Q'"),
        ("", "no rows"),
        (None, "must be text"),
    ],
)
def test_a_malformed_diagram_is_refused(diagram, words):
    with pytest.raises(cg.InvalidStateError, match=words):
        cg.Othello.from_diagram(diagram)


@pytest.mark.parametrize("size", [6, 8])
def test_reflections_share_a_key_and_an_evaluation(size):
    states = random_game(size, 1).states[8:]
    assert len({state.key() for state in states}) == len(states)
    for state in states[::6]:
        rows = state.diagram().split("/")[:size]
        for step in range(8):
            rows = list(map("".join, zip(*rows, strict=True))) if step % 2 else rows[::-1]
            image = cg.Othello.from_diagram(rows, state.turn)
            assert (image.key(), image.evaluate()) == (state.key(), state.evaluate())


@pytest.mark.parametrize("size", [4, 6, 8])
def test_stable_discs_are_never_turned(size):
    found = 0
    for seed in range(20):
        stable = {BLACK: 0, WHITE: 0}
        for state in random_game(size, seed).states:
            board = state._position
            for player, discs in (state.turn, board.own), (state.turn.other, board.other):
                assert not stable[player] & ~discs
                stable[player] = stable_discs(board.rules, discs)
                found += bool(stable[player] & bit_at(board.rules.spot(size - 2, size - 2)))
    assert found


@cache
def true_winner(state):
    if state.is_terminal():
        return state.outcome().winner
    winners = []
    for move in state.legal_moves():
        winners.append(true_winner(state.play(move)))
        if winners[-1] is state.turn:
            return state.turn
    return None if None in winners else state.turn.other


def test_endings_are_solved_as_plain_search_solves_them():
    assert cg.solve(cg.Othello(4)).winner is WHITE
    for size, seed in product([4, 8], range(12)):
        state = random_game(size, seed).undo(6).state
        assert cg.solve(state).winner is true_winner(state)
        move = cg.level("expert").choose(state, random.Random(1))
        assert true_winner(state.play(move)) is true_winner(state)


def test_looking_ahead_beats_chance_and_greed():
    def greedy(state, rng):
        return max(state.legal_moves(), key=lambda move: state.play(move).discs(state.turn))

    players = {"search": cg.AlphaBeta(1), "greedy": greedy, "random": cg.RandomMove()}
    best = cg.tournament(cg.Othello(), players, games=6, seed=1, opening_plies=4).standings[0]
    assert best.name == "search"
    assert best.score > 0.9


def test_a_pass_is_a_button_and_a_move_marks_the_discs_that_it_turned():
    entry = cg.MoveEntry(MUST_PASS)
    assert [t.id for t in cg.to_picture(MUST_PASS, entry=entry).targets if t.live] == ["pass"]
    assert entry.click("pass").move == cg.OthelloMove.PASS
    record = cg.Record(cg.Othello(), ["d3"])
    plain = record.state.picture()
    marks = cg.to_picture(record).shapes[len(plain.shapes) :]
    at = {target.centre: target.id for target in plain.targets}
    assert [at[mark.x, mark.y] for mark in marks] == ["d3", "d4"]
