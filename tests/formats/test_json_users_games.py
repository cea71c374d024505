from __future__ import annotations

import dataclasses
import enum
import json
import sys
from types import ModuleType
from typing import Any, Literal, NamedTuple

import attrs
import jsonschema
import pytest
from hypothesis import given, strategies as st

import combgames as cg
from combgames.grid.board import Grid
from tests.games_for_tests import Graph, Squares


class Colour(enum.IntEnum):
    RED = 0
    BLUE = 1


class Walls(enum.Flag):
    NORTH = 1
    EAST = 2


class Point(NamedTuple):
    x: int
    walls: Walls = Walls(0)


@dataclasses.dataclass(frozen=True)
class Label:
    text: str
    weight: float = 1


@attrs.frozen
class Tree:
    colour: Colour
    branches: tuple[Tree, ...] = ()


@attrs.frozen
class Holder(Squares):
    held: Any = None


@attrs.frozen
class Garden(Squares):
    impartial = True

    _trees: frozenset[Tree] = frozenset()
    gate: tuple[Point, Label | None] = (Point(0), None)
    season: Literal["wet", "dry"] = "wet"
    cell: cg.Cell | None = None
    area: int = attrs.field(init=False)

    @area.default
    def _measure(self):
        return self.counters**2


@attrs.frozen
class Nim(Squares):
    """A student's game with a built-in game's name, and too many moves to list."""

    impartial = True

    def generate_moves(self):
        return range(1, self.counters + 1)

    def apply(self, move):
        return Nim(self.counters - move, self.turn.other)


def round_trip(saved, games):
    text = cg.to_json(saved)
    assert text.isascii()
    return cg.from_json(text, games=games)


leaves = st.none() | st.booleans() | st.integers() | st.text() | st.floats(allow_nan=False)
values = st.recursive(
    leaves | st.sampled_from([*cg.Player, 10**30, cg.TicTacToe(), cg.Checkers(), Squares(3)]),
    lambda inner: st.lists(inner, max_size=3).map(tuple) | st.frozensets(inner, max_size=3),
    max_leaves=8,
)


@given(values)
def test_ordinary_values_need_no_annotation(value):
    loaded = round_trip(Holder(5, held=value), [Holder, Squares])
    assert (loaded.held, type(loaded.held)) == (value, type(value))


def test_classes_and_enums_are_found_through_the_annotations():
    tree = Tree(Colour.RED, (Tree(Colour.BLUE),))
    gate = (Point(1, Walls.NORTH | Walls.EAST), Label("</script>\ud800", 0.1))
    for garden in (Garden(3), Garden(9, trees=frozenset([tree]), gate=gate, cell=cg.Cell(1, 2))):
        assert repr(round_trip(garden, Garden)) == repr(garden)
        jsonschema.validate(cg.to_dict(garden), cg.json_schema())


def test_records_and_sums():
    record = cg.Record(cg.Sum(Garden(9), cg.Nim([2])), ["2: 1 1", "1: 4"]).undo()
    loaded = round_trip(record, Garden)
    assert (loaded, loaded.undone) == (record, record.undone)
    graph = Graph(((cg.Player.FIRST, (0, 1), None), (cg.Player.SECOND, (), None)))
    assert round_trip(cg.Record(graph, [0, 1]), Graph).outcome().winner is None


def test_a_built_in_name_and_an_enormous_range_of_moves():
    record = cg.Record(Nim(10**18), [10**17, 5])
    assert round_trip(record, (Nim, cg.Nim)) == record
    record = cg.Record(cg.Sum(cg.Nim([1]), Nim(10**18)), [cg.SumMove(1, 10**17)])
    assert round_trip(record, Nim) == record


def test_a_grid_is_written_as_its_rows():
    state = Holder(1, held=Grid.from_diagram("X.#/.O."))
    assert cg.to_dict(state)["state"]["fields"]["held"] == {"grid": ["X.#", ".O."]}
    assert round_trip(state, Holder) == state
    jsonschema.validate(cg.to_dict(state), cg.json_schema())


def test_a_set_is_written_in_one_order():
    saved = cg.to_dict(Holder(1, held=frozenset([10, 9, "b", "a"])))
    assert saved["state"]["fields"]["held"] == {"set": [9, 10, "a", "b"]}


def test_a_field_added_since_the_file_was_saved_takes_its_default():
    text = cg.to_json(Squares(7)).replace("Squares", "Garden")
    assert cg.from_json(text, games=Garden) == Garden(7)


@pytest.mark.parametrize(
    ("state", "message"),
    [
        (Holder(1, held=[1]), "cannot save Holder.held: list has no saved form: use a tuple"),
        (Holder(1, held=(len,)), "Holder.held: builtin_function_or_method has no saved form"),
        (Holder(1, held=Colour.RED), r"Holder.held: .* as in tuple\[Colour, ...\]"),
        (Holder(1, held=10**4000), "at most 4,000 digits"),
        (Holder(1, held=float("nan")), "would not load"),
        (Holder("one"), "Holder.counters is annotated int"),
        (Holder(1, held=type("Hand", (frozenset,), {})()), "Hand has no saved form"),
    ],
    ids=range(7),
)
def test_what_cannot_be_loaded_is_refused_when_saving(state, message):
    with pytest.raises(cg.FormatError, match=message):
        cg.to_json(state)


def test_a_state_that_its_constructor_cannot_make_again_is_refused():
    garden = Garden(3)
    object.__setattr__(garden, "area", 1)
    with pytest.raises(cg.FormatError, match="load as a different one"):
        cg.to_json(garden)


@attrs.frozen
class Diary(Squares):
    mood: str = attrs.field(default="", eq=False, converter=lambda text: f"<{text}>")
    visits: int = attrs.field(default=0, init=False, eq=False, validator=attrs.validators.ge(0))
    squares: list = attrs.field(init=False, eq=False)
    size: int = attrs.field(init=False, eq=False)

    @squares.default
    def _list(self):
        return [n * n for n in range(self.counters)]


@dataclasses.dataclass(frozen=True)
class Stamp:
    made: int = dataclasses.field(default=0, init=False, compare=False)


@attrs.frozen
class Stamped(Squares):
    stamp: Stamp = Stamp()


def test_fields_that_equality_ignores_come_back_as_they_were():
    diary, stamp = Diary(3, mood="calm"), Stamp()
    object.__setattr__(diary, "visits", 7)
    object.__setattr__(stamp, "made", 1847)
    loaded = round_trip(diary, Diary)
    assert (loaded.mood, loaded.visits, loaded.squares) == ("<calm>", 7, [0, 1, 4])
    assert round_trip(Stamped(1, stamp=stamp), Stamped).stamp.made == 1847
    with pytest.raises(cg.FormatError, match="'visits' must be >= 0"):
        cg.from_json(cg.to_json(diary).replace('"visits": 7', '"visits": -7'), games=Diary)


def test_an_ignored_field_with_no_saved_form_is_refused_once_it_has_changed():
    diary = Diary(3)
    diary.squares.append(9)
    with pytest.raises(cg.FormatError, match=r"Diary\.squares: list .*cached_property"):
        cg.to_json(diary)


def test_a_converter_that_equality_cannot_see_is_refused():
    @attrs.frozen
    class Shouted(Squares):
        word: str = attrs.field(default="a", eq=str.lower, converter=str.swapcase)

    with pytest.raises(cg.FormatError, match="converters"):
        cg.to_json(Shouted(1))


def test_an_outcome_keeps_its_code_and_values():
    values = {"by": 2, "cells": [1, 2], "line": ((0, 0), (1, 1))}
    outcome = cg.Outcome(cg.Player.FIRST, "a line", code="line", values=values)
    state, record = Holder(1, held=outcome), cg.Record(Squares(9)).end(outcome)
    for loaded in (round_trip(state, Holder).held, round_trip(record, Squares).outcome()):
        assert (loaded, loaded.code, loaded.values) == (outcome, "line", values)
    for saved in (state, record):
        jsonschema.validate(cg.to_dict(saved), cg.json_schema())


def test_a_value_nested_too_deep_is_refused():
    nest = ()
    for _ in range(5000):
        nest = (nest,)
    with pytest.raises(cg.FormatError, match="nested more than 100 deep"):
        cg.to_json(Holder(1, held=nest))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"counters": "9"}, "start.fields.counters: Garden.counters is annotated int"),
        ({"counters": -9}, r"moves\[0\]: the game raised ValueError"),
        ({"turn": "first"}, "annotated Player"),
        ({"season": "cold"}, "Garden.season is annotated"),
        ({"gate": [None, None]}, "Garden.gate is annotated"),
        ({"area": 81}, "no such entry"),
        ({"cell": {"class": "Popen", "fields": {}}}, "annotations name no class 'Popen'"),
        ({"cell": {"class": "str", "fields": {}}}, "no class 'str'|str has no saved form"),
        ({"cell": {"enum": "Cell", "name": "row"}}, "Cell is not an enum"),
        ({"cell": {"enum": "Player", "name": "other"}}, 'expected "FIRST" or "SECOND"'),
        ({"cell": {"range": [1, 2, 0]}}, "the last not 0"),
        ({"cell": {}}, "expected a saved value"),
    ],
)
def test_altered_fields(fields, message):
    data = cg.to_dict(cg.Record(Garden(9), [4]))
    data["record"]["start"]["fields"] |= fields
    with pytest.raises(cg.FormatError, match=message):
        cg.from_json(json.dumps(data), games=Garden)


def test_a_game_loads_only_if_its_class_is_passed():
    with pytest.raises(cg.FormatError, match=r"'Squares' is not a built-in game: .* games="):
        cg.from_json(cg.to_json(Squares(5)), games=Garden)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14 on")
def test_a_named_tuple_may_name_a_type_that_only_the_type_checker_imports(monkeypatch):
    module = ModuleType("lazy_annotations")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    source = """
import typing, attrs, combgames as cg

class Spot(typing.NamedTuple):
    row: int
    name: OnlyForTypeCheckers

@attrs.frozen
class Game(cg.State):
    spot: Spot
    turn: cg.Player = cg.Player.FIRST
    def generate_moves(self): return []
    def apply(self, move): return self
"""
    exec(source, vars(module))
    state = module.Game(module.Spot(1, "a"))
    assert cg.from_json(cg.to_json(state), games=module.Game) == state
