import copy
import json
import re
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings, strategies as st

import combgames as cg
from combgames.formats.json import values
from combgames.games.built_in import built_in_games
from combgames.games.checkers.clocks import LIMITS
from combgames.games.checkers.game import ENDGAME_NAMES
from combgames.testing import records
from tests.starts import STARTS

FOLDER = Path(__file__).parent / "saved" / "version1"
FILES = {path.stem: path.read_text() for path in sorted(FOLDER.iterdir()) if path.stem != "custom"}
SCHEMA = jsonschema.Draft202012Validator(cg.json_schema())


def through_javascript(text):
    """Text as it comes back from a language whose only numbers are doubles."""
    return json.dumps(json.loads(text, parse_int=float), sort_keys=True)


@pytest.mark.parametrize("game", STARTS)
@settings(max_examples=15)
@given(data=st.data())
def test_round_trip(game, data):
    record = data.draw(records(STARTS[game]))
    for saved in (record.state, record):
        text = cg.to_json(saved)
        SCHEMA.validate(json.loads(text))
        assert json.loads(text) == cg.to_dict(saved)
        loaded = cg.from_json(through_javascript(text))
        assert loaded == saved
    assert loaded.undone == record.undone


def test_the_schema_is_sound():
    jsonschema.Draft202012Validator.check_schema(cg.json_schema())
    assert not SCHEMA.is_valid({"format": "combgames", "version": 1, "state": {"game": "nim"}})


def test_every_endgame_has_a_name():
    assert len(set(ENDGAME_NAMES)) == len(LIMITS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_files_as_editors_save_them(encoding):
    text = "\n" + FILES["nim"].replace("\n", "\r\n").replace("  ", "\t")
    assert cg.from_json(text.encode(encoding)) == cg.from_json("\ufeff" + FILES["nim"])


def test_a_file_cut_off_anywhere_says_so():
    text = FILES["nim"].rstrip()
    for length in range(1, len(text)):
        with pytest.raises(cg.FormatError, match=r"line \d+, column \d+: the text is cut off"):
            cg.from_json(text[:length])


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("nim", '"version": 1', '"version": 2', "at version: .* version 2 .* upgrade"),
        ("nim", '"version": 1', '"version": true', "whole number, not true"),
        ("nim", '"combgames"', '"other"', 'at format: expected "combgames"'),
        ("nim", '"nim"', '"os.system"', 'at record.start.game: expected .*"subtraction", '),
        ("nim", '"3 8"', '"3 9"', r"at record.moves\[0\]: heap 3 has only 8"),
        ("nim", "[7, ", "[-7, ", "at record.start.heaps: heap 1 must be at least 0"),
        ("nim", "[7, ", "[7.5, ", r"at record.start.heaps\[0\]: expected a whole number"),
        ("nim", "[7, ", "[NaN, ", "expected a whole number"),
        ("nim", "[7, ", "[1e17, ", "expected a whole number"),
        ("nim", "[7, ", "[7,, ", r"line \d+, column \d+: this is not JSON"),
        ("nim", '"misere"', '"miser"', "at record.start.miser: no such entry"),
        ("nim", '"misere": true,', "", 'at record.start: "misere" is missing'),
        ("nim", '"misere": true,', '"misere": true, "misere": false,', "'misere' twice"),
        ("matches", '"step": 1', '"step": 0', "at record.start.takes.step"),
        ("matches", '["1"]', '["11"]', r"at record.undone\[0\]: you may take 1 to 10"),
        ("tictactoe", ".X..", ".XX.", "at record.start: X has 2 marks and O has 0"),
        ("tictactoe", ".X..", ".X1..", r"at record.start.board\[1\]: expected a row"),
        ("sum", '"misere": false', '"misere": true', "part 1 cannot be in a sum"),
        ("repetition", '"5-1", "28-32"', '"5-9", "28-32"', r"king_moves\[4\]"),
        ("repetition", ', "1-5"]', "]", "at state.history: it leads to B:WK32:BK1"),
        ("repetition", '"draws": true', '"draws": false', "with draws on"),
        ("lone_king", '"king_against_two": 3', '"king_against_two": 99', "at most 10"),
        ("lone_king", '"king_against_two"', '"six_or_seven_pieces"', "at most 0"),
        ("custom_variant", '"size": 6', '"size": 7', "at record.start.variant: size must be"),
    ],
)
def test_an_altered_file_gives_the_place_and_the_cause(name, old, new, message):
    assert old in FILES[name]
    with pytest.raises(cg.FormatError, match=message):
        cg.from_json(FILES[name].replace(old, new))


def places(data):
    """Each list or object in the data, with each of its keys."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key])


@pytest.mark.parametrize("name", FILES)
def test_any_value_of_the_wrong_kind_is_refused_without_a_crash(name):
    data = json.loads(FILES[name])
    for holder, key in list(places(data)):
        right = holder[key]
        for holder[key] in (0.5, [[]], {"int": "x"}, {1: 2}, "", -(10**5000), object()):
            with pytest.raises(cg.FormatError) as caught:
                cg.from_dict(data)
            assert "the game raised" not in str(caught.value)
        holder[key] = right


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: " \n", "empty"),
        (lambda: "game.json", "begins with {"),
        (lambda: '[Event "?"]', "begins with {"),
        (lambda: "[]", "expected a saved game"),
        (lambda: b'{"\xe9": 1}', "byte 3: this is not text"),
        (lambda: FILES["nim"] * 2, "extra data"),
        (lambda: "[" * 1_000_000, "the data is nested more than 100 deep"),
        (lambda: " " * 10_000_001, "at most 10,000,000 characters"),
        (lambda: "9" * 5000, "over 4,000 digits"),
    ],
)
def test_text_that_is_no_saved_game(make, message):
    with pytest.raises(cg.FormatError, match=message):
        cg.from_json(make())


def test_data_that_is_too_large_or_holds_itself():
    data = cg.to_dict(cg.Sum())
    data["state"]["parts"].append(data["state"])
    with pytest.raises(cg.FormatError, match="nested more than 100 deep"):
        cg.from_dict(data)
    data["state"]["parts"] = [0] * 1_000_000
    with pytest.raises(cg.FormatError, match=r"at state\.parts: .* at most 1,000,000 values"):
        cg.from_dict(data)


def test_a_record_too_bulky_to_load_is_not_saved(monkeypatch):
    monkeypatch.setattr(values, "MAX_RECORD_HEAPS", 250)
    record = cg.Record(cg.Sum(cg.Nim([5] * 100)), ["1: 1 1"] * 3)
    with pytest.raises(cg.FormatError, match=r"cannot save.*moves\[2\].*at most 250 heaps"):
        cg.to_json(record)


def test_loading_leaves_the_data_alone():
    data = json.loads(FILES["sum"])
    before = copy.deepcopy(data)
    cg.from_dict(data)
    assert data == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cg.to_json([1]), "a game state, a Record or a GameTree"),
        (lambda: cg.from_json(Path("game.json")), "read_bytes"),
        (lambda: cg.from_json({}), "use from_dict"),
        (lambda: cg.from_json(FILES["nim"], games="Chomp"), "a game's class or several"),
        (lambda: cg.from_json(FILES["nim"], games=cg.Nim([1])), "a game's class or several"),
    ],
)
def test_wrong_arguments(call, message):
    with pytest.raises(cg.ArgumentError, match=message):
        call()


def test_a_frontends_extra_comes_back_when_it_is_asked_for():
    extra = {"side": "second", "clock": [1.5, None]}
    text = cg.to_json(cg.Nim([3]), extra=extra)
    assert json.loads(text)["extra"] == extra
    assert cg.from_json(text) == cg.Nim([3])
    assert cg.from_json(text, with_extra=True) == (cg.Nim([3]), extra)
    assert cg.from_json(FILES["nim"], with_extra=True)[1] is None


@pytest.mark.parametrize("extra", [{1: 2}, (1, 2), float("nan"), cg.Player.FIRST])
def test_extra_that_json_would_change_is_refused(extra):
    with pytest.raises(cg.FormatError, match="extra must be made of"):
        cg.to_json(cg.Nim([3]), extra=extra)


def test_the_manual_lists_every_game_with_its_entries():
    page = (Path(__file__).parents[2] / "docs/saving.md").read_text(encoding="utf-8")
    listed = {
        game: set(re.findall(r"`(\w+)`", entries))
        for games, entries in re.findall(r"(?m)^\| (`\w.*?) \| (.*) \|$", page)
        for game in re.findall(r"\w+", games)
    }
    games = {game.saved_as: set(game.saved_entries) for game in built_in_games().values()}
    assert listed == games | {"custom": {"class", "fields"}}
