import copy
import pickle
import subprocess
import sys
import xml.etree.ElementTree as ET
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings, strategies as st

import combgames as cg
from combgames import Value
from combgames.drawing import Line
from combgames.theory.partizan import value as value_module
from tests.theory.partizan.definitions import (
    all_small_trees,
    at_most,
    plus,
    same,
    tree_of,
    trees,
    value_of,
    values,
)

UP, STAR = Value("^"), Value("*")
named = st.builds(
    lambda halves, ups, star: Fraction(halves, 2) + ups * UP + Value(f"*{star}"),
    st.integers(-1, 2),
    st.integers(-3, 3),
    st.integers(0, 4),
)
any_values = values | named
taxes = st.integers(0, 24).map(lambda eighths: Fraction(eighths, 8))


@given(trees, trees)
def test_order_and_sums_are_as_defined(g, h):
    a, b = value_of(g), value_of(h)
    below, above = at_most(g, h), at_most(h, g)
    assert (a <= b, a >= b, a == b) == (below, above, below and above)
    assert (a < b, a > b) == (below and not above, above and not below)
    assert a.confused_with(b) == (not below and not above)
    assert same(tree_of(a + b), plus(g, h))


@given(named, any_values)
def test_numbers_ups_and_stars_act_as_their_trees_do(a, b):
    assert (a <= b, b <= a) == (at_most(tree_of(a), tree_of(b)), at_most(tree_of(b), tree_of(a)))
    assert a + b == value_of(plus(tree_of(a), tree_of(b)))


@given(any_values)
def test_no_option_is_dominated_or_reversible(value):
    whole = left, right = tree_of(value)
    assert not any(at_most(a, b) for side in whole for a in side for b in side if a is not b)
    assert not any(at_most(reply, whole) for option in left for reply in option[1])
    assert not any(at_most(whole, reply) for option in right for reply in option[0])
    assert value.birthday == max((x.birthday + 1 for x in value.left + value.right), default=0)


@given(any_values, any_values, any_values)
def test_the_laws_of_an_ordered_group(a, b, c):
    assert a + b == b + a
    assert (a + b) + c == a + (b + c)
    assert hash((a + b) + c) == hash(a + (b + c))
    assert (a + 0, a - a, -(a + b), +a) == (a, 0, -a - b, a)
    assert (3 * a, a * -2, 0 * a) == (a + a + a, -a - a, 0)
    assert (a <= b) == (a + c <= b + c) == (-b <= -a) == (a - b <= 0)
    assert [a < b, a == b, a > b, a.confused_with(b)].count(True) == 1
    assert a <= c or not a <= b <= c


@pytest.mark.parametrize("number", [0, -1, -2, 10**30, Fraction(-3, 8), 0.5, np.int64(7)])
def test_numbers_mix_with_pythons(number):
    value = Value(number)
    assert value == number
    assert number == value
    assert {number: "found"}[value] == "found"
    assert (1 - value, value + 1, bool(value)) == (1 - number, number + 1, bool(number))
    assert number < value + UP < number + Fraction(1, 3)
    assert (value + STAR).confused_with(number)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ([Fraction(1, 3)], "power of 2"),
        ([0.1], "power of 2"),
        ([float("nan")], "expected a Value"),
        ([True], "expected a Value"),
        ([None], "expected a Value"),
        ([[0, 1]], "two lists"),
        ([0, 1], "two lists"),
        (["12", "0"], "two lists"),
        ([cg.Nim([1])], r"call value\(state\)"),
    ],
)
def test_what_is_no_value(arguments, why):
    with pytest.raises(cg.ArgumentError, match=why):
        Value(*arguments)


@pytest.mark.parametrize(
    ("text", "outcome", "winners"),
    [("^", "L", [0, 0]), ("-1/2", "R", [1, 1]), ("+-1", "N", [0, 1]), ("0", "P", [1, 0])],
)
def test_who_wins(text, outcome, winners):
    assert Value(text).outcome_class == outcome
    assert [Value(text).winner(first).value for first in cg.Player] == winners


@given(any_values)
def test_copies_are_equal_and_nothing_changes(value):
    assert {pickle.loads(pickle.dumps(value)), copy.deepcopy(value)} == {value}
    assert eval(repr(value)) == value
    with pytest.raises(AttributeError):
        value.left = ()


def test_a_pickle_and_a_hash_hold_in_another_process():
    value = Value("{3,{4|1}||^|-1/2*}")
    program = "import pickle, sys; v = pickle.load(sys.stdin.buffer); print(hash(v), v)"
    printed = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(value))
    assert printed.decode().split() == [str(hash(value)), str(value)]


@given(values, values, taxes)
def test_cooling_is_linear_and_its_stops_are_the_thermograph(a, b, tax):
    assert (a + b).cool(tax) == a.cool(tax) + b.cool(tax)
    assert a.cool(tax).cool(1) == a.cool(tax + 1)
    assert (a + b).mean == a.mean + b.mean
    assert (a + b).temperature <= max(a.temperature, b.temperature)
    if not a.is_number:
        frozen, warm = a.cool(a.temperature), a.cool(a.temperature / 2)
        assert frozen.left_stop == frozen.right_stop == a.mean
        assert not frozen.is_number
        assert (warm.left_stop > warm.right_stop) == (a.temperature > 0)
        assert a.cool(a.temperature + Fraction(1, 64)) == a.mean


@pytest.mark.parametrize(
    ("text", "temperature", "mean"),
    [("{2,{10|1}|-2}", 3, 1), ("{2|-2,{-1|-10}}", 3, -1), ("{5|2||-4|-5}", 4, Fraction(-1, 2))],
)
def test_walls_turn_where_two_options_cross(text, temperature, mean):
    value = Value(text)
    assert (value.temperature, value.mean) == (temperature, mean)
    assert abs((4 * value).left_stop - 4 * mean) <= temperature


def test_the_temperature_of_a_number_and_a_bad_tax():
    assert [Value(text).temperature for text in ("5", "3/8", "1*")] == [-1, Fraction(-1, 8), 0]
    assert Value("{4|0}").cool(1) == Value("{3|1}")
    for tax in -1, "*":
        with pytest.raises(cg.ArgumentError, match="number from 0 up"):
            STAR.cool(tax)


def test_a_thermographs_walls_bend_where_they_should():
    picture = Value("{4||1|-1}").thermograph()
    left, right = (s.points for s in picture.shapes if type(s) is Line and s.thickness == 3)
    (x, y), unit = left[0], (right[0][0] - left[0][0]) / 3

    def corners(wall):
        return [(round(4 - (a - x) / unit, 3), round((y - b) / unit, 3)) for a, b in wall]

    assert (corners(left), corners(right)) == ([(4, 0), (2, 2)], [(1, 0), (1, 1), (2, 2)])
    assert "mean 2, temperature 2" in picture.description


def test_a_straight_wall_has_no_corner():
    picture = Value("{2,{3|1}|-6}").thermograph()
    assert [len(s.points) for s in picture.shapes if type(s) is Line and s.thickness == 3] == [2, 2]


@pytest.mark.parametrize("text", ["0", "*", "Tiny(1)", f"+-{10**400}", f"{{1/{2**2000}|0}}"])
def test_any_thermograph_can_be_drawn(text):
    assert len(ET.fromstring(Value(text).thermograph().to_svg())) > 5


@pytest.mark.parametrize(
    ("text", "weight"),
    [("^", "1"), ("vv*", "-2"), ("*5", "0"), ("{0|v*}", "0"), ("{^^|vv}", "*"), ("{^^|^^}", "3")],
)
def test_atomic_weights(text, weight):
    assert Value(text).atomic_weight == Value(weight)


@given(all_small_trees.map(value_of), all_small_trees.map(value_of), st.integers(-2, 2))
def test_atomic_weights_add_and_tell_who_wins_beside_a_far_star(a, b, ups):
    a += ups * UP
    assert (a + b).atomic_weight == a.atomic_weight + b.atomic_weight
    assert (a.atomic_weight >= 1) == (a + Value("*16") > 0)


@pytest.mark.parametrize(
    ("text", "weight"),
    [("Tiny(2)", "0"), ("Miny(1/4)", "0"), ("^^ + Tiny(1)", "2"), ("{^^|vv} + Miny(3)", "*")],
)
def test_a_tiny_weighs_nothing(text, weight):
    assert Value(text).atomic_weight == Value(weight)


@pytest.mark.parametrize(
    ("text", "why"),
    [("+-1", "not infinitesimal"), ("1*", "not infinitesimal"), ("+-{1|^}", "not all small")],
)
def test_what_has_no_atomic_weight(text, why):
    with pytest.raises(cg.UnsupportedGameError, match=why):
        Value(text).atomic_weight  # noqa: B018


def test_a_number_becomes_a_float_or_a_fraction_and_nothing_else_does():
    assert (float(Value("-3/8")), Fraction(Value("{0|1}"))) == (-0.375, Fraction(1, 2))
    assert Fraction(Value(10**30) + Value("1/2")) == 10**30 + Fraction(1, 2)
    with pytest.raises(cg.ArgumentError, match="not a number"):
        float(Value("1*"))
    with pytest.raises(TypeError):
        Fraction(Value("1*"))
    assert Fraction(1) != Value("1*") > Fraction(1, 2)


@pytest.mark.parametrize("limit", ["_NODES_PER_OPERATION", "_BYTES_PER_OPERATION"])
@pytest.mark.parametrize("text", ["*1000 + Tiny(2)", "^9999999 +- 1"])
def test_a_vast_result_is_refused(monkeypatch, limit, text):
    monkeypatch.setattr(value_module, limit, 200_000)
    with pytest.raises(cg.BudgetError, match="too large to work out"):
        Value(text)


def test_stars_near_and_far_compare_as_their_trees_do():
    stars = [Value(f"*{n}") for n in range(9)]
    for held in range(1, 7):
        for left in stars[: held + 1], [stars[held]], [0, stars[held]]:
            for right in [0], stars[:held], [-UP], [Value("Miny(1)")], [stars[held], -1]:
                game = Value(left, right)
                for star in stars:
                    g, h = tree_of(game), tree_of(star)
                    assert (game <= star, star <= game) == (at_most(g, h), at_most(h, g))


def test_numbers_that_are_one_float_are_told_apart():
    n = 10**20
    assert Value([n], [n + 1]) == n + Fraction(1, 2)
    assert Value([n + 1], [n]).temperature == Fraction(1, 2)


def test_large_numbers_and_nimbers_cost_nothing():
    n = 10**12
    number, star = Value(n), Value(f"*{n}")
    assert (number.left, number.birthday, Value([number], [])) == ((n - 1,), n, n + 1)
    assert str(number + Value("+-1")) == f"{{{n + 1}|{n - 1}}}"
    assert str(star + Value("*3") + n * UP) == f"^{n}*{n ^ 3}"
    assert Value("v") < star < Value("Tiny(2)") + UP
    assert str(star + Value("{3||2|1}")) == f"{{3*{n}||2*{n}|1*{n}}}"
    assert str(Value([0], [star])) == f"^*{n + 1}"
    with pytest.raises(cg.BudgetError, match="every option of a nimber"):
        star.left  # noqa: B018


@settings(max_examples=25)
@given(values)
@example(Value("Tiny(2)"))
def test_a_large_nimber_adds_as_if_all_its_moves_were_tried(value):
    assert value + Value("*33") == Value(
        [option + Value("*33") for option in value.left] + nimbers_beside(value, 33),
        [option + Value("*33") for option in value.right] + nimbers_beside(value, 33),
    )


def nimbers_beside(value, count):
    return [value + Value(f"*{star}") for star in range(count)]


def test_a_deep_game_overflows_nothing():
    depth = 1500
    text = "{0|" * depth + "{0|-1}" + "}" * depth
    value = Value(text)
    assert value.birthday == depth + 2
    assert Value(str(value)) == pickle.loads(pickle.dumps(value)) == value
    assert ((value + 1).mean, (-value).temperature, value.cool(1)) == (1, 0, 0)
    assert value > 0
    assert len(repr(value)) < 3000


def test_the_memory_is_bounded_and_forgetting_changes_nothing(monkeypatch):
    monkeypatch.setattr(value_module, "MOST_REMEMBERED", 60_000)
    early, sizes = Value("{2|1}") + Value("+-3"), []
    for n in range(300):
        assert (Value([n + 1], [0]) - n).mean == Fraction(1 - n, 2)
        sizes.append(sum(map(len, tables(value_module._memory))))
    assert 100 < max(sizes) < 600
    late = Value("{5|4||-1|-2}")
    assert (early, hash(early), early - late) == (late, hash(late), 0)


def tables(memory):
    names = [name for name in dir(memory) if not name.startswith("_")]
    return [table for name in names if isinstance(table := getattr(memory, name), dict)]
