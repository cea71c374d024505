"""Import time, bytes per state, and cost at ten times the size: `python -m benchmarks.growth`."""

import random
import subprocess
import sys
import time
import tracemalloc

import combgames as cg
from benchmarks.common import print_header, print_row, rounded

STATES = {
    "Matches": cg.Subtraction.matches(),
    "Nim 7, 7, 8": cg.Nim([7, 7, 8]),
    "3x3": cg.TicTacToe(),
    "15x15": cg.TicTacToe(15, k=5),
    "English": cg.Checkers("english"),
    "International": cg.Checkers("international"),
}


IMPORTS = [
    "import attrs",
    "import combgames; combgames.Nim([3, 4]).play('1 2')",
    "import combgames; combgames.Checkers().play('11-15')",
    "from combgames import *",
    "import pyspiel",
]


def import_milliseconds(line):
    """The CPU time of one line in a new Python."""
    program = f"import time; t = time.process_time(); {line}; print(time.process_time() - t)"
    return 1000 * float(subprocess.check_output([sys.executable, "-c", program]))


def print_imports():
    # The lines take turns, so that a slow spell of the machine meets them all.
    rounds = [[import_milliseconds(line) for line in IMPORTS] for _ in range(9)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    print_header("In a new Python", ">CPU ms", ">Against `import attrs`")
    for line, milliseconds in zip(IMPORTS, best, strict=True):
        print_row(f"`{line}`", rounded(milliseconds), f"{milliseconds / best[0]:.2f}x")


def traced(work):
    """The bytes that some work leaves allocated, and the most that it had at once."""
    tracemalloc.start()
    kept = work()
    sizes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del kept
    return sizes


def bytes_per_state(start, count=10_000):
    """For a state whose moves have been listed, since checkers keeps that list."""
    move = start.legal_moves()[0]

    def make():
        states = [start.play(move) for _ in range(count)]
        assert all(state.legal_moves() for state in states)
        return states

    return traced(make)[0] / count - 8


def random_moves(cells):
    rows = {225: 15, 2250: 45}[cells]
    state, rng = cg.TicTacToe(rows, cells // rows, k=15), random.Random(0)
    for _ in range(100):
        state = state.play(rng.choice(state.legal_moves()))


def long_record(plies):
    record = cg.Record(cg.Subtraction(plies, [1]))
    while not record.state.is_terminal():
        record = record.play(1)
    return record


def perfect_moves(counters):
    for _ in range(1000):
        cg.XorNim().choose(cg.Nim([counters, counters // 3, 7]))


GROWTH = [
    ("Counters in a heap: 1,000 perfect moves", 10**16, perfect_moves),
    ("Heaps: a perfect move", 10_000, lambda heaps: cg.XorNim().choose(cg.Nim(range(heaps)))),
    ("Cells: 100 random moves", 225, random_moves),
    ("Plies: playing a record", 10_000, long_record),
    ("Plies: saving and loading it", 5_000, lambda n: cg.from_json(cg.to_json(long_record(n)))),
]


def cost(work, size):
    """The best of five times, and the peak bytes of another run, because tracing is slow."""
    seconds = []
    for _ in range(5):
        began = time.process_time()
        work(size)
        seconds.append(time.process_time() - began)
    return min(seconds), traced(lambda: work(size))[1]


def main():
    print_imports()
    print()
    print_header("Game", ">Bytes per state")
    for name, start in STATES.items():
        print_row(name, f"{bytes_per_state(start):,.0f}")
    print()
    print_header("What grows, and the work", ">Size", ">ms", ">Time at 10x", ">Memory at 10x")
    for name, size, work in GROWTH:
        (seconds, memory), (later, larger) = cost(work, size), cost(work, 10 * size)
        growth = f"{later / seconds:.1f}x", f"{larger / memory:.1f}x"
        print_row(name, f"{size:,}", rounded(1000 * seconds), *growth)


if __name__ == "__main__":
    main()
