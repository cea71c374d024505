"""Check every leaf count in a reference file, however deep: `python -m benchmarks.perft FILE`.

The file is a JSON list of objects with `variant`, `name`, `fen`, and `counts` from depth 1.
"""

import argparse
import json
import sys
import time
from pathlib import Path

import combgames as cg
from benchmarks.common import print_header, print_row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    cases = json.loads(parser.parse_args().file.read_text())
    print_header("Variant", "Position", ">Depth", ">Leaves", ">Seconds", "Every depth agrees")
    wrong = 0
    for case in cases:
        state, counts = cg.Checkers(case["variant"], case["fen"], draws=False), case["counts"]
        began = time.process_time()
        agrees = [cg.perft(state, depth + 1) for depth in range(len(counts))] == counts
        seconds = f"{time.process_time() - began:.1f}"
        print_row(case["variant"], case["name"], len(counts), f"{counts[-1]:,}", seconds, agrees)
        wrong += not agrees
    sys.exit(wrong)


if __name__ == "__main__":
    main()
