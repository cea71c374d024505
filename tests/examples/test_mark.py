import csv
import os
import subprocess
import sys

import pytest


@pytest.mark.slow
def test_it_marks_its_class_and_writes_a_page_for_each(root, tmp_path):
    options = "--games", "2", "--seconds", "0.5", "--out", tmp_path
    printed = subprocess.check_output(
        [sys.executable, root / "examples/mark.py", *options], text=True
    )
    assert "Passed over: notes.txt" in printed
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    causes = {
        row["name"]: [c[9:] for c in row if c.startswith("forfeits_") and row[c] != "0"]
        for row in rows
    }
    assert causes == {
        **{name: [] for name in ("careful", "dice", "planners")},
        "endless": ["timeout"],
        "forgot_a_file": ["load"],
        "keyboard": ["error"],
        "middle": ["illegal"],
        "off_by_one": ["error"],
    }
    assert set(os.listdir(tmp_path)) == {"marks.csv", *(f"{name}.html" for name in causes)}
