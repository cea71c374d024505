"""Progress reports and Ctrl-C."""

import signal
import subprocess
import sys

import pytest

import combgames as cg

WORK = [
    "cg.perft(cg.Checkers(), 30, progress=progress)",
    "cg.solve(cg.Checkers(), progress=progress)",
    "cg.analyze(cg.TicTacToe(7, k=5), progress=progress)",
    "cg.Perfect(progress=progress).choose(cg.Checkers())",
    "cg.AlphaBeta(depth=60, progress=progress).choose(cg.Checkers())",
    "cg.MCTS(10**9, progress=progress).choose(cg.Checkers())",
]


@pytest.mark.parametrize("work", WORK)
def test_a_callback_hears_of_progress_and_can_stop_the_work(work):
    done = []

    def progress(report):
        done.append(report.done)
        if report.done > 100:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        eval(work, {"cg": cg, "progress": progress})
    assert done == sorted(set(done))


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
@pytest.mark.parametrize("work", WORK)
def test_ctrl_c_stops_work_that_nobody_watches(work):
    program = (
        "import signal, combgames as cg; progress = None\n"
        "signal.signal(signal.SIGALRM, signal.default_int_handler)\n"
        f"signal.setitimer(signal.ITIMER_REAL, 0.1); {work}"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert b"KeyboardInterrupt" in ended.stderr


def test_true_shows_a_bar(capsys):
    assert cg.perft(cg.TicTacToe(), 3, progress=True) == 9 * 8 * 7
    assert "nodes" in capsys.readouterr().err


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm.auto", None)
    with pytest.raises(cg.ArgumentError, match="'progress' extra"):
        cg.perft(cg.TicTacToe(), 3, progress=True)
