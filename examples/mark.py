"""Mark a class at Connect Four: `python examples/mark.py [DOWNLOAD] [--out FOLDER]`.

The folder beside this file has three sound bots, and six with a slip that a student might make.
Run it again, and it marks only what is new or changed.
"""

import argparse
import sys
from pathlib import Path

import combgames as cg
from combgames import classroom

parser = argparse.ArgumentParser(description="Mark a class at Connect Four.")
parser.add_argument("download", nargs="?", default=Path(__file__).with_name("submissions"))
parser.add_argument("--out", type=Path, default="marked", help="for marks.csv and the feedback")
parser.add_argument("--games", type=int, default=10, help="against each opponent")
parser.add_argument("--seconds", type=float, default=1, help="for a move")
parser.add_argument("--seed", type=int, help="to set the games of an earlier run")
options = parser.parse_args()

try:
    marks = classroom.mark(
        options.download,
        cg.ConnectFour(),
        against=["easy", "hard"],
        games=options.games,
        seconds=options.seconds,
        seed=options.seed,
        save=options.out,
    )
except cg.ArgumentError as error:
    parser.error(str(error))

# The byte order mark tells Excel how to read names that are not English.
(options.out / "marks.csv").write_text(marks.to_csv(), encoding="utf-8-sig")
(pages := options.out / "feedback").mkdir(exist_ok=True)
for name, mark in marks.items():
    (pages / f"{name}.html").write_text(mark.to_html(), encoding="utf-8")

sys.stdout.reconfigure(errors="backslashreplace")  # Not every console can show every name.
print(marks)
print(f"The marks, and a page for each student, are in {options.out}")
