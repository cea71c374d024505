"""Our speed beside the peers': `python -m benchmarks`, with the compiled build installed."""

import argparse
import sys

import combgames as cg
from benchmarks.common import in_new_process, print_header, print_row, rounded
from benchmarks.work import WORK


def measure(number, repeats, uncompiled):
    """The best run of each side. The sides take turns, so a slow spell hits them all."""
    runs = {"ours": [], "peer": [], "uncompiled": []}
    for repeat in range(1 if WORK[number].is_long else repeats):
        for side in ("ours", "peer"):
            runs[side].append(in_new_process("benchmarks.work", str(number), side))
        if uncompiled and repeat == 0:
            run = in_new_process("benchmarks.work", str(number), "ours", uncompiled=True)
            runs["uncompiled"].append(run)
    return [max(side, key=lambda run: run["rate"], default=None) for side in runs.values()]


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

    print_header(
        "Work", "Peer", ">Theirs", ">Ours", ">Ratio", ">Uncompiled", ">Peak MB, ours/theirs"
    )
    for number, work in enumerate(WORK):
        if options.only.lower() in work.name.lower():
            ours, peer, uncompiled = measure(number, options.repeats, not options.no_uncompiled)
            print_row(
                work.name,
                work.peer_name,
                speed(peer, work.unit),
                speed(ours, work.unit),
                f"{rounded(ours['rate'] / peer['rate'])}x",
                f"{rounded(uncompiled['rate'] / peer['rate'])}x" if uncompiled else "",
                f"{ours['megabytes']:,.0f} / {peer['megabytes']:,.0f}",
            )


if __name__ == "__main__":
    main()
