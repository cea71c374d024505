"""With `save=`, a run goes on where it stopped, and is never mixed with another."""

import shutil
from functools import partial
from pathlib import Path

import pytest

import combgames as cg
from combgames import classroom
from combgames.classroom.saving import _describe
from tests.arena.bots import first_move
from tests.classroom.folders import FIRST, RANDOM, hand_in, mark

CRASHES = "print('é')\ndef choose(state):\n    return state.legal_moves()[5]"


def test_only_what_is_new_or_changed_is_marked(tmp_path, started):
    run = partial(mark, tmp_path, save=tmp_path / "marked", positions=5)
    first = run({"a.py": CRASHES, "b.py": FIRST, "c.pdf": ""})
    again = run({}, seconds=1.0)
    assert (len(started), again.seed, again.skipped) == (2, first.seed, ("marked",))
    assert (again, again.isolation, again.to_csv()) == (first, first.isolation, first.to_csv())
    assert [m.to_html() for m in again.values()] == [m.to_html() for m in first.values()]
    late = run({"b.py": RANDOM, "d.py": FIRST})
    assert (len(started), late["a"]) == (4, first["a"])
    assert [game.moves for game in late["d"].games] == [game.moves for game in first["b"].games]
    assert late["d"].mistakes == first["b"].mistakes
    assert late["b"] != first["b"]


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 2},
        {"games": 4},
        {"seconds": 2},
        {"against": "easy"},
        {"against": {"RandomMove": first_move}},
        {"opening_plies": 0},
        {"max_plies": 5},
        {"positions": [["2 2"]]},
        {"load_seconds": 5},
        {"megabytes": 99},
        {"allow": ["solve"]},
        {"search": cg.AlphaBeta(depth=1)},
        {"start": cg.TicTacToe(4, 4)},
    ],
    ids=" ".join,
)
def test_other_settings_are_refused_by_name(tmp_path, change):
    run = partial(mark, tmp_path, {"a.pdf": ""}, save=tmp_path / "marked", seed=1)
    run()
    [name] = change
    with pytest.raises(cg.ArgumentError, match=f"were made with {name}=") as caught:
        run(**change)
    assert "and with" not in str(caught.value)


def test_settings_are_told_apart_by_what_they_hold():
    class Plain(cg.Strategy):
        def __init__(self, depth):
            self.depth, self.me = depth, self

    def weighing(weight):
        return cg.AlphaBeta(depth=2, evaluate=lambda state: weight)

    for make in Plain, weighing, lambda n: partial(first_move, rng=n), lambda n: Plain(n).choose:
        assert _describe(make(1)) == _describe(make(1)) != _describe(make(2))
    assert _describe({0, 8}) == _describe({8, 0})


def test_a_damaged_script_is_marked_again_and_damaged_settings_are_refused(tmp_path):
    run = partial(mark, tmp_path, {"a.pdf": ""}, save=tmp_path / "marked")
    first = run()
    [script] = (tmp_path / "marked/scripts").iterdir()
    script.write_text(script.read_text()[:99])
    assert run() == first
    (tmp_path / "marked/marking.json").write_text("{}")
    with pytest.raises(cg.FormatError, match=r"marking\.json cannot be read"):
        run()


def test_a_folder_of_the_first_format_opens(tmp_path, started):
    shutil.copytree(Path(__file__).with_name("saved"), tmp_path / "marked")
    hand_in(tmp_path, {"a.py": CRASHES})
    marks = classroom.mark(tmp_path, cg.TicTacToe(), games=2, positions=2, save=tmp_path / "marked")
    assert (started, marks.seed, marks["a"].output) == ([], 1, "é\n")
    assert (len(marks["a"].games), marks["a"].positions) == (4, 2)
