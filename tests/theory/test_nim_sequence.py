import itertools
import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from hypothesis import given

import combgames as cg
from tests.theory.oracles import codes, octal_values, subtraction_values, take_sets

# Octal games: the tables in tczajka/octal-games, after Guy and Smith. Takes: computed apart.
KNOWN = [
    ("0.1", 2, 1),
    ("0.17", 33, 34),
    ("0.77", 71, 12),
    ("0.055", 259, 148),
    ("0.45", 498, 20),
    ("4.72", 1, 3),
    ("4.766", 19, 20),
    ([2, 3, 7], 0, 5),
    ([2, 4, 7], 8, 3),
    ([4, 9, 12], 18, 21),
    ([1, 8, 31, 38, 39], 57, 11757),
]


@pytest.mark.parametrize(("rules", "preperiod", "period"), KNOWN)
def test_known_periods(rules, preperiod, period):
    sequence = cg.nim_sequence(rules)
    assert (sequence.preperiod, sequence.period) == (preperiod, period)


def test_kayles_at_any_size():
    kayles = cg.nim_sequence("Kayles")
    assert kayles[:12] == [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]
    assert kayles[10**18] == [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][10**18 % 12]
    assert list(itertools.islice(kayles, 4)) == [0, 1, 2, 3]


def check_cycle(sequence, values):
    """Any cycle that is claimed holds in the true values, and no smaller one does."""
    start, period = sequence.preperiod, sequence.period
    assert values[start + period :] == values[start:-period]
    assert start == 0 or sequence[start - 1] != sequence[start - 1 + period]
    cycle = sequence[start : start + period]
    assert all(cycle[shift:] + cycle[:shift] != cycle for shift in range(1, period))


@given(codes)
def test_octal_values_match_the_definition(code):
    values = octal_values(code, 260)
    sequence = cg.nim_sequence(code, budget=12_000)
    assert sequence[:260] == values
    try:
        check_cycle(sequence, values)
    except cg.BudgetError:
        assert values[130:] != values[129:-1]


@pytest.mark.parametrize("code", ["0.16", "0.127", "0.354", "0.104", "4.045"])
def test_the_sparse_space_method_is_exact(code):
    assert cg.nim_sequence(code)[:900] == octal_values(code, 900)


def test_values_beyond_one_byte():
    code = "0." + "3" * 280 + "7"
    assert cg.nim_sequence(code)[:700] == octal_values(code, 700)
    takes = [*range(1, 301), 302]
    sequence, values = cg.nim_sequence(takes), subtraction_values(takes, 2000)
    assert max(values) > 255
    assert sequence[:2000] == values
    check_cycle(sequence, values)


@given(take_sets)
def test_subtraction_values_match_the_definition(takes):
    sequence, values = cg.nim_sequence(takes), subtraction_values(takes, 800)
    assert sequence[:800] == values
    check_cycle(sequence, values)


def test_a_long_repeat_is_not_taken_for_a_period():
    # Until the last take comes into play, both look like 0 1 2 0 1 2.
    for rules in ([1, 2, 300], "0.33" + "0" * 297 + "3"):
        sequence = cg.nim_sequence(rules)
        check_cycle(sequence, subtraction_values([1, 2, 300], 3000))
        assert sequence.period == 301


def test_enormous_ranges():
    assert cg.nim_sequence(range(1, 10**18)).period == 10**18
    assert cg.nim_sequence(range(1, 10**18, 2)).period == 2
    assert cg.nim_sequence(range(1, 10**18, 3))[:90] == subtraction_values(range(1, 90, 3), 90)


def test_values_outlast_a_budget_that_finds_no_period():
    sequence = cg.nim_sequence("0.007", budget=1000)
    with pytest.raises(cg.BudgetError, match=r"no period of the octal game 0\.007"):
        _ = sequence.period
    assert sequence[:300] == octal_values("0.007", 300)
    with pytest.raises(cg.BudgetError, match="known up to heap 10,000"):
        sequence[10**18]


def test_what_was_asked_before_does_not_stretch_the_budget():
    sequence = cg.nim_sequence("0.77", budget=500)
    assert sequence[400] == 1
    with pytest.raises(cg.BudgetError):
        _ = sequence.period


def test_small_heaps_do_not_wait_for_the_proof():
    reports = []
    assert cg.nim_sequence("0.354", progress=reports.append)[20] == octal_values("0.354", 21)[20]
    assert reports[-1].done < 2000


def test_interrupted_work_is_taken_up_again():
    calls = itertools.count()

    def interrupt_once(progress):
        if next(calls) == 5:
            raise KeyboardInterrupt

    sequence = cg.nim_sequence("0.45", progress=interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        _ = sequence.period
    assert (sequence.preperiod, sequence.period) == (498, 20)


def test_threads_can_share_a_sequence():
    sequence = cg.nim_sequence("0.007")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(sequence.__getitem__, range(600))) == octal_values("0.007", 600)


@pytest.mark.parametrize("code", [".77", " 0.770\n", "0·77", "KAYLES", "０.７７", "\ufeff0.77"])
def test_codes_as_people_write_them(code):
    sequence = cg.nim_sequence(code)
    assert sequence == cg.nim_sequence("0.77") == pickle.loads(pickle.dumps(sequence))


@pytest.mark.parametrize(
    "rules",
    [
        "",
        ".",
        "77",
        "0.78",
        "1.7",
        "0.7.7",
        "-0.7",
        "0." + "7" * 1001,
        0.77,
        7,
        None,
        [],
        [0],
        [1.0],
    ],
)
def test_bad_rules(rules):
    with pytest.raises(cg.ArgumentError):
        cg.nim_sequence(rules)


@pytest.mark.parametrize("heap", [-1, True, 1.0, "1", slice(None), slice(-3, 5), slice(10**30)])
def test_bad_heaps(heap):
    with pytest.raises(cg.ArgumentError):
        cg.nim_sequence([1, 2])[heap]


def cells(sequence):
    page = ElementTree.fromstring(sequence._repr_html_().replace("&nbsp;", " "))
    return {cell.get("title"): cell.text for cell in page.iter("td") if cell.get("title")}


def test_the_table_marks_the_exceptions_of_kayles():
    titles = cells(cg.nim_sequence("0.77"))
    exceptions = [int(re.findall(r"\d+", title)[0]) for title in titles if "exception" in title]
    assert exceptions == [0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70]
    assert [title for title in titles if "losing" in title] == ["heap 0, losing, exception"]
    assert titles["heap 27"] == "8"


@pytest.mark.parametrize("rules", ["0.45", "0.055", "0.0", range(1, 10**18), [1, 8, 31, 38, 39]])
def test_the_table_stays_small(rules):
    sequence = cg.nim_sequence(rules)
    assert 0 < len(cells(sequence)) <= 640
    assert len(str(sequence)) < 5000


def test_the_table_says_when_no_period_is_known():
    assert "No period is proven" in str(cg.nim_sequence("0.007", budget=1000))


@pytest.fixture
def reference(shared):
    return json.loads((shared / "reference" / "nim_sequences.json").read_text())


@pytest.mark.shared
def test_every_short_reference_sequence(reference):
    for entry in reference["short"] + reference["subtraction"]:
        sequence = cg.nim_sequence(entry.get("code") or entry["takes"])
        assert (sequence.preperiod, sequence.period) == (entry["preperiod"], entry["period"])
        if "values" in entry:
            assert sequence[: len(entry["values"])] == entry["values"]


@pytest.mark.shared
def test_the_reference_losses_of_subtract_a_square(reference):
    losses = reference["subtract_a_square_losses"]
    values = cg.nim_sequence(n * n for n in range(1, 100))[: losses[-1] + 1]
    assert [heap for heap, value in enumerate(values) if value == 0] == losses


@pytest.mark.shared
@pytest.mark.slow
def test_every_long_reference_sequence(reference):
    for entry in reference["long"]:
        options = {"budget": 10**10} if entry["code"] in ("0.376", "0.354") else {}
        sequence = cg.nim_sequence(entry["code"], **options)
        assert (sequence.preperiod, sequence.period) == (entry["preperiod"], entry["period"])
