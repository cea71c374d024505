"""A bot keeps to its own files. Each file, process and socket here is the test's own."""

import ast
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

import combgames as cg
from combgames.classroom.process import ISOLATION
from tests.classroom.folders import FIRST, hand_in, linux, mark

TRIES = """
import os, socket, subprocess, sys, tempfile
def works(attempt):
    try: attempt()
    except (OSError, ImportError, KeyError): return False
    return True
def connect(family, kind, address):
    with socket.socket(family, kind) as it:
        it.connect(address)
        it.send(b"x")
print({{name: works(attempt) for name, attempt in {{{attempts}}}.items()}})
"""
GAME = """
import attrs, combgames as cg
@attrs.frozen
class Count(cg.State):
    left: int
    turn: cg.Player = cg.Player.FIRST
    def generate_moves(self):
        from course import steps
        return steps.STEPS[: self.left]
    def apply(self, move):
        return Count(self.left - move, self.turn.other)
"""


def try_all(folder, attempts, start=None):
    """The attempts that worked in a bot's process, and the isolation."""
    listed = ", ".join(f"{attempt!r}: lambda: {attempt}" for attempt in attempts)
    marks = mark(folder, {"a.py": TRIES.format(attempts=listed) + FIRST}, start)
    assert marks["a"].forfeits == 0, marks["a"]
    worked = ast.literal_eval(marks["a"].output)
    return {attempt for attempt in attempts if worked[attempt]}, marks.isolation


def test_only_the_game_can_be_imported_from_beside_the_script(tmp_path, module, monkeypatch):
    module("model_answer", FIRST), module("course.steps", "STEPS = [1]")
    module("course.answer", FIRST)
    monkeypatch.setenv("COURSE_TOKEN", "made up")
    free = ["__import__('course.game')", "__import__('numpy.linalg')", "__import__('sqlite3')"]
    barred = ["__import__('model_answer')", "__import__('course.answer')"]
    barred.append("os.environ['COURSE_TOKEN']")
    worked, isolation = try_all(tmp_path, free + barred, module("course.game", GAME).Count(3))
    assert worked == set(free)
    assert isolation[:2] == ("process", "imports")


def test_the_folders_stay_out_of_reach_of_import_with_no_landlock(tmp_path, module, monkeypatch):
    module("model_answer", FIRST), module("course.steps", "STEPS = [1]")
    module("course.answer", FIRST)
    monkeypatch.setattr("combgames.classroom.confinement.new_rules", lambda: None)
    start = module("course.game", GAME).Count(3)
    attempts = ["__import__('model_answer')", "__import__('course.answer')"]
    worked, isolation = try_all(tmp_path, attempts, start)
    assert worked == set()
    assert "reading" not in isolation


@linux
def test_landlock_keeps_each_promise_that_it_reports(tmp_path):
    import landlockpy

    secret = str(hand_in(tmp_path, {"class/b.py": FIRST}) / "class/b.py")
    with ExitStack() as stack:

        def listen(family, kind, address):
            server = stack.enter_context(socket.socket(family, kind))
            server.bind(address)
            if kind == socket.SOCK_STREAM:
                server.listen()
            return f"connect({int(family)}, {int(kind)}, {server.getsockname()!r})"

        other = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE))
        promises = {
            "reading": [
                f"open({secret!r}).read()",
                f"os.listdir({str(tmp_path)!r})",
                "os.listdir('../..')",
                f"open('/proc/{other.pid}/cmdline').read()",
                "subprocess.run([sys.executable, '-V'], capture_output=True)",
            ],
            "writing": [
                f"open({secret!r}, 'a').close()",
                f"os.truncate({secret!r}, {len(FIRST)})",
                f"open({secret + '.new'!r}, 'w').close()",
                "open('../stack.txt', 'a').close()",
            ],
            "tcp": [listen(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))],
            "signals": [f"os.kill({other.pid}, 0)"],
            "sockets": [
                listen(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
                listen(socket.AF_UNIX, socket.SOCK_STREAM, str(tmp_path / "s")),
                listen(socket.AF_UNIX, socket.SOCK_STREAM, ""),
            ],
        }
        free = ["open('a.py').read()", "open('book', 'w').write('x')", "tempfile.mkdtemp()"]
        free += ["open(os.devnull, 'w').close()", "os.kill(os.getpid(), 0)"]
        attempts = [attempt for each in promises.values() for attempt in each]
        worked, isolation = try_all(tmp_path / "class", free + attempts)
    assert worked >= set(free)
    assert worked & {a for word in isolation for a in promises.get(word, ())} == set()
    assert (isolation == ISOLATION) == (landlockpy.abi_version() >= 10)


@linux
def test_the_weakest_isolation_of_a_resumed_run_is_reported(tmp_path, monkeypatch):
    mark(tmp_path, {"a.py": FIRST}, save=tmp_path / "marked")
    monkeypatch.setattr("combgames.classroom.confinement.new_rules", lambda: None)
    marks = mark(tmp_path, {"b.py": FIRST}, save=tmp_path / "marked")
    assert marks.isolation == ("process", "imports", "memory")
    assert "could not limit the bots' reading, writing, tcp, signals and sockets" in str(marks)


def test_all_are_taken_before_the_first_is_run(tmp_path):
    def spoil(progress):
        (tmp_path / "b.py").write_text("(")

    assert mark(tmp_path, {"a.pdf": "", "b.py": FIRST}, progress=spoil)["b"].forfeits == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a link")
@pytest.mark.slow
def test_lines_are_named_when_the_temporary_folder_has_two_names(tmp_path, monkeypatch):
    (tmp_path / "long").mkdir()
    (tmp_path / "short").symlink_to("long")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "short"))
    by_cwd = "import os, sys\nsys.path.insert(0, os.getcwd())\nfrom rule import choose"
    files = {"a/bot.py": by_cwd, "a/rule.py": "def choose(state):\n    1 / 0"}
    files["b.py"] = "import os\ndef choose(state):\n    os._exit(1)"
    marks = mark(tmp_path / "class", files, cg.Nim([2, 3]))
    assert "(rule.py, line 2)" in marks["a"].feedback
    assert "(b.py, line 3)" in marks["b"].feedback
