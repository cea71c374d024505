import csv
import os
import subprocess
import sys

import pytest


@pytest.mark.slow
def test_it_marks_its_class_and_writes_a_page_for_each(root, tmp_path):
    options = "--games", "6", "--seconds", "0.3", "--seed", "1", "--out", tmp_path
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
        "shortcut": ["forbidden"],
        "forgot_a_file": ["load"],
        "keyboard": ["error"],
        "middle": ["illegal"],
        "off_by_one": ["error"],
    }
    assert set(os.listdir(tmp_path / "feedback")) == {f"{name}.html" for name in causes}


def test_a_name_that_the_console_cannot_show_loses_nothing(root, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/王.pdf").touch()
    command = [sys.executable, root / "examples/mark.py", "class", "--games", "2"]
    ascii_only = {"PYTHONIOENCODING": "ascii", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | ascii_only)
    assert rb"\u738b" in printed
    assert "王" in (tmp_path / "marked/marks.csv").read_text("utf-8")
