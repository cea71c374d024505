import random
import re

import pytest

import combgames as cg
from combgames.drawing import Line

FIRST, SECOND = cg.Player
# The last four fill the word, or nearly.
SHAPES = [(6, 7, 4), (4, 4, 2), (5, 6, 3), (7, 8, 4), (6, 9, 5), (15, 4, 9), (4, 12, 6)]


def after(columns, *shape):
    return cg.Record(cg.ConnectFour(*shape), list(columns)).state


def random_game(start, seed):
    return cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed)


@pytest.mark.parametrize("depth", [5, pytest.param(8, marks=pytest.mark.slow)])
def test_perft_is_that_of_openspiel(depth):
    counts = [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234][:depth]
    assert [cg.perft(cg.ConnectFour(), plies + 1) for plies in range(depth)] == counts


def has_line(cells, k):
    return any(
        all((row + place * down, column + place * right) in cells for place in range(k))
        for row, column in cells
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    )


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_random_games_follow_the_rules_written_plainly(shape):
    rows, columns, k = shape
    for seed in range(12):
        record, owners = random_game(cg.ConnectFour(*shape), seed), {}
        for ply, (move, state) in enumerate(zip(record.moves, record.states[1:], strict=True)):
            mover = cg.Player(ply % 2)
            row = max(row for row in range(rows) if (row, move.column) not in owners)
            owners[row, move.column] = mover
            own = {cell for cell in owners if owners[cell] is mover}
            won = has_line(own, k)
            free = [column for column in range(columns) if (0, column) not in owners and not won]
            assert [move.column for move in state.legal_moves()] == free
        assert state.board == tuple(
            tuple(owners.get((row, column)) for column in range(columns)) for row in range(rows)
        )
        assert state.outcome().winner is (mover if won else None)
        line = state.winning_line()
        assert (has_line(set(line), k) and set(line) <= own) if won else line is None
        for state in record.states[::-5]:
            assert cg.ConnectFour.from_diagram(str(state), k) == state


@pytest.mark.peer
@pytest.mark.parametrize("shape", [(6, 7, 4), (7, 8, 4), (6, 9, 5), (4, 5, 3)], ids=str)
def test_random_games_in_step_with_openspiel(shape):
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_game("connect_four(rows={},columns={},x_in_row={})".format(*shape))
    rng = random.Random(1)
    for _ in range(2000):
        ours, theirs = cg.ConnectFour(*shape), game.new_initial_state()
        while not theirs.is_terminal():
            assert [move.column for move in ours.legal_moves()] == theirs.legal_actions()
            assert ours.turn.value == theirs.current_player()
            move = rng.choice(ours.legal_moves())
            ours = ours.play(move)
            theirs.apply_action(move.column)
        assert ours.outcome().winner is {1: FIRST, 0: None, -1: SECOND}[theirs.returns()[0]]
        assert ours == cg.ConnectFour.from_diagram(str(theirs), shape[2])


def test_outcomes_say_why():
    won, full = after("1212121").outcome(), after("1212212134344343", 4, 4).outcome()
    assert (won.reason, won.code) == ("Red has 4 in a row", "line")
    assert won.values == {"player": "Red", "k": 4}
    assert (full.winner, full.reason, full.code) == (None, "the board is full", "board_full")


def test_the_winning_line_is_whole():
    assert after("112244553").winning_line() == ((5, 0), (5, 1), (5, 2), (5, 3), (5, 4))


@pytest.mark.parametrize("text", ["4", " 4 ", "04", "4.", "(4)", "４", "Column 4", "COL 4"])
def test_a_column_can_be_typed_as_people_do(text):
    assert cg.ConnectFour().parse_move(text) == cg.Drop(3)


@pytest.mark.parametrize(
    ("move", "code", "words"),
    [
        ("1", "column_full", "column 1 is full"),
        (cg.Drop(0), "column_full", "column 1 is full"),
        ("0", "no_such_column", "from 1 to 7"),
        ("8", "no_such_column", "from 1 to 7"),
        (cg.Drop(-1), "no_such_column", "from 1 to 7"),
        ("4 4", "unreadable", "such as 4"),
        ("d", "unreadable", "such as 4"),
        (4, "not_a_move", "'4', which counts from 1"),
    ],
)
def test_a_refusal_names_the_rule(move, code, words):
    with pytest.raises(cg.MoveError, match=words) as refusal:
        after("111111").play(move)
    assert refusal.value.code == code


def test_numpy_numbers_are_taken():
    np = pytest.importorskip("numpy")
    state = cg.ConnectFour(np.int8(7), np.int8(8), np.int8(4)).play(cg.Drop(np.uint8(7)))
    assert state == after("8", 7, 8)


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        ((3, 7), "rows must be at least 4"),
        ((6, 3), "columns must be at least 4"),
        ((16, 4), "rows must be at most 15"),
        ((8, 8), "8 rows has at most 7 columns"),
        ((6, 10), "6 rows has at most 9 columns"),
        ((6, 7, 8), "k is too large"),
        ((6, 7, 1), "k must be at least 2"),
        ((6.0, 7), "whole number"),
    ],
)
def test_a_size_out_of_range_is_refused(shape, words):
    with pytest.raises(cg.InvalidStateError, match=words):
        cg.ConnectFour(*shape)


@pytest.mark.parametrize(
    "diagram",
    [
        "..../..../.Y../.RR.",
        "....\r\n....\r\n.o..\r\n.xx.\r\n",
        ["----", "----", "-y--", "-rr-"],
        "|.|.|.|.|\n|.|.|.|.|\n|.|O|.|.|\n|.|X|X|.|\n+-+-+-+-+\n 1 2 3 4",
        "4 . . . .\n3 . . . .\n2 . Y . .\n1 . R R .\n  a b c d",
        "0 1 2 3\n. . . .\n. . . .\n. Y . .\n. R R .",
        "⚪⚪⚪⚪\n⚪⚪⚪⚪\n⚪🟡⚪⚪\n⚪🔴🔴⚪",
    ],
)
def test_diagrams_are_read_as_people_draw_them(diagram):
    assert cg.ConnectFour.from_diagram(diagram) == after("223", 4, 4)


@pytest.mark.parametrize(
    ("diagram", "words"),
    [
        ("..../..../.R../....", "column 2 has a disc above an empty cell"),
        ("..../..../..../RR..", "Red has 2 discs and Yellow has 0"),
        ("..../..../..../Y...", "Red has 0 discs and Yellow has 1"),
        ("RY../RY../RY../RY..", "cannot both have a line"),
        ("R.../RY../RY../RYY.", "Yellow cannot have moved after Red won"),
        ("..../..../..../RO..", "do not mix"),
        ("..../..../..../RB..", "row 4 has 'B'"),
        ("..../..../.../RY..", "row 3 has 3 cells"),
        ("...../...../...../X2...", "numbers are read as coordinates"),
        ("0000/0000/0000/0120", "numbers are read as coordinates"),
        (".../.../...", "rows must be at least 4"),
        ("..../..../..../R.../Red to move", "Yellow is to move"),
        (None, "must be text"),
    ],
)
def test_an_impossible_diagram_is_refused(diagram, words):
    with pytest.raises(cg.InvalidStateError, match=re.escape(words)):
        cg.ConnectFour.from_diagram(diagram)


def test_a_puzzle_that_no_order_of_turns_stacks_is_still_played():
    state = cg.ConnectFour.from_diagram("..../.R../.R../YRYY")
    assert state.play("2").outcome().winner is FIRST
    assert cg.solve(cg.ConnectFour.from_diagram("..../..../RRR./YYY.")).move == cg.Drop(3)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_only_mirror_images_share_a_key(shape):
    start, seen = cg.ConnectFour(*shape), {}
    for seed in range(6):
        record = random_game(start, seed)
        image = cg.Record(start, [cg.Drop(shape[1] - 1 - move.column) for move in record.moves])
        for state, twin in zip(record.states, image.states, strict=True):
            assert (state.key(), state.evaluate()) == (twin.key(), twin.evaluate())
            assert seen.setdefault(state.key(), {state, twin}) == {state, twin}


def test_the_picture_has_columns_to_click_and_marks_the_last_disc_and_the_line():
    assert [target.id for target in cg.ConnectFour().picture().targets] == list("1234567")
    record = cg.Record(cg.ConnectFour(), list("1212121"))
    assert (
        "Column 2, from the bottom: Yellow, Yellow, Yellow." in record.state.picture().description
    )
    first = record.state.picture().targets[0]

    def rows_marked(picture):
        lines = [shape for shape in picture.shapes if isinstance(shape, Line)]
        points = [point for line in lines for point in line.points]
        assert all(first.x < x < first.x + first.width for x, _ in points)
        return {int((y - first.y) // first.width) for _, y in points}

    assert rows_marked(cg.to_picture(record.undo(2), caption=False)) == {3}
    assert rows_marked(record.state.picture()) == {2, 5}
