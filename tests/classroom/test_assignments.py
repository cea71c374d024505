"""Games that cannot be learned, a clock to ask, an evaluation to write, and set positions."""

import csv
import io

import pytest

import combgames as cg
from combgames import classroom
from combgames.classroom.paper import require_settings, set_paper
from combgames.classroom.process import Terms
from tests.classroom.folders import FIRST, hand_in, mark, notebook, zipped


def paper(start, seed, games=6):
    return set_paper(
        require_settings(start, ["easy", "hard"], games, Terms(1, 1, 99, (), None)), seed
    )


def test_each_run_has_a_new_seed_that_repeats_it(tmp_path):
    def run(**options):
        marks = mark(tmp_path, {"a.pdf": ""}, cg.ConnectFour(), **options)
        return marks.seed, marks["a"].games

    one, other = run(), run()
    assert one[0] != other[0]
    assert run(seed=one[0]) == one


def test_check_plays_no_game_that_a_likely_seed_sets(tmp_path):
    path, start = hand_in(tmp_path, {"a.py": "", "b.py": ""}), cg.Nim([9, 9, 9])
    checked = {game.seed for game in classroom.check(path, start).games}
    for seed in 0, 1:
        marked = classroom.mark([path], start, against="easy", games=4, seed=seed)[path.name]
        assert checked.isdisjoint(game.seed for game in marked.games)


def test_no_position_of_one_run_begins_a_game_in_another():
    one, other = (paper(cg.ConnectFour(), seed) for seed in (1, 2))
    fixtures = one._fixtures()
    assert len({opening.state.key() for opening in (*one.openings, *other.openings)}) == 12
    assert min(opening.plies for opening in one.openings) >= 6
    for opening in one.openings:
        assert sorted(f.first == "" for f in fixtures if f.opening == opening) == [False, True]


def test_openings_leave_the_game_open():
    openings = paper(cg.TicTacToe(), 1, games=40).openings
    assert len(openings) > 2
    assert {cg.solve(opening.state).winner for opening in openings} == {None}
    assert paper(cg.Nim([1]), 1).openings == []


@pytest.mark.slow
def test_a_table_learned_from_an_earlier_run_is_no_help(tmp_path):
    options = {"start": cg.ConnectFour(), "against": "medium", "games": 10}
    teacher = "import combgames as cg\nchoose = cg.AlphaBeta(depth=3).choose"
    home = mark(tmp_path / "home", {"a.py": teacher}, allow="AlphaBeta", seed=1, **options)["a"]
    table = {
        str(state): state.format_move(move)
        for game in home.games
        for state, move in zip(game.record.states, game.moves, strict=False)
    }
    learner = f"def choose(state):\n    return {table}.get(str(state), state.legal_moves()[0])"
    files = {"learner.py": learner, "fallback.py": FIRST}
    known, new = (mark(tmp_path / "class", files, seed=seed, **options) for seed in (1, 2))
    assert known["learner"].score > known["fallback"].score
    assert new["learner"].score == new["fallback"].score


TIMED = """
import time
def choose(state, time_left, *, rng):
    time.sleep(0.001)
    print(time_left())
    while time_left() > 0.25: pass
    return rng.choice(state.legal_moves())
"""


def test_a_bot_may_ask_how_long_it_has_left(tmp_path):
    result = mark(tmp_path, {"a.py": TIMED}, cg.Nim([1]), seconds=0.4)["a"]
    assert result.forfeits == 0
    assert 0.35 < float(result.output) <= 0.4
    assert 0.15 <= result.longest_seconds < 0.25


CENTRE = "def evaluate(state):\n    return float(sum(map(ord, str(state)[::3])) % 7)"


def test_students_may_hand_in_only_the_evaluation(tmp_path):
    files = {"a.py": CENTRE, "b.py": "def evaluate(state):\n    return state.evaluate()"}
    marks = mark(tmp_path, files, cg.ConnectFour(), search=cg.AlphaBeta(depth=2), opening_plies=0)
    exec(CENTRE, names := {})
    search, game = cg.AlphaBeta(depth=2, evaluate=names["evaluate"]), marks["a"].games[0]
    own = game.record.states[:-1:2]
    assert [search.choose(state) for state in own] == list(game.moves[::2])
    assert marks["b"].causes == {"forbidden": 2}
    assert "used state.evaluate, which this assignment does not allow (b.py, line 2)" in str(
        marks["b"]
    )


@pytest.mark.slow
def test_the_search_may_be_a_function_of_the_lecturers(tmp_path, module):
    greedy = """import combgames as cg
def search(evaluate):
    return lambda state: min(state.legal_moves(), key=lambda move: evaluate(state.play(move)))"""
    files = {
        "a.py": "def evaluate(state): return state.evaluate()",
        "b.py": "import combgames as cg\nevaluate = cg.TicTacToe.evaluate",
        "c.py": "import model\n" + CENTRE,
        "d.py": FIRST,
    }
    marks = mark(tmp_path, files, search=module("model", greedy).search, allow="evaluate")
    assert [result.forfeits for result in marks.values()] == [0, 0, 2, 2]
    assert "No module named 'model'" in marks["c"].problem
    assert "defines no function evaluate(state)" in marks["d"].problem

    def deep(evaluate):
        return cg.AlphaBeta(depth=2, evaluate=evaluate)

    checked = classroom.check(tmp_path / "b.py", cg.TicTacToe(), search=deep)
    assert checked.causes == {"forbidden": 4}


def test_the_lecturers_own_positions_are_all_asked(tmp_path):
    start = cg.TicTacToe()
    must_block = cg.Record(start, ["3 1", "2 2", "3 2"])
    positions = [must_block, must_block.state, ["3 1", "2 2", "3 2"], start]
    result = mark(tmp_path, {"a.py": FIRST}, positions=positions)["a"]
    assert (result.positions, len(result.mistakes)) == (4, 3)
    told = {(m.state, m.better, m.before, m.after) for m in result.mistakes}
    assert told == {(must_block.state, (must_block.state.parse_move("3 3"),), "draw", "loss")}
    assert must_block in [mistake.record for mistake in result.mistakes]


def test_a_position_that_cannot_be_solved_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("combgames.classroom.paper._OWN_NODES", 100)
    with pytest.raises(cg.ArgumentError, match="position 1 is not solved"):
        mark(tmp_path, {"a.py": FIRST}, cg.ConnectFour(), positions=[["4", "4"]], opening_plies=0)


def test_a_download_gives_a_row_for_everyone_with_the_sites_id(tmp_path):
    work = {"src/bot.py": "from src import rule\nchoose = rule.choose", "src/rule.py": FIRST}
    trial = "import combgames as cg\ncg.play(cg.TicTacToe(), choose, cg.level('hard'))"
    files = {
        "ada_101_9001_work.zip": zipped(work | {"setup.py": "1 / 0"}),
        "bo_LATE_102_9002_work.ipynb": notebook("def choose(state):\n    1 / 0", trial),
        "cy_103_9003_essay.pdf": "",
    }
    download = hand_in(tmp_path, {"all.zip": zipped(files)}) / "all.zip"
    marks = classroom.mark(download, cg.TicTacToe(), games=2)
    assert "(work.ipynb, cell 2, line 2)" in marks["bo"].feedback
    columns = "name", "id", "late", "forfeits", "problem"
    why = "cannot be loaded: it has no Python file or notebook, only essay.pdf"
    assert [[row[c] for c in columns] for row in csv.DictReader(io.StringIO(marks.to_csv()))] == [
        ["ada", "101", "0", "0", ""],
        ["bo", "102", "1", "4", ""],
        ["cy", "103", "0", "4", why],
    ]
    assert f"cy {why}" in str(marks)


GAMBLER = """
import os, random, secrets
import numpy as np
import combgames as cg
made_at_import = np.random.default_rng()
def choose(state, rng):
    print(np.random.random(), np.random.default_rng().random(), made_at_import.random())
    print(random.random(), random.Random().random(), secrets.randbits(30), os.urandom(4).hex())
    print(hash(str(state)) + random.getrandbits(60), 1 + rng.random())
    return cg.RandomMove().choose(state)
"""


def test_one_seed_gives_one_mark_wherever_a_bot_finds_its_chance(tmp_path):
    marks = mark(tmp_path, {"a.py": GAMBLER, "b.py": GAMBLER})
    assert marks["a"].output == marks["b"].output
    assert [g.moves for g in marks["a"].games] == [g.moves for g in marks["b"].games]
    assert len(set(numbers := marks["a"].output.split())) == len(numbers) > 0
