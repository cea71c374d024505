"""Whatever text the FEN, move and PDN parsers are given, only our own errors come out."""

import io
import random
from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

import combgames as cg
from tests.formats.pdn.helpers import VARIANTS, random_record

PIECES = [
    *"WBKwk:,.-x?!*$%/\\\"'[]{}() \n\r\t0123456789acehjz½²٣–х\0\ufeff\ud800İß",
    *("32", "51", "9" * 5000, "c3", "j10", "gf4", "11-15", "32-28", "c3:e5", "1-0", "1/2", "..."),
    *("- -", "12.", "\n\n", "[FEN ", '[GameType "', "[Result ", '/FEN "?:W21:B1"/', ":H0", "to"),
]
FENS = ["W:W21-32:B1-12", "B:WK4,18:B5,K27.", "w:Wc3,Ke1:Bb8,d6", '[FEN "B:W30:B:H0:F1"]']
GAMES = [
    '[Event "a \\"b\\""]\n[Result "1-0"]\n{c} 1. 11-15! $1 22-18 (23-18 (x) 8-11 {d}) 2. 15x22 1-0',
    '[GameType "20"]\n[FEN "W:WK4:B13,32,37,20"]\n1. 4x15 32-38 % e\n/FEN "B:W40:B1"/ 9... 1-7 *',
    "Title\n\n1. gf4 fe5 2. c3-d4* (2. cb4 (?) e:g3) e5:g3 3. - - 1/2:1/2 {f}",
    '[Variant "American"]\n1. c3-d4 b6-c5 2. d4xb6 a7xc5 0-1',
]


def mutants(samples, count):
    rng = random.Random(4)
    for _ in range(count):
        text = rng.choice(samples)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            insert = rng.choice([rng.choice(PIECES), "", text[rng.randrange(len(text) + 1) :][:9]])
            text = text[:at] + insert + text[at + rng.choice([0, 0, 1, 2, 7]) :]
        yield text


def check_fen(variant, text):
    with suppress(cg.InvalidStateError):
        state = cg.Checkers(variant, text)
        assert cg.Checkers(variant, state.fen()) == state


def check_move(state, text):
    with suppress(cg.MoveError):
        assert state.parse_move(text) in state.legal_moves()


def check_pdn(games):
    """Reading raises nothing, and what was read whole comes back the same once it is written."""
    for game in games:
        written = cg.to_pdn(game)
        repr((game, game.main_line, game.outcome()))
        if game.error is None:
            (copy,) = cg.parse_pdn(written)
            assert (copy.records, copy.main_line) == (game.records, game.main_line)
        else:
            with pytest.raises(cg.PdnError):
                _ = game.record


@pytest.mark.parametrize("variant", VARIANTS)
def test_damaged_fens(variant):
    for text in mutants(FENS, 1000):
        check_fen(variant, text)


@pytest.mark.parametrize("filler", [".", ". ", "'", "]"])
def test_the_longest_fen_of_nothing_but_closing_marks(filler):
    with pytest.raises(cg.InvalidStateError, match="side to move"):
        cg.Checkers(fen=filler * (1999 // len(filler)) + "x")


@pytest.mark.parametrize("variant", VARIANTS)
def test_damaged_moves(variant):
    for state in random_record(variant, 1, most=60).states[::3]:
        for text in mutants([str(move) for move in state.legal_moves()] or ["1-5"], 40):
            check_move(state, text)


def test_damaged_games():
    for text in mutants(GAMES, 1000):
        check_pdn(cg.parse_pdn(text))


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(VARIANTS))
def test_any_text(text, variant):
    check_fen(variant, text)
    check_move(cg.Checkers(variant), text)
    check_pdn(cg.parse_pdn(text) + cg.parse_pdn(text, variant))


@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xff\xfe\0\0", b"[A "]), st.binary())
def test_any_bytes(head, data):
    check_pdn(cg.read_pdn(io.BytesIO(head + data)))
