"""What a user's game gets from its grid, and what the built-in grid games share with it."""

import pickle
import random

import attrs
import numpy as np
import pytest

import combgames as cg
from combgames import rl
from combgames.testing import check_game

BLACK, WHITE = cg.Player


@attrs.frozen
class Lines(cg.GridGame):
    """Tic-tac-toe, with an option, and with bare cells for moves."""

    default_size = 3, 3
    symmetry = "all"

    k: int = 3

    def generate_moves(self):
        return self.grid.cells(cg.Grid.EMPTY)

    def apply(self, move):
        return self.after(self.grid.put(self.turn, move))

    def ending(self):
        return cg.Outcome(self.turn.other) if self.grid.lines(self.k, self.turn.other) else None

    def when_stuck(self):
        return cg.Outcome(None)


class Kings(cg.GridGame):
    """Plain tuples for moves, a word among them, and no decorator."""

    def start(self):
        return self.grid.put(BLACK, (0, 0)).put(WHITE, (self.rows - 1, self.columns - 1))

    def generate_moves(self):
        steps = self.grid.steps(self.turn, cg.Grid.KING, cg.Grid.KING)
        return [*map(tuple, steps), "wait"] if steps else []

    def apply(self, move):
        return self.after(self.grid if move == "wait" else self.grid.move(*move))


@attrs.frozen
class Counted(Kings):
    plies: int = 0

    def apply(self, move):
        return self.after(super().apply(move).grid, plies=self.plies + 1)


def random_states(start, seed=1):
    return cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed, max_plies=70).states


def test_a_game_of_lines_is_tic_tac_toe():
    positions, layer = set(), {Lines()}
    while layer:
        positions |= layer
        layer = {state.play(move) for state in layer for move in state.legal_moves()}
    assert (len(positions), len({state.key() for state in positions})) == (5478, 765)
    assert (cg.solve(Lines()).winner, cg.solve(Lines(3, 4)).winner) == (None, BLACK)
    assert Lines(k=2).key() != Lines().key()


@pytest.mark.parametrize("start", [Lines(2, 30, k=2), Kings(3), Counted(2, 3)], ids=repr)
def test_it_is_checked_printed_read_back_pickled_and_saved(start):
    assert check_game(start, positions=30, max_plies=10).positions
    for state in random_states(start)[-3:]:
        options = {name: getattr(state, name) for name in ("k", "plies") if hasattr(state, name)}
        assert type(state).from_diagram(str(state), **options) == state
        assert eval(repr(state), globals() | {"Grid": cg.Grid, "Player": cg.Player}) == state
        assert pickle.loads(pickle.dumps(state)) == state
    record = cg.Record(start, start.legal_moves()[-1:])
    assert cg.from_json(cg.to_json(record), games=type(start)) == record
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        record.state.turn = BLACK


def test_a_search_lists_no_moves_at_its_leaves():
    listed = []

    class Watched(cg.Amazons):
        def generate_moves(self):
            yield from super().generate_moves()
            listed.append(self)

    start = Watched(4, 5)
    assert cg.AlphaBeta(1).decide(start).nodes > 100
    assert len(set(listed)) <= 2  # the start, and perhaps the position after the chosen move


def test_sizes():
    sizes = Lines(), Lines(4), Lines(2, 5), Lines(columns=5), Lines(grid=cg.Grid(1, 2))
    assert [(s.rows, s.columns) for s in sizes] == [(3, 3), (4, 4), (2, 5), (3, 5), (1, 2)]
    for wrong in lambda: Lines(columns=0), lambda: Lines.from_diagram("." * 101):
        with pytest.raises(cg.InvalidStateError, match="columns must be"):
            wrong()


@pytest.mark.parametrize(
    "text", ["a1-b2", "A1B2", " a1 b2\r\n", "a1xb2", "a1 x b2", "a1–b2", "(a1, b2)"]
)
def test_a_move_is_read_as_people_type_it(text):
    assert Kings().parse_move(text) == ((0, 0), (1, 1))


def test_columns_go_on_past_x_and_z():
    start = Lines(2, 100)
    assert [start.parse_move(t) for t in ("x2", "AA1", "2z", "cv1")] == [
        (1, 23),
        (0, 26),
        (1, 25),
        (0, 99),
    ]
    assert all(start.parse_move(start.format_move(move)) == move for move in start.legal_moves())


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("a1-a3", "a1-a3 is not a legal move; the legal moves from a1 are a1-b1, a1-a2 and a1-b2"),
        ("c3-c2", "c3-c2 is not a legal move; the legal moves are a1-b1, a1-a2, a1-b2 and wait"),
        ("a1-a9", "from a1 to c3"),
        ("rest", "'rest' is not a legal move"),
    ],
)
def test_a_refusal_says_what_can_be_played(move, words):
    with pytest.raises(cg.IllegalMoveError, match=words):
        Kings(3).play(move)


@pytest.mark.parametrize("move", [(1, 2), ((1, 2),), cg.GridMove((1, 2))])
def test_a_move_of_one_cell_may_be_the_cell_or_a_tuple_of_it(move):
    class Wrapped(Lines):
        def generate_moves(self):
            return [cg.GridMove(cell) for cell in super().generate_moves()]

        def apply(self, move):
            return super().apply(*move)

    for start in Lines(), Wrapped():
        after = start.play("c2")
        assert start.play(move) == after
        assert cg.play(start, lambda state: move, "easy", max_plies=1).state == after
        with pytest.raises(cg.IllegalMoveError, match="c2 is not a legal move"):
            after.play(move)


def test_a_notation_of_ones_own_replaces_the_grids():
    class FromBelow(Lines):
        def format_move(self, move):
            return f"{'abc'[move[1]]}{3 - move[0]}"

    assert FromBelow().parse_move("A1") == (2, 0)


def test_clicks_and_changes():
    state = Kings.from_diagram("XO")
    assert cg.MoveEntry(state).targets() == ("a1", "wait")
    assert cg.MoveEntry(state, ["a1", "b1"]).move == ((0, 0), (0, 1))
    assert cg.changes(state, "a1-b1") == (
        cg.Change("moved", "piece", BLACK, ("a1", "b1")),
        cg.Change("went", "piece", WHITE, ("b1",)),
    )
    assert cg.changes(cg.Amazons.from_diagram("X."), "a1-b1-a1") == (
        cg.Change("moved", "amazon", BLACK, ("a1", "b1")),
        cg.Change("appeared", "block", None, ("a1",)),
    )


def test_the_planes_and_actions_never_change():
    start = Kings.from_diagram("X#/.O", turn=WHITE)
    encoding = rl.encoding(start)
    planes = encoding.observe(start).reshape(4, 4).T.tolist()
    assert planes == [[0, 0, 0, 1], [1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 1, 1]]
    assert encoding.actions == 2 + 4 + 16
    assert [encoding.action(start, move) for move in ("wait", "b2-a2")] == [1, 2 + 4 + 3 * 4 + 2]
    assert rl.encoding(Lines()).actions == 10
    # Four cells of a 2 x 2 board, each in line with three.
    assert rl.encoding(cg.Amazons.from_diagram("X./.O")).actions == 1 + 4 + 16 + 4 * 3 * 3


@pytest.mark.parametrize(
    "start", [Lines(), Kings(3), cg.Isolation(4), cg.Amazons(4), cg.Cram(3)], ids=repr
)
def test_the_encoding_is_sound(start):
    rl.check_encoding(rl.encoding(start), positions=30)
    assert len(rl.encoding(Lines()).symmetries(Lines().play("b1"))) == 8


def test_a_field_that_changes_is_never_left_out_of_an_observation():
    with pytest.raises(cg.UnsupportedGameError, match="off the grid"):
        rl.encoding(Counted(3))


BUILT_IN = [
    cg.TicTacToe(4, 5),
    cg.ConnectFour(),
    cg.Othello(4),
    cg.Othello(6),
    cg.Othello(),
    cg.Hex(4, swap=True),
    cg.Domineering(3, 4),
    cg.Breakthrough(5, 3),
]


@pytest.mark.parametrize("start", BUILT_IN, ids=repr)
def test_bits_and_weights_agree_with_the_board(start):
    rng, rows, columns = random.Random(1), start.grid.rows, start.grid.columns
    table = [[rng.choice([rng.randrange(-9, 9), 0.5]) for _ in range(columns)] for _ in range(rows)]
    for state in random_states(start):
        cells = [content for row in state.board for content in row]
        for player in cg.Player:
            assert state.bits(player) == sum(1 << n for n, c in enumerate(cells) if c is player)
        signs = [{state.turn: 1, state.turn.other: -1}.get(content, 0) for content in cells]
        assert state.weigh(table) == state.weigh(np.array(table)) == np.dot(signs, np.ravel(table))
    for wrong in table[1:], [row[1:] for row in table], np.ravel(table), None:
        with pytest.raises(cg.ArgumentError, match=f"{rows} rows of {columns} numbers"):
            start.weigh(wrong)


@pytest.mark.parametrize("start", BUILT_IN, ids=repr)
def test_either_sides_moves(start):
    def placings(state):
        return [move for move in state.legal_moves() if str(move) != "pass"]

    *states, end = random_states(start)
    assert not any(map(end.moves_for, cg.Player))
    for state in states:
        assert list(state.moves_for(state.turn)) == placings(state)
        turned = state  # where the pieces show the turn, both sides have the same moves
        if not isinstance(state, cg.TicTacToe | cg.ConnectFour):
            turned = type(state).from_diagram(state.diagram(), turn=state.turn.other)
        assert list(state.moves_for(state.turn.other)) == placings(turned)
    with pytest.raises(cg.ArgumentError, match="player must be"):
        start.moves_for(0)


@pytest.mark.parametrize("start", [cg.Breakthrough(4, 3), cg.Cram(1, 5), cg.Isolation(3, 3)])
def test_a_diagram_keeps_the_turn(start):
    for state in cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=1).states:
        assert type(start).from_diagram(state.diagram()) == state
