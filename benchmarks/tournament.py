"""A tournament's speed-up on two cores, and its time and memory at ten times the games.

Run `python -m benchmarks.tournament` on a compiled install and an idle machine. The time on two
cores includes starting and stopping the workers.
"""

import argparse
import multiprocessing
import time
import tracemalloc
from concurrent.futures import Executor, ProcessPoolExecutor

import combgames as cg
from benchmarks.common import print_header, print_row

QUICK: dict[str, cg.StrategyLike] = {"random": cg.RandomMove(), "capture": cg.CaptureFirst()}
SEARCHING: dict[str, cg.StrategyLike] = {
    "capture": cg.CaptureFirst(),
    "alpha-beta": cg.AlphaBeta(nodes=5000),
    "mcts": cg.MCTS(300),
}


def timed(
    bots: dict[str, cg.StrategyLike], games: int, executor: Executor | None = None
) -> tuple[cg.Tournament[cg.MiniCheckers], float]:
    """A tournament of 6x6 checkers, and the seconds that it took."""
    began = time.perf_counter()
    start = cg.MiniCheckers()
    result = cg.tournament(start, bots, games=games, seed=1, opening_plies=2, executor=executor)
    if executor is not None:
        executor.shutdown()
    if result.interrupted:
        raise KeyboardInterrupt
    return result, time.perf_counter() - began


def speed_up(scale: float) -> None:
    print_header("Bots", ">Games", ">One core, s", ">Two processes, s", ">Speed-up", "Same results")
    for name, bots, games in ("Searching", SEARCHING, 300), ("Quick", QUICK, 40_000):
        games = even(games * scale)
        alone, slow = timed(bots, games)
        pool = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
        spread, fast = timed(bots, games, pool)
        figures = f"{len(alone.games):,}", f"{slow:.1f}", f"{fast:.1f}", f"{slow / fast:.2f}x"
        print_row(name, *figures, "yes" if alone == spread else "NO")


def growth(scale: float) -> None:
    print_header(">Games", ">CPU s", ">Ratio", ">Peak MB allocated", ">Ratio")
    fewer = even(1000 * scale)
    timed(QUICK, fewer)  # Fill the game's own caches first.
    costs = {games: cost(games) for games in (fewer, 10 * fewer)}
    for games, (seconds, peak) in costs.items():
        slower, larger = seconds / costs[fewer][0], peak / costs[fewer][1]
        memory = f"{peak / 1e6:.1f}", f"{larger:.1f}x"
        print_row(f"{games:,}", f"{seconds:.2f}", f"{slower:.1f}x", *memory)


def cost(games: int) -> tuple[float, int]:
    """CPU seconds and peak bytes, from separate runs because tracing is slow."""
    began = time.process_time()
    timed(QUICK, games)
    seconds = time.process_time() - began
    tracemalloc.start()
    timed(QUICK, games)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak


def even(games: float) -> int:
    return 2 * max(round(games / 2), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiply the numbers of games")
    scale = parser.parse_args().scale
    print(f"Compiled: {cg.COMPILED}\n")
    speed_up(scale)
    print()
    growth(scale)


if __name__ == "__main__":
    main()
