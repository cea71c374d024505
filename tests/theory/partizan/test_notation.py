from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from combgames import Value
from tests.theory.partizan.definitions import trees, value_of, values


@pytest.mark.parametrize(
    ("text", "in_full"),
    [
        ("0", "{|}"),
        ("-3/4", "{-1|-1/2}"),
        ("*2", "{0,*|0,*}"),
        ("^", "{0|*}"),
        ("v*", "{0|0,*}"),
        ("^^*", "{0|^}"),
        ("^3", "{0|^^*}"),
        ("1/2*", "{1/2|1/2}"),
        ("-1^", "{-1|{-1|-1}}"),
        ("+-1", "{1|-1}"),
        ("+-1*", "{{1|1}|{-1|-1}}"),
        ("+-{3|1}", "{{3|1}|{-1|-3}}"),
        ("+-{1,1*}", "{1,1*|-1,-1*}"),
        ("+-(1^)", "{1^|-1v}"),
        ("Tiny(2)", "{0|{0|-2}}"),
        ("1Miny(1/2)", "{{3/2|1}|1}"),
        ("{2|-1/2}", "{2,0|-1/2}"),
        ("{3||2|1}", "{3|{2|1}}"),
        ("{4|3||2|||1}", "{{{4|3}|2}|1}"),
    ],
)
def test_the_books_notation_is_read_and_written(text, in_full):
    assert (Value(text), str(Value(in_full))) == (Value(in_full), text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("↑", "^"),
        ("↓∗", "v*"),
        ("⇑*", "^^*"),
        ("±1", "+-1"),
        ("2 ± 1", "{3|1}"),
        ("\ufeff { 2 | −½ }\r\n", "{2|-1/2}"),
        ("1½", "3/2"),
        ("0.25", "1/4"),
        ("3 ‖ 2 | 1", "{3||2|1}"),
        ("tiny 2", "Tiny(2)"),
        ("^ + ^ - *", "^^*"),
        ("2-1^", "1v"),
        ("+-(1,1*)", "+-{1,1*}"),
        ("+-(1*)", "+-1*"),
        ("^[1]", "^"),
        ("v<1>", "v"),
        ("^[2]", "{^|*}"),
        ("v[2]", "{*|v}"),
        ("^[2]*", "{0,^*|0}"),
        ("^<2>", "{0|v*}"),
        ("v<2>", "{^*|0}"),
        ("^<2>*", "{0,*|v}"),
        ("^[4] - ^<4> - ^<3> - ^<2>", "^"),
        ("1v<2>", "{1^*|1}"),
    ],
)
def test_other_ways_to_type_a_value(typed, text):
    assert str(Value(typed)) == text


@given(values, values)
def test_text_makes_the_value_again(a, b):
    assert Value(str(a + b)) == Value(f"{a} + {b}") == a + b
    assert Value(f"{a} - {b}") == a - b


@pytest.mark.parametrize(
    ("text", "place", "why"),
    [
        ("", 1, "expected a value"),
        ("{1|2", 1, "never closed"),
        ("{1|2}}", 6, "no partner"),
        ("{1,2}", 5, "expected a bar"),
        ("{1|2|3}", 5, "ambiguous"),
        ("{1,|2}", 4, "expected a value"),
        ("{0|1/3}", 4, "power of 2"),
        ("1/0", 1, "0 below the line"),
        ("1 2", 3, "expected a comma, a bar or a sign"),
        ("^[0]", 1, "from 1 to 1,000"),
        ("v<1001>", 1, "from 1 to 1,000"),
        ("↑²", 2, "not in the notation"),
        ("{on|0}", 2, "not in the notation"),
        pytest.param("1+" + "9" * 5000, 3, "at most 4,000 digits", id="digits"),
        pytest.param("{" * 2_000_000, 1_000_001, "at most 1,000,000 characters", id="long"),
    ],
)
def test_bad_text_is_refused_with_its_position(text, place, why):
    with pytest.raises(cg.ArgumentError, match=f"at character {place:,}, .*{why}") as caught:
        Value(text)
    assert len(str(caught.value)) < 300


@settings(max_examples=300)
@given(st.text("{}|,()012/*^v+-. ½[]<>", max_size=9) | st.text(max_size=4))
def test_any_text_is_a_value_or_our_own_error(text):
    with suppress(cg.ArgumentError):
        assert Value(str(value := Value(text))) == value


def test_a_notebook_shows_mathematics():
    assert Value("{1/2^|-1*}")._repr_latex_() == r"$\{\tfrac{1}{2}{\uparrow}\mathrel{|}-1{\ast}\}$"


def test_the_steps_name_each_dominated_and_reversible_option():
    assert cg.simplify("{^,*,-1|0}").steps == (
        "G = {^,*,-1|0}.",
        "Left's option -1 is dominated, since -1 < ^. That leaves {^,*|0}.",
        "Left's option ^ is reversible: Right can reply *, and * <= G. "
        "It gives way to Left's options in *: 0. That leaves {0,*|0}.",
        "No option is dominated or reversible, so G = ^*.",
    )
    assert "Right's option 3 is dominated, since 3 > 2" in str(cg.simplify([0], [2, 3]))
    assert cg.simplify(cg.Hackenbush("BRB")).steps[0] == "G = {0,1/2|1}."


@given(trees)
def test_the_steps_end_at_the_canonical_form(tree):
    result = cg.simplify(*([value_of(option) for option in side] for side in tree))
    assert result.value == value_of(tree)
    last = result.steps[-2].rpartition(" ")[2].rstrip(".")
    assert len(cg.simplify(last).steps) == 2
    assert Value(last) == result.value


@pytest.mark.parametrize("given", ["^", Value("+-1"), 3, [0]])
def test_only_options_can_be_simplified(given):
    with pytest.raises(cg.ArgumentError, match="options"):
        cg.simplify(given)
