"""The command that learns Hex's weights."""

import subprocess
import sys
import zlib

import pytest

import combgames as cg
from combgames.games.hex.evaluation import Survey, unpack_weights


@pytest.mark.tools
def test_a_seed_gives_the_same_weights_and_they_like_the_middle(root, tmp_path):
    pytest.importorskip("scipy")
    files = tmp_path / "first.bin", tmp_path / "second.bin"
    for file in files:
        command = [sys.executable, "-m", "benchmarks.tune_hex", file, "--rounds=1", "--games=1"]
        subprocess.run([*command, "--simulations=4"], cwd=root, check=True, capture_output=True)
    assert files[0].read_bytes() == files[1].read_bytes()
    middle, corner = (cg.Hex().play(cell)._position for cell in ("f6", "a1"))
    survey = Survey(middle.rules, unpack_weights(zlib.decompress(files[0].read_bytes())))
    assert survey.score(middle) < survey.score(corner)
