"""Mark a class at Connect Four: `python examples/mark.py [SUBMISSIONS] [--out FOLDER]`.

The folder beside this file has three sound bots, and five with a slip that a student might make.
"""

import argparse
from pathlib import Path

import combgames as cg
from combgames import classroom

parser = argparse.ArgumentParser(description="Mark a class at Connect Four.")
parser.add_argument("submissions", nargs="?", default=Path(__file__).with_name("submissions"))
parser.add_argument("--out", type=Path, help="a folder for marks.csv and each student's page")
parser.add_argument("--games", type=int, default=10, help="against each opponent")
parser.add_argument("--seconds", type=float, default=1, help="for a move")
options = parser.parse_args()

try:
    marks = classroom.mark(
        options.submissions,
        cg.ConnectFour(),
        against=["easy", "hard"],
        games=options.games,
        seconds=options.seconds,
        opening_plies=2,
        seed=1,
    )
except cg.ArgumentError as error:
    parser.error(str(error))
print(marks)

if options.out:
    options.out.mkdir(parents=True, exist_ok=True)
    # The byte order mark tells Excel how to read names that are not English.
    (options.out / "marks.csv").write_text(marks.to_csv(), encoding="utf-8-sig")
    for name, mark in marks.items():
        (options.out / f"{name}.html").write_text(mark.to_html(), encoding="utf-8")
    print(f"The marks, and a page for each student, are in {options.out}")
