"""Exact Othello endings beside Edax's: `python -m benchmarks.othello_endings PROBLEMS EDAX`."""

import argparse
import os
import re
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import combgames as cg
from benchmarks.common import peak_megabytes, print_header, print_row, rounded

# Edax 4.6 will not start without a file of weights: a header, and 114,364 for each of 61 plies.
NO_WEIGHTS = b"XADELAVE" + struct.pack("<3Id", 3, 2, 5, 0) + bytes(2 * 114_364 * 61)


def ours(problems):
    """The CPU seconds that `solve` takes. Each margin is checked against the published one."""
    began = time.process_time()
    for problem in problems:
        position, best = problem.split(";")[:2]
        state = cg.Othello.from_diagram(position)
        solution = cg.solve(state, margin=True)
        lead = solution.margin if solution.winner is state.turn else -solution.margin
        if lead != int(best.partition(":")[2]):
            sys.exit(f"The lead {lead} is wrong in {problem}")
    return time.process_time() - began


def theirs(problems, edax):
    """The CPU seconds that Edax reports: one thread, no book, and an evaluation of zero."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "eval.dat").write_bytes(NO_WEIGHTS)
        Path(folder, "problems.obf").write_text("\n".join(problems) + "\n")
        options = ["-n", "1", "-l", "60", "-book-usage", "off", "-eval-file", "eval.dat"]
        command = [edax.resolve(), *options, "-solve", "problems.obf"]
        ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    minutes, seconds = re.search(r"cpu = +(\d+):([\d.]+)", ended.stdout).groups()
    return 60 * int(minutes) + float(seconds)


def print_memory():
    """The peak after ten times the nodes, in an ending that neither budget solves."""
    player = cg.level("easy")
    state = cg.play(cg.Othello(), player, player, seed=1, max_plies=28).state
    print_header(">Nodes", ">Peak MB")
    for nodes in (4_000_000, 40_000_000):
        with suppress(cg.BudgetError):
            cg.solve(state, margin=True, nodes=nodes)
        print_row(f"{nodes:,}", f"{peak_megabytes():,.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, help="the FFO problems, from 1, as an .obf file")
    parser.add_argument("edax", type=Path, help="the Edax 4.6 program")
    parser.add_argument("--sets", nargs="*", default=["20-39", "40-44"], help="such as 20-33")
    parser.add_argument("--memory", action="store_true", help="first see how memory grows")
    options = parser.parse_args()
    if not cg.COMPILED:
        sys.exit("Install the compiled build first: pip install .")
    if hasattr(os, "sched_setaffinity"):  # On one core, the two meet the same slow spells.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    if options.memory:
        print_memory()
    lines = options.problems.read_text().splitlines()
    print_header("FFO problems", ">Edax, s", ">Ours, s", ">Ratio", ">Our peak MB")
    for name in options.sets:
        first, last = map(int, name.split("-"))
        problems = lines[first - 1 : last]
        with ThreadPoolExecutor(1) as threads:
            running = threads.submit(theirs, problems, options.edax)
            seconds, edax = ours(problems), running.result()
        ratio = f"{rounded(edax / seconds)}x"
        print_row(name, rounded(edax), rounded(seconds), ratio, f"{peak_megabytes():,.0f}")


if __name__ == "__main__":
    main()
