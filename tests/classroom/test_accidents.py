"""Each kind of broken bot loses its own games, and is told why and where."""

import os
import pickle
import subprocess
import sys
from contextlib import ExitStack

import pytest

import combgames as cg
from combgames import classroom
from tests.classroom.folders import FIRST, LOOP, hand_in, linux, mark, zipped

MOVE = "import os, sys, time\ndef choose(state):\n"
SHARED = """import mmap, os
def choose(state):
    os.ftruncate(file := os.memfd_create("m"), 60 << 20)
    os.ftruncate(other := os.memfd_create("m"), 60 << 20)
    maps = [mmap.mmap(each, 0, mmap.MAP_SHARED | mmap.MAP_POPULATE) for each in (file, other)]
    while True: pass
"""


def case(name, source, cause, said, *marks):
    return pytest.param(source, cause, said, id=name, marks=marks)


slow = pytest.mark.slow
ACCIDENTS = [
    case(
        "syntax", "x = 1\ndef choose(state)\n", "load", "SyntaxError: expected ':' (b.py, line 2)"
    ),
    case("no function", "def play(state): ...", "load", "defines no function choose"),
    case("import", "\nimport absent", "load", "No module named 'absent' (b.py, line 2)"),
    case("loop at import", "\nwhile True: pass", "load", "more than 0.3 s (b.py, line 2)"),
    case("input", MOVE + " input('?')", "error", "at the keyboard (b.py, line 3)"),
    case("crash", MOVE + " 1 / 0", "error", "division by zero (b.py, line 3)"),
    case("illegal", MOVE + " if state:\n  return '9 9'\n return 1", "illegal", "(b.py, line 4)"),
    case("cut short", MOVE + " raise ValueError('1, 2, ...')", "error", "2, ... (b.py, line 3)"),
    case("loop", LOOP, "timeout", "took more than 0.1 s (b.py, line 2)"),
    case("printing", MOVE + " while True: print('x' * 999)", "timeout", "(b.py, line 3)"),
    case("os._exit", MOVE + " os._exit(3)", "exit", "(exit status 3) (b.py, line 3)"),
    case(
        "memory", MOVE + " bytearray(200 << 20)", "memory", "64 MB of memory (b.py, line 3)", linux
    ),
    case("mmap", "import mmap; " + MOVE + " mmap.mmap(-1, 10**8)", "memory", "line 3)", linux),
    case("shared memory", SHARED, "memory", "64 MB of memory (b.py, line", slow, linux),
    case("pipe", MOVE + " os.write(4, b'[null, 0.0, 7]\\n')", "exit", "wrote into the pipe", slow),
    case("stopped clock", MOVE + " time.sleep = 0\n while 1: pass", "timeout", "line 4)", slow),
    case("sleep", MOVE + " time.sleep(999)", "timeout", "(b.py, line 3)", slow),
    case("loop in C", MOVE + " sum(range(10**12))", "timeout", "(b.py, line 3)", slow, linux),
    case("sys.exit", MOVE + " sys.exit()", "exit", "called exit() (b.py, line 3)", slow),
    case("abort", MOVE + " os.abort()", "exit", "(Aborted) (b.py, line 3)", slow, linux),
    case("no return", MOVE + " x = 1\n y = 2", "illegal", "returned None", slow),
    case("recursion", MOVE + " choose(state)", "error", "RecursionError", slow),
    case("interrupt", MOVE + " raise KeyboardInterrupt", "error", "KeyboardInterrupt", slow),
    case("arguments", "def choose(): ...", "load", "takes neither", slow),
    case("not UTF-8", b"s = '\xe9'\n" + FIRST.encode(), "load", "(b.py, line 1)", slow),
    case("input at import", "\ninput()", "load", "at the keyboard (b.py, line 2)", slow),
]


@pytest.mark.parametrize(("source", "cause", "said"), ACCIDENTS)
def test_an_accident_costs_the_game(tmp_path, capfd, source, cause, said):
    load_seconds = 0.3 if "more than 0.3 s" in said else 10
    limits = {
        "seconds": 5 if cause == "memory" else 0.1,
        "load_seconds": load_seconds,
        "megabytes": 64,
    }
    result = mark(tmp_path, {"b.py": source}, **limits)["b"]
    assert (result.score, result.forfeits, result.causes) == (0, 2, {cause: 2})
    assert said in result.feedback
    assert said in result.games[0].reason
    assert len(result.output) <= 10_000
    assert capfd.readouterr() == ("", "")


@linux
@pytest.mark.slow
def test_memory_that_is_used_up_in_small_pieces_is_reported_too(tmp_path):
    source = "kept = []\ndef choose(state):\n for n in range(2_000_000): kept.append([n])"
    result = mark(tmp_path, {"b.py": source}, megabytes=64, seconds=5)["b"]
    assert result.causes == {"memory": 2}
    assert "(b.py, line 3)" in result.feedback


def test_a_crash_in_a_helper_shows_the_students_lines_and_none_of_ours(tmp_path):
    files = {
        "я/bot.py": "import utils\ndef choose(state):\n    return utils.pick(state)",
        "я/utils.py": "def pick(state):\n    return state.play('0 0')",
    }
    feedback = mark(tmp_path, files)["я"].feedback
    assert "bot.py, line 3: return utils.pick(state)\n    utils.py, line 2: return" in feedback
    assert feedback.count(".py") == 3


def test_a_bot_that_keeps_timing_out_is_given_up_on(tmp_path, started):
    result = mark(tmp_path, {"b.py": LOOP}, games=200, seconds=0.05)["b"]
    assert result.causes == {"timeout": 200}
    assert "197 games forfeited\nIt was given up on after 3 games" in result.feedback
    assert len(started) == 3


def test_a_bot_that_times_out_now_and_then_plays_on(tmp_path):
    source = FIRST.replace("\n", "\n    while len(state.legal_moves()) == 9: pass\n", 1)
    result = mark(tmp_path, {"b.py": source}, games=6, seconds=0.05, opening_plies=0)["b"]
    assert [game.ending for game in result.games] == ["forfeit", "finished"] * 3


@linux
def test_a_bot_that_forks_is_heard_once(tmp_path):
    forks = MOVE + " if child := os.fork(): print(os.waitpid(child, 0)[1])\n"
    forks += " return state.legal_moves()[0]"
    marks = mark(tmp_path, {"a.py": forks, "b.py": FIRST}, games=4)
    assert [g.moves for g in marks["a"].games] == [g.moves for g in marks["b"].games]
    assert set(marks["a"].output.split()) == {"0"}


def test_a_move_just_over_the_limit_forfeits(tmp_path):
    """It is over before the thread that watches the clock would be likely to look."""
    source = MOVE + " end = time.process_time() + 0.004\n while time.process_time() < end: pass\n"
    result = mark(tmp_path, {"b.py": source + " return '1 1'"}, cg.Nim([2]), seconds=0.002)["b"]
    assert result.games[0].reason.startswith("b took more than 0.002 s")


def test_what_cannot_be_run_wins_no_game_by_doing_nothing(tmp_path):
    result = mark(tmp_path, {"a.pdf": ""}, cg.Nim([1], misere=True))["a"]
    assert (result.score, result.causes) == (0, {"load": 2})


def test_a_file_that_cannot_be_made_costs_only_its_owner(tmp_path):
    files = {"a.zip": zipped({"bot.py": FIRST, "x" * 300: ""}), "b.pdf": ""}
    assert "has a file named 'xxx" in mark(tmp_path, files)["a"].problem


@pytest.mark.slow
def test_a_chatty_bot_plays_on_and_only_the_start_is_kept(tmp_path):
    source = FIRST.replace("\n", "\n    print('hello\\n' * 50_000)\n", 1)
    result = mark(tmp_path, {"b.py": source}, seconds=30)["b"]
    assert (result.forfeits, result.output) == (0, ("hello\n" * 2000)[:10_000])
    assert "This is only the start" in result.feedback
    assert len(result.feedback) < 2000


WORK = """
import os, threading, time
os.sched_setaffinity(0, [{core}])
def work():
    end = time.thread_time() + 0.1
    while time.thread_time() < end: pass
def choose(state):
    began = time.perf_counter()
    {call}
    print(time.perf_counter() - began)
    return state.legal_moves()[0]
"""


@linux
@pytest.mark.slow
@pytest.mark.parametrize(
    "call", ["work()", "(t := threading.Thread(target=work)).start(); t.join()"]
)
def test_waiting_for_a_core_is_not_charged(tmp_path, call):
    core = min(os.sched_getaffinity(0))
    spin = "import time\nwhile time.process_time() < 60: pass"
    with ExitStack() as rivals:
        # Linux may share a core between sessions first, so each rival has one, as the bot does.
        for _ in range(4):
            rival = subprocess.Popen([sys.executable, "-c", spin], start_new_session=True)
            rivals.enter_context(rival)
            rivals.callback(rival.kill)
            os.sched_setaffinity(rival.pid, [core])
        files = {"b.py": WORK.format(core=core, call=call)}
        result = mark(tmp_path, files, cg.Nim([1]), seconds=0.16)["b"]
    assert result.forfeits == 0
    assert 0.09 < result.longest_seconds < 0.16 < float(result.output)


@pytest.mark.slow
def test_a_bot_that_marks_when_it_is_imported_is_stopped(tmp_path):
    other = hand_in(tmp_path, {"other.py": FIRST}) / "other.py"
    source = f"import combgames as cg\ncg.classroom.check({str(other)!r}, cg.Nim([1]))\n{FIRST}"
    feedback = mark(tmp_path / "class", {"b.py": source})["b"].feedback
    assert 'under if __name__ == "__main__" (b.py, line 2)' in feedback


def test_the_error_survives_pickling():
    error = pickle.loads(pickle.dumps(classroom.SubmissionError("raised", "error", "b.py")))
    assert (str(error), error.cause, error.trace) == ("raised", "error", "b.py")
