"""The time and peak memory of reading a PDN file, as it grows tenfold.

Run `python -m benchmarks.pdn`. Each row is measured in a new process.
"""

import argparse
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import combgames as cg
from benchmarks.common import peak_megabytes, print_header, print_row

VARIANTS = ("english", "russian", "brazilian", "international")
DISTINCT_GAMES = 1000


def random_game(seed: int) -> str:
    """A whole game of random moves, with a tournament's tags."""
    rng, record = random.Random(seed), cg.Record(cg.Checkers(VARIANTS[seed % len(VARIANTS)]))
    while not record.state.is_terminal():
        record = record.play(rng.choice(record.state.legal_moves()))
    tags = {"Event": "Open", "Round": str(seed), "White": f"W {seed}", "Black": f"B {seed}"}
    return cg.to_pdn(record, tags=tags)


def write_file(path: Path, count: int) -> None:
    games = [random_game(seed) for seed in range(min(count, DISTINCT_GAMES))]
    with path.open("w", encoding="utf-8") as file:
        file.writelines(games[number % len(games)] for number in range(count))


def read_file(path: Path, replay: bool) -> tuple[int, float, float]:
    """The games that were read, the seconds of CPU, and the process's peak megabytes."""
    started = time.process_time()
    count = sum(bool(game.record.plies if replay else game.tags) for game in cg.read_pdn(path))
    seconds = time.process_time() - started
    return count, seconds, peak_megabytes()


def main(sizes: tuple[int, ...] = (10_000, 100_000)) -> None:
    print(f"Compiled: {cg.COMPILED}\n")
    print_header("Work", ">Games", ">File, MB", ">Seconds", ">Games/s", ">Peak memory, MB")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        path = Path(folder, "games.pdn")
        for size in sizes:
            pool.submit(write_file, path, size).result()
            for work, replay in (("Tags only", False), ("Every game replayed", True)):
                count, seconds, peak = pool.submit(read_file, path, replay).result()
                assert count == size
                megabytes, rate = f"{path.stat().st_size / 2**20:.1f}", f"{size / seconds:,.0f}"
                print_row(work, f"{size:,}", megabytes, f"{seconds:.1f}", rate, f"{peak:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=int, default=[10_000, 100_000])
    main(tuple(parser.parse_args().games))
