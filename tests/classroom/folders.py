"""Folders of submissions for the classroom's tests."""

import io
import json
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

import combgames as cg
from combgames import classroom

FIRST = "def choose(state):\n    return state.legal_moves()[0]\n"
RANDOM = "def choose(state, rng):\n    return rng.choice(state.legal_moves())\n"
LOOP = "def choose(state):\n    while True: pass\n"

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc or its limits")


def hand_in(folder, files):
    for name, contents in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return folder


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return file.getvalue()


def notebook(*cells):
    title = {"cell_type": "markdown", "source": "# My bot"}
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [title, *code], "nbformat": 4})


def mark(folder, files, start=None, **options):
    options = {"against": cg.RandomMove(), "games": 2, **options}
    return classroom.mark(hand_in(folder, files), start or cg.TicTacToe(), **options)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    with suppress(OSError):
        return "\nState:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    return False
