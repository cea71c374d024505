"""The time and peak memory of reading a file of games in each format, as it grows tenfold.

Run `python -m benchmarks.reading`. Each row is measured in a new process.
"""

import argparse
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path

import combgames as cg
from benchmarks.common import peak_megabytes, print_header, print_row

VARIANTS = ("english", "russian", "brazilian", "international")
FORMATS = ("pdn", "pgn", "sgf")
DISTINCT_GAMES = 1000
HEX_PLIES = 60  # Real games are resigned by about then, and random ones fill the board.


def random_game(kind: str, seed: int) -> str:
    """A game of random moves, with a tournament's tags."""
    starts = {"pdn": cg.Checkers(VARIANTS[seed % len(VARIANTS)]), "pgn": cg.Othello()}
    rng, record = random.Random(seed), cg.Record(starts.get(kind) or cg.Hex())
    while not record.state.is_terminal() and (kind != "sgf" or record.plies < HEX_PLIES):
        record = record.play(rng.choice(record.state.legal_moves()))
    tags = {"Event": "Open", "Round": str(seed), "White": f"W {seed}", "Black": f"B {seed}"}
    return getattr(cg, f"to_{kind}")(record, tags=tags)


def write_file(path: Path, kind: str, count: int) -> None:
    games = [random_game(kind, seed) for seed in range(min(count, DISTINCT_GAMES))]
    with path.open("w", encoding="utf-8") as file:
        file.writelines(games[number % len(games)] for number in range(count))


def read_file(path: Path, kind: str, replay: bool) -> tuple[int, float, float]:
    """The games that were read, the seconds of CPU, and the process's peak megabytes."""
    started = time.process_time()
    games = getattr(cg, f"read_{kind}")(path)
    count = sum(bool(game.record.plies if replay else game.tags) for game in games)
    seconds = time.process_time() - started
    return count, seconds, peak_megabytes()


def main(sizes: tuple[int, ...] = (2_000, 20_000)) -> None:
    print(f"Compiled: {cg.COMPILED}\n")
    print_header(
        "Format", "Work", ">Games", ">File, MB", ">Seconds", ">Games/s", ">Peak memory, MB"
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        path = Path(folder, "games")
        for kind, size in product(FORMATS, sizes):
            pool.submit(write_file, path, kind, size).result()
            for work, replay in (("Tags only", False), ("Every game replayed", True)):
                count, seconds, peak = pool.submit(read_file, path, kind, replay).result()
                assert count == size
                megabytes, rate = f"{path.stat().st_size / 2**20:.1f}", f"{size / seconds:,.0f}"
                figures = f"{size:,}", megabytes, f"{seconds:.1f}", rate, f"{peak:.1f}"
                print_row(kind.upper(), work, *figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=int, default=[2_000, 20_000])
    main(tuple(parser.parse_args().games))
