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
    ("italian", None, 6, 36473),
    ("spanish", None, 6, 36473),
    ("czech", None, 6, 36768),
    ("pool", None, 6, 37986),
    ("italian", "W:W30,26,27,22,23,24,17,18,20:B14,15,16,9,11,5,6,1,3", 7, 3736),
    ("italian", "B:W30,21,22,17,20,K6:B25,28,9,5,1,3", 4, 1916),
    ("italian", "W:WK27,K28,17,20,9,K12,8:B21,24,K19,K13,14,K11,4", 4, 6756),
    ("italian", "W:W30:B27", 1, 1),
    ("italian", "W:W31:B12,20,28", 1, 1),
    ("italian", "W:WK22:B18,19,27", 6, 1871),
    ("italian", "W:WK27:B5,6,13,15,21,23", 1, 1),
    ("italian", "W:WK21,31:B10,18,27", 1, 1),
    ("italian", "W:WK23,31:B19,26,27", 6, 58),
    ("italian", "W:WK23:B19,K28", 6, 22),
    ("italian", "W:WK30:B10,12,18,K20,K26,27", 6, 2971),
    ("italian", "W:WK31:B18,20,K27,K28", 6, 2776),
    ("italian", "W:WK30:B10,K12,K18,20,K26,K27", 6, 6034),
    ("italian", "W:W24:B20,28", 6, 48),
    ("italian", "W:W30:BK26", 6, 128),
    ("italian", "W:WK24:B20,28", 6, 190),
    ("italian", "W:WK30:BK26", 1, 1),
    ("italian", "W:WK30:B27", 1, 1),
    ("spanish", "W:WK4,K2,12,11,9,7:BK31,K29,26,24,22,21", 4, 3839),
    ("czech", "W:WKa1,Ke1,a3,c3,g3,d2:BKd8,Kh8,e7,b6,f6,h6", 4, 2826),
    ("pool", "W:WK29,K31,21,22,24,26:BK2,K4,7,9,11,12", 4, 2856),
    ("spanish", "W:W11:B15,K14", 4, 8),
    ("spanish", "W:W12,K1:B15,10", 4, 61),
    ("czech", "W:Wa3,Kh6:Bg7,b6,b4", 4, 34),
    ("pool", "W:W9:B6,7", 1, 1),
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
        for name in ("checkers_perft.json", "checkers_perft_more.json")
        for case in json.loads((shared / "reference" / name).read_text())
    ]
    for case in json.loads((shared / "reference/mini_checkers_perft.json").read_text()):
        counts = case.pop("counts")
        cases.append((cg.MiniCheckers(**case), counts))
    for state, counts in cases:
        counts = [count for count in counts if count < 50_000_000]
        assert [cg.perft(state, depth + 1) for depth in range(len(counts))] == counts, state
