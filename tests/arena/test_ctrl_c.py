"""A real Ctrl-C, wherever it lands in a tournament that has an executor."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import combgames as cg
from tests.arena.bots import Jumpy, first_move, last_move, presses_ctrl_c
from tests.arena.pools import processes

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


@pytest.fixture(autouse=True)
def hear_ctrl_c():
    """A shell that runs the tests in the background makes them ignore it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def run(executor, opponent=last_move):
    bots = {"a": first_move, "b": opponent}
    return cg.tournament(cg.TicTacToe(), bots, games=10, seed=1, executor=executor)


def test_it_stops_a_workers_game():
    with processes(1) as pool:
        cut = run(pool, presses_ctrl_c)
        assert (cut.interrupted, cut.games) == (True, ())
        assert run(pool) == run(None)


def test_workers_are_left_as_they_were_found():
    with processes(1) as pool:
        for opponent in last_move, presses_ctrl_c:
            run(pool, opponent)
            left = pool.submit(signal.getsignal, signal.SIGINT)
            assert left.result() is signal.default_int_handler


def test_it_spares_a_worker_that_is_sending_a_result():
    with processes(1) as pool:
        result = cg.tournament(Jumpy(), {"a": first_move, "b": first_move}, games=2, executor=pool)
    assert [game.moves for game in result.games] == [("win",)] * 2


@pytest.mark.parametrize("pressed_at", [1, 6])
def test_it_waits_until_a_task_is_handed_over(pressed_at):
    tasks = []

    class Pressing(ThreadPoolExecutor):
        def submit(self, *arguments):
            if len(tasks) + 1 == pressed_at:
                signal.raise_signal(signal.SIGINT)
            tasks.append(super().submit(*arguments))
            return tasks[-1]

    with Pressing(1) as threads:
        assert run(threads).interrupted
    assert len(tasks) == pressed_at
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_tournament_runs_outside_the_main_thread():
    with ThreadPoolExecutor(2) as threads:
        assert threads.submit(run, threads).result() == run(None)


CTRL_C = """
import signal
from concurrent.futures import ProcessPoolExecutor
import combgames as cg

def announce(progress, said=[]):
    if progress.done >= 20 and not said:
        said.append(True)
        print("playing", flush=True)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    bots = {"a": cg.RandomMove(), "b": cg.MCTS(20)}
    with ProcessPoolExecutor(2) as pool:
        result = cg.tournament(cg.TicTacToe(), bots, games=10**6, executor=pool, progress=announce)
        print(result.interrupted, len(result.games) >= 20, result["b"].forfeits)
"""


def test_a_terminal_sends_it_to_the_workers_too(tmp_path):
    (tmp_path / "script.py").write_text(CTRL_C)
    command = [sys.executable, tmp_path / "script.py"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as script:
        try:
            assert script.stdout.readline() == "playing\n"
            os.killpg(script.pid, signal.SIGINT)
            assert script.communicate(timeout=60)[0] == "True True 0\n"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(script.pid, signal.SIGKILL)
    assert script.returncode == 0
