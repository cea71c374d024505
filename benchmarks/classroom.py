"""What a bot's own process costs: for one move, for ten times the submissions, and to confine.

Run `python -m benchmarks.classroom` on Linux, with a compiled install. Times are the CPU time of
this process and of its children together, so a busy machine does not change them much.
"""

import multiprocessing
import os
import pickle
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from unittest import mock

import combgames as cg
from benchmarks.common import print_header, print_row
from combgames import classroom
from combgames.classroom.confinement import new_rules

BOT = "def choose(state):\n    return state.legal_moves()[0]\n"
STARTS: list[cg.State[Any]] = [cg.TicTacToe(), cg.ConnectFour(), cg.Checkers("international")]
TRIPS, REPEATS = 2000, 7


def children() -> list[str]:
    return Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()


def cpu_seconds() -> float:
    """So far, of this process and its living children."""
    threads = [path for pid in children() for path in Path(f"/proc/{pid}/task").iterdir()]
    theirs = sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads)
    return time.process_time() + theirs / 1e9


def answer(pipe: Connection, opens: bool) -> None:
    receive = pipe.recv if opens else pipe.recv_bytes
    with suppress(EOFError):
        while True:
            receive()
            pipe.send_bytes(b"1")


def bare_pipe(opens: bool) -> Connection:
    """A pipe to a process that answers each message with a byte. If `opens`, it unpickles it."""
    ours, theirs = multiprocessing.Pipe()
    context = multiprocessing.get_context("spawn")
    context.Process(target=answer, args=(theirs, opens), daemon=True).start()
    return ours


def microseconds(trip: Callable[[Any], object], states: list[Any]) -> float:
    began = cpu_seconds()
    for state in states:
        trip(state)
    return (cpu_seconds() - began) / len(states) * 1e6


def one_move(folder: Path) -> None:
    print_header("Game", ">Move, µs", ">Pipe, µs", ">Ratio", ">Pipe of bytes, µs", ">Ratio")
    (folder / "bot.py").write_text(BOT)
    pipe, byte_pipe, rng = bare_pipe(opens=True), bare_pipe(opens=False), random.Random(1)

    def round_trip(state: object) -> None:
        pipe.send(state)
        pipe.recv_bytes()

    def bytes_trip(packed: bytes) -> None:
        byte_pipe.send_bytes(packed)
        byte_pipe.recv_bytes()

    with classroom.load_bots(folder) as bots:
        for start in STARTS:
            states: list[Any] = []
            while len(states) < TRIPS:
                game = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=len(states))
                states += game.states[:-1]
            packed = [pickle.dumps(state) for state in states]
            runs = [
                (
                    microseconds(lambda state: bots["bot"].choose(state, rng), states),
                    microseconds(round_trip, states),
                    microseconds(bytes_trip, packed),
                )
                for _ in range(REPEATS)
            ]
            move, *bare = map(statistics.median, zip(*runs, strict=True))
            cells = [cell for trip in bare for cell in (f"{trip:.0f}", f"{move / trip:.1f}x")]
            print_row(type(start).__name__, f"{move:.0f}", *cells)


def mark_class(folder: Path, size: int) -> tuple[float, float, int]:
    """CPU seconds, seconds by the clock, and the most processes that were seen alive at once."""
    for number in range(size):
        (folder / f"team{number}.py").write_text(BOT)
    most, over = 0, threading.Event()

    def count() -> None:
        nonlocal most
        while not over.wait(0.02):
            most = max(most, len(children()))

    threading.Thread(target=count, daemon=True).start()
    before = os.times()
    marks = classroom.mark(folder, cg.ConnectFour(), against="easy", games=4, seed=1)
    *cpu, clock = (now - then for now, then in zip(os.times(), before, strict=True))
    over.set()
    assert [mark.forfeits for mark in marks.values()] == [0] * size
    return sum(cpu), clock, most


def growth(folder: Path) -> None:
    print_header(">Submissions", ">CPU s", ">Ratio", ">Clock s", ">Ratio", ">Processes at once")
    mark_class(folder, 1)  # Load the game and the opponent first.
    costs = {size: mark_class(folder, size) for size in (10, 100)}
    for size, (cpu, clock, most) in costs.items():
        ratios = f"{cpu / costs[10][0]:.1f}x", f"{clock / costs[10][1]:.1f}x"
        print_row(size, f"{cpu:.1f}", ratios[0], f"{clock:.1f}", ratios[1], most)


def confinement(folder: Path) -> None:
    """Marking with and without Landlock, by turns. The games are short, which is the worst case."""
    print_header(">Games", ">Confined, CPU s", ">Not confined, CPU s", ">Ratio")
    for number in range(10):
        (folder / f"team{number}.py").write_text(BOT)

    def seconds(confined: bool, options: dict[str, Any]) -> float:
        rules = new_rules if confined else lambda: None
        with mock.patch("combgames.classroom.confinement.new_rules", rules):
            before = sum(os.times()[:4])
            marks = classroom.mark(folder, cg.ConnectFour(), seed=1, **options)
        assert ("reading" in marks.isolation) == confined
        return sum(os.times()[:4]) - before

    for games, options in (4, {"against": "easy", "games": 4}), (40, {}):
        runs = [(seconds(True, options), seconds(False, options)) for _ in range(REPEATS)]
        ratio = statistics.median(confined / free for confined, free in runs)
        confined, free = map(statistics.median, zip(*runs, strict=True))
        print_row(games, f"{confined:.2f}", f"{free:.2f}", f"{ratio:.2f}x")


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # Waking another core is erratic.
    print(f"Compiled: {cg.COMPILED}\n")
    for measure in growth, confinement, one_move:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder))
        print()


if __name__ == "__main__":
    main()
