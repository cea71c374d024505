import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor

import pytest

import combgames as cg
from tests.arena.bots import Counting, crashes, first_move, kills_its_worker, thinks_for_a_minute
from tests.arena.pools import processes

BOTS = {"random": cg.RandomMove(), "counting": Counting(), "mcts": cg.MCTS(4), "bad": crashes}


def run(executor=None, **options):
    options = {"games": 100, "seed": 1, "opening_plies": 1, **options}
    return cg.tournament(cg.TicTacToe(), BOTS, executor=executor, **options)


@pytest.mark.parametrize("make", [lambda: ThreadPoolExecutor(4), processes])
def test_results_are_identical_however_the_games_are_spread(make):
    with make() as executor:
        assert run(executor) == run()
    assert BOTS["counting"].seen == []


def test_a_bot_that_cannot_travel_is_named_and_a_dead_worker_is_reported():
    with processes() as pool:
        bots = {"a": first_move, "local": lambda state, rng: 1}
        with pytest.raises(cg.ArgumentError, match="strategy 'local' cannot be sent to a worker"):
            cg.tournament(cg.TicTacToe(), bots, executor=pool)
        bots = {"a": first_move, "b": kills_its_worker}
        with pytest.raises(cg.TournamentError, match="BrokenProcessPool") as caught:
            cg.tournament(cg.TicTacToe(), bots, games=2, executor=pool)
        assert caught.value.results.interrupted
    with pytest.raises(cg.ArgumentError, match="the executor cannot run tasks"):
        run(pool)


def test_an_interruption_keeps_what_ended_and_leaves_the_executor_usable():
    def stop(progress):
        if progress.done >= 10:
            raise KeyboardInterrupt

    with ThreadPoolExecutor(2) as threads:
        cut = run(threads, games=10_000, progress=stop)
        assert run(threads, games=2) == run(games=2)
    assert cut.interrupted
    assert len(cut.games) >= 10
    assert set(cut.games) <= set(run(games=2 * cut.games[-1].round + 2).games)


def test_a_worker_that_dies_after_an_interruption_does_not_hang_the_pool():
    later = []

    def stop(progress):
        if progress.done == 2:  # Only slow games are left, and the rest queue behind them.
            later.append(pool.submit(time.sleep, 60))
            time.sleep(0.2)
            raise KeyboardInterrupt

    bots = {"a": first_move, "b": first_move, "slow": thinks_for_a_minute}
    with processes(1) as pool:
        worker = pool.submit(os.getpid).result()
        cg.tournament(cg.TicTacToe(), bots, executor=pool, progress=stop)
        os.kill(worker, signal.SIGTERM)
        assert isinstance(later[0].exception(timeout=30), BrokenExecutor)


class Remembering(ThreadPoolExecutor):
    """Like Dask, it answers a call that it has seen before from memory."""

    def __init__(self):
        super().__init__(1)
        self.seen = {}

    def submit(self, *call):
        return self.seen.setdefault(pickle.dumps(call), super().submit(*call))


class Mendable(cg.Strategy):
    plan = staticmethod(crashes)

    def choose(self, state, rng=None):
        return self.plan(state, rng)


def test_each_tournament_plays_its_own_games(monkeypatch):
    def forfeits():
        bots = {"a": first_move, "b": Mendable()}
        return cg.tournament(cg.TicTacToe(), bots, games=4, seed=1, executor=executor)["b"].forfeits

    with Remembering() as executor:
        assert forfeits() == 4
        monkeypatch.setattr(Mendable, "plan", staticmethod(first_move))
        assert forfeits() == 0


def test_no_task_is_kept_alive():
    tasks = weakref.WeakSet()

    class Watched(ThreadPoolExecutor):
        def submit(self, *call):
            tasks.add(task := super().submit(*call))
            return task

    gc.disable()
    try:
        with Watched(1) as threads:
            assert len(run(threads, games=2).games) == 12
        assert not tasks
    finally:
        gc.enable()


AS_IN_A_NOTEBOOK = """
from pathlib import Path
import attrs
import combgames as cg
from distributed import Client, LocalCluster

@attrs.frozen
class Take(cg.State[int]):
    left: int
    turn: cg.Player = cg.Player.FIRST

    def generate_moves(self):
        return [n for n in (1, 3, 4) if n <= self.left]

    def apply(self, move):
        return Take(self.left - move, self.turn.other)

class Learner(cg.Strategy):
    def __init__(self):
        self.table = {}

    def choose(self, state, rng=None):
        moves = state.legal_moves()
        return self.table.setdefault(state, moves[len(self.table) % len(moves)])

bots = {
    "learner": Learner(),
    "lambda": lambda state, rng: rng.choice(state.legal_moves()),
    "perfect": cg.Perfect(),
}
cluster = LocalCluster(
    n_workers=2, threads_per_worker=1, host="127.0.0.1", scheduler_port=0, dashboard_address=None,
    scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
)
with cluster, Client(cluster) as client:
    for start in Take(20), cg.TicTacToe():
        spread = cg.tournament(start, bots, games=10, seed=1, executor=client.get_executor())
        here = cg.tournament(start, bots, games=10, seed=1)
        print(spread == here, spread.records == here.records, {g.ending for g in spread.games})
    try:
        cg.tournament(start, bots, executor=client)
    except cg.ArgumentError as error:
        print(error)
    bots = {"perfect": cg.Perfect(), "mended": lambda state, rng: int(Path("move").read_text())}
    for move in "21":
        Path("move").write_text(move)
        result = cg.tournament(Take(20), bots, games=20, seed=1, executor=client.get_executor())
        print(result["mended"].forfeits)
"""


@pytest.mark.dask
def test_a_dask_cluster_plays_bots_and_games_defined_in_main(tmp_path):
    command = [sys.executable, "-c", AS_IN_A_NOTEBOOK]
    printed = subprocess.check_output(command, text=True, cwd=tmp_path, timeout=300).splitlines()
    assert printed[:2] == ["True True {'finished'}"] * 2
    assert "client.get_executor()" in printed[2]
    assert printed[3:] == ["20", "0"]


def test_a_process_pool_is_left_with_no_cancelled_task_and_few_to_finish(monkeypatch):
    def stop(progress):
        if progress.done >= 3:
            raise KeyboardInterrupt

    tasks, cancelled = [], []
    monkeypatch.setattr(Future, "cancel", lambda task: cancelled.append(task))
    with processes(1) as pool:
        submit = pool.submit
        monkeypatch.setattr(pool, "submit", lambda *call: tasks.append(submit(*call)) or tasks[-1])
        assert run(pool, games=10_000, progress=stop).interrupted
        assert sum(not task.done() for task in tasks) <= 6
        assert not cancelled


def test_every_worker_of_a_large_pool_is_kept_busy():
    everyone = threading.Barrier(24)

    def waits_for_the_rest(state):
        everyone.wait(timeout=30)
        return 1

    with ThreadPoolExecutor(24) as threads:
        bots = {"a": waits_for_the_rest, "b": waits_for_the_rest}
        result = cg.tournament(cg.Subtraction(1), bots, games=24, executor=threads)
    assert {game.ending for game in result.games} == {"finished"}
