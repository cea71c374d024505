"""Time and memory of proving periods, and the sparse-space method against the plain mex loop.

Run `python -m benchmarks.theory` on a compiled install. Add `--long` for 0.376 and 0.354, which
take about 15 seconds each. Times are CPU seconds, and each proof starts in a new process.
"""

import argparse
import importlib
import multiprocessing
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import combgames as cg
from benchmarks.common import peak_megabytes, print_header, print_row

CODES = ["0.77", "0.165", "0.127", "0.16", "0.56"]
LONG_CODES = ["0.376", "0.354"]
LONG_BUDGET = 10**10
VALUES = 100_000

# Byte arrays and machine integers, with each split tried once.
PLAIN_LOOP = '''
from mypy_extensions import i64


def values_of_016(count: i64) -> bytearray:
    """0.16: take a heap of one, or take two and leave one heap or two."""
    values = bytearray(count)
    values[1] = 1
    for heap in range(i64(3), count):
        seen = bytearray(256)
        rest = heap - 2
        seen[values[rest]] = 1
        for part in range(i64(1), rest // 2 + 1):
            seen[values[part] ^ values[rest - part]] = 1
        values[heap] = seen.index(0)
    return values
'''


def prove(code: str) -> tuple[str, ...]:
    """A row of the table of proofs."""
    long = code in LONG_CODES
    sequence = cg.nim_sequence(code, budget=LONG_BUDGET) if long else cg.nim_sequence(code)
    start = time.process_time()
    preperiod, period = sequence.preperiod, sequence.period
    seconds = time.process_time() - start
    budget = f"{LONG_BUDGET:,}" if long else "default"
    cost = f"{seconds:.2f}", f"{peak_megabytes():.0f}"
    return code, f"{preperiod:,}", f"{period:,}", budget, *cost


def print_proofs(codes: list[str]) -> None:
    print_header("Game", ">Preperiod", ">Period", ">Budget", ">Seconds", ">Peak MB, whole process")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for row in pool.imap(prove, codes):
            print_row(*row)


def time_plain_loop() -> tuple[list[int], float]:
    """Compile the plain loop with mypyc, and run it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "plain_mex.py").write_text(PLAIN_LOOP)
        command = [sys.executable, "-m", "mypyc", "plain_mex.py"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        Path(folder, "plain_mex.py").unlink()  # so that only the compiled module can be imported
        sys.path.insert(0, folder)
        plain = importlib.import_module("plain_mex")
        sys.path.remove(folder)
    start = time.process_time()
    values = plain.values_of_016(VALUES)
    return list(values), time.process_time() - start


def print_speedup() -> None:
    start = time.process_time()
    sparse_values = cg.nim_sequence("0.16")[:VALUES]
    sparse = time.process_time() - start
    plain_values, plain = time_plain_loop()
    if sparse_values != plain_values:
        raise SystemExit("the two methods disagree")
    print_header(f"First {VALUES:,} values of 0.16", ">Seconds", ">Speed")
    print_row("Plain mex loop, compiled", f"{plain:.2f}", "1x")
    print_row("`nim_sequence`, compiled", f"{sparse:.2f}", f"{plain / sparse:.0f}x")


def main(long: bool = False) -> None:
    if not cg.COMPILED:
        raise SystemExit("this benchmark needs the compiled build: install with `pip install .`")
    print_proofs(CODES + LONG_CODES if long else CODES)
    print()
    print_speedup()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="also prove 0.376 and 0.354")
    main(parser.parse_args().long)
