import attrs
import pytest

import combgames as cg
from tests.games_for_tests import Squares
from tests.theory.oracles import Pile, Wythoff, subtraction_values


def test_mex_and_nim_sum():
    assert [cg.mex(values) for values in ([], [1, 2], iter([3, 0, 1, 0]))] == [0, 0, 2]
    assert (cg.nim_sum(), cg.nim_sum(5), cg.nim_sum(3, 5), cg.nim_sum([7, 7, 8])) == (0, 5, 6, 8)


@pytest.mark.parametrize("function", [cg.mex, cg.nim_sum])
@pytest.mark.parametrize("values", [[-1], [True], [1.0], "12", None])
def test_only_whole_numbers_have_a_mex_or_a_nim_sum(function, values):
    with pytest.raises(cg.ArgumentError):
        function(values)


def test_wythoffs_losing_pairs_follow_the_golden_ratio():
    golden = (1 + 5**0.5) / 2
    pairs = {(int(n * golden), int(n * golden) + n) for n in range(5)}
    zeros = {(a, b) for b in range(11) for a in range(b + 1) if cg.grundy(Wythoff(a, b)) == 0}
    assert zeros == pairs


def test_a_search_agrees_with_the_definition():
    assert [cg.grundy(Pile(n, (2, 4, 7))) for n in range(30)] == subtraction_values([2, 4, 7], 30)


def test_there_is_no_recursion_limit():
    assert cg.grundy(Pile(20_001)) == 1


def test_a_search_keeps_to_its_budget_and_reports():
    reports = []
    with pytest.raises(cg.BudgetError, match="500,000 steps"):
        cg.grundy(Pile(10**18), budget=500_000, progress=reports.append)
    assert len(reports) > 2
    assert all(report.done <= report.total == 500_000 for report in reports)


def test_a_table_keeps_to_its_budget_whatever_is_cached():
    state = cg.Octal.kayles([10**18])
    assert cg.grundy(state) == 1
    with pytest.raises(cg.BudgetError):
        cg.grundy(state, budget=100)


class Misere(Pile):
    def when_stuck(self):
        return cg.Outcome(self.turn, "stuck")


class Drawn(Pile):
    def when_stuck(self):
        return cg.Outcome(None, "stuck")


class Cyclic(Pile):
    def generate_moves(self):
        return [1, 0] if self.size else []


class Twice(Pile):
    def apply(self, move):
        return attrs.evolve(self, size=self.size - move)


class OtherMoves(Pile):
    def generate_moves(self):
        return [1 + self.turn.value] if self.size > 1 else []


class OtherEffects(Pile):
    def apply(self, move):
        return attrs.evolve(
            self, size=max(0, self.size - move - self.turn.value), turn=self.turn.other
        )


@pytest.mark.parametrize(
    ("state", "why"),
    [
        (Squares(5), "partizan"),
        (cg.Nim([1, 2], misere=True), "misère"),
        (cg.Subtraction.matches(), "misère"),
        (Misere(3), "misère"),
        (Drawn(3), "draw"),
        (Cyclic(3), "cyclic"),
        (Twice(3), "twice"),
        (OtherMoves(5), "moves differ"),
        (OtherEffects(12, (1, 2)), "partizan"),
        (cg.Sum(cg.Nim([1]), Misere(3)), "misère"),
    ],
)
def test_where_the_theory_does_not_apply_it_says_why(state, why):
    with pytest.raises(cg.UnsupportedGameError, match=why):
        cg.grundy(state)


@pytest.mark.parametrize("options", [{"budget": 0}, {"budget": True}, {"progress": "yes"}])
def test_bad_options(options):
    with pytest.raises(cg.ArgumentError):
        cg.grundy(cg.Nim([1]), **options)
