"""Italian, Spanish, Czech, Pool and give-away in PDN."""

import pytest

import combgames as cg
from tests.formats.pdn.helpers import one, played, random_record

TYPES = {
    "italian": "22,W,8,8,N2,1",
    "pool": "23,B,8,8,N1,0",
    "spanish": "24,W,8,8,N1,1",
    "czech": "29,W,8,8,A0,0",
}


def give_away(name):
    return cg.Checkers(name, misere=True).variant


def moves_alone(record):
    return " ".join(map(str, record.moves))


@pytest.mark.parametrize("name", TYPES)
def test_each_has_its_game_type(name):
    record = random_record(name, 1)
    game = one(cg.to_pdn(record))
    assert (game.tags["GameType"], game.record) == (TYPES[name][:2], record)
    game = one(cg.to_pdn(record, tags={"GameType": TYPES[name]}))
    assert (game.tags["GameType"], game.record) == (TYPES[name], record)
    assert one(f'[Variant "{name.title()}"] {moves_alone(record)}').record == record


@pytest.mark.parametrize("name", TYPES)
def test_they_are_never_guessed_but_the_error_names_them(name):
    record = random_record(name, 1)
    assert f"variant='{name}'" in one(moves_alone(record)).error.cause
    assert one(moves_alone(record), name).record == record


def test_the_error_names_every_variant_that_fits():
    cause = one('[FEN "W:Wh1:Ba8"] 1. h1-g2').error.cause
    assert cause.endswith("pass variant='italian' or variant='spanish'")


def test_a_broken_game_is_told_where_it_goes_further():
    text = moves_alone(random_record("italian", 1, most=20)) + " 1-32"
    assert "would go further in italian: pass variant='italian'" in one(text).error.cause


def test_a_game_that_went_well_in_the_guess_keeps_that_fault_too():
    error = one(
        "1. c3-b4 b6-a5 2. b4-c5 d6xb4 3. a3xc5 c7-b6 4. g3-h4 b6xd4 5. e3xc5 a5-b4 6. h2-g3"
    ).error
    assert (error.ply, error.move) == (11, "h2-g3")
    assert error.cause.startswith("you must capture: play c5:a3 (read as russian")
    assert error.cause.endswith("it would replay in czech: pass variant='czech'")


def test_pool_in_letters():
    moves = "1. c3-d4 f6-e5 2. d4xf6"
    assert played(one(f'[GameType "23"] {moves}')) == "11-15 22-18 15x22"
    unified = one(f'[GameType "23,W,8,8,A0,0"] [Result "1-0"] {moves}')
    assert played(unified) == "c3-d4 f6-e5 d4xf6"
    assert unified.record.start.player_name(unified.outcome().winner) == "White"
    assert one(cg.to_pdn(unified)).record == unified.record


@pytest.mark.parametrize("name", cg.VARIANTS)
def test_give_away_comes_back_as_give_away(name):
    record = random_record(give_away(name), 2)
    game = one(cg.to_pdn(record))
    assert (game.record, game.outcome().winner) == (record, record.outcome().winner)
    assert (
        (game.tags["GameType"] == "98") == (name == "international") == ("Variant" not in game.tags)
    )


@pytest.mark.parametrize(
    ("tags", "default", "expected"),
    [
        ('[GameType "98"]', None, give_away("international")),
        ('[GameType "20"] [Variant "Antidraughts"]', None, give_away("international")),
        ('[Variant "Antidraughts"]', "russian", give_away("international")),
        ('[Variant "Poddavki"]', None, give_away("russian")),
        ('[GameType "21"] [Variant "Give-away"]', None, give_away("english")),
        ('[Variant "Giveaway checkers"]', "czech", give_away("czech")),
        ('[GameType "25"]', give_away("russian"), give_away("russian")),
        ('[GameType "26"]', give_away("russian"), cg.Variant.named("brazilian")),
        ('[Variant "Losing line"]', "czech", cg.Variant.named("czech")),
    ],
)
def test_the_tags_that_say_give_away(tags, default, expected):
    assert one(f"{tags} *", default).record.start.variant == expected


def test_give_away_of_no_known_variant_asks_for_one():
    assert "pass variant=" in one('[Variant "Giveaway"] 1. 11-15').error.cause


@pytest.mark.parametrize("value", ["Russian", "Antidraughts", "Club rules"])
def test_a_variant_tag_may_not_hide_give_away(value):
    with pytest.raises(cg.ArgumentError, match="does not describe"):
        cg.to_pdn(cg.Record(cg.Checkers("russian", misere=True)), tags={"Variant": value})


def test_a_broken_set_up_with_no_moves_keeps_its_cause_beside_the_advice():
    [game] = cg.parse_pdn('[Black ""] [White ""] [FEN "W:W1,21:B9"] *')
    assert "crowning row" in game.error.cause
    assert "variant='spanish'" in game.error.cause
