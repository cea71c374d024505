import subprocess
import sys
from functools import cache

import pytest

import combgames as cg
from combgames.testing import check_game
from examples.chomp import Chomp
from examples.dots_and_boxes import DotsAndBoxes

FIRST, SECOND = cg.Player


@pytest.mark.parametrize("start", [Chomp((4, 4, 4)), DotsAndBoxes(1, 2)], ids=["chomp", "dots"])
def test_it_obeys_the_laws_and_is_saved_and_clicked(start):
    report = check_game(start, positions=2000)
    assert (report.exhaustive, report.notes) == (True, ())
    record = cg.play(start, cg.RandomMove(), cg.RandomMove(), seed=3)
    assert cg.from_json(cg.to_json(record.state), games=type(start)) == record.state
    for state in record.states[:-1]:
        entry = cg.MoveEntry(state)
        assert {entry.click(target).move for target in entry.targets()} == set(state.legal_moves())
        assert set(entry.targets()) <= {target.id for target in state.picture().targets}


def test_two_rows_of_chomp_are_lost_when_the_top_one_is_longer_by_one():
    for top in range(1, 8):
        for bottom in range(top + 1):
            assert (cg.grundy(Chomp((top, bottom))) == 0) == (top == bottom + 1)


def test_a_square_bar_is_won_by_leaving_an_l():
    verdicts = cg.analyze(Chomp((4, 4, 4, 4)))
    assert [move for move in verdicts if verdicts[move].winner is FIRST] == [(1, 1)]


def margin(rows, columns):
    """The first player's lead with best play, from the rules written another way."""
    boxes = [
        {("across", r, c), ("across", r + 1, c), ("down", r, c), ("down", r, c + 1)}
        for r in range(rows)
        for c in range(columns)
    ]

    @cache
    def best(free):
        leads = []
        for line in free:
            won = sum(box & free == {line} for box in boxes)
            leads.append(won + best(free - {line}) if won else -best(free - {line}))
        return max(leads, default=0)

    return best(frozenset().union(*boxes))


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (3, 1), (2, 2)])
def test_dots_and_boxes_agrees_with_brute_force(size):
    lead = margin(*size)
    assert cg.solve(DotsAndBoxes(*size)).winner == (FIRST if lead > 0 else SECOND if lead else None)


def test_a_box_earns_another_move():
    state = cg.Record(DotsAndBoxes(1, 2), ["a1-b1", "A1 - A2", "a2-b2", "b1-b2"]).state
    assert state.turn is SECOND
    assert str(state).splitlines() == ["   a   b   c", " 1 +---+   +", "   | B |", " 2 +---+   +"]


@pytest.mark.parametrize(
    ("name", "ending"), [("chomp", "Player 1 wins"), ("dots_and_boxes", "A wins")]
)
def test_it_runs_as_a_program(root, name, ending):
    program = [sys.executable, root / "examples" / f"{name}.py"]
    output = subprocess.run(program, capture_output=True, text=True, check=True).stdout
    assert "obeys the laws" in output
    assert ending in output
