"""What an outside engine adds to a move: `python -m benchmarks.engines`, on Linux.

The engine replays random games, so it takes no time to think. A move's cost is the CPU time of both
processes in `play`, less that of the same game between plain functions.
"""

import os
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import combgames as cg
from benchmarks.classroom import cpu_seconds
from benchmarks.common import print_header, print_row
from combgames.engines import GtpEngine, HubEngine
from combgames.engines.hub import Notation

GAMES, REPEATS = 4, 5
STARTS: list[Any] = [cg.Hex(11), cg.Hex(19), cg.Othello(), cg.Checkers("international")]
ENGINE = """
import itertools, sys
moves = itertools.cycle(open(sys.argv[1]).read().split())
ANSWERS = {"hub": "wait", "init": "ready", "ping": "pong", "list_commands": "= time_left\\n"}
for line in sys.stdin:
    command = line.split()[0]
    if command == "genmove":
        print(f"= {next(moves)}\\n", flush=True)
    elif command == "go":
        print(f"info depth=1 score=0.1\\ndone move={next(moves)}", flush=True)
    elif command == "quit":
        break
    elif command not in ("pos", "level", "new-game"):
        print(ANSWERS.get(command, "=\\n"), flush=True)
"""


def replaying(moves: Iterator[Any]) -> cg.Strategy:
    return cg.as_strategy(lambda state: next(moves))


def cost(games: list[cg.Record[Any]], engine: cg.Strategy | None, clock: cg.Clock | None) -> float:
    """The CPU seconds for the games, in which the players take turns and the engine is first."""
    began = cpu_seconds()
    for game in games:
        first, second = (replaying(iter(game.moves[seat::2])) for seat in (0, 1))
        assert cg.play(game.start, engine or first, second, clock=clock) == game
    return cpu_seconds() - began


def added(start: Any, script: Path, clock: cg.Clock | None) -> float:
    """The microseconds that the engine adds to each of its moves."""
    games = [cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=seed) for seed in range(GAMES)]
    moves = [move for game in games for move in game.moves[::2]]
    is_hub = isinstance(start, cg.Checkers)
    script.write_text(" ".join(map(Notation(start.variant).write_move if is_hub else str, moves)))
    with (HubEngine if is_hub else GtpEngine)([sys.executable, "-c", ENGINE, script]) as engine:
        cost(games, engine, clock)  # It starts.
        extra = [cost(games, engine, clock) - cost(games, None, clock) for _ in range(REPEATS)]
    return statistics.median(extra) / len(moves) * 1e6


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # Waking another core is erratic.
    print(f"Compiled: {cg.COMPILED}\n")
    print_header("Game", ">Added, µs", ">On a clock, µs")
    with tempfile.TemporaryDirectory() as folder:
        for start in STARTS:
            costs = (added(start, Path(folder, "moves"), clock) for clock in (None, cg.Clock(600)))
            print_row(f"`{start!r}`", *(f"{each:.0f}" for each in costs))


if __name__ == "__main__":
    main()
