import itertools
import random
from collections import Counter
from functools import cache

import pytest
from hypothesis import given, strategies as st

import combgames as cg
from combgames.testing import states
from tests.games_for_tests import every_state
from tests.starts import tictactoe

X, O = cg.Player  # noqa: E741


def after(*moves, start=None):
    return cg.Record(start or cg.TicTacToe(), moves).state


reachable = cache(every_state)


def test_the_published_counts_of_positions():
    positions = reachable(cg.TicTacToe())
    assert len(positions) == 5478
    assert len({state.key() for state in positions}) == 765
    assert sum(not state.is_terminal() for state in positions) == 4520


def test_the_published_counts_of_games():
    @cache
    def games(state):
        if state.is_terminal():
            return Counter([state.outcome().winner])
        return sum((games(state.play(move)) for move in state.legal_moves()), Counter())

    assert games(cg.TicTacToe()) == {X: 131_184, O: 77_904, None: 46_080}


def lines_by_brute_force(state):
    board = {(r, c): owner for r, row in enumerate(state.board) for c, owner in enumerate(row)}
    return [
        {cg.Cell(*cell) for cell in cells}
        for (r, c), owner in board.items()
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
        for cells in [[(r + i * down, c + i * across) for i in range(state.k)]]
        if owner and all(board.get(cell) is owner for cell in cells)
    ]


@given(tictactoe(), st.integers())
def test_a_game_ends_with_its_first_line_or_a_full_board(start, seed):
    *earlier, last = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed).states
    assert not lines_by_brute_force(earlier[-1])
    assert earlier[-1].winning_line() is None
    if lines := lines_by_brute_force(last):
        assert last.outcome().winner is earlier[-1].turn
        assert any(line <= set(last.winning_line()) for line in lines)
    else:
        assert last.outcome() == cg.Outcome(None, "the board is full")


def test_a_longer_line_wins_and_is_given_whole():
    state = cg.TicTacToe.from_diagram("XX.XX/OO.../O...O", k=4).play("1 3")
    assert state.winning_line() == tuple(cg.Cell(0, column) for column in range(5))


@pytest.mark.parametrize("shape", [(3, 3, 3), (2, 4, 2), (1, 7, 2), (2, 2, 1)])
def test_a_diagram_is_accepted_if_a_game_can_reach_it(shape):
    rows, columns, k = shape
    accepted = set()
    for marks in itertools.product("XO.", repeat=rows * columns):
        diagram = ["".join(marks[row * columns :][:columns]) for row in range(rows)]
        try:
            accepted.add(cg.TicTacToe.from_diagram(diagram, k))
        except cg.InvalidStateError:
            continue
    # The rest have lines that no one move completes, and are over.
    assert accepted >= reachable(cg.TicTacToe(*shape))
    assert all(state.winning_line() for state in accepted - reachable(cg.TicTacToe(*shape)))


@given(tictactoe().flatmap(states))
def test_a_printed_board_reads_back(state):
    assert cg.TicTacToe.from_diagram(str(state), state.k) == state


@pytest.mark.parametrize(
    "diagram",
    [
        "x.o/.x./...",
        "\ufeffX . O\r\n. X .\r\n. . .\r\n",
        "X-O\n-X-\n---",
        "X _ 0\n_ X _\n_ _ _",
        "| X |   | O |\n|   | X |   |\n|   |   |   |",
        " X |   | O \n---+---+---\n   | X |   \n---+---+---\n   |   |   ",
        "X| |O\n-----\n |X| \n-----\n | | ",
        "X.O/.X./…",
        "X.O .X. ...",
        "X.O.X....",
        "  a b c\n1 X . O\n2 . X .\n3 . . .",
    ],
)
def test_diagrams_are_read_as_people_draw_them(diagram):
    assert cg.TicTacToe.from_diagram(diagram) == after("1 1", "1 3", "2 2")


@pytest.mark.parametrize(
    ("diagram", "cause"),
    [
        ("XX./.../...", "they take turns"),
        ("XXX/OOO/...", "cannot both"),
        ("XXX/OO./O..", "O cannot have moved after X won"),
        ("X../../...", "row 2 has 2 cells"),
        ("X?./.../...", "row 1 has '?'"),
        (" |X| |O\n | | | ", "draw empty cells as dots"),
        ("X O 3/4 X O/7 8 9", "draw empty cells as dots"),
        ("X.O..", "give k"),
        ("", "no rows"),
        (None, "must be text"),
    ],
)
def test_an_impossible_diagram_is_refused_with_its_cause(diagram, cause):
    with pytest.raises(cg.InvalidStateError, match=cause.replace("?", r"\?")):
        cg.TicTacToe.from_diagram(diagram)


@pytest.mark.parametrize(
    "arguments", [(0,), (-1,), (101,), (True,), ("3",), (3.0,), (3, 0), (3, 3, 4), (3, 3, 0)]
)
def test_a_bad_size_is_refused(arguments):
    with pytest.raises(cg.InvalidStateError):
        cg.TicTacToe(*arguments)


@pytest.mark.parametrize("text", ["2 3", " 2,3\r\n", "2, 3", "2-3", "2–3", "(2, 3)", "2\t3"])
def test_typed_moves(text):
    assert cg.TicTacToe().parse_move(text) == cg.Cell(1, 2)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("2 2", "that cell is taken"),
        (cg.Cell(1, 1), "that cell is taken"),
        ("0 1", "rows go from 1 to 3"),
        ("1 -1", "columns go from 1 to 3"),
        (f"{10**100} 1", "rows go from 1 to 3"),
        (cg.TicTacToe(5).legal_moves()[-1], "rows go from 1 to 3"),
        (cg.Cell(True, 0), "not a move of TicTacToe"),
        (cg.NimMove(0, 1), "not a move of TicTacToe"),
        (None, "not a move of TicTacToe"),
    ],
    ids=range(9),
)
def test_an_illegal_move_names_its_rule(move, rule):
    with pytest.raises(cg.IllegalMoveError, match=rule):
        after("2 2").play(move)


def test_a_subclass_is_refused_because_search_would_ignore_its_rules():
    with pytest.raises(TypeError, match="holds one in a field"):
        type("Misere", (cg.TicTacToe,), {})


class Picking(random.Random):
    """Makes a chosen choice, so that a test can follow every one."""

    def __init__(self, index):
        self.index = index

    def choice(self, moves):
        return moves[self.index % len(moves)]


def results_of_line_threat(state, side):
    if state.is_terminal():
        return {state.outcome().winner}
    moves = state.legal_moves()
    if state.turn is side:
        moves = {cg.LineThreat().choose(state, Picking(index)) for index in range(len(moves))}
    return set().union(*(results_of_line_threat(state.play(move), side) for move in moves))


def test_line_threat_never_loses_as_first_player_and_punishes_an_edge():
    assert cg.LineThreat().choose(cg.TicTacToe()) == cg.Cell(1, 1)
    for reply in after("2 2").legal_moves():
        is_edge = (reply.row + reply.column) % 2
        assert results_of_line_threat(after("2 2", reply), X) == ({X} if is_edge else {X, None})


def test_line_threat_can_be_forked_as_second_player():
    assert X in results_of_line_threat(cg.TicTacToe(), O)


def test_line_threat_wins_before_it_blocks_on_any_board():
    strategy = cg.LineThreat()
    state = cg.TicTacToe.from_diagram("OOO../...../X..../.XXX./O....", k=4)
    assert state.play(strategy.choose(state)).outcome().winner is X
    decision = strategy.decide(cg.TicTacToe.from_diagram("XXX../...../OO.../.....", k=4))
    assert decision == cg.Decision(cg.Cell(0, 3), "It blocks the line that X would complete.")


def test_line_threat_says_what_it_cannot_play():
    with pytest.raises(cg.UnsupportedGameError, match="plays TicTacToe, not Nim"):
        cg.LineThreat().choose(cg.Nim([1]))
    with pytest.raises(cg.GameOverError):
        cg.LineThreat().choose(cg.TicTacToe.from_diagram("XXX/OO./..."))


def test_the_text_board_numbers_its_rows_and_columns_in_equal_widths():
    assert str(cg.TicTacToe(2, 10, k=3).play("2 10")).splitlines() == [
        "    1  2  3  4  5  6  7  8  9 10",
        " 1  .  .  .  .  .  .  .  .  .  .",
        " 2  .  .  .  .  .  .  .  .  .  X",
        "O to move",
    ]
