"""Adding comments, marks and variations from code."""

import pickle
import random

import attrs
import pytest
from hypothesis import example, given, strategies as st

import combgames as cg
from tests.formats.pdn.helpers import VARIANTS, one, random_record

RECORD = cg.Record(cg.Checkers(), ["11-15", "22-18", "15x22"])
GAME = cg.PdnGame.from_record(RECORD, tags={"Event": "Cup", "Result": "1-0"})
OTHER = cg.Record(RECORD.state_at(1), ["23-19", "8-11"])
LINE = cg.PdnLine.from_record(OTHER)


def movetext(game):
    """The written moves, once they are seen to come back the same, twice in one file."""
    text = cg.to_pdn(game)
    assert [copy.main_line for copy in cg.parse_pdn(text * 2)] == [game.main_line] * 2
    return " ".join(text.partition("\n\n")[2].split())


def test_a_game_from_a_record():
    assert (GAME.record, GAME.tags["Event"], GAME.result) == (RECORD, "Cup", "1-0")
    assert GAME.main_line == cg.PdnLine.from_record(RECORD)


def test_annotating_makes_a_new_game():
    game = GAME.annotate(0, "Hello").annotate(2, "Bold", mark="?!", variation=["23-19", "8-11"])
    assert movetext(game) == "{Hello} 1. 11-15 22-18?! {Bold} (1... 23-19 2. 8-11) 2. 15x22 *"
    assert movetext(GAME) == "1. 11-15 22-18 2. 15x22 *"
    assert (game.record, game.tags, game.result) == (RECORD, GAME.tags, "1-0")
    assert len({GAME, game, pickle.loads(pickle.dumps(game))}) == 2


def test_a_games_own_notes_are_kept():
    game = one("1. 11-15! {own} $1 (9-13 22-13) 22-18?")
    game = game.annotate(1, "mine", variation=["9-14"]).annotate(2, mark="")
    assert movetext(game) == "1. 11-15! {own} $1 (1. 9-13 22-13) {mine} (1. 9-14) 1... 22-18 *"


@pytest.mark.parametrize("variation", [["23-19", "8-11"], "23-19 8-11", OTHER.moves, OTHER, LINE])
def test_each_form_of_a_variation(variation):
    assert "(1... 23-19 2. 8-11)" in movetext(GAME.annotate(2, variation=variation))


def test_a_variation_with_notes_takes_the_games_numbers():
    game = one('1. 9-13 /FEN "B:W21,22:B9,10"/ 30. 9-13 22-18')
    line = cg.PdnLine.from_record(cg.Record(game.record.state_at(1), ["21-17", "10-15"]))
    line = line.annotate(0, "or").annotate(2, "so", mark="!", variation=["10-14"])
    assert movetext(game.annotate(3, variation=line)).endswith(
        "22-18 ({or} 30... 21-17 31. 10-15! {so} (31. 10-14)) *"
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_variations_come_back(variant):
    rng, record = random.Random(0), random_record(variant, 0)
    game = cg.PdnGame.from_record(record)
    for ply, state in enumerate(record.states[:-1], 1):
        line = cg.Record(state)
        while line.plies < 3 and line.state.legal_moves():
            line = line.play(rng.choice(line.state.legal_moves()))
        game = game.annotate(ply, variation=line.moves)
        (added,) = game.main_line.moves[ply - 1].variations
        assert tuple(move.move for move in added.moves) == line.moves
    assert movetext(game).count("(") == record.plies


PIECES = [*'{}()%;*[]"\\ \n\r\t\0\x85\ufeffé', "1-0", "\n\n", "1. 9-13", '[Event "x"]', "$1"]


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
@example("} 22-17 {")
def test_a_comment_stays_text(comment):
    line = LINE.annotate(0, comment).annotate(2, comment)
    game = GAME.annotate(0, comment).annotate(2, comment, variation=line)
    game = game.annotate(3, comment).annotate(3, comment)
    movetext(game)
    assert game.main_line.comments[0].split() == comment.split()


@pytest.mark.parametrize("start", ["x", "}"])
def test_the_longest_comment(start):
    comment = start + "x" * 99_999
    assert comment in movetext(GAME.annotate(1, comment))


def test_numpys_scalars():
    np = pytest.importorskip("numpy")
    line = attrs.evolve(LINE, notes=(np.int8(7),))
    game = GAME.annotate(np.int64(2), np.str_("so"), mark=np.str_("!"), variation=line)
    assert "22-18! {so} ($7 1... 23-19" in movetext(game)
    assert line.nags == (7,)


@pytest.mark.parametrize(
    ("ply", "notes", "message"),
    [
        (4, {}, "at most 3"),
        (-1, {}, "at least 0"),
        (True, {}, "whole number"),
        (0, {"mark": "!"}, "the first is ply 1"),
        (0, {"variation": ["9-13"]}, "the first is ply 1"),
        (1, {"comment": 3}, "must be text"),
        (1, {"comment": "\udfff"}, "UTF-8"),
        (1, {"comment": "x" * 100_001}, "100,000"),
        (1, {"mark": "! 9-13"}, "a mark is made of"),
        (1, {"variation": 9}, "a list of moves"),
        (1, {"variation": []}, "at least one move"),
        (1, {"variation": OTHER}, r"must start from Checkers\('english'\)"),
        (1, {"variation": cg.Record(cg.Nim([1]))}, "not from Nim"),
        (1, {"variation": one("1. 9-13 22-13").main_line}, "22-13"),
        (2, {"variation": ["22-18", "9-13"]}, "ply 2: you must capture"),
        (2, {"variation": attrs.evolve(LINE, moves=LINE.moves[1:])}, "ply 1"),
    ],
)
def test_bad_notes(ply, notes, message):
    with pytest.raises(cg.GameError, match=message):
        GAME.annotate(ply, **notes)


@pytest.mark.parametrize("kind", [cg.PdnGame, cg.PdnLine])
def test_only_a_record_is_taken_for_one(kind):
    with pytest.raises(cg.ArgumentError, match="expected a Record"):
        kind.from_record([RECORD])


def test_a_broken_game_raises_its_error():
    with pytest.raises(cg.PdnError, match="22-13"):
        one("1. 11-15 22-13").annotate(1, "good")


def test_notes_cannot_make_a_game_that_is_too_large_to_read(monkeypatch):
    line = LINE
    for _ in range(63):
        line = LINE.annotate(1, variation=line)
    deep = GAME.annotate(2, variation=line)
    assert movetext(deep).count("(") == 64
    with pytest.raises(cg.ArgumentError, match="64 deep"):
        GAME.annotate(2, variation=LINE.annotate(1, variation=line))

    long = GAME
    for _ in range(10):
        long = long.annotate(1, "x" * 100_000)
    monkeypatch.setattr("combgames.formats.files.MAX_MOVES", 130)
    for game in (long, deep):
        with pytest.raises(cg.ArgumentError, match="with its notes"):
            cg.to_pdn(game)
    with pytest.raises(cg.ArgumentError, match="100,000"):
        cg.to_pdn(GAME.annotate(1, "}\n" * 30_000))
