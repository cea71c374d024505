"""Leaf counts with draws off, and each distinct capture counted once.

Those from the start, and the first two other International ones, are published in rhalbersma/dctl.
The rest were computed by a program written apart from this project.
"""

import json

import pytest

import combgames as cg

COUNTS = [
    ("brazilian", None, 6, 37628),
    ("russian", None, 6, 37986),
    ("english", None, 6, 36768),
    ("international", None, 5, 27117),
    ("international", "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46", 4, 5432),
    ("international", "W:B12,13,14,16,18,19,21,23,24,26:W25,27,28,30,32,33,34,35,37,38", 9, 22369),
    ("international", "W:WK41,49:B9,10,12,19,38", 8, 11864),
    ("english", "W:WK3,32:B1,6,7,8,14,15,16,22,23,24", 6, 30091),
    ("english", "B:W14,15,22,23,32:B4,10", 7, 10363),
    ("russian", "W:W9,29:B4,6,11", 8, 2779),
    ("russian", "W:W28,K29:B1,19,22", 8, 1173),
    ("russian", "W:W18,29:B4,6,7,14,15", 8, 10553),
    ("russian", "W:W28,K31:B4,9,10,11,17,18,19,26,27", 5, 13695),
    ("brazilian", "W:W9,29:B4,6,11", 8, 10121),
    ("brazilian", "W:W28,K29:B1,19,22", 8, 1173),
    ("brazilian", "W:W18,29:B4,6,7,14,15", 8, 123),
    ("brazilian", "W:W28,K31:B4,9,10,11,17,18,19,26,27", 6, 13660),
]


@pytest.mark.parametrize(("variant", "fen", "depth", "count"), COUNTS)
def test_checkers(variant, fen, depth, count):
    assert cg.perft(cg.Checkers(variant, fen, draws=False), depth) == count


@pytest.mark.parametrize(
    ("forced_capture", "multi_jump", "depth", "count"),
    [
        (False, False, 7, 114_894),
        (False, True, 7, 114_659),
        (True, False, 8, 36_223),
        (True, True, 8, 37_604),
    ],
)
def test_mini_checkers(forced_capture, multi_jump, depth, count):
    assert cg.perft(cg.MiniCheckers(forced_capture, multi_jump), depth) == count


@pytest.mark.shared
@pytest.mark.slow
def test_every_reference_count_below_fifty_million(shared):
    cases = [
        (cg.Checkers(case["variant"], case["fen"], draws=False), case["counts"])
        for case in json.loads((shared / "reference/checkers_perft.json").read_text())
    ]
    for case in json.loads((shared / "reference/mini_checkers_perft.json").read_text()):
        counts = case.pop("counts")
        cases.append((cg.MiniCheckers(**case), counts))
    for state, counts in cases:
        counts = [count for count in counts if count < 50_000_000]
        assert [cg.perft(state, depth + 1) for depth in range(len(counts))] == counts, state
