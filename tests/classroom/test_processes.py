"""Wherever marking runs and however it ends, no process is left."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import combgames as cg
from tests.classroom.folders import FIRST, hand_in, is_running, linux, mark, wait_for

# It starts a process that tries to get away, says who they both are, and thinks for too long.
STUCK = """
import os, time
def choose(state):
    if child := os.fork():
        print(os.getpid(), child)
    else:
        os.setsid()
    time.sleep(300)
"""
GAME = """
import attrs
import combgames as cg
from combgames import classroom

STEPS = 1, 3, 4

@attrs.frozen
class Take(cg.State[int]):
    left: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [n for n in STEPS if n <= self.left]

    def apply(self, move):
        return Take(self.left - move, self.turn.other)

def run(**options):
    against = {"perfect": cg.Perfect()}
    return classroom.mark("class", Take(8), against=against, games=2, positions=3, **options)
"""
EXECUTORS = {
    "none": "executor = None",
    "threads": "executor = futures.ThreadPoolExecutor(1)",
    "processes": "executor = futures.ProcessPoolExecutor(1, multiprocessing.get_context('spawn'))",
    "dask": """from distributed import Client
    client = Client(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", scheduler_port=0,
        dashboard_address=None, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    executor = client.get_executor()""",
}
MAIN = """
import multiprocessing, os, signal, sys
from concurrent import futures
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    {executor}
    {rest}
"""
BEST = "def choose(state):\n    return {1: 1, 3: 1, 4: 4, 5: 3, 6: 4, 8: 1}.get(state.left, 1)"
slow = pytest.mark.slow


@contextmanager
def script(folder, executor, rest):
    hand_in(folder, {"script.py": GAME + MAIN.format(executor=EXECUTORS[executor], rest=rest)})
    paths = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-u", "script.py"]
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | paths, process_group=0, **pipes
    ) as it:
        try:
            yield it
        finally:
            with suppress(ProcessLookupError):
                os.killpg(it.pid, signal.SIGKILL)


@contextmanager
def stuck(folder, executor):
    """A script that has marked a, and waits for b. It gives b's processes too."""
    hand_in(folder / "class", {"a.py": BEST, "b.py": STUCK, "c.py": BEST})

    def printed():
        for output in Path(tempfile.gettempdir()).glob("combgames-*/output.txt"):
            with suppress(OSError):
                if (text := output.read_text()).endswith("\n"):
                    return text.split()
        return None

    rest = """tell = lambda p: p.done and print("a")
    marks = run(seconds=300, executor=executor, save="marked", progress=tell)
    print(list(marks), marks.unmarked)
    input()"""
    if executor == "dask":  # It takes its tasks in any order.
        rest = rest.replace('p.done and print("a")', "None")
    with script(folder, executor, rest) as running:
        assert executor == "dask" or running.stdout.readline() == "a\n"
        wait_for(printed)
        yield running, printed()


@linux
@pytest.mark.parametrize(
    ("executor", "press"),
    [
        ("none", os.killpg if sys.platform == "linux" else None),
        pytest.param("threads", os.kill, marks=slow),
        pytest.param("processes", os.kill, marks=slow),  # as a notebook's button does
        pytest.param("processes", getattr(os, "killpg", None), marks=slow),
        pytest.param("dask", os.kill, marks=pytest.mark.dask),
    ],
)
def test_ctrl_c_returns_the_marks_so_far_and_leaves_no_process(tmp_path, executor, press):
    with stuck(tmp_path, executor) as (running, (bot, its_child)):
        assert is_running(bot)
        press(running.pid, signal.SIGINT)
        printed = running.stdout.readline()
        assert "'b'" in printed.partition("]")[2]
        assert executor == "dask" or printed == "['a'] ('b', 'c')\n"
        assert not is_running(bot)
        wait_for(lambda: not is_running(its_child))


@linux
@pytest.mark.slow
def test_a_script_that_is_killed_leaves_its_marks_and_no_process(tmp_path):
    with stuck(tmp_path, "none") as (running, pids):
        running.kill()
        wait_for(lambda: not any(map(is_running, pids)))
    [kept] = (tmp_path / "marked/scripts").iterdir()
    written = kept.stat().st_mtime_ns
    hand_in(tmp_path, {"class/b.py": BEST})
    rest = """marks = run(seconds=300, save="marked")
    print(list(marks), len({tuple(game.moves for game in m.games) for m in marks.values()}))"""
    with script(tmp_path, "none", rest) as running:
        assert running.stdout.readline() == "['a', 'b', 'c'] 1\n"
    assert kept.stat().st_mtime_ns == written


@linux
@pytest.mark.slow
def test_what_a_bot_started_ends_with_it(tmp_path):
    pids = mark(tmp_path, {"b.py": STUCK}, seconds=0.2)["b"].output.split()
    assert len(pids) == 4
    wait_for(lambda: not any(map(is_running, pids)))


@pytest.mark.slow
def test_one_process_is_alive_at_a_time_and_progress_may_stop_it(tmp_path, started):
    def stop(progress):
        assert (progress.total, progress.unit) == (3, "submissions")
        if progress.done == 2:
            raise LookupError

    with pytest.raises(LookupError):
        mark(tmp_path, {f"{name}.py": FIRST for name in "abc"}, games=10, progress=stop)
    assert [process.alongside for process in started] == [0, 0]


SHOW = "print([(m.score, m.forfeits, m.positions, m.mistakes) for m in marks.values()])"
SHOWN = "[(0.5, 0, 3, ())]\n"


@pytest.mark.slow
def test_a_script_needs_no_main_guard_and_may_define_the_game(tmp_path, monkeypatch):
    hand_in(tmp_path, {"class/a.py": BEST, "script.py": f"{GAME}\nmarks = run()\n{SHOW}"})
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(os.path.abspath, sys.path)))
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True) == SHOWN


@pytest.mark.parametrize(
    "executor",
    [pytest.param("processes", marks=slow), pytest.param("dask", marks=pytest.mark.dask)],
)
def test_workers_need_not_see_the_folder_or_the_game(tmp_path, executor):
    hand_in(tmp_path, {"class/a/bot.py": "from rule import choose", "class/a/rule.py": BEST})
    rest = f"""here, submit = run(seed=1), executor.submit
    def hide_and_submit(*call):
        if len(call) > 4:  # It is a submission, and no trial parcel.
            os.rename("class", "hidden")
        return submit(*call)
    executor.submit = hide_and_submit
    marks = run(seed=1, executor=executor)
    assert marks == here and not os.path.exists("class")
    {SHOW}"""
    with script(tmp_path, executor, rest) as running:
        assert running.stdout.readline() == SHOWN


@pytest.mark.notebook
def test_a_notebook_may_define_the_game(tmp_path, monkeypatch):
    import nbclient
    from nbformat.v4 import new_code_cell, new_notebook

    hand_in(tmp_path, {"class/a.py": BEST})
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(os.path.abspath, sys.path)))
    cells = [GAME, f"marks = run()\n{SHOW}", "marks", "marks['a']"]
    notebook = new_notebook(cells=[new_code_cell(cell) for cell in cells])
    nbclient.execute(notebook, cwd=str(tmp_path))
    printed, table, page = (cell.outputs[0] for cell in notebook.cells[1:])
    assert printed.text == SHOWN
    assert "<table>" in table.data["text/html"]
    assert "The shortest lost game" in page.data["text/html"]


def test_a_local_game_needs_the_extra(tmp_path, monkeypatch):
    class Local(cg.State):
        turn = cg.Player.FIRST
        apply = None

        def generate_moves(self):
            return [1]

    monkeypatch.setitem(sys.modules, "cloudpickle", None)
    with pytest.raises(cg.MissingExtraError, match="'classroom' extra"):
        mark(tmp_path, {"a.py": FIRST}, Local())
