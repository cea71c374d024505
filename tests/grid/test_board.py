"""`Grid`, against the same questions answered cell by cell."""

import copy
import pickle
import random
from itertools import product

import numpy as np
import pytest

import combgames as cg

X, O = cg.Player  # noqa: E741
CONTENTS = {"X": X, "O": O, ".": cg.Grid.EMPTY, "#": cg.Grid.BLOCKED}
SIZES = [(1, 1), (1, 6), (5, 1), (3, 3), (4, 7), (9, 9)]


@pytest.fixture(params=SIZES, ids=str)
def boards(request):
    """Grids, each with a dict of the same contents."""
    (rows, columns), rng, pairs = request.param, random.Random(1), []
    for _ in range(4):
        drawn = ["".join(rng.choices("XO.#", [3, 2, 4, 1], k=columns)) for _ in range(rows)]
        cells = {(r, c): CONTENTS[drawn[r][c]] for r, c in product(range(rows), range(columns))}
        pairs.append((cg.Grid.from_diagram(drawn), cells))
    return pairs


def onward(cell, direction, steps=1):
    return cell[0] + steps * direction[0], cell[1] + steps * direction[1]


def test_what_is_where(boards):
    for grid, cells in boards:
        assert {cell: grid[cell] for cell in grid} == cells
        assert grid.row(-1) == tuple(cells[grid.rows - 1, c] for c in range(grid.columns))
        assert grid.column(0) == tuple(cells[r, 0] for r in range(grid.rows))
        for content in CONTENTS.values():
            found = [cell for cell in cells if cells[cell] == content]
            assert (list(grid.cells(content)), grid.count(content)) == (found, len(found))
            assert grid.cells(content) == set(found)
            assert grid.bits(content) == sum(1 << r * grid.columns + c for r, c in found)
        for outside in (-1, 0), (0, grid.columns), (10**30, 0):
            assert (grid[outside], outside in grid) == (cg.Grid.BLOCKED, False)


def test_neighbours_rays_and_reach(boards):
    for grid, cells in boards:
        for cell in cells:
            near = (onward(cell, way) for way in cg.Grid.KNIGHT)
            assert grid.neighbours(cell, cg.Grid.KNIGHT) == [
                n for n in near if cells.get(n, "#") != "#"
            ]
            slides = []
            for way in cg.Grid.KING:
                line = [onward(cell, way, steps) for steps in range(1, 11)]
                contents = [cells.get(other, "#") for other in line]
                assert grid.ray(cell, way) == line[: contents.index("#")]
                slides += line[: [content is None for content in contents].index(False)]
            assert grid.reach(cell, cg.Grid.KING) == sorted(slides)


def test_steps(boards):
    for (grid, cells), player in product(boards, cg.Player):
        ways = [(w, None) for w in cg.Grid.ORTHOGONAL] + [(w, player.other) for w in cg.Grid.KING]
        expected = sorted(
            (cell, onward(cell, way))
            for cell, (way, wanted) in product(cells, ways)
            if cells[cell] is player and cells.get(onward(cell, way), "#") is wanted
        )
        assert grid.steps(player, cg.Grid.ORTHOGONAL, captures=cg.Grid.KING) == expected


def test_jumps_and_the_cells_between(boards):
    for (grid, cells), player in product(boards, cg.Player):
        expected = []
        for cell, way, steps in product(cells, cg.Grid.KING, range(1, 9)):
            *path, end = (onward(cell, way, n + 1) for n in range(steps))
            if end in cells and cells[cell] is player:
                assert grid.between(cell, end) == path
                taken = [each for each in path if grid[each] != cg.Grid.BLOCKED]
                assert grid.jump(cell, end) == grid.move(cell, end).put(None, *taken)
                if [cells[c] for c in (*path, end)] == [player.other, None] * (steps // 2):
                    expected.append((cell, end))
        assert grid.jumps(player, cg.Grid.KING) == expected
    assert cg.Grid(3, 5).between((0, 0), (2, 4)) == []


@pytest.mark.parametrize("contents", [(X,), (O, None), ()])
def test_lines(boards, contents):
    for (grid, cells), k in product(boards, (1, 2, 3)):
        stretches = {
            tuple(onward(cell, way, steps) for steps in range(k))
            for cell, way in product(cells, [(0, 1), (1, -1), (1, 0), (1, 1)])
        }
        wanted = contents or (X, O, None)
        expected = [s for s in stretches if all(cells.get(cell, "#") in wanted for cell in s)]
        assert grid.lines(k, *contents) == sorted(expected)


@pytest.mark.parametrize("directions", [cg.Grid.ORTHOGONAL, cg.Grid.KING])
def test_regions(boards, directions):
    for grid, cells in boards:
        groups = []
        for cell in (cell for cell in cells if cells[cell] in (X, None)):
            near = {onward(cell, way) for way in directions}
            joined = {cell}.union(*(group for group in groups if group & near))
            groups = [group for group in groups if not group & near] + [joined]
        found = grid.regions(X, None, directions=directions)
        assert list(map(list, found)) == sorted(map(sorted, groups))


def test_symmetries_are_numpys(boards):
    for grid, _ in boards:
        array = np.array(list(map(list, grid.diagram().split("/"))))
        images = [i for a in (array, array.T) for i in (a, a[:, ::-1], a[::-1], a[::-1, ::-1])]
        assert grid.symmetries() == [cg.Grid.from_diagram(list(map("".join, i))) for i in images]
        assert grid.symmetries("half-turn") == grid.symmetries()[:4:3]


def test_a_grid_is_a_value(boards):
    for grid, _ in boards:
        twins = (
            pickle.loads(pickle.dumps(grid)),
            copy.deepcopy(grid),
            eval(repr(grid), {"Grid": cg.Grid}),
        )
        assert {grid, *twins, cg.Grid.from_diagram(str(grid))} == {grid}
    assert cg.Grid(2, 3) != cg.Grid(3, 2)


def test_new_grids_leave_the_old_one_alone():
    grid = cg.Grid.from_diagram("X.O/.#.")
    assert grid.put(O, (0, 0), np.array([1, 1])).diagram() == "O.O/.O."
    assert grid.move((0, 0), (0, 2)).diagram() == "..X/.#."
    assert grid.move((0, 0), (0, 0)) == grid
    assert grid.crop([(0, 2), (1, 1), (1, 2)]).diagram() == "#O/#."
    assert grid.diagram() == "X.O/.#."


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda grid: grid[3], "a cell must be two whole numbers"),
        (lambda grid: grid["a1"], "a cell must be two whole numbers"),
        (lambda grid: grid.put(X, (2, 0)), r"\(2, 0\) is off the grid of 2 x 3"),
        (lambda grid: grid.put((0, 0), X), "a cell holds a Player"),
        (lambda grid: grid.cells("X"), "a cell holds a Player"),
        (lambda grid: grid.ray((0, 0), (0, 0)), "cannot be"),
        (lambda grid: grid.reach((0, 0), (0, 1)), "a direction must be two whole numbers"),
        (lambda grid: grid.steps(None), "player must be"),
        (lambda grid: grid.row(2), "row must be at most 1"),
        (lambda grid: grid.lines(0), "k must be at least 1"),
        (lambda grid: grid.symmetries("mirrored"), "'mirror'"),
        (lambda grid: grid.crop([]), "no cells"),
    ],
)
def test_a_slip_is_named(call, words):
    with pytest.raises(cg.ArgumentError, match=words):
        call(cg.Grid(2, 3))


@pytest.mark.parametrize("size", [(0,), (101,), (2, 5001), (10**9, 10**9), (2.0,)])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(cg.InvalidStateError):
        cg.Grid(*size)


@pytest.mark.parametrize(
    "diagram",
    [
        "x.o|.#.",
        "X.O .#.",
        "\ufeffX . 0\r\n. # .\r\n",
        "X,-,O\n-,#,-",
        "   a b c\n2  X . O  2\n1  . # .  1\n   a b c",
        "+---+---+---+\n| X | . | O |\n| . | # | . |\n+---+---+---+",
        "●·○/·■·",
    ],
)
def test_diagrams_are_read_as_people_draw_them(diagram):
    assert cg.Grid.from_diagram(diagram).diagram() == "X.O/.#."


@pytest.mark.parametrize("diagram", ["X2O/.1.", "X O 3/4 X O", "X2/O5", "0 0/0 0", "0000/0120"])
def test_numbers_among_the_cells_are_never_dropped(diagram):
    with pytest.raises(cg.InvalidStateError, match="coordinates"):
        cg.Grid.from_diagram(diagram)
