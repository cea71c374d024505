"""Our speed beside the peers': `python -m benchmarks`, with the compiled build installed."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import combgames as cg
from benchmarks.common import in_new_process, print_header, print_row, rounded
from benchmarks.work import WORK


def ratio(ours, peer):
    return ours["rate"] / peer["rate"]


def measure(number, repeats, uncompiled=False):
    """The pair of runs with the median ratio.

    A shared machine's speed can halve for seconds at a time. So the two sides run at once on one
    core, where they meet the same slow spells, and each is timed by its own use of the CPU.
    """
    run = partial(in_new_process, "benchmarks.work", str(number))
    pairs = []
    with ThreadPoolExecutor(2) as threads:
        for _ in range(repeats):
            both = threads.submit(run, "ours", uncompiled=uncompiled), threads.submit(run, "peer")
            pairs.append([side.result() for side in both])
    return sorted(pairs, key=lambda pair: ratio(*pair))[(repeats - 1) // 2]


def speed(run, unit):
    if unit == "solutions":
        return f"{rounded(1 / run['rate'])} s"
    return f"{rounded(run['rate'])} {unit}/s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a part of the names of the work to do")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--no-uncompiled", action="store_true", help="skip the uncompiled build")
    options = parser.parse_args()
    if not cg.COMPILED:
        sys.exit("Install the compiled build first: pip install . --group peers")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    print_header(
        "Work", "Peer", ">Theirs", ">Ours", ">Ratio", ">Uncompiled", ">Peak MB, ours/theirs"
    )
    for number, work in enumerate(WORK):
        if options.only.lower() in work.name.lower():
            ours, peer = measure(number, 1 if work.is_long else options.repeats)
            uncompiled = None if options.no_uncompiled else measure(number, 1, uncompiled=True)
            print_row(
                work.name,
                work.peer_name,
                speed(peer, work.unit),
                speed(ours, work.unit),
                f"{rounded(ratio(ours, peer))}x",
                f"{rounded(ratio(*uncompiled))}x" if uncompiled else "",
                f"{ours['megabytes']:,.0f} / {peer['megabytes']:,.0f}",
            )


if __name__ == "__main__":
    main()
