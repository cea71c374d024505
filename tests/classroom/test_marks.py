"""Finding submissions, marking them alike, and telling the results."""

import copy
import csv
import gc
import io
import os
import pickle
import random
import re
import textwrap
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import attrs
import numpy as np
import pytest

import combgames as cg
from combgames import classroom
from combgames.classroom.feedback import _replay
from combgames.classroom.paper import find_questions
from tests.arena.bots import first_move
from tests.classroom.folders import FIRST, RANDOM, hand_in, mark
from tests.games_for_tests import Squares

HELPED = "import utils\ndef choose(state, depth=0):\n    return utils.pick(state)[depth]"
COUNTING = """
import combgames as cg
class Base(cg.Strategy): ...
class Counting(Base):
    moves = 0
    def decide(self, state, rng=None):
        self.moves += 1
        return cg.Decision(state.legal_moves()[0], f"move {self.moves}")
"""
PERFECT = "import combgames as cg\nchoose = cg.Perfect().choose"
CLASS = {
    "Иван Петров.v2.py": RANDOM,
    "first/main.py": HELPED,
    "first/utils.py": "def pick(state): return state.legal_moves()",
    "last/inner/bot.py": HELPED,
    "last/inner/utils.py": "def pick(s): return s.legal_moves()[::int(open('step').read())]",
    "last/inner/step": "-1",
    "=1+1 & $x$.py": "print('<script>\\x1b')\ndef choose(state): raise ValueError('</p><b>')",
    "perfect.PY": PERFECT,
    "notes.txt": "",
}
OPTIONS = {"against": ["easy", cg.RandomMove()], "games": 6, "opening_plies": 1, "positions": 30}
OPTIONS |= {"seed": 0, "allow": ["Perfect"]}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    return mark(tmp_path_factory.mktemp("class"), CLASS, **OPTIONS)


def own_moves(result):
    for game in result.games:
        for state, move in list(zip(game.record.states, game.moves, strict=False))[1:]:
            if (game.first, game.second)[state.turn.value] == result.name:
                yield state, move


def test_files_and_folders_are_found_and_keep_their_own_helpers(marks):
    assert list(marks) == ["=1+1 & $x$", "first", "last", "perfect", "Иван Петров.v2"]
    assert marks.skipped == ("notes.txt",)
    assert "Passed over: notes.txt" in str(marks)
    for name, index in ("first", 0), ("last", -1):
        assert {move == state.legal_moves()[index] for state, move in own_moves(marks[name])} == {
            True
        }
    assert [result.forfeits for result in marks.values()] == [12, 0, 0, 0, 0]
    assert marks.get("nobody") is None
    with pytest.raises(KeyError, match=r"the names are .*'first'"):
        marks["nobody"]


def test_everyone_meets_the_same_games_from_both_seats(marks):
    def paper(result):
        return [(g.first == result.name, g.seed, g.moves[0]) for g in result.games]

    assert all(paper(result) == paper(marks["first"]) for result in marks.values())
    assert [first for first, _, _ in paper(marks["first"])] == [True, False] * 6


def test_a_mark_depends_on_no_other_student_and_no_executor(marks, tmp_path):
    name = "Иван Петров.v2"
    with ThreadPoolExecutor(2) as threads:
        again = mark(tmp_path, {f"{name}.py": RANDOM}, executor=threads, **OPTIONS)
    assert again[name] == marks[name]
    assert pickle.loads(pickle.dumps(marks)) == marks


def test_the_rows_add_up_the_games(marks):
    rows = {row["name"]: row for row in marks.rows()}
    for name, result in marks.items():
        points = {"easy": [], "RandomMove": []}
        for game in result.games:
            opponent = game.second if game.first == name else game.first
            points[opponent].append(0.5 if game.winner is None else game.winner == name)
        row = rows[name]
        assert row["score"] == result.score == sum(map(sum, points.values())) / 12
        assert row["against_easy_low"] <= sum(points["easy"]) / 6 == row["against_easy"]
        assert row["against_easy_low"] < row["against_easy_high"]
    assert rows["=1+1 & $x$"]["forfeits_error"] == 12
    assert 0 < rows["perfect"]["mean_seconds"] <= rows["perfect"]["longest_seconds"] < 1
    written = list(csv.DictReader(io.StringIO(marks.to_csv()), quoting=csv.QUOTE_NONNUMERIC))
    assert written[0]["name"] == "'=1+1 & $x$"
    blank = {"id": "", "late": 0, "problem": ""}
    assert written[1:] == [row | blank for row in marks.rows()[1:]]


def test_mistakes_are_those_that_grade_finds(marks):
    known = {m.state: m for m in cg.grade(first_move, cg.TicTacToe()).mistakes}
    asked = [mistake.state for mistake in marks["=1+1 & $x$"].mistakes]
    assert len(set(asked)) == marks["first"].positions == 30
    assert set(marks["first"].mistakes) == {known[state] for state in asked if state in known}
    assert all(m.record.state == m.state for m in marks["first"].mistakes)
    assert marks["first"].mistakes[0].reason in marks["first"].feedback
    assert marks["perfect"].mistakes == ()


def test_a_game_with_no_mistake_to_make_has_no_exam():
    with pytest.raises(cg.ArgumentError, match="leave out positions="):
        list(find_questions(cg.Nim([1, 1, 1]), 5, 0))


def test_the_feedback_replays_the_mistake_and_the_shortest_loss(marks):
    result, records = marks["first"], []
    for code in re.findall(r"To replay it:\n((?:    .*\n?)+)", result.feedback):
        exec(textwrap.dedent(code), names := {})
        records.append(names["record"])
    lost = [game for game in result.games if game.winner not in (None, "first")]
    assert records == [result.mistakes[0].record, min(lost, key=lambda g: len(g.moves)).record]


@pytest.mark.parametrize(
    "start",
    [
        Squares(9),
        cg.Checkers("russian"),
        cg.Sum(cg.Nim([2]), cg.Subtraction(5, [1, 2]), turn=cg.Player.SECOND),
    ],
)
def test_any_game_can_be_replayed(start):
    record = cg.Record(start, start.legal_moves()[:1])
    exec(_replay(record), names := {"start": start})
    assert names["record"] == record


def test_names_and_output_stay_text(marks):
    result = marks["=1+1 & $x$"]
    page = ElementTree.fromstring(result.to_html())
    text = "".join(page.itertext())
    assert all(part in text for part in ("=1+1 & $x$", "<script>\\x1b", "</p><b>"))
    assert page.findall(".//{*}svg")
    assert "=1+1 & $x$" in "".join(ElementTree.fromstring(marks._repr_html_()).itertext())
    assert "\x1b" not in result.feedback
    assert marks["Иван Петров.v2"].to_html().isascii()
    marks["first"].feedback.encode("cp1252")


@pytest.mark.slow
def test_opponents_and_students_may_share_a_name(tmp_path):
    against = ["easy", cg.AlphaBeta(depth=1), cg.AlphaBeta(depth=2)]
    limits = {"games": np.int8(2), "seconds": np.float32(5)}
    result = mark(tmp_path, {"easy.py": PERFECT}, against=against, allow="Perfect", **limits)[
        "easy"
    ]
    assert list(result.against) == ["easy", "AlphaBeta", "AlphaBeta #2"]
    assert [standing.losses for standing in result.against.values()] == [0, 0, 0]
    assert os.listdir(tmp_path) == ["easy.py"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"games": 3}, "games must be even"),
        ({"against": "tough"}, "the level must be"),
        ({"against": []}, "the number of opponents"),
        ({"against": None}, "expected a Strategy"),
        ({"seconds": 0}, "seconds must be"),
        ({"megabytes": 1}, "megabytes must be"),
        ({"positions": -1}, "positions must be"),
        ({"positions": [["1 1", "1 1"]]}, "position 1: ply 2"),
        ({"allow": ["alphabeta"]}, "allow takes public names"),
        ({"search": cg.RandomMove()}, "search must be"),
        ({"save": 3}, "save must be"),
        ({"executor": 2}, "executor must be"),
        ({"progress": "yes"}, "progress must be"),
    ],
)
def test_a_wrong_argument_is_refused_before_any_process(tmp_path, started, options, said):
    with pytest.raises(cg.GameError, match=said):
        mark(tmp_path, {"a.py": FIRST}, **options)
    assert started == []


@pytest.mark.slow
def test_an_error_in_the_game_keeps_the_marks_so_far(tmp_path):
    broken = []

    @attrs.frozen
    class Fragile(cg.State):
        left: int
        turn: cg.Player = cg.Player.FIRST

        def generate_moves(self):
            return [1] if self.left else []

        def apply(self, move):
            assert not broken
            return Fragile(self.left - 1, self.turn.other)

    with pytest.raises(classroom.MarkingError, match="after 1 submission") as caught:
        mark(tmp_path, {"a.py": FIRST, "b.py": FIRST}, Fragile(3), progress=broken.append)
    assert (caught.value.results["a"].score, caught.value.results.unmarked) == (0.5, ("b",))


def test_loaded_bots_play_in_a_tournament_and_leave_no_process(tmp_path, started):
    files = {"first.py": FIRST, "random.py": RANDOM, "broken.py": "("}
    bots = classroom.load_bots(hand_in(tmp_path, files))
    assert list(bots.broken) == ["broken"]
    gc.disable()
    try:
        result = cg.tournament(cg.TicTacToe(), bots, games=10, seed=1)
    finally:
        gc.enable()
    assert [process.returncode is None for process in started] == [False] * 5
    assert (result["broken"].forfeits, result["first"].forfeit_wins) == (20, 10)
    assert "broken cannot be loaded: it raised SyntaxError" in str(result)


def test_an_error_that_is_held_keeps_no_process(tmp_path, started):
    def stop(progress):
        if progress.done:
            raise LookupError

    def fail(state):
        raise LookupError

    bots = classroom.load_bots(hand_in(tmp_path, {"a.py": FIRST.replace("[0]", "[2]")}))
    start, held = cg.Nim([4]), []
    for use in (
        lambda bot: cg.tournament(start, {"a": bot, "b": "easy"}, progress=stop),
        lambda bot: cg.grade(bot, start, progress=stop),
        lambda bot: bot.choose(cg.Nim([1])),
        lambda bot: cg.play(start, bot, fail),
    ):
        assert all(process.returncode is not None for process in started)
        with pytest.raises((LookupError, classroom.SubmissionError)) as caught:
            use(bots["a"])
        held.append(caught)
    del bots
    assert {process.returncode is None for process in started} == {False}


def test_each_copy_of_a_class_has_its_own_memory_and_gives_its_reasons(tmp_path):
    with classroom.load_bots(hand_in(tmp_path, {"a.py": COUNTING})) as bots:
        one = copy.deepcopy(bots["a"])
        two = copy.deepcopy(one)
        reasons = [bot.decide(cg.Nim([3])).reason for bot in (one, one, two, one)]
    assert reasons == ["move 1", "move 2", "move 1", "move 3"]


@pytest.mark.slow
def test_loaded_bots_are_graded_and_replayed_as_functions_are(tmp_path):
    exact = "import combgames as cg\ndef choose(state, rng): return cg.solve(state).move"
    files = {"first.py": FIRST, "random.py": RANDOM, "exact.py": exact, "bad.py": "choose = len"}
    start = cg.Nim([2, 3])
    with classroom.load_bots(hand_in(tmp_path, files), allow="solve") as bots:
        assert cg.grade(bots["first"], start).mistakes == cg.grade(first_move, start).mistakes
        assert cg.grade(bots["exact"], start).perfect is True
        assert cg.grade(bots["random"], start).varies
        games = [cg.play(cg.TicTacToe(), bots["random"], bots["first"], seed=s) for s in (1, 2, 1)]
        assert games[0] == games[2] != games[1]
        with pytest.raises(classroom.SubmissionError, match="raised TypeError"):
            bots["bad"].choose(start, random.Random())


def test_a_student_checks_one_file_as_marking_would(tmp_path):
    hand_in(tmp_path, {"a.py": "import utils\n" + FIRST, "utils.py": "", "a.pdf": ""})
    assert "No module named 'utils' (a.py, line 1)" in str(
        classroom.check(tmp_path / "a.py", cg.Nim([2]))
    )
    assert classroom.check(tmp_path, cg.Nim([2])).forfeits == 0
    with pytest.raises(cg.ArgumentError, match=r"no \.py file"):
        classroom.check(tmp_path / "a.pdf", cg.Nim([2]))
