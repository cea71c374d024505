"""The endgame tables, against published figures, Scan's tables and the solver."""

import json
import random
from collections import Counter

import attrs
import pytest

import combgames as cg
from combgames.core.budget import Budget
from combgames.games.checkers.game import CheckersSeam
from combgames.search.solver import Solver

FIRST, SECOND = cg.Player
RULES = {name: cg.Variant.named(name) for name in cg.VARIANTS if name != "brazilian"} | {
    "give-away": cg.Checkers("russian", misere=True).variant,
    "italian give-away": cg.Checkers("italian", misere=True).variant,
    "free captures": cg.Variant(forced_capture=False),
    "free give-away": cg.Variant(forced_capture=False, flying_kings=False, misere=True),
}


def on_board(size, name="english", **rules):
    return attrs.evolve(RULES[name], size=size, **rules)


def random_endings(variant, pieces, count):
    rng, start = random.Random(pieces), cg.Checkers(variant)
    places = [(row, column) for row in range(variant.size) for column in range(variant.size)]
    squares = [square for place in places if (square := start.square_at(*place))]
    for _ in range(count):
        sides = [[], []]
        for number, square in enumerate(rng.sample(squares, pieces)):
            side = number if number < 2 else rng.randrange(2)
            crowned = square.row == (0, variant.size - 1)[side] or rng.random() < 0.4
            sides[side].append("K" * crowned + square.name)
        white, black = map(",".join, sides)
        yield cg.Checkers(variant, f"{rng.choice('WB')}:W{white}:B{black}", draws=False)


def result(endgames, state):
    verdict = endgames.probe(state)
    return verdict.winner, verdict.plies


def word(endgames, state):
    winner = endgames.probe(state).winner
    return "draw" if winner is None else "win" if winner is state.turn else "loss"


def best_of_the_moves(endgames, state):
    results = [result(endgames, state.play(move)) for move in state.legal_moves()]
    if wins := [plies for winner, plies in results if winner is state.turn]:
        return state.turn, min(wins) + 1
    if (None, None) in results:
        return None, None
    return state.turn.other, max(plies for _, plies in results) + 1


def assert_the_solver_agrees(monkeypatch, states):
    endgames = cg.Endgames()
    found = [result(endgames, state) for state in states]
    with monkeypatch.context() as patch:
        patch.setattr(CheckersSeam, "tablebase", lambda self, store: None)
        solver = Solver(Budget())
        assert found == [solver.result(state) for state in states]
    assert len(set(found)) > 1
    return endgames


def test_king_against_king_has_the_published_results():
    endgames, squares = cg.Endgames(), range(1, 33)
    fens = [f"B:WK{white}:BK{black}" for white in squares for black in squares if white != black]
    verdicts = [endgames.probe(cg.Checkers("english", fen)) for fen in fens]
    assert Counter(verdict.winner for verdict in verdicts) == {FIRST: 230, None: 654, SECOND: 108}
    assert max(verdict.plies or 0 for verdict in verdicts) == 11


@pytest.mark.parametrize(("name", "pieces"), [*((name, 3) for name in RULES), ("italian", 4)])
def test_the_solver_agrees_on_a_tiny_board(name, pieces, monkeypatch):
    assert_the_solver_agrees(monkeypatch, [*random_endings(on_board(4, name), pieces, 100)])


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_the_solver_and_the_moves_agree_on_a_small_board(name, monkeypatch):
    variant = on_board(6, name)
    endgames = assert_the_solver_agrees(monkeypatch, [*random_endings(variant, 3, 100)])
    # It takes four pieces for one capture to outrank another.
    for state in random_endings(variant, 4, 500):
        assert state.is_terminal() or result(endgames, state) == best_of_the_moves(endgames, state)


def test_a_win_too_long_for_one_byte_takes_two(tmp_path):
    """No small ending lasts so long, so 250 plies are added to those that it leads to."""
    variant, usual, slowed = on_board(4), cg.Endgames(), cg.Endgames(tmp_path)
    usual.build(variant, 2)
    for (rules, material), table in usual._tables.items():
        entries = [entry and entry + 250 for entry in table]
        planes = [entry & 255 for entry in entries] + [entry >> 8 for entry in entries]
        slowed._keep(rules, material, bytearray(planes))
    slowed.build(variant, 3)
    reread, longest = cg.Endgames(tmp_path), 0
    for state in random_endings(variant, 3, 300):
        if not any(end.is_terminal() for end in [state, *map(state.play, state.legal_moves())]):
            winner, plies = result(reread, state)
            assert (winner, plies) == best_of_the_moves(reread, state)
            assert winner is usual.probe(state).winner
            longest = max(longest, plies or 0)
    assert longest > 256


@pytest.mark.slow
def test_some_results_from_scan():
    """From the tables of Scan 2.0, by Fabien Letouzey."""
    results = {"W:WK6:BK17,K18": "win", "B:WK17:BK14,K19": "draw", "W:WK24,K28:BK49": "draw"}
    results |= {"B:W36,49:B37": "win", "B:W10,27:B35": "draw", "B:WK2:B5,7": "loss"}
    results |= {"W:WK42:B3,30": "win", "B:W6:BK21,K37": "draw", "W:W23:B21,K36": "loss"}
    endgames = cg.Endgames()
    assert {fen: word(endgames, cg.Checkers("international", fen)) for fen in results} == results


@pytest.mark.shared
@pytest.mark.slow
def test_every_result_from_scan(shared):
    cases = json.loads((shared / "reference/checkers_endgames.json").read_text())["international"]
    endgames, reports = cg.Endgames(), []
    endgames.build("international", 4, progress=reports.append)
    assert reports[-1].done == 8_845 + 806_300 + 41_971_200
    assert [[fen, word(endgames, cg.Checkers("international", fen))] for fen, _ in cases] == cases
    assert len(cases) == 300


@pytest.mark.parametrize(
    ("variant", "counts"),
    [
        ("english", [3_488, 196_032, 6_209_316]),
        ("italian", [3_488, 196_032, 6_209_316]),
        ("international", [8_845, 806_300, 41_971_200]),
    ],
)
def test_the_work_is_the_number_of_positions(variant, counts):
    def stop(progress):
        raise InterruptedError(progress.total)

    for pieces in 2, 3, 4:
        with pytest.raises(InterruptedError, match=f"^{sum(counts[: pieces - 1])}$"):
            cg.Endgames().build(variant, pieces, progress=stop)
    reports = []
    cg.Endgames().build(variant, 2, progress=reports.append)
    assert reports[-1] == cg.Progress(counts[0], counts[0], "positions")
    assert reports == sorted(reports, key=lambda report: report.done)


def test_a_probe_builds_only_what_its_material_can_reach(tmp_path):
    cg.Endgames(tmp_path).probe(cg.Checkers(on_board(4), "B:WK8:B1,K2"))
    sides = "1m1k", "0m2k", "1m0k", "0m1k"
    reachable = {name for side in sides for name in (f"{side}-0m1k", f"0m1k-{side}")}
    assert {path.stem for path in tmp_path.glob("*/*")} == reachable


def test_positions_that_need_no_table():
    endgames = cg.Endgames()
    assert endgames.probe(cg.Checkers("english", "W:W:B1-12")) == cg.Verdict(FIRST, 0)
    assert endgames.probe(cg.Checkers("english", "B:W:B1-12")) == cg.Verdict(FIRST, 1)
    assert endgames.probe(cg.Checkers("english", "B:W:B1", misere=True)) == cg.Verdict(SECOND, 1)
    repeated = cg.Record(cg.Checkers(fen="B:WK32:BK1"), ["1-5", "32-28", "5-1", "28-32"] * 2)
    assert endgames.probe(repeated.state) == cg.Verdict(None, None)


def test_too_much_material_is_refused_with_its_size(tmp_path):
    endgames = cg.Endgames(tmp_path)
    with pytest.raises(cg.BudgetError, match=r"6 pieces would need 3\.\d\d GB.* limit is 0.5 GB"):
        endgames.build("english", 6)
    with pytest.raises(cg.BudgetError, match=r"50 pieces would need \d\.\de\+\d+ GB"):
        endgames.build("international", 10**9)
    with pytest.raises(cg.BudgetError, match="this material would need"):
        endgames.probe(cg.Checkers("international"))
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: cg.Endgames(4), cg.ArgumentError, "folder must be a path"),
        (lambda: cg.Endgames(""), cg.ArgumentError, "folder must be a path"),
        (lambda: cg.Endgames(f"{__file__}/tables"), cg.ArgumentError, "is a file"),
        (lambda: cg.Endgames().build("english", 1), cg.ArgumentError, "at least 2"),
        (lambda: cg.Endgames().build("english", 2.5), cg.ArgumentError, "whole number"),
        (lambda: cg.Endgames().build("chess", 2), cg.InvalidStateError, "variant must be"),
        (lambda: cg.Endgames().probe(cg.MiniCheckers()), cg.UnsupportedGameError, "for Checkers"),
        (lambda: cg.Endgames().probe("B:WK32:BK1"), cg.ArgumentError, "game state"),
        (lambda: cg.solve(cg.Nim([1]), endgames="tables"), cg.ArgumentError, "Endgames"),
        (lambda: cg.analyze(cg.Nim([1]), endgames=True), cg.ArgumentError, "Endgames"),
        (lambda: cg.AlphaBeta(endgames="tables"), cg.ArgumentError, "Endgames"),
        (lambda: cg.Perfect(endgames=cg.Endgames), cg.ArgumentError, "Endgames"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
