"""Values that other programs and the books give."""

import json
import re
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from pathlib import Path

import pytest

import combgames as cg
from combgames import Value

LINES = Path(__file__).with_name("values.txt").read_text("utf-8").splitlines()
ROWS = [line.split("; ") for line in LINES if not line.startswith("#")]


def hackenbush(text):
    return cg.Hackenbush.from_edges((int(a), int(b), colour) for a, b, colour in text.split())


VALUE_OF = {
    "domineering": lambda text: cg.value(cg.Domineering.from_diagram(text)),
    "toads_and_frogs": lambda text: cg.value(cg.ToadsAndFrogs(text)),
    "hackenbush": lambda text: cg.value(hackenbush(text)),
    "sums": lambda text: sum(map(Value, text.split())),
}


def in_full(value):
    """The canonical form as nested sets, so that it is compared option by option."""
    if value.is_number:
        return value.mean
    return frozenset(map(in_full, value.left)), frozenset(map(in_full, value.right))


def as_written(text):
    """The same from text, with no simplifying."""
    text = text.replace("*", "{0|0}")
    text = text.translate({ord("{"): "(frozenset([", ord("|"): "]),frozenset([", ord("}"): "]))"})
    return eval(re.sub(r"-?\d+(/\d+)?", r"Fraction('\g<0>')", text))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[1])
def test_what_two_other_programs_agree_on(row):
    game, position, written, temperature, *numbers = row
    value = VALUE_OF[game](position)
    assert value == Value(written)
    assert in_full(value) == as_written(written)
    assert [value.mean, value.left_stop, value.right_stop] == list(map(Fraction, numbers))
    assert ("none" if value.is_number else str(value.temperature)) == temperature


@pytest.mark.shared
def test_all_the_reference_values_are_here(shared):
    games = json.loads((shared / "reference/partizan_values.json").read_bytes())
    assert len(ROWS) == 132
    assert [row[2] for row in ROWS] == [row["value"] for rows in games.values() for row in rows]


@pytest.mark.parametrize(
    ("rows", "columns", "written"),
    [
        (4, 5, "1"),
        (5, 4, "-1"),
        pytest.param(3, 7, "{-3/4|-3}", marks=pytest.mark.slow),
        pytest.param(5, 5, "0", marks=pytest.mark.slow),
    ],
)
def test_larger_boards(rows, columns, written):
    assert str(cg.value(cg.Domineering(rows, columns))) == written


@cache
def born_by(day):
    if day == 0:
        return frozenset([Value(0)])
    # Any set but an antichain holds a dominated option, and no antichain here is long.
    sets = [chosen for size in range(6) for chosen in combinations(born_by(day - 1), size)]
    confused = {(a, b) for a, b in product(born_by(day - 1), repeat=2) if a.confused_with(b)}
    antichains = [chosen for chosen in sets if confused.issuperset(combinations(chosen, 2))]
    return frozenset(Value(left, right) for left, right in product(antichains, repeat=2))


def test_how_many_are_born_by_each_day():
    assert [len(born_by(day)) for day in range(4)] == [1, 4, 22, 1474]


def test_each_is_born_when_it_says_and_has_text_of_its_own():
    for value in born_by(3):
        assert value.birthday == min(day for day in range(4) if value in born_by(day))
        assert Value(str(value)) == value
    assert len(set(map(str, born_by(3)))) == 1474
