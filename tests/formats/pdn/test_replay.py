import re

import attrs
import pytest

import combgames as cg
from tests.formats.pdn.helpers import VARIANTS, one, played, random_record

TWO_WAYS = '[GameType "20"] [FEN "W:WK4:B13,32,37,20"] 1. 4x15 '
SHUFFLE = '[GameType "21"] [FEN "B:WK32:BK1"] ' + "1-5 32-28 5-1 28-32 " * 2


@pytest.mark.parametrize(("reply", "taken"), [("32-38", "37"), ("37-41", "32")])
def test_a_short_capture_that_a_later_move_makes_clear(reply, taken):
    capture = one(TWO_WAYS + reply).record.moves[0]
    assert taken in map(str, capture.captured)


def test_a_short_capture_that_nothing_makes_clear():
    error = one(TWO_WAYS + "*").error
    assert (error.move, error.ply) == ("4x15", 1)
    assert len(re.findall(r"4x\d+x\d+x15", error.cause)) == 2


def test_too_many_open_readings_are_refused(monkeypatch):
    monkeypatch.setattr("combgames.formats.pdn.replay.MAX_READINGS", 1)
    assert "could mean" in one(TWO_WAYS + "32-38").error.cause


def test_a_game_that_ends_at_a_draw_shows_it():
    assert "three times" in one(SHUFFLE).record.outcome().reason


def test_play_past_a_draw():
    record = one(SHUFFLE + "1-6 32-27").record
    assert (record.plies, record.start.draws, record.outcome()) == (10, False, None)


def test_a_variation_past_a_draw():
    game = one(SHUFFLE + "(28-32 1-6)")
    assert game.record.start.draws
    assert game.main_line.moves[-1].variations[0].error is None


def test_a_set_up_in_the_middle():
    game = one('1. 11-15 /FEN "W:W18,K10:B1."/ {later} 30. ... 18-15 31. 1-5 *')
    assert [record.plies for record in game.records] == [1, 2]
    assert game.record.state.fen() == "W:WK10,15:B5"
    assert '1. 11-15 /FEN "W:WK10,18:B1"/ {later} 30... 18-15 31. 1-5 *' in cg.to_pdn(game)


@pytest.mark.parametrize(("move", "turn"), [("21-17", "W"), ("1-5", "B"), ("", "B")])
def test_a_set_up_that_leaves_the_turn_open(move, turn):
    assert one(f'[FEN "?:W21:B1"] {move} *', "english").record.start.fen()[0] == turn


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games_replay_without_their_tags(variant):
    for seed in range(5):
        record = random_record(variant, seed)
        game = one(cg.to_pdn(record).partition("\n\n")[2])
        if game.error:
            assert "variant='russian' or variant='brazilian'" in game.error.cause
        else:
            assert game.record.state.fen() == record.state.fen()
            assert game.record.start.variant.name in (variant, variant.replace("brazil", "russ"))


@pytest.mark.parametrize(
    ("text", "variant"),
    [
        ("1. 11-15", "english"),
        ("1. 32-28", "international"),
        ("1. c3-d4", "russian"),
        ("1. 22-18 11-15", "russian"),
        ("1. b6-a5", "english"),
        ('[FEN "W:W40:B1"]', "international"),
        ('[FEN "W:Wc3:Bb8"]', "russian"),
        ('[FEN "W:W22:B1"] 1. 22-18 1-5', "english"),
        ('[FEN "W:W22:B1"] 1. 22-18 1-7', "international"),
        ('[FEN "W:W22:B1"] 2-0', "international"),
        ('[Black "b"] [White "w"] [FEN "W:W22:B1"]', "english"),
        ('[FEN "W:Wb6:Bc7,f6,h8"] 1. b6xd8 f6-e5', "brazilian"),
        ('[GameType "26,W,8,8,A0,0"] 1. c3-d4', "brazilian"),
        ('[GameType "Brazilian"] 1. c3-d4', "brazilian"),
        ('[GameType "99"] [FEN "W:W22:B1"] 1. 22-18', "international"),
        ('[GameType "21"] [Variant "Spanish opening"] 1. 11-15', "english"),
        ('[Variant "Russian gambit"] 1. 11-15', "english"),
        ('[Variant "Brazilian"] 1. c3-d4', "brazilian"),
        ('[Variant "Old Fourteenth"] [GameType ""] 1. 11-15', "english"),
        ('1. c3-d4 * [Event "a forfeit"] 1-0', "russian"),
    ],
)
def test_which_variant(text, variant):
    assert cg.parse_pdn(text)[-1].record.start.variant.name == variant


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ('[FEN "W:W22:B1"] *', ("english", "international")),
        ('[FEN "W:Wb6:Bc7,e7,h8"] 1. b6xf6 *', ("russian", "brazilian")),
    ],
)
def test_a_variant_that_matters_and_cannot_be_told(text, choices):
    for variant in choices:
        assert f"variant={variant!r}" in one(text).error.cause
        assert one(text, variant).record.start.variant.name == variant


@pytest.mark.parametrize(
    "text",
    [
        "1. e3-f4 h6-g5 2. f4xh6 f6-g5 3. a3-b4",  # Russian would capture backwards.
        '[FEN "W:Wa3,h6:Bg5,b8"] 1. a3-b4',
        '[FEN "W:W22:B1"] 1. 22-18 1-5',
    ],
)
def test_a_guess_never_swaps_the_colours(text):
    game = f'[White "A"] [Black "B"] [Result "1-0"] {text} 1-0'
    assert "variant=" in one(game).error.cause
    assert one(game, "english").error is None


def test_the_argument_is_for_games_that_name_no_variant():
    games = cg.parse_pdn('[GameType "25"] 1. c3-d4 * 1. c3-d4 *', "brazilian")
    assert [game.record.start.variant.name for game in games] == ["russian", "brazilian"]


def test_a_custom_variant_can_be_read():
    small = attrs.evolve(cg.Variant.named("english"), size=6)
    assert one("1. 4-7 *", small).record == cg.Record(cg.Checkers(small), ["4-7"])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('[GameType "31"] 1. 21-17', "Thai"),
        ('[GameType "40,W,10,10,N2,0"] 1. 32-28', "Frisian"),
        ('[GameType "20"] [Variant "Breakthrough"] 1. 32-28', "Breakthrough"),
        ('[GameType "20,W,12,12,N2,0"] 1. 32-28', "12,12"),
        ('[GameType "28"] 1. 10-14', "Portuguese"),
        ('[GameType "77"] 1. 32-28', "77"),
        ('[Variant "Thai rules"] 1. 21-17', "Thai"),
    ],
)
def test_an_unsupported_variant_is_named(text, name):
    assert re.search(f"{name}.* is not supported", one(text).error.cause)


def test_a_site_that_turns_the_board_and_writes_each_jump():
    hops = "1. c3-d4 b6-c5 2. d4xb6 a7xc5"
    assert played(one(f'[Variant "American/English"] {hops}')) == "11-15 24-19 15x24 28x19"
    assert played(one('[FEN "B:W11,19,27:B7"] 7x16 16x23 23x32', "english")) == "7x16x23x32"
